//! The pipeline that every query goes through, with one file per stage:
//!
//! 1. `gather`, the broad phase, asks the index for the blocks of bodies near the shape.
//! 2. `overlap`, the narrow phase, tests each block against the shape, the layers and the caster.
//! 3. `filter` applies the less common filters to the remaining hits.
//! 4. `select` orders as many hits as the cap allows.
//! 5. `chain` hops on from the last hit.
//!
//! A batch runs many queries through each stage together: see `chunk`. A moving shape takes the
//! first three stages as a box around its path: see `probe` and `sweep`.

mod approach;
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
mod sieve;
mod sight;
mod single;
mod slot_set;
mod sweep;
mod tables;
mod verdict;

use crate::crowd::View;
pub(crate) use crate::list::Span;
use crate::simd::with_lanes;
use crate::{Crowd, HitsTarget, Query};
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
pub(crate) use sweep::{
    closest_approach, is_within_at, nearest_progress, sweep_bodies, touches_at,
};
pub(crate) use verdict::{
    failed_body_filter, failed_filter_on_landing, failed_position_filter, failed_sight,
    out_of_reach,
};

impl Search {
    /// Replaces `found` with the query's hits.
    #[inline]
    pub fn answer(&mut self, crowd: &Crowd, query: &Query) {
        self.found.clear();
        self.append_answer(crowd, query);
    }

    #[inline]
    fn append_answer(&mut self, crowd: &Crowd, query: &Query) {
        let view = crowd.view_for(query);
        let start = self.found.len();
        if query.targeting.ranks() {
            let radius = query.first_radius(view, query.hits_to_order());
            self.first_within(view, query, query.hits_to_order(), radius);
            self.finish(view, query, start, radius);
        } else {
            self.collect(view, query, f32::INFINITY, false);
        }
    }

    /// Widens the search, applies a cap that only some hits count toward, and adds hops, for the hits
    /// in `found[start..]` that were selected within `radius`.
    #[inline(always)]
    fn finish(&mut self, view: View, query: &Query, start: usize, radius: f32) {
        if radius < f32::INFINITY {
            self.widen(view, query, start, query.hits_to_order(), radius);
        }
        let mut may_hop = true;
        if query.cap_counts().is_some() {
            let (len, is_full) = query.within_cap(view, self.found[start..].iter().copied());
            self.found.set_len(start + len);
            may_hop = is_full;
        }
        if query.targeting.hops > 0 && may_hop {
            self.chain(view, query, start, &mut |_| true);
        }
    }

    /// Replaces `found` with all of the query's hits, unordered and uncapped.
    #[inline]
    pub fn find_all(&mut self, view: View, query: &Query) {
        self.found.clear();
        self.collect(view, query, f32::INFINITY, false);
    }

    /// Appends, in order, the first `count` hits of a search within `radius`. The search may also
    /// find hits beyond it.
    fn first_within(&mut self, view: View, query: &Query, count: usize, radius: f32) {
        let start = self.found.len();
        self.collect(view, query, radius, true);
        if self.found.len() > start + count.min(1) {
            with_lanes!(view.cpu, |lanes| self.select(lanes, view, query, start, count));
        }
    }

    /// Stages 1 to 3 for one query. Appends at least the hits whose centres lie within `radius`,
    /// with their squared distances as keys if `is_keyed`.
    fn collect_by_index(&mut self, view: View, query: &Query, radius: f32, is_keyed: bool) {
        let start = self.found.len();
        if !view.is_present() && view.has_current_fast_movers() {
            self.fast_movers.load(view);
        }
        let class = query.class(is_keyed && view.is_present());
        let margin = query.rewind_margin(view);
        let has_parts = self.gather(view, query, radius, margin);
        let spans = &mut [Span::of(0, self.candidate_blocks.len())];
        self.overlap(view, (class, 1), std::slice::from_ref(query), &[margin], spans);
        if has_parts | !view.is_present() | (Filters::after_overlap(view, query) != Filters::NONE) {
            self.refine(view, query, start, has_parts);
        }
    }

    /// The work between overlap and selection that only some queries need: the exact test of a
    /// rewound query, and the filters. The fast movers must have been loaded.
    #[inline(never)]
    fn refine(&mut self, view: View, query: &Query, start: usize, mut has_parts: bool) {
        if !view.is_present() {
            if view.has_fast_movers() {
                let (frame, envelope) = query.tight_bounds(view.drift());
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
        self.add_untouched_target(view, query, start);
    }

    /// Adds the target of a skill that always hits it, if it passes the filters and is not yet in
    /// `found[start..]`.
    #[inline(always)]
    fn add_untouched_target(&mut self, view: View, query: &Query, start: usize) {
        if let Some(slot) = query.target_slot_if(view, HitsTarget::Always)
            && !self.found[start..].contains(&slot)
            && Filters::of(view, query).first_failed(view, query, slot).is_none()
        {
            // Its tier alone puts it first, so any key will do.
            self.keys.room(self.found.len(), 1)[0] = 0;
            self.found.push(slot);
        }
    }
}
