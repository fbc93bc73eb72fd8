//! Works off the steps of moving shapes: their contacts, their ends, and their misses.

use super::clock::Clock;
use super::state::{Flight, Phase};
use super::step::{Step, What};
use super::tick::{Moment, Tick, may_hit};
use super::time::Nanos;
use super::touches::is_wanted;
use crate::query::Rank;
use crate::{Answer, Ending, Verdict};

impl Tick<'_> {
    pub fn take(&mut self, flight: &mut Flight, Step { time, what, position, since, .. }: Step) {
        if !matches!(flight.phase, Phase::Flying(_)) {
            return;
        }
        let moment = || Moment::new(time, flight.position(time));
        match what {
            What::Touch(_, Rank { slot, .. }) => {
                let body = self.crowd.bodies.hits[slot as usize];
                if !may_hit(
                    flight,
                    self.desk.memory.get(&flight.records, body.handle).as_deref(),
                    time,
                ) {
                    return;
                }
                let moment = Moment::new(time, position);
                let is_target = flight.skill.needs_target() && flight.target == Some(body.handle);
                let reason = match self.offer(flight, body, moment) {
                    Answer::Stop => {
                        self.review(flight, since, moment, Some(Verdict::Spared));
                        return self.end(flight, time, moment.position, Ending::Stopped);
                    }
                    Answer::Hit if is_target => Ending::ReachedTarget,
                    Answer::Hit if flight.rules.targeting.max_targets == 0 => Ending::Capped,
                    _ => return,
                };
                self.review(flight, since, moment, (!is_target).then_some(Verdict::BeyondCap));
                self.finish(flight, body, moment, reason);
            }
            What::Review => self.review(flight, since, moment(), None),
            What::Arrive => {
                let moment = moment();
                self.review(flight, since, moment, None);
                self.end(flight, time, moment.position, Ending::Finished);
            }
            What::LoseTarget => self.end(flight, time, moment().position, Ending::TargetGone),
        }
    }

    /// Explains the misses from `since` on. If the flight is cut short, `ahead` is the verdict on
    /// the bodies that it would have come to.
    #[inline]
    fn review(
        &mut self,
        flight: &mut Flight,
        since: Nanos,
        moment: Moment,
        ahead: Option<Verdict>,
    ) {
        if !flight.watched.is_empty() {
            self.review_watched(flight, since, moment, ahead);
        }
    }

    #[cold]
    fn review_watched(
        &mut self,
        flight: &mut Flight,
        since: Nanos,
        moment: Moment,
        ahead: Option<Verdict>,
    ) {
        let (crowd, flown) = (self.crowd, flight.clone());
        let Phase::Flying(path) = &flown.phase else { return };
        let (clock, mut jobs) = (Clock { last: self.last, now: self.now }, Vec::new());
        let until = if ahead.is_some() { self.now.min(path.ahead.ends) } else { moment.time };
        clock.jobs(&flown, path, [since, until], |job, _, _| jobs.push(job));
        if ahead.is_some() {
            clock.jobs(&flown, path, [until, path.ahead.ends], |job, _, _| jobs.push(job));
        }
        self.explain(flight, moment, since, ahead.unwrap_or(Verdict::BeyondCap), |slot| {
            if !is_wanted(&flown, crowd, slot) {
                return Some(Verdict::NotTheTarget);
            }
            let mut is_touched = false;
            jobs.iter()
                .for_each(|job| crowd.solve(job, &[slot as u32], &mut |_, _| is_touched = true));
            (!is_touched).then(|| {
                let gaps = jobs.iter().map(|job| crowd.closest_approach(job, slot));
                Verdict::Outside { by: gaps.fold(f64::INFINITY, f64::min).max(0.0) as f32 }
            })
        });
    }
}
