//! Plays the casts and the moves, or a recording, through a zone of the library, tick by tick.
//!
//! The caller drives it, and may look at anything between the two halves of a tick:
//!
//! ```text
//! let mut replay = play::start(&inputs, &settings, &host, Detail::Frames)?;
//! while replay.begin_tick()? {      // moves are applied, and casts started
//!     replay.explain(cast, &bodies)?;
//!     replay.finish_tick()?;        // the flights advance
//!     for event in replay.events() { … }
//! }
//! replay.warn(&mut warnings);
//! ```

mod aim;
mod host;
mod instant;
mod limits;
mod live;
mod player;
mod profile;
mod replay;
mod save;
mod schedule;
mod settings;
mod simulation;
mod world;

use crate::input::Inputs;
pub use aim::StartedCast;
pub use host::{Host, PlainHost};
pub use instant::InstantHit;
pub use replay::Replay;
pub(crate) use save::SavedReplay;
pub(crate) use schedule::Ticks;
pub use settings::{Detail, Settings};
pub(crate) use simulation::Simulation;

/// A replay before its first tick. That of a recording has the ticks and the back end that its
/// inputs have, whatever the other arguments say.
pub fn start<'a>(
    inputs: &'a Inputs,
    settings: &Settings,
    host: &'a dyn Host,
    detail: Detail,
) -> anyhow::Result<Box<dyn Replay + 'a>> {
    Ok(match &inputs.recorded {
        Some(recorded) => Box::new(player::Player::new(inputs, recorded)?),
        None => Box::new(Simulation::new(inputs, settings, host, detail)?),
    })
}
