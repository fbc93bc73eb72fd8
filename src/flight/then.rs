//! The skills that a hit or an end starts, and the limits on them.

use super::context::{Buffers, Tick};
use super::hit::Moment;
use super::place::position_3d;
use super::start::{self, Start};
use super::state::{CastMut, Casts};
use crate::geometry::Frame;
use crate::hash::scramble;
use crate::time::Nanos;
use crate::{CastHandle, Ending, Event, EventKind, Trigger, limits};

/// Past [`limits::STARTED_EVENTS`], a family may still do so much work in a tick.
const MODEST_WORK: usize = 1_000;

impl Tick<'_> {
    /// Lines up the skills that a hit on a body, or else the end, starts.
    #[inline(never)]
    pub fn queue_child_casts(&mut self, cast: &mut CastMut, moment: &Moment, hit: Option<u32>) {
        let trigger = if hit.is_some() { Trigger::Hit } else { Trigger::End };
        let (view, is_flying) = (moment.bodies(), cast.skill.flies() && moment.hop == 0);
        let ([x, y, elevation], eye) = match hit.filter(|_| !is_flying) {
            Some(slot) => (position_3d(view, slot), view.height(slot)),
            None => (
                [moment.position[0], moment.position[1], moment.elevation],
                cast.eye_height(cast.skill),
            ),
        };
        let base_frame = Frame { x, y, ..cast.facing_at(moment) };
        let hit = hit.map(|slot| view.bodies.handles[slot as usize]);
        for then in cast.skill.then.iter().filter(|then| then.on == trigger) {
            let (skill, mut request) = (&*then.skill.0, cast.request);
            cast.started = cast.started.wrapping_add(1);
            request.filters.seed =
                scramble(scramble(request.filters.seed) ^ u64::from(cast.started));
            request.target = hit.or(request.target);
            (request.base_frame, request.base_elevation, request.base_eye_height) =
                (base_frame, elevation, eye);
            (request.range, request.speed, request.scale) = (skill.range(), skill.speed(), 1.0);
            let start = Start {
                request,
                time: moment.time.saturating_add(then.delay),

                max_targets: skill.targeting.max_targets,
                owner: None,
                parent: Some((cast.root, cast.precedence)),
            };
            self.buffers.starts.push((
                start,
                then.skill.clone(),
                cast.groups.clone(),
                cast.explained.clone(),
            ));
        }
    }

    /// Adds the skills that the cast in hand has started. Past a limit, its whole family ends.
    #[inline(never)]
    pub fn start_child_casts(
        &mut self,
        casts: &mut Casts,
        [root, cast]: [CastHandle; 2],
        time: Nanos,
        events: usize,
    ) {
        if casts.is_cancelled(root) {
            return self.buffers.starts.clear();
        }
        let mut starts = std::mem::take(&mut self.buffers.starts);
        let count: usize = starts.iter().map(|(_, skill, ..)| skill.0.copies.count as usize).sum();
        // A cast takes as much memory as a few events.
        if self.is_too_much_work(root, events + 4 * count)
            || casts.family_len(root) + count > limits::FAMILY
            || casts.slots_in_use() + count > limits::CASTS
        {
            starts.clear();
            self.shared.end_family(casts, root, time, Ending::Limit);
            // It may be the last of its family, and have just ended.
            if let Some(Event { kind: EventKind::End { reason }, .. }) =
                self.events.last_mut().filter(|event| event.cast == cast)
            {
                *reason = Ending::Limit;
            }
        }
        let trackers = self.shared.trackers.targets.len();
        for (start, skill, groups, explained) in starts.drain(..) {
            start::add(casts, self.shared, &start, (&skill, &groups, &explained));
        }
        self.update_target_trackers(casts, trackers);
        self.buffers.starts = starts;
    }

    fn is_too_much_work(&mut self, root: CastHandle, more: usize) -> bool {
        let (Buffers { work, ticks, .. }, slot) = (&mut *self.buffers, root.0.slot());
        work.resize(work.len().max(slot + 1), (0, 0));
        let own = more + if work[slot].0 == *ticks { work[slot].1 } else { 0 };
        work[slot] = (*ticks, own);
        self.started_work += more;
        self.started_work > limits::STARTED_EVENTS && own > MODEST_WORK
    }
}
