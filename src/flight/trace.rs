//! Where the casts have been within a tick, for tools that draw them.

use super::hit::Moment;
use super::state::{Active, Casts, Phase};
use super::tick::Tick;
use crate::time::Nanos;
use crate::{CastHandle, Flights, Whereabouts};
use std::collections::HashMap;
use std::time::Duration;

#[derive(Clone, Default)]
pub(super) struct Trace {
    /// Of the last tick.
    pub points: Vec<(Duration, Whereabouts)>,
    /// The time up to which each shape in flight is traced.
    reached: HashMap<CastHandle, Nanos>,
}

impl Flights {
    /// Turns the [trace](Self::trace) on or off. It changes no event. It is meant for tools that
    /// draw casts, and allocates.
    pub fn set_tracing(&mut self, is_on: bool) {
        self.scratch.trace = is_on.then(|| self.scratch.trace.take().unwrap_or_default());
    }

    /// Where the casts were during the last tick, if [tracing](Self::set_tracing) is on. Unlike
    /// [`iter`](Self::iter), it shows the bends between two ticks, and casts that lasted less than one.
    ///
    /// A cast's points come in the order of time: its launch, even one that fails, its tests, and
    /// the end of the tick. A moving shape has enough of them that it moves and turns evenly from
    /// each to the next, and two at a bounce. Where a locked shot or a hop lands is in the events.
    pub fn trace(&self) -> &[(Duration, Whereabouts)] {
        self.scratch.trace.as_ref().map_or(&[], |trace| &trace.points)
    }
}

impl Tick<'_> {
    #[inline(always)]
    pub fn trace_flight(&self, trace: &mut Option<Box<Trace>>, cast: &Active, time: Nanos) {
        if let Some(trace) = trace.as_mut().filter(|_| matches!(cast.phase, Phase::Flying)) {
            self.trace(trace, cast, time);
        }
    }

    /// Traces a cast as it stands, or a shape in flight up to `time`.
    #[cold]
    pub fn trace(&self, trace: &mut Trace, cast: &Active, time: Nanos) {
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
        for mut cast in casts.iter_mut().map(|entry| entry.active()) {
            self.shared.areas.update(&mut cast);
            if cast.is_launched && matches!(cast.phase, Phase::Flying | Phase::Testing { .. }) {
                self.trace(trace, &cast, self.clock.now);
            }
        }
    }

    fn add_point(&self, trace: &mut Trace, cast: &Active, time: Nanos) {
        let mut seen = cast.whereabouts(cast.skill, time, self.epoch);
        if cast.anchor.is_some() && matches!(cast.phase, Phase::Flying) {
            let (view, clock) = self.walks_after(cast, time.saturating_sub(1));
            let moment = Moment {
                share: clock.walked(time),
                is_contact: true,
                ..Moment::at_cast(cast, view, time)
            };
            let frame = cast.facing_at(&moment);
            (seen.position, seen.facing) = (frame.origin(), [frame.cos, frame.sin]);
        }
        let point = (self.epoch.callers(time), seen);
        if trace.points.last() != Some(&point) {
            trace.points.push(point);
        }
    }
}
