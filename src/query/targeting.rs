//! Who a skill may hit, in which order, and how many.

use super::LayerFilter;
use crate::{Error, Layers, error, limits};

/// The order of hits. Ties always go to the lower id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// Whichever is quickest: only the set of hits is promised. Where a cap or a cast in flight
    /// needs an order, this is `Nearest`.
    #[default]
    Any,
    /// By the distance in the plane from the cast's position to the body's centre.
    Nearest,
    /// The reverse of that distance.
    Farthest,
    /// By id.
    Id,
    /// By a hash of the id and the [seed](crate::Query::seed): the same on every machine.
    Random,
}

/// What of a body a shape must touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HitBy {
    /// Any part of its disc.
    #[default]
    Body,
    /// Its centre.
    Center,
}

/// A skill's rules on whom it hits. Every filter applies before the cap, so a body that is
/// filtered out never uses up a place.
///
/// ```
/// use hitmask::{Layers, Order, Targeting};
///
/// const ENEMY: Layers = Layers::from_bits(1);
/// const DEAD: Layers = Layers::from_bits(2);
///
/// let cleave = Targeting::new().any_of(ENEMY).none_of(DEAD).above(3.0)?.max_targets(5);
/// let lightning = Targeting::new().any_of(ENEMY).max_targets(1).hops(4, 12.5)?;
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Targeting {
    pub(crate) layers: LayerFilter,
    pub(crate) above: f32,
    pub(crate) below: f32,
    pub(crate) max_targets: u32,
    pub(crate) hops: u32,
    pub(crate) hop_range: f32,
    pub(crate) order: Order,
    pub(crate) hit_by: HitBy,
    pub(crate) hits_caster: bool,
}

/// The `max_targets` of a skill without a cap.
pub(crate) const NO_CAP: u32 = u32::MAX;

impl Default for Targeting {
    fn default() -> Self {
        Self::new()
    }
}

impl Targeting {
    /// Everyone but the caster, by body, in any order.
    #[inline]
    pub const fn new() -> Self {
        Self {
            layers: LayerFilter::OPEN,
            above: f32::INFINITY,
            below: f32::INFINITY,
            max_targets: NO_CAP,
            hops: 0,
            hop_range: 0.0,
            order: Order::Any,
            hit_by: HitBy::Body,
            hits_caster: false,
        }
    }

    /// Only bodies with at least one of these layers. With [`Layers::NONE`], that is nobody.
    /// A second call replaces the first.
    pub const fn any_of(mut self, layers: Layers) -> Self {
        self.layers.any_of = Some(layers);
        self
    }

    /// Only bodies with all of these layers. Several calls add up.
    pub const fn all_of(mut self, layers: Layers) -> Self {
        self.layers.all_of = self.layers.all_of.union(layers);
        self
    }

    /// Only bodies with none of these layers. Several calls add up.
    pub const fn none_of(mut self, layers: Layers) -> Self {
        self.layers.none_of = self.layers.none_of.union(layers);
        self
    }

    /// Only bodies at most this far above the pose's elevation.
    ///
    /// # Errors
    /// [`Error::Value`] if it is negative, NaN or too large.
    pub fn above(self, most: f32) -> Result<Self, Error> {
        Ok(Self { above: error::size("above", most)?, ..self })
    }

    /// Only bodies at most this far below the pose's elevation.
    ///
    /// # Errors
    /// [`Error::Value`] if it is negative, NaN or too large.
    pub fn below(self, most: f32) -> Result<Self, Error> {
        Ok(Self { below: error::size("below", most)?, ..self })
    }

    /// Whether a body's radius counts.
    pub const fn hit_by(self, hit_by: HitBy) -> Self {
        Self { hit_by, ..self }
    }

    /// Whether the caster can be hit too, as by a heal.
    pub const fn hits_caster(self, hits_caster: bool) -> Self {
        Self { hits_caster, ..self }
    }

    /// The order of the hits, which the cap follows.
    pub const fn order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// The most hits of one cast, hops aside.
    pub const fn max_targets(self, max_targets: u32) -> Self {
        Self { max_targets, ..self }
    }

    /// A chain: from the last body hit, jump up to `hops` times. Each hop goes to the nearest body
    /// not yet hit that a circle of `hop_range` around the last one's centre hits, under the same
    /// filters.
    ///
    /// # Errors
    /// [`Error::TooMany`] past [`limits::HOPS`], or [`Error::Value`] for a bad range.
    pub fn hops(self, hops: u32, hop_range: f32) -> Result<Self, Error> {
        error::at_most("hops", hops as usize, limits::HOPS as usize)?;
        Ok(Self { hops, hop_range: error::size("hop_range", hop_range)?, ..self })
    }

    #[inline(always)]
    pub(crate) fn cap(&self) -> usize {
        self.max_targets as usize
    }

    #[inline(always)]
    pub(crate) fn is_nearest_first(&self) -> bool {
        matches!(self.order, Order::Any | Order::Nearest)
    }

    /// What a body's radius is multiplied by.
    #[inline(always)]
    pub(crate) fn radius_share(&self) -> f32 {
        if self.hit_by == HitBy::Body { 1.0 } else { 0.0 }
    }

    /// Whether either limit is finite; no finite size has all the bits of infinity.
    #[inline(always)]
    pub(crate) fn limits_elevation(&self) -> bool {
        self.above.to_bits() & self.below.to_bits() != f32::INFINITY.to_bits()
    }

    /// Whether the set of hits depends on an order.
    #[inline(always)]
    pub(crate) fn selects(&self) -> bool {
        self.max_targets != NO_CAP || self.hops > 0
    }

    /// Whether the list of hits does.
    #[inline(always)]
    pub(crate) fn ranks(&self) -> bool {
        self.order != Order::Any || self.selects()
    }
}
