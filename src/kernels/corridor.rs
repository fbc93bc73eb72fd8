//! The ground that a moving shape can cover, as a quick test before the exact one.

use super::{Frame, Kernel, SLACK, squared_length};
use crate::lanes::Lanes;

/// All points within `radius` of the segment from the origin to (`length`, 0).
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Corridor {
    pub length: f32,
    pub radius: f32,
}

impl Kernel for Corridor {
    #[inline(always)]
    fn hits<V: Lanes>(&self, frame: &Frame, at: [V; 2], radius: V) -> V::Flags {
        let [along, across] = frame.local(at);
        let past_end = along - along.max(0.0).min(self.length);
        // The exact test's slack grows with a body's radius too.
        squared_length([past_end, across]).le((radius * (1.0 + 5.0 * SLACK) + self.radius).square())
    }
}
