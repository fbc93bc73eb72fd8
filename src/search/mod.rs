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
mod rank;
mod select;
mod sweep;
mod test;

use crate::crowd::View;
use crate::crowd::index::Block;
use crate::list::List;
use crate::{Query, reference};
pub(crate) use filter::objection;
use gather::Near;
pub(crate) use marks::Marks;
pub(crate) use select::Rank;
pub(crate) use sweep::{Probe, closest_approach, solve};
pub(crate) use test::{LaneFilter, touches};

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
}

impl Search {
    /// Leaves the query's hits in `found`, and nothing else.
    #[inline]
    pub fn answer(&mut self, view: View, query: &Query) {
        self.answer_each(view, std::slice::from_ref(query), |_| {});
    }

    /// The same for at most a [`CHUNK`] of queries. `answered` is told where each one's hits end.
    #[inline]
    pub fn answer_each(&mut self, view: View, queries: &[Query], mut answered: impl FnMut(usize)) {
        self.found.clear();
        self.blocks.clear();
        let mut near = [Near::NOWHERE; CHUNK];
        for (near, query) in near.iter_mut().zip(queries) {
            *near = self.gather(view, query, Near::radius_for(view, query, query.targeting.cap()));
        }
        for (&near, query) in near.iter().zip(queries) {
            let start = self.found.len();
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
        self.line_up(view, 0);
        self.test_lineup::<false>(view, query);
        self.filter(view, query, 0, true);
    }

    /// Appends the hits among the bodies `near`, and if `KEYED` their squared distances.
    #[inline(always)]
    fn collect<const KEYED: bool>(&mut self, view: View, query: &Query, near: Near) {
        let start = self.found.len();
        if view.cpu.is_reference() {
            self.collect_by_reference(view, query);
        } else {
            self.test::<KEYED>(view, query, near);
            if filter::has_rare_rules(query) {
                self.filter(view, query, start, false);
            }
        }
    }

    #[cold]
    fn collect_by_reference(&mut self, view: View, query: &Query) {
        let start = self.found.len();
        for slot in view.bodies.occupied().map(|slot| slot as u32) {
            let radius = view.radius(slot) * query.targeting.radius_share();
            let is_hit =
                reference::hits(query.shape, &query.placement, view.position(slot), radius);
            self.found.push_if(is_hit, slot);
        }
        self.filter(view, query, start, true);
        // Keys that all tie leave the order to exact arithmetic.
        self.keys.room(start, self.found.len() - start).fill(0);
    }
}
