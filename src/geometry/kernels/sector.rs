//! Sectors of a circle or a ring, of any angle below a full turn.

use super::ray::{NEVER, Ray};
use super::{Frame, Kernel, ring, squared_length};
use crate::simd::Lanes;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sector {
    pub inner: f32,
    pub outer: f32,
    /// The cosine and sine of half the angle.
    pub edge: [f32; 2],
}

impl Sector {
    /// Mirrors a point to y ≥ 0, and returns its coordinates along and across the sector's edge on
    /// that side. `across` is negative within the angle; outside it, that edge is the nearest
    /// feature.
    #[inline(always)]
    fn along_and_across<V: Lanes>(&self, [x, y]: [V; 2]) -> [V; 2] {
        let [cos, sin] = self.edge;
        Frame { cos, sin, ..Frame::IDENTITY }.local_vector([x, y.abs()])
    }

    /// The test for a sector without a hole.
    #[inline(always)]
    fn touches_solid<V: Lanes>(&self, at: [V; 2], radius: V, slack: f32) -> V::Flags {
        let [along, across] = self.along_and_across(at);
        // Both cases are one distance test: to the apex within the angle, else to the edge.
        let outside = across.ge(0.0);
        let nearest = along.max(0.0).min(self.outer).when(outside, 0.0);
        let reach = radius + radius.splat(slack).when(outside, self.outer + slack);
        squared_length([along - nearest, across]).le(reach.square())
    }

    #[inline(always)]
    pub(crate) fn touches<V: Lanes>(&self, at: [V; 2], radius: V) -> V::Flags {
        if self.inner == 0.0 {
            return self.touches_solid(at, radius, 0.0);
        }
        self.touches_between(at, radius, radius.splat(self.inner), radius.splat(self.outer))
    }

    /// The overlap test for this sector's angle, with the radii given per lane.
    #[inline(always)]
    pub(crate) fn touches_between<V: Lanes>(
        &self,
        at: [V; 2],
        radius: V,
        inner: V,
        outer: V,
    ) -> V::Flags {
        let [along, across] = self.along_and_across(at);
        let past_edge = along - along.max(inner).min(outer);
        (across.lt(0.0) & ring::between(at, radius, inner, outer))
            | squared_length([past_edge, across]).le(radius.square())
    }

    #[inline(always)]
    pub(crate) fn entry<V: Lanes>(&self, ray: &Ray<V>) -> V {
        let zero = ray.zero();
        let mut first = self.arc_entry(ray, zero + self.inner, zero + self.outer, zero);
        let [cos, sin] = self.edge;
        for sin in [sin, -sin] {
            let edge = ray.seen_from(&Frame { x: cos * self.inner, y: sin * self.inner, cos, sin });
            let length = self.outer - self.inner;
            first = first.min(edge.segment_entry(length)).min(edge.corner_entry([length, 0.0]));
        }
        first
    }

    /// The time of impact with an arc of this sector's angle, whose radius starts at `front` and
    /// grows at the rate `growth`.
    #[inline(always)]
    pub(crate) fn front_entry<V: Lanes>(&self, ray: &Ray<V>, front: V, growth: V) -> V {
        let mut first = self.arc_entry(ray, front, front, growth);
        let [cos, sin] = self.edge;
        for sin in [sin, -sin] {
            // Relative to the arc's moving end point, the disc also moves inward.
            let mut end = ray.seen_from(&Frame { cos, sin, ..Frame::IDENTITY });
            end.from[0] = end.from[0] - front;
            end.step[0] = end.step[0] - growth;
            first = first.min(end.corner_entry([0.0, 0.0]));
        }
        first
    }

    /// The first time of impact with the full ring that lies within the sector's angle.
    #[inline(always)]
    fn arc_entry<V: Lanes>(&self, ray: &Ray<V>, inner: V, outer: V, growth: V) -> V {
        let mut first = inner.splat(NEVER);
        for time in ring::crossings(ray, inner, outer, growth) {
            let [_, across] = self.along_and_across(ray.at(time));
            first = first.min(time.when(across.le(0.0), NEVER));
        }
        first
    }
}

/// The specialised kernel of a sector without a hole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SlackSector {
    pub sector: Sector,
    pub slack: f32,
}

impl Kernel for SlackSector {
    #[inline(always)]
    fn hits<V: Lanes>(&self, frame: &Frame, at: [V; 2], radius: V) -> V::Flags {
        self.sector.touches_solid(frame.local(at), radius, self.slack)
    }
}
