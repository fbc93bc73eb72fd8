//! Rays that share an origin, traversing a BVH together.
//!
//! In plain words: for each ray, visit the leaves whose boxes it meets. Here each node is visited
//! once, with a mask of the rays that reach it, so its boxes are loaded and moved to the origin once
//! for all of them. The same holds for the walls of a leaf.

use super::bvh::{Bvh, LEAF, Stack};
use crate::simd::{BLOCK, Flags, Ints, Lanes8, set_bits, vectors};

/// A bit for each ray of a [`Packet`].
pub(super) type Rays = u32;

pub(super) const MAX_RAYS: usize = Rays::BITS as usize;

/// The relative error of one `f32` operation.
pub(super) const ROUNDING: f32 = f32::EPSILON / 2.0;

pub(super) struct Packet {
    /// `[x, y, elevation]`. A BVH in the plane ignores the third.
    pub origin: [f32; 3],
    /// By axis: from the origin to the end of each ray.
    pub deltas: [[f32; MAX_RAYS]; 3],
    inverses: [[f32; MAX_RAYS]; 3],
    /// The longest ray's length, as the sum over the axes.
    pub length: f32,
    /// What each box is grown by, so that rounding cannot make a ray miss it.
    margin: f32,
    /// The fractions of the rays between which boxes count.
    pub window: [f32; 2],
}

impl Packet {
    /// For at most [`MAX_RAYS`] deltas, each rounded once.
    #[inline(always)]
    pub fn new<V: Lanes8>(
        lanes: V,
        origin: [f32; 3],
        ends: impl Iterator<Item = [f32; 3]>,
    ) -> Self {
        let mut deltas = [[0.0; MAX_RAYS]; 3];
        let mut count = 0;
        for (ray, delta) in (0..MAX_RAYS).zip(ends) {
            [deltas[0][ray], deltas[1][ray], deltas[2][ray]] = delta;
            count = ray + 1;
        }
        let mut longest = lanes.splat(0.0);
        for at in vectors::<V>(count) {
            let [x, y, z] = &deltas;
            let length = lanes.load(&x[at..]).abs()
                + lanes.load(&y[at..]).abs()
                + lanes.load(&z[at..]).abs();
            longest = longest.max(length);
        }
        let length = longest.to_array().into_iter().fold(0.0, |a, b| if a > b { a } else { b });
        let margin = 16.0 * ROUNDING * length + 1e-18;
        let mut inverses = [[0.0; MAX_RAYS]; 3];
        for (deltas, inverses) in deltas.iter().zip(&mut inverses) {
            for at in vectors::<V>(count) {
                // A ray along an axis is tilted, well within the margin, to keep the inverse finite.
                let delta = lanes.load(&deltas[at..]);
                let delta = delta.when(delta.abs().gt(margin / 16.0), margin / 16.0);
                inverses[at..][..BLOCK].copy_from_slice(&(lanes.splat(1.0) / delta).to_array());
            }
        }
        Self { origin, deltas, inverses, length, margin, window: [0.0, 1.0] }
    }

    /// `N` points in each lane, relative to the origin.
    #[inline(always)]
    pub fn relative<V: Lanes8, const D: usize, const N: usize>(
        &self,
        lanes: V,
        columns: &[[[f32; BLOCK]; D]; N],
    ) -> [[V; D]; N] {
        let mut points = [[lanes; D]; N];
        for (point, columns) in points.iter_mut().zip(columns) {
            for axis in 0..D {
                point[axis] = lanes.load(&columns[axis]) - self.origin[axis];
            }
        }
        points
    }

