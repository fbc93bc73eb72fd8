//! The settings that all runs of a plan share.

use hitmask::Backend;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub budget: Duration,
    pub zones: usize,
    pub backend: Backend,
    /// The other memory that each zone writes between two ticks.
    pub cold_mb: usize,
    pub seed: u64,
    pub time_limit: Duration,
}

impl Settings {
    pub(super) fn cold_bytes(&self) -> usize {
        self.cold_mb * 1_000_000
    }
}
