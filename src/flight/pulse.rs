//! The tests of a still shape, and when the next one is due.

use super::memory::Dealing;
use super::skill::{Motion, Pulses};
use super::state::{Flight, Phase};
use super::tick::{Moment, Tick, may_hit};
use super::time::Nanos;
use crate::{Answer, Ending, Rehit, Verdict};

impl Tick<'_> {
    pub fn test(&mut self, flight: &mut Flight, time: Nanos, interval: usize) {
        let crowd = self.crowd;
        if !flight.follow_owner(crowd) {
            return self.end(flight, time, flight.placement.position(), Ending::OwnerGone);
        }
        let Motion::Still(Pulses { rehit, rehit_after, max_per_test, .. }) = flight.skill.0.motion
        else {
            return;
        };
        let moment = Moment::new(time, flight.placement.position());
        let mut selection = std::mem::take(&mut self.desk.selection);
        selection.rank_all(crowd, &flight.query());

        // Nobody moves within a tick, so after a test at which nothing happens, nothing will
        // until a body may be hit again.
        let mut quiet_until = if flight.watched.is_empty() { self.now } else { time };
        selection.ranks.retain(|rank| {
            let slot = rank.slot as usize;
            let mut record = self.desk.memory.get(&flight.records, crowd.bodies.handles[slot]);
            if let Some(record) = &mut record {
                record.seen = time;
                record.squared_distance =
                    flight.placement.squared_distance(crowd.bodies.positions[slot]);
                if rehit == Rehit::Always && record.dealing == Dealing::Hit {
                    quiet_until = quiet_until.min(record.time + rehit_after);
                }
            }
            may_hit(flight, record.as_deref(), time)
        });
        let has_exits = rehit == Rehit::Reentry
            && self.let_go(flight, time, moment.position, |record| record.seen != time);
        if has_exits || !selection.ranks.is_empty() {
            quiet_until = time;
        }

        let mut places = max_per_test.min(flight.rules.targeting.max_targets) as usize;
        let mut last = None;
        selection.offer_ranks(crowd, places, &mut |body| {
            let answer = self.offer(flight, body, moment);
            last = Some((answer, body));
            places = if answer == Answer::Stop {
                0
            } else {
                places - usize::from(answer == Answer::Hit)
            };
            places
        });
        self.desk.selection = selection;

        let is_stopped = matches!(last, Some((Answer::Stop, _)));
        if !flight.watched.is_empty() {
            let (tested, otherwise) =
                (flight.clone(), if is_stopped { Verdict::Spared } else { Verdict::BeyondCap });
            self.explain(flight, moment, time, otherwise, |slot| {
                crowd.outside(&tested.query(), slot)
            });
        }
        match last {
            _ if is_stopped => self.end(flight, time, moment.position, Ending::Stopped),
            Some((_, body)) if flight.rules.targeting.max_targets == 0 => {
                self.finish(flight, body, moment, Ending::Capped);
            }
            _ => self.schedule_test(flight, time, interval, quiet_until),
        }
    }

    /// Sets the next test, or the end, of a shape that was last tested at `time`. Whole rounds of
    /// tests before `quiet_until` are skipped.
    pub fn schedule_test(
        &mut self,
        flight: &mut Flight,
        mut time: Nanos,
        interval: usize,
        quiet_until: Nanos,
    ) {
        let Motion::Still(pulses) = &flight.skill.0.motion else { return };
        let ends = flight.launch.saturating_add(pulses.lasts);
        if time == ends {
            return self.end(flight, time, flight.placement.position(), Ending::Finished);
        }
        let next = match pulses.intervals.get(interval) {
            Some(span) => {
                let rounds = quiet_until.min(ends).saturating_sub(time) / pulses.period;
                time += rounds.saturating_sub(1) * pulses.period;
                flight.phase = Phase::Testing { interval: (interval + 1) % pulses.intervals.len() };
                time + span
            }
            None if time < self.now => self.now,
            None => return self.desk.each_tick.push(flight.handle),
        };
        if next > ends {
            flight.phase = Phase::Expiring;
        }
        self.desk.timetable.add(flight, next.min(ends));
    }
}
