//! Checks one size.

use super::{Bench, End, Evidence, Standing};
use anyhow::Result;
use std::time::Duration;

/// Small enough to take no time, and the last large enough to show how the hits grow.
const PROBES: [usize; 5] = [1, 64, 512, 4_096, 16_384];

/// Runs `bodies` until two runs agree, or one misses clearly. Any end but [`End::Budget`] leaves
/// the question open.
pub fn check(bench: &mut impl Bench, budget: Duration, bodies: usize) -> Result<(Evidence, End)> {
    let mut evidence = Evidence::new(budget);
    for size in PROBES.into_iter().filter(|&size| size < bodies) {
        if size > bench.most_that_fit() {
            break;
        }
        match bench.probe(size)? {
            Ok(run) if run.median() > Duration::from_millis(20) => break,
            Ok(_) => {}
            Err(end) => return Ok((evidence, end)),
        }
    }
    if bodies > bench.most_that_fit() {
        return Ok((evidence, End::Memory));
    }
    while !evidence.is_confirmed(bodies) && evidence.standing(bodies) != Standing::Misses {
        match bench.run(bodies)? {
            Ok(run) => evidence.runs.push(run),
            // One run is a verdict too, if there is no time for a second.
            Err(End::Time) if evidence.runs.len() == 1 => break,
            Err(end) => return Ok((evidence, end)),
        }
    }
    Ok((evidence, End::Budget))
}
