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
    /// By a hash of the id and a [seed](crate::Query::seed), which by default differs from cast to
    /// cast. It is the same on every machine.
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

/// What of a body a cast must see, unless it [ignores walls](Targeting::walls_block).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sight {
    /// Its centre.
    #[default]
    Center,
    /// That, or either point of its edge that lies square to the line, if the centre sees that
    /// point. So a giant cannot hide behind a post. This is not mutual.
    Flanks,
    /// Those, or the point of its edge that is nearest to the eye. So a body that juts out of a wall
    /// is hit.
    Edge,
}

/// Where a cast's lines of sight start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SightFrom {
    /// At the eye above where the hit comes from.
    #[default]
    Cast,
    /// At its caster's eye, wherever the shape lies. Once the caster is gone, above the cast's pose.
    /// A hop still looks from its last body.
    Caster,
}

/// A skill's rules on whom it hits. Every filter applies before the cap, so a body that is
/// filtered out never uses up a place. Filters add up: a body must pass each that was given.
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
    /// Each is `[direction, width]` in degrees. A hit must come from within all of them.
    pub(crate) approaches: [[f32; 2]; APPROACHES],
    pub(crate) same_group: Kinds,
    pub(crate) other_group: Kinds,
    /// The `same_group` of an earlier targeting, which must hold too.
    pub(crate) earlier_same_group: Kinds,
    pub(crate) order: Order,
    pub(crate) order_by: ValueKind,
    pub(crate) hop_order: Order,
    pub(crate) hop_revisit: Revisit,
    pub(crate) hop_elevation: HopElevation,
    pub(crate) hit_by: HitBy,
    pub(crate) hits_caster: bool,
    pub(crate) walls_block: bool,
    pub(crate) sight: Sight,
    pub(crate) sight_from: SightFrom,
    pub(crate) wall_layers: Layers,
    pub(crate) eye_height: f32,
    pub(crate) given: Given,
}

/// Which settings were given, as bits, so that a later targeting replaces only those.
pub(crate) type Given = u16;

pub(crate) mod given {
    use super::Given;

    pub const FILTER: Given = 1;
    pub const CAP: Given = 1 << 1;
    pub const ORDER: Given = 1 << 2;
    pub const ORDER_BY: Given = 1 << 3;
    pub const HOPS: Given = 1 << 4;
    pub const HOP_ORDER: Given = 1 << 5;
    pub const HOP_REVISIT: Given = 1 << 6;
    pub const HOP_ELEVATION: Given = 1 << 7;
    pub const HIT_BY: Given = 1 << 8;
    pub const HITS_CASTER: Given = 1 << 9;
    pub const WALLS: Given = 1 << 10;
    pub const SIGHT: Given = 1 << 11;
    pub const WALL_LAYERS: Given = 1 << 12;
    pub const EYE_HEIGHT: Given = 1 << 13;
    /// More approaches, or more targetings with a `same_group`, than there is room for.
    pub const TOO_MANY: Given = 1 << 14;
    pub const SIGHT_FROM: Given = 1 << 15;
}

const APPROACHES: usize = 2;
pub(crate) const ANY_SIDE: [f32; 2] = [0.0, 360.0];

/// The `max_targets` of a skill without a cap.
pub(crate) const NO_CAP: u32 = u32::MAX;

impl Default for Targeting {
    fn default() -> Self {
        Self::new()
    }
}

impl Targeting {
    /// Everyone in sight but the caster, by body, in any order.
    #[inline]
    pub const fn new() -> Self {
        Self {
            layers: LayerFilter::OPEN,
            above: f32::INFINITY,
            below: f32::INFINITY,
            max_targets: NO_CAP,
            hops: 0,
            hop_range: 0.0,
            approaches: [ANY_SIDE; _],
            same_group: 0,
            other_group: 0,
            earlier_same_group: 0,
            order: Order::Any,
            order_by: ValueKind::ALL[0],
            hop_order: Order::Nearest,
            hop_revisit: Revisit::Never,
            hop_elevation: HopElevation::Cast,
            hit_by: HitBy::Body,
            hits_caster: false,
            walls_block: true,
            sight: Sight::Center,
            sight_from: SightFrom::Cast,
            wall_layers: Layers::NONE,
            eye_height: 0.0,
            given: 0,
        }
    }

