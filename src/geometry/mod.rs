//! Poses, shapes, and the arithmetic that tests a vector of discs against them.

mod envelope;
pub(crate) mod kernels;
pub(crate) mod plane;
mod pose;
pub(crate) mod shape;
pub(crate) mod sweep;

pub(crate) use envelope::{Aabb, Envelope};
pub(crate) use plane::Frame;
pub(crate) use pose::Placement;
pub use pose::Pose;
pub use shape::Shape;
#[cfg(feature = "snapshot")]
pub(crate) use shape::{Form, Piece};

/// How much a shape is grown, as a share of its reach. Rounding then cannot open a closed edge,
/// and the answer stays well inside the promised band of 1e-5.
pub(crate) const SLACK: f32 = 2e-6;

/// Distances below this have squares that round to 0, so the kernels take them for 0.
const UNDERFLOW: f32 = 1e-18;
