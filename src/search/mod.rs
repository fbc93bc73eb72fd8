//! The one pipeline that every question goes through, a file a stage:
//!
//! 1. `gather` asks the index for the blocks of bodies near the shape.
//! 2. `test` holds each block against the shape, the layers and the caster, and packs the hits.
//! 3. `filter` applies the rules that fewer casts have, to those hits alone.
//! 4. `select` puts as many of them in order as the cap wants.
//! 5. `chain` jumps on from the last.
//!
//! A batch takes each stage many casts at a time: see `chunk`.
//! A moving shape takes the first three stages as a box around its way: see `probe` and `sweep`.

mod chain;
mod chunk;
mod filter;
mod gather;
mod groups;
mod marks;
mod past;
mod probe;
mod probe_many;
mod rank;
mod select;
mod sight;
mod single;
mod sweep;
mod test;

use crate::crowd::View;
use crate::list::List;
use crate::simd::with_lanes;
use crate::sort::SortOrder;
use crate::walls::Sightlines;
use crate::{Crowd, Query};
pub(crate) use chain::{Chain, Foothold};
pub(crate) use chunk::{CHUNK, Span};
pub(crate) use filter::{Rule, Rules};

pub(crate) use marks::Marks;
pub(crate) use probe::Probe;
pub(crate) use probe_many::Probes;
pub(crate) use select::{Rank, Ranking, ordered_bits, scramble};
pub(crate) use sight::hiding_wall;
use single::outside_by;
pub(crate) use single::{
    hidden, is_within, objection, objection_on_landing, obstacle, out_of_reach, touches,
};
pub(crate) use sweep::{closest_approach, nearest_progress, solve, touches_at};
pub(crate) use test::LaneFilter;

/// The scratch of the pipeline. Nothing in it outlasts a question.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    /// The slots of the hits. Each stage works on those of one cast, at the end of the list.
    pub found: List,
    /// Beside each of them, a number that orders nearly as the cast does.
    keys: List,
    /// The blocks that were gathered.
    visits: List,
    /// Beside each of them, the probe that it was gathered for.
    owners: List,
    /// The hits of a chunk, in the order of its casts; or the visits of probes that are worth testing.
    answers: List,
    ranks: Vec<Rank>,
    order: SortOrder,
    /// The hits that a callback has accepted.
    accepted: List,
    /// The bodies that a chain has hit.
    chained: Marks,
    fast_movers: probe::FastMovers,
    sightlines: Sightlines,
}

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

    /// How many lanes [`find_all`](Self::find_all) would test.
    #[cfg(feature = "rayon")]
    pub fn candidates(&mut self, view: View, query: &Query) -> usize {
        self.gather(view, query, f32::INFINITY);
        self.visits.len() * crate::simd::BLOCK
    }

    /// [`find_all`](Self::find_all) within a range of slots, with no index.
    #[cfg(feature = "rayon")]
    pub fn find_among(&mut self, view: View, query: &Query, slots: std::ops::Range<usize>) {
        self.found.clear();
        self.found.extend(slots.map(|slot| slot as u32));
        self.test_again(view, query, 0);
        self.filter(view, query, 0, Rules::of(view, query) | Rule::Parts.alone());
    }

    /// The first three stages for one cast. It appends at least the hits whose centres lie within
    /// `radius`, and if it `is_keyed` their squared distances.
    fn collect(&mut self, view: View, query: &Query, radius: f32, is_keyed: bool) {
        if view.cpu.is_reference() {
            return self.collect_by_reference(view, query);
        }
        let (start, class) = (self.found.len(), query.class(is_keyed, !view.is_present()));
        let has_parts = self.gather(view, query, radius);
        let spans = &mut [Span::of(0, self.visits.len())];
        self.test(view, (class, 1), std::slice::from_ref(query), &|_| view, spans);
        if has_parts | !view.is_present() | (Rules::rare(view, query) != Rules::NONE) {
            self.refine(view, query, start, has_parts);
        }
    }

    /// What is left to do for some casts between the test and the selection.
    #[inline(never)]
    fn refine(&mut self, view: View, query: &Query, start: usize, mut has_parts: bool) {
        let mut rules = Rules::rare(view, query);
        if !view.is_present() {
            if view.has_strays() {
                let (frame, envelope) = query.outline_in(view);
                if self.add_strays(view, &frame, envelope, start) {
                    rules = Rules::of(view, query);
                }
            }
            self.test_again(view, query, start);
            has_parts |= view.bodies.limbs.is_used();
        }
        self.filter(view, query, start, rules | Rule::Parts.when(has_parts));
    }

    #[cold]
    fn collect_by_reference(&mut self, view: View, query: &Query) {
        let start = self.found.len();
        view.bodies.occupied().for_each(|slot| self.found.push(slot as u32));
        self.drop_unborn(view, start);
        self.found.retain_from(start, |slot| touches(view, query, slot));
        self.filter(view, query, start, Rules::of(view, query));
        // Keys that all tie leave the order to exact arithmetic.
        self.keys.room(start, self.found.len() - start).fill(0);
    }
}
