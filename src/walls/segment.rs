//! The exact test of one segment against one wall. Everything else in this folder is a broad phase
//! for it.

use super::Wall;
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

    #[inline]
    pub(super) fn counts_for(&self, layers: Option<Layers>) -> bool {
        self.layers == Layers::NONE || layers.is_none_or(|layers| self.layers.intersects(layers))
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

    /// If the segment reaches the wall from strictly one side, the distances of its two ends from
    /// the wall's line, both scaled by the same factor.
    #[inline]
    fn crossing(&self, wall: &Wall) -> Option<[f64; 2]> {
        let [start, end] = wall.ends();
        let before = side(start, end, self.from);
        let after = side(start, end, self.to);
        let crosses = before > 0.0 && after <= 0.0 || before < 0.0 && after >= 0.0;
        if !crosses || !wall.counts_for(self.layers) {
            return None;
        }
        let sides = [start, end].map(|point| side(self.from, self.to, point));
        if sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0) {
            return None;
        }
        let [before, after] = [before.abs(), after.abs()];
        let [low, high] = self.elevations;
        // The segment's height above `level` where it crosses the wall, times a positive factor.
        // The formula is symmetric, so both directions give the same answer.
        let over =
            |level: f32| (low - f64::from(level)) * after + (high - f64::from(level)) * before;
        let clears = wall.bottom.is_finite() && over(wall.bottom) < 0.0
            || wall.top.is_finite() && over(wall.top) > 0.0;
        (!clears).then_some([before, after])
    }

    #[inline]
    pub(super) fn is_blocked_by(&self, wall: &Wall) -> bool {
        self.crossing(wall).is_some_and(|[_, after]| after > 0.0)
    }

    /// The fraction of the segment at which a shot hits the wall. Unlike a line of sight, a shot
    /// that ends exactly on the wall hits it.
    #[inline]
    pub(super) fn time_of_impact(&self, wall: &Wall) -> Option<f64> {
        self.crossing(wall).map(|[before, after]| before / (before + after))
    }
}
