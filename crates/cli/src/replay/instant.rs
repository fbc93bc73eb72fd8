//! Instant casts, answered together by the crowd instead of one by one by the flights.

use super::Started;
use super::effort::MOST_HITS;
use crate::input::Inputs;
use anyhow::{Context, Result};
use hitmask::{Batch, Crowd};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Handing fewer casts to a pool takes longer than to answer them.
const LEAST_FOR_THREADS: usize = 8;

/// A hit of an instant cast, at the cast's own time.
#[derive(Clone, Copy, Debug)]
pub struct InstantHit {
    /// An index into the casts.
    pub cast: usize,
    pub id: u64,
    pub distance: f64,
    pub hop: u32,
}

pub(super) struct Instants {
    pub due: Vec<Started>,
    pub hits: Vec<InstantHit>,
    batch: Batch,
    /// 0 is one a core.
    threads: usize,
    pool: Option<ThreadPool>,
}

impl Instants {
    pub fn new(threads: Option<u16>) -> Self {
        let threads = threads.map_or(0, usize::from);
        Self { due: Vec::new(), hits: Vec::new(), batch: Batch::new(), threads, pool: None }
    }

    /// Replaces `hits` with those of the casts that are due. It stops soon after [`MOST_HITS`].
    pub fn answer(&mut self, crowd: &Crowd, inputs: &Inputs) -> Result<()> {
        self.hits.clear();
        // So few at a time that their hits fit in memory, even if each hits everyone.
        let at_a_time = (MOST_HITS / crowd.len().max(1)).max(LEAST_FOR_THREADS);
        for due in self.due.chunks(at_a_time) {
            let queries = due.iter().map(|started| {
                let (row, skill) = (&inputs.casts[started.cast], inputs.skill_of(started.cast));
                let shape = skill.skill.shape().context("an instant skill has no shape")?;
                started.to_query(row, skill, shape).with_context(|| inputs.locate(started.cast))
            });
            let queries = queries.collect::<Result<Vec<_>>>()?;
            let is_shared = self.threads != 1 && queries.len() >= LEAST_FOR_THREADS;
            if is_shared && self.pool.is_none() {
                let pool = ThreadPoolBuilder::new().num_threads(self.threads).build();
                self.pool = Some(pool.context("cannot start threads; try --threads 1")?);
            }
            match self.pool.as_ref().filter(|_| is_shared) {
                Some(pool) => pool.install(|| crowd.par_batch(&queries, &mut self.batch)),
                None => crowd.batch(&queries, &mut self.batch),
            }

            for ((&Started { cast, .. }, query), hits) in
                due.iter().zip(&queries).zip(self.batch.iter())
            {
                // A chain has one hit, and then its hops.
                let is_chain = inputs.skill_of(cast).spec.hops.is_some_and(|hops| hops > 0);
                self.hits.extend(hits.iter().zip(0..).filter_map(|(hit, number)| {
                    let distance = query.distance_to(crowd.get(hit.handle)?.position);
                    let hop = if is_chain { number } else { 0 };
                    Some(InstantHit { cast, id: hit.id, distance, hop })
                }));
                if self.hits.len() > MOST_HITS {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
