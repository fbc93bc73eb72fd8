//! Where bodies were that are now far from there.
//!
//! A search of the past asks today's index, as much wider as bodies have walked since. A body that
//! has teleported, dashed or shrunk would slip through that, so it leaves a ghost: a disc around
//! where it was, in an index of its own.

use crate::crowd::index::Index;
use crate::crowd::{Bodies, Body};
use crate::geometry::plane::{difference, length};
use std::collections::VecDeque;

#[derive(Clone, Default)]
pub(crate) struct Ghosts {
    /// The id of each is its body's slot.
    pub discs: Bodies,
    pub index: Index,
    /// Their slots, the oldest first, each with the number of its frame.
    ages: VecDeque<(u64, u32)>,
}

impl Ghosts {
    pub(super) fn add(&mut self, frame: u64, slot: usize, [from, to]: [[f32; 2]; 2], radius: f32) {
        let middle = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) / 2.0);
        let reach = length(difference(from, middle)).max(length(difference(to, middle)));
        let ghost = Body::new(slot as u64, middle).radius((reach as f32 + radius) * 1.0001);
        let own = self.discs.insert(ghost, 1).slot();
        self.index.insert(&self.discs, own);
        self.index.settle(&self.discs);
        self.ages.push_back((frame, own as u32));
    }

    pub(super) fn drop_before(&mut self, frame: u64) {
        while let Some((_, own)) = self.ages.pop_front_if(|&mut (age, _)| age < frame) {
            self.index.remove(own as usize);
            self.discs.remove(own as usize);
        }
        self.index.settle(&self.discs);
    }
}
