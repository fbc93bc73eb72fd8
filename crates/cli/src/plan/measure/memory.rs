//! How much memory a plan may take, and how much a size would.

use crate::memory;
use crate::plan::run::{Run, growth};

/// Rough sizes, for the forecast only: of a body and of a cast, in the engine and the load together.
const BODY_BYTES: f64 = 200.0;
const CAST_BYTES: f64 = 300.0;
const AREA_BYTES: f64 = 1_000.0;
/// A query's hit, in a list that may have doubled.
const QUERY_HIT_BYTES: f64 = 2.0 * size_of::<hitmask::Hit>() as f64;
/// A flight's hit: its event, and the record that the cast keeps of it.
const FLIGHT_HIT_BYTES: f64 = 300.0;
/// What an area keeps of a body inside it.
const MEMBER_BYTES: f64 = 16.0;
/// At a run's first tick every member enters. Those events, in a list that may have doubled, are
/// given back before the heap is read.
const FIRST_ENTRY_BYTES: f64 = 2.0 * size_of::<hitmask::Event>() as f64;

/// What a plan may take: most of what is free. Under a limit of the process itself it is less, since
/// there the first allocation that does not fit is fatal, and a list that grows asks for double.
pub fn allowance(zones: usize) -> Option<u64> {
    let shared = memory::free_on_machine().map(|bytes| bytes / 4 * 3);
    let own = memory::free_in_process(zones + 2).map(|bytes| bytes / 2);
    shared.into_iter().chain(own).min()
}

/// What is known of one zone's memory before any run.
#[derive(Default)]
pub struct Footprint {
    pub casts_per_body: f64,
    pub areas_per_body: f64,
    /// Taken at any size, and no part of a run's `total_bytes`.
    pub fixed_bytes: f64,
}

/// Foretells the heap of a size from smaller ones that were run.
pub struct Forecast {
    zones: f64,
    footprint: Footprint,
    /// By ascending size, each at least twice the last.
    runs: Vec<Run>,
}

impl Forecast {
    /// Below this, fixed costs outweigh those of the bodies.
    const TELLING_SIZE: usize = 500;

    pub fn new(zones: usize, footprint: Footprint) -> Self {
        Self { zones: zones as f64, footprint, runs: Vec::new() }
    }

    pub fn learn(&mut self, run: &Run) {
        let is_larger = self.runs.last().is_none_or(|last| run.bodies >= 2 * last.bodies);
        if is_larger && run.engine_bytes.is_some() {
            self.runs.push(run.clone());
        }
    }

    pub fn bytes(&self, bodies: usize) -> f64 {
        let Footprint { casts_per_body, areas_per_body, fixed_bytes } = self.footprint;
        let per_body = BODY_BYTES + casts_per_body * CAST_BYTES + areas_per_body * AREA_BYTES;
        let (least, fixed) = (self.zones * bodies as f64 * per_body, self.zones * fixed_bytes);
        let mut largest_first = self.runs.iter().rev();
        let Some(run) = largest_first.next() else { return fixed + least };
        let ratio = bodies as f64 / run.bodies as f64;
        let total = run.total_bytes as f64;
        let of_hits = run.work.query_hits as f64 * QUERY_HIT_BYTES
            + run.work.flight_hits as f64 * FLIGHT_HIT_BYTES;
        let of_hits = (self.zones * run.mean(of_hits)).min(total);
        let members = self.zones * run.members();
        let of_bodies = total - of_hits - members * MEMBER_BYTES;
        let rest = if run.bodies < Self::TELLING_SIZE { least } else { of_bodies * ratio };
        let smaller = largest_first.next();
        let grown = |figure: fn(&Run) -> f64| ratio.powf(growth(smaller, run, figure));
        fixed
            + rest.max(least)
            + of_hits * grown(Run::hits_per_tick)
            + members * (MEMBER_BYTES + FIRST_ENTRY_BYTES) * grown(Run::members)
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
            let mut forecast =
                Forecast::new(1, Footprint { casts_per_body: 0.1, ..Footprint::default() });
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

    #[test]
    fn areas_their_members_and_the_cold_memory_count() {
        let footprint = Footprint { areas_per_body: 1.0, fixed_bytes: 1e6, ..Footprint::default() };
        let mut forecast = Forecast::new(2, footprint);
        assert_eq!(forecast.bytes(1_000), 2.0 * (1e6 + 1_000.0 * (BODY_BYTES + AREA_BYTES)));
        let without_members = forecast.bytes(40_000);
        for bodies in [1_000, 4_000] {
            let mut run = Run::new(bodies as usize, 2);
            run.record(Duration::ZERO, &Work { members: bodies * bodies / 100, ..Work::default() });
            run.engine_bytes = Some(0);
            forecast.learn(&run);
        }
        let per_member = (forecast.bytes(40_000) - without_members) / 16e6;
        assert_eq!(per_member.round(), MEMBER_BYTES + FIRST_ENTRY_BYTES);
    }
}
