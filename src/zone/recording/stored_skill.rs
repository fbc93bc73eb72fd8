//! A skill as a recording stores it: what its builder was given. Restoring builds it again, which
//! checks it.

use super::stored::{self, Form, Motion};
use crate::geometry::{self, Piece};
use crate::query::{ANY_SIDE, LayerFilter, checked_approach};
use crate::skill::{Kind, Settings};
use crate::snapshot::envelope::{decode, encode};
use crate::snapshot::error::{Flaw, ensure};
use crate::time::saturated;
use crate::{
    Anchor, FilterTable, Follow, HitBy, HitsTarget, HopElevation, Layers, Order, Rehit, Revisit,
    Shape, Sight, SightFrom, Skill, SkillBuilder, Targeting, Trigger, ValueKind, error, limits,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::time::Duration;

/// `index_of` gives the place in the file of a skill that this one starts.
pub(super) fn save(name: String, skill: &Skill, index_of: impl Fn(&Skill) -> u32) -> stored::Skill {
    let SkillBuilder { kind, shape, speed, targeting, set } = &*skill.0.source;
    let then = |(on, skill, delay, shares_hits): &(Trigger, Skill, Duration, bool)| stored::Then {
        on: on.save(),
        skill: index_of(skill),
        delay: delay.save(),
        shares_hits: *shares_hits,
    };
    stored::Skill {
        name,
        motion: match *kind {
            Kind::Still => Motion::Still,
            Kind::Locked => Motion::Locked,
            Kind::Straight { range } => Motion::Straight { range },
            Kind::Expanding => Motion::Expanding,
            Kind::Contracting => Motion::Contracting,
            Kind::Curve { ref path } => Motion::Curve { path: path.clone() },
            Kind::Homing { range } => Motion::Homing { range },
            Kind::Swing { degrees } => Motion::Swing { degrees },
        },
        speed: *speed,
        pieces: shape.iter().flat_map(Shape::pieces).map(save_piece).collect(),
        settings: set.save_keys(),
        targeting: targeting.save_keys(),
        then: set.then.iter().map(then).collect(),
    }
}

/// `earlier` are the skills before it in the file.
pub(super) fn restore(skill: &stored::Skill, earlier: &[Skill]) -> Result<SkillBuilder, Flaw> {
    let mut set = Settings::restore_keys(&skill.settings)?;
    for &stored::Then { on, skill, delay, shares_hits } in &skill.then {
        let skill =
            earlier.get(skill as usize).ok_or("a skill starts one that it does not hold")?;
        set.then.push((
            Trigger::restore(on)?,
            skill.clone(),
            Duration::from_nanos(delay),
            shares_hits,
        ));
    }
    error::at_most("parts in a union", skill.pieces.len(), limits::PARTS)?;
    let mut pieces = skill.pieces.iter().map(restore_piece).collect::<Result<Vec<_>, _>>()?;
    let shape = if pieces.len() > 1 { Some(Shape::union(pieces)?) } else { pieces.pop() };
    let kind = match skill.motion {
        Motion::Still => Kind::Still,
        Motion::Locked => Kind::Locked,
        Motion::Straight { range } => Kind::Straight { range },
        Motion::Expanding => Kind::Expanding,
        Motion::Contracting => Kind::Contracting,
        Motion::Curve { ref path } => Kind::Curve { path: path.clone() },
        Motion::Homing { range } => Kind::Homing { range },
        Motion::Swing { degrees } => Kind::Swing { degrees },
    };
    let has_right_shape = match kind {
        Kind::Locked => shape.is_none(),
        Kind::Straight { .. } => shape.is_some() || set.hits_path == Some(false),
        _ => shape.is_some(),
    };
    ensure(has_right_shape, "a skill's shape does not fit its motion")?;
    let targeting = checked(Targeting::restore_keys(&skill.targeting)?)?;
    Ok(SkillBuilder { kind, shape, speed: skill.speed, targeting, set })
}

fn save_piece(Piece { form, turn_deg, offset }: &Piece) -> stored::Piece {
    let form = match *form {
        geometry::Form::Round { inner, outer, angle_deg } => {
            Form::Round { inner, outer, angle_deg }
        }
        geometry::Form::Bar { length, width, back, rounding: 0.0 } => {
            Form::Rect { length, width, back }
        }
        geometry::Form::Bar { length, rounding, .. } => Form::Capsule { length, radius: rounding },
        geometry::Form::Polygon(ref rings) => geometry::Form::trapezoid_sizes(rings)
            .map_or_else(|| Form::Polygon(rings.to_vec()), Form::Trapezoid),
    };
    stored::Piece { form, turn_deg: *turn_deg, offset: *offset }
}

fn restore_piece(piece: &stored::Piece) -> Result<Shape, Flaw> {
    let shape = match piece.form {
        Form::Round { inner, outer, angle_deg } => Shape::ring_sector(inner, outer, angle_deg),
        Form::Rect { length: Some(length), width, back } => {
            Shape::rect_with_back(length, width, back)
        }
        Form::Rect { length: None, width, back } => Shape::rect_to_aim(width, back),
        Form::Capsule { length: Some(length), radius } => Shape::capsule(length, radius),
        Form::Capsule { length: None, radius } => Shape::capsule_to_aim(radius),
        Form::Trapezoid([length, width, end_width]) => Shape::trapezoid(length, width, end_width),
        Form::Polygon(ref rings) => {
            let (outer, holes) = rings.split_first().ok_or("a polygon has no corners")?;
            Shape::polygon_with_holes(outer.clone(), holes.to_vec())
        }
    };
    Ok(shape?.placed(piece.turn_deg, piece.offset)?)
}

/// The checks that a targeting's methods make.
fn checked(targeting: Targeting) -> Result<Targeting, Flaw> {
    let plain = Targeting::new()
        .hops(targeting.hops, targeting.hop_range)?
        .eye_height(targeting.eye_height)?;
    for most in [targeting.above, targeting.below].into_iter().filter(|&it| it != f32::INFINITY) {
        let _ = plain.above(most)?;
    }
    for [side, width] in targeting.approaches.into_iter().filter(|&it| it != ANY_SIDE) {
        ensure(checked_approach(side, width)? == [side, width], "an approach is out of range")?;
    }
    ensure(targeting.group_kinds() >> limits::GROUP_KINDS == 0, "a kind of group is out of range")?;
    Ok(targeting)
}

/// Stores the fields that differ from the default, each under its name here. So a later release
/// can add a field, and must keep the name of one that it renames.
macro_rules! keys {
    ($type:ty: $($field:ident),+ $(; but not $other:ident)?) => {
        impl $type {
            fn save_keys(&self) -> Vec<(String, Vec<u8>)> {
                let Self { $($field,)+ $($other: _)? } = self;
                let default = Self::default();
                let keys = [$((stringify!($field), encoded($field), encoded(&default.$field))),+];
                let given = keys.into_iter().filter(|(_, value, default)| value != default);
                given.map(|(name, value, _)| (name.into(), value)).collect()
            }

            fn restore_keys(keys: &[(String, Vec<u8>)]) -> Result<Self, Flaw> {
                let mut restored = Self::default();
                for (name, value) in keys {
                    match name.as_str() {
                        $(stringify!($field) => restored.$field = Key::restore(decode(value)?)?,)+
                        _ => return Err("a skill has a key that needs a later hitmask".into()),
                    }
                }
                Ok(restored)
            }
        }
    };
}

keys! {
    Settings: number, windup, hop_delay, hop_speed, end_radius, hits_path, flies_on, acceleration,
    climbs, bounces, placed_in_sight, intervals, repeats, duration, until_cancelled, rehit,
    rehit_after, max_per_test, end_scale, scale_per_hit, swept, exit_margin, passive, at, follow,
    to, copies, copy_every, copy_forward, copy_first_deg, copy_turn_deg, copies_share_hits,
    copy_scatter, copy_spread_deg, value_below, value_above, prefer, hits_target, cap_counts,
    hop_filter, approaches; but not then
}

keys! {
    Targeting: layers, above, below, max_targets, hops, hop_range, approaches, same_group,
    other_group, earlier_same_group, order, order_by, hop_order, hop_revisit, hop_elevation, hit_by,
    hits_caster, walls_block, sight, sight_from, wall_layers, eye_height, given
}

fn encoded(value: &impl Key) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode(&value.save(), &mut bytes);
    bytes
}

