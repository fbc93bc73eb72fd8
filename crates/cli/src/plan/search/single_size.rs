//! Checks one size.

use super::{Bench, End, RunLog, SizeVerdict};
use anyhow::Result;
use std::time::Duration;

/// The sizes that are run first to forecast memory. They take next to no time, and the last is
/// large enough to show how the hits grow.
const PROBES: [usize; 5] = [1, 64, 512, 4_096, 16_384];

/// Runs `bodies` until two runs agree, or one misses clearly. Any end but [`End::Budget`] leaves
/// the question open.
pub fn check(bench: &mut impl Bench, budget: Duration, bodies: usize) -> Result<(RunLog, End)> {
    let mut run_log = RunLog::new(budget);
    for size in PROBES.into_iter().filter(|&size| size < bodies) {
        if size > bench.most_that_fit() {
            break;
        }
        match bench.probe(size)? {
            Ok(run) if run.median() > Duration::from_millis(20) => break,
            Ok(_) => {}
            Err(end) => return Ok((run_log, end)),
        }
    }
    if bodies > bench.most_that_fit() {
        return Ok((run_log, End::Memory));
    }
    while !run_log.is_confirmed(bodies) && run_log.verdict(bodies) != SizeVerdict::Misses {
        match bench.run(bodies)? {
            Ok(run) => run_log.runs.push(run),
            // One run is a verdict too, if there is no time for a second.
            Err(End::Time) if run_log.runs.len() == 1 => break,
            Err(end) => return Ok((run_log, end)),
        }
    }
    Ok((run_log, End::Budget))
}
