//! What a replay asks of the machine that runs it.

use anyhow::Result;
use hitmask::{Batch, Crowd, Query};

/// Lends threads to a replay. They change no result.
pub trait Host {
    /// Does what [`Crowd::batch`] does, perhaps on several threads.
    fn batch(&self, crowd: &Crowd, queries: &[Query], batch: &mut Batch) -> Result<()> {
        crowd.batch(queries, batch);
        Ok(())
    }
}

/// A host with one thread.
pub struct PlainHost;

impl Host for PlainHost {}