    /// Only bodies with at least one of these layers. With [`Layers::NONE`], that is nobody. After
    /// several calls, a body needs a layer of each, up to [`limits::FILTERS`].
    #[inline]
    pub const fn any_of(self, layers: Layers) -> Self {
        Self { layers: self.layers.with_any_of(layers), ..self.giving(given::FILTER) }
    }

    /// Only bodies with all of these layers.
    #[inline]
    pub const fn all_of(mut self, layers: Layers) -> Self {
        self.layers.all_of = self.layers.all_of.union(layers);
        self.giving(given::FILTER)
    }

    /// Only bodies with none of these layers.
    #[inline]
    pub const fn none_of(mut self, layers: Layers) -> Self {
        self.layers.none_of = self.layers.none_of.union(layers);
        self.giving(given::FILTER)
    }

    /// Only bodies that share a group of this kind with the caster, as the caster itself always
    /// does. After several calls, any one of the kinds will do.
    pub const fn same_group(self, kind: GroupKind) -> Self {
        Self { same_group: self.same_group | kind.bit(), ..self.giving(given::FILTER) }
    }

    /// Only bodies that share no group of this kind with the caster. Having no group is sharing
    /// none.
    pub const fn other_group(self, kind: GroupKind) -> Self {
        Self { other_group: self.other_group | kind.bit(), ..self.giving(given::FILTER) }
    }

    /// Only hits that, as the body sees them, come from within half of `width_deg` of
    /// `direction_deg`: 0 is its front, and 180 its back. A hit from its very centre always does.
    ///
    /// # Errors
    /// [`Error::Value`] unless the direction is finite and the width above 0 and at most 360.
    pub fn approach(self, direction_deg: f32, width_deg: f32) -> Result<Self, Error> {
        let narrowed = self.with_approach(checked_approach(direction_deg, width_deg)?);
        narrowed.check().map(|()| narrowed)
    }

    /// Only bodies whose feet are at most this far above the pose's elevation.
    ///
    /// # Errors
    /// [`Error::Value`] if it is negative, NaN or too large.
    pub fn above(self, most: f32) -> Result<Self, Error> {
        let above = self.above.min(error::size("above", most)?);
        Ok(Self { above, ..self.giving(given::FILTER) })
    }

    /// Only bodies that, with their [height](crate::Body::height), reach up to at most this far below
    /// the pose's elevation.
    ///
    /// # Errors
    /// [`Error::Value`] if it is negative, NaN or too large.
    pub fn below(self, most: f32) -> Result<Self, Error> {
        let below = self.below.min(error::size("below", most)?);
        Ok(Self { below, ..self.giving(given::FILTER) })
    }

    /// With `false`, it ignores walls. By default a hit needs a free line from the
    /// [eye](Self::eye_height) to the body's centre, and a shot stops at the first wall that its
    /// origin meets.
    pub const fn walls_block(self, walls_block: bool) -> Self {
        Self { walls_block, ..self.giving(given::WALLS) }
    }

    /// Of the walls that have layers, only those with one of these count; by default all do. A wall
    /// without layers always counts. Several calls add up.
    pub const fn wall_layers(self, layers: Layers) -> Self {
        Self { wall_layers: self.wall_layers.union(layers), ..self.giving(given::WALL_LAYERS) }
    }

    /// How far above the cast its lines of sight start, and its shot flies. By default it is the
    /// [height](crate::Body::height) of the body that the cast stands at, or else of its caster if
    /// that has the cast's elevation. A skill that another has started keeps that one's.
    ///
    /// # Errors
    /// [`Error::Value`] if it is negative, NaN or too large.
    pub fn eye_height(self, height: f32) -> Result<Self, Error> {
        let eye_height = error::size("eye_height", height)?;
        Ok(Self { eye_height, ..self.giving(given::EYE_HEIGHT) })
    }

