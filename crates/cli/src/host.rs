//! This machine's threads and memory, lent to a replay.

use crate::memory::{self, LITTLE};
use anyhow::{Context, Result};
use hitmask::{Batch, Crowd, Query};
use hitmask_replay::play::Host;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::cell::OnceCell;

/// Handing fewer casts to a pool takes longer than to answer them.
const LEAST_FOR_THREADS: usize = 8;

/// Between two checks, lists may double and every hit may get its exit.
const HEADROOM: u64 = 3;

pub struct Machine {
    /// 0 is one a core.
    threads: usize,
    pool: OnceCell<ThreadPool>,
    heap_before: u64,
    /// The bytes by which the heap may grow, if anything says.
    room: OnceCell<Option<u64>>,
}

impl Machine {
    /// To be made once the inputs are loaded.
    pub fn new(threads: Option<u16>) -> Self {
        let (threads, heap_before) = (threads.map_or(0, usize::from), memory::heap_bytes());
        Self { threads, pool: OnceCell::new(), heap_before, room: OnceCell::new() }
    }

    fn pool(&self) -> Result<&ThreadPool> {
        if let Some(pool) = self.pool.get() {
            return Ok(pool);
        }
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.context("cannot start threads; try --threads 1")?;
        Ok(self.pool.get_or_init(|| pool))
    }
}

impl Host for Machine {
    fn batch(&self, crowd: &Crowd, queries: &[Query], batch: &mut Batch) -> Result<()> {
        if self.threads == 1 || queries.len() < LEAST_FOR_THREADS {
            crowd.batch(queries, batch);
        } else {
            self.pool()?.install(|| crowd.par_batch(queries, batch));
        }
        Ok(())
    }

    fn has_room(&self, more_bytes: u64) -> bool {
        let grown = memory::heap_bytes().saturating_sub(self.heap_before);
        let room = || memory::free().map(|free| free + grown);
        grown + more_bytes < LITTLE
            || self.room.get_or_init(room).is_none_or(|room| HEADROOM * grown + more_bytes <= room)
    }
}
