//! What can go wrong, and the checks on single values.

use crate::{Backend, limits};
use std::fmt;
use std::time::Duration;

/// Why a call was refused. A refused call has changed nothing, [`Error::Rows`] aside.
///
/// Values are named as the keys of a skill file name them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or out of its range.
    #[non_exhaustive]
    Value {
        /// What the number stands for, such as `radius`.
        name: &'static str,
        /// The number; a time is in milliseconds.
        value: f64,
        /// What it must be.
        expected: &'static str,
    },
    /// A count is past one of the [`limits`].
    #[non_exhaustive]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// The most that is accepted.
        limit: usize,
    },
    /// A ring of a polygon has fewer than three distinct corners.
    #[non_exhaustive]
    TooFewCorners {
        /// 0 is the outer ring; holes count from 1.
        ring: usize,
    },
    /// Two edges of a polygon cross, or run along each other.
    #[non_exhaustive]
    RingsCross {
        /// The edges' rings: 0 is the outer ring; holes count from 1.
        rings: [usize; 2],
        /// A corner of each edge.
        corners: [[f32; 2]; 2],
    },
    /// A hole lies outside its polygon, or inside another hole.
    #[non_exhaustive]
    StrayHole {
        /// The hole, counted from 1.
        ring: usize,
    },
    /// Columns that describe the same bodies differ in length.
    #[non_exhaustive]
    UnequalLengths {
        /// The column that differs from the first.
        name: &'static str,
        /// Its length.
        len: usize,
        /// The length of the first.
        expected: usize,
    },
    /// A setting does not go with the rest of a skill or cast.
    #[non_exhaustive]
    Conflict {
        /// The setting.
        name: &'static str,
        /// What it needs.
        needs: &'static str,
    },
    /// The shape reaches the aim point, or the skill starts or ends there, but the pose has none.
    NoAimPoint,
    /// The skill is locked or homing, or starts or ends at its target, but the cast has no target.
    NoTarget,
    /// The body was removed, or belongs to another crowd.
    NoSuchBody,
    /// The cast has ended, or belongs to other flights.
    NoSuchCast,
    /// A tick's time lies before that of the tick before it.
    #[non_exhaustive]
    TickRunsBackwards {
        /// The time asked for.
        now: Duration,
        /// The time of the last tick.
        last: Duration,
    },
    /// This CPU cannot run the back end.
    Unsupported(Backend),
    /// A bulk write skipped these rows, counted from 0, and applied all others.
    Rows(Vec<(usize, Error)>),
    /// A filter on groups, or a skill that starts at, ends at or looks from its caster, has no caster.
    NoCaster,
    /// The crowd has no door with this id.
    NoSuchDoor,
    /// A query or cast is rewound, but the crowd [keeps no history](crate::Crowd::keep_history).
    NoHistory,
    /// The zone has no skill of this name.
    #[non_exhaustive]
    NoSuchSkill {
        /// The name.
        name: String,
    },
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value { name, value, expected } => {
                write!(f, "{name} is {}, but must be {expected}", Number(*value))
            }
            Self::TooMany { what, limit } => write!(f, "too many {what}: the limit is {limit}"),
            Self::TooFewCorners { ring } => {
                write!(f, "{} has fewer than three distinct corners", Ring(*ring))
            }
            Self::RingsCross { rings, corners } => write!(
                f,
                "the edge from {:?} of {} crosses or overlaps the edge from {:?} of {}; \
                 rings may touch only at points",
                corners[0],
                Ring(rings[0]),
                corners[1],
                Ring(rings[1]),
            ),
            Self::StrayHole { ring } => {
                write!(f, "{} lies outside the polygon or inside another hole", Ring(*ring))
            }
            Self::UnequalLengths { name, len, expected } => {
                write!(f, "{name} has {len} values, but must have {expected}")
            }
            Self::Conflict { name, needs } => write!(f, "{name} needs {needs}"),
            Self::NoAimPoint => f.write_str(
                "a shape without a length, or a skill at or to its aim, needs an aim point",
            ),
            Self::NoTarget => {
                f.write_str("a skill that is locked, homing, or at or to its target needs a target")
            }
            Self::NoCaster => f.write_str("the skill needs a caster"),
            Self::NoHistory => f.write_str("it is rewound, but the crowd keeps no history"),
            Self::NoSuchSkill { name } => write!(f, "no skill is named `{}`", name.escape_debug()),
            Self::NoSuchDoor => f.write_str("the crowd has no door with this id"),
            Self::NoSuchBody => f.write_str("the body was removed, or belongs to another crowd"),
            Self::NoSuchCast => f.write_str("the cast has ended, or belongs to other flights"),
            Self::TickRunsBackwards { now, last } => {
                write!(f, "a tick at {now:?} cannot follow the tick at {last:?}")
            }
            Self::Unsupported(backend) => write!(f, "this CPU cannot run the back end {backend}"),
            Self::Rows(rows) => match rows.as_slice() {
                [] => f.write_str("no row was skipped"),
                [(row, error)] => write!(f, "row {row} was skipped: {error}"),
                [(row, error), rest @ ..] => {
                    write!(f, "row {row} and {} more were skipped: {error}", rest.len())
                }
            },
        }
    }
}

