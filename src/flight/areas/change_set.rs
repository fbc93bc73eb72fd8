//! The bodies and doors that have changed since the last tick.

use crate::Layers;

/// A change bit beside those of `dirty`: the body that the cache has in this slot is gone, or the
/// slot is new.
pub(super) const REPLACED: u8 = 1 << 7;

/// The changes since the last tick, merged so that each body appears once.
#[derive(Clone, Default)]
pub(super) struct Changed {
    pub slots: Vec<u32>,
    /// By slot: the change bits, and the layers that were toggled.
    pub kinds: Vec<u8>,
    pub layers: Vec<Layers>,
    /// The AABB of each door that was added or removed.
    pub doors: Vec<[[f32; 2]; 2]>,
    /// Scratch: the removed members of one area.
    pub lost: Vec<u32>,
    /// Pairs of an area's index and the slot of a removed body that it may hold.
    pub near_gone: Vec<(u32, u32)>,
}

impl Changed {
    #[inline]
    pub fn add(&mut self, slot: u32, kind: u8, layers: Layers) {
        if self.kinds[slot as usize] == 0 {
            self.slots.push(slot);
            self.layers[slot as usize] = Layers::NONE;
        }
        self.kinds[slot as usize] |= kind;
        self.layers[slot as usize] |= layers;
    }

    pub fn reset(&mut self, slots: usize) {
        self.slots.drain(..).for_each(|slot| self.kinds[slot as usize] = 0);
        self.kinds.resize(slots.max(self.kinds.len()), 0);
        self.layers.resize(self.kinds.len(), Layers::NONE);
        self.doors.clear();
    }
}
