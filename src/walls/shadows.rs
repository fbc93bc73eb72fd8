//! The shadows of walls and triangles, in `f32` with a bound on the error.
//!
//! All points are relative to the eye. A wall from `a` to `b`, counter-clockwise, hides a point `p` if
//! `a × p ≥ 0`, `p × b ≥ 0`, and their sum exceeds `a × b`. A triangle hides it if the same holds for
//! its three triple products `p · (a × b)`, `p · (b × c)` and `p · (c × a)`, whose sum must exceed
//! `a · (b × c)`. A point's *depth* is the least of those margins.
//!
//! Where the eye is too near the wall's line or the triangle's plane to tell the winding, every depth
//! is 0, and so in doubt.

use super::packet::{Packet, ROUNDING, Shadows};
use crate::simd::Lanes8;

/// Covers products that underflow.
const TINY: f32 = 1e-28;

pub(super) struct WallShadows<V> {
    /// The normals of the two edges of each shadow.
    normals: [[V; 2]; 2],
    cross: V,
    tolerance: V,
}

impl<V: Lanes8> WallShadows<V> {
    #[inline(always)]
    pub fn new([a, b]: [[V; 2]; 2], packet: &Packet) -> Self {
        let size = a[0].abs().max(a[1].abs()).max(b[0].abs().max(b[1].abs()));
        let cross = a[0] * b[1] - a[1] * b[0];
        let sign = sign_if_sure(cross, size * size * (10.0 * ROUNDING) + TINY);
        Self {
            normals: [[-a[1] * sign, a[0] * sign], [b[1] * sign, -b[0] * sign]],
            cross: cross * sign,
            tolerance: size * (size + packet.length) * (16.0 * ROUNDING) + TINY,
        }
    }
}

impl<V: Lanes8> Shadows<V> for WallShadows<V> {
    #[inline(always)]
    fn depth(&self, packet: &Packet, ray: usize) -> V {
        let (x, y) = (packet.deltas[0][ray], packet.deltas[1][ray]);
        let [a, b] = self.normals;
        let (past_a, before_b) = (a[0] * x + a[1] * y, b[0] * x + b[1] * y);
        past_a.min(before_b).min(past_a + before_b - self.cross)
    }

    #[inline(always)]
    fn tolerance(&self) -> V {
        self.tolerance
    }
}

pub(super) struct TriangleShadows<V> {
    /// The normals of the three faces of each shadow.
    normals: [[V; 3]; 3],
    volume: V,
    tolerance: V,
}

impl<V: Lanes8> TriangleShadows<V> {
    #[inline(always)]
    pub fn new([a, b, c]: [[V; 3]; 3], packet: &Packet) -> Self {
        let size = magnitude(a).max(magnitude(b)).max(magnitude(c));
        let mut normals = [cross(a, b), cross(b, c), cross(c, a)];
        let volume = a[0] * normals[1][0] + a[1] * normals[1][1] + a[2] * normals[1][2];
        // The large factor comes first, so that this is infinite if any product can overflow.
        let tolerance = size * size * (size + packet.length) * 16.0 * (1.25 * ROUNDING) + TINY;
        let is_finite = tolerance.lt(f32::INFINITY);
        let volume = volume.when(is_finite, 0.0);
        let sign = sign_if_sure(volume, size * size * size * (64.0 * ROUNDING) + TINY);
        for component in normals.as_flattened_mut() {
            *component = *component * sign;
        }
        Self { normals, volume: volume * sign, tolerance }
    }
}

impl<V: Lanes8> Shadows<V> for TriangleShadows<V> {
    #[inline(always)]
    fn depth(&self, packet: &Packet, ray: usize) -> V {
        let [x, y, z] = [packet.deltas[0][ray], packet.deltas[1][ray], packet.deltas[2][ray]];
        let [a, b, c] = self.normals;
        let one = a[0] * x + a[1] * y + a[2] * z;
        let two = b[0] * x + b[1] * y + b[2] * z;
        let three = c[0] * x + c[1] * y + c[2] * z;
        // A quarter of the sum has about the error of one term.
        one.min(two).min(three.min(((one + two) + (three - self.volume)) * 0.25))
    }

    #[inline(always)]
    fn tolerance(&self) -> V {
        self.tolerance
    }
}

/// 1 or -1, or 0 within `error` of 0.
#[inline(always)]
fn sign_if_sure<V: Lanes8>(value: V, error: V) -> V {
    value.splat(1.0).when(value.gt(0.0), -1.0).when(value.abs().gt(error), 0.0)
}

#[inline(always)]
fn magnitude<V: Lanes8>([x, y, z]: [V; 3]) -> V {
    x.abs().max(y.abs()).max(z.abs())
}

#[inline(always)]
fn cross<V: Lanes8>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