    /// What of a body must be seen.
    pub const fn sight(self, sight: Sight) -> Self {
        Self { sight, ..self.giving(given::SIGHT) }
    }

    /// Where its lines of sight start.
    pub const fn sight_from(self, sight_from: SightFrom) -> Self {
        Self { sight_from, ..self.giving(given::SIGHT_FROM) }
    }

    /// Whether a body's radius counts.
    pub const fn hit_by(self, hit_by: HitBy) -> Self {
        Self { hit_by, ..self.giving(given::HIT_BY) }
    }

    /// Whether the caster can be hit too, as by a heal. As the target of a locked shot, it always can.
    pub const fn hits_caster(self, hits_caster: bool) -> Self {
        Self { hits_caster, ..self.giving(given::HITS_CASTER) }
    }

    /// The order of the hits, which the cap follows.
    pub const fn order(self, order: Order) -> Self {
        Self { order, ..self.giving(given::ORDER) }
    }

    /// The value that [`Order::Lowest`] and [`Order::Highest`] go by; the first by default.
    pub const fn order_by(self, order_by: ValueKind) -> Self {
        Self { order_by, ..self.giving(given::ORDER_BY) }
    }

    /// The most hits of one cast, hops aside. With [`Rehit::Reentry`](crate::Rehit::Reentry), the
    /// most bodies inside at one time.
    ///
    /// A query with a cap of 0 hits nobody. A skill with it is refused, since it could never hit.
    pub const fn max_targets(self, max_targets: u32) -> Self {
        Self { max_targets, ..self.giving(given::CAP) }
    }

    /// A chain: from the last body hit, jump up to `hops` times. Each hop goes to the nearest body
    /// not yet hit that a circle of `hop_range` around the last one's centre hits, under the same
    /// filters.
    ///
    /// # Errors
    /// [`Error::TooMany`] past [`limits::HOPS`], or [`Error::Value`] for a bad range.
    pub fn hops(self, hops: u32, hop_range: f32) -> Result<Self, Error> {
        error::at_most("hops", hops as usize, limits::HOPS as usize)?;
        let hop_range = error::size("hop_range", hop_range)?;
        Ok(Self { hops, hop_range, ..self.giving(given::HOPS) })
    }

    /// How a hop chooses, in place of the nearest. Distances are from the last body.
    pub const fn hop_order(self, hop_order: Order) -> Self {
        Self { hop_order, ..self.giving(given::HOP_ORDER) }
    }

    /// Whether a hop may go back to a body that the chain has hit.
    pub const fn hop_revisit(self, hop_revisit: Revisit) -> Self {
        Self { hop_revisit, ..self.giving(given::HOP_REVISIT) }
    }

    /// What a hop's limits on elevation count from.
    pub const fn hop_elevation(self, hop_elevation: HopElevation) -> Self {
        Self { hop_elevation, ..self.giving(given::HOP_ELEVATION) }
    }

    #[inline(always)]
    const fn giving(self, settings: Given) -> Self {
        Self { given: self.given | settings, ..self }
    }

    #[inline(always)]
    pub(crate) const fn has(&self, setting: Given) -> bool {
        self.given & setting != 0
    }

    fn with_approach(mut self, side: [f32; 2]) -> Self {
        match self.approaches.iter_mut().find(|stored| stored[1] == 360.0 || **stored == side) {
            Some(free) => *free = side,
            None if side[1] < 360.0 => self.given |= given::TOO_MANY,
            None => {}
        }
        self.giving(given::FILTER)
    }

    /// Combines two targetings: both sets of filters apply, and for other settings the later wins.
    #[inline(always)]
    pub(crate) fn and(self, later: Self) -> Self {
        if self.given == 0 { later } else { self.merged_with(later) }
    }

