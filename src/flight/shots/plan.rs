//! A shot's plan: a cheap bound on where it will be over the next ticks.

use crate::CastHandle;
use crate::crowd::View;
use crate::flight::motion::{Stretch, chord};
use crate::flight::state::CastMut;
use crate::geometry::Envelope;
use crate::geometry::SAFETY_FACTOR;
use crate::geometry::plane::{length, to_f32, turned};
use crate::geometry::sweep::Leg;
use crate::search::Span;
use crate::search::{LaneFilter, Probe};
use crate::simd::Lanes;
use crate::skill::{Curve, Route};
use crate::time::Nanos;
use crate::walls::Segment;

/// A box that slides along the x axis of its frame, and contains the shape until the plan expires.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// The box at the time `begins`.
    pub probe: Probe,
    pub slide: Slide<f32>,
    /// Whether the box contains the shape to the end of its path, even after the plan expires.
    pub covers_whole_path: bool,
    /// Whether the shot is known to meet no wall for as long as the box contains it.
    pub is_wall_free: bool,
    pub begins: Nanos,
    /// Before this, the shot meets no wall, does not pulse and does not end.
    pub expires: Nanos,
}

/// The box's motion, in units and nanoseconds. `speed` applies once the acceleration is over.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide<T> {
    pub speed: T,
    pub first_speed: T,
    pub acceleration: T,
    pub accelerates_for: T,
    /// The total distance.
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
    /// Whether the plan's path may come near the AABB with these corners.
    pub fn may_reach(&self, [one, other]: [[f32; 2]; 2]) -> bool {
        let Probe { frame, envelope, .. } = self.probe;
        let reach = self.slide.length
            + length(envelope.centre.map(f64::from)) as f32
            + envelope.half[0]
            + envelope.half[1]
            + envelope.rounding;
        let is_near = |axis: usize, at: f32| {
            (at - at.clamp(one[axis].min(other[axis]), one[axis].max(other[axis]))).abs()
                <= SAFETY_FACTOR * reach
        };
        is_near(0, frame.x) && is_near(1, frame.y)
    }

    /// A plan that covers at least `times`, or `None` if the path is not known in advance.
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
            let times = [times[0], plan.expires];
            cast.find_corridor(view, times);
            if let Some(wall) = cast.next_wall(view, times) {
                // Expire 1 ns early, since the wall's time was rounded up.
                plan.expires = wall.time.saturating_sub(1);
                plan.is_wall_free = false;
            }
        }
        plan.expires = plan.expires.min(cast.next_pulse);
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
        slide.speed = last;
        slide.accelerates_for = (ramp.lasts - passed) as f32;
        /// Covers the error of flying the ramp in steps of constant speed. A fraction of the
        /// distance.
        const RAMP_PADDING: f32 = 1e-3;
        probe.envelope = probe.envelope.grown(RAMP_PADDING * (travel[0] + cast.request.range));
    }
    Plan { probe, slide, covers_whole_path: true, is_wall_free: true, begins, expires: ends }
}

fn along_curve(cast: &mut CastMut, view: View, curve: &Curve, times: [Nanos; 2]) -> Plan {
    let (Stretch { start, travel, begins, ends, .. }, deviation) = chord(curve, &cast.path, times);
    let start = start.map(f64::from);
    let along = travel.map(f64::from);
    let distance = length(along);
    let reach = cast.skill.shape.reach_at(&cast.placement);
    let heading = if distance > 0.0 { along.map(|value| value / distance) } else { [1.0, 0.0] };
    /// Covers rounding, as a fraction of the distances involved.
    const PADDING: f64 = 1e-4;
    let slack = deviation + PADDING * (length(start) + distance + f64::from(reach));
    if cast.is_blocked_by_walls(view) {
        let ends = [start, [start[0] + along[0], start[1] + along[1]]]
            .map(|end| cast.placement.in_world(end));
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
        covers_whole_path: ends == cast.path.ahead.ends,
        is_wall_free: true,
        begins,
        expires: ends,
    }
}

impl CastMut<'_> {
    #[inline]
    fn lane_filter(&self) -> LaneFilter {
        LaneFilter::of(&self.skill.targeting.layers.and(&self.request.filters.layers))
    }
}

/// What the broad phase already knows about a shot in this tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlanHints {
    /// The span of `Search::found` that has all the bodies near the shot's path.
    pub near: Option<Span>,
    /// Whether the plan lasts beyond this tick.
    pub is_planned: bool,
    /// Whether the shot meets no wall in this tick.
    pub is_wall_free: bool,
}

/// A shot that must be swept in this tick.
pub(crate) type DueShot = (CastHandle, PlanHints);
