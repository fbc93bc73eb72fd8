//! Where a shot will be over the next ticks.

use super::{Needs, Shots};
use crate::CastHandle;
use crate::crowd::View;
use crate::flight::motion::{Stretch, chord};
use crate::flight::state::Active;
use crate::geometry::plane::{length, narrow, turned};
use crate::geometry::sweep::Leg;
use crate::geometry::{Envelope, Frame};
use crate::search::{LaneFilter, Probe};
use crate::skill::{Curve, Route};
use crate::time::Nanos;

/// A box that slides along the x of its frame, and holds the shape until the plan runs out.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// For the shape where it is when the plan `begins`.
    probe: Probe,
    /// In units a nanosecond. It has the `speed` after it has accelerated for so many nanoseconds.
    speed: f32,
    first_speed: f32,
    acceleration: f32,
    accelerates: f32,
    /// The farthest that it slides.
    length: f32,
    /// Whether it holds the shape to the end of its way, even once it has run out.
    pub is_whole: bool,
    /// Whether it is known to meet no wall to the end of its way.
    pub is_clear: bool,
    begins: Nanos,
    /// Before this, the shot meets no wall and does not end.
    pub runs_out: Nanos,
    pub cast: CastHandle,
}

impl Plan {
    pub fn none(cast: CastHandle) -> Self {
        let probe = Probe {
            frame: Frame::IDENTITY,
            envelope: Envelope::disc([0.0; 2], 0.0),
            filter: LaneFilter::OPEN,
        };
        Self {
            probe,
            speed: 0.0,
            first_speed: 0.0,
            acceleration: 0.0,
            accelerates: 0.0,
            length: 0.0,
            is_whole: false,
            is_clear: false,
            begins: 0,
            runs_out: 0,
            cast,
        }
    }

    #[inline(always)]
    pub fn probe_between(&self, from: Nanos, until: Nanos) -> Probe {
        let flown = |time: Nanos| {
            // Through `i64`, which converts in one instruction.
            let time = time.saturating_sub(self.begins) as i64 as f32;
            let ramp = if time < self.accelerates { time } else { self.accelerates };
            let distance = ramp * (self.first_speed + self.acceleration * ramp / 2.0)
                + (time - ramp) * self.speed;
            if distance < self.length { distance } else { self.length }
        };
        Probe { envelope: self.probe.envelope.slid_ahead(flown(from), flown(until)), ..self.probe }
    }

    /// Whether its way comes near the box between two corners.
    pub fn passes(&self, [one, other]: [[f32; 2]; 2]) -> bool {
        let Probe { frame, envelope, .. } = self.probe;
        let reach = self.length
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
}

impl Shots {
    /// Plans the flight of a shot from a time on, up to which it has been swept.
    #[inline]
    pub fn plan(&mut self, cast: &Active, view: View, from: Nanos) {
        let Some(moving) = cast.skill.moving() else { return };
        let Stretch { begins, ends, .. } = cast.path.ahead;
        let can_plan = cast.path.is_under_way && begins < ends && cast.watched.is_empty();
        let mut plan = match moving.route {
            Route::Straight { .. } if can_plan => straight(cast),
            Route::Curve(ref curve) if can_plan => along_curve(cast, curve, from),
            _ => return self.insert(Needs::Sweep, Plan::none(cast.handle)),
        };
        plan.is_clear = plan.is_whole;
        if cast.minds_walls(view)
            && let Some((time, ..)) = cast.next_wall(view, [from, plan.runs_out])
        {
            // The time of a share of the way is rounded up.
            (plan.runs_out, plan.is_clear) = (time.saturating_sub(1), false);
        }
        self.insert(if moving.hits_path { Needs::Probe } else { Needs::Nothing }, plan);
    }
}

#[inline]
fn straight(cast: &Active) -> Plan {
    let Stretch { start, travel, begins, ends, course, .. } = cast.path.ahead;
    let leg = Leg::new(&cast.skill.shape, &cast.placement, [start, travel], course);
    let mut plan = Plan {
        probe: Probe {
            frame: leg.frame,
            envelope: leg.shape_envelope(),
            filter: cast.lane_filter(),
        },
        speed: travel[0] / (ends - begins) as i64 as f32,
        length: travel[0],
        is_whole: true,
        begins,
        runs_out: ends,
        ..Plan::none(cast.handle)
    };
    if let Some((ramp, launch)) = cast.path.ramp {
        let ([first, last], passed) =
            (ramp.speeds.map(|speed| speed / 1e9), (begins - launch).min(ramp.lasts));
        plan.acceleration = (last - first) / ramp.lasts.max(1) as f32;
        plan.first_speed = first + plan.acceleration * passed as f32;
        (plan.speed, plan.accelerates) = (last, (ramp.lasts - passed) as f32);
        // It flies the ramp in steps of even speed.
        plan.probe.envelope = plan.probe.envelope.grown(1e-3 * (travel[0] + cast.request.range));
    }
    plan
}

fn along_curve(cast: &Active, curve: &Curve, from: Nanos) -> Plan {
    let (Stretch { start, travel, begins, ends, .. }, stray) = chord(curve, &cast.path.ahead, from);
    let (start, way) = (start.map(f64::from), travel.map(f64::from));
    let (distance, reach) = (length(way), cast.skill.shape.reach_at(&cast.placement));
    let heading = if distance > 0.0 { way.map(|value| value / distance) } else { [1.0, 0.0] };
    let slack = stray + 1e-4 * (length(start) + distance + f64::from(reach));
    let centre = narrow(turned(start, [heading[0], -heading[1]]));
    Plan {
        probe: Probe {
            frame: cast.placement.frame.turned(heading),
            envelope: Envelope::disc(centre, reach + slack as f32),
            filter: cast.lane_filter(),
        },
        speed: (distance / (ends - begins).max(1) as f64) as f32,
        length: distance as f32,
        is_whole: ends == cast.path.ahead.ends && begins <= from,
        begins,
        runs_out: if begins <= from { ends } else { from },
        ..Plan::none(cast.handle)
    }
}

impl Active<'_> {
    #[inline]
    fn lane_filter(&self) -> LaneFilter {
        LaneFilter::of(&self.skill.targeting.layers.and(&self.request.rules.layers))
    }
}
