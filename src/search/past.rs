//! Queries about a past moment. They search the current index, with a margin for how far bodies
//! have walked since. The candidates are then tested where they were.

use super::Search;
use super::sieve::Hits;
use crate::Query;
use crate::crowd::{Gather, View};
use crate::geometry::SAFETY_FACTOR;
use crate::geometry::kernels::{Kernel, with_kernel};
use crate::geometry::plane::squared_length;
use crate::simd::{Flags, Lanes8, with_lanes};

impl View<'_> {
    /// An upper bound on how far a body was, during the view's tick, from its current position.
    /// Fast movers are not covered.
    #[inline]
    pub(crate) fn drift(self) -> f32 {
        let this_tick = || self.previous.move_bounds(self.index.lattice()).longest_distance();
        match self.past_tick() {
            None => this_tick(),
            Some((history, tick)) if self.previous.has_tick_ended => history.drift_since(tick),
            Some((history, tick)) => history.drift_since(tick) + this_tick(),
        }
    }
}

impl Query<'_> {
    /// How far from the shape a body may now be that it touches at the view's moment. For the
    /// present, this is exactly 0.
    #[inline(always)]
    pub(super) fn rewind_margin(&self, view: View) -> f32 {
        if view.is_present() {
            return 0.0;
        }
        SAFETY_FACTOR * view.drift() + (SAFETY_FACTOR - 1.0) * self.reach()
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

    /// The exact test of a rewound query. Keeps the bodies in `found[start..]` that the shape
    /// touches at the view's moment, and writes their keys.
    #[inline(always)]
    pub(super) fn retest(&mut self, view: View, query: &Query, start: usize) {
        with_lanes!(view.cpu, |lanes| {
            let mut hits = Hits::new(self, start);
            let gather = Gather::new(view);
            let origin = query.placement.position();
            let radius_factor = query.targeting.radius_factor();
            let frame = query.placement.moved_to([0.0; 2]).frame;
            let kernel = query.shape.kernel(&query.placement);
            hits.keep_and_rekey(
                lanes,
                #[inline(always)]
                |slots, _, _| {
                    let offsets = gather.offsets(lanes, slots, origin);
                    // A body that had not been added yet has a NaN position. This makes its radius
                    // NaN too.
                    let radii = (gather.radii(lanes, slots) + offsets[0] * 0.0) * radius_factor;
                    let touched =
                        with_kernel!(&kernel, |kernel| kernel.hits(&frame, offsets, radii).bits());
                    (touched as u8, squared_length(offsets).to_ints())
                },
            );
        });
    }
}
