//! Decides which ticks of a run count, and when there are enough of them.

use crate::plan::run::{Run, Work};
use std::time::Duration;

/// Buffers grow and the index settles in the first ticks.
const MIN_WARM_UP: u64 = 20;

/// This many ticks in a row at over twice the budget cannot be a stall of the machine.
const HOPELESS_STREAK: usize = 12;

pub struct Stopwatch {
    run: Run,
    budget: Duration,
    /// After this time, the run settles for fewer than the most ticks. `None` for a memory probe.
    fair_time: Option<Duration>,
    warm_up_ticks: u64,
    is_warm: bool,
    misses: u64,
    streak: Vec<(Duration, Work)>,
}

impl Stopwatch {
    pub fn new(run: Run, budget: Duration, fair_time: Option<Duration>) -> Self {
        let streak = Vec::with_capacity(HOPELESS_STREAK);
        Self { run, budget, fair_time, warm_up_ticks: 0, is_warm: false, misses: 0, streak }
    }

    /// Takes a tick that ended `elapsed` into the run, and says whether the run is over.
    pub fn take(&mut self, tick: Duration, work: Work, is_steady: bool, elapsed: Duration) -> bool {
        if tick > 2 * self.budget {
            self.streak.push((tick, work));
        } else {
            self.streak.clear();
        }
        if !self.is_warm {
            self.warm_up_ticks += 1;
            self.is_warm = is_steady && self.warm_up_ticks >= MIN_WARM_UP;
            self.run.lead_time = elapsed;
            if self.is_hopeless() {
                self.streak.iter().for_each(|(tick, work)| self.run.record(*tick, work));
                self.run.stopped_early = true;
            }
            return self.run.stopped_early;
        }
        self.run.record(tick, &work);
        self.run.timed_time = elapsed - self.run.lead_time;
        self.misses += u64::from(tick > self.budget);
        let ticks = self.run.ticks.len();
        let Some(fair_time) = self.fair_time else { return ticks >= 4 };
        let is_enough =
            ticks >= Run::MAX_TICKS || (ticks >= Run::MIN_TICKS && elapsed >= fair_time);
        // Even the longest run could not make up for these misses. The 50 ticks give a fair median.
        let is_lost = self.misses > Run::MAX_TICKS / 100 && ticks >= 50;
        self.run.stopped_early = (is_lost || self.is_hopeless()) && ticks < Run::MIN_TICKS;
        is_enough || is_lost || self.is_hopeless()
    }

    fn is_hopeless(&self) -> bool {
        let lost: Duration = self.streak.iter().map(|&(tick, _)| tick).sum();
        let is_very_slow = lost >= Duration::from_secs(1).max(50 * self.budget);
        self.streak.len() >= HOPELESS_STREAK || (self.streak.len() >= 3 && is_very_slow)
    }

    pub fn finish(self) -> Run {
        self.run
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUDGET: Duration = Duration::from_millis(5);

    /// Plays ticks of the given milliseconds, with flights steady from tick `steady_at`.
    fn play(steady_at: u64, fair_seconds: u64, ms_of_tick: impl Fn(u64) -> u64) -> Run {
        let fair_time = Some(Duration::from_secs(fair_seconds));
        let mut stopwatch = Stopwatch::new(Run::new(1, 1), BUDGET, fair_time);
        let mut elapsed = Duration::ZERO;
        for number in 1.. {
            let tick = Duration::from_millis(ms_of_tick(number));
            elapsed += tick;
            if stopwatch.take(tick, Work::default(), number >= steady_at, elapsed) {
                break;
            }
        }
        stopwatch.finish()
    }

    #[test]
    fn ticks_count_only_once_flights_are_steady() {
        let run = play(300, 60, |number| if number <= 300 { 7 } else { 1 });
        assert!(run.holds(BUDGET) && run.quantile(1.0) < BUDGET);
        assert_eq!(run.ticks.len(), Run::MAX_TICKS);
    }

    #[test]
    fn haste_never_leaves_too_few_ticks_for_the_percentile() {
        assert_eq!(play(0, 0, |_| 4).ticks.len(), Run::MIN_TICKS);
    }

    #[test]
    fn one_tick_in_a_hundred_may_miss() {
        assert!(play(0, 60, |number| if number % 100 == 0 { 90 } else { 1 }).holds(BUDGET));
        assert!(!play(0, 60, |number| if number % 80 == 0 { 6 } else { 1 }).holds(BUDGET));
    }

    #[test]
    fn the_worse_a_size_misses_the_sooner_it_stops() {
        for (ms, ticks) in [(6, 50), (20, 12), (600, 3)] {
            let run = play(0, 60, |_| ms);
            assert!(run.stopped_early && !run.holds(BUDGET));
            assert_eq!(run.ticks.len(), ticks);
        }
    }
}
