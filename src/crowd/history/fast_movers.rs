//! The past positions of fast movers: bodies that are now far from where they were.
//!
//! A rewound query uses the current index, with its AABB grown by how far bodies have walked since.
//! That would miss a body that has teleported, dashed or shrunk, so such a body leaves a proxy: a
//! disc around where it was, in a separate index.

use crate::crowd::index::{Index, Lattice};
use crate::crowd::{Bodies, Body};
use crate::geometry::plane::{difference, length, to_f32};
use crate::storage::storage;
use std::collections::VecDeque;

#[derive(Clone, Default)]
pub(crate) struct PastFastMovers {
    /// The proxies. Each one's id is the slot of the body that it stands for.
    pub discs: Bodies,
    pub index: Index,
    /// Each proxy's tick and its slot in `discs`, oldest first.
    by_age: VecDeque<(u64, u32)>,
}

storage!(PastFastMovers {
    buffers: discs, index, by_age;
});

impl PastFastMovers {
    /// Adds a row of proxies along a dash. A single disc around the whole dash might cover the map,
    /// and be found by every query.
    pub fn add_path(
        &mut self,
        tick: u64,
        slot: usize,
        [from, to]: [[f32; 2]; 2],
        radius: f32,
        lattice: Lattice,
    ) {
        const MAX_PROXIES: u32 = 16;
        let delta = difference(to, from);
        let pairs_of_rows = length(delta) * f64::from(lattice.scale[1]) / 2.0;
        let count = (pairs_of_rows as u32).clamp(1, MAX_PROXIES);
        let reach = length(delta) / f64::from(2 * count);
        for fraction in (0..count).map(|piece| (f64::from(piece) + 0.5) / f64::from(count)) {
            let middle = [0, 1].map(|axis| f64::from(from[axis]) + delta[axis] * fraction);
            let rounding = length(middle.map(|value| value - f64::from(value as f32)));
            self.add(tick, slot, to_f32(middle), radius + (reach + rounding) as f32);
        }
    }

    pub fn add(&mut self, tick: u64, slot: usize, at: [f32; 2], radius: f32) {
        let disc = Body::new(slot as u64, at).radius(radius * 1.0001);
        let proxy = self.discs.insert(&disc, 1).slot();
        self.index.insert(&self.discs, proxy);
        self.index.rebuild_if_needed(&self.discs);
        self.by_age.push_back((tick, proxy as u32));
    }

    pub fn drop_before(&mut self, tick: u64) {
        while let Some((_, proxy)) = self.by_age.pop_front_if(|&mut (added, _)| added < tick) {
            self.index.remove(proxy as usize);
            self.discs.remove(proxy as usize);
        }
        self.index.rebuild_if_needed(&self.discs);
    }
}
