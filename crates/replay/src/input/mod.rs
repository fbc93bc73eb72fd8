//! The inputs, read and checked against each other.
//!
//! [`Inputs::load`] reads all that a replay needs. [`load_skills`] and [`Population::load`] also
//! work alone, in that order if they share a [`LayerTable`].
//!
//! A new column goes into its table's `SCHEMA`, with `on_request` if old files may have its
//! heading. A new table needs a [`FileKind`], a module like `crowd`, and its schema in `renames`.

mod casts;
mod cells;
mod crowd;
mod ids;
mod ignored;
mod inputs;
mod layers;
mod moves;
mod plane;
mod population;
mod renames;
mod roster;
mod skills;
mod source;

pub use casts::CastRow;
pub use ids::Ids;
pub use inputs::Inputs;
pub use layers::LayerTable;
pub use moves::{Move, MoveKind};
pub use plane::Plane;
pub use population::Population;
pub use renames::{parse_rename, warn_of_unused_renames};
pub use skills::{NamedSkill, load_skills};
pub use source::{FileKind, ReadOptions, Source};
