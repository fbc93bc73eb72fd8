//! What a replay asks of the machine that runs it.

use anyhow::Result;
use hitmask::{Batch, Crowd, Query};

/// Threads and memory. Neither changes a result.
pub trait Host {
    /// Does what [`Crowd::batch`] does, perhaps on several threads.
    fn batch(&self, crowd: &Crowd, queries: &[Query], batch: &mut Batch) -> Result<()> {
        crowd.batch(queries, batch);
        Ok(())
    }

    /// Whether the replay can go on, and take `more_bytes` at once, without running out of memory.
    fn has_room(&self, _more_bytes: u64) -> bool {
        true
    }
}

/// One thread, and as much memory as the limits of a replay allow.
pub struct PlainHost;

impl Host for PlainHost {}
