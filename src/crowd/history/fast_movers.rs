//! Where bodies were that are now far from there.
//!
//! A search of the past asks today's index, as much wider as bodies have walked since. A body that
//! has teleported, dashed or shrunk would slip through that, so it leaves a ghost: a disc around
//! where it was, in an index of its own.

use crate::crowd::index::{Index, Lattice};
use crate::crowd::{Bodies, Body};
use crate::geometry::plane::{difference, length, to_f32};
use std::collections::VecDeque;

#[derive(Clone, Default)]
pub(crate) struct PastFastMovers {
    /// The id of each is its body's slot.
    pub discs: Bodies,
    pub index: Index,
    /// Their slots, the oldest first, each with the number of its frame.
    ages: VecDeque<(u64, u32)>,
}

impl PastFastMovers {
    /// Leaves a row of ghosts along a dash. One around all of it might cover the map, and be found
    /// by every search.
    pub fn add_path(
        &mut self,
        tick: u64,
        slot: usize,
        [from, to]: [[f32; 2]; 2],
        radius: f32,
        lattice: Lattice,
    ) {
        const MAX_LEN: u32 = 16;
        let way = difference(to, from);
        let pairs_of_rows = length(way) * f64::from(lattice.scale[1]) / 2.0;
        let count = (pairs_of_rows as u32).clamp(1, MAX_LEN);
        let reach = length(way) / f64::from(2 * count);
        for fraction in (0..count).map(|piece| (f64::from(piece) + 0.5) / f64::from(count)) {
            let middle = [0, 1].map(|axis| f64::from(from[axis]) + way[axis] * fraction);
            let rounding = length(middle.map(|value| value - f64::from(value as f32)));
            self.add(tick, slot, to_f32(middle), radius + (reach + rounding) as f32);
        }
    }

    pub fn add(&mut self, tick: u64, slot: usize, at: [f32; 2], radius: f32) {
        let disc = Body::new(slot as u64, at).radius(radius * 1.0001);
        let own = self.discs.insert(disc, 1).slot();
        self.index.insert(&self.discs, own);
        self.index.rebuild_if_needed(&self.discs);
        self.ages.push_back((tick, own as u32));
    }

    pub fn drop_before(&mut self, tick: u64) {
        while let Some((_, own)) = self.ages.pop_front_if(|&mut (age, _)| age < tick) {
            self.index.remove(own as usize);
            self.discs.remove(own as usize);
        }
        self.index.rebuild_if_needed(&self.discs);
    }
}
