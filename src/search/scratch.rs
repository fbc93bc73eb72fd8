//! The buffers that the stages pass their results in.

use super::fast_movers::FastMovers;
use super::{Rank, SlotSet};
use crate::list::List;
use crate::sort::SortOrder;

/// The pipeline's scratch buffers. Nothing in them outlasts a query.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    /// The slots of the hits. Each stage works on one query's hits, at the end of the list.
    pub found: List,
    /// Parallel to `found`: approximate sort keys.
    pub(super) keys: List,
    /// The block ids from the broad phase.
    pub(super) candidate_blocks: List,
    /// Parallel to `candidate_blocks`: the index of each block's probe.
    pub(super) block_probes: List,
    /// A chunk's hits in query order. For probes, the candidate blocks that survived culling.
    pub(super) answers: List,
    pub(super) ranks: Vec<Rank>,
    pub(super) order: SortOrder,
    /// The hits that a callback has accepted.
    pub(super) accepted: List,
    /// The bodies that a chain has hit.
    pub(super) chained: SlotSet,
    pub fast_movers: FastMovers,
}

/// A bit for each query of a chunk.
pub(super) type QueryBits = u64;