/// The value of a key, and how it is stored.
trait Key: Sized {
    type Stored: Serialize + DeserializeOwned;

    fn save(&self) -> Self::Stored;
    fn restore(stored: Self::Stored) -> Result<Self, Flaw>;
}

macro_rules! stored_as {
    ($($type:ty => $stored:ty, $save:expr, $restore:expr;)*) => {$(
        impl Key for $type {
            type Stored = $stored;

            fn save(&self) -> $stored {
                ($save)(*self)
            }

            fn restore(stored: $stored) -> Result<Self, Flaw> {
                ($restore)(stored)
            }
        }
    )*};
}

macro_rules! as_they_are {
    ($($type:ty),*) => { stored_as! { $($type => $type, |it| it, Ok;)* } };
}

/// A word is stored as its place in the list, which therefore only grows at its end.
macro_rules! as_places {
    ($($type:ident: $($word:ident),+;)*) => { stored_as! { $(
        $type => u8,
        |word| {
            // The pattern fails to compile if a word is missing.
            let ($($type::$word)|+) = word;
            let words = [$($type::$word),+];
            words.iter().take_while(|&&it| it != word).count() as u8
        },
        |place: u8| {
            let word = [$($type::$word),+].get(usize::from(place)).copied();
            word.ok_or_else(|| Flaw::from("a skill has a word that needs a later hitmask"))
        };
    )* } };
}

