//! The exact order of hits.

use crate::crowd::View;
use crate::{Hit, Order, Query, limits};

/// A body's exact sort key. The least comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    pub key: u64,
    /// The low bits that a tier has pushed out of `key`.
    pub key_rest: u32,
    pub id: u64,
    pub slot: u32,
}

impl Rank {
    #[inline(always)]
    pub fn of(view: View, query: &Query, slot: u32) -> Self {
        let squared_distance = view.squared_distance(slot, query.placement.position());
        Self::new(view, query, squared_distance, view.bodies.hits[slot as usize])
    }

    /// The body may have been removed. Its values then count as 0.
    #[inline(always)]
    pub fn new(view: View, query: &Query, squared_distance: f64, body: Hit) -> Self {
        let (key, key_rest) = keys(view, query, squared_distance, body);
        Self { key, key_rest, id: body.id, slot: body.handle.slot() as u32 }
    }
}

/// [`Rank::key`] and [`Rank::key_rest`]. Unlike a whole rank, they come back in registers.
fn keys(view: View, query: &Query, squared_distance: f64, body: Hit) -> (u64, u32) {
    const TIER_BITS: u32 = (limits::PREFERENCES + 1).ilog2() + 1;
    let slot = body.handle.slot() as u32;
    // Non-negative floats order like their bits.
    let key = match query.targeting.order {
        Order::Any | Order::Nearest => squared_distance.to_bits(),
        Order::Farthest => !squared_distance.to_bits(),
        Order::Id => 0,
        Order::Random => query.random_keys(view)(slot, body.id),
        Order::Lowest | Order::Highest => {
            value_key(view, query, view.contains(body.handle).then_some(slot))
        }
    };
    let Some(rules) = query.tiers() else { return (key, 0) };
    let tier = u64::from(query.tier(view, rules, view.slot(body.handle)));
    (tier << (u64::BITS - TIER_BITS) | key >> TIER_BITS, key as u32 % (1 << TIER_BITS))
}

/// The key of a body, or of one that has been removed, in an order by a value.
#[inline(always)]
pub(super) fn value_key(view: View, query: &Query, slot: Option<u32>) -> u64 {
    let values = &view.bodies.extras.values[query.targeting.order_by.index()];
    let key = ordered_bits(slot.map_or(0.0, |slot| values.get(slot as usize)).into());
    if query.targeting.order == Order::Highest { !key } else { key }
}

/// The order of a cast's events. Most casts order by distance, which needs no `Query`.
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
        Self { view, from, query: (!query.is_nearest_first()).then_some(query) }
    }

    #[inline(always)]
    pub fn rank(&self, squared_distance: f64, body: Hit) -> Rank {
        match self.query {
            Some(query) => Rank::new(self.view, query, squared_distance, body),
            None => Rank {
                key: squared_distance.to_bits(),
                key_rest: 0,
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

/// Maps a float to an integer with the same order, with NaN last.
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
