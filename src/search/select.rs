//! The fourth stage: the order of the hits, and the cap.

use super::Search;
use super::rank::{FEW, rank};
use crate::crowd::View;
use crate::simd::Eight;
use crate::{Hit, Order, Query};

/// A body's exact place in an order. The least comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub key: u64,
    pub id: u64,
    pub slot: u32,
}

impl Rank {
    #[inline]
    pub fn of(view: View, query: &Query, slot: u32) -> Self {
        let squared_distance = view.squared_distance(slot, query.placement.position());
        Self::new(view, query, squared_distance, view.bodies.hits[slot as usize])
    }

    /// The body may be gone. Its values then count as 0.
    #[inline]
    pub fn new(view: View, query: &Query, squared_distance: f64, body: Hit) -> Self {
        let (id, slot) = (body.id, body.handle.slot() as u32);
        let value = || {
            let values = &view.bodies.extras.values[query.targeting.order_by.index()];
            ordered_bits(view.bodies.slot(body.handle).map_or(0.0, |slot| values.get(slot)).into())
        };
        // Floats that are not negative order as their bits do.
        let key = match query.targeting.order {
            Order::Any | Order::Nearest => squared_distance.to_bits(),
            Order::Farthest => !squared_distance.to_bits(),
            Order::Id => 0,
            Order::Random => scramble(query.seed_for(view, slot) ^ id),
            Order::Lowest => value(),
            Order::Highest => !value(),
        };
        Self { key, id, slot }
    }
}

/// The order of a cast's events. Most go by distance, and need no query for that.
#[derive(Clone, Copy)]
pub(crate) struct Ranking<'a> {
    pub view: View<'a>,
    pub from: [f32; 2],
    /// `None` for the nearest first.
    pub query: Option<&'a Query<'a>>,
}

impl<'a> Ranking<'a> {
    #[inline(always)]
    pub fn by(view: View<'a>, query: &'a Query<'a>) -> Self {
        let from = query.placement.position();
        Self { view, from, query: (!query.targeting.is_nearest_first()).then_some(query) }
    }

    #[inline(always)]
    pub fn rank(&self, squared_distance: f64, body: Hit) -> Rank {
        match self.query {
            Some(query) => Rank::new(self.view, query, squared_distance, body),
            None => Rank {
                key: squared_distance.to_bits(),
                id: body.id,
                slot: body.handle.slot() as u32,
            },
        }
    }

    #[inline(always)]
    pub fn squared_distance(&self, slot: u32) -> f64 {
        self.view.squared_distance(slot, self.from)
    }
}

/// Bits that order as the numbers do, with NaN last.
#[inline]
pub(crate) fn ordered_bits(number: f64) -> u64 {
    // Adding 0 makes -0 and 0 the same.
    let bits = (number + 0.0).to_bits();
    if number.is_nan() {
        u64::MAX
    } else if number < 0.0 {
        !bits
    } else {
        bits | 1 << 63
    }
}

/// SplitMix64's step. Stored replays depend on it, so it must never change.
pub(crate) fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

impl Search {
    /// Looks wider and wider, until the hits from `start` on, which were selected within `radius`,
    /// are the query's first `count`.
    #[inline(never)]
    pub(super) fn widen(
        &mut self,
        view: View,
        query: &Query,
        start: usize,
        count: usize,
        mut radius: f32,
    ) {
        while radius < f32::INFINITY {
            let (hits, limit) = (&self.found[start..], f64::from(radius).powi(2));
            let is_within =
                |&slot: &u32| view.squared_distance(slot, query.placement.position()) <= limit;
            if hits.len() == count && hits.last().is_none_or(is_within) {
                return;
            }
            self.found.set_len(start);
            let is_last = radius == 0.0 || 4.5 * radius >= query.reach();
            radius = if is_last { f32::INFINITY } else { 3.0 * radius };
            self.first_within(view, query, count, radius);
        }
    }

