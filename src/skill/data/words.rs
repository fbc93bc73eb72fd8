//! The keys that take one of a few words, and the spellings of those words.

use crate::SightFrom;
use crate::{
    Anchor, Follow, HitBy, HitsTarget, HopElevation, Order, Rehit, Revisit, Sight, Trigger,
};
use hitmask_tables::{printable, suggestion};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;

/// The values of [`SkillSpec::shape`](crate::SkillSpec::shape). It displays as a file spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShapeKind {
    /// Takes `radius`.
    Circle,
    /// Takes `inner_radius` and `radius`.
    Ring,
    /// Takes `radius` and `angle_deg`, and perhaps `inner_radius`.
    Sector,
    /// Takes `width`, and perhaps `length` and `back`. Without a length it reaches the aim point.
    Rect,
    /// Takes `length`, `width` and `end_width`.
    Trapezoid,
    /// Takes `radius`, and perhaps `length`. Without a length it reaches the aim point.
    Capsule,
    /// Takes `length` and `width`.
    Cross,
    /// Takes `points`, and perhaps `holes`.
    Polygon,
    /// Takes `parts`.
    Union,
}

/// The values of [`SkillSpec::motion`](crate::SkillSpec::motion). It displays as a file spells it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MotionKind {
    /// [`Skill::still`](crate::Skill::still).
    #[default]
    Still,
    /// [`Skill::locked`](crate::Skill::locked): takes `speed`, and no shape.
    Locked,
    /// [`Skill::straight`](crate::Skill::straight): takes `speed` and `range`.
    Straight,
    /// [`Skill::expanding`](crate::Skill::expanding): takes `speed`.
    Expand,
    /// [`Skill::curve`](crate::Skill::curve): takes `speed` and `path`.
    Curve,
    /// [`Skill::homing`](crate::Skill::homing): takes `speed` and `range`.
    Homing,
    /// [`Skill::swing`](crate::Skill::swing): takes `swing_deg` and `speed_deg`.
    Swing,
    /// [`Skill::contracting`](crate::Skill::contracting): takes `speed`.
    Contract,
}

/// The values of [`SkillSpec::walls`](crate::SkillSpec::walls).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WallMode {
    /// Walls do nothing.
    Ignore,
    /// [`Targeting::walls_block`](crate::Targeting::walls_block).
    #[default]
    Block,
    /// That, and a straight flight [`bounces`](crate::SkillBuilder::bounces).
    Bounce,
}

fn unknown_word(text: &str, words: &[&str]) -> String {
    let remedy = suggestion(text, words.iter().copied()).unwrap_or("write one of those".into());
    format!("`{}` is not one of {}; {remedy}", printable(text), words.join(", "))
}

macro_rules! words {
    ($($name:ident { $($variant:ident = $spelling:literal),* })*) => {$(
        impl $name {
            pub(super) const SPELLINGS: &[&str] = &[$($spelling),*];

            fn spelling(self) -> &'static str {
                match self { $(Self::$variant => $spelling),* }
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.spelling())
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                // Ignore case, since spreadsheets capitalise what is typed.
                match text.to_ascii_lowercase().as_str() {
                    $($spelling => Ok(Self::$variant),)*
                    _ => Err(de::Error::custom(unknown_word(&text, Self::SPELLINGS))),
                }
            }
        }
    )*};
}

words! {
    ShapeKind {
        Circle = "circle", Ring = "ring", Sector = "sector", Rect = "rect", Trapezoid = "trapezoid",
        Capsule = "capsule", Cross = "cross", Polygon = "polygon", Union = "union"
    }
    MotionKind {
        Still = "still", Locked = "locked", Straight = "straight", Expand = "expand",
        Curve = "curve", Homing = "homing", Swing = "swing", Contract = "contract"
    }
    Order {
        Nearest = "nearest", Farthest = "farthest", Id = "id", Random = "random", Any = "any",
        Lowest = "lowest", Highest = "highest"
    }
    HitBy { Body = "body", Center = "center" }
    Rehit { Never = "never", Reentry = "reentry", Always = "always" }
    Revisit { Never = "never", Last = "last", Always = "always" }
    HopElevation { Cast = "cast", Last = "last" }
    Anchor { Cast = "cast", Aim = "aim", Caster = "caster", Target = "target" }
    Trigger { Hit = "hit", End = "end", Interval = "interval", Wall = "wall" }
    HitsTarget { IfTouched = "if_touched", Never = "never", First = "first", Always = "always" }
    WallMode { Ignore = "ignore", Block = "block", Bounce = "bounce" }
    Sight { Center = "center", Flanks = "flanks", Edge = "edge" }
    SightFrom { Cast = "cast", Caster = "caster" }
}

/// [`Follow`] is a boolean, or this word.
pub(super) const FACING: &str = "facing";

impl Serialize for Follow {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Facing => serializer.serialize_str(FACING),
            _ => serializer.serialize_bool(*self == Self::Position),
        }
    }
}

impl<'de> Deserialize<'de> for Follow {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "follow must be true, false or \"facing\"")]
        enum Written {
            Bool(bool),
            Word(String),
        }
        match Written::deserialize(deserializer)? {
            Written::Bool(follows) => Ok(if follows { Self::Position } else { Self::Never }),
            Written::Word(word) if word.eq_ignore_ascii_case(FACING) => Ok(Self::Facing),
            Written::Word(word) => Err(de::Error::invalid_value(
                de::Unexpected::Str(&word),
                &"true, false or \"facing\"",
            )),
        }
    }
}

impl fmt::Display for ShapeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spelling())
    }
}

impl fmt::Display for MotionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.spelling())
    }
}
