//! The keys of a skill, each listed once.

use super::values::{bounds, count, name, names, numbers, points, rings, shallow_parts};
use super::values::{table, tables, write_numbers};
use super::{MotionKind, ShapeKind, WallMode};
use crate::SightFrom;
use crate::{
    Anchor, Follow, HitBy, HitsTarget, HopElevation, Order, Rehit, Revisit, Sight, Trigger,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

macro_rules! spec {
    ($(#[$doc:meta])* $name:ident { $($(#[$meta:meta])* $key:ident: $value:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {$(
            $(#[$meta])*
            #[serde(skip_serializing_if = "Option::is_none")]
            pub $key: Option<$value>,
        )*}

        impl $name {
            #[allow(dead_code, reason = "a filter table has no key that needs another")]
            pub(super) fn given_keys(&self) -> impl Iterator<Item = &'static str> + use<> {
                [$(self.$key.as_ref().map(|_| stringify!($key))),*].into_iter().flatten()
            }
        }
};
}

/// Declares both specs, giving `SkillSpec` all the keys of a shape. `serde(flatten)` would too, but
/// it accepts unknown keys.
macro_rules! specs {
    (
        $(#[$shape_doc:meta])* ShapeSpec { $($(#[$meta:meta])* $key:ident: $value:ty,)* }
        $(#[$skill_doc:meta])* SkillSpec { $($(#[$own_meta:meta])* $own:ident: $own_value:ty,)* }
    ) => {
        spec! { $(#[$shape_doc])* ShapeSpec { $($(#[$meta])* $key: $value,)* } }
        spec! {
            $(#[$skill_doc])*
            SkillSpec { $($(#[$meta])* $key: $value,)* $($(#[$own_meta])* $own: $own_value,)* }
        }

        impl SkillSpec {
            /// A copy of the keys that describe the shape.
            pub fn shape_spec(&self) -> ShapeSpec {
                ShapeSpec { $($key: self.$key.clone()),* }
            }

            /// Takes from `base` each key that this spec lacks, and its `extends` in any case. That
            /// is one step of [`extends`](Self::extends), for skills that come from no file.
            pub fn inherit(&mut self, base: &Self) {
                self.extends = None;
                $(self.$key = self.$key.take().or_else(|| base.$key.clone());)*
                $(self.$own = self.$own.take().or_else(|| base.$own.clone());)*
            }
        }

        #[cfg(feature = "files")]
        impl SkillSpec {
            pub(super) fn with_shape(shape: ShapeSpec) -> Self {
                Self { $($key: shape.$key,)* ..Self::default() }
            }

            pub(super) const SHAPE_KEYS: &[&str] = &[$(stringify!($key)),*];
            pub(super) const KEYS: &[&str] = &[$(stringify!($key),)* $(stringify!($own)),*];
            /// The name of each key's type.
            pub(super) const TYPES: &[&str] = &[$(stringify!($value),)* $(stringify!($own_value)),*];

            /// Moves one key's value from `other` into this spec.
            pub(super) fn take_key(&mut self, key: &str, other: Self) {
                match key {
                    $(stringify!($key) => self.$key = other.$key,)*
                    $(stringify!($own) => self.$own = other.$own,)*
                    _ => {}
                }
            }

            pub(super) fn copy_key(&mut self, key: &str, other: &Self) {
                match key {
                    $(stringify!($key) => self.$key.clone_from(&other.$key),)*
                    $(stringify!($own) => self.$own.clone_from(&other.$own),)*
                    _ => {}
                }
            }

            pub(super) fn has(&self, key: &str) -> bool {
                match key {
                    $(stringify!($key) => self.$key.is_some(),)*
                    $(stringify!($own) => self.$own.is_some(),)*
                    _ => false,
                }
            }

            /// About how long the lists and names that [`Self::inherit`] would copy are as text.
            pub(super) fn bytes_inherited_from(&self, base: &Self) -> usize {
                fn bytes<T: std::fmt::Debug>(own: &Option<T>, base: &Option<T>) -> usize {
                    let copied = base.as_ref().filter(|_| own.is_none() && std::mem::needs_drop::<T>());
                    copied.map_or(0, |value| format!("{value:?}").len())
                }
                0 $(+ bytes(&self.$key, &base.$key))* $(+ bytes(&self.$own, &base.$own))*
            }
        }
    };
}

specs! {
    /// A [`Shape`](crate::Shape) as plain data: the keys of a [`SkillSpec`] that a part of a union
    /// can have too. [`ShapeKind`] says which go with which shape.
    ///
    /// ```
    /// use hitmask::{ShapeKind, ShapeSpec};
    ///
    /// let mut spec = ShapeSpec::default();
    /// (spec.shape, spec.radius) = (Some(ShapeKind::Circle), Some(2.0));
    /// assert!(spec.build()?.reach() >= 2.0);
    /// # Ok::<(), hitmask::LoadError>(())
    /// ```
    ShapeSpec {
        /// Which shape it is.
        shape: ShapeKind,
        /// The outer radius.
        radius: f32,
        /// The radius of the hole in a ring or sector.
        inner_radius: f32,
        /// A sector's full angle.
        angle_deg: f32,
        /// How far it reaches along the facing.
        length: f32,
        /// The full width.
        width: f32,
        /// A trapezoid's width at its far end.
        end_width: f32,
        /// How far a rectangle reaches behind the origin.
        back: f32,
        /// A polygon's corners.
        #[serde(deserialize_with = "points")]
        points: Vec<[f32; 2]>,
        /// The corners of each hole in a polygon.
        #[serde(deserialize_with = "rings")]
        holes: Vec<Vec<[f32; 2]>>,
        /// The parts of a union, nested at most [`limits::NESTING`](crate::limits::NESTING) deep.
        #[serde(deserialize_with = "shallow_parts")]
        parts: Vec<ShapeSpec>,
        /// Moves it along the facing, after the turn.
        offset_forward: f32,
        /// Moves it to the side of +y, after the turn.
        offset_side: f32,
        /// Turns it about its own origin.
        turn_deg: f32,
    }

    /// A [`Skill`](crate::Skill) as plain data, with the keys of a skill file. It needs the feature
    /// `serde`.
    ///
    /// It reads from and writes to any format that names its fields, such as JSON or YAML. Unknown
    /// keys are refused there, and all else by [`build_with`](Self::build_with).
    ///
    /// ```
    /// use hitmask::{Layers, NameTable, SkillSpec};
    ///
    /// let json = r#"{"shape": "sector", "radius": 5, "angle_deg": 60, "any_of": ["enemy"]}"#;
    /// let spec: SkillSpec = serde_json::from_str(json)?;
    /// let cleave = spec.build_with(&NameTable::new().layer("enemy", Layers::from_bits(1)))?;
    /// assert!(cleave.is_instant());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    SkillSpec {
        /// Another skill of the file, whose keys it has unless it gives its own. Outside a file,
        /// [`inherit`](Self::inherit) them before building.
        #[serde(deserialize_with = "name")]
        extends: String,
        /// Whether a body's radius counts.
        hit_by: HitBy,
        /// Layers of which a body must have one. An empty list is no filter.
        #[serde(deserialize_with = "names")]
        any_of: Vec<String>,
        /// Layers that a body must all have.
        #[serde(deserialize_with = "names")]
        all_of: Vec<String>,
        /// Layers that a body must not have.
        #[serde(deserialize_with = "names")]
        none_of: Vec<String>,
        /// Whether the caster can be hit too.
        hits_caster: bool,
        /// How far above the cast a body may be.
        above: f32,
        /// How far below the cast a body may be.
        below: f32,
        /// The order of the hits. Unlike in code, the default is [`Order::Nearest`].
        order: Order,
        /// The most hits of one cast in its life, hops aside; with reentry, the most bodies inside.
        #[serde(deserialize_with = "count")]
        max_targets: u32,
        /// The most jumps of a chain.
        #[serde(deserialize_with = "count")]
        hops: u32,
        /// How far a chain jumps.
        hop_range: f32,
        /// The time before each jump.
        hop_ms: f64,
        /// The time from the cast to its launch.
        windup_ms: f64,
        /// What the shape does from the launch.
        motion: MotionKind,
        /// In units a second.
        speed: f32,
        /// How far a straight or homing shape flies.
        range: f32,
        /// The radius of a circle at the end of its straight flight.
        end_radius: f32,
        /// A curve's control points after its start.
        #[serde(deserialize_with = "points")]
        path: Vec<[f32; 2]>,
        /// Whether a straight or homing shape hits the bodies on its way.
        hits_path: bool,
        /// The times between its tests, or between the skills that it starts on them.
        intervals_ms: Vec<f64>,
        /// How many times it goes through its intervals.
        #[serde(deserialize_with = "count")]
        repeats: u32,
        /// How long a still shape lasts from its launch.
        duration_ms: f64,
        /// Whether it lasts until [`Flights::cancel`](crate::Flights::cancel) instead.
        until_cancelled: bool,
        /// Whether it hits a body again.
        rehit: Rehit,
        /// With [`Rehit::Always`], the least time between two hits on one body.
        rehit_ms: f64,
        /// The most bodies that one test of a still shape hits.
        #[serde(deserialize_with = "count")]
        max_per_test: u32,
        /// With [`Rehit::Reentry`], how far from being hit a body must be to have left.
        exit_margin: f32,
        /// Whether [`Flights::cancel_by`](crate::Flights::cancel_by) leaves its casts.
        passive: bool,
        /// Kinds of group of which a body must share one with the caster.
        #[serde(deserialize_with = "names")]
        same_group: Vec<String>,
        /// Kinds of group of which it must share none.
        #[serde(deserialize_with = "names")]
        other_group: Vec<String>,
        /// Values that must be strictly below these numbers.
        #[serde(deserialize_with = "bounds")]
        value_below: BTreeMap<String, f32>,
        /// Values that must be strictly above these numbers.
        #[serde(deserialize_with = "bounds")]
        value_above: BTreeMap<String, f32>,
        /// Bodies that pass the first table come first, then those that pass the second, and so on.
        #[serde(deserialize_with = "tables")]
        prefer: Vec<FilterSpec>,
        /// What becomes of the cast's target.
        hits_target: HitsTarget,
        /// Only bodies that pass this use up a place of the cap.
        #[serde(deserialize_with = "table")]
        cap_counts: FilterSpec,
        /// What hops must pass too.
        #[serde(deserialize_with = "table")]
        hop_filter: FilterSpec,
        /// The value that [`Order::Lowest`] and [`Order::Highest`] go by.
        #[serde(deserialize_with = "name")]
        order_by: String,
        /// The sides of a body, from one of which the hit must come: 0 is its front, and 180 its back.
        /// One side may be written as a number.
        #[serde(deserialize_with = "numbers", serialize_with = "write_numbers")]
        approach_deg: Vec<f32>,
        /// The full width of each side.
        approach_width_deg: f32,
        /// How a hop chooses.
        hop_order: Order,
        /// Whether a hop may go back to a body that was hit.
        hop_revisit: Revisit,
        /// In place of `hop_ms`, the speed at which a hop flies.
        hop_speed: f32,
        /// What a hop's `above` and `below` count from.
        hop_elevation: HopElevation,
        /// Where the cast stands.
        at: Anchor,
        /// Whether it keeps to that body: `true`, `false` or `"facing"`.
        follow: Follow,
        /// Where a flight goes, a tether reaches, or another shape faces.
        to: Anchor,
        /// Whether a homing shape whose target is gone flies to where that last stood.
        flies_on: bool,
        /// The rate at which a shot's speed changes.
        acceleration: f32,
        /// The speed at which that stops.
        end_speed: f32,
        /// Whether a shot's elevation goes to that of its aim point or target.
        climbs: bool,
        /// How far a swing turns, with its sign.
        swing_deg: f32,
        /// A swing's degrees a second.
        speed_deg: f32,
        /// A still shape's size at the end of its duration.
        end_scale: f32,
        /// What each hit multiplies a still shape's size by.
        scale_per_hit: f32,
        /// Whether an aura also hits bodies that walk into it between ticks.
        swept: bool,
        /// How many casts it is in one.
        #[serde(deserialize_with = "count")]
        copies: u32,
        /// The time from one copy to the next.
        copy_every_ms: f64,
        /// The distance from one copy to the next.
        copy_forward: f32,
        /// The turn of the first copy.
        copy_first_deg: f32,
        /// The turn from one copy to the next.
        copy_turn_deg: f32,
        /// The radius within which each copy is moved at random.
        copy_scatter: f32,
        /// The full angle within which each copy is turned at random.
        copy_spread_deg: f32,
        /// Whether the copies have one memory of hits.
        copies_share_hits: bool,
        /// The skills that it starts.
        then: Vec<ThenSpec>,
        /// What walls do to it.
        walls: WallMode,
        /// How many walls mirror it.
        #[serde(deserialize_with = "count")]
        bounces: u32,
        /// With `false`, `at` and `copy_forward` may put a cast behind a wall.
        placed_in_sight: bool,
        /// Of the walls that have layers, only those with one of these count. An empty list is all walls.
        #[serde(deserialize_with = "names")]
        wall_layers: Vec<String>,
        /// What of a body must be seen.
        sight: Sight,
        /// Where its lines of sight start.
        sight_from: SightFrom,
        /// How far above the cast its lines of sight start, and its shot flies.
        eye_height: f32,
    }
}

spec! {
    /// An entry of [`SkillSpec::then`]: a skill that another [starts](crate::SkillBuilder::then).
    ThenSpec {
        /// Its name.
        #[serde(deserialize_with = "name")]
        skill: String,
        /// When.
        on: Trigger,
        /// How much later.
        delay_ms: f64,
        /// Whether it and the skill that starts it have one memory of hits.
        shares_hits: bool,
    }
}

spec! {
    /// A [`FilterTable`](crate::FilterTable) as plain data. It must have a filter.
    FilterSpec {
        /// Layers of which a body must have one. An empty list is no filter.
        #[serde(deserialize_with = "names")]
        any_of: Vec<String>,
        /// Layers that a body must all have.
        #[serde(deserialize_with = "names")]
        all_of: Vec<String>,
        /// Layers that a body must not have.
        #[serde(deserialize_with = "names")]
        none_of: Vec<String>,
        /// Kinds of group of which a body must share one with the caster.
        #[serde(deserialize_with = "names")]
        same_group: Vec<String>,
        /// Kinds of group of which it must share none.
        #[serde(deserialize_with = "names")]
        other_group: Vec<String>,
        /// Values that must be strictly below these numbers.
        #[serde(deserialize_with = "bounds")]
        value_below: BTreeMap<String, f32>,
        /// Values that must be strictly above these numbers.
        #[serde(deserialize_with = "bounds")]
        value_above: BTreeMap<String, f32>,
    }
}
