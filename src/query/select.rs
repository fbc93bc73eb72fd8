//! From the bodies that a shape touches to the answer: order, predicate, cap and chain.

use super::rank::sort_few;
use super::{NO_CAP, Query, Rank};
use crate::crowd::index::Area;
use crate::lanes::Quad;
use crate::pose::Placement;
use crate::{Crowd, Handle, Hit, Order, Shape, Targeting};
use std::ops::{ControlFlow, RangeInclusive};

pub(super) type Accept<'a> = Option<&'a mut dyn FnMut(Hit) -> bool>;
pub(super) type OwnKey<'a> = Option<&'a mut dyn FnMut(Hit) -> u64>;

/// Scratch for putting hits in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    pub ranks: Vec<Rank>,
    /// A bit for each slot that the chain under way has hit.
    chained: Vec<u64>,
}

impl Selection {
    /// Appends the query's hits, in order.
    pub(super) fn select(
        &mut self,
        crowd: &Crowd,
        query: &Query,
        key: OwnKey,
        mut accept: Accept,
        hits: &mut Vec<Hit>,
    ) {
        let first = hits.len();
        let cap = query.rules.targeting.max_targets as usize;
        let mut offer = |hit: Hit| {
            if accept.as_mut().is_none_or(|accept| accept(hit)) {
                hits.push(hit);
            }
            cap - (hits.len() - first)
        };
        match key {
            None => self.in_order(crowd, query, cap, &mut offer),
            Some(key) => {
                self.rank_all(crowd, query);
                // The key is asked in an order that the index does not decide.
                self.ranks.sort_unstable_by_key(|rank| rank.slot);
                for rank in &mut self.ranks {
                    rank.key = key(crowd.bodies.hits[rank.slot as usize]);
                }
                self.offer_ranks(crowd, cap, &mut offer);
            }
        }
        if query.rules.targeting.hops > 0 {
            self.chain(crowd, query, accept, hits, first);
        }
    }

    /// Fills `ranks`, unsorted, with the hits that the query does not exclude and whose keys are
    /// among `keys`. Those must all touch `area`.
    fn rank(&mut self, crowd: &Crowd, query: &Query, area: &Area, keys: RangeInclusive<u64>) {
        let (ranks, bodies, (least, most)) = (&mut self.ranks, &crowd.bodies, keys.into_inner());
        ranks.clear();
        crowd.search(query, Some(area), &mut |slots| {
            let (first, mut kept) = (ranks.len(), 0);
            ranks.resize(first + slots.len(), Rank::default());
            let (room, excludes) = (&mut ranks[first..], query.excludes_anyone());
            for &slot in slots {
                let rank = query.rules.rank(bodies, &query.placement, slot);
                let is_left_out = excludes && query.excludes(bodies.hits[slot as usize].handle);
                room[kept] = rank;
                kept += usize::from((rank.key.wrapping_sub(least) <= most - least) & !is_left_out);
            }
            ranks.truncate(first + kept);
            ControlFlow::Continue(())
        });
    }

    /// Fills `ranks`, unsorted, with all that the query hits before any cap.
    pub fn rank_all(&mut self, crowd: &Crowd, query: &Query) {
        self.rank(crowd, query, &query.area(), 0..=u64::MAX);
    }

    /// Offers the hits in order while more are `wanted`. `offer` says how many still are.
    pub fn in_order(
        &mut self,
        crowd: &Crowd,
        query: &Query,
        mut wanted: usize,
        offer: &mut dyn FnMut(Hit) -> usize,
    ) {
        let whole = query.area();
        let is_nearest = matches!(query.rules.targeting.order, Order::Any | Order::Nearest);
        let extent = whole.extents.to_array().into_iter().fold(0.0, f32::max);
        // The nearest few of a dense crowd are looked for in widening circles.
        let mut radius =
            if is_nearest { crowd.index.spacing(wanted.saturating_add(2)) } else { extent };
        let mut least = 0;
        while wanted > 0 {
            let is_last = 1.5 * radius >= extent;
            let limit = if is_last { u64::MAX } else { f64::from(radius).powi(2).to_bits() };
            let area = if is_last { whole } else { clipped(&whole, radius) };
            self.rank(crowd, query, &area, least..=limit);
            wanted = self.offer_ranks(crowd, wanted, offer);
            if is_last {
                return;
            }
            (least, radius) = (limit + 1, 3.0 * radius);
        }
    }

