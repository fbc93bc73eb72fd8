//! What the overlap loop needs of a shape.

use crate::geometry::Frame;
use crate::simd::Lanes;

/// The overlap test of a whole shape, slack included.
pub(crate) trait Kernel: Copy {
    /// Which of the discs at `at` overlap the shape placed in `frame`.
    fn hits<V: Lanes>(&self, frame: &Frame, at: [V; 2], radius: V) -> V::Flags;
}
