//! The recorded ticks themselves, timed on this machine.

use crate::plan::run::{Run, Work};
use anyhow::Result;
use hitmask::{Playback, Step};
use hitmask_replay::time::to_millis;
use serde::Serialize;
use std::time::{Duration, Instant};

/// Its keys are promised, as part of the JSON output. The counts are means for a tick.
#[derive(Clone, Debug, Default, Serialize)]
pub struct RecordedTicks {
    pub ticks: u64,
    pub from_ms: f64,
    pub until_ms: f64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    pub max_ms: f64,
    /// The zone's time at the slowest tick.
    pub slowest_at_ms: f64,
    pub bodies: f64,
    pub casts_per_tick: f64,
    pub casts_in_flight: f64,
    /// With the hits of the casts that were asked.
    pub events_per_tick: f64,
}

impl RecordedTicks {
    /// A tick's time has all calls since the tick before, and the reading of them.
    pub fn measure(mut playback: Playback) -> Result<Self> {
        let from = playback.zone().now();
        let mut run = Run::new(0, 1);
        let (mut bodies, mut events) = (0, 0);
        let mut slowest = (Duration::ZERO, from);
        let mut work = Work::default();
        let mut began = Instant::now();
        while let Some(step) = playback.step()? {
            match step {
                Step::Started => work.casts += 1,
                Step::Asked => {
                    work.casts += playback.casts().len() as u64;
                    events += playback.answers().iter().map(<[_]>::len).sum::<usize>();
                }
                Step::Ticked => {
                    let (time, zone) = (began.elapsed(), playback.zone());
                    work.in_flight = zone.flights().len() as u64;
                    run.record(time, &std::mem::take(&mut work));
                    slowest = slowest.max((time, zone.now()));
                    bodies += zone.crowd().len();
                    events += playback.events().len();
                    began = Instant::now();
                }
                _ => {}
            }
        }
        Ok(Self {
            ticks: run.ticks.len(),
            from_ms: to_millis(from),
            until_ms: to_millis(playback.zone().now()),
            p50_ms: to_millis(run.median()),
            p99_ms: to_millis(run.p99()),
            max_ms: to_millis(run.quantile(1.0)),
            slowest_at_ms: to_millis(slowest.1),
            bodies: run.mean(bodies as f64),
            casts_per_tick: run.mean(run.work.casts as f64),
            casts_in_flight: run.mean(run.work.in_flight as f64),
            events_per_tick: run.mean(events as f64),
        })
    }
}
