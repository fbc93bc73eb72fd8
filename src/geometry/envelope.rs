//! Generous bounds on where a shape, or a shape on its way, can touch anything.

use super::kernels::Kernel;
use super::plane::squared_length;
use super::{Frame, SLACK};
use crate::simd::{Lanes, Quad};

/// A box along the world's axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aabb {
    /// How far the area gets from `origin` toward −x, −y, +x and +y.
    pub extents: Quad,
    /// Kept apart from the extents until the last step, which rounding then cannot shrink.
    pub origin: [f32; 2],
}

impl Aabb {
    /// The least and the greatest corner of the box grown by `pad`.
    #[inline(always)]
    pub fn corners(&self, pad: f32) -> Quad {
        let [x, y] = self.origin;
        Quad::from([x, y, x, y]) + ((self.extents + pad) ^ Quad::from([-0.0, -0.0, 0.0, 0.0]))
    }

    /// The part within `radius` of the origin along both axes, or a sliver at its near side.
    #[inline(always)]
    pub fn within(&self, radius: f32) -> Self {
        let [left, top, right, bottom] = self.extents.to_array();
        let limit = Quad::from([-right, -bottom, -left, -top]).fast_max(Quad::splat(radius));
        Self { extents: self.extents.fast_min(limit), ..*self }
    }
}

/// A box with round corners along the axes of some frame. It stays tight around a long diagonal
/// beam or flight, where an [`Aabb`] does not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Envelope {
    pub centre: [f32; 2],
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
        let ([x, y], [length, width]) = (self.centre, self.half);
        Self {
            centre: [x * by, y * by],
            half: [length * by, width * by],
            rounding: self.rounding * by,
        }
    }

    /// All that it covers while it slides by `way`, once it has been moved by `start`.
    #[inline(always)]
    pub fn slid(self, start: [f32; 2], way: [f32; 2]) -> Self {
        let (centre, half) = (self.centre, self.half);
        Self {
            centre: [centre[0] + start[0] + way[0] / 2.0, centre[1] + start[1] + way[1] / 2.0],
            half: [half[0] + way[0].abs() / 2.0, half[1] + way[1].abs() / 2.0],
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
        // The exact test's slack grows with a body's radius too.
        let reach = radius * (1.0 + 5.0 * SLACK) + self.rounding;
        squared_length([past_end, past_side]).le(reach.square())
    }
}
