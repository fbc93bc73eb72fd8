//! Watches a replay and makes a [`Recording`] of it, for pictures and for the viewer.
//!
//! Every verdict, position and outline in it is the engine's.
//!
//! ```text
//! let recording = film::record(&inputs, &settings, &host, &casts, &mut warnings)?;
//! let for_the_viewer = film::json(&recording)?;
//! ```

mod compact;
mod data;
mod facts;
mod figure;
mod finding;
mod flight;
mod follower;
pub mod geometry;
mod ground;
mod ledger;
mod look;
mod nearby;
mod record;
mod recording;
mod scenery;
mod specimen;
mod track;
mod witness;

pub use data::json;
pub use finding::{Finding, Mark};
pub use flight::{Flight, Hop, Impact};
pub use look::{Look, Motion};
pub use record::{record, record_hits};
pub use recording::{Recording, Stay, Story};
pub use scenery::{Barrier, Change, Life, State};
pub use specimen::Specimen;
pub use track::Waypoint;
