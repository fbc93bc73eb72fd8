//! The tests of a still shape, and when the next one is due.

use crate::flight::context::Tick;
use crate::flight::hit::Moment;
use crate::flight::state::{CastMut, Outcome, Phase, Record};
use crate::query::NO_CAP;
use crate::search::{self, Ranking, Search};
use crate::skill::Pulses;
use crate::time::Nanos;
use crate::{Answer, Ending, Layers, Rehit, Verdict, limits};

/// A capped test that has hit no more than these asks for the hits in order, and skips the old ones.
const FEW_RECORDS: usize = 24;

/// How far one test has got.
pub(super) struct TestProgress {
    /// When the one before was, if there have been hits since.
    last_test: Nanos,
    quiet_until: Nanos,
    /// How many more it may hit.
    places: usize,
    last: Option<(Answer, u32)>,
    /// Whether it hits a body at every tick.
    hits_again: bool,
    /// Whether it leaves a body in the shape that a later test may hit.
    pub has_unhit_bodies: bool,
}

impl TestProgress {
    /// For a cast whose exits have been reported, and have given their places back.
    #[inline(always)]
    pub fn new(tick: &Tick, cast: &mut CastMut, time: Nanos) -> Self {
        let swept_hits = std::mem::take(&mut cast.swept_hits);
        let (per_test, hits_again) = cast
            .skill
            .pulses()
            .map_or((NO_CAP, false), |it| (it.max_per_test, it.rehit == Rehit::Always));
        let per_test = if per_test == NO_CAP { NO_CAP } else { per_test - swept_hits };
        // A hit since the last test stands for this one's.
        let last_test = match swept_hits {
            0 => Nanos::MAX,
            _ => tick.walks_after(cast, time.saturating_sub(1)).1.last.max(cast.launch),
        };
        Self {
            last_test,
            quiet_until: time,
            places: per_test.min(cast.hits_left) as usize,
            last: None,
            hits_again,
            has_unhit_bodies: hits_again && swept_hits > 0,
        }
    }

    #[inline(always)]
    fn note(&mut self, slot: u32, answer: Answer, time: Nanos) {
        (self.last, self.quiet_until) = (Some((answer, slot)), time);
        self.places = if answer == Answer::Stop {
            0
        } else {
            self.places - usize::from(answer == Answer::Hit)
        };
        self.has_unhit_bodies |= self.hits_again | (answer == Answer::Pass);
    }
}

