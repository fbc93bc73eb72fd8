//! A frame's moves and respawns, as a store takes them.

use super::store::Store;
use hitmask_scenes::{Frame, Move};

pub struct Changes {
    pub walks: Vec<Move>,
    /// A successor is the same size and in the same layers, so a respawn is a jump and a new id.
    pub jumps: Vec<Move>,
    new_ids: Vec<u64>,
}

impl Changes {
    pub fn new(frame: &Frame) -> Self {
        let respawns = || frame.respawns.iter();
        Self {
            walks: frame.moves.clone(),
            jumps: respawns()
                .map(|respawn| Move { body: respawn.body, position: respawn.successor.position })
                .collect(),
            new_ids: respawns().map(|respawn| respawn.successor.id).collect(),
        }
    }

    #[inline]
    pub fn apply(&self, store: &mut impl Store, ids: &mut [u64]) {
        store.update(&self.walks, &self.jumps);
        for (jump, &id) in self.jumps.iter().zip(&self.new_ids) {
            ids[jump.body as usize] = id;
        }
    }
}
