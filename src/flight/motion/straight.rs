//! A straight flight, at an even speed or one that changes, and its turns. A front is one that goes
//! nowhere, and only changes its radius.

use super::{Path, Stretch};
use crate::geometry::Placement;
use crate::geometry::plane::{difference, length, to_f32, turned};
use crate::skill::{Moving, Pace, Ramp};
use crate::time::Nanos;

impl Path {
    /// Straight ahead, and level.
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

    /// Lets the elevation go evenly so as to be `elevation` after `distance`.
    pub fn climb(&mut self, distance: f64, elevation: f32) {
        let (from, limit) = (f64::from(self.elevations[0]), f64::from(crate::limits::COORDINATE));
        if distance > 0.0 {
            let rise = (f64::from(elevation) - from) * (self.length() / distance);
            self.elevations[1] = (from + rise).clamp(-limit, limit) as f32;
        }
    }

    pub(super) fn length(&self) -> f64 {
        length(self.ahead.travel.map(f64::from))
    }

    /// How much of what is `ahead` is flown by `time`.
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

    /// The first time by which that much is flown.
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
        let knot = |step: u64| {
            if step > Ramp::STEPS { last } else { (launch + ramp.knot(step)).clamp(first, last) }
        };
        // A flight that takes no time still has a way to go.
        let first_step = if first == last {
            Ramp::STEPS
        } else {
            ramp.step(from.clamp(first, last - 1) - launch)
        };
        for step in first_step..=Ramp::STEPS {
            let (begins, ends) = (knot(step), knot(step + 1));
            let fractions = [
                if begins == first { 0.0 } else { self.fraction_at(begins) },
                self.fraction_at(ends),
            ];
            let [start, end] = fractions.map(|fraction| to_f32(self.ahead.point(fraction)));
            let (travel, size_change) =
                (to_f32(difference(end, start)), self.ahead.size_change.between(fractions));
            visit(&Stretch {
                number: step as u32,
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

    /// From a share of what is ahead on, which is flown at `time`, flies the rest of the range
    /// along the placement's facing. `start` is in its frame, and `in_world` is `start`
    /// again, on the right side of all walls.
    pub fn turn(
        &mut self,
        (time, fraction): (Nanos, f64),
        (start, in_world): ([f64; 2], [f32; 2]),
        placement: &Placement,
    ) {
        let travel = [self.length() * (1.0 - fraction), 0.0];
        let way = turned(travel, placement.facing());
        self.line = [in_world, [0, 1].map(|axis| (f64::from(in_world[axis]) + way[axis]) as f32)];
        self.elevations[0] += ((self.elevations[1] - self.elevations[0]) as f64 * fraction) as f32;
        let size_change = self.ahead.size_change.from(fraction);
        self.ahead = Stretch {
            start: to_f32(start),
            travel: to_f32(travel),
            begins: time,
            size_change,
            ..self.ahead
        };
    }
}