impl Tick<'_> {
    pub fn test(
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
        let (mut query, cut_off) = (cast.query(), cast.cut_off_by(moment));
        if cut_off.is_some() {
            query = query.any_of(Layers::NONE);
        }
        let (records, is_reentry) = (cast.records.len(), pulses.rehit == Rehit::Reentry);
        let (candidates, ranking) =
            (self.buffers.area_queue.take(cast.handle), Ranking::by(view, &query));
        // Under a cap, the nearest few are looked for first.
        let skips = pulses.max_per_test.min(cast.hits_left) < NO_CAP
            && if is_reentry {
                records + self.shared.areas.members.count(cast.slot()) + candidates.range().len()
                    == 0
            } else {
                records <= FEW_RECORDS
            };
        let mut has_exits = false;
        if !skips {
            search.find_all(view, &query);
            if is_reentry {
                self.list_gone(candidates);
                self.keep_newcomers(cast, search, &query, moment);
                has_exits = self.report_exits(cast, &ranking, moment);
            }
        }

        let mut test = TestProgress::new(self, cast, time);
        // Nobody moves within a tick, so after a test at which nothing happens, nothing will
        // until a body may be hit again.
        if cast.explained.is_empty() && !grows && view.is_present() && !has_exits {
            test.quiet_until = self.clock.now;
        }
        if skips {
            search.in_order(view, &query, test.places, &mut |slot| {
                if self.can_hit(cast, slot, time, &mut test) {
                    test.note(slot, self.try_hit(cast, slot, moment), time);
                }
                test.places
            });
            test.has_unhit_bodies |= test.places == 0;
        } else if !search.found.is_empty() {
            self.try_hit_all(cast, search, (&ranking, moment), &mut test);
        }

        match cut_off {
            _ if cast.explained.is_empty() => {}
            Some(wall) => {
                let query = cast.query();
                let why = |slot| {
                    search::out_of_reach(view, &query, slot).or(Some(Verdict::Hidden { wall }))
                };
                self.explain(cast, (&query, moment), time, Verdict::BeyondCap, &why);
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
            self.await_next_tick(cast, test.has_unhit_bodies);
        } else {
            self.schedule_test(cast, search, moment, interval, test.quiet_until);
        }
    }

    /// Ends a cast that a test has stopped or spent, and says whether it has.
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

    /// Offers the bodies that were found in order, while there are places.
    #[inline(always)]
    pub(super) fn try_hit_all(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        (ranking, moment): (&Ranking, &Moment),
        test: &mut TestProgress,
    ) {
        if test.places == NO_CAP as usize && self.only_reports(cast, moment) {
            if let Some(slot) = self.report_all_hits(cast, search, ranking, moment) {
                test.note(slot, Answer::Hit, moment.time);
            }
        } else {
            self.try_hit_each(cast, search, (ranking, moment), test);
        }
    }

    #[inline(never)]
    fn try_hit_each(
        &mut self,
        cast: &mut CastMut,
        search: &mut Search,
        (ranking, moment): (&Ranking, &Moment),
        test: &mut TestProgress,
    ) {
        search.found.retain_from(0, |slot| self.can_hit(cast, slot, moment.time, test));
        if test.places == 0 {
            test.has_unhit_bodies |= !search.found.is_empty();
            return;
        }
        for slot in search.ranked(*ranking) {
            if test.places == 0 {
                test.has_unhit_bodies = true;
                return;
            }
            // An area may have had a body as a candidate twice.
            if test.last.is_none_or(|(_, last)| last != slot) {
                test.note(slot, self.try_hit(cast, slot, moment), moment.time);
            }
        }
    }

    /// Leaves a shape to the areas, which will say whether it needs a turn in the next tick. One that has a
    /// body inside which it may yet hit does, and so does one whose edge they cannot follow.
    #[inline]
    fn await_next_tick(&mut self, cast: &mut CastMut, has_unhit_bodies: bool) {
        let (view, skill) = (self.crowd.view(), cast.skill);
        if cast.keeps_members() && cast.records.len() > 0 {
            self.shared.adopt_records(cast);
        }
        let changes_size =
            skill.pulses().is_some_and(|it| (it.end_scale, it.scale_per_hit) != (1.0, 1.0));
        let is_orbiting_among_walls =
            cast.anchor.is_some() && cast.step_forward() != 0.0 && cast.is_blocked_by_walls(view);
        let is_restless = changes_size
            || skill.to.is_some()
            || skill.targeting.has_approach()
            || !cast.explained.is_empty()
            || is_orbiting_among_walls;
        self.shared.areas.register(cast, view, has_unhit_bodies || is_restless);
    }

    /// Whether a body may be hit at `time`. If it may later, that ends the quiet.
    #[inline(always)]
    fn can_hit(&self, cast: &CastMut, slot: u32, time: Nanos, test: &mut TestProgress) -> bool {
        let body = self.crowd.bodies.handles[slot as usize];
        let is_since =
            |record: Record| record.outcome == Outcome::Hit && record.time > test.last_test;
        if test.last_test < time
            && self.shared.hit_records.get(&cast.records, body).is_some_and(is_since)
        {
            return false;
        }
        let Some(opens) = self.hittable_from(cast, body) else { return false };
        test.quiet_until = opens.max(time).min(test.quiet_until);
        test.has_unhit_bodies |= opens > time;
        opens <= time
    }

    /// Sets the next test, or the end, of a shape that was last tested at `time`. Whole rounds of
    /// tests before `quiet_until` are skipped.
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
        let (mut time, ends) = (moment.time, cast.launch.saturating_add(pulses.lasts));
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
                self.walks_after(cast, time).1.now
            }
        };
        if next > ends {
            cast.phase = Phase::Expiring;
        }
        self.shared.timetable.add(cast, next.min(ends));
    }
}

impl CastMut<'_> {
    /// A shape that shrinks to nothing becomes a point, and one that feeds stops at the limit on sizes.
    pub fn scale_at(&self, pulses: &Pulses, time: Nanos) -> f32 {
        let fraction = (time - self.launch) as f64 / pulses.lasts.max(1) as f64;
        let grown = f64::from(self.grown) * (1.0 + (f64::from(pulses.end_scale) - 1.0) * fraction);
        let most = 4.0 * limits::SIZE / (self.skill.shape.reach() + self.placement.aim);
        ((f64::from(self.request.scale) * grown) as f32).min(most.min(1e9)).max(1e-9)
    }
}
