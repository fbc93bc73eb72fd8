//! Closed-form times of impact of a moving disc against circles, corners and segments.
//!
//! Time is in multiples of the ray's `step`. It is never negative or NaN: a miss is [`NEVER`].

use super::{Frame, squared_length};
use crate::simd::Lanes;

pub(crate) const NEVER: f32 = f32::INFINITY;

/// One moving disc per lane, at `from + step × time` in the shape's frame.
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
        Self { from: frame.local(self.from), step: frame.local_vector(self.step), ..*self }
    }

    /// Intersects the discs' centres with a circle around the origin, of radius `radius + growth ×
    /// time`.
    #[inline(always)]
    pub fn contact(&self, radius: V, growth: V) -> CircleContact<V> {
        let [x, y] = self.from;
        let [dx, dy] = self.step;
        // This is b² − ac with its large terms cancelled algebraically, for accuracy. What remains
        // compares the radius with the ray's perpendicular distance from the origin.
        let discriminant = squared_length([radius * dx - growth * x, radius * dy - growth * y])
            - (x * dy - y * dx).square();
        CircleContact {
            a: squared_length(self.step) - growth.square(),
            b: radius * growth - (x * dx + y * dy),
            c: squared_length(self.from) - radius.square(),
            root: discriminant.sqrt(),
            radius,
            growth,
        }
    }

    /// The time of impact with a point.
    #[inline(always)]
    pub fn corner_entry(&self, [x, y]: [f32; 2]) -> V {
        let ray = Self { from: [self.from[0] - x, self.from[1] - y], ..*self };
        ray.contact(self.radius, self.zero()).entry()
    }

    /// The time of impact, from outside, with two opposite sides of a box. They cross `axis` at
    /// ±`distance`, and extend `half_length` each way. `corner_entry` handles their ends.
    #[inline(always)]
    pub fn side_entry(&self, axis: usize, distance: f32, half_length: f32) -> V {
        let from = self.from[axis];
        let step = self.step[axis];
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

    /// `flank_entry`, including the corner at the origin.
    #[inline(always)]
    pub fn segment_entry(&self, length: f32) -> V {
        self.flank_entry(length).min(self.corner_entry([0.0, 0.0]))
    }
}

/// The quadratic a·t² − 2b·t + c = 0, whose roots are the times at which a centre is on a circle.
pub(crate) struct CircleContact<V> {
    a: V,
    b: V,
    c: V,
    /// √(b² − ac). NaN for a miss, which fails every comparison below.
    root: V,
    radius: V,
    growth: V,
}

impl<V: Lanes> CircleContact<V> {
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

    /// When a centre leaves the circle, which it may first have to enter.
    #[inline(always)]
    pub fn exit(&self) -> V {
        // Of the two formulas for the later root, take the one without cancellation.
        let forward = self.b.gt(0.0);
        let time =
            (self.b + self.root).when(forward, self.c) / self.a.when(forward, self.b - self.root);
        // Reject a root at which the circle's radius is negative.
        let real = (self.radius + self.growth * time).ge(0.0);
        // A centre that is slower than the rim can leave only a shrinking circle.
        let can_leave = self.a.gt(0.0) | self.growth.lt(0.0);
        time.abs().when(can_leave & time.ge(0.0) & real, NEVER)
    }
}
