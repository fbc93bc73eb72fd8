//! Child casts, which `then` starts, and the limits on them.

use super::context::{Buffers, ChildCast, Tick};
use super::hit::Moment;
use super::place::position_3d;
use super::start::{self, Start};
use super::state::{CastMut, Casts, SharedSet};
use crate::geometry::Frame;
use crate::hash::scramble;
use crate::time::Nanos;
use crate::{CastHandle, Ending, Event, EventKind, Trigger, limits};

/// Once a tick is past [`limits::STARTED_EVENTS`], only families with more work than this are
/// ended.
const MAX_WORK_WHEN_OVERLOADED: usize = 1_000;
/// The work counted for starting a cast, which takes as much memory as a few events.
const WORK_PER_CAST: usize = 4;

impl Tick<'_> {
    /// Queues the child casts for one trigger. `hit` is the slot of the body, if that is a hit.
    #[inline(never)]
    pub fn queue_child_casts(
        &mut self,
        cast: &mut CastMut,
        moment: &Moment,
        trigger: Trigger,
        hit: Option<u32>,
    ) {
        let view = moment.bodies();
        let is_flying = cast.skill.flies() && moment.hop == 0;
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
            let skill = &*then.skill.0;
            let mut request = cast.request;
            cast.children_started = cast.children_started.wrapping_add(1);
            request.filters.seed =
                scramble(scramble(request.filters.seed) ^ u64::from(cast.children_started));
            request.target = hit.or(request.target);
            request.base_frame = base_frame;
            request.base_elevation = elevation;
            request.base_eye_height = eye;
            request.range = skill.range();
            request.speed = skill.speed();
            request.scale = 1.0;
            let start = Start {
                request,
                time: moment.time.saturating_add(then.delay),
                max_targets: skill.targeting.max_targets,
                owner: None,
                claims: if then.shares_hits { cast.claims } else { SharedSet::default() },
                parent: Some((cast.root, cast.precedence)),
            };
            self.buffers.child_casts.push(ChildCast {
                start,
                skill: then.skill.clone(),
                groups: cast.groups.clone(),
                explained: cast.explained.clone(),
            });
        }
    }

    /// Adds the queued child casts of `cast`, and charges its family for them and for `events`.
    /// Past a limit, the whole family ends instead.
    #[inline(never)]
    pub fn start_child_casts(
        &mut self,
        casts: &mut Casts,
        root: CastHandle,
        cast: CastHandle,
        time: Nanos,
        events: usize,
    ) {
        if casts.is_cancelled(root) {
            return self.buffers.child_casts.clear();
        }
        let mut children = std::mem::take(&mut self.buffers.child_casts);
        let count: usize = children.iter().map(|child| child.skill.0.copies.count as usize).sum();
        if self.is_too_much_work(root, events + WORK_PER_CAST * count)
            || casts.family_len(root) + count > limits::FAMILY
            || casts.slots_in_use() + count > limits::CASTS
        {
            children.clear();
            self.shared.end_family(casts, root, time, Ending::Limit);
            // `cast` may be the last of its family and have just ended, so correct its end event.
            if let Some(Event { kind: EventKind::End { reason }, .. }) =
                self.events.last_mut().filter(|event| event.cast == cast)
            {
                *reason = Ending::Limit;
            }
        }
        let first_new_tracker = self.shared.trackers.targets.len();
        for ChildCast { start, skill, groups, explained } in children.drain(..) {
            start::add(casts, self.shared, &start, &skill, &groups, &explained);
        }
        self.update_target_trackers(casts, first_new_tracker);
        self.buffers.child_casts = children;
    }

    /// Adds `more` to the tick's and the family's work, and returns whether the family must end.
    fn is_too_much_work(&mut self, root: CastHandle, more: usize) -> bool {
        let Buffers { family_work, ticks, .. } = &mut *self.buffers;
        let slot = root.0.slot();
        family_work.resize(family_work.len().max(slot + 1), (0, 0));
        let this_family =
            more + if family_work[slot].0 == *ticks { family_work[slot].1 } else { 0 };
        family_work[slot] = (*ticks, this_family);
        self.child_work += more;
        self.child_work > limits::STARTED_EVENTS && this_family > MAX_WORK_WHEN_OVERLOADED
    }
}
