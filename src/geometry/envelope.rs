//! Conservative bounding volumes of still and swept shapes, for the broad phase.

use super::kernels::Kernel;
use super::plane::squared_length;
use super::{Frame, SLACK};
use crate::simd::{Lanes, Quad};

/// An axis-aligned bounding box, as extents around an origin.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb {
    /// The distances from `origin` to the sides at −x, −y, +x and +y.
    pub extents: Quad,
    /// Added to the extents only in the last step, so that rounding cannot shrink the box.
    pub origin: [f32; 2],
}

impl Aabb {
    /// `[min x, min y, max x, max y]` of the box grown by `pad`.
    #[inline(always)]
    pub fn corners(&self, pad: f32) -> Quad {
        let [x, y] = self.origin;
        Quad::from([x, y, x, y]) + ((self.extents + pad) ^ Quad::from([-0.0, -0.0, 0.0, 0.0]))
    }

    /// Clips the box to within `radius` of the origin on both axes. If nothing is that near, a
    /// sliver at the near side is left.
    #[inline(always)]
    pub fn within(&self, radius: f32) -> Self {
        let [left, top, right, bottom] = self.extents.to_array();
        let limit = Quad::from([-right, -bottom, -left, -top]).fast_max(Quad::splat(radius));
        Self { extents: self.extents.fast_min(limit), ..*self }
    }
}

/// An oriented box with rounded corners, aligned with some [`Frame`]. Unlike an [`Aabb`], it stays
/// tight around a long diagonal beam or flight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Envelope {
    pub centre: [f32; 2],
    /// The half extents, without the rounding.
    pub half: [f32; 2],
    pub rounding: f32,
}

impl Envelope {
    #[inline(always)]
    pub fn disc(centre: [f32; 2], radius: f32) -> Self {
        Self { centre, half: [0.0; 2], rounding: radius }
    }

    #[inline(always)]
    pub fn grown(self, by: f32) -> Self {
        Self { rounding: self.rounding + by, ..self }
    }

    #[inline(always)]
    pub fn scaled(self, by: f32) -> Self {
        let [x, y] = self.centre;
        let [length, width] = self.half;
        Self {
            centre: [x * by, y * by],
            half: [length * by, width * by],
            rounding: self.rounding * by,
        }
    }

    /// The bounds of this envelope as it is offset by `start` and then swept along `travel`.
    #[inline(always)]
    pub fn swept(self, start: [f32; 2], travel: [f32; 2]) -> Self {
        let centre = self.centre;
        let half = self.half;
        Self {
            centre: [
                centre[0] + start[0] + travel[0] / 2.0,
                centre[1] + start[1] + travel[1] / 2.0,
            ],
            half: [half[0] + travel[0].abs() / 2.0, half[1] + travel[1].abs() / 2.0],
            ..self
        }
    }

    #[inline(always)]
    pub fn aabb(&self, frame: &Frame) -> Aabb {
        let (ahead, side) = frame.outward_axes();
        let centre = ahead * self.centre[0] + side * self.centre[1];
        let half = ahead.abs() * self.half[0] + side.abs() * self.half[1];
        Aabb { origin: frame.origin(), extents: centre + half + self.rounding }
    }
}

impl Kernel for Envelope {
    #[inline(always)]
    fn hits<V: Lanes>(&self, frame: &Frame, at: [V; 2], radius: V) -> V::Flags {
        let [x, y] = frame.local(at);
        let past_end = ((x - self.centre[0]).abs() - self.half[0]).max(0.0);
        let past_side = ((y - self.centre[1]).abs() - self.half[1]).max(0.0);
        // The narrow phase's slack grows with the body's radius, so this bound must too.
        let reach = radius * (1.0 + 5.0 * SLACK) + self.rounding;
        squared_length([past_end, past_side]).le(reach.square())
    }
}
