//! The span of one tick, and the jobs that a moving shape has within it.

use super::path::{Path, Stretch};
use super::state::Flight;
use super::time::Nanos;
use crate::query::Job;

/// The bodies' walks take from `last` to `now`.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub last: Nanos,
    pub now: Nanos,
}

impl Clock {
    #[inline(always)]
    fn walked(self, time: Nanos) -> f32 {
        if time >= self.now || self.last == self.now {
            1.0
        } else if time <= self.last {
            0.0
        } else {
            ((time - self.last) as f64 / (self.now - self.last) as f64) as f32
        }
    }

    /// Visits the jobs of a flight between two times, each with its stretch and its own times.
    #[inline(always)]
    pub fn jobs<'a>(
        self,
        flight: &'a Flight,
        path: &Path,
        [mut from, until]: [Nanos; 2],
        mut visit: impl FnMut(Job<'a>, Stretch, [Nanos; 2]),
    ) {
        loop {
            // A cast that was started in the past meets the bodies standing until the last tick.
            let to = if from < self.last { until.min(self.last) } else { until };
            path.stretches(
                flight.route(),
                [from, to],
                #[inline(always)]
                |stretch| {
                    let times = [from.max(stretch.begins), to.min(stretch.ends)];
                    let way = [stretch.start, stretch.travel];
                    let mut job = Job::new(
                        &flight.skill.0.shape,
                        &flight.placement,
                        &flight.rules,
                        way,
                        path.course,
                    );
                    let opens = if from > stretch.begins { stretch.progress(from) } else { 0.0 };
                    job.leg.window = [opens, stretch.progress(to)];
                    job.leg.walked = times.map(|time| self.walked(time));
                    visit(job, stretch, times);
                },
            );
            if to == until {
                return;
            }
            from = to;
        }
    }
}