    /// Offers `ranks` in order, sorting only as far as more are wanted, and returns how many still are.
    pub fn offer_ranks(
        &mut self,
        crowd: &Crowd,
        mut wanted: usize,
        offer: &mut dyn FnMut(Hit) -> usize,
    ) -> usize {
        if let Some(slots) = sort_few(&self.ranks) {
            for &slot in &slots[..self.ranks.len()] {
                if wanted == 0 {
                    break;
                }
                wanted = offer(crowd.bodies.hits[slot as usize]);
            }
            return wanted;
        }
        let (mut ranks, mut take) = (&mut self.ranks[..], wanted);
        while wanted > 0 && !ranks.is_empty() {
            if take < ranks.len() {
                ranks.select_nth_unstable(take);
            }
            let next;
            (next, ranks) = ranks.split_at_mut(take.min(ranks.len()));
            next.sort_unstable();
            for rank in next {
                wanted = offer(crowd.bodies.hits[rank.slot as usize]);
                if wanted == 0 {
                    break;
                }
            }
            take = take.saturating_mul(4);
        }
        wanted
    }

    fn chain(
        &mut self,
        crowd: &Crowd,
        query: &Query,
        mut accept: Accept,
        hits: &mut Vec<Hit>,
        first: usize,
    ) {
        let mut chained = std::mem::take(&mut self.chained);
        chained.resize(crowd.bodies.slots().div_ceil(64), 0);
        let bit = |hit: &Hit| (hit.handle.slot() / 64, 1_u64 << (hit.handle.slot() % 64));
        let circle = Shape::disc(query.rules.targeting.hop_range);
        let mut marked = first;
        for _ in 0..query.rules.targeting.hops {
            let Some(last) = hits[marked..].last() else { break };
            let hop = query.hop(&circle, crowd.bodies.positions[last.handle.slot()], query.except);
            hits[marked..].iter().map(bit).for_each(|(word, bit)| chained[word] |= bit);
            marked = hits.len();
            self.in_order(crowd, &hop, 1, &mut |hit| {
                let (word, bit) = bit(&hit);
                if chained[word] & bit == 0 && accept.as_mut().is_none_or(|accept| accept(hit)) {
                    hits.push(hit);
                }
                1 - (hits.len() - marked)
            });
        }
        hits[first..].iter().map(bit).for_each(|(word, _)| chained[word] = 0);
        self.chained = chained;
    }
}

impl Query<'_> {
    /// The query for a hop from a body's centre: the same filters, nearest first.
    pub(crate) fn hop<'a>(
        &self,
        circle: &'a Shape,
        from: [f32; 2],
        except: &'a [Handle],
    ) -> Query<'a> {
        let targeting = Targeting {
            order: Order::Nearest,
            max_targets: NO_CAP,
            hops: 0,
            ..self.rules.targeting
        };
        let placement = Placement { aim: 0.0, ..self.placement.moved_to(from) };
        Query { shape: circle, placement, rules: self.rules, except }.targeting(targeting)
    }
}

/// The part of `area` within `radius` of its origin, or a sliver at its near side.
fn clipped(area: &Area, radius: f32) -> Area {
    let [left, top, right, bottom] = area.extents.to_array();
    let limit = Quad::from([-right, -bottom, -left, -top]).fast_max(Quad::splat(radius * 1.0001));
    Area::new(area.origin, area.extents.fast_min(limit))
}