    /// Keeps the first `count` of the hits from `start` on, in order.
    #[inline(always)]
    pub(super) fn select<V: Eight>(
        &mut self,
        lanes: V,
        view: View,
        query: &Query,
        start: usize,
        count: usize,
    ) {
        let len = self.found.len() - start;
        let (slots, keys) = (self.found.room(start, len + FEW), self.keys.room(start, len + FEW));
        if !query.targeting.is_nearest_first() {
            rekey(view, query, &slots[..len], keys);
        }
        if let Err(len) = rank(lanes, keys, slots, len, count) {
            self.found.set_len(start + len);
            self.sort(start, count, |slot| Rank::of(view, query, slot));
        }
        self.found.set_len(start + len.min(count));
    }

    /// Puts the first `count` of the hits from `start` on in the order of their exact ranks.
    #[inline(never)]
    pub fn sort(&mut self, start: usize, count: usize, rank: impl FnMut(u32) -> Rank) {
        let (slots, ranks) = (&mut self.found[start..], &mut self.ranks);
        ranks.clear();
        ranks.extend(slots.iter().copied().map(rank));
        if count < ranks.len() {
            ranks.select_nth_unstable(count);
            ranks.truncate(count);
        }
        let order = self.order.of(ranks, |rank| rank.key, Rank::cmp);
        slots.iter_mut().zip(order).for_each(|(slot, at)| *slot = ranks[at].slot);
    }

    /// All that were found, in order.
    #[inline(always)]
    pub fn ranked(&mut self, ranking: Ranking) -> impl ExactSizeIterator<Item = u32> {
        let found = &self.found[..];
        let rank = move |&slot: &u32| {
            ranking.rank(ranking.squared_distance(slot), ranking.view.bodies.hits[slot as usize])
        };
        self.order
            .of(found, move |slot| rank(slot).key, move |a, b| rank(a).cmp(&rank(b)))
            .map(|at| found[at])
    }

    /// Offers the query's hits in order, its cap aside, while more are `wanted`. `offer` says how
    /// many still are. It leaves `found` as it was.
    pub fn in_order(
        &mut self,
        view: View,
        query: &Query,
        mut wanted: usize,
        offer: &mut dyn FnMut(u32) -> usize,
    ) {
        let start = self.found.len();
        let (mut count, mut offered) = (wanted.saturating_add(wanted / 2 + 2), 0);
        while wanted > 0 {
            let radius = query.first_radius(view, count);
            self.first_within(view, query, count, radius);
            self.widen(view, query, start, count, radius);
            for &slot in &self.found[start + offered..] {
                wanted = offer(slot);
                if wanted == 0 {
                    break;
                }
            }
            offered = self.found.len() - start;
            self.found.set_len(start);
            if offered < count {
                return;
            }
            count = count.saturating_mul(6);
        }
    }

    /// [`answer`](Self::answer) with a last filter of the caller's, and perhaps in the order of
    /// the caller's keys.
    pub fn answer_where(
        &mut self,
        view: View,
        query: &Query,
        key: Option<&mut dyn FnMut(u32) -> u64>,
        accept: &mut dyn FnMut(u32) -> bool,
    ) {
        let (cap, mut accepted) = (query.targeting.cap(), std::mem::take(&mut self.accepted));
        accepted.clear();
        let mut offer = |slot: u32| {
            accepted.push_if(accept(slot), slot);
            cap - accepted.len()
        };
        if let Some(key) = key {
            self.find_all(view, query);
            // The key is asked in an order that the index does not decide.
            self.found.sort_unstable();
            self.sort(0, usize::MAX, |slot| Rank { key: key(slot), ..Rank::of(view, query, slot) });
            let _ = cap == 0 || self.found.iter().any(|&slot| offer(slot) == 0);
        } else {
            self.in_order(view, query, cap, &mut offer);
        }
        self.accepted = std::mem::replace(&mut self.found, accepted);
        if query.targeting.hops > 0 {
            self.chain(view, query, 0, accept);
        }
    }
}

/// Replaces squared distances with keys for another order.
#[inline(never)]
fn rekey(view: View, query: &Query, slots: &[u32], keys: &mut [u32]) {
    for (key, &slot) in keys.iter_mut().zip(slots) {
        *key = match query.targeting.order {
            Order::Farthest => f32::INFINITY.to_bits() - *key,
            _ => (Rank::of(view, query, slot).key >> 34) as u32,
        };
    }
}
