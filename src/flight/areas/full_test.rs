//! The full test of a still shape, which queries the crowd from scratch, and the scheduling of the
//! next test.

use crate::flight::context::Tick;
use crate::flight::hit::Moment;
use crate::flight::state::{CastMut, Outcome, Phase, Record};
use crate::query::NO_CAP;
use crate::search::{self, Ranking, Search};
use crate::skill::Pulses;
use crate::time::Nanos;
use crate::{Answer, Ending, HitsTarget, Layers, Rehit, Trigger, Verdict, limits};

/// A capped test with at most this many records searches in order and skips earlier hits, instead
/// of finding every body first.
const FEW_RECORDS: usize = 24;

/// The running state of one test.
pub(super) struct TestProgress {
    /// The time of the previous test if sweeps have hit since then, or else `Nanos::MAX`.
    last_test: Nanos,
    /// No test before this time can hit anything, so those can be skipped.
    quiet_until: Nanos,
    /// How many more bodies this test may hit.
    hits_allowed: usize,
    /// How many of those `max_per_test` alone allows.
    per_test: u32,
    /// The last answer, and the slot that it was about.
    last: Option<(Answer, u32)>,
    /// Whether the skill has `Rehit::Always`.
    hits_again: bool,
    /// Whether a body is left in the shape that a later test may hit.
    has_unhit_bodies: bool,
}

impl TestProgress {
    /// Call this after reporting the exits, which free up the cap.
    #[inline(always)]
    pub fn new(tick: &Tick, cast: &mut CastMut, time: Nanos) -> Self {
        let swept_hits = std::mem::take(&mut cast.swept_hits);
        let (per_test, hits_again) = cast
            .skill
            .pulses()
            .map_or((NO_CAP, false), |it| (it.max_per_test, it.rehit == Rehit::Always));
        let per_test = if per_test == NO_CAP { NO_CAP } else { per_test - swept_hits };
        // A swept hit since the last test counts as this test's hit on that body.
        let last_test = match swept_hits {
            0 => Nanos::MAX,
            _ => tick.tick_view_after(cast, time.saturating_sub(1)).clock.last.max(cast.launch),
        };
        Self {
            last_test,
            quiet_until: time,
            hits_allowed: per_test.min(cast.hits_left) as usize,
            per_test,
            last: None,
            hits_again,
            has_unhit_bodies: hits_again && swept_hits > 0,
        }
    }

    /// Whether an area needs a full test at the next tick. One that is full can wait for an exit.
    #[inline(always)]
    pub fn must_repeat(&self, cast: &CastMut) -> bool {
        self.has_unhit_bodies && cast.hits_left > 0
    }

    #[inline(always)]
    fn note(&mut self, cast: &CastMut, slot: u32, answer: Answer, time: Nanos) {
        self.last = Some((answer, slot));
        self.quiet_until = time;
        self.per_test -= u32::from(answer == Answer::Hit);
        self.hits_allowed =
            if answer == Answer::Stop { 0 } else { self.per_test.min(cast.hits_left) as usize };
        self.has_unhit_bodies |= self.hits_again | (answer == Answer::Pass);
    }
}

