//! The largest values that hitmask accepts. Past one, the answer is an [`Error`](crate::Error).
//!
//! A later release may raise a limit, but never lowers one.

use std::time::Duration;

/// Bodies in one [`Crowd`](crate::Crowd).
pub const BODIES: usize = (1 << 24) - 1;

/// Casts under way in one [`Flights`](crate::Flights).
pub const CASTS: usize = BODIES;

/// Distinct [`Layers`](crate::Layers).
pub const LAYERS: usize = 64;

/// The magnitude of a coordinate or an elevation.
pub const COORDINATE: f32 = 1e15;

/// The magnitude of a radius, length, offset, range or polygon coordinate.
// Sweeps square products of two sizes, which must stay finite in `f32`. Walks are cut to that scale.
pub const SIZE: f32 = 1e8;

/// Polygon corners in one shape, over all its parts and holes.
pub const CORNERS: usize = 32_768;

/// Parts of one union, counting those of unions within it.
pub const PARTS: usize = 1_024;

/// Unions within each other, in a skill that is loaded from data.
pub const NESTING: usize = 16;

/// Bytes in a file of skills: 16 MiB.
pub const SKILL_FILE: usize = 16 << 20;

/// Control points of a curve, besides its start.
pub const CONTROL_POINTS: usize = 32;

/// Hops of a chain.
pub const HOPS: u32 = 10_000;

/// Any span of time in a skill (a wind-up, an interval, a duration, a flight): ten years.
pub const SPAN: Duration = Duration::from_secs(10 * YEAR);

/// The time of a tick or a cast: 250 years, so the Unix epoch may serve as zero.
pub const TIME: Duration = Duration::from_secs(250 * YEAR);

const YEAR: u64 = 365 * 24 * 3600;
