//! How much memory a plan may take, and how much a size would.

use crate::memory;
use crate::plan::run::{Run, growth};

/// Rough sizes, for the forecast only: of a body and of a cast, in the engine and the load together.
const BODY_BYTES: f64 = 200.0;
const CAST_BYTES: f64 = 300.0;
/// A query's hit, in a list that may have doubled.
const QUERY_HIT_BYTES: f64 = 2.0 * size_of::<hitmask::Hit>() as f64;
/// A flight's hit: its event, and the record that the cast keeps of it.
const FLIGHT_HIT_BYTES: f64 = 300.0;

/// What a plan may take: most of what is free. Under a limit of the process itself it is less, since
/// there the first allocation that does not fit is fatal, and a list that grows asks for double.
pub fn allowance(zones: usize) -> Option<u64> {
    let shared = memory::free_on_machine().map(|bytes| bytes / 4 * 3);
    let own = memory::free_in_process(zones + 2).map(|bytes| bytes / 2);
    shared.into_iter().chain(own).min()
}

/// Foretells the heap of a size from smaller ones that were run.
pub struct Forecast {
    zones: f64,
    casts_per_body: f64,
    /// By ascending size, each at least twice the last.
    runs: Vec<Run>,
}

impl Forecast {
    /// Below this, fixed costs outweigh those of the bodies.
    const TELLING_SIZE: usize = 500;

    pub fn new(zones: usize, casts_per_body: f64) -> Self {
        Self { zones: zones as f64, casts_per_body, runs: Vec::new() }
    }

    pub fn learn(&mut self, run: &Run) {
        let is_larger = self.runs.last().is_none_or(|last| run.bodies >= 2 * last.bodies);
        if is_larger && run.engine_bytes.is_some() {
            self.runs.push(run.clone());
        }
    }

    pub fn bytes(&self, bodies: usize) -> f64 {
        let least = self.zones * bodies as f64 * (BODY_BYTES + self.casts_per_body * CAST_BYTES);
        let mut largest_first = self.runs.iter().rev();
        let Some(run) = largest_first.next() else { return least };
        let ratio = bodies as f64 / run.bodies as f64;
        let total = run.total_bytes as f64;
        let of_hits = run.work.query_hits as f64 * QUERY_HIT_BYTES
            + run.work.flight_hits as f64 * FLIGHT_HIT_BYTES;
        let of_hits = (self.zones * run.mean(of_hits)).min(total);
        let rest = if run.bodies < Self::TELLING_SIZE { least } else { (total - of_hits) * ratio };
        rest.max(least)
            + of_hits * ratio.powf(growth(largest_first.next(), run, Run::hits_per_tick))
    }

    pub fn most_within(&self, bytes: u64) -> usize {
        let (mut fits, mut too_many) = (0, hitmask::limits::BODIES + 1);
        while too_many - fits > 1 {
            let middle = fits.midpoint(too_many);
            *if self.bytes(middle) <= bytes as f64 { &mut fits } else { &mut too_many } = middle;
        }
        fits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::run::Work;
    use std::time::Duration;

    #[test]
    fn hits_that_grow_quadratically_limit_the_size() {
        let most_in_a_gigabyte = |hits_at: fn(u64) -> u64| {
            let mut forecast = Forecast::new(1, 0.1);
            for bodies in [1_000, 4_000] {
                let query_hits = hits_at(bodies);
                let mut run = Run::new(bodies as usize, 1);
                run.record(Duration::ZERO, &Work { query_hits, ..Work::default() });
                (run.engine_bytes, run.total_bytes) = (Some(0), 250 * bodies + 32 * query_hits);
                forecast.learn(&run);
            }
            forecast.most_within(1_000_000_000)
        };
        assert_eq!(most_in_a_gigabyte(|bodies| bodies) / 1_000, 3_546);
        assert_eq!(most_in_a_gigabyte(|bodies| bodies * bodies / 1_000) / 1_000, 172);
    }
}
