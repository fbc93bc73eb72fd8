//! A moving disc against the pieces that outlines are made of, in closed form.
//!
//! Times count in steps from the ray's start. None is negative or NaN: no contact is [`NEVER`].

use super::{Frame, squared_length};
use crate::simd::Lanes;

pub(crate) const NEVER: f32 = f32::INFINITY;

/// Discs that are at `from + step × time`, as seen from a shape.
#[derive(Clone, Copy)]
pub(crate) struct Ray<V> {
    pub from: [V; 2],
    pub step: [V; 2],
    pub radius: V,
}

impl<V: Lanes> Ray<V> {
    #[inline(always)]
    pub fn zero(&self) -> V {
        self.radius.splat(0.0)
    }

    #[inline(always)]
    pub fn at(&self, time: V) -> [V; 2] {
        [self.from[0] + self.step[0] * time, self.from[1] + self.step[1] * time]
    }

    #[inline(always)]
    pub fn seen_from(&self, frame: &Frame) -> Self {
        Self { from: frame.local(self.from), step: frame.unturned(self.step), ..*self }
    }

    /// How the centres meet a circle around the origin whose radius is `radius + growth × time`.
    #[inline(always)]
    pub fn contact(&self, radius: V, growth: V) -> WallContact<V> {
        let ([x, y], [dx, dy]) = (self.from, self.step);
        // This is b² − ac with its large terms cancelled by hand: what remains compares the
        // radius with the distance across the ray.
        let discriminant = squared_length([radius * dx - growth * x, radius * dy - growth * y])
            - (x * dy - y * dx).square();
        WallContact {
            a: squared_length(self.step) - growth.square(),
            b: radius * growth - (x * dx + y * dy),
            c: squared_length(self.from) - radius.square(),
            root: discriminant.sqrt(),
            radius,
            growth,
        }
    }

    #[inline(always)]
    pub fn corner_entry(&self, [x, y]: [f32; 2]) -> V {
        let ray = Self { from: [self.from[0] - x, self.from[1] - y], ..*self };
        ray.contact(self.radius, self.zero()).entry()
    }

    /// When a disc lands on one of the two segments that cross `axis` at ±`distance` and reach
    /// `half_length` to each side of it, from outside. Their ends are left to `corner_entry`.
    #[inline(always)]
    pub fn side_entry(&self, axis: usize, distance: f32, half_length: f32) -> V {
        let (from, step) = (self.from[axis], self.step[axis]);
        let gap = from.abs() - distance - self.radius;
        let closing = step.when(from.lt(0.0), -step);
        let time = gap / closing;
        let lands = self.at(time)[1 - axis].abs().le(half_length);
        time.when(gap.ge(0.0) & closing.gt(0.0) & lands, NEVER)
    }

    /// `side_entry` for the segment from the origin to (`length`, 0).
    #[inline(always)]
    pub fn flank_entry(&self, length: f32) -> V {
        let ray = Self { from: [self.from[0] - length / 2.0, self.from[1]], ..*self };
        ray.side_entry(1, 0.0, length / 2.0)
    }

    /// `flank_entry`, or the segment's start.
    #[inline(always)]
    pub fn segment_entry(&self, length: f32) -> V {
        self.flank_entry(length).min(self.corner_entry([0.0, 0.0]))
    }
}

/// The equation a·t² − 2b·t + c = 0 of the times at which a centre is on a circle.
pub(crate) struct WallContact<V> {
    a: V,
    b: V,
    c: V,
    /// √(b² − ac): NaN if they never meet, which fails every comparison below.
    root: V,
    radius: V,
    growth: V,
}

impl<V: Lanes> WallContact<V> {
    /// Whether the centre starts on or in the circle.
    #[inline(always)]
    pub fn starts_inside(&self) -> V::Flags {
        self.c.le(0.0)
    }

    /// When a centre that starts outside the circle reaches it.
    #[inline(always)]
    pub fn entry(&self) -> V {
        let sum = self.b + self.root;
        (self.c / sum).when(self.c.gt(0.0) & sum.gt(0.0), NEVER)
    }

    /// When a centre that is inside the circle by then leaves it.
    #[inline(always)]
    pub fn exit(&self) -> V {
        // Of the two forms of the later root, take the one that subtracts nothing.
        let forward = self.b.gt(0.0);
        let time =
            (self.b + self.root).when(forward, self.c) / self.a.when(forward, self.b - self.root);
        // A circle whose radius is negative at that time is none.
        let real = (self.radius + self.growth * time).ge(0.0);
        // A centre that is slower than the rim leaves only a circle that shrinks.
        let can_leave = self.a.gt(0.0) | self.growth.lt(0.0);
        time.abs().when(can_leave & time.ge(0.0) & real, NEVER)
    }
}
