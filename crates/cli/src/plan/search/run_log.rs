//! What a set of runs, which may contradict each other, says about each size.

use crate::plan::run::{Run, growth};
use std::time::Duration;

/// The share of the budget at which the median tends to stand when the 99th percentile meets it.
const MEDIAN_AT_THE_LIMIT: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeVerdict {
    Holds,
    Misses,
    /// It takes another run to tell.
    Open,
}

/// The runs of a plan.
#[derive(Debug)]
pub struct RunLog {
    pub budget: Duration,
    /// In the order in which they were made.
    pub runs: Vec<Run>,
}

impl RunLog {
    pub fn new(budget: Duration) -> Self {
        Self { budget, runs: Vec::new() }
    }

    fn at(&self, bodies: usize) -> impl Iterator<Item = &Run> {
        self.runs.iter().filter(move |run| run.bodies == bodies)
    }

    fn sizes(&self) -> impl Iterator<Item = usize> {
        self.runs.iter().map(|run| run.bodies)
    }

    /// How many runs of a size held, and how many missed.
    pub fn votes(&self, bodies: usize) -> (usize, usize) {
        let held = self.at(bodies).filter(|run| run.holds(self.budget)).count();
        (held, self.at(bodies).count() - held)
    }

    /// The majority decides. One miss is not enough if a stall of the machine could explain it.
    pub(super) fn verdict(&self, bodies: usize) -> SizeVerdict {
        match self.votes(bodies) {
            (held, missed) if held > missed => SizeVerdict::Holds,
            (held, missed) if missed > held && missed > 1 => SizeVerdict::Misses,
            _ if self.misses_clearly(bodies) => SizeVerdict::Misses,
            _ => SizeVerdict::Open,
        }
    }

    /// Whether even the median tick was over the budget, in every run.
    pub(super) fn misses_clearly(&self, bodies: usize) -> bool {
        self.at(bodies).map(Run::median).min().is_some_and(|median| median > self.budget)
    }

    pub fn is_confirmed(&self, bodies: usize) -> bool {
        self.verdict(bodies) == SizeVerdict::Holds && self.votes(bodies).0 > 1
    }

    pub fn most_that_hold(&self) -> Option<usize> {
        self.sizes().filter(|&bodies| self.verdict(bodies) == SizeVerdict::Holds).max()
    }

    pub fn next_above(&self, bodies: usize) -> Option<usize> {
        self.sizes().filter(|&size| size > bodies).min()
    }

    /// The run to quote: the slowest that held at the answer, or without one, the best miss.
    pub fn deciding_run(&self) -> Option<&Run> {
        let holds = |run: &&Run| run.holds(self.budget);
        match self.most_that_hold() {
            Some(bodies) => self.at(bodies).filter(holds).max_by_key(|run| run.p99()),
            None => self.runs.iter().filter(|run| !holds(run)).min_by_key(|run| run.p99()),
        }
    }

    /// Whether the run would have had room to spare, but for ticks far slower than its usual one.
    fn has_room(&self, run: &Run) -> bool {
        run.median() < self.budget / 2
    }

    /// Whether the size above the answer missed only because of stalls.
    pub fn is_limited_by_stalls(&self) -> bool {
        let above = self.most_that_hold().and_then(|holds| self.next_above(holds));
        above.is_some_and(|above| self.at(above).any(|run| self.has_room(run)))
    }

    /// If noise leaves the answer in doubt: from the largest size that never missed, to the largest
    /// that held once or missed only by stalls.
    pub fn range(&self) -> Option<[usize; 2]> {
        let answer = self.most_that_hold()?;
        let low = self.sizes().filter(|&size| size <= answer && self.votes(size).1 == 0).max();
        let could_hold =
            self.runs.iter().filter(|run| run.holds(self.budget) || self.has_room(run));
        let range = [low.unwrap_or(answer), could_hold.map(|run| run.bodies).max()?];
        (range[0] < range[1]).then_some(range)
    }

    /// The quickest run of the largest size up to `bodies`, and the power by which ticks grew to
    /// it.
    fn trend(&self, bodies: usize) -> Option<(&Run, f64)> {
        let largest_up_to = |bodies| {
            let size = self.sizes().filter(|&size| size <= bodies).max()?;
            self.at(size).min_by_key(|run| run.median())
        };
        let run = largest_up_to(bodies)?;
        // Sizes close together would show noise rather than growth.
        let power = growth(largest_up_to(run.bodies / 2), run, |run| run.median().as_secs_f64());
        // The power rises as a map fills up.
        Some((run, (power + 0.2).min(2.0)))
    }

    /// By what factor a size that was run could probably grow before it meets the budget.
    pub(super) fn room_to_grow(&self, bodies: usize) -> f64 {
        self.trend(bodies).map_or(1.0, |(run, power)| {
            let median = run.median().max(Duration::from_nanos(1));
            (MEDIAN_AT_THE_LIMIT * self.budget.div_duration_f64(median)).powf(power.recip())
        })
    }

    /// How long the shortest full run of a size would probably take.
    pub(super) fn least_seconds_for(&self, bodies: usize) -> f64 {
        self.trend(bodies).map_or(0.0, |(run, power)| {
            let share = Run::MIN_TICKS as f64 / run.ticks.len().max(1) as f64;
            let seconds = run.lead_time.as_secs_f64() + run.timed_time.as_secs_f64() * share;
            let eviction = seconds * run.eviction_share;
            let seconds = seconds - eviction;
            // Set-up and making up the load only grow in step with the bodies.
            let engine = (run.median().as_secs_f64() * Run::MIN_TICKS as f64).min(seconds);
            let ratio = bodies as f64 / run.bodies as f64;
            engine * ratio.powf(power) + (seconds - engine) * ratio + eviction
        })
    }
}
