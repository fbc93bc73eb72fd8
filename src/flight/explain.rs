//! Miss events for the bodies named to `Flights::explain`.

use super::context::Tick;
use super::hit::Moment;
use super::motion::TickView;
use super::state::{CastMut, Outcome, Phase};
use crate::crowd::View;
use crate::geometry::sweep::Leg;
use crate::search::{self, Filters};
use crate::time::Nanos;
use crate::{Event, EventKind, Handle, Query, Rehit, Verdict};
use std::iter::successors;

impl Tick<'_> {
    /// Reports a miss for each explained body that the cast has not hit since `since`. `geometry`
    /// gives the reason why the shape does not reach a slot, if it does not. A body with no other
    /// reason gets `otherwise`.
    #[cold]
    pub fn explain(
        &mut self,
        cast: &mut CastMut,
        query: &Query,
        moment: &Moment,
        since: Nanos,
        otherwise: Verdict,
        geometry: &dyn Fn(u32) -> Option<Verdict>,
    ) {
        let view = moment.view;
        let is_flying = matches!(cast.phase, Phase::Flying);
        let filters = Filters::of(view, query)
            & if is_flying { cast.per_tick_filters() } else { Filters::POSITION_INDEPENDENT };
        cast.explained.retain(|&body| view.contains(body));
        for &handle in &cast.explained {
            let Some(slot) = view.slot(handle) else {
                let body = view.bodies.hits[handle.slot()];
                let at = view.with_ticks_back(0).position(handle.slot() as u32);
                self.report(cast, moment, EventKind::Miss { body, verdict: Verdict::Gone, at });
                continue;
            };
            let record = self.shared.hit_records.get(&cast.records, handle);
            let can_hit = self.may_hit(cast, handle, moment.time);
            if cast.skill.rehit() == Rehit::Reentry && self.shared.holds(cast, handle) {
                if !self.has_just_hit(cast, handle, moment.time) {
                    self.report_miss(cast, moment, slot, Verdict::AlreadyHit);
                }
                continue;
            }
            let remembered = match record.map(|record| (record.outcome, record.time >= since)) {
                Some((Outcome::Hit, true)) => continue,
                // This miss was already reported at the contact.
                Some((Outcome::Rejected | Outcome::Hidden, _)) if is_flying => continue,
                Some((Outcome::Hit, false)) if !can_hit || is_flying => Verdict::AlreadyHit,
                Some((Outcome::Passed, is_new)) if is_new || !can_hit => Verdict::Spared,
                _ if !can_hit && self.shared.claim_on(cast, handle).is_some() => {
                    Verdict::AlreadyHit
                }
                _ => otherwise,
            };
            let verdict = (filters.first_failed(view, query, slot))
                .or(self.shared.leaves_out(cast, handle).then_some(Verdict::LeftOut))
                .or_else(|| geometry(slot))
                .unwrap_or(remembered);
            self.report_miss(cast, moment, slot, verdict);
        }
    }

    fn has_just_hit(&self, cast: &CastMut, body: Handle, time: Nanos) -> bool {
        let is_now = |event: &&Event| {
            event.cast == cast.handle && event.time == self.epoch.to_caller_time(time)
        };
        let mut latest = self.events.iter().rev().take_while(is_now);
        latest.any(
            |event| matches!(event.kind, EventKind::Hit { body: hit, .. } if hit.handle == body),
        )
    }

    fn report_miss(&mut self, cast: &CastMut, moment: &Moment, slot: u32, verdict: Verdict) {
        let body = self.crowd.bodies.hits[slot as usize];
        let at = moment.bodies().position(slot);
        self.report(cast, moment, EventKind::Miss { body, verdict, at });
    }

    /// Reports one body's miss, if the cast explains that body.
    #[inline]
    pub fn explain_one(&mut self, cast: &CastMut, moment: &Moment, slot: u32, verdict: Verdict) {
        if cast
            .explained
            .binary_search_by_key(&(slot as usize), |body| body.slot())
            .is_ok_and(|at| self.crowd.contains(cast.explained[at]))
        {
            self.report_miss(cast, moment, slot, verdict);
        }
    }

    /// Explains the misses of a test or a hop. `chosen` is the body that a hop is flying to, which
    /// is not a miss.
    pub fn explain_test(
        &mut self,
        cast: &mut CastMut,
        query: &Query,
        moment: &Moment,
        is_stopped: bool,
        chosen: Option<u32>,
    ) {
        let otherwise = if is_stopped { Verdict::Spared } else { Verdict::BeyondCap };
        let explained = cast.explained.clone();
        cast.explained.retain(|body| Some(body.slot() as u32) != chosen);
        self.explain(cast, query, moment, moment.time, otherwise, &|slot| {
            search::out_of_reach(moment.view, query, slot)
        });
        if chosen.is_some() {
            cast.explained = explained;
        }
    }

    /// Explains a moving shape's misses since it was last swept. If the flight is cut short,
    /// `ahead` is the verdict for the bodies that it would have reached.
    #[inline]
    pub fn explain_flight(&mut self, cast: &mut CastMut, moment: &Moment, ahead: Option<Verdict>) {
        if !cast.explained.is_empty() {
            self.explain_sweep(cast, moment, ahead);
        }
    }

    /// Explains a cast that `wall` kept from being placed at `intended`. Only the bodies that it
    /// would have hit from there are hidden by that wall.
    #[cold]
    pub fn explain_unplaced(
        &mut self,
        cast: &mut CastMut,
        moment: &Moment,
        intended: [f32; 2],
        wall: u64,
    ) {
        // The cast is launched only to be measured. Its other events must not see that.
        let unlaunched = (cast.placement, cast.path, cast.phase, cast.anchor, cast.is_launched);
        let Moment { view, time, .. } = *moment;
        let hidden = Verdict::Hidden { wall };
        cast.placement = cast.placement.moved_to(intended);
        let is_launched = cast.launch_in_place(view).is_ok();
        if is_launched && cast.skill.moving().is_some() {
            let query = cast.query();
            let legs = self.legs_between(cast, view, [time, cast.path.ahead.ends]);
            let target = cast.homing_target().and_then(|body| view.slot(body));
            let hits_path = cast.skill.moving().is_some_and(|moving| moving.hits_path);
            let tick_view = self.tick_view(view.ticks_back).view;
            self.explain(cast, &query, moment, time, hidden, &|slot| match target {
                Some(target) if target == slot => None,
                _ if !hits_path => Some(Verdict::NotTheTarget),
                _ => missed_by_legs(tick_view, &query, slot, &legs, &legs),
            });
        } else if let Some(pulses) = cast.skill.pulses() {
            // A shape that changes its size reaches what it does at its first size or at its last.
            let scale = cast.placement.scale;
            let [first, last] = [1.0, pulses.end_scale].map(|factor| {
                cast.placement.scale = (scale * factor).max(1e-9);
                // A tether whose other end is gone keeps the length that it has.
                let _ = cast.stretch_tether(view);
                cast.query()
            });
            self.explain(cast, &first, moment, time, hidden, &|slot| match [&first, &last]
                .map(|query| search::out_of_reach(view, query, slot))
            {
                [Some(Verdict::Outside { by: a }), Some(Verdict::Outside { by: b })] => {
                    Some(Verdict::Outside { by: a.min(b) })
                }
                [Some(Verdict::Outside { .. }), verdict] | [verdict, _] => verdict,
            });
        } else {
            let query = cast.query();
            let target = cast.request.target.and_then(|body| view.slot(body));
            self.explain(cast, &query, moment, time, hidden, &|slot| {
                if target == Some(slot) {
                    search::failed_filter_on_landing(view, &query, slot)
                } else {
                    Some(Verdict::NotTheTarget)
                }
            });
        }
        let flight = &mut *cast.flight;
        (flight.placement, flight.path, flight.phase, flight.anchor, flight.is_launched) =
            unlaunched;
    }

    /// The legs of a moving shape between two times, in the tick of `view`. Those of a pulsed shape
    /// take no time.
    fn legs_between<'a>(&self, cast: &CastMut<'a>, view: View, times: [Nanos; 2]) -> Vec<Leg<'a>> {
        let mut legs = Vec::new();
        let tick_view @ TickView { clock, .. } = self.tick_view(view.ticks_back);
        let Some(moving) = cast.skill.moving() else { return legs };
        let mut add = |times| {
            cast.path.stretches_by_tick(moving, clock, times, &mut |stretch, times| {
                cast.legs(stretch, tick_view, times, &mut |_, leg, _| legs.push(*leg))
            })
        };
        if moving.is_pulsed() {
            let after = |time: &Nanos| Some(cast.pulse_after(moving, *time));
            let first = if times[0] > cast.launch { after(&times[0]) } else { Some(cast.launch) };
            successors(first, after)
                .take_while(|&time| time <= times[1])
                .for_each(|time| add([time; 2]));
        } else {
            add(times);
        }
        legs
    }

    #[cold]
    fn explain_sweep(&mut self, cast: &mut CastMut, moment: &Moment, ahead: Option<Verdict>) {
        let Some(moving) = cast.skill.moving() else { return };
        let query = cast.query();
        let path = cast.path;
        let TickView { view, clock } = self.tick_view(moment.view.ticks_back);
        let legs = |times| self.legs_between(cast, view, times);
        let flown = legs([path.since, moment.time]);
        let until = clock.now.min(path.ahead.ends);
        let planned = match ahead {
            Some(_) => [legs([path.since, until]), legs([until, path.ahead.ends])].concat(),
            None => flown.clone(),
        };
        if planned.is_empty() {
            return;
        }
        // A pulsed shape may be cut short between two pulses.
        let flown = if flown.is_empty() { &planned } else { &flown };
        let homing_target = cast.homing_target();
        self.explain(
            cast,
            &query,
            moment,
            path.since,
            ahead.unwrap_or(Verdict::BeyondCap),
            &|slot| {
                if !moving.hits_path && homing_target != Some(view.bodies.handles[slot as usize]) {
                    return Some(Verdict::NotTheTarget);
                }
                missed_by_legs(view, &query, slot, &planned, flown)
            },
        );
    }
}

/// If none of the `planned` legs touches a body, its least gap to the `flown` ones.
fn missed_by_legs(
    view: View,
    query: &Query,
    slot: u32,
    planned: &[Leg],
    flown: &[Leg],
) -> Option<Verdict> {
    let hit_by = query.targeting.hit_by;
    let mut is_touched = false;
    for leg in planned {
        search::sweep_bodies(view, hit_by, leg, &[slot], &mut |_, _| is_touched = true);
    }
    (!is_touched).then(|| {
        let gaps = flown.iter().map(|leg| search::closest_approach(view, hit_by, leg, slot));
        Verdict::Outside { by: gaps.fold(f64::INFINITY, f64::min).max(0.0) as f32 }
    })
}
