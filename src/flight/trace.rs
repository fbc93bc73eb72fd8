//! Where the casts have been within a tick, for tools that draw them.

use super::context::Tick;
use super::hit::Moment;
use super::motion::TickView;
use super::state::{CastMut, Casts, Phase};
use crate::time::Nanos;
use crate::{CastHandle, Whereabouts};
use std::collections::HashMap;
use std::time::Duration;

#[derive(Clone, Default)]
pub(super) struct Trace {
    /// The points of the last tick.
    pub points: Vec<(Duration, Whereabouts)>,
    /// The time up to which each shape in flight is traced.
    reached: HashMap<CastHandle, Nanos>,
}

impl Tick<'_> {
    #[inline(always)]
    pub fn trace_flight(&self, trace: &mut Option<Box<Trace>>, cast: &CastMut, time: Nanos) {
        if let Some(trace) = trace.as_mut().filter(|_| matches!(cast.phase, Phase::Flying)) {
            self.trace(trace, cast, time);
        }
    }

    /// Adds a cast's current position to the trace, or for a shape in flight, its path up to
    /// `time`.
    #[cold]
    pub fn trace(&self, trace: &mut Trace, cast: &CastMut, time: Nanos) {
        let Some(moving) = cast.skill.moving().filter(|_| matches!(cast.phase, Phase::Flying))
        else {
            return self.add_point(trace, cast, time);
        };
        let reached = trace.reached.insert(cast.handle, time);
        let from = reached.unwrap_or(cast.path.ahead.begins).min(time);
        cast.path.stretches(moving, [from, time], &mut |stretch| {
            if reached < Some(stretch.begins) && stretch.begins < time {
                self.add_point(trace, cast, stretch.begins);
            }
        });
        self.add_point(trace, cast, time);
    }

    #[cold]
    pub fn trace_end_of_tick(&self, trace: &mut Trace, casts: &mut Casts) {
        trace.reached.retain(|&cast, _| casts.get(cast).is_some());
        for mut cast in casts.iter_mut().map(|entry| entry.cast_mut()) {
            self.shared.areas.sync_flight(&mut cast);
            if cast.is_launched && matches!(cast.phase, Phase::Flying | Phase::Testing { .. }) {
                self.trace(trace, &cast, self.clock.now);
            }
        }
    }

    fn add_point(&self, trace: &mut Trace, cast: &CastMut, time: Nanos) {
        let mut whereabouts = cast.whereabouts(cast.skill, time, self.epoch);
        if cast.anchor.is_some() && matches!(cast.phase, Phase::Flying) {
            let TickView { view, clock } = self.tick_view_after(cast, time.saturating_sub(1));
            let moment = Moment {
                fraction: clock.walked(time),
                is_contact: true,
                ..Moment::at_cast(cast, view, time)
            };
            let frame = cast.facing_at(&moment);
            whereabouts.position = frame.origin();
            whereabouts.facing = [frame.cos, frame.sin];
        }
        let point = (self.epoch.to_caller_time(time), whereabouts);
        if trace.points.last() != Some(&point) {
            trace.points.push(point);
        }
    }
}
