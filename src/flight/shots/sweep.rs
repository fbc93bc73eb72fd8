//! Sweeps a moving shape through a tick, and queues the steps that it finds.

use super::plan::PlanHints;
use crate::crowd::View;
use crate::flight::context::{Buffers, Tick};
use crate::flight::motion::{Path, Stretch, TickView};
use crate::flight::state::CastMut;
use crate::flight::step_queue::{Step, StepKind};
use crate::geometry::SAFETY_FACTOR;
use crate::geometry::sweep::{Leg, SizeChange};
use crate::search::{self, Filter, Filters, Probe, Rank, Search, Span};
use crate::skill::{Moving, Route};
use crate::time::Nanos;
use crate::{Handle, Query};

/// Whom a sweep looks for. The span, if it is known, has all the bodies near the path.
#[derive(Clone, Copy)]
pub(super) enum Sought {
    HomingTarget,
    Bodies(Option<Span>),
    Both(Option<Span>),
}

impl CastMut<'_> {
    #[inline]
    pub fn is_blocked_by_walls(&self, view: View) -> bool {
        self.skill.targeting.walls_block && !view.walls.is_empty()
    }

    /// The body that a homing shape flies at.
    #[inline]
    pub fn homing_target(&self) -> Option<Handle> {
        self.skill.to.filter(|_| self.skill.is_homing()).and_then(|to| self.request.body(to))
    }

    /// The filters that a moving shape applies at every tick, rather than once at first contact.
    #[inline]
    pub fn per_tick_filters(&self) -> Filters {
        Filters::POSITION_INDEPENDENT & !Filter::Elevation.when(self.path.climbs)
    }

    pub(super) fn step(&self, view: View, time: Nanos, kind: StepKind) -> Step {
        Step {
            time,
            precedence: self.precedence,
            kind,
            position: [0.0; 2],
            cast: self.handle,
            ticks_back: view.ticks_back,
        }
    }

    /// The step for a contact with `slot`, at `progress` along a stretch.
    #[inline]
    pub(in crate::flight) fn contact_step(
        &self,
        view: View,
        query: &Query,
        stretch: &Stretch,
        [from, to]: [Nanos; 2],
        slot: u32,
        progress: f32,
    ) -> Step {
        let kind =
            StepKind::Contact([stretch.index, progress.to_bits()], Rank::of(view, query, slot));
        let position = self.placement.in_world(stretch.point(progress.into()));
        Step { position, ..self.step(view, stretch.time(progress.into()).max(from).min(to), kind) }
    }
}

