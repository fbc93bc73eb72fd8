//! One query's answer as a list, a count, or yes or no.

use super::Key;
use crate::search::Search;
use crate::{Crowd, Hit, Query};
use std::cell::RefCell;
use std::fmt;
use std::ops::Deref;

thread_local! {
    /// Scratch for the calls that take no buffer.
    static SEARCH: RefCell<Search> = RefCell::default();
}

/// A list of hits. Keep one and use it again, and queries allocate nothing.
#[derive(Clone, Default)]
pub struct Hits {
    hits: Vec<Hit>,
    search: Search,
}

impl Hits {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    #[inline]
    fn report(&mut self, crowd: &Crowd) -> &[Hit] {
        self.hits.clear();
        crowd.bodies.report(&self.search.found, &mut self.hits);
        self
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
        self.with_query(query, |query| hits.search.answer(self, query));
        hits.report(self)
    }

    /// [`hits`](Self::hits) with a test of your own, such as line of sight. It is asked last, in
    /// the query's order (the nearest first if that is `Any`), and only until the cap is full.
    pub fn hits_where<'h>(
        &self,
        query: &Query,
        hits: &'h mut Hits,
        mut accept: impl FnMut(Hit) -> bool,
    ) -> &'h [Hit] {
        let mut accept = |slot: u32| accept(self.bodies.hits[slot as usize]);
        self.with_query(query, |query| {
            hits.search.answer_where(self.view_for(query), query, None, &mut accept)
        });
        hits.report(self)
    }

    /// [`hits_where`](Self::hits_where) in an order of your own: the least [`Key`] first,
    /// and ties to the lower id. The key orders only the shape's own hits: a chain's hops ignore
    /// it, and follow [`Targeting::hop_order`](crate::Targeting::hop_order). To order by health or
    /// threat with no callback, see [`Order::Lowest`](crate::Order::Lowest).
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
        let mut key = |slot: u32| key(self.bodies.hits[slot as usize]).ordered_bits();
        let mut accept = |slot: u32| accept(self.bodies.hits[slot as usize]);
        self.with_query(query, |query| {
            hits.search.answer_where(self.view_for(query), query, Some(&mut key), &mut accept)
        });
        hits.report(self)
    }

    /// Whether the query hits anyone. It looks near its position first, and no farther than it must.
    pub fn any(&self, query: &Query) -> bool {
        let mut first = *query;
        let targeting = &mut first.targeting;
        targeting.order = Default::default();
        targeting.hops = 0;
        targeting.max_targets = targeting.max_targets.min(1);
        self.count(&first) > 0
    }

    /// How many bodies the query hits.
    pub fn count(&self, query: &Query) -> usize {
        let count = |search: &mut Search| {
            self.with_query(query, |query| search.answer(self, query));
            search.found.len()
        };
        // A thread that is exiting may have dropped its thread-local already.
        let kept = SEARCH.try_with(|search| count(&mut search.borrow_mut()));
        kept.unwrap_or_else(|_| count(&mut Search::default()))
    }
}
