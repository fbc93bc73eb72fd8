//! The inputs, read and checked against each other.
//!
//! [`Inputs::load`] reads all that a replay needs. [`load_skills`], [`Population::load`] and
//! [`Walls::load`] also work alone, the skills first if they share a [`Vocabulary`].
//!
//! A new column goes into its table's `SCHEMA`, with `exact` if games have words that are near it;
//! one of a body goes into `attributes`. A new table needs a [`FileKind`], a module like `crowd`,
//! and its schema in `renames`.

mod attributes;
mod casts;
mod cells;
mod crowd;
mod groups;
mod ids;
mod ignored;
mod inputs;
mod layers;
mod moves;
mod note;
mod plain;
mod plane;
mod population;
mod renames;
mod repertoire;
mod roster;
mod saved;

mod skills;
mod source;
mod tiles;
mod vocabulary;
mod walls;

pub use attributes::{AttributeColumns, Parts};
pub use casts::CastRow;
pub use groups::{GroupTable, ZeroGroup};
pub use ids::Ids;
pub use inputs::Inputs;
pub use layers::LayerTable;
pub use moves::{Move, MoveKind};
pub(crate) use note::Note;
pub use plain::PlainTable;
pub use plane::Plane;
pub use population::Population;
pub use renames::{check_renames, parse_rename, refuse_unused_renames};
pub use repertoire::Repertoire;
pub use saved::Resumed;
pub use skills::{NamedSkill, load_skills};
pub use source::{FileKind, ReadOptions, Source};
pub use tiles::Solid;
pub use vocabulary::Vocabulary;
pub use walls::{DoorChange, Walls};
