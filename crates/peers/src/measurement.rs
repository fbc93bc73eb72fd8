//! The times that a race records.

use crate::runner::Timing;
use std::time::Duration;

/// Everything that was measured of one engine in one scene.
#[derive(Debug)]
pub struct Measurement {
    pub engine: &'static str,
    pub settings: String,
    pub timings: Vec<Timing>,
    /// The mean number of hits in a tick, over the first counted turn.
    pub hits: f64,
}

impl Measurement {
    pub fn new(engine: &'static str, settings: &str) -> Self {
        Self { engine, settings: settings.to_owned(), timings: Vec::new(), hits: 0.0 }
    }

    pub fn time_spent(&self) -> Duration {
        self.timings.iter().map(Timing::total).sum()
    }

    pub fn micros(&self, percent: usize, part: fn(&Timing) -> Duration) -> f64 {
        percentile(self.timings.iter().map(part), percent).as_secs_f64() * 1e6
    }
}

/// The nearest-rank percentile. There must be at least one time.
pub fn percentile(times: impl Iterator<Item = Duration>, percent: usize) -> Duration {
    let mut times: Vec<_> = times.collect();
    let rank = (times.len() * percent).div_ceil(100);
    *times.select_nth_unstable(rank - 1).1
}
