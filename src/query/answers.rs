//! The forms in which one query is answered: a list, a mask, a count, or yes or no.

use super::select::{Accept, OwnKey};
use super::{Key, Query, Selection};
use crate::{Crowd, Hit, Mask};
use std::fmt;
use std::ops::{ControlFlow, Deref};

/// A list of hits. Keep one and use it again, and queries allocate nothing.
#[derive(Clone, Default)]
pub struct Hits {
    hits: Vec<Hit>,
    selection: Selection,
}

impl Hits {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Deref for Hits {
    type Target = [Hit];

    #[inline]
    fn deref(&self) -> &[Hit] {
        &self.hits
    }
}

impl<'a> IntoIterator for &'a Hits {
    type Item = &'a Hit;
    type IntoIter = std::slice::Iter<'a, Hit>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for Hits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.hits.fmt(f)
    }
}

impl Crowd {
    /// Fills `hits` with the bodies that the query hits, in its order, and returns them. Hops come
    /// last, in the order of the jumps.
    pub fn hits<'h>(&self, query: &Query, hits: &'h mut Hits) -> &'h [Hit] {
        hits.hits.clear();
        self.append_hits(query, &mut hits.selection, &mut hits.hits);
        hits
    }

    /// [`hits`](Self::hits) with a test of your own, such as line of sight. It is asked last, in
    /// the query's order (the nearest first if that is `Any`), and only until the cap is full.
    pub fn hits_where<'h>(
        &self,
        query: &Query,
        hits: &'h mut Hits,
        mut accept: impl FnMut(Hit) -> bool,
    ) -> &'h [Hit] {
        self.select(query, None, Some(&mut accept), hits)
    }

    /// [`hits_where`](Self::hits_where) in an order of your own: the least [`Key`] first,
    /// and ties to the lower id.
    ///
    /// ```
    /// # use hitmask::{Body, Crowd, Hits, Shape, Targeting};
    /// let health = [90.0, 15.0, 100.0, 40.0];
    /// let mut crowd = Crowd::new();
    /// for id in 0..4 {
    ///     crowd.insert(Body::new(id, [id as f32, 0.0]))?;
    /// }
    /// let circle = Shape::circle(10.0)?;
    /// let heal = circle.at([0.0, 0.0])?.targeting(Targeting::new().max_targets(2));
    /// let mut hits = Hits::new();
    /// crowd.hits_by_key(&heal, &mut hits, |hit| health[hit.id as usize], |_| true);
    /// assert!(hits.iter().map(|hit| hit.id).eq([1, 3]));
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    pub fn hits_by_key<'h, K: Key>(
        &self,
        query: &Query,
        hits: &'h mut Hits,
        mut key: impl FnMut(Hit) -> K,
        mut accept: impl FnMut(Hit) -> bool,
    ) -> &'h [Hit] {
        self.select(query, Some(&mut |hit| key(hit).ordered_bits()), Some(&mut accept), hits)
    }

    fn select<'h>(
        &self,
        query: &Query,
        key: OwnKey,
        accept: Accept,
        hits: &'h mut Hits,
    ) -> &'h [Hit] {
        hits.hits.clear();
        hits.selection.select(self, query, key, accept, &mut hits.hits);
        hits
    }

    pub(super) fn append_hits(
        &self,
        query: &Query,
        selection: &mut Selection,
        hits: &mut Vec<Hit>,
    ) {
        if query.rules.targeting.ranks() {
            return selection.select(self, query, None, None, hits);
        }
        self.search(query, None, &mut |slots| {
            if query.excludes_anyone() {
                hits.extend(self.included(query, slots).map(|slot| self.bodies.hits[slot]));
            } else {
                self.bodies.report(slots, hits);
            }
            ControlFlow::Continue(())
        });
    }

    /// Sets the bits of the bodies that the query hits, and unsets all others.
    /// [`resolve`](Self::resolve) turns them into handles and ids.
    pub fn mask(&self, query: &Query, mask: &mut Mask) {
        let mut scratch = std::mem::take(&mut mask.scratch);
        mask.fill_sparse(self.bodies.slots(), self.stamp(), |bits| {
            if query.rules.targeting.selects() {
                self.hits(query, &mut scratch).iter().for_each(|hit| bits.set(hit.handle.slot()));
            } else {
                self.search(query, None, &mut |slots| {
                    self.included(query, slots).for_each(|slot| bits.set(slot));
                    ControlFlow::Continue(())
                });
            }
        });
        mask.scratch = scratch;
    }

    /// The bodies of a mask that this crowd filled, by slot. Those that have gone since are left
    /// out, and so is any body that has taken their slot. A mask from elsewhere gives none.
    pub fn resolve<'a>(&'a self, mask: &'a Mask) -> impl Iterator<Item = Hit> + 'a {
        mask.iter().filter_map(|slot| self.known_at(mask.stamp()?, slot))
    }

    /// Whether the query hits anyone. It stops soon after the first.
    pub fn any(&self, query: &Query) -> bool {
        self.count_to(query, query.rules.targeting.max_targets.min(1) as usize) > 0
    }

    /// How many bodies the query hits. It collects none of them, unless it is a chain, whose hops
    /// need a list that is allocated for the call.
    pub fn count(&self, query: &Query) -> usize {
        match query.rules.targeting.hops {
            0 => self.count_to(query, query.rules.targeting.max_targets as usize),
            _ => self.hits(query, &mut Hits::new()).len(),
        }
    }

    fn count_to(&self, query: &Query, enough: usize) -> usize {
        let mut count = 0;
        self.search(query, None, &mut |slots| {
            count += self.included(query, slots).count();
            if count < enough { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        count.min(enough)
    }

    #[inline]
    fn included(&self, query: &Query, slots: &[u32]) -> impl Iterator<Item = usize> {
        let all = !query.excludes_anyone();
        let slots = slots.iter().map(|&slot| slot as usize);
        slots.filter(move |&slot| all || !query.excludes(self.bodies.handles[slot]))
    }
}

#[cfg(feature = "rayon")]
impl Crowd {
    /// [`mask`](Self::mask), split among the threads of the current `rayon` pool if the query
    /// covers much of a large crowd. The bits are the same.
    pub fn par_mask(&self, query: &Query, mask: &mut Mask) {
        use crate::crowd::index::Entry;

        /// Fewer candidates than this take less time than waking a thread.
        const LEAST_CANDIDATES: usize = 1 << 16;

        let slots = self.bodies.slots();
        let grids = self.index.grids(query.rules.filters());
        let mut candidates = 0;
        self.index.search(&self.bodies, &query.area(), grids, |run| candidates += run.len());
        let is_large = candidates >= LEAST_CANDIDATES.max(slots / 4);
        if !is_large || query.rules.targeting.selects() || self.cpu.is_reference() {
            return self.mask(query, mask);
        }
        // With so many candidates, slots in order beat the index, and give each thread its own words.
        crate::columns::split_words(mask.fill_dense(slots, Some(self.stamp())), |first, words| {
            for (number, word) in (first..).zip(words) {
                let entries: [Entry; 64] = std::array::from_fn(|bit| {
                    let slot = 64 * number + bit;
                    let entry = |&radius| Entry { slot: slot as u32, radius };
                    self.bodies.radii.get(slot).map_or(Entry::HOLE, entry)
                });
                *word = 0;
                self.test_entries(query, &entries, &mut |slots| {
                    self.included(query, slots).for_each(|slot| *word |= 1 << (slot % 64));
                    ControlFlow::Continue(())
                });
            }
        });
    }
}
