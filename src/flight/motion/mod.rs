//! The ways in which a shape moves. Each yields legs, and the solver knows only those.

mod path;

use crate::geometry::Placement;
use crate::geometry::sweep::Leg;
use crate::skill::Definition;
use crate::time::Nanos;
pub(super) use path::{Path, Stretch};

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

    /// Visits the legs of a flight between two times, each with its stretch and its own times.
    #[inline(always)]
    pub fn legs<'a>(
        self,
        skill: &'a Definition,
        placement: &Placement,
        path: &Path,
        [mut from, until]: [Nanos; 2],
        mut visit: impl FnMut(Leg<'a>, Stretch, [Nanos; 2]),
    ) {
        loop {
            // A cast that was started in the past meets the bodies standing until the last tick.
            let to = if from < self.last { until.min(self.last) } else { until };
            path.stretches(
                skill.route(),
                [from, to],
                #[inline(always)]
                |stretch| {
                    let times = [from.max(stretch.begins), to.min(stretch.ends)];
                    let way = [stretch.start, stretch.travel];
                    let mut leg = Leg::new(&skill.shape, placement, way, path.course);
                    let opens = if from > stretch.begins { stretch.progress(from) } else { 0.0 };
                    leg.window = [opens, stretch.progress(to)];
                    leg.walked = times.map(|time| self.walked(time));
                    visit(leg, stretch, times);
                },
            );
            if to == until {
                return;
            }
            from = to;
        }
    }
}
