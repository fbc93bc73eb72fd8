//! 2D frames and vector helpers.

use crate::simd::{Lanes, Quad};

/// A rigid 2D transform: an origin and a facing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame {
    pub x: f32,
    pub y: f32,
    pub cos: f32,
    pub sin: f32,
}

impl Frame {
    pub const IDENTITY: Self = Self { x: 0.0, y: 0.0, cos: 1.0, sin: 0.0 };

    #[inline]
    pub fn origin(&self) -> [f32; 2] {
        [self.x, self.y]
    }

    #[inline]
    pub fn facing(&self) -> [f64; 2] {
        [self.cos.into(), self.sin.into()]
    }

    /// This frame rotated further by the angle of the unit vector `by`.
    #[inline]
    pub fn turned(self, by: [f64; 2]) -> Self {
        self.with_facing(turned(by, self.facing()))
    }

    #[inline]
    pub fn with_facing(self, unit: [f64; 2]) -> Self {
        let [cos, sin] = to_f32(unit);
        Self { cos, sin, ..self }
    }

    /// This frame's x axis and y axis, each projected onto the world's −x, −y, +x and +y.
    #[inline(always)]
    pub fn outward_axes(&self) -> (Quad, Quad) {
        let Self { cos, sin, .. } = *self;
        (Quad::from([-cos, -sin, cos, sin]), Quad::from([sin, -cos, -sin, cos]))
    }

    /// Transforms world points into this frame. Subtracting before rotating keeps the accuracy far
    /// from the world's origin.
    #[inline(always)]
    pub fn local<V: Lanes>(&self, [x, y]: [V; 2]) -> [V; 2] {
        self.local_vector([x - self.x, y - self.y])
    }

    /// Rotates world vectors into this frame.
    #[inline(always)]
    pub fn local_vector<V: Lanes>(&self, [x, y]: [V; 2]) -> [V; 2] {
        [x * self.cos + y * self.sin, y * self.cos - x * self.sin]
    }
}

#[inline(always)]
pub(crate) fn squared_length<V: Lanes>([x, y]: [V; 2]) -> V {
    x * x + y * y
}

/// `[cos, sin]` of an angle. The range reduction is done in degrees, where it is exact.
pub(crate) fn unit_vector(degrees: f64) -> [f64; 2] {
    // A remainder is slow, and most angles need none.
    let degrees = if degrees.abs() < 360.0 { degrees } else { degrees % 360.0 };
    let quarters = libm::round(degrees / 90.0);
    let (sin, cos) = libm::sincos((degrees - quarters * 90.0).to_radians());
    match quarters as i32 & 3 {
        0 => [cos, sin],
        1 => [-sin, cos],
        2 => [-cos, -sin],
        _ => [sin, -cos],
    }
}

/// Rotates a point by the angle of a unit vector.
#[inline]
pub(crate) fn turned([x, y]: [f64; 2], [cos, sin]: [f64; 2]) -> [f64; 2] {
    [x * cos - y * sin, x * sin + y * cos]
}

#[inline]
pub(crate) fn difference(to: [f32; 2], from: [f32; 2]) -> [f64; 2] {
    [0, 1].map(|axis| f64::from(to[axis]) - f64::from(from[axis]))
}

#[inline]
pub(crate) fn to_f32([x, y]: [f64; 2]) -> [f32; 2] {
    [x as f32, y as f32]
}

/// Unlike `hypot`, this is the same on every platform.
#[inline]
pub(crate) fn length([x, y]: [f64; 2]) -> f64 {
    (x * x + y * y).sqrt()
}
