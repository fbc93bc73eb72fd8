//! This machine's threads, lent to a replay.

use anyhow::{Context, Result};
use hitmask::{Batch, Crowd, Query};
use hitmask_replay::play::Host;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::cell::OnceCell;

/// Handing fewer casts to a pool takes longer than answering them.
const MIN_FOR_THREADS: usize = 8;

pub struct ThreadHost {
    /// 0 means one thread for each core.
    threads: usize,
    pool: OnceCell<ThreadPool>,
}

impl ThreadHost {
    pub fn new(threads: Option<u16>) -> Self {
        Self { threads: threads.map_or(0, usize::from), pool: OnceCell::new() }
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

impl Host for ThreadHost {
    fn batch(&self, crowd: &Crowd, queries: &[Query], batch: &mut Batch) -> Result<()> {
        if self.threads == 1 || queries.len() < MIN_FOR_THREADS {
            crowd.batch(queries, batch);
        } else {
            self.pool()?.install(|| crowd.par_batch(queries, batch));
        }
        Ok(())
    }
}
