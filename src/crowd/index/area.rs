//! The part of the plane in which a query can touch anything.

use crate::lanes::Quad;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Area {
    /// How far the area gets from `origin` toward −x, −y, +x and +y.
    pub extents: Quad,
    /// Kept apart from the extents until the last step, which rounding then cannot shrink.
    pub origin: [f32; 2],
    /// The area is that which a smaller box covers as it slides by this much.
    pub slide: [f32; 2],
}

impl Area {
    #[inline(always)]
    pub fn new(origin: [f32; 2], extents: Quad) -> Self {
        Self { origin, extents, slide: [0.0; 2] }
    }

    /// Whether a point lies in the box around the area grown by `pad`.
    #[inline(always)]
    pub(super) fn meets(&self, [x, y]: [f32; 2], pad: f32) -> bool {
        (outward([x, y]) - outward(self.origin)).simd_le(self.extents + pad).all()
    }

    /// The least and the greatest corner of the box around the area grown by `pad`.
    #[inline(always)]
    pub(super) fn corners(&self, pad: f32) -> Quad {
        let [x, y] = self.origin;
        Quad::from([x, y, x, y]) + ((self.extents + pad) ^ Quad::from([-0.0, -0.0, 0.0, 0.0]))
    }

    /// The range of x that the area, grown by `pad`, covers within a range of y. A long diagonal
    /// flight so pays for its corridor, not for its box.
    pub(super) fn across(&self, [low, high]: [f64; 2], pad: f32) -> [f32; 2] {
        let [left, top, right, bottom] = (self.extents - outward(self.slide).fast_max(Quad::ZERO)
            + pad)
            .to_array()
            .map(f64::from);
        let ([x, y], [dx, dy]) = (self.origin.map(f64::from), self.slide.map(f64::from));
        let slid =
            |rise: f64, flat: f64| dx * if dy == 0.0 { flat } else { (rise / dy).clamp(0.0, 1.0) };
        let (one, other) = (slid(low - y - bottom, 0.0), slid(high - y + top, 1.0));
        [(x + one.min(other) - left) as f32, (x + one.max(other) + right) as f32]
    }
}

/// How far a point lies toward −x, −y, +x and +y.
#[inline(always)]
pub(crate) fn outward([x, y]: [f32; 2]) -> Quad {
    Quad::from([-x, -y, x, y])
}
