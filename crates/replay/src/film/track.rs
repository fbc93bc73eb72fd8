//! How a shape stands as time goes by, in the frame of its launch.

use super::geometry::{Bounds, Frame, Point, between, distance, polar, thinned};
use std::time::Duration;

/// How far a drawn track may stray from the flown one, as a share of its extent.
const STRAY: f64 = 3e-4;

/// From one waypoint to the next, all of this changes evenly.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Waypoint {
    pub time: f64,
    pub point: Point,
    /// In radians, and beyond a whole turn if the shape has made one.
    pub turn: f64,
    pub scale: f64,
    /// Of a widening circle or a front; otherwise 0.
    pub radius: f64,
    /// The length of a shape that reaches for a point; otherwise 0.
    pub aim: f64,
}

impl Waypoint {
    /// From the shape's own frame.
    pub fn frame(&self) -> Frame {
        Frame { origin: self.point, facing: polar(self.scale, self.turn) }
    }

    pub fn stands_as(&self, other: &Self) -> bool {
        *self == Self { time: self.time, ..*other }
    }

    pub(super) fn toward(&self, to: &Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * share;
        Self {
            time: mix(self.time, to.time),
            point: between(self.point, to.point, share),
            turn: mix(self.turn, to.turn),
            scale: mix(self.scale, to.scale),
            radius: mix(self.radius, to.radius),
            aim: mix(self.aim, to.aim),
        }
    }

    fn toward_time(&self, to: &Self, time: f64) -> Self {
        let lasts = (to.time - self.time).max(f64::MIN_POSITIVE);
        self.toward(to, ((time - self.time) / lasts).clamp(0.0, 1.0))
    }
}

pub fn millis(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// The track must not be empty.
pub fn at(track: &[Waypoint], time: f64) -> Waypoint {
    let next = track.partition_point(|at| at.time <= time);
    let from = &track[next.saturating_sub(1)];
    track.get(next).map_or(*from, |to| from.toward_time(to, time))
}

/// Without the waypoints that make no visible difference to a shape of this reach. Nor does it have
/// the noise of the world's `f32`, so that like casts have like tracks and share their paths.
pub fn simplified(track: &[Waypoint], reach: f64) -> Vec<Waypoint> {
    let extent = Bounds::around(track.iter().map(|at| at.point)).longer_side();
    let mut kept = thinned(track, STRAY * extent.max(reach), |at, [from, to]| {
        let even = from.toward_time(to, at.time);
        let grown = (at.radius - even.radius).abs() + (at.aim - even.aim).abs();
        let turned = (at.turn - even.turn).abs() * at.scale + (at.scale - even.scale).abs();
        distance(at.point, even.point) + grown + turned * reach
    });
    let grid = (extent.log2().floor() - 13.0).exp2();
    for at in kept.iter_mut().filter(|_| extent > 0.0) {
        at.point = at.point.map(|value| (value / grid).round() * grid);
    }
    kept
}
