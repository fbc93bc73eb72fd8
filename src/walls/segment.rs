//! The exact tests of one segment against one wall or triangle. Everything else in this folder is a broad phase
//! for it.

use super::{Triangle, Wall};
use crate::Layers;

pub(super) type Point = [f64; 2];

/// A line of sight, or a shot's path. Its ends are exact `f32` values, except for a body's flanks
/// and the far end of a shot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub from: Point,
    pub to: Point,
    pub elevations: [f64; 2],
    /// Of the walls that have layers, only those with one of these count; with `None`, all do.
    pub layers: Option<Layers>,
}

/// Above 0 if `point` lies to the left of the line from `start` to `end`. The sign is exact.
#[inline]
pub(super) fn side(start: Point, end: Point, point: Point) -> f64 {
    let [start, end, point] = [start, end, point].map(|[x, y]| robust::Coord { x, y });
    robust::orient2d(start, end, point)
}

impl Wall {
    #[inline]
    pub(super) fn ends(&self) -> [Point; 2] {
        [self.from.map(f64::from), self.to.map(f64::from)]
    }
}

/// Whether a wall with `own` layers counts for a line that has `wanted`.
#[inline]
pub(super) fn counts(own: Layers, wanted: Option<Layers>) -> bool {
    own == Layers::NONE || wanted.is_none_or(|wanted| own.intersects(wanted))
}

/// Six times the signed volume of a tetrahedron. The sign is exact.
#[inline]
pub(super) fn volume(points: [[f64; 3]; 4]) -> f64 {
    let [a, b, c, d] = points.map(|[x, y, z]| robust::Coord3D { x, y, z });
    robust::orient3d(a, b, c, d)
}

/// Where a segment reaches a wall from strictly one side: the distances of the segment's two ends
/// from it, both scaled by the same factor.
#[derive(Clone, Copy)]
pub(super) struct Crossing([f64; 2]);

impl Crossing {
    /// From the signed distances.
    #[inline]
    fn new(before: f64, after: f64) -> Option<Self> {
        let crosses = before > 0.0 && after <= 0.0 || before < 0.0 && after >= 0.0;
        crosses.then_some(Self([before.abs(), after.abs()]))
    }

    /// A line of sight that ends exactly on a wall is free, but a shot that does so hits it.
    #[inline]
    pub fn blocks_sight(self) -> bool {
        self.0[1] > 0.0
    }

    /// The time of impact, as a fraction of the segment.
    #[inline]
    pub fn fraction(self) -> f64 {
        self.0[0] / (self.0[0] + self.0[1])
    }
}

impl Segment {
    #[inline]
    pub fn new(ends: [[f32; 2]; 2], elevations: [f32; 2], layers: Option<Layers>) -> Self {
        let [from, to] = ends.map(|end| end.map(f64::from));
        Self { from, to, elevations: elevations.map(f64::from), layers }
    }

    #[inline]
    pub fn at(&self, fraction: f64) -> Point {
        [0, 1].map(|axis| self.from[axis] + (self.to[axis] - self.from[axis]) * fraction)
    }

    pub fn elevation_at(&self, fraction: f64) -> f64 {
        self.elevations[0] + (self.elevations[1] - self.elevations[0]) * fraction
    }

    /// `[x, y, elevation]` of both ends.
    #[inline]
    pub fn ends(&self) -> [[f64; 3]; 2] {
        [
            [self.from[0], self.from[1], self.elevations[0]],
            [self.to[0], self.to[1], self.elevations[1]],
        ]
    }

    #[inline]
    pub(super) fn triangle_crossing(&self, triangle: &Triangle) -> Option<Crossing> {
        let [from, to] = self.ends();
        let [a, b, c] = triangle.corners.map(|corner| corner.map(f64::from));
        let crossing = Crossing::new(volume([a, b, c, from]), volume([a, b, c, to]))?;
        let sides = [[a, b], [b, c], [c, a]].map(|[start, end]| volume([from, to, start, end]));
        let is_inside =
            sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
        (is_inside && counts(triangle.layers, self.layers)).then_some(crossing)
    }

    #[inline]
    fn crossing(&self, wall: &Wall) -> Option<Crossing> {
        let [start, end] = wall.ends();
        let crossing = Crossing::new(side(start, end, self.from), side(start, end, self.to))?;
        if !counts(wall.layers, self.layers) {
            return None;
        }
        let sides = [start, end].map(|point| side(self.from, self.to, point));
        if sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0) {
            return None;
        }
        let [before, after] = crossing.0;
        let [low, high] = self.elevations;
        // The segment's height above `level` where it crosses the wall, times a positive factor.
        // The formula is symmetric, so both directions give the same answer.
        let over =
            |level: f32| (low - f64::from(level)) * after + (high - f64::from(level)) * before;
        let clears = wall.bottom.is_finite() && over(wall.bottom) < 0.0
            || wall.top.is_finite() && over(wall.top) > 0.0;
        (!clears).then_some(crossing)
    }

    #[inline]
    pub(super) fn is_blocked_by(&self, wall: &Wall) -> bool {
        self.crossing(wall).is_some_and(Crossing::blocks_sight)
    }

    #[inline]
    pub(super) fn time_of_impact(&self, wall: &Wall) -> Option<f64> {
        self.crossing(wall).map(Crossing::fraction)
    }
}