impl Tick<'_> {
    /// Tests a still shape against the crowd, reports exits and hits, and then schedules or ends
    /// it.
    pub fn full_test(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        moment: &Moment,
        interval: u32,
    ) {
        let Some(pulses) = cast.skill.pulses() else { return };
        let Moment { view, time, .. } = *moment;
        let grows = pulses.end_scale != 1.0;
        if grows || pulses.scale_per_hit != 1.0 {
            cast.placement.scale = cast.scale_at(pulses, time);
        }
        if let Err(reason) = cast.stretch_tether(view) {
            cast.is_launched = time > cast.launch;
            return self.end(cast, moment, reason);
        }
        let starts_skills = cast.skill.starts_skills_on(Trigger::Interval);
        if starts_skills && time > cast.launch {
            self.queue_child_casts(cast, moment, Trigger::Interval, None);
        }
        let mut query = cast.query();
        let cut_off = cast.cut_off_by(moment);
        if cut_off.is_some() {
            query = query.any_of(Layers::NONE);
        }
        let records = cast.records.len();
        let is_reentry = pulses.rehit == Rehit::Reentry;
        // Another cast's exit may free a body for this one at any time.
        let awaits_exits = is_reentry && cast.claims.is_some();
        if awaits_exits {
            self.release_claims_outside(cast, &query, view);
        }
        let candidates = self.buffers.area_queue.take(cast.handle);
        let ranking = Ranking::by(view, &query);
        // Under a cap, search for the nearest few bodies first.
        let searches_in_order = pulses.max_per_test.min(cast.hits_left) < NO_CAP
            && if is_reentry {
                records + self.shared.areas.members.count(cast.slot()) + candidates.range().len()
                    == 0
            } else {
                records <= FEW_RECORDS
            };
        let mut has_exits = false;
        if !searches_in_order {
            search.find_all(view, &query);
            if is_reentry {
                self.list_gone(candidates);
                self.keep_newcomers(cast, search, &query, moment);
                has_exits = self.report_exits(cast, &ranking, moment);
            }
        }

        let mut test = TestProgress::new(self, cast, time);
        // Bodies do not move while a tick runs. So after a test at which nothing happens, nothing
        // will until a body may be hit again.
        let may_rest = !(grows || has_exits || awaits_exits || starts_skills);
        if may_rest && cast.explained.is_empty() && view.is_present() {
            test.quiet_until = self.clock.now;
        }
        if searches_in_order {
            search.in_order(view, &query, test.hits_allowed, &mut |slot| {
                if self.can_hit(cast, slot, time, &mut test) {
                    let answer = self.try_hit(cast, slot, moment);
                    test.note(cast, slot, answer, time);
                }
                test.hits_allowed
            });
            test.has_unhit_bodies |= test.hits_allowed == 0;
        } else if !search.found.is_empty() {
            self.try_hit_all(cast, search, &ranking, moment, &mut test);
        }

        match cut_off {
            _ if cast.explained.is_empty() => {}
            Some(wall) => {
                let query = cast.query();
                let why = |slot| {
                    search::out_of_reach(view, &query, slot).or(Some(Verdict::Hidden { wall }))
                };
                self.explain(cast, &query, moment, time, Verdict::BeyondCap, &why);
            }
            None => {
                let is_stopped = matches!(test.last, Some((Answer::Stop, _)));
                self.explain_test(cast, &query, moment, is_stopped, None);
            }
        }
        if self.end_if_done(cast, moment, &test) {
            return;
        }
        if pulses.is_every_tick() && time == self.clock.now && time - cast.launch < pulses.lasts {
            self.register_area(cast, test.must_repeat(cast) || awaits_exits);
        } else {
            self.schedule_test(cast, search, moment, interval, test.quiet_until);
        }
    }

    /// Ends a cast that the callback has stopped or that has reached its cap, and returns whether
    /// it did.
    #[inline(always)]
    pub(super) fn end_if_done(
        &mut self,
        cast: &mut CastMut,
        moment: &Moment,
        test: &TestProgress,
    ) -> bool {
        match test.last {
            Some((Answer::Stop, _)) => self.end(cast, moment, Ending::Stopped),
            Some((_, slot)) if cast.is_spent() => self.finish(cast, slot, moment, Ending::Capped),
            _ => return false,
        }
        true
    }

    /// Tries to hit the bodies in `search.found` in the skill's order, up to the cap.
    #[inline(always)]
    pub(super) fn try_hit_all(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        ranking: &Ranking,
        moment: &Moment,
        test: &mut TestProgress,
    ) {
        if test.hits_allowed == NO_CAP as usize && self.can_report_in_bulk(cast, moment) {
            if let Some(slot) = self.report_all_hits(cast, search, ranking, moment) {
                test.note(cast, slot, Answer::Hit, moment.time);
            }
        } else {
            self.try_hit_each(cast, search, ranking, moment, test);
        }
    }

    #[inline(never)]
    fn try_hit_each(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        ranking: &Ranking,
        moment: &Moment,
        test: &mut TestProgress,
    ) {
        search.found.retain_from(0, |slot| self.can_hit(cast, slot, moment.time, test));
        if test.hits_allowed == 0 {
            test.has_unhit_bodies |= !search.found.is_empty();
            return;
        }
        for slot in search.ranked(*ranking) {
            if test.hits_allowed == 0 {
                test.has_unhit_bodies = true;
                return;
            }
            // A body may be an area's candidate twice.
            if test.last.is_none_or(|(_, last)| last != slot) {
                let answer = self.try_hit(cast, slot, moment);
                test.note(cast, slot, answer, moment.time);
            }
        }
    }

    /// Hands a shape over to `Areas`, which decides whether the next tick tests it. It stays dirty
    /// if it holds a body that it may yet hit, or if the broad phase cannot track its edge.
    #[inline]
    fn register_area(&mut self, cast: &mut CastMut, has_unhit_bodies: bool) {
        let view = self.crowd.view();
        let skill = cast.skill;
        if cast.keeps_members() && cast.records.len() > 0 {
            self.shared.adopt_records(cast);
        }
        let changes_size =
            skill.pulses().is_some_and(|it| (it.end_scale, it.scale_per_hit) != (1.0, 1.0));
        let is_orbiting_among_walls =
            cast.anchor.is_some() && cast.copy_offset() != 0.0 && cast.is_blocked_by_walls(view);
        let is_always_dirty = changes_size
            || skill.is_tether()
            || skill.hits_target() == HitsTarget::Always
            || skill.rules.as_ref().is_some_and(|rules| !rules.approaches.is_empty())
            || skill.targeting.looks_from_caster() && cast.is_blocked_by_walls(view)
            || skill.targeting.has_approach()
            || !cast.explained.is_empty()
            || is_orbiting_among_walls;
        self.shared.areas.register(cast, view, has_unhit_bodies || is_always_dirty);
    }

    /// Whether a body may be hit at `time`. If it may be hit only later, `quiet_until` is cut to
    /// that time.
    #[inline(always)]
    fn can_hit(&self, cast: &CastMut, slot: u32, time: Nanos, test: &mut TestProgress) -> bool {
        let body = self.crowd.bodies.handles[slot as usize];
        let is_swept_hit =
            |record: Record| record.outcome == Outcome::Hit && record.time > test.last_test;
        if test.last_test < time
            && self.shared.hit_records.get(&cast.records, body).is_some_and(is_swept_hit)
        {
            return false;
        }
        let Some(earliest) = self.hittable_from(cast, body) else { return false };
        test.quiet_until = earliest.max(time).min(test.quiet_until);
        test.has_unhit_bodies |= earliest > time;
        earliest <= time
    }

    /// Schedules the next test, or the end, after a test at `moment`. Whole rounds of intervals
    /// before `quiet_until` are skipped.
    #[inline]
    fn schedule_test(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        moment: &Moment,
        interval: u32,
        quiet_until: Nanos,
    ) {
        let Some(pulses) = cast.skill.pulses() else { return };
        let mut time = moment.time;
        let ends = cast.launch.saturating_add(pulses.lasts);
        if time == ends {
            return self.end(cast, moment, Ending::Finished);
        }
        let next = match pulses.intervals.get(interval as usize) {
            Some(span) => {
                let rounds = quiet_until.min(ends).saturating_sub(time) / pulses.period;
                time += rounds.saturating_sub(1) * pulses.period;
                cast.phase =
                    Phase::Testing { interval: (interval + 1) % pulses.intervals.len() as u32 };
                time + span
            }
            None => {
                if pulses.is_swept() {
                    self.sweep_still(cast, search, time, None);
                }
                self.tick_view_after(cast, time).clock.now
            }
        };
        if next > ends {
            cast.phase = Phase::Expiring;
        }
        self.shared.timetable.add(cast, next.min(ends));
    }
}

impl CastMut<'_> {
    /// A still shape's scale at `time`. It is clamped, so that a shrinking shape ends as a point
    /// and a growing one stops at the size limit.
    pub fn scale_at(&self, pulses: &Pulses, time: Nanos) -> f32 {
        let fraction = (time - self.launch) as f64 / pulses.lasts.max(1) as f64;
        let grown = f64::from(self.scale_from_hits)
            * (1.0 + (f64::from(pulses.end_scale) - 1.0) * fraction);
        let most = 4.0 * limits::SIZE / (self.skill.shape.reach() + self.placement.aim);
        ((f64::from(self.request.scale) * grown) as f32).min(most.min(1e9)).max(1e-9)
    }
}
