//! The keys that take one of a few words, and how data spells those.

use crate::{HitBy, Order, Rehit};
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
    /// Takes `length` and `radius`.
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
}

pub(super) trait Word: Copy + 'static {
    const SPELLINGS: &[&str];

    fn spelling(self) -> &'static str;

    fn from_spelling(spelling: &str) -> Option<Self>;
}

macro_rules! words {
    ($($name:ident { $($variant:ident = $spelling:literal),* })*) => {$(
        impl Word for $name {
            const SPELLINGS: &[&str] = &[$($spelling),*];

            fn spelling(self) -> &'static str {
                match self { $(Self::$variant => $spelling),* }
            }

            fn from_spelling(spelling: &str) -> Option<Self> {
                match spelling { $($spelling => Some(Self::$variant),)* _ => None }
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
                Self::from_spelling(&text)
                    .ok_or_else(|| de::Error::unknown_variant(&text, Self::SPELLINGS))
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
        Curve = "curve", Homing = "homing"
    }
    Order { Nearest = "nearest", Farthest = "farthest", Id = "id", Random = "random", Any = "any", Lowest = "lowest", Highest = "highest" }
    HitBy { Body = "body", Center = "center" }
    Rehit { Never = "never", Reentry = "reentry", Always = "always" }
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
