//! What the caller chooses for a replay.

use super::schedule::Ticks;
use crate::input::Inputs;
use crate::time::{Millis, USUAL_TICK};
use anyhow::{Result, ensure};
use hitmask::Backend;
use std::time::Duration;

/// The history takes memory for each of its ticks.
const MAX_TICKS_OF_HISTORY: u64 = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The length of a tick, above 0.
    pub tick: Duration,
    pub seed: u64,
    pub backend: Backend,
    /// The replay ends with the last tick at or before this time, even if casts are in flight.
    pub until: Option<Duration>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { tick: USUAL_TICK, seed: 0, backend: Backend::default(), until: None }
    }
}

impl Settings {
    /// Refuses settings that do not fit the inputs' history or snapshot.
    pub(super) fn check(&self, inputs: &Inputs) -> Result<()> {
        ensure!(
            Ticks::new(self.tick).last_until(inputs.history) <= MAX_TICKS_OF_HISTORY,
            "the history has more than the limit of {MAX_TICKS_OF_HISTORY} ticks; shorten it with \
             --history-ms, or lengthen --tick-ms"
        );
        let Some(resumed) = &inputs.resumed else { return Ok(()) };
        resumed.check(self.tick, self.seed)?;
        ensure!(
            self.until.is_none_or(|until| until >= resumed.time),
            "{}: the snapshot was saved at {} ms, which is after --until-ms",
            resumed.file,
            Millis(resumed.time)
        );
        Ok(())
    }
}

/// How much the caller wants to see. The hits and exits are the same at every level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// As few ticks as possible. Instant casts give
    /// [`instant_hits`](super::Replay::instant_hits) instead of events.
    Hits,
    /// Every cast gives events, and a tick is run whenever a cast launches, is tested or arrives.
    Events,
    /// Also every tick in which a shape or a locked shot is on its way.
    Frames,
}
