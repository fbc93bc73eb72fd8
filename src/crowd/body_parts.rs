//! Bodies made of several discs. The index and the overlap stage see only their bounding circle.

use crate::geometry::plane::length;
use std::sync::Arc;

/// The discs of a body that has parts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BodyParts {
    /// Each is `[forward, side, radius]` in the body's frame.
    pub parts: Arc<[[f32; 3]]>,
    /// The radius of the body's main disc.
    pub radius: f32,
}

impl BodyParts {
    /// The radius of the bounding circle around the body's centre, with a margin for rounding.
    pub fn bound(&self) -> f32 {
        let reach = |&[x, y, radius]: &[f32; 3]| length([x.into(), y.into()]) as f32 + radius;
        self.parts.iter().map(reach).fold(self.radius, f32::max) * 1.0001
    }
}
