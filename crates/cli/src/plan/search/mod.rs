//! Chooses the sizes to run. It has no clock and no engine of its own: both are behind [`Bench`].

mod run_log;
mod single_size;
#[cfg(test)]
mod tests;

use super::run::Run;
use anyhow::Result;
pub use run_log::RunLog;
use run_log::SizeVerdict;
use serde::Serialize;
pub use single_size::check;
use std::time::Duration;

/// The search is done when a size that misses is at most this many times one that holds.
const RESOLUTION: f64 = 1.05;

/// Close enough if time runs out, or if stalls blur anything finer.
const COARSE_RESOLUTION: f64 = 1.3;

/// Runs sizes: on the real engine, or in tests on a model.
pub trait Bench {
    /// Runs one size, unless a limit cuts it short.
    fn run(&mut self, bodies: usize) -> Result<Result<Run, End>>;

    /// A few ticks of one size, only to learn what memory it takes.
    fn probe(&mut self, bodies: usize) -> Result<Result<Run, End>>;

    /// The largest size that is expected to fit in memory, to judge by the runs so far.
    fn most_that_fit(&self) -> usize;

    fn time_left(&self) -> Duration;
}

/// What ended a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    Budget,
    Size,
    Memory,
    Time,
    Interrupt,
}

/// Finds the most bodies, up to `most`, that stay within the budget.
pub fn search(bench: &mut impl Bench, budget: Duration, most: usize) -> Result<(RunLog, End)> {
    let mut run_log = RunLog::new(budget);
    loop {
        let bodies = match next_size(&run_log, bench, most) {
            Ok(bodies) => bodies,
            Err(end) => return Ok((run_log, end)),
        };
        match bench.run(bodies)? {
            Ok(run) => run_log.runs.push(run),
            Err(End::Time) => {
                let end = out_of_time(&run_log);
                return Ok((run_log, end));
            }
            Err(end) => return Ok((run_log, end)),
        }
    }
}

fn next_size(run_log: &RunLog, bench: &impl Bench, most: usize) -> Result<usize, End> {
    let Some(holds) = run_log.most_that_hold() else {
        return if run_log.verdict(1) == SizeVerdict::Misses { Err(End::Budget) } else { Ok(1) };
    };
    let time_left = bench.time_left().as_secs_f64();
    // Whichever size ends up as the answer must be run a second time.
    let affordable = |bodies| 2.4 * run_log.least_seconds_for(bodies) <= time_left;
    let end = match explore(run_log, holds, most, bench.most_that_fit()) {
        Ok(wanted) if affordable(wanted) => return Ok(wanted),
        Ok(wanted) => {
            let lesser = std::iter::successors(Some(wanted), |bodies| Some(bodies * 9 / 10));
            let mut worthwhile = lesser.take_while(|&bodies| ratio(bodies, holds) > 1.15);
            match worthwhile.find(|&bodies| affordable(bodies)) {
                Some(bodies) => return Ok(rounded(bodies)),
                None => out_of_time(run_log),
            }
        }
        Err(end) => end,
    };
    if run_log.is_confirmed(holds) { Err(end) } else { Ok(holds) }
}

/// The size above `holds` that would teach the most.
fn explore(run_log: &RunLog, holds: usize, most: usize, fit: usize) -> Result<usize, End> {
    let Some(above) = run_log.next_above(holds) else {
        return if holds >= most {
            Err(End::Size)
        } else if fit < most && ratio(fit, holds) <= RESOLUTION {
            Err(End::Memory)
        } else {
            let step = run_log.room_to_grow(holds).clamp(1.2, 8.0);
            Ok(rounded((holds as f64 * step).ceil() as usize).min(most).min(fit))
        };
    };
    if run_log.verdict(above) == SizeVerdict::Open {
        return Ok(above);
    }
    let gap = ratio(above, holds);
    let resolution = if run_log.is_limited_by_stalls() { COARSE_RESOLUTION } else { RESOLUTION };
    if gap <= resolution || above == holds + 1 {
        return second_chance(run_log, holds, most.min(fit)).ok_or(End::Budget);
    }
    // Medians are steady enough to aim by, but only a miss by the median says where to aim.
    let step = if run_log.misses_clearly(above) {
        run_log.room_to_grow(holds).clamp(gap.powf(0.3), gap.powf(0.7))
    } else {
        gap.sqrt()
    };
    Ok(rounded((holds as f64 * step) as usize).clamp(holds + 1, above - 1))
}

/// If stalls rather than work stopped the search, they may have passed: a few tries at sizes that
/// the medians promise keep a busy moment from setting the answer.
fn second_chance(run_log: &RunLog, holds: usize, most: usize) -> Option<usize> {
    if !run_log.is_confirmed(holds) || !run_log.is_limited_by_stalls() {
        return None;
    }
    let room = run_log.room_to_grow(holds);
    let sizes = [0.9, 0.7, 0.5].map(|part| rounded((holds as f64 * room.powf(part)) as usize));
    let is_untried = |&bodies: &usize| run_log.verdict(bodies) == SizeVerdict::Open;
    sizes.into_iter().filter(|&bodies| bodies > holds && bodies <= most).find(is_untried)
}

fn out_of_time(run_log: &RunLog) -> End {
    let is_bracketed = run_log.most_that_hold().is_some_and(|holds| {
        run_log.next_above(holds).is_some_and(|above| ratio(above, holds) <= COARSE_RESOLUTION)
    });
    if is_bracketed { End::Budget } else { End::Time }
}

fn ratio(bodies: usize, to: usize) -> f64 {
    bodies as f64 / to as f64
}

/// Rounds down to three digits: more would claim a precision that no timing has.
pub fn rounded(bodies: usize) -> usize {
    let unit = 10_usize.pow(bodies.max(1).ilog10().saturating_sub(2));
    bodies / unit * unit
}
