//! A body, or a part of one, as the solver sees it.

use crate::geometry::plane::difference;

/// A disc that walks in a straight line through a tick, as seen from a cast's position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub start: [f64; 2],
    pub walk: [f64; 2],
    pub radius: f32,
}

impl Disc {
    #[inline]
    pub fn walking(from: [f32; 2], to: [f32; 2], radius: f32) -> Self {
        Self { start: from.map(f64::from), walk: difference(to, from), radius }
    }

    /// Its centre once it has done so much of its walk.
    #[inline]
    pub fn at(&self, fraction: f64) -> [f64; 2] {
        [self.start[0] + self.walk[0] * fraction, self.start[1] + self.walk[1] * fraction]
    }
}
