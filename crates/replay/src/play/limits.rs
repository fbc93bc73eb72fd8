//! The limits of a replay, since a few bytes of input can ask for years of work. They count things and not
//! time, so a refusal is the same on every machine.

use crate::input::Inputs;
use anyhow::{Result, ensure};

/// On bodies and on walls. There are at most as many exits.
pub(super) const MOST_HITS: usize = 10_000_000;
/// Tests of still shapes, and ticks of flight.
const MOST_TESTS: f64 = 1e8;
/// On watched bodies, at tests after the first.
const MOST_VERDICTS: f64 = 1e7;

/// What a replay has used so far.
pub(super) struct Usage<'a> {
    inputs: &'a Inputs,
    hits: usize,
    tests: f64,
    verdicts: f64,
}

impl<'a> Usage<'a> {
    pub fn new(inputs: &'a Inputs) -> Self {
        Self { inputs, hits: 0, tests: 0.0, verdicts: 0.0 }
    }

    pub fn add_hits(&mut self, cast: usize, hits: usize) -> Result<()> {
        self.hits += hits;
        ensure!(
            self.hits <= MOST_HITS,
            "{}: with this cast, the replay has more than the limit of {MOST_HITS} hits; cap the skill \
             with max_targets or rehit_ms, or split the casts",
            self.inputs.locate(cast)
        );
        Ok(())
    }

    /// Those of a whole life are counted at its start, since one tick may hold them all.
    pub fn add_tests(&mut self, cast: usize, tests: f64) -> Result<()> {
        self.tests += tests;
        ensure!(
            self.tests <= MOST_TESTS,
            "{}: with this cast, the replay has more than the limit of {MOST_TESTS:e} tests; shorten \
             duration_ms or repeats, lengthen intervals_ms or --tick-ms, or split the casts",
            self.inputs.locate(cast)
        );
        Ok(())
    }

    pub fn add_flights(&mut self, casts_in_flight: usize) -> Result<()> {
        self.tests += casts_in_flight as f64;
        ensure!(
            self.tests <= MOST_TESTS,
            "so many casts are in flight for so many ticks that the replay has more than the limit of \
             {MOST_TESTS:e} tests; lengthen --tick-ms, or split the casts"
        );
        Ok(())
    }

    pub fn add_verdicts(&mut self, cast: usize, verdicts: f64) -> Result<()> {
        self.verdicts += verdicts;
        ensure!(
            self.verdicts <= MOST_VERDICTS,
            "{}: to explain every test would take more than the limit of {MOST_VERDICTS:e} verdicts; \
             shorten duration_ms or repeats, lengthen --tick-ms, or leave out some casts",
            self.inputs.locate(cast)
        );
        Ok(())
    }
}
