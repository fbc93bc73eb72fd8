//! Where a shot will be over the next ticks.

use crate::CastHandle;
use crate::crowd::View;
use crate::flight::motion::{Stretch, chord};
use crate::flight::state::CastMut;
use crate::geometry::Envelope;
use crate::geometry::plane::{length, to_f32, turned};
use crate::geometry::sweep::Leg;
use crate::search::Span;
use crate::search::{LaneFilter, Probe};
use crate::simd::Lanes;
use crate::skill::{Curve, Route};
use crate::time::Nanos;
use crate::walls::Segment;

/// A box that slides along the x of its frame, and holds the shape until the plan runs out.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// For the shape where it is when the plan `begins`.
    pub probe: Probe,
    pub slide: Slide<f32>,
    /// Whether it holds the shape to the end of its way, even once it has run out.
    pub is_whole: bool,
    /// Whether it is known to meet no wall for as long as it holds the shape.
    pub is_clear: bool,
    pub begins: Nanos,
    /// Before this, the shot meets no wall and does not end.
    pub runs_out: Nanos,
}

/// How a box slides, in units and nanoseconds. It has its `speed` once it has accelerated.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide<T> {
    pub speed: T,
    pub first_speed: T,
    pub acceleration: T,
    pub accelerates_for: T,
    /// The farthest that it gets.
    pub length: T,
}

impl<V: Lanes> Slide<V> {
    #[inline(always)]
    pub fn distance(&self, time: V) -> V {
        let ramp = time.min(self.accelerates_for);
        let ramped = ramp * (self.first_speed + self.acceleration * ramp * 0.5);
        (ramped + (time - ramp) * self.speed).min(self.length)
    }
}

impl Plan {
    /// Whether its way comes near the box between two corners.
    pub fn passes(&self, [one, other]: [[f32; 2]; 2]) -> bool {
        let Probe { frame, envelope, .. } = self.probe;
        let reach = self.slide.length
            + length(envelope.centre.map(f64::from)) as f32
            + envelope.half[0]
            + envelope.half[1]
            + envelope.rounding;
        let is_near = |axis: usize, at: f32| {
            (at - at.clamp(one[axis].min(other[axis]), one[axis].max(other[axis]))).abs()
                <= 1.001 * reach
        };
        is_near(0, frame.x) && is_near(1, frame.y)
    }
    /// One that holds the shape at least between two times, if its way is known beforehand.
    #[inline(always)]
    pub fn new(cast: &mut CastMut, view: View, times: [Nanos; 2]) -> Option<Self> {
        let Stretch { begins, ends, .. } = cast.path.ahead;
        let can_plan = cast.path.is_under_way && begins < ends && cast.explained.is_empty();
        let mut plan = match cast.skill.moving()?.route {
            Route::Straight { .. } if can_plan => straight(cast),
            Route::Curve(ref curve) if can_plan => along_curve(cast, view, curve, times),
            _ => return None,
        };
        if cast.is_blocked_by_walls(view) {
            let times = [times[0], plan.runs_out];
            cast.find_corridor(view, times);
            if let Some(wall) = cast.next_wall(view, times) {
                // The time of a share of the way is rounded up.
                (plan.runs_out, plan.is_clear) = (wall.time.saturating_sub(1), false);
            }
        }
        Some(plan)
    }
}

#[inline(always)]
fn straight(cast: &CastMut) -> Plan {
    let Stretch { start, travel, begins, ends, size_change, .. } = cast.path.ahead;
    let leg = Leg::new(&cast.skill.shape, &cast.placement, [start, travel], size_change);
    let mut probe =
        Probe { frame: leg.frame, envelope: leg.shape_envelope(), filter: cast.lane_filter() };
    let mut slide = Slide {
        speed: travel[0] / (ends - begins) as i64 as f32,
        length: travel[0],
        ..Slide::default()
    };
    if let Some((ramp, launch)) = cast.path.ramp {
        let [first, last] = ramp.speeds.map(|speed| speed / 1e9);
        let passed = (begins - launch).min(ramp.lasts);
        slide.acceleration = (last - first) / ramp.lasts.max(1) as f32;
        slide.first_speed = first + slide.acceleration * passed as f32;
        (slide.speed, slide.accelerates_for) = (last, (ramp.lasts - passed) as f32);
        // It flies the ramp in steps of even speed.
        probe.envelope = probe.envelope.grown(1e-3 * (travel[0] + cast.request.range));
    }
    Plan { probe, slide, is_whole: true, is_clear: true, begins, runs_out: ends }
}

fn along_curve(cast: &mut CastMut, view: View, curve: &Curve, times: [Nanos; 2]) -> Plan {
    let (Stretch { start, travel, begins, ends, .. }, stray) =
        chord(curve, &cast.path.ahead, times);
    let (start, way) = (start.map(f64::from), travel.map(f64::from));
    let (distance, reach) = (length(way), cast.skill.shape.reach_at(&cast.placement));
    let heading = if distance > 0.0 { way.map(|value| value / distance) } else { [1.0, 0.0] };
    let slack = stray + 1e-4 * (length(start) + distance + f64::from(reach));
    if cast.is_blocked_by_walls(view) {
        let ends =
            [start, [start[0] + way[0], start[1] + way[1]]].map(|end| cast.placement.in_world(end));
        cast.find_corridor_along(view, &Segment::new(ends, [0.0; 2], None), 1.0, slack as f32);
    }
    let centre = to_f32(turned(start, [heading[0], -heading[1]]));
    Plan {
        probe: Probe {
            frame: cast.placement.frame.turned(heading),
            envelope: Envelope::disc(centre, reach + slack as f32),
            filter: cast.lane_filter(),
        },
        slide: Slide {
            speed: (distance / (ends - begins).max(1) as f64) as f32,
            length: distance as f32,
            ..Slide::default()
        },
        is_whole: ends == cast.path.ahead.ends,
        is_clear: true,
        begins,
        runs_out: ends,
    }
}

impl CastMut<'_> {
    #[inline]
    fn lane_filter(&self) -> LaneFilter {
        LaneFilter::of(&self.skill.targeting.layers.and(&self.request.filters.layers))
    }
}

/// What a shot's plan knows of this tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlanHints {
    /// Where [`Search::found`] has all the bodies near its way.
    pub near: Option<Span>,
    /// Whether the plan holds beyond the tick.
    pub is_planned: bool,
    /// Whether it meets no wall in the tick.
    pub is_clear: bool,
}

/// A shot that is to be swept, and what its plan knows.
pub(crate) type DueShot = (CastHandle, PlanHints);
