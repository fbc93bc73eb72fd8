//! Counts hits as they come, since a single tick could fill the memory with them.

use super::host::Host;
use crate::input::Inputs;
use anyhow::{Result, bail};

/// Hits in one replay, on bodies and on walls. There are at most as many exits.
pub(super) const MOST_HITS: usize = 10_000_000;

/// The host is asked for room after so many hits.
const HITS_BETWEEN_CHECKS: usize = 4096;

const REMEDY: &str = "cap the skill with max_targets or rehit_ms, or split the casts";

pub(super) struct Tally<'a> {
    inputs: &'a Inputs,
    host: &'a dyn Host,
    hits: usize,
    next_check: usize,
}

impl<'a> Tally<'a> {
    pub fn new(inputs: &'a Inputs, host: &'a dyn Host) -> Self {
        Self { inputs, host, hits: 0, next_check: HITS_BETWEEN_CHECKS }
    }

    /// Counts hits of a cast.
    pub fn add(&mut self, cast: usize, hits: usize) -> Result<()> {
        self.check_limit(cast, hits)?;
        self.hits += hits;
        if self.hits >= self.next_check {
            self.next_check = self.hits + HITS_BETWEEN_CHECKS;
            if !self.host.has_room(0) {
                let (place, hits) = (self.inputs.locate(cast), self.hits);
                bail!(
                    "{place}: with {hits} hits so far, the replay would not fit in memory; {REMEDY}"
                );
            }
        }
        Ok(())
    }

    pub fn allows(&self, more_hits: usize) -> bool {
        self.hits.saturating_add(more_hits) <= MOST_HITS
    }

    /// Refuses a cast with which so many more hits would pass the limit.
    pub fn check_limit(&self, cast: usize, more_hits: usize) -> Result<()> {
        if !self.allows(more_hits) {
            let place = self.inputs.locate(cast);
            bail!(
                "{place}: with this cast, the replay has more than the limit of {MOST_HITS} hits; {REMEDY}"
            );
        }
        Ok(())
    }
}
