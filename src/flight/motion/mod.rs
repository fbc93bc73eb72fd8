//! The ways in which a shape moves, one file each.
//!
//! A [`Path`] is the rest of a flight. Each motion cuts it into [`Stretch`]es of constant velocity,
//! and a stretch within one tick becomes a [`Leg`], which is all that the solver sees.

mod curve;
mod homing;
mod straight;
mod swing;

use crate::crowd::View;
use crate::geometry::Placement;
use crate::geometry::plane::unit_vector;
use crate::geometry::sweep::{Leg, SizeChange};
use crate::skill::{Definition, Moving, Ramp, Route};
use crate::time::{self, Nanos};
pub(super) use curve::chord;

/// The time span of one tick, during which the bodies walk.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    pub last: Nanos,
    pub now: Nanos,
}

/// One tick, current or past: the crowd with its walks, and their time span.
#[derive(Clone, Copy)]
pub(crate) struct TickView<'a> {
    pub view: View<'a>,
    pub clock: Clock,
}

impl Clock {
    /// The fraction of the tick that has passed at `time`.
    #[inline(always)]
    pub fn walked(self, time: Nanos) -> f32 {
        time::fraction([self.last, self.now], time)
    }
}

/// A part of a flight at constant velocity, in the cast's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub begins: Nanos,
    pub ends: Nanos,
    pub start: [f32; 2],
    pub travel: [f32; 2],
    pub size_change: SizeChange,
    /// The swing's angle at the two ends, in degrees.
    pub swung: [f32; 2],
    /// The stretch's position in the flight's sequence.
    pub index: u32,
}

impl Stretch {
    /// A stretch in which the shape does not move.
    pub const fn in_place([begins, ends]: [Nanos; 2], size_change: SizeChange) -> Self {
        Self {
            begins,
            ends,
            start: [0.0; 2],
            travel: [0.0; 2],
            size_change,
            swung: [0.0; 2],
            index: 0,
        }
    }

    /// The fraction flown by `time`. Rounded down, so that a contact at this progress is never
    /// later than `time`.
    #[inline(always)]
    fn progress(&self, time: Nanos) -> f32 {
        // Dropping the bits that an `f32` lacks rounds down.
        f64::from_bits(self.fraction_at(time).to_bits() & !0x1FFF_FFFF) as f32
    }

    #[inline(always)]
    pub fn fraction_at(&self, time: Nanos) -> f64 {
        if time >= self.ends {
            return 1.0;
        }
        // Through `i64`, which converts in one instruction.
        time.saturating_sub(self.begins) as i64 as f64 / (self.ends - self.begins) as i64 as f64
    }

    /// The time at `fraction`, rounded up. Avoids `ceil`, which is a library call on baseline
    /// x86-64.
    #[inline]
    pub fn time(&self, fraction: f64) -> Nanos {
        let nanos = fraction * (self.ends - self.begins) as i64 as f64;
        self.begins + nanos as i64 as Nanos + Nanos::from((nanos as i64 as f64) < nanos)
    }

    #[inline]
    pub fn point(&self, fraction: f64) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(self.start[axis]) + f64::from(self.travel[axis]) * fraction)
    }

    /// The leg between two times, which must lie within this stretch.
    #[inline(always)]
    pub fn leg<'a>(
        &self,
        skill: &'a Definition,
        placement: &Placement,
        clock: Clock,
        [from, to]: [Nanos; 2],
    ) -> Leg<'a> {
        let mut leg =
            Leg::new(&skill.shape, placement, [self.start, self.travel], self.size_change);
        if self.swung != [0.0; 2] {
            leg.frame = leg.frame.turned(unit_vector(self.swung[0].into()));
            leg.turn = (self.swung[1] - self.swung[0]).to_radians();
        }
        leg.window =
            [if from > self.begins { self.progress(from) } else { 0.0 }, self.progress(to)];
        leg.walked = [clock.walked(from), clock.walked(to)];
        leg
    }
}

/// Where a moving shape is at any time, unless it is steered or bounces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    /// The rest of the flight, from its last turn. A curve and a swing use only the times.
    pub ahead: Stretch,
    /// Whether a tick has swept this path. From then on, the shape is where the last tick left it.
    pub is_under_way: bool,
    /// Whether a homing shape has lost its target, and flies on.
    pub has_lost_target: bool,
    /// Whether the elevation changes along the path.
    pub climbs: bool,
    pub bounces_left: u32,
    /// What a curve's size is multiplied by, so that it ends at its `to`.
    pub curve_scale: f32,
    /// The start time of the latest sweep.
    pub since: Nanos,
    /// The acceleration, and its start time.
    pub ramp: Option<(Ramp, Nanos)>,
    /// The ends of `ahead` in world space, for ray casts against walls, and the elevations there.
    pub line: [[f32; 2]; 2],
    pub elevations: [f32; 2],
    /// Where the target stood, with its elevation, when a homing shape last turned.
    pub aimed_at: Option<[f32; 3]>,
}

