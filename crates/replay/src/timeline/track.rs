//! A shape's pose and size over time, local to its pose at the launch.

use super::geometry::{Transform, bounding_box, douglas_peucker};
use kurbo::{Point, Vec2};

/// How far a drawn track may stray from the flown one, as a share of its extent.
const TOLERANCE: f64 = 3e-4;

/// A keyframe. Every field is interpolated linearly between two waypoints.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Waypoint {
    pub time: f64,
    pub point: Point,
    /// In radians, and beyond a whole turn if the shape has made one.
    pub angle: f64,
    pub scale: f64,
    /// The radius of a widening circle or a front; otherwise 0.
    pub radius: f64,
    /// The length of a shape that reaches for a point; otherwise 0.
    pub aim: f64,
}

impl Waypoint {
    /// From the shape's coordinates to the track's.
    pub fn transform(&self) -> Transform {
        Transform { origin: self.point, facing: Vec2::from_angle(self.angle) * self.scale }
    }

    pub fn has_same_pose(&self, other: &Self) -> bool {
        *self == Self { time: self.time, ..*other }
    }

    pub(super) fn lerp(&self, to: &Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * share;
        Self {
            time: mix(self.time, to.time),
            point: self.point.lerp(to.point, share),
            angle: mix(self.angle, to.angle),
            scale: mix(self.scale, to.scale),
            radius: mix(self.radius, to.radius),
            aim: mix(self.aim, to.aim),
        }
    }

    fn at_time(&self, to: &Self, time: f64) -> Self {
        let lasts = (to.time - self.time).max(f64::MIN_POSITIVE);
        self.lerp(to, ((time - self.time) / lasts).clamp(0.0, 1.0))
    }
}

/// The interpolated waypoint at a time. The track must not be empty.
pub fn at(track: &[Waypoint], time: f64) -> Waypoint {
    let next = track.partition_point(|at| at.time <= time);
    let from = &track[next.saturating_sub(1)];
    track.get(next).map_or(*from, |to| from.at_time(to, time))
}

/// Drops the waypoints that make no visible difference to a shape of this reach. It also rounds
/// away the noise of the world's `f32`, so that equal casts have equal tracks and share their
/// paths.
pub fn simplified(track: &[Waypoint], reach: f64) -> Vec<Waypoint> {
    let extent = bounding_box(track.iter().map(|at| at.point)).size().max_side();
    let mut kept = douglas_peucker(track, TOLERANCE * extent.max(reach), |at, [from, to]| {
        let even = from.at_time(to, at.time);
        let grown = (at.radius - even.radius).abs() + (at.aim - even.aim).abs();
        let turned = (at.angle - even.angle).abs() * at.scale + (at.scale - even.scale).abs();
        at.point.distance(even.point) + grown + turned * reach
    });
    let grid = (extent.log2().floor() - 13.0).exp2();
    let snap = |value: f64| (value / grid).round() * grid;
    for at in kept.iter_mut().filter(|_| extent > 0.0) {
        at.point = Point::new(snap(at.point.x), snap(at.point.y));
    }
    kept
}