    /// Calls `visit` with each leaf and the rays that may reach it. `visit` returns the rays that are
    /// finished, and this returns the others.
    #[inline(always)]
    pub fn traverse<V: Lanes8, const D: usize>(
        &self,
        lanes: V,
        bvh: &Bvh<D>,
        mut live: Rays,
        mut visit: impl FnMut(usize, Rays) -> Rays,
    ) -> Rays {
        let mut stack = Stack::<(u32, Rays)>::new();
        stack.extend(bvh.root().map(|root| (root, live)));
        while let Some((child, rays)) = stack.pop() {
            let rays = rays & live;
            if rays == 0 {
                continue;
            }
            if child & LEAF != 0 {
                live &= !visit((child ^ LEAF) as usize, rays);
                continue;
            }
            let node = &bvh.nodes[child as usize];
            let [mut low, mut high] = self.relative(lanes, &node.bounds);
            let mut distance = lanes.splat(0.0);
            for axis in 0..D {
                low[axis] = low[axis] - self.margin;
                high[axis] = high[axis] + self.margin;
                distance = distance + low[axis].max(-high[axis]).max(0.0);
            }
            // The slab test: a ray is in a box from its last entry to its first exit along an axis.
            let mut reached = lanes.int(0);
            for ray in set_bits(rays).map(|ray| ray % MAX_RAYS) {
                let mut enters = lanes.splat(self.window[0]);
                let mut leaves = lanes.splat(self.window[1]);
                for axis in 0..D {
                    let inverse = self.inverses[axis][ray];
                    let (one, other) = (low[axis] * inverse, high[axis] * inverse);
                    enters = enters.max(one.min(other));
                    leaves = leaves.min(one.max(other));
                }
                reached = (reached | lanes.int(1 << ray)).when(enters.le(leaves), reached);
            }
            // The nearest child goes on top, since what is near the origin blocks the most rays.
            let (rays, distance) = (reached.to_array(), distance.to_array());
            let mut nearest = f32::INFINITY;
            for lane in set_bits(reached.ne(lanes.int(0)).bits()).map(|lane| lane % BLOCK) {
                stack.push((node.children[lane], rays[lane]));
                let last = stack.len() - 1;
                stack.swap(last, last - usize::from(distance[lane] > nearest));
                nearest = if distance[lane] < nearest { distance[lane] } else { nearest };
            }
        }
        live
    }
}

/// The shadows that the eight walls of a leaf cast from a packet's origin, in `f32`.
pub(super) trait Shadows<V> {
    /// How deep the end of a ray lies in each shadow; negative outside it.
    fn depth(&self, packet: &Packet, ray: usize) -> V;

    /// The most that a depth may be wrong by; NaN in a lane without a wall.
    fn tolerance(&self) -> V;
}

/// A bit for each wall that a ray may touch.
#[inline(always)]
pub(super) fn candidates<V: Lanes8>(shadows: &impl Shadows<V>, packet: &Packet, ray: usize) -> u32 {
    shadows.depth(packet, ray).ge(-shadows.tolerance()).bits()
}

/// The rays that a leaf blocks. `blocks` is the exact test of a ray against a lane. It is asked where
/// rounding leaves a doubt or, unless every wall `is_solid`, for each wall that the ray crosses.
#[inline(always)]
pub(super) fn blocked_rays<V: Lanes8>(
    shadows: &impl Shadows<V>,
    packet: &Packet,
    rays: Rays,
    is_solid: bool,
    blocks: impl Fn(usize, usize) -> bool,
) -> Rays {
    let tolerance = shadows.tolerance();
    let (mut surely, mut perhaps) = (0, 0);
    for ray in set_bits(rays).map(|ray| ray % MAX_RAYS) {
        let depth = shadows.depth(packet, ray);
        surely |= Rays::from(depth.gt(tolerance).any()) << ray;
        perhaps |= Rays::from(depth.ge(-tolerance).any()) << ray;
    }
    let mut blocked = if is_solid { surely } else { 0 };
    for ray in set_bits(perhaps & !blocked).map(|ray| ray % MAX_RAYS) {
        let is_blocked = set_bits(candidates(shadows, packet, ray)).any(|lane| blocks(ray, lane));
        blocked |= Rays::from(is_blocked) << ray;
    }
    blocked
}
