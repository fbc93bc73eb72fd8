//! A body, or a part of one, as the solver sees it.

use crate::geometry::plane::difference;

/// A disc that moves in a straight line during a tick, relative to the cast's position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Disc {
    pub start: [f64; 2],
    /// The displacement over the whole tick.
    pub walk: [f64; 2],
    pub radius: f32,
}

impl Disc {
    #[inline]
    pub fn walking(from: [f32; 2], to: [f32; 2], radius: f32) -> Self {
        Self { start: from.map(f64::from), walk: difference(to, from), radius }
    }

    /// The centre after `fraction` of the move.
    #[inline]
    pub fn at(&self, fraction: f64) -> [f64; 2] {
        [self.start[0] + self.walk[0] * fraction, self.start[1] + self.walk[1] * fraction]
    }
}
