//! Runs the steps that sweeps have queued: contacts, walls and arrivals.

use super::plan::PlanHints;
use crate::flight::context::Tick;
use crate::flight::hit::Moment;
use crate::flight::motion::TickView;
use crate::flight::state::{CastMut, Outcome, Phase, Record};
use crate::flight::step_queue::{Step, StepKind};
use crate::geometry::Placement;
use crate::search::{self, Filter, Filters, Rank, Search};
use crate::skill::Moving;
use crate::time::Nanos;
use crate::{Anchor, Answer, Ending, Verdict};

impl<'a> Tick<'a> {
    #[inline]
    pub fn run_step(&mut self, cast: &mut CastMut, search: &mut Search, step: &Step) {
        if !matches!(cast.phase, Phase::Flying | Phase::Testing { .. } | Phase::Expiring) {
            return;
        }
        if let StepKind::Contact(_, rank @ Rank { slot, .. }) = step.kind {
            let body = self.crowd.bodies.handles[slot as usize];
            let has_walls = !self.crowd.walls.is_empty();
            let was_hidden = has_walls && self.is_hidden(cast, slot);
            if self.may_hit(cast, body, step.time) || cast.homing_target() == Some(body) {
                self.judge_contact(
                    cast,
                    slot,
                    &self.moment_of(cast, step, step.position),
                    !Filters::NONE,
                );
            }
            if has_walls && self.is_hidden(cast, slot) {
                self.schedule_closest_approach(cast, step, rank, was_hidden);
            }
            return;
        }
        let moment = self.moment_of(cast, step, cast.position(cast.skill, step.time));
        match step.kind {
            StepKind::ClosestApproach(Rank { slot, .. }) if self.is_hidden(cast, slot) => {
                let body = self.crowd.bodies.handles[slot as usize];
                if self
                    .shared
                    .unclaimed_from(cast, body, self.clock)
                    .is_some_and(|time| time <= step.time)
                {
                    self.judge_contact(cast, slot, &moment, Filter::Sight.only());
                }
            }
            StepKind::Contact(..) | StepKind::ClosestApproach(_) => {}
            StepKind::Pulse(until) => {
                self.buffers.tests += 1;
                self.pulse(cast, search, &moment, until)
            }
            StepKind::Explain => self.explain_flight(cast, &moment, None),
            StepKind::Wall => {
                let until = self.tick_view(step.ticks_back).clock.now.min(cast.path.ahead.ends);
                self.meet_wall(cast, search, moment, until);
            }
            StepKind::Resume => {
                self.explain_flight(cast, &moment, None);
                self.sweep(cast, search, step.time, PlanHints::default());
            }
            StepKind::Arrive => {
                self.explain_flight(cast, &moment, None);
                self.end(cast, &moment, Ending::Finished);
            }
            StepKind::LoseBody => {
                let lost = if cast.skill.is_homing() { cast.skill.to } else { None };
                self.end(cast, &moment, cast.ending_without(lost.unwrap_or(cast.skill.at)));
            }
        }
    }