impl Path {
    /// The placeholder for a shape that does not move.
    pub const NONE: Self = Self {
        ahead: Stretch::in_place([0; 2], SizeChange::Rigid),
        is_under_way: false,
        has_lost_target: false,
        climbs: false,
        bounces_left: 0,
        curve_scale: 1.0,
        since: 0,
        ramp: None,
        line: [[0.0; 2]; 2],
        elevations: [0.0; 2],
        aimed_at: None,
    };

    /// The time up to which contacts have been found, if the last tick was at `last`.
    pub fn swept_until(&self, last: Nanos) -> Nanos {
        if self.is_under_way { last.max(self.ahead.begins) } else { self.ahead.begins }
    }

    /// Visits the stretches that are flown between two times.
    #[inline]
    pub fn stretches(&self, moving: &Moving, times: [Nanos; 2], visit: &mut dyn FnMut(&Stretch)) {
        match (&moving.route, self.ramp) {
            (Route::Curve(curve), _) => curve::stretches(curve, self, times, visit),
            (Route::Swing { degrees }, _) => swing::stretches(*degrees, &self.ahead, times, visit),
            (Route::Straight { .. } | Route::Homing { .. } | Route::Front { .. }, Some(ramp)) => {
                self.ramped_stretches(ramp, times, visit)
            }
            (Route::Straight { .. } | Route::Homing { .. } | Route::Front { .. }, None) => {
                visit(&self.ahead)
            }
        }
    }

    /// Like `stretches`, but split at the start of the tick, and each with its times. A cast that
    /// was started in the past sees the bodies stand still until then, and walk afterwards.
    pub fn stretches_by_tick(
        &self,
        moving: &Moving,
        clock: Clock,
        [mut from, until]: [Nanos; 2],
        visit: &mut dyn FnMut(&Stretch, [Nanos; 2]),
    ) {
        loop {
            let to = if from < clock.last { until.min(clock.last) } else { until };
            self.stretches(moving, [from, to], &mut |stretch| {
                visit(stretch, [from.max(stretch.begins), to.min(stretch.ends)]);
            });
            if to == until {
                return;
            }
            from = to;
        }
    }

    /// The shape's origin, in the cast's frame.
    #[inline]
    pub fn point(&self, moving: &Moving, time: Nanos) -> [f64; 2] {
        let mut point = [0.0; 2];
        self.stretches(moving, [time; 2], &mut |stretch| {
            point = stretch.point(stretch.fraction_at(time))
        });
        point
    }

    /// How far the shape has swung, in degrees.
    pub fn swung(&self, moving: &Moving, time: Nanos) -> f64 {
        let Route::Swing { degrees } = moving.route else { return 0.0 };
        f64::from(degrees) * self.ahead.fraction_at(time)
    }

    pub fn radius(&self, time: Nanos) -> Option<f32> {
        self.ahead.size_change.radius(self.fraction_at(time))
    }

    #[inline]
    pub fn elevation(&self, time: Nanos) -> f32 {
        let [from, to] = self.elevations;
        if from == to { from } else { from + ((to - from) as f64 * self.fraction_at(time)) as f32 }
    }

    /// Visits the straight segments that the origin follows between two times, each with the
    /// fractions of it at those times.
    #[inline]
    pub fn segments(
        &self,
        moving: &Moving,
        placement: &Placement,
        times: [Nanos; 2],
        visit: &mut impl FnMut(&Self, [f64; 2]),
    ) {
        match &moving.route {
            Route::Curve(curve) => self.stretches(moving, times, &mut |stretch| {
                let path = Self {
                    ahead: *stretch,
                    line: curve::line(curve, self, stretch, placement),
                    ..*self
                };
                visit(&path, path.window(times));
            }),
            Route::Straight { .. } | Route::Homing { .. } => visit(self, self.window(times)),
            Route::Front { .. } | Route::Swing { .. } => {}
        }
    }

    #[inline]
    pub fn window(&self, [from, to]: [Nanos; 2]) -> [f64; 2] {
        [if from > self.ahead.begins { self.fraction_at(from) } else { 0.0 }, self.fraction_at(to)]
    }
}
