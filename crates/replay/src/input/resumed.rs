//! The zone that a snapshot was restored to.

use super::note::Note;
use crate::time::Millis;
use anyhow::{Context, Result, ensure};
use hitmask::Zone;
use std::fmt::Display;
use std::time::Duration;

/// The state from which a replay resumes.
#[derive(Debug)]
pub struct Resumed {
    pub(crate) file: String,
    pub(crate) zone: Zone,
    /// The time of the last tick before the snapshot was saved.
    pub time: Duration,
    pub(crate) note: Note,
}

impl Resumed {
    /// Refuses settings that differ from those of the run that saved the snapshot.
    pub(crate) fn check(&self, tick: Duration, seed: u64) -> Result<()> {
        let saved_tick = Duration::from_nanos(self.note.tick_ns);
        check_same("--tick-ms", Millis(saved_tick), Millis(tick))
            .and_then(|()| check_same("--seed", self.note.seed, seed))
            .with_context(|| self.file.clone())
    }
}

pub(super) fn check_same(flag: &str, then: impl Display, now: impl Display) -> Result<()> {
    let (then, now) = (then.to_string(), now.to_string());
    ensure!(then == now, "{flag} was {then} when the snapshot was saved, and is now {now}");
    Ok(())
}
