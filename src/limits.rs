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

/// Filters of one kind that a query or cast has together with its skill: sets of which a body must
/// have a layer, and for a query, lists of bodies to leave out.
pub const FILTERS: usize = 4;

/// [Kinds of group](crate::GroupKind) of one body.
pub const GROUP_KINDS: usize = 4;

/// [Values](crate::ValueKind) of one body.
pub const VALUES: usize = 4;

/// Discs of one body, besides its own.
pub const BODY_PARTS: usize = 32;

/// Walls of one [`Map`](crate::Map), and doors of one crowd.
pub const WALLS: usize = 4_000_000;

/// Triangles of one [`Map`](crate::Map).
pub const TRIANGLES: usize = 8_000_000;

/// Bounces of one shot.
pub const BOUNCES: u32 = 10_000;

/// Copies of one cast.
pub const COPIES: u32 = 1_024;

/// Skills that one skill names to start.
pub const STARTED_SKILLS: usize = 16;

/// Skills in a row of which each starts the next.
pub const GENERATIONS: u32 = 64;

/// Casts under way that come from one [`start`](crate::Flights::start): its copies, and the skills
/// that they have started. A skill that needs more if each of its casts hits once is refused when
/// it is built.
pub const FAMILY: usize = 65_536;

/// Events of all started skills in one tick. Past it, each cast whose started skills have had over
/// a thousand events is [ended](crate::Ending::Limit), together with those skills.
pub const STARTED_EVENTS: usize = 2_000_000;

/// What a cast's size may be multiplied or divided by.
pub const SCALE: f32 = 1_000.0;

/// The degrees of a swing, either way.
pub const SWING_DEG: f32 = 360_000.0;

/// The magnitude of a coordinate or an elevation.
pub const COORDINATE: f32 = 1e15;

/// The magnitude of a radius, length, offset, range or polygon coordinate.
// Sweeps square products of two sizes, which must stay finite in `f32`. Longer walks are clipped.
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

/// Filter tables that one skill prefers, and approaches of which it needs one.
pub const PREFERENCES: usize = 64;

/// Intervals in the flight of a shape that pulses, or that starts skills at them.
pub const PULSES: usize = 1_000_000;

/// Hops of a chain.
pub const HOPS: u32 = 10_000;

/// Any span of time in a skill (a wind-up, an interval, a duration, a flight): ten years.
pub const SPAN: Duration = Duration::from_secs(10 * YEAR);

/// The time of a tick or a cast: 250 years, so the Unix epoch may serve as zero.
pub const TIME: Duration = Duration::from_secs(250 * YEAR);

/// The past that a crowd keeps: an hour.
pub const HISTORY: Duration = Duration::from_secs(3600);

/// Events and tests in one tick of a `Playback`. A few bytes of a recording could ask for any number.
pub const PLAYED_EVENTS: usize = 5_000_000;

const YEAR: u64 = 365 * 24 * 3600;