as_they_are!(bool, u8, u16, u32, f32, [f32; 2], [[f32; 2]; 2]);

as_places! {
    Anchor: Cast, Aim, Caster, Target;
    Follow: Never, Position, Facing;
    Rehit: Never, Reentry, Always;
    Trigger: Hit, End, Interval, Wall;
    HitsTarget: IfTouched, Never, First, Always;
    Order: Any, Nearest, Farthest, Id, Random, Lowest, Highest;
    Revisit: Never, Last, Always;
    HopElevation: Cast, Last;
    HitBy: Body, Center;
    Sight: Center, Flanks, Edge;
    SightFrom: Cast, Caster;
}

stored_as! {
    Duration => u64, saturated, |nanos| Ok(Duration::from_nanos(nanos));
    Layers => u64, Layers::bits, |bits| Ok(Layers::from_bits(bits));
    ValueKind => u8, |kind: ValueKind| kind.index() as u8, |index: u8| Ok(ValueKind::nth(index.into())?);
}

impl Key for LayerFilter {
    /// The sets of `any_of`, then `all_of` and `none_of`.
    type Stored = (Vec<u64>, u64, u64);

    fn save(&self) -> Self::Stored {
        (self.any_of().to_vec().save(), self.all_of.bits(), self.none_of.bits())
    }

    fn restore((any_of, all_of, none_of): Self::Stored) -> Result<Self, Flaw> {
        error::at_most("filters any_of", any_of.len(), limits::FILTERS)?;
        let mut filter =
            any_of.into_iter().map(Layers::from_bits).fold(Self::OPEN, Self::with_any_of);
        filter.all_of |= Layers::from_bits(all_of);
        filter.none_of = Layers::from_bits(none_of);
        Ok(filter)
    }
}

impl Key for FilterTable {
    /// The layers, `same_group` and `other_group`, and the two bounds of each value.
    type Stored = (<LayerFilter as Key>::Stored, [u8; 2], [[f32; 2]; 4]);

    fn save(&self) -> Self::Stored {
        (self.layers.save(), [self.same_group, self.other_group], self.bounds)
    }

    fn restore((layers, [same_group, other_group], bounds): Self::Stored) -> Result<Self, Flaw> {
        let mut table =
            Self { layers: Key::restore(layers)?, same_group, other_group, ..Self::new() };
        ensure(table.group_kinds() >> limits::GROUP_KINDS == 0, "a kind of group is out of range")?;
        for (&kind, [low, high]) in ValueKind::ALL.iter().zip(bounds) {
            if low != f32::NEG_INFINITY {
                table = table.value_above(kind, low)?;
            }
            if high != f32::INFINITY {
                table = table.value_below(kind, high)?;
            }
        }
        Ok(table)
    }
}

impl<T: Key> Key for Option<T> {
    type Stored = Option<T::Stored>;

    fn save(&self) -> Self::Stored {
        self.as_ref().map(T::save)
    }

    fn restore(stored: Self::Stored) -> Result<Self, Flaw> {
        stored.map(T::restore).transpose()
    }
}

impl<T: Key> Key for Vec<T> {
    type Stored = Vec<T::Stored>;

    fn save(&self) -> Self::Stored {
        self.iter().map(T::save).collect()
    }

    fn restore(stored: Self::Stored) -> Result<Self, Flaw> {
        stored.into_iter().map(T::restore).collect()
    }
}

impl<A: Key, B: Key> Key for (A, B) {
    type Stored = (A::Stored, B::Stored);

    fn save(&self) -> Self::Stored {
        (self.0.save(), self.1.save())
    }

    fn restore((a, b): Self::Stored) -> Result<Self, Flaw> {
        Ok((A::restore(a)?, B::restore(b)?))
    }
}
