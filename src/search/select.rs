//! Stage 4: orders the hits and applies the cap.

use super::Search;
use super::order::{Rank, Ranking, value_key};
use super::rank::{MAX_COUNTED, rank};
use super::tables::FIRST_TIER;
use crate::crowd::View;
use crate::simd::Lanes8;
use crate::{Order, Query};

/// Each search circle has this many times the radius of the one before.
const RADIUS_GROWTH: f32 = 3.0;

/// If the shape reaches at most this many radii, the next circle would save little: search it all.
const LAST_CIRCLE_REACH: f32 = 4.5;

/// When a callback rejects too many hits, the next search selects this many times as many.
const COUNT_GROWTH: usize = 6;

impl Search {
    /// Repeats the search in wider circles until `found[start..]`, selected within `radius`, holds
    /// the query's true first `count` hits.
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
            let hits = &self.found[start..];
            let limit = f64::from(radius).powi(2);
            let is_within =
                |&slot: &u32| view.squared_distance(slot, query.placement.position()) <= limit;
            // A preferred body may lie farther out than any other.
            let is_preferred = |&slot: &u32| {
                query.tiers().is_none_or(|rules| query.tier(view, rules, Some(slot)) == FIRST_TIER)
            };
            if hits.len() == count
                && hits.last().is_none_or(|last| is_within(last) && is_preferred(last))
            {
                return;
            }
            self.found.set_len(start);
            let is_last = radius == 0.0 || LAST_CIRCLE_REACH * radius >= query.reach();
            radius = if is_last { f32::INFINITY } else { RADIUS_GROWTH * radius };
            self.first_within(view, query, count, radius);
        }
    }

    /// Keeps the first `count` hits of `found[start..]`, in order.
    #[inline(always)]
    pub(super) fn select<V: Lanes8>(
        &mut self,
        lanes: V,
        view: View,
        query: &Query,
        start: usize,
        count: usize,
    ) {
        let len = self.found.len() - start;
        let slots = self.found.room(start, len + MAX_COUNTED);
        let keys = self.keys.room(start, len + MAX_COUNTED);
        if !query.targeting.is_nearest_first() {
            rekey(view, query, &slots[..len], keys);
        }
        if let Some(rules) = query.tiers() {
            query.key_by_tier(view, rules, (slots, len), keys);
        }
        if let Err(len) = rank(lanes, keys, slots, len, count) {
            self.found.set_len(start + len);
            self.sort(start, count, |slot| Rank::of(view, query, slot));
        }
        self.found.set_len(start + len.min(count));
    }

    /// Orders the first `count` hits of `found[start..]` by their exact ranks.
    #[inline(never)]
    pub fn sort(&mut self, start: usize, count: usize, rank: impl FnMut(u32) -> Rank) {
        let slots = &mut self.found[start..];
        let ranks = &mut self.ranks;
        ranks.clear();
        ranks.extend(slots.iter().copied().map(rank));
        if count < ranks.len() {
            ranks.select_nth_unstable(count);
            ranks.truncate(count);
        }
        let order = self.order.of(ranks, |rank| rank.key, Rank::cmp);
        slots.iter_mut().zip(order).for_each(|(slot, at)| *slot = ranks[at].slot);
    }

    /// The slots in `found`, in order.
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

    /// Offers the query's hits in order, ignoring its cap, while more are `wanted`. `offer` returns
    /// how many are still wanted. `found` is left as it was.
    pub fn in_order(
        &mut self,
        view: View,
        query: &Query,
        mut wanted: usize,
        offer: &mut dyn FnMut(u32) -> usize,
    ) {
        let start = self.found.len();
        let mut count = wanted.saturating_add(wanted / 2 + 2);
        let mut offered = 0;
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
            count = count.saturating_mul(COUNT_GROWTH);
        }
    }

    /// [`answer`](Self::answer) with the caller's own last filter, and optionally the caller's sort
    /// key.
    pub fn answer_where(
        &mut self,
        view: View,
        query: &Query,
        key: Option<&mut dyn FnMut(u32) -> u64>,
        accept: &mut dyn FnMut(u32) -> bool,
    ) {
        let cap = query.targeting.cap();
        let mut accepted = std::mem::take(&mut self.accepted);
        accepted.clear();
        let mut places = cap;
        let mut offer = |slot: u32| {
            let is_accepted = accept(slot);
            accepted.push_if(is_accepted, slot);
            places -= usize::from(is_accepted && query.counts(view, slot));
            places
        };
        if let Some(key) = key {
            self.find_all(view, query);
            // Call `key` in slot order, so that the index's layout cannot affect the caller.
            self.found.sort_unstable();
            self.sort(0, usize::MAX, |slot| Rank {
                key: key(slot),
                key_rest: 0,
                ..Rank::of(view, query, slot)
            });
            let _ = cap == 0 || self.found.iter().any(|&slot| offer(slot) == 0);
        } else {
            self.in_order(view, query, cap, &mut offer);
        }
        self.accepted = std::mem::replace(&mut self.found, accepted);
        if query.targeting.hops > 0 && (places == 0 || query.cap_counts().is_none()) {
            self.chain(view, query, 0, accept);
        }
    }
}

/// Replaces squared distances with keys for another order.
#[inline(never)]
fn rekey(view: View, query: &Query, slots: &[u32], keys: &mut [u32]) {
    /// Keeps the 30 highest bits of an exact key.
    fn fill(keys: &mut [u32], slots: &[u32], exact: impl Fn(u32) -> u64) {
        keys.iter_mut().zip(slots).for_each(|(key, &slot)| *key = (exact(slot) >> 34) as u32);
    }
    match query.targeting.order {
        Order::Any | Order::Nearest => {}
        Order::Farthest => {
            keys[..slots.len()].iter_mut().for_each(|key| *key = f32::INFINITY.to_bits() - *key);
        }
        Order::Id => keys[..slots.len()].fill(0),
        Order::Random => {
            let random_key = query.random_keys(view);
            fill(keys, slots, |slot| random_key(slot, view.bodies.hits[slot as usize].id));
        }
        Order::Lowest | Order::Highest => {
            fill(keys, slots, |slot| value_key(view, query, Some(slot)))
        }
    }
}
