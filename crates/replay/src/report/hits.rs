//! The hits and exits of a replay.

use crate::input::Inputs;
use crate::messages::Warnings;
use crate::play::{Detail, Host, InstantHit, Replay, Settings};
use anyhow::Result;
use hitmask::EventKind;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct HitRow {
    pub time: Duration,
    /// An index into the casts.
    pub cast: usize,
    pub id: u64,
    pub distance: f64,
    pub hop: u32,
    pub is_exit: bool,
}

/// By time, then by the cast's row, then in the skill's order.
pub fn hits(
    inputs: &Inputs,
    settings: &Settings,
    host: &dyn Host,
    warnings: &mut Warnings,
) -> Result<Vec<HitRow>> {
    let (mut replay, mut rows) = (Replay::new(inputs, settings, host, Detail::Hits)?, Vec::new());
    while replay.begin_tick()? {
        replay.finish_tick()?;
        rows.extend(replay.instant_hits().iter().map(|&InstantHit { cast, id, distance, hop }| {
            HitRow { time: inputs.casts[cast].time, cast, id, distance, hop, is_exit: false }
        }));
        rows.extend(replay.events().filter_map(|(cast, event)| {
            let (body, distance, hop, is_exit) = match event.kind {
                EventKind::Hit { body, distance, hop, .. } => (body, distance, hop, false),
                EventKind::Exit { body, distance, .. } => (body, distance, 0, true),
                _ => return None,
            };
            Some(HitRow { time: event.time, cast, id: body.id, distance, hop, is_exit })
        }));
    }
    replay.warn(warnings);
    // The sort needs memory of its own.
    drop(replay);
    // Stable, so that each cast's rows stay in its skill's order.
    rows.sort_by_key(|row| (row.time, row.cast));
    Ok(rows)
}
