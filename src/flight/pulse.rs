//! The tests of a still shape, and when the next one is due.

use super::hit::Moment;
use super::state::{Active, EveryTick, Outcome, Phase, Record};
use super::tick::Tick;
use crate::query::NO_CAP;
use crate::search::{self, Rank, Search};
use crate::skill::Pulses;
use crate::time::Nanos;
use crate::{Answer, Ending, Layers, Rehit, Verdict, limits};

/// A capped test that has hit no more than these asks for the hits in order, and skips the old ones.
const FEW_RECORDS: usize = 24;

impl Tick<'_> {
    pub fn test(&mut self, cast: &mut Active, search: &mut Search, moment: &Moment, interval: u32) {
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
        let (mut query, swept_hits) = (cast.query(), std::mem::take(&mut cast.swept_hits));
        let cut_off = cast.cut_off_by(moment);
        if cut_off.is_some() {
            query = query.any_of(Layers::NONE);
        }
        let per_test =
            if pulses.max_per_test == NO_CAP { NO_CAP } else { pulses.max_per_test - swept_hits };
        // A hit since the last test stands for this one's.
        let last_test = match swept_hits {
            0 => Nanos::MAX,
            _ => self.walks_after(cast, time.saturating_sub(1)).1.last.max(cast.launch),
        };

        // Nobody moves within a tick, so after a test at which nothing happens, nothing will
        // until a body may be hit again.
        let can_skip = cast.watched.is_empty() && !grows && view.is_present();
        let mut quiet_until = if can_skip { self.clock.now } else { time };

        let (records, is_reentry) = (cast.records.len(), pulses.rehit == Rehit::Reentry);
        let skips = !is_reentry && per_test.min(cast.hits_left) < NO_CAP && records <= FEW_RECORDS;
        let knows_all = records > 0 && !skips;
        if knows_all {
            match self.buffers.found_in_hand.take() {
                Some(found) => search.found.replace_with(&self.buffers.found[found]),
                None => search.find_all(view, &query),
            }
            if is_reentry && self.keep_newcomers(cast, search, moment) {
                quiet_until = time;
            }
            search.found.retain_from(0, |slot| {
                self.is_open(cast, slot, [last_test, time], &mut quiet_until)
            });
        }
        let mut last = None;
        let wanted = per_test.min(cast.hits_left) as usize;
        let mut places = wanted;
        let mut offer = |slot: u32| {
            if self.is_open(cast, slot, [last_test, time], &mut quiet_until) {
                let answer = self.offer(cast, slot, moment);
                (last, quiet_until) = (Some((answer, slot)), time);
                places = if answer == Answer::Stop {
                    0
                } else {
                    places - usize::from(answer == Answer::Hit)
                };
            }
            places
        };
        if !knows_all && wanted > 0 {
            search.in_order(view, &query, wanted, &mut offer);
        } else if wanted > 0 && !search.found.is_empty() {
            search.sort(0, usize::MAX, |slot| Rank::of(view, &query, slot));
            search.found.iter().any(|&slot| offer(slot) == 0);
        }

        let is_stopped = matches!(last, Some((Answer::Stop, _)));
        match cut_off {
            _ if cast.watched.is_empty() => {}
            Some(wall) => {
                let query = cast.query();
                let why = |slot| {
                    search::out_of_reach(view, &query, slot).or(Some(Verdict::Hidden { wall }))
                };
                self.explain(cast, (&query, moment), time, Verdict::BeyondCap, &why);
            }
            None => self.explain_test(cast, &query, moment, is_stopped, None),
        }
        match last {
            _ if is_stopped => self.end(cast, moment, Ending::Stopped),
            Some((_, slot)) if cast.is_spent() => self.finish(cast, slot, moment, Ending::Capped),
            _ => self.schedule_test(cast, search, moment, interval, quiet_until),
        }
    }

    /// Whether a body may be hit at `time`. If it may later, that ends the quiet.
    #[inline]
    fn is_open(
        &self,
        cast: &Active,
        slot: u32,
        [last_test, time]: [Nanos; 2],
        quiet_until: &mut Nanos,
    ) -> bool {
        let body = self.crowd.bodies.handles[slot as usize];
        let is_since = |record: Record| record.outcome == Outcome::Hit && record.time > last_test;
        if last_test < time && self.shared.memory.get(&cast.records, body).is_some_and(is_since) {
            return false;
        }
        let opens = self.open_from(cast, body);
        *quiet_until = opens.map_or(*quiet_until, |opens| opens.max(time).min(*quiet_until));
        opens.is_some_and(|opens| opens <= time)
    }

    /// Of the bodies found, keeps those that were not inside already. It reports the exits of
    /// those that no longer are, and says whether there were any.
    #[inline]
    fn keep_newcomers(&mut self, cast: &mut Active, search: &mut Search, moment: &Moment) -> bool {
        let (view, found, mut newcomers) = (moment.view, &mut search.found[..], 0);
        for place in 0..found.len() {
            let slot = found[place];
            let squared = view.squared_distance(slot, moment.position);
            let body = view.bodies.handles[slot as usize];
            if !self.shared.memory.revisit(&cast.records, body, squared) {
                found.swap(newcomers, place);
                newcomers += 1;
            }
        }
        let mut has_exits = false;
        if found.len() - newcomers < cast.records.len() {
            self.buffers.inside.mark_all(&found[newcomers..]);
            has_exits = self.let_go(cast, moment);
            self.buffers.inside.clear(&found[newcomers..]);
        }
        search.found.set_len(newcomers);
        has_exits
    }

    /// Sets the next test, or the end, of a shape that was last tested at `time`. Whole rounds of
    /// tests before `quiet_until` are skipped.
    #[inline]
    fn schedule_test(
        &mut self,
        cast: &mut Active,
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
            None if time < self.clock.now => {
                if pulses.is_swept() {
                    self.sweep_still(cast, search, time);
                }
                self.walks_after(cast, time).1.now
            }
            None => {
                let precedence = cast.precedence;
                return self.shared.every_tick.push(EveryTick {
                    precedence,
                    cast: cast.handle,
                    ends,
                });
            }
        };
        if next > ends {
            cast.phase = Phase::Expiring;
        }
        self.shared.timetable.add(cast, next.min(ends));
    }
}

impl Active<'_> {
    /// A shape that shrinks to nothing becomes a point, and one that feeds stops at the limit on sizes.
    pub fn scale_at(&self, pulses: &Pulses, time: Nanos) -> f32 {
        let share = (time - self.launch) as f64 / pulses.lasts.max(1) as f64;
        let grown = f64::from(self.grown) * (1.0 + (f64::from(pulses.end_scale) - 1.0) * share);
        let most = 4.0 * limits::SIZE / (self.skill.shape.reach() + self.placement.aim);
        ((f64::from(self.request.scale) * grown) as f32).min(most.min(1e9)).max(1e-9)
    }
}
