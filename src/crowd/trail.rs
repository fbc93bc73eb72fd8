//! Where the bodies stood at the last tick, for sweeps against those that walk.

use super::bodies::put;
use super::index::Lattice;
use crate::lanes::set_bits;

/// How many slots share a flag in `stirred`.
pub(super) const GROUP: usize = 16;

#[derive(Clone, Default)]
pub(crate) struct Trail {
    /// Nothing is kept before the first tick has ended.
    pub(super) is_kept: bool,
    pub(super) before: Vec<[f32; 2]>,
    /// For each group of slots, whether one of them has walked.
    pub(super) stirred: Vec<u8>,
    /// The longest walk along an axis, striders aside. Sweeps search that much wider.
    pub longest: f32,
    /// A body that walks farther is a strider. Every sweep tests those, so that one dash across
    /// the map does not widen them all.
    pub(super) stride: f32,
    pub striders: Vec<u32>,
    is_strider: Vec<u16>,
}

impl Trail {
    /// The positions at the last tick, given those now.
    #[inline]
    pub fn before<'a>(&'a self, now: &'a [[f32; 2]]) -> &'a [[f32; 2]] {
        if self.is_kept { &self.before } else { now }
    }

    #[inline]
    pub fn is_strider(&self, slot: usize) -> bool {
        self.is_strider.get(slot / GROUP).is_some_and(|bits| bits >> (slot % GROUP) & 1 != 0)
    }

    #[inline]
    pub(super) fn stand(&mut self, slot: usize, at: [f32; 2]) {
        if self.is_kept {
            put(&mut self.before, slot, at);
            self.cover(slot + 1);
        }
    }

    fn cover(&mut self, slots: usize) {
        let groups = slots.div_ceil(GROUP).next_multiple_of(8).max(self.stirred.len());
        self.stirred.resize(groups, 0);
        self.is_strider.resize(groups, 0);
    }

    #[inline]
    pub(super) fn walk(&mut self, slot: usize, to: [f32; 2]) {
        if !self.is_kept {
            return;
        }
        let from = self.before[slot];
        let step = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
        self.stirred[slot / GROUP] = 1;
        if step <= self.stride {
            self.longest = self.longest.max(step);
        } else if !self.is_strider(slot) {
            self.is_strider[slot / GROUP] |= 1 << (slot % GROUP);
            self.striders.push(slot as u32);
        }
    }

    pub(super) fn restart(&mut self, positions: &Vec<[f32; 2]>, lattice: Lattice) {
        if !std::mem::replace(&mut self.is_kept, true) {
            self.before.reserve_exact(positions.capacity());
            self.before.extend_from_slice(positions);
            self.cover(positions.len());
        }
        // Eight flags at a time, so that a crowd at rest costs next to nothing.
        for (number, flags) in self.stirred.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            for bit in set_bits(u64::from_le_bytes(std::mem::take(flags))) {
                let first = (8 * number + bit / 8) * GROUP;
                match (
                    self.before.get_mut(first..first + GROUP),
                    positions.get(first..first + GROUP),
                ) {
                    (Some(before), Some(now)) => before.copy_from_slice(now),
                    _ if first < positions.len() => {
                        self.before[first..].copy_from_slice(&positions[first..])
                    }
                    _ => {}
                }
            }
        }
        // A stride settles where few bodies exceed it, but widening by a cell costs little anyway.
        let too_many = self.striders.len() > 8 + positions.len() / 256;
        let stride = self.stride * if too_many { 2.0 } else { 0.98 };
        self.stride = stride.max(1.0 / lattice.scale[0]);
        self.longest = 0.0;
        for slot in self.striders.drain(..) {
            self.is_strider[slot as usize / GROUP] = 0;
        }
    }
}
