//! A straight flight, with or without acceleration, and its turns. A wave front is a straight
//! flight with no travel, whose radius changes.

use super::{Path, Stretch};
use crate::geometry::Placement;
use crate::geometry::plane::{difference, length, to_f32, turned};
use crate::skill::{Moving, Pace, Ramp};
use crate::time::Nanos;

impl Path {
    /// A level path along the placement's facing.
    #[inline]
    pub fn new(moving: &Moving, pace: Pace, launch: Nanos, placement: &Placement) -> Self {
        let travel = [if moving.range().is_some() { pace.distance as f32 } else { 0.0 }, 0.0];
        let times = [launch, launch.saturating_add(pace.lasts)];
        Self {
            ahead: Stretch { travel, ..Stretch::in_place(times, moving.size_change) },
            bounces_left: moving.bounces,
            since: launch,
            ramp: pace.ramp.map(|ramp| (ramp, launch)),
            line: [placement.position(), placement.in_world(travel.map(f64::from))],
            elevations: [placement.elevation; 2],
            ..Self::NONE
        }
    }

    /// Sets the slope so that the shape is at `elevation` after `distance`.
    pub fn climb(&mut self, distance: f64, elevation: f32) {
        let from = f64::from(self.elevations[0]);
        let limit = f64::from(crate::limits::COORDINATE);
        if distance > 0.0 {
            let rise = (f64::from(elevation) - from) * (self.length() / distance);
            self.elevations[1] = (from + rise).clamp(-limit, limit) as f32;
        }
    }

    pub(super) fn length(&self) -> f64 {
        length(self.ahead.travel.map(f64::from))
    }

    /// The fraction of `ahead` that is flown by `time`.
    #[inline]
    pub fn fraction_at(&self, time: Nanos) -> f64 {
        let Stretch { begins, ends, .. } = self.ahead;
        let Some((ramp, launch)) = self.ramp.filter(|_| time < ends) else {
            return self.ahead.fraction_at(time);
        };
        let [start, now, end] =
            [begins, time.max(begins), ends].map(|time| ramp.distance(time - launch));
        if start < end { (now - start) / (end - start) } else { 0.0 }
    }

    /// The first time by which `fraction` of `ahead` is flown.
    pub fn time_of(&self, fraction: f64) -> Nanos {
        if self.ramp.is_none() {
            return self.ahead.time(fraction);
        }
        let (mut early, mut late) = (self.ahead.begins, self.ahead.ends);
        while early < late {
            let middle = early + (late - early) / 2;
            if self.fraction_at(middle) < fraction { early = middle + 1 } else { late = middle }
        }
        late
    }

    pub(super) fn ramped_stretches(
        &self,
        (ramp, launch): (Ramp, Nanos),
        [from, until]: [Nanos; 2],
        visit: &mut dyn FnMut(&Stretch),
    ) {
        let Stretch { begins: first, ends: last, .. } = self.ahead;
        let step_start = |step: u64| {
            if step > Ramp::STEPS {
                last
            } else {
                (launch + ramp.step_start(step)).clamp(first, last)
            }
        };
        // A flight that takes no time still has a distance to cover.
        let first_step = if first == last {
            Ramp::STEPS
        } else {
            ramp.step(from.clamp(first, last - 1) - launch)
        };
        for step in first_step..=Ramp::STEPS {
            let (begins, ends) = (step_start(step), step_start(step + 1));
            let fractions = [
                if begins == first { 0.0 } else { self.fraction_at(begins) },
                self.fraction_at(ends),
            ];
            let [start, end] = fractions.map(|fraction| to_f32(self.ahead.point(fraction)));
            let travel = to_f32(difference(end, start));
            let size_change = self.ahead.size_change.between(fractions);
            visit(&Stretch {
                index: step as u32,
                begins,
                ends,
                start,
                travel,
                size_change,
                ..self.ahead
            });
            if ends >= until {
                break;
            }
        }
    }

    /// Redirects the rest of the flight along the placement's facing, from `time`, when `fraction`
    /// of `ahead` is flown. `start` is the turning point in the placement's frame. `in_world` is
    /// the same point in world space, on the near side of all walls.
    pub fn turn(
        &mut self,
        time: Nanos,
        fraction: f64,
        start: [f64; 2],
        in_world: [f32; 2],
        placement: &Placement,
    ) {
        let travel = [self.length() * (1.0 - fraction), 0.0];
        let world_travel = turned(travel, placement.facing());
        self.line =
            [in_world, [0, 1].map(|axis| (f64::from(in_world[axis]) + world_travel[axis]) as f32)];
        self.elevations[0] += ((self.elevations[1] - self.elevations[0]) as f64 * fraction) as f32;
        let size_change = self.ahead.size_change.rest_from(fraction);
        self.ahead = Stretch {
            start: to_f32(start),
            travel: to_f32(travel),
            begins: time,
            size_change,
            ..self.ahead
        };
    }
}
