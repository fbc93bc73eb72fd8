//! Who does this skill hit? Exact, vectorised hit tests for game servers.
//!
//! Put a zone's bodies in a [`Crowd`], place a [`Shape`], and ask:
//!
//! ```
//! use hitmask::{Body, Crowd, Hits, Pose, Shape};
//!
//! let mut crowd = Crowd::new();
//! crowd.insert(Body::new(1, [3.0, 1.0]).radius(0.5))?;
//! crowd.insert(Body::new(2, [-3.0, 0.0]).radius(0.5))?;
//!
//! let cleave = Shape::sector(5.0, 60.0)?;
//! let query = cleave.at(Pose::new([0.0, 0.0]).facing_deg(15.0))?;
//! for hit in crowd.hits(&query, &mut Hits::new()) {
//!     assert_eq!(hit.id, 1);
//! }
//! # Ok::<(), hitmask::Error>(())
//! ```
//!
//! # Where to go
//!
//! | to | see |
//! |---|---|
//! | run a server's zone: skills by name, a clock, reloading and rollback | [`Zone`], [`SkillSet`] |
//! | add, move and remove bodies | [`Crowd`], [`Body`], [`Handle`] |
//! | describe an area and place it | [`Shape`], [`Pose`] |
//! | filter, order, cap and chain | [`Targeting`], [`Query`], [`Layers`] |
//! | tell friend from foe, and heal the lowest | [`GroupKind`], [`Groups`], [`ValueKind`] |
//! | answer a whole tick's casts at once | [`Crowd::batch`] |
//! | get the answer as bits | [`Mask`], and [`Columns`] for columns of your own |
//! | fly projectiles, waves, pulses and auras | [`Skill`], [`Flights`] |
//! | keep views, aggro ranges and triggers | [`Rehit::Reentry`], [`Flights::inside`], [`Flights::areas_holding`] |
//! | block hits and shots with walls and floors | [`Map`], [`Wall`], [`Triangle`], [`Line`] |
//! | judge bodies where a lagging player saw them | [`Crowd::keep_history`], [`Query::rewind`] |
//! | test one moving shape | [`Sweep`] |
//! | learn why a body was missed | [`Crowd::explain`], [`Flights::explain`] |
//!
//! # What is promised
//!
//! The world is a plane, whichever two of your axes those are, and an elevation. A body is a disc,
//! and it is hit if its centre is no farther from the shape than its radius.
//!
//! **Accuracy.** An answer differs from exact arithmetic on the `f32` inputs only where the body's
//! edge is within 1e-5 × (the shape's [reach](Shape::reach) + the body's radius) of the shape's
//! edge, however far from the origin. For a moving shape, the reach includes its travel.
//!
//! **Determinism.** The same calls give the same hits and events, bit for bit, on every CPU, with
//! every [`Backend`] but the reference, and with any number of threads. Handles differ from run to
//! run, and where no [`Order`] is asked for, only the set of hits is promised.
//!
//! **No surprises.** Bad input gets an [`Error`] and changes nothing. Buffers that you use again
//! stop allocating once they have grown. The library has no `unsafe` code, reads no clock and opens
//! no file. Its [`limits`] lie far above what games bring.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `rayon` (default) | the `par_` methods, which split large work in your thread pool |
//! | `serde` | `SkillSpec`: skills as plain data, in a format of your own |
//! | `files` | `SkillFile`: skills from the TOML and CSV files that the `hitmask` command reads |
//! | `maps` | the module `maps`: triangles from `.obj` and `.glb`, and walls from `.tmx` and grids of tiles |
//! | `snapshot` | `Snapshot`: a zone's whole state as bytes, and back; `Recording` and `Playback`: its last seconds |

#![forbid(unsafe_code)]

mod answer;
mod crowd;
mod error;
mod flight;
mod geometry;
mod groups;
mod hash;
mod layers;
pub mod limits;
mod list;
#[cfg(feature = "maps")]
pub mod maps;
mod query;
mod reference;
mod search;
mod simd;
mod skill;
#[cfg(feature = "snapshot")]
mod snapshot;
mod sort;
mod storage;
mod time;
mod walls;
mod zone;

pub use answer::{
    Batch, Columns, Contact, Contacts, Hits, Key, Line, Mask, Sights, Sweep, WallHit,
};
pub use crowd::{Body, Crowd, Handle, Hit};
pub use error::Error;
pub use flight::{
    Answer, Cast, CastHandle, Ending, Event, EventKind, ExitReason, Flights, Holder, Strike,
    Whereabouts,
};
pub use geometry::{Pose, Shape};
pub use groups::{GroupKind, Groups, ValueKind};
pub use layers::Layers;
pub use query::{
    FilterTable, HitBy, HitsTarget, HopElevation, Order, Query, Revisit, Sight, SightFrom,
    Targeting, Verdict,
};
pub use simd::Backend;
#[cfg(feature = "files")]
pub use skill::data::SkillFile;
#[cfg(feature = "serde")]
pub use skill::data::{
    FilterSpec, LoadError, Mistake, MotionKind, NameTable, Names, ShapeKind, ShapeSpec, SkillSpec,
    ThenSpec, WallMode,
};
pub use skill::{Anchor, Follow, Meaning, Rehit, Skill, SkillBuilder, SkillSet, Trigger};
#[cfg(feature = "snapshot")]
pub use snapshot::{Snapshot, SnapshotError};
pub use walls::{Ground, Map, Triangle, Wall};
pub use zone::{Counters, Reloaded, Zone};
#[cfg(feature = "snapshot")]
pub use zone::{Divergence, Playback, RecordedCast, Recording, RecordingError, Step};

/// Runs the Rust snippets of the README and the manual.
#[cfg(all(doctest, feature = "files", feature = "snapshot"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/areas.md")]
#[doc = include_str!("../docs/files.md")]
#[doc = include_str!("../docs/lag.md")]
#[doc = include_str!("../docs/recordings.md")]
#[doc = include_str!("../docs/shapes.md")]
#[doc = include_str!("../docs/snapshots.md")]
#[doc = include_str!("../docs/targeting.md")]
#[doc = include_str!("../docs/time.md")]
#[doc = include_str!("../docs/walls.md")]
#[doc = include_str!("../docs/zones.md")]
struct Manual;

/// Not part of the API: the skills that the playground opens with. Exported because the command's
/// package cannot include the file itself.
#[cfg(feature = "files")]
#[doc(hidden)]
pub const COOKBOOK: &str = include_str!("../examples/cookbook/skills.toml");
