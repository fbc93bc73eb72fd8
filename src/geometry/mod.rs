//! Poses, shapes, and the narrow phase: SIMD tests of discs against a shape.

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
#[cfg(any(feature = "files", feature = "snapshot"))]
pub(crate) use shape::{Form, Piece};

/// How much a shape is inflated, as a fraction of its reach. Rounding then cannot miss a body
/// exactly on the edge, and the answer stays well inside the promised accuracy of 1e-5.
pub(crate) const SLACK: f32 = 2e-6;

/// Widens a conservative bound by 0.1%, so that rounding cannot make it reject a real contact.
pub(crate) const SAFETY_FACTOR: f32 = 1.001;

/// The square of a distance below this underflows, so the kernels treat the distance as 0.
const UNDERFLOW: f32 = 1e-18;