struct Ring(usize);

impl fmt::Display for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => f.write_str("the outer ring (points)"),
            hole => write!(f, "hole {hole}"),
        }
    }
}

/// Prints a number as the caller wrote it: as an `f32`, if it is exactly one.
struct Number(f64);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let single = self.0 as f32;
        let text = if f64::from(single) == self.0 {
            format!("{single:?}")
        } else {
            format!("{:?}", self.0)
        };
        f.write_str(text.strip_suffix(".0").unwrap_or(&text))
    }
}

/// Returns `value` if `holds`, or else an [`Error::Value`].
#[inline]
pub(crate) fn require<T: Copy + Into<f64>>(
    holds: bool,
    name: &'static str,
    value: T,
    expected: &'static str,
) -> Result<T, Error> {
    if holds { Ok(value) } else { Err(Error::Value { name, value: value.into(), expected }) }
}

#[inline]
pub(crate) fn coordinate(name: &'static str, value: f32) -> Result<f32, Error> {
    require(value.abs() <= limits::COORDINATE, name, value, "a number from -1e15 to 1e15")
}

#[inline]
pub(crate) fn position([x, y]: [f32; 2]) -> Result<[f32; 2], Error> {
    Ok([coordinate("x", x)?, coordinate("y", y)?])
}

#[inline]
pub(crate) fn size(name: &'static str, value: f32) -> Result<f32, Error> {
    // `abs` turns -0 into 0.
    require((0.0..=limits::SIZE).contains(&value), name, value, "a number from 0 to 1e8")
        .map(f32::abs)
}

#[inline]
pub(crate) fn scale(name: &'static str, value: f32) -> Result<f32, Error> {
    let holds = (1.0 / limits::SCALE..=limits::SCALE).contains(&value);
    require(holds, name, value, "a number from 0.001 to 1000")
}

#[inline]
pub(crate) fn speed(name: &'static str, value: f32) -> Result<f32, Error> {
    require(value > 0.0 && value.is_finite(), name, value, "a finite number above 0")
}

pub(crate) fn offset(name: &'static str, value: f32) -> Result<f32, Error> {
    require(value.abs() <= limits::SIZE, name, value, "a number from -1e8 to 1e8")
}

#[inline]
pub(crate) fn finite(name: &'static str, value: f32) -> Result<f32, Error> {
    require(value.is_finite(), name, value, "a finite number")
}

#[inline]
pub(crate) fn at_least_one(name: &'static str, count: u32) -> Result<u32, Error> {
    require(count > 0, name, count, "at least 1")
}

#[inline]
pub(crate) fn at_most(what: &'static str, count: usize, limit: usize) -> Result<(), Error> {
    if count <= limit { Ok(()) } else { Err(Error::TooMany { what, limit }) }
}

pub(crate) fn same_length(name: &'static str, len: usize, expected: usize) -> Result<(), Error> {
    if len == expected { Ok(()) } else { Err(Error::UnequalLengths { name, len, expected }) }
}

/// The result of a bulk write that skipped these rows.
pub(crate) fn rows(skipped: Vec<(usize, Error)>) -> Result<(), Error> {
    if skipped.is_empty() { Ok(()) } else { Err(Error::Rows(skipped)) }
}
