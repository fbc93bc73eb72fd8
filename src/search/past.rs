//! Gathering in the past. Today's index is asked, as much wider as bodies have walked since, and
//! the bodies that it gives are lined up where they were.

use super::Search;
use crate::crowd::View;

/// A step of 1 along each axis is no longer than this.
const DIAGONAL: f32 = 1.415;

impl View<'_> {
    /// How far a body may have been within the view's tick from where it is now,
    /// fast movers and ghosts aside.
    #[inline]
    pub(crate) fn drift(self) -> f32 {
        let at_last_tick = self.previous.move_bounds(self.index.lattice()).longest;
        let Some((history, frame)) = self.past_tick() else { return DIAGONAL * at_last_tick };
        DIAGONAL
            * (history.walked_since(frame)
                + if self.previous.has_tick_ended { 0.0 } else { at_last_tick })
    }
}

impl Search {
    /// Drops the bodies from `start` on that were not there yet.
    #[inline]
    pub(super) fn drop_not_yet_added(&mut self, view: View, start: usize) {
        if view.ticks_back > 0 {
            self.found.retain_from(start, |slot| !view.walk(slot)[1][0].is_nan());
        }
    }
}
