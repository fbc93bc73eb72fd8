//! What a moving shape does at its intervals: it is tested where it is, or starts skills.

use super::sweep::Sought;
use crate::Trigger;
use crate::crowd::View;
use crate::flight::context::Tick;
use crate::flight::hit::Moment;
use crate::flight::state::CastMut;
use crate::flight::step_queue::StepKind;
use crate::search::Search;
use crate::skill::Moving;
use crate::time::Nanos;

impl CastMut<'_> {
    /// The end of the first interval after `time`.
    pub fn pulse_after(&self, moving: &Moving, time: Nanos) -> Nanos {
        self.launch.saturating_add(moving.interval_end_after(time - self.launch))
    }
}

impl Tick<'_> {
    /// Queues the next pulse, if it is due by `until`. Each pulse queues the one after it, so a late
    /// tick takes no more memory.
    #[inline(always)]
    pub(super) fn queue_pulse(&mut self, cast: &CastMut, view: View, until: Nanos) {
        if cast.next_pulse <= until {
            self.buffers.step_queue.push(cast.step(view, cast.next_pulse, StepKind::Pulse(until)));
        }
    }

    pub(super) fn pulse(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        moment: &Moment,
        until: Nanos,
    ) {
        let Some(moving) = cast.skill.moving() else { return };
        let Moment { view, time, .. } = *moment;
        if moving.is_pulsed() {
            // A sweep that takes no time finds the bodies that the shape overlaps.
            let tick_view = self.tick_view(view.ticks_back);
            self.find_contacts(cast, search, tick_view, [time; 2], Sought::Bodies(None));
        }
        if time > cast.launch && cast.skill.starts_skills_on(Trigger::Interval) {
            self.queue_child_casts(cast, moment, Trigger::Interval, None);
        }
        cast.next_pulse = cast.pulse_after(moving, time);
        self.queue_pulse(cast, view, until);
    }
}
