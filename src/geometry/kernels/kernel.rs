//! What the overlap loop needs of a shape.

use crate::geometry::Frame;
use crate::simd::Lanes;

/// A whole shape, slack included, ready for the lanes.
pub(crate) trait Kernel: Copy {
    /// Which of these bodies does the shape hit when it stands in `frame`?
    fn hits<V: Lanes>(&self, frame: &Frame, at: [V; 2], radius: V) -> V::Flags;
}
