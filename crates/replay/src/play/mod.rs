//! Plays the casts and the moves through the library, tick by tick.
//!
//! The caller drives it, and may look at anything between the two halves of a tick:
//!
//! ```text
//! let mut replay = Replay::new(&inputs, &settings, &host, Detail::Frames)?;
//! while replay.begin_tick()? {      // moves are applied, and casts started
//!     replay.explain(cast, &bodies)?;
//!     replay.finish_tick()?;        // the flights advance
//!     for (cast, event) in replay.events() { … }
//! }
//! replay.warn(&mut warnings);
//! ```

mod aim;
mod host;
mod instant;
mod limits;
mod live;
mod profile;
mod replay;
mod save;
mod schedule;
mod settings;
mod world;

pub use aim::StartedCast;
pub use host::{Host, PlainHost};
pub use instant::InstantHit;
pub use replay::Replay;
pub(crate) use save::SavedReplay;
pub(crate) use schedule::Ticks;
pub use settings::{Detail, Settings};
pub use world::World;
