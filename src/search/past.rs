//! The broad phase for a past moment. It queries the current index with an AABB grown by how far
//! bodies have walked since. The candidates are then tested where they were.

use super::Search;
use crate::crowd::View;

/// √2, rounded up: turns a bound along each axis into a bound on distance.
const DIAGONAL: f32 = 1.415;

impl View<'_> {
    /// An upper bound on how far a body was, during the view's tick, from its current position.
    /// Fast movers are not covered.
    #[inline]
    pub(crate) fn drift(self) -> f32 {
        let longest_step = self.previous.move_bounds(self.index.lattice()).longest;
        let Some((history, tick)) = self.past_tick() else { return DIAGONAL * longest_step };
        let unrecorded_step = if self.previous.has_tick_ended { 0.0 } else { longest_step };
        DIAGONAL * (history.drift_since(tick) + unrecorded_step)
    }
}

impl Search {
    /// Drops the bodies in `found[start..]` that had not been added by the view's tick.
    #[inline]
    pub(super) fn drop_not_yet_added(&mut self, view: View, start: usize) {
        if view.ticks_back > 0 {
            self.found.retain_from(start, |slot| !view.walk(slot)[1][0].is_nan());
        }
    }
}