    /// The moment of a step. `position` is where the shape would be without a carrier or walls.
    #[inline]
    fn moment_of(&self, cast: &CastMut, step: &Step, position: [f32; 2]) -> Moment<'a> {
        let TickView { view, clock } = self.tick_view(step.ticks_back);
        let mut moment = Moment {
            fraction: clock.walked(step.time),
            is_contact: true,
            ..Moment::at_cast(cast, view, step.time)
        };
        if cast.path.climbs {
            moment.elevation = cast.path.elevation(step.time);
        }
        let has_arrived = step.kind == StepKind::Arrive
            && cast.skill.to == Some(Anchor::Aim)
            && cast.skill.moving().and_then(Moving::range).is_some();
        let stretch =
            if let StepKind::Contact([index, _], _) = step.kind { Some(index) } else { None };
        let position = match cast.anchor {
            Some(_) => cast.placed_at(view, moment.fraction).position(),
            None if step.kind == StepKind::Wall => position,
            None => {
                let position = if has_arrived { cast.path.line[1] } else { position };
                let (position, elevation) = cast.back_off_walls(view, step.time, stretch, position);
                moment.elevation = elevation.unwrap_or(moment.elevation);
                position
            }
        };
        moment.moved_to(position)
    }

    fn is_hidden(&self, cast: &CastMut, slot: u32) -> bool {
        let record =
            self.shared.hit_records.get(&cast.records, self.crowd.bodies.handles[slot as usize]);
        matches!(cast.phase, Phase::Flying)
            && record.is_some_and(|it| it.outcome == Outcome::Hidden)
    }

    /// Queues a second look at a body that was hidden at first contact, if the closest approach
    /// falls in this tick. Otherwise the next tick finds the body again.
    #[cold]
    fn schedule_closest_approach(
        &mut self,
        cast: &mut CastMut,
        contact: &Step,
        rank: Rank,
        is_found_again: bool,
    ) {
        let Some(moving) = cast.skill.moving() else { return };
        let tick_view @ TickView { view, clock } = self.tick_view(contact.ticks_back);
        let arrives = cast.path.ahead.ends;
        let since = cast.path.since.min(contact.time);
        let wall = cast.next_wall(view, [since, clock.now.min(arrives)]);
        let until = wall.as_ref().map_or(clock.now.min(arrives), |wall| wall.time);
        let flight_ends = wall.map_or(until == arrives, |wall| wall.is_last);
        let mut nearest = None;
        let mut last = None;
        cast.path.stretches_by_tick(
            moving,
            clock,
            [contact.time, until],
            &mut |stretch, [from, to]| {
                let leg = cast.leg(stretch, tick_view, [from, to]);
                let at = |progress: f32| {
                    (stretch.time(progress.into()).max(from).min(to), leg, progress)
                };
                nearest =
                    nearest.or_else(|| search::nearest_progress(view, &leg, rank.slot).map(at));
                last = Some((to, leg, leg.window[1]));
            },
        );
        let Some((time, leg, progress)) = nearest.or(last.filter(|_| flight_ends)) else { return };
        // A concave shape may have left the body, passed it, and touched it again.
        let is_new_contact =
            is_found_again && contact.time > clock.last.max(cast.path.ahead.begins);
        let has_passed = is_new_contact && time == contact.time;
        if !has_passed
            && search::touches_at(view, cast.skill.targeting.hit_by, &leg, rank.slot, progress)
        {
            self.buffers.step_queue.push(Step {
                time,
                kind: StepKind::ClosestApproach(rank),
                ..*contact
            });
        } else {
            self.record_miss(cast, rank.slot, time, Outcome::Rejected);
        }
    }

    fn record_miss(&mut self, cast: &mut CastMut, slot: u32, time: Nanos, outcome: Outcome) {
        let body = self.crowd.bodies.hits[slot as usize];
        self.remember(cast, Record { body, outcome, time, squared_distance: 0.0 });
    }

    /// Applies `filters` to a body that the shape touches, tries the hit, and ends the cast if that
    /// is due.
    fn judge_contact(&mut self, cast: &mut CastMut, slot: u32, moment: &Moment, filters: Filters) {
        let body = self.crowd.bodies.handles[slot as usize];
        let is_homing_target = cast.homing_target() == Some(body);
        if cast.hits_left == 0
            || cast.skill.pulses().is_some_and(|it| cast.swept_hits >= it.max_per_test)
        {
            return;
        }
        // The sweep has applied the per-tick filters, except to a homing target.
        let unjudged =
            filters & !if is_homing_target { Filters::NONE } else { cast.per_tick_filters() };
        let answer = match failed_filter_at_contact(cast, slot, moment, unjudged) {
            None if !is_homing_target || self.may_hit(cast, body, moment.time) => {
                self.try_hit(cast, slot, moment)
            }
            // Only a moving shape records the miss. A still shape checks again at its next test.
            Some(verdict) if cast.skill.moving().is_some() => {
                let is_first = filters == !Filters::NONE;
                if is_first {
                    self.explain_one(cast, moment, slot, verdict);
                }
                let looks_again = is_first
                    && cast.skill.flies()
                    && !cast.skill.moving().is_some_and(Moving::is_pulsed)
                    && matches!(verdict, Verdict::Hidden { .. });
                self.record_miss(
                    cast,
                    slot,
                    moment.time,
                    if looks_again { Outcome::Hidden } else { Outcome::Rejected },
                );
                Answer::Pass
            }
            _ => Answer::Pass,
        };
        cast.swept_hits += u32::from(answer == Answer::Hit);
        match answer {
            Answer::Stop => {
                self.explain_flight(cast, moment, Some(Verdict::Spared));
                self.end(cast, moment, Ending::Stopped);
            }
            Answer::Hit if is_homing_target => {
                self.explain_flight(cast, moment, None);
                self.finish(cast, slot, moment, Ending::ReachedTarget);
            }
            Answer::Hit if cast.is_spent() => {
                self.explain_flight(cast, moment, Some(Verdict::BeyondCap));
                self.finish(cast, slot, moment, Ending::Capped);
            }
            Answer::Pass if is_homing_target => {
                self.explain_flight(cast, moment, None);
                self.end(cast, moment, Ending::Finished);
            }
            _ => {}
        }
    }
}

/// The first of `filters` that a body fails at the place and time of its contact.
#[inline]
fn failed_filter_at_contact(
    cast: &CastMut,
    slot: u32,
    moment: &Moment,
    filters: Filters,
) -> Option<Verdict> {
    let filters = filters
        & (Filters::after_overlap_for(
            moment.view,
            &cast.skill.targeting,
            cast.skill.rules.as_deref(),
        ) | Filter::Caster.only()
            | Filter::Layers.only());
    if filters == Filters::NONE {
        return None;
    }
    let placement =
        Placement { elevation: moment.elevation, ..cast.placement.moved_to(moment.position) };
    let query = cast.query_from(placement);
    let view = moment.bodies();
    let walls = cast.walls(moment.view);
    let hidden = || {
        let needs_sight = filters & Filter::Sight.only() != Filters::NONE;
        let wall = needs_sight.then(|| search::hiding_wall(view, walls, &query, slot)).flatten();
        Some(Verdict::Hidden { wall: wall.or_else(|| cast.cut_off_by(moment))? })
    };
    (filters & !Filter::Sight.only()).first_failed(view, &query, slot).or_else(hidden)
}
