//! Bodies of several discs. The index and the test stage see one disc around them all.

use crate::geometry::plane::length;
use std::sync::Arc;

/// The discs of a body that has parts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BodyParts {
    /// Forward, side and radius.
    pub parts: Arc<[[f32; 3]]>,
    /// That of the body's own disc.
    pub radius: f32,
}

impl BodyParts {
    /// The radius of a disc around the body's centre that holds all the others, rounding included.
    pub fn bound(&self) -> f32 {
        let reach = |&[x, y, radius]: &[f32; 3]| length([x.into(), y.into()]) as f32 + radius;
        self.parts.iter().map(reach).fold(self.radius, f32::max) * 1.0001
    }
}
