//! Records a replay as a [`Timeline`], for pictures and for the viewer.
//!
//! Every verdict, position and outline in a timeline comes from the engine, except that the moves
//! tell when a body was out of the crowd.
//!
//! ```text
//! let timeline = timeline::record(&inputs, &settings, &host, &casts, &mut warnings)?;
//! let for_the_viewer = timeline::json(&timeline)?;
//! ```

mod absence_verdict;
mod cast_recorder;
mod compact;
mod covered_area;
mod crop_mesh;
mod data;
mod facts;
mod flight;
pub mod geometry;
mod json;
mod mesh;
mod nearby;
mod outliner;
mod preview;
mod recorded_bodies;
mod recorded_casts;
mod recorder;
mod shape_recorder;
mod style;
mod summary;
mod track;
mod verdict_log;
mod world;

pub use data::{AuraInterval, CastRecord, Timeline};
pub use flight::{Flight, Hop, Impact};
pub use json::json;
pub use mesh::{Level, MeshRecord, TriangleRecord};
pub use preview::SkillPreview;
pub use recorded_bodies::{RecordedBodies, recorded_bodies};
pub use recorded_casts::span_of;
pub use recorder::{record, record_hits};
pub use style::{Motion, SkillStyle};
pub use summary::{Mark, VerdictSummary};
pub use track::Waypoint;
pub use world::{BodyHistory, BodyState, Change, WallRecord, wall_records};
