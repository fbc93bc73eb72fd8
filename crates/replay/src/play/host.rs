//! What a replay asks of the machine that runs it.

use anyhow::Result;
use hitmask::{Batch, Crowd, Query};

/// Threads, which change no result.
pub trait Host {
    /// Does what [`Crowd::batch`] does, perhaps on several threads.
    fn batch(&self, crowd: &Crowd, queries: &[Query], batch: &mut Batch) -> Result<()> {
        crowd.batch(queries, batch);
        Ok(())
    }
}

/// One thread.
pub struct PlainHost;

impl Host for PlainHost {}
