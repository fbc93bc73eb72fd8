//! The tests of a still shape, and when the next one is due.

use super::hit::Moment;
use super::state::{Active, EveryTick, Phase};
use super::tick::Tick;
use crate::answer::outside;
use crate::query::NO_CAP;
use crate::search::{Rank, Search};
use crate::skill::{Motion, Pulses};
use crate::time::Nanos;
use crate::{Answer, Ending, Query, Rehit, Verdict};

/// A capped test that has hit no more than these asks for the hits in order, and skips the old ones.
const FEW_RECORDS: usize = 24;

impl Tick<'_> {
    pub fn test(&mut self, cast: &mut Active, search: &mut Search, time: Nanos, interval: usize) {
        let Motion::Still(pulses) = &cast.skill.motion else { return };
        let (view, query) = (self.view, cast.query());
        let moment = Moment::new(time, cast.placement.position());
        let mut places = pulses.max_per_test.min(cast.hits_left) as usize;
        // Nobody moves within a tick, so after a test at which nothing happens, nothing will
        // until a body may be hit again.
        let mut quiet_until = if cast.watched.is_empty() { self.clock.now } else { time };

        let (records, is_reentry) = (cast.records.len(), pulses.rehit == Rehit::Reentry);
        let skips = !is_reentry && places < NO_CAP as usize && records <= FEW_RECORDS;
        let knows_all = records > 0 && !skips;
        if knows_all {
            search.find_all(view, &query);
            if is_reentry && self.keep_newcomers(cast, search, moment) {
                quiet_until = time;
            }
            search.found.retain_from(0, |slot| self.is_open(cast, slot, time, &mut quiet_until));
        }
        let mut last = None;
        let wanted = places;
        let mut offer = |slot: u32| {
            if self.is_open(cast, slot, time, &mut quiet_until) {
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
        if !knows_all {
            search.in_order(view, &query, wanted, &mut offer);
        } else if !search.found.is_empty() {
            search.sort(0, usize::MAX, |slot| Rank::of(view, &query, slot));
            search.found.iter().any(|&slot| offer(slot) == 0);
        }

        let is_stopped = matches!(last, Some((Answer::Stop, _)));
        if !cast.watched.is_empty() {
            self.explain_test(cast, &query, moment, is_stopped);
        }
        match last {
            _ if is_stopped => self.end(cast, time, moment.position, Ending::Stopped),
            Some((_, slot)) if cast.hits_left == 0 => {
                self.finish(cast, slot, moment, Ending::Capped)
            }
            _ => self.schedule_test(cast, pulses, time, interval, quiet_until),
        }
    }

    /// Explains the misses of a test or a hop.
    pub fn explain_test(
        &mut self,
        cast: &mut Active,
        query: &Query,
        moment: Moment,
        is_stopped: bool,
    ) {
        let (view, otherwise) =
            (self.view, if is_stopped { Verdict::Spared } else { Verdict::BeyondCap });
        self.explain(cast, moment, moment.time, otherwise, &|slot| outside(view, query, slot));
    }

    /// Whether a body may be hit at `time`. If it may later, that ends the quiet.
    #[inline]
    fn is_open(&self, cast: &Active, slot: u32, time: Nanos, quiet_until: &mut Nanos) -> bool {
        let opens = self.open_from(cast, self.view.bodies.handles[slot as usize]);
        *quiet_until = opens.map_or(*quiet_until, |opens| opens.max(time).min(*quiet_until));
        opens.is_some_and(|opens| opens <= time)
    }

    /// Of the bodies found, keeps those that were not inside already. It reports the exits of
    /// those that no longer are, and says whether there were any.
    #[inline]
    fn keep_newcomers(&mut self, cast: &mut Active, search: &mut Search, moment: Moment) -> bool {
        let (view, found, mut newcomers) = (self.view, &mut search.found[..], 0);
        for place in 0..found.len() {
            let slot = found[place];
            let squared = cast.placement.squared_distance(view.position(slot));
            let body = view.bodies.handles[slot as usize];
            if !self.shared.memory.revisit(&cast.records, body, squared) {
                found.swap(newcomers, place);
                newcomers += 1;
            }
        }
        let mut has_exits = false;
        if found.len() - newcomers < cast.records.len() {
            self.buffers.inside.mark_all(found);
            has_exits = self.let_go(cast, moment.time, moment.position);
            self.buffers.inside.clear(found);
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
        pulses: &Pulses,
        mut time: Nanos,
        interval: usize,
        quiet_until: Nanos,
    ) {
        let ends = cast.launch.saturating_add(pulses.lasts);
        if time == ends {
            return self.end(cast, time, cast.placement.position(), Ending::Finished);
        }
        let next = match pulses.intervals.get(interval) {
            Some(span) => {
                let rounds = quiet_until.min(ends).saturating_sub(time) / pulses.period;
                time += rounds.saturating_sub(1) * pulses.period;
                cast.phase = Phase::Testing { interval: (interval + 1) % pulses.intervals.len() };
                time + span
            }
            None if time < self.clock.now => self.clock.now,
            None => {
                let test = EveryTick { serial: cast.serial, cast: cast.handle, ends };
                return self.shared.every_tick.push(test);
            }
        };
        if next > ends {
            cast.phase = Phase::Expiring;
        }
        self.shared.timetable.add(cast, next.min(ends));
    }
}
