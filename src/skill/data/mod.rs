//! Skills as data: specs for any `serde` format, and readers for TOML and CSV.
//!
//! Specs are built through the public builders, so data gets the same checks as code.

mod build_filters;
mod build_shape;
mod build_skill;
mod build_targeting;
#[cfg(feature = "files")]
mod describe;
#[cfg(feature = "files")]
mod files;
mod mistake;
mod names;
mod spec;
mod values;
mod words;

#[cfg(feature = "files")]
pub use files::SkillFile;
pub use hitmask_tables::{LoadError, Mistake};
pub use names::{NameTable, Names};
pub use spec::{FilterSpec, ShapeSpec, SkillSpec, ThenSpec};
pub use words::{MotionKind, ShapeKind, WallMode};
