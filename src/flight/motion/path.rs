//! Where a moving shape is at any time, and the legs that it flies between two times.

use crate::geometry::Placement;
use crate::geometry::plane::{difference, length};
use crate::geometry::sweep::Course;
use crate::skill::{Route, Waypoint};
use crate::time::Nanos;

/// A straight stretch at an even speed, in the cast's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    /// Its place among those of a curve.
    pub number: u32,
    pub start: [f32; 2],
    pub travel: [f32; 2],
    pub begins: Nanos,
    pub ends: Nanos,
}

impl Stretch {
    /// How much of it is flown by `time`. Rounded down, so that a contact at that progress is due.
    #[inline(always)]
    pub fn progress(&self, time: Nanos) -> f32 {
        if time >= self.ends {
            return 1.0;
        }
        // Dropping the bits that an `f32` lacks rounds down.
        f64::from_bits(self.share(time).to_bits() & !0x1FFF_FFFF) as f32
    }

    #[inline(always)]
    fn share(&self, time: Nanos) -> f64 {
        // Through `i64`, which converts in one instruction.
        time.saturating_sub(self.begins) as i64 as f64 / (self.ends - self.begins) as i64 as f64
    }

    pub fn time(&self, progress: f32) -> Nanos {
        let nanos = f64::from(progress) * (self.ends - self.begins) as i64 as f64;
        // Rounded up, without the call that `ceil` is on a plain x86-64.
        self.begins + nanos as i64 as Nanos + Nanos::from((nanos as i64 as f64) < nanos)
    }

    pub fn point(&self, share: f64) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(self.start[axis]) + f64::from(self.travel[axis]) * share)
    }

    fn share_by(&self, time: Nanos) -> f64 {
        if time >= self.ends { 1.0 } else { self.share(time) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    /// What is left of the flight, if it goes on as it is. A curve uses only its times.
    pub ahead: Stretch,
    pub course: Course,
    /// Whether a tick has worked on it. From then on, it is where the last tick left it.
    pub is_under_way: bool,
    /// From when the last tick that asked for its legs swept it.
    pub since: Nanos,
    /// Where the target stood when a homing shape last turned.
    pub aimed_at: Option<[f32; 2]>,
}

impl Path {
    /// The time up to which contacts have been found, if the last tick was at `last`.
    pub fn swept(&self, last: Nanos) -> Nanos {
        if self.is_under_way { last } else { self.ahead.begins }
    }

    /// The stretches that are flown between two times.
    #[inline(always)]
    pub fn stretches(
        &self,
        route: &Route,
        [from, until]: [Nanos; 2],
        mut visit: impl FnMut(Stretch),
    ) {
        let Route::Curve(curve) = route else { return visit(self.ahead) };
        let Stretch { begins, ends, .. } = self.ahead;
        let time = |at: &Waypoint| begins + (at.share * (ends - begins) as f64 + 0.5) as Nanos;
        let passed = curve.waypoints[1..].partition_point(|end| time(end) < from);
        let last = curve.waypoints.len() - 2;
        for (pair, number) in curve.waypoints.windows(2).zip(0..).skip(passed.min(last)) {
            if time(&pair[0]) > until {
                break;
            }
            let travel = [0, 1].map(|axis| pair[1].point[axis] - pair[0].point[axis]);
            visit(Stretch {
                number,
                start: pair[0].point,
                travel,
                begins: time(&pair[0]),
                ends: time(&pair[1]),
            });
        }
    }

    /// The shape's origin, in the cast's frame.
    pub fn point(&self, route: &Route, time: Nanos) -> [f64; 2] {
        let mut point = [0.0; 2];
        self.stretches(route, [time; 2], |stretch| point = stretch.point(stretch.share_by(time)));
        point
    }

    pub fn radius(&self, time: Nanos) -> Option<f32> {
        let (Course::Widening([from, to]) | Course::Front([from, to])) = self.course else {
            return None;
        };
        Some(from + (to - from) * self.ahead.share_by(time) as f32)
    }

    /// Turns toward a target at `time`. While that stands, the leg stays, so that the tick's length
    /// cannot matter.
    pub fn aim(&mut self, time: Nanos, target: [f32; 2], placement: &Placement) {
        if self.aimed_at.replace(target) == Some(target) {
            return;
        }
        let start = self.point(&Route::InPlace, time);
        let [x, y] = placement.in_frame(difference(target, placement.position()));
        let heading = [x - start[0], y - start[1]];
        if heading != [0.0; 2] {
            self.turn(time, start, heading);
        }
    }

    /// Flies the rest of the range from `start`, which is where the shape is at `time`, along `heading`.
    pub fn turn(&mut self, time: Nanos, start: [f64; 2], heading: [f64; 2]) {
        let rest = length(self.ahead.travel.map(f64::from)) * (1.0 - self.ahead.share_by(time));
        let scale = rest / length(heading);
        if let (Course::Widening([_, end]), Some(radius)) = (self.course, self.radius(time)) {
            self.course = Course::Widening([radius, end]);
        }
        self.ahead = Stretch {
            start: start.map(|value| value as f32),
            travel: heading.map(|value| (value * scale) as f32),
            begins: time,
            ..self.ahead
        };
    }
}