impl<'a> Tick<'a> {
    /// Like `tick_view_after`, but a launch exactly at the end of a past tick belongs to that tick,
    /// as it would have without the rewind.
    #[inline]
    fn tick_view_in_flight(&self, cast: &CastMut, time: Nanos) -> TickView<'a> {
        let is_past_launch =
            time < cast.request.rewound_until && time <= self.clock.last && !cast.path.is_under_way;
        match self.crowd.recorded_history().filter(|_| is_past_launch) {
            Some(history) => self.tick_view(history.ticks_back_at(time)),
            None => self.tick_view_after(cast, time),
        }
    }

    /// Plans a shot that was launched before the tick's first step. A rewound shot is first swept
    /// through the past ticks.
    #[inline]
    pub fn enter_flight(&mut self, cast: &mut CastMut, search: &mut Search) {
        let mut from = cast.launch;
        while self.tick_view_in_flight(cast, from).view.ticks_back > 0 {
            let Some(next) = self.sweep_one_tick(cast, search, from, PlanHints::default()) else {
                return;
            };
            from = next;
        }
        cast.path.is_under_way = from >= self.clock.last;
        self.shared.shots.plan(cast, self.crowd.view(), [from, self.clock.now]);
    }

    /// Queues a shape's steps from `from` on, as far as they can be known now.
    #[inline]
    pub fn sweep(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        mut from: Nanos,
        hints: PlanHints,
    ) {
        while let Some(next) = self.sweep_one_tick(cast, search, from, hints) {
            from = next;
        }
    }

    /// Queues a shape's steps up to the end of one tick, or the next wall. If that is a past tick
    /// and the sweep can continue at once, returns the time to continue from.
    fn sweep_one_tick(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        from: Nanos,
        hints: PlanHints,
    ) -> Option<Nanos> {
        let moving = cast.skill.moving()?;
        let tick_view @ TickView { view, clock } = self.tick_view_in_flight(cast, from);
        cast.path.since = from;
        cast.path.is_under_way = true;
        if cast.follow_anchor(view).is_err() || !cast.steer_to_target(moving, view, from) {
            self.buffers.step_queue.push(cast.step(view, from, StepKind::LoseBody));
            return None;
        }

        let arrives = cast.path.ahead.ends;
        let until = clock.now.min(cast.path.ahead.ends);
        let wall = if hints.is_wall_free || !cast.is_blocked_by_walls(view) {
            None
        } else {
            cast.find_corridor(view, [from, until]);
            cast.next_wall(view, [from, until]).map(|wall| wall.time)
        };
        let until = wall.unwrap_or(until);
        let sweeps_path = moving.sweeps_path();
        if sweeps_path && hints.near.is_none_or(|near| near.len() > 0)
            || cast.may_reach_target(view, until)
        {
            let sought = if sweeps_path { Sought::Both(hints.near) } else { Sought::HomingTarget };
            self.find_contacts(cast, search, tick_view, [from, until], sought);
        }
        self.queue_pulse(cast, view, until);
        let last_step = match wall {
            Some(_) => Some(StepKind::Wall),
            None if until == arrives => Some(StepKind::Arrive),
            // The next sweep would move the shape, so it must wait until this tick's steps have
            // run.
            None if view.ticks_back > 0
                && (cast.skill.is_homing()
                    || cast.anchor.is_some()
                    || cast.next_pulse < Nanos::MAX
                    || !cast.explained.is_empty()) =>
            {
                Some(StepKind::Resume)
            }
            None if view.ticks_back > 0 => return Some(until),
            None => {
                let has_plan = hints.is_planned || self.shared.shots.is_always_swept(cast);
                if !has_plan {
                    self.shared.shots.unplanned.push(cast.handle);
                }
                (!cast.explained.is_empty()).then_some(StepKind::Explain)
            }
        };
        self.buffers.step_queue.push(cast.step(view, until, last_step?));
        None
    }

    #[inline]
    pub(super) fn find_contacts(
        &mut self,
        cast: &CastMut,
        search: &mut Search,
        tick_view @ TickView { view, clock }: TickView,
        times: [Nanos; 2],
        sought: Sought,
    ) {
        let max_work = self.max_work;
        let Some(moving) = cast.skill.moving().filter(|_| self.buffers.tests <= max_work) else {
            return;
        };
        let query = cast.query();
        let filters = Filters::of(view, &query) & cast.per_tick_filters();
        let homing_target = cast.homing_target().and_then(|body| view.slot(body));
        let Buffers { step_queue, touched, is_touched, tests, .. } = self.buffers;
        let mut marked = 0;
        let mut sweep_leg = |stretch: &Stretch, leg: &Leg, times: [Nanos; 2]| {
            // All contacts are queued before the first becomes an event, so the limit must hold here too.
            *tests += usize::from(leg.turn != 0.0);
            if step_queue.len().max(*tests) > max_work {
                *tests = step_queue.len().max(*tests);
                return;
            }
            let mut push_contact = |slot, progress| {
                step_queue.push(cast.contact_step(view, &query, stretch, times, slot, progress))
            };
            // A homing shape ends on its target, whatever the filters say.
            if let Some(homing_target) = homing_target
                && !matches!(sought, Sought::Bodies(_))
            {
                search::sweep_bodies(
                    view,
                    query.targeting.hit_by,
                    leg,
                    &[homing_target],
                    &mut push_contact,
                );
            }
            let (Sought::Bodies(near) | Sought::Both(near)) = sought else { return };
            let len = search.found.len();
            let mut near = near.unwrap_or_else(|| search.probe(view, Probe::of(leg, &query)));
            // Only a body's first contact counts, and a swing would find one on every revolution.
            if !touched.is_empty() {
                is_touched.insert_all(&touched[marked..]);
                marked = touched.len();
                near = search.without_slots(near, is_touched);
            }
            search.contacts(view, (&query, filters), leg, near, &mut |slot, progress| {
                if homing_target == Some(slot) {
                    return;
                }
                if cast.marks.is_some() {
                    self.shared.new_contacts(
                        cast,
                        view,
                        (leg, times),
                        (slot, progress),
                        &mut push_contact,
                    );
                } else {
                    push_contact(slot, progress);
                    touched.push(slot);
                }
            });
            search.found.set_len(len);
        };
        cast.path.stretches_by_tick(moving, clock, times, &mut |stretch, times| {
            cast.legs(stretch, tick_view, times, &mut sweep_leg)
        });
        is_touched.clear(&touched[..marked]);
        touched.clear();
    }
}

impl CastMut<'_> {
    /// Turns a homing shape toward its target. Returns false if it has nothing left to fly at.
    fn steer_to_target(&mut self, moving: &Moving, view: View, time: Nanos) -> bool {
        let Route::Homing { flies_on, .. } = moving.route else { return true };
        if self.path.has_lost_target {
            return true;
        }
        let seen = self.destination(view).ok().flatten();
        let remembered = self.path.aimed_at.or(self.last_seen).filter(|_| flies_on);
        let Some([x, y, elevation]) = seen.or(remembered) else { return false };
        let target = [x, y, if self.path.climbs { elevation } else { 0.0 }];
        // Keep the stretch while the target stands still, so that the tick rate cannot change the
        // result.
        if self.path.aimed_at.replace(target) != Some(target) {
            let (here, elevation) =
                self.back_off_walls(view, time, None, self.position(self.skill, time));
            self.flight.path.aim(time, here, elevation, target, &mut self.flight.placement);
        }
        if seen.is_none() {
            self.flight.path.end_where_aimed(time, &self.flight.placement);
        }
        true
    }

    /// A conservative early-out: whether a homing shape can touch its target by `until`.
    #[inline]
    fn may_reach_target(&self, view: View, until: Nanos) -> bool {
        let Some(slot) = self.homing_target().and_then(|body| view.slot(body)) else {
            return false;
        };
        let Path { ahead, line: [start, end], .. } = &self.path;
        if self.anchor.is_some() || !matches!(ahead.size_change, SizeChange::Rigid) {
            return true;
        }
        let max_norm = |a: [f32; 2], b: [f32; 2]| (a[0] - b[0]).abs().max((a[1] - b[1]).abs());
        let flown = self.path.fraction_at(until) as f32;
        let [was, now] = view.walk(slot);
        let path_length = max_norm(*start, *end);
        let reach = self.skill.shape.reach_at(&self.placement) + view.radius(slot);
        let rounding =
            1e-5 * (path_length + max_norm(*start, [0.0; 2]) + max_norm(ahead.start, [0.0; 2]));
        max_norm(*start, now)
            <= SAFETY_FACTOR * (path_length * flown + max_norm(was, now) + reach) + rounding
    }
}
