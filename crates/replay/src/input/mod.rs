//! The inputs, read and checked against each other.
//!
//! [`Inputs::load`] reads all that a replay needs. [`load_skills`], [`Population::load`] and
//! [`Walls::load`] also work alone, the skills first if they share a [`NameRegistry`].
//! [`Inputs::load_recording`] takes them all from a recording.
//!
//! A new column goes into its table's constant in `schemas`, with `exact` if games have words that
//! are near it. A body's column is read in `attributes`. A new table needs a [`FileKind`], a module
//! like `crowd`, and a schema in `schemas::ALL`.

mod attributes;
mod casts;
mod cells;
mod crowd;
mod editable;
mod groups;
mod id_index;
mod ids;
mod ignored;
mod inputs;
mod layers;
mod mesh;
mod mesh_cache;
mod moves;
mod name_registry;
mod note;
mod options;
mod plane;
mod population;
mod recording;
mod renames;
mod resumed;
mod schemas;
mod skills;
mod snapshot;
mod source;
mod tiles;
mod used_skills;
mod walls;

pub use attributes::{AttributeColumns, Parts};
pub use casts::CastRow;
pub use editable::open_editable;
pub use groups::{GroupTable, ZeroGroup};
pub use ids::Ids;
pub use inputs::Inputs;
pub use layers::LayerTable;
pub use mesh_cache::MeshCache;
pub use moves::{Move, MoveKind};
pub use name_registry::NameRegistry;
pub(crate) use note::Note;
pub use options::ReadOptions;
pub use plane::Plane;
pub use population::Population;
pub(crate) use recording::RecordingNote;
pub use recording::{Excerpt, Recorded, is_recording};
pub use renames::{check_renames, parse_rename, refuse_unused_renames};
pub use resumed::Resumed;
pub use skills::{NamedSkill, is_toml, load_skills};
pub use source::{FileKind, OpenLinked, Source};
pub use tiles::is_tiled_map;
pub use used_skills::UsedSkills;
pub use walls::{DoorChange, Walls};