    #[inline(never)]
    fn merged_with(self, later: Self) -> Self {
        let mut both = later.approaches.into_iter().fold(self, Self::with_approach);
        both.given |= later.given;
        both.layers = both.layers.and(&later.layers);
        both.above = both.above.min(later.above);
        both.below = both.below.min(later.below);
        both.other_group |= later.other_group;
        both.wall_layers |= later.wall_layers;
        for kinds in [later.earlier_same_group, later.same_group].into_iter().filter(|&it| it != 0)
        {
            let stored = [&mut both.same_group, &mut both.earlier_same_group];
            match stored.into_iter().find(|stored| **stored == 0 || **stored == kinds) {
                Some(free) => *free = kinds,
                None => both.given |= given::TOO_MANY,
            }
        }
        macro_rules! take_given {
            ($($setting:ident: $($field:ident),+;)*) => {$(
                if later.has(given::$setting) {
                    $(both.$field = later.$field;)+
                }
            )*};
        }
        take_given! {
            CAP: max_targets;
            ORDER: order;
            ORDER_BY: order_by;
            HOPS: hops, hop_range;
            HOP_ORDER: hop_order;
            HOP_REVISIT: hop_revisit;
            HOP_ELEVATION: hop_elevation;
            HIT_BY: hit_by;
            HITS_CASTER: hits_caster;
            WALLS: walls_block;
            SIGHT: sight;
            SIGHT_FROM: sight_from;
            EYE_HEIGHT: eye_height;
        }
        // A filter did not fit. Hit no body, rather than those that it would have excluded.
        if both.has(given::TOO_MANY) { both.any_of(Layers::NONE) } else { both }
    }

    /// Fails if more filters were given than fit.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), Error> {
        error::at_most("filters any_of", self.layers.count(), limits::FILTERS)?;
        let count = if self.has(given::TOO_MANY) { usize::MAX } else { 0 };
        error::at_most("approaches, or targetings with a same_group", count, APPROACHES)
    }

    #[inline(always)]
    pub(crate) fn group_kinds(&self) -> Kinds {
        self.same_group | self.other_group | self.earlier_same_group
    }

    #[inline(always)]
    pub(crate) fn has_approach(&self) -> bool {
        self.approaches[0][1] < 360.0
    }

    #[inline(always)]
    pub(crate) fn looks_from_caster(&self) -> bool {
        self.walls_block && self.sight_from == SightFrom::Caster
    }

    #[inline(always)]
    pub(crate) fn cap(&self) -> usize {
        self.max_targets as usize
    }

    #[inline(always)]
    pub(crate) fn is_nearest_first(&self) -> bool {
        matches!(self.order, Order::Any | Order::Nearest)
    }

    /// 1 to hit by a body's disc, 0 to hit by its centre.
    #[inline(always)]
    pub(crate) fn radius_factor(&self) -> f32 {
        if self.hit_by == HitBy::Body { 1.0 } else { 0.0 }
    }

    /// Whether `above` or `below` is finite. No finite size has all the bits of infinity set.
    #[inline(always)]
    pub(crate) fn limits_elevation(&self) -> bool {
        self.above.to_bits() & self.below.to_bits() != f32::INFINITY.to_bits()
    }

    /// Whether the order decides which bodies are hit: there is a cap, or there are hops.
    #[inline(always)]
    pub(crate) fn selects(&self) -> bool {
        (self.max_targets != NO_CAP) | (self.hops > 0)
    }

    /// Whether the hits must be ordered.
    #[inline(always)]
    pub(crate) fn ranks(&self) -> bool {
        (self.order != Order::Any) | self.selects()
    }
}

pub(crate) fn checked_approach(direction_deg: f32, width_deg: f32) -> Result<[f32; 2], Error> {
    let direction = error::finite("approach_deg", direction_deg)? % 360.0;
    let is_width = 0.0 < width_deg && width_deg <= 360.0;
    let width =
        error::require(is_width, "approach_width_deg", width_deg, "above 0, and at most 360")?;
    Ok([direction, width])
}
