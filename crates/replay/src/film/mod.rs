//! Watches a replay and makes a [`Recording`] of it, for pictures and for the viewer.
//!
//! Every verdict, position and outline in it is the engine's.
//!
//! ```text
//! let recording = film::record(&inputs, &settings, &host, &casts, &mut warnings)?;
//! let for_the_viewer = film::json(&recording)?;
//! ```

mod data;
mod facts;
pub mod geometry;
mod ground;
mod ledger;
pub mod look;
mod nearby;
mod record;
pub mod recording;
pub mod track;
mod witness;

pub use data::json;
pub use record::record;
pub use recording::Recording;
