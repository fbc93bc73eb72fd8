//! The buffers that the stages pass their results in.

use super::fast_movers::FastMovers;
use super::{Rank, SlotSet};
use crate::list::List;
use crate::sort::SortOrder;
use crate::walls::Sightlines;

/// The scratch of the pipeline. Nothing in it outlasts a question.
#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    /// The slots of the hits. Each stage works on those of one cast, at the end of the list.
    pub found: List,
    /// Beside each of them, a number that orders nearly as the cast does.
    pub(super) keys: List,
    /// The blocks that were gathered.
    pub(super) candidate_blocks: List,
    /// Beside each of them, the probe that it was gathered for.
    pub(super) block_probes: List,
    /// The hits of a chunk, in the order of its casts; or the visits of probes that are worth testing.
    pub(super) answers: List,
    pub(super) ranks: Vec<Rank>,
    pub(super) order: SortOrder,
    /// The hits that a callback has accepted.
    pub(super) accepted: List,
    /// The bodies that a chain has hit.
    pub(super) chained: SlotSet,
    pub fast_movers: FastMovers,
    pub(super) sightlines: Sightlines,
}

/// A bit for each of some casts of a chunk.
pub(super) type QueryBits = u64;
