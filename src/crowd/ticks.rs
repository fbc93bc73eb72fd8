//! The end of a tick.
//!
//! A tick's walks are kept until the next begin, so that all who tick at one time see them.

use super::Crowd;
use crate::Error;
use crate::time::{Epoch, Nanos};
use std::time::Duration;

impl Crowd {
    /// Ends the tick at the time `now`: the next walks start from where the bodies stand, and the
    /// tick goes into the [history](Self::keep_history). [`Flights::tick`](crate::Flights::tick) does
    /// this too, so call it if you rewind or [`sweep`](Self::sweep) without flights.
    ///
    /// A second tick at one time adds nothing, and flights that tick at that time still see the
    /// walks. Until the first tick, every body counts as newly added.
    ///
    /// # Errors
    /// [`Error::TickRunsBackwards`] if there is a history, or [`Error::Value`] past
    /// [`limits::TIME`](crate::limits::TIME).
    pub fn end_tick_at(&mut self, now: Duration) -> Result<(), Error> {
        let epoch = self.history.as_ref().map(|history| history.epoch).unwrap_or_default();
        self.close_tick(epoch.own(now)?, epoch)
    }

    pub(crate) fn close_tick(&mut self, now: Nanos, epoch: Epoch) -> Result<(), Error> {
        if let Some(history) = &mut self.history {
            history.adopt(epoch);
            epoch.follows(now, history.frames.back().map(|last| last.ends))?;
        }
        let time = Some(epoch.callers(now));
        if std::mem::replace(&mut self.trail.ended_at, time) != time {
            self.start_walks();
            self.graves.age();
            self.changes.start_tick();
            self.ticks += 1;
        }
        self.stamp_history(now);
        self.close_walks();
        self.index.expect_walks(&self.bodies, 0);
        Ok(())
    }

    pub(crate) fn close_walks(&mut self) {
        if !self.trail.is_kept {
            self.restart_walks();
        }
        self.trail.is_closed = true;
    }

    /// Call this before a body walks or turns.
    #[inline(always)]
    pub(crate) fn start_walks(&mut self) {
        if self.trail.is_closed {
            self.restart_walks();
        }
    }

    #[inline(never)]
    fn restart_walks(&mut self) {
        self.trail.restart(&self.bodies.positions, self.index.lattice());
    }
}
