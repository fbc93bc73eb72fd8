//! The one pipeline that every question goes through, a file a stage:
//!
//! 1. `gather` asks the index for the blocks of bodies near the shape.
//! 2. `overlap` holds each block against the shape, the layers and the caster, and packs the hits.
//! 3. `filter` applies the rules that fewer casts have, to those hits alone.
//! 4. `select` puts as many of them in order as the cap wants.
//! 5. `chain` jumps on from the last.
//!
//! A batch takes each stage many casts at a time: see `chunk`.
//! A moving shape takes the first three stages as a box around its way: see `probe` and `sweep`.

mod chain;
mod chunk;
mod entry;
mod fast_movers;
mod filter;
mod gather;
mod groups;
mod lane_filter;
mod narrow_phase;
mod order;
mod overlap;
mod past;
mod probe;
mod probe_many;
mod probe_one;
mod rank;
mod scratch;
mod select;
mod sight;
mod single;
mod slot_set;
mod sweep;
mod verdict;

use crate::crowd::View;
pub(crate) use crate::list::Span;
use crate::simd::with_lanes;
use crate::{Crowd, Query};
pub(crate) use chain::{Chain, HopOrigin};
pub(crate) use chunk::CHUNK;
pub(crate) use filter::{Filter, Filters};
pub(crate) use lane_filter::LaneFilter;
pub(crate) use order::{Rank, Ranking, ordered_bits};
pub(crate) use probe::Probe;
pub(crate) use probe_many::Probes;
pub(crate) use scratch::Search;
pub(crate) use sight::hiding_wall;
pub(crate) use single::{is_within, touches};
pub(crate) use slot_set::SlotSet;
pub(crate) use sweep::{closest_approach, nearest_progress, solve, touches_at};
pub(crate) use verdict::{
    failed_body_filter, failed_filter_on_landing, failed_position_filter, failed_sight,
    out_of_reach,
};

impl Search {
    /// Leaves the query's hits in `found`, and nothing else.
    #[inline]
    pub fn answer(&mut self, crowd: &Crowd, query: &Query) {
        self.found.clear();
        self.append_answer(crowd, query);
    }

    #[inline]
    fn append_answer(&mut self, crowd: &Crowd, query: &Query) {
        let (view, start) = (crowd.view_for(query), self.found.len());
        if query.targeting.ranks() {
            let radius = query.first_radius(view, query.targeting.cap());
            self.first_within(view, query, query.targeting.cap(), radius);
            self.finish(view, query, start, radius);
        } else {
            self.collect(view, query, f32::INFINITY, false);
        }
    }

    /// The last stages for the hits from `start` on, which were selected within `radius`.
    #[inline(always)]
    fn finish(&mut self, view: View, query: &Query, start: usize, radius: f32) {
        if radius < f32::INFINITY {
            self.widen(view, query, start, query.targeting.cap(), radius);
        }
        if query.targeting.hops > 0 {
            self.chain(view, query, start, &mut |_| true);
        }
    }

    /// Leaves in `found`, in no order, all that the query hits before any cap.
    #[inline]
    pub fn find_all(&mut self, view: View, query: &Query) {
        self.found.clear();
        self.collect(view, query, f32::INFINITY, false);
    }

    /// Appends the first `count` of the hits within `radius`, and perhaps of some beyond, in order.
    fn first_within(&mut self, view: View, query: &Query, count: usize, radius: f32) {
        let start = self.found.len();
        self.collect(view, query, radius, true);
        if self.found.len() > start + count.min(1) {
            with_lanes!(view.cpu, |lanes| self.select(lanes, view, query, start, count));
        }
    }

    /// The first three stages for one cast. It appends at least the hits whose centres lie within
    /// `radius`, and if it `is_keyed` their squared distances.
    fn collect_by_index(&mut self, view: View, query: &Query, radius: f32, is_keyed: bool) {
        let (start, class) = (self.found.len(), query.class(is_keyed, !view.is_present()));
        let has_parts = self.gather(view, query, radius);
        let spans = &mut [Span::of(0, self.candidate_blocks.len())];
        self.overlap(view, (class, 1), std::slice::from_ref(query), &|_| view, spans);
        if has_parts | !view.is_present() | (Filters::after_overlap(view, query) != Filters::NONE) {
            self.refine(view, query, start, has_parts);
        }
    }

    /// What is left to do for some casts between the test and the selection.
    #[inline(never)]
    fn refine(&mut self, view: View, query: &Query, start: usize, mut has_parts: bool) {
        if !view.is_present() {
            if view.has_fast_movers() {
                if view.has_current_fast_movers() {
                    self.fast_movers.load(view);
                }
                let (frame, envelope) = query.tight_bounds(view);
                let filter = LaneFilter::of(&query.targeting.layers).sparing(view, query.spared());
                self.fast_movers.add_near(
                    view,
                    &Probe { frame, envelope, filter },
                    &mut self.found,
                    start,
                );
            }
            self.retest(view, query, start);
            has_parts |= view.bodies.body_parts.is_used();
        }
        self.filter(
            view,
            query,
            start,
            Filters::after_overlap(view, query) | Filter::Parts.when(has_parts),
        );
    }
}
