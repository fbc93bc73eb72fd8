//! The end of a tick.
//!
//! A tick's walks are kept until the next walk or turn, so that every `Flights` that ticks at the
//! same time sees them.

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
        self.close_tick(epoch.to_zone_time(now)?, epoch)
    }

    pub(crate) fn close_tick(&mut self, now: Nanos, epoch: Epoch) -> Result<(), Error> {
        if let Some(history) = &mut self.history {
            history.set_epoch(epoch);
            epoch.check_order(now, history.ticks.back().map(|last| last.ends))?;
        }
        let time = Some(epoch.to_caller_time(now));
        if std::mem::replace(&mut self.previous.ended_at, time) != time {
            self.start_walks();
            self.removed.start_tick();
            self.changes.start_tick();
            self.ticks += 1;
        }
        self.record_tick(now);
        self.close_walks();
        self.index.prepare_bulk_move(&self.bodies, 0);
        Ok(())
    }

    pub(crate) fn close_walks(&mut self) {
        if !self.previous.is_tracked {
            self.restart_walks();
        }
        self.previous.has_tick_ended = true;
    }

    /// Call this before a body walks or turns.
    #[inline(always)]
    pub(crate) fn start_walks(&mut self) {
        if self.previous.has_tick_ended {
            self.restart_walks();
        }
    }

    #[inline(never)]
    fn restart_walks(&mut self) {
        self.previous.restart(&self.bodies.positions, self.index.lattice());
    }
}
