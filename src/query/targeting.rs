//! Who a skill may hit, in which order, and how many.

use super::LayerFilter;
use crate::groups::Kinds;
use crate::{Error, GroupKind, Layers, ValueKind, error, limits};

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
    /// By the value that [`Targeting::order_by`] names, the least first.
    Lowest,
    /// The reverse of that value.
    Highest,
}

/// Whether a chain may hop to a body that it has hit. It never stays on the one that it is at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Revisit {
    /// No.
    #[default]
    Never,
    /// Only if no other is in range.
    Last,
    /// As readily as to any other.
    Always,
}

/// What [`above`](Targeting::above) and [`below`](Targeting::below) count from in a hop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HopElevation {
    /// The cast.
    #[default]
    Cast,
    /// The last body, so that a chain can climb stairs.
    Last,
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

/// What of a body a cast must see, if [walls block](Targeting::walls_block) it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sight {
    /// Its centre.
    #[default]
    Center,
    /// That, or either point of its edge that lies square to the line, if the centre sees that
    /// point. So a giant cannot hide behind a post. This is not mutual.
    Flanks,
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
    /// The direction and the width, in degrees.
    pub(crate) approach: [f32; 2],
    pub(crate) same_group: Kinds,
    pub(crate) other_group: Kinds,
    pub(crate) order: Order,
    pub(crate) order_by: ValueKind,
    pub(crate) hop_order: Order,
    pub(crate) hop_revisit: Revisit,
    pub(crate) hop_elevation: HopElevation,
    pub(crate) hit_by: HitBy,
    pub(crate) hits_caster: bool,
    pub(crate) walls_block: bool,
    pub(crate) sight: Sight,
    /// An `Option` in two fields, which take less room in every query.
    pub(crate) has_wall_layers: bool,
    pub(crate) wall_layers: Layers,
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
            approach: [0.0, 360.0],
            same_group: 0,
            other_group: 0,
            order: Order::Any,
            order_by: ValueKind::ALL[0],
            hop_order: Order::Nearest,
            hop_revisit: Revisit::Never,
            hop_elevation: HopElevation::Cast,
            hit_by: HitBy::Body,
            hits_caster: false,
            walls_block: false,
            sight: Sight::Center,
            has_wall_layers: false,
            wall_layers: Layers::NONE,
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

    /// Only bodies that share a group of this kind with the caster, as the caster itself always
    /// does. After several calls, any one of the kinds will do.
    pub const fn same_group(self, kind: GroupKind) -> Self {
        Self { same_group: self.same_group | kind.bit(), ..self }
    }

    /// Only bodies that share no group of this kind with the caster. Having no group is sharing
    /// none. Several calls add up.
    pub const fn other_group(self, kind: GroupKind) -> Self {
        Self { other_group: self.other_group | kind.bit(), ..self }
    }

    /// Only hits that, as the body sees them, come from within half of `width_deg` of
    /// `direction_deg`: 0 is its front, and 180 its back. A hit from its very centre always does.
    ///
    /// # Errors
    /// [`Error::Value`] unless the direction is finite and the width above 0 and at most 360.
    pub fn approach(self, direction_deg: f32, width_deg: f32) -> Result<Self, Error> {
        let direction = error::finite("approach_deg", direction_deg)? % 360.0;
        let is_width = 0.0 < width_deg && width_deg <= 360.0;
        let width =
            error::require(is_width, "approach_width_deg", width_deg, "above 0, and at most 360")?;
        Ok(Self { approach: [direction, width], ..self })
    }

    /// Only bodies whose feet are at most this far above the pose's elevation.
    ///
    /// # Errors
    /// [`Error::Value`] if it is negative, NaN or too large.
    pub fn above(self, most: f32) -> Result<Self, Error> {
        Ok(Self { above: error::size("above", most)?, ..self })
    }

    /// Only bodies that, with their [height](crate::Body::height), reach up to at most this far below
    /// the pose's elevation.
    ///
    /// # Errors
    /// [`Error::Value`] if it is negative, NaN or too large.
    pub fn below(self, most: f32) -> Result<Self, Error> {
        Ok(Self { below: error::size("below", most)?, ..self })
    }

    /// Whether a hit needs a free line from where it comes from to the top of the body's centre. A
    /// shot then also stops at the first wall that its origin meets.
    pub const fn walls_block(self, walls_block: bool) -> Self {
        Self { walls_block, ..self }
    }

    /// Only walls with one of these layers count; by default all do.
    pub const fn wall_layers(self, wall_layers: Layers) -> Self {
        Self { wall_layers, has_wall_layers: true, ..self }
    }

    /// What of a body must be seen.
    pub const fn sight(self, sight: Sight) -> Self {
        Self { sight, ..self }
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

    /// The value that [`Order::Lowest`] and [`Order::Highest`] go by; the first by default.
    pub const fn order_by(self, order_by: ValueKind) -> Self {
        Self { order_by, ..self }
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

    /// How a hop chooses, in place of the nearest. Distances are from the last body.
    pub const fn hop_order(self, hop_order: Order) -> Self {
        Self { hop_order, ..self }
    }

    /// Whether a hop may go back to a body that the chain has hit.
    pub const fn hop_revisit(self, hop_revisit: Revisit) -> Self {
        Self { hop_revisit, ..self }
    }

    /// What a hop's limits on elevation count from.
    pub const fn hop_elevation(self, hop_elevation: HopElevation) -> Self {
        Self { hop_elevation, ..self }
    }

    #[inline(always)]
    pub(crate) fn group_kinds(&self) -> Kinds {
        self.same_group | self.other_group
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
        (self.max_targets != NO_CAP) | (self.hops > 0)
    }

    /// Whether the list of hits does.
    #[inline(always)]
    pub(crate) fn ranks(&self) -> bool {
        (self.order != Order::Any) | self.selects()
    }
}
