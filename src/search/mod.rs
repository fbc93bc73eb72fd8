//! The one pipeline that every question goes through, a file a stage:
//!
//! 1. `gather` asks the index for the blocks of bodies near the shape.
//! 2. `test` holds each block against the shape, the layers and the caster, and packs the hits.
//! 3. `filter` applies the rules that fewer casts have, to those hits alone.
//! 4. `select` puts as many of them in order as the cap wants.
//! 5. `chain` jumps on from the last.
//!
//! A moving shape takes the first three stages as a box around its way: see `sweep`.

mod chain;
mod filter;
mod gather;
mod marks;
mod past;
mod rank;
mod select;
mod sight;
mod single;
mod sweep;
mod test;

use crate::crowd::View;
use crate::crowd::index::Block;
use crate::list::List;
use crate::walls::Sightlines;
use crate::{Crowd, Query};
pub(crate) use chain::{Chain, Foothold};
pub(crate) use filter::{Rule, Rules};
use gather::Near;
pub(crate) use marks::Marks;
pub(crate) use select::{Rank, ordered_bits, scramble};
use single::outside_by;
pub(crate) use single::{hidden, objection, objection_on_landing, obstacle, out_of_reach, touches};
pub(crate) use sweep::{Probe, closest_approach, solve};
pub(crate) use test::LaneFilter;

/// How many casts are gathered before any is tested, so that their cache misses overlap.
pub(crate) const CHUNK: usize = 16;

/// The scratch of the pipeline. Nothing in it outlasts a question.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    /// The slots of the hits. Each stage works on those of one cast, at the end of the list.
    pub found: List,
    /// Beside each of them, a number that orders nearly as the cast does.
    keys: List,
    /// The places of the blocks that were gathered.
    blocks: List,
    /// Blocks that are made on the spot, where the index does not have the positions.
    lineup: Vec<Block>,
    ranks: Vec<Rank>,
    /// The hits that a callback has accepted.
    accepted: List,
    /// The bodies that a chain has hit.
    chained: Marks,
    fast_movers: sweep::FastMovers,
    sightlines: Sightlines,
}

impl Search {
    /// Leaves the query's hits in `found`, and nothing else.
    #[inline]
    pub fn answer(&mut self, crowd: &Crowd, query: &Query) {
        self.answer_each(crowd, std::slice::from_ref(query), |_| {});
    }

    /// The same for at most a [`CHUNK`] of queries. `answered` is told where each one's hits end.
    #[inline]
    pub fn answer_each(
        &mut self,
        crowd: &Crowd,
        queries: &[Query],
        mut answered: impl FnMut(usize),
    ) {
        self.found.clear();
        self.blocks.clear();
        let mut near = [Near::NOWHERE; CHUNK];
        for (near, query) in near.iter_mut().zip(queries) {
            let view = crowd.view_back(query.lag);
            *near = self.gather(view, query, Near::radius_for(view, query, query.targeting.cap()));
        }
        for (&near, query) in near.iter().zip(queries) {
            let (view, start) = (crowd.view_back(query.lag), self.found.len());
            if query.targeting.ranks() {
                self.first_near(view, query, query.targeting.cap(), near);
                if query.targeting.hops > 0 {
                    self.chain(view, query, start, &mut |_| true);
                }
            } else {
                self.collect::<false>(view, query, near);
            }
            answered(self.found.len());
        }
    }

    /// Leaves in `found`, in no order, all that the query hits before any cap.
    #[inline]
    pub fn find_all(&mut self, view: View, query: &Query) {
        self.found.clear();
        self.blocks.clear();
        let near = self.gather(view, query, f32::INFINITY);
        self.collect::<false>(view, query, near);
    }

    /// How many lanes [`find_all`](Self::find_all) would test.
    #[cfg(feature = "rayon")]
    pub fn candidates(&mut self, view: View, query: &Query) -> usize {
        self.blocks.clear();
        self.gather(view, query, f32::INFINITY).end as usize * crate::simd::BLOCK
    }

    /// [`find_all`](Self::find_all) within a range of slots, with no index.
    #[cfg(feature = "rayon")]
    pub fn find_among(&mut self, view: View, query: &Query, slots: std::ops::Range<usize>) {
        self.found.clear();
        self.found.extend(slots.map(|slot| slot as u32));
        self.line_up(view, query.placement.position(), 0);
        self.test_lineup::<false>(view, query);
        self.filter(view, query, 0, Rules::of(query) | Rule::Parts.alone());
    }

    /// Appends the hits among the bodies `near`, and if `KEYED` their squared distances.
    #[inline(always)]
    fn collect<const KEYED: bool>(&mut self, view: View, query: &Query, near: Near) {
        let start = self.found.len();
        if view.cpu.is_reference() {
            self.collect_by_reference(view, query);
        } else {
            self.test::<KEYED>(view, query, near);
            let rules = Rules::rare(query)
                | Rule::Parts
                    .when(near.has_parts | (view.frame > 0 && view.bodies.limbs.is_used()));
            if rules != Rules::NONE {
                self.filter(view, query, start, rules);
            }
        }
    }

    #[cold]
    fn collect_by_reference(&mut self, view: View, query: &Query) {
        let start = self.found.len();
        view.bodies.occupied().for_each(|slot| self.found.push(slot as u32));
        self.drop_unborn(view, start);
        self.found.retain_from(start, |slot| touches(view, query, slot));
        self.filter(view, query, start, Rules::of(query));
        // Keys that all tie leave the order to exact arithmetic.
        self.keys.room(start, self.found.len() - start).fill(0);
    }
}
