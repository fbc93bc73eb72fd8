//! Who does this skill hit?

mod columns;
mod crowd;
mod error;
mod flight;
mod kernels;
mod lanes;
mod layers;
pub mod limits;
mod mask;
mod pose;
mod query;
mod reference;
mod shape;
#[cfg(feature = "serde")]
mod skill_file;

pub use columns::Columns;
pub use crowd::{Body, Crowd, Handle, Hit};
pub use error::Error;
pub use flight::{
    Answer, Cast, CastHandle, Ending, Event, EventKind, Flights, Rehit, Skill, SkillBuilder,
    Strike, Whereabouts,
};
pub use lanes::Backend;
pub use layers::Layers;
pub use mask::Mask;
pub use pose::Pose;
pub use query::{Batch, Contact, Contacts, HitBy, Hits, Order, Query, Sweep, Targeting, Verdict};
pub use shape::Shape;
#[cfg(feature = "serde")]
pub use skill_file::{LoadError, Mistake, MotionKind, ShapeKind, ShapeSpec, SkillSpec};
#[cfg(feature = "files")]
pub use skill_file::{SkillFile, SkillSet};
