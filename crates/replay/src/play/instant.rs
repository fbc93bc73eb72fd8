//! Instant casts, answered together by the crowd instead of one by one by the flights.

use super::aim::AimedCast;
use super::host::Host;
use super::limits::{MAX_HITS, Usage};
use crate::input::Inputs;
use anyhow::{Context, Result};
use hitmask::{Batch, Order, Targeting, Zone, limits};

/// Fewer casts at a time would leave a host's threads idle.
const MIN_AT_A_TIME: usize = 8;

/// A hit of an instant cast, at the cast's own time.
#[derive(Clone, Copy, Debug)]
pub struct InstantHit {
    /// An index into the casts.
    pub cast: usize,
    pub id: u64,
    pub distance: f64,
    pub hop: u32,
}

#[derive(Default)]
pub(super) struct InstantCasts {
    pub due: Vec<AimedCast>,
    pub hits: Vec<InstantHit>,
    batch: Batch,
}

impl InstantCasts {
    /// Replaces `hits` with those of the casts that are due.
    pub fn answer(
        &mut self,
        zone: &Zone,
        inputs: &Inputs,
        host: &dyn Host,
        usage: &mut Usage,
    ) -> Result<()> {
        self.hits.clear();
        let crowd = zone.crowd();
        // The batches are small enough for their hits to fit in memory, even if each cast hits
        // everyone.
        let most_hits = crowd.len().max(limits::HOPS as usize + 1);
        let at_a_time = (MAX_HITS / most_hits).max(MIN_AT_A_TIME);
        for due in self.due.chunks(at_a_time) {
            let queries = due.iter().map(|aimed| {
                let cast = aimed.started.cast;
                let query =
                    zone.query(aimed.to_cast(inputs)).with_context(|| inputs.locate(cast))?;
                // The rows must not depend on how the crowd lies in memory.
                let has_no_order = inputs.skill_of(cast).spec.order == Some(Order::Any);
                let nearest = || query.targeting(Targeting::new().order(Order::Nearest));
                Ok(if has_no_order { nearest() } else { query })
            });
            let queries = queries.collect::<Result<Vec<_>>>()?;
            host.batch(crowd, &queries, &mut self.batch)?;

            for ((aimed, query), hits) in due.iter().zip(&queries).zip(self.batch.iter()) {
                let cast = aimed.started.cast;
                usage.add_hits(cast, hits.len())?;
                // A chain has one hit, and then its hops.
                let is_chain = inputs.skill_of(cast).spec.hops.is_some_and(|hops| hops > 0);
                self.hits.extend(hits.iter().zip(0..).filter_map(|(hit, number)| {
                    let distance = query.distance_to(crowd.get(hit.handle)?.position);
                    let hop = if is_chain { number } else { 0 };
                    Some(InstantHit { cast, id: hit.id, distance, hop })
                }));
            }
        }
        Ok(())
    }
}
