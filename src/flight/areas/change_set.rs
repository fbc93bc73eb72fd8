//! The bodies and doors that have changed since the last tick.

use crate::Layers;

/// The slot of a changed body had another before.
pub(super) const REPLACED: u8 = 1 << 7;

/// What has changed since the last tick, each body once.
#[derive(Clone, Default)]
pub(super) struct Changed {
    pub slots: Vec<u32>,
    /// By slot: the kinds of change, and the layers that were flipped.
    pub kinds: Vec<u8>,
    pub layers: Vec<Layers>,
    pub doors: Vec<[[f32; 2]; 2]>,
    /// The members of one area that were removed.
    pub lost: Vec<u32>,
    /// The place of an area, and a body near it that was removed.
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

    pub fn start(&mut self, slots: usize) {
        self.slots.drain(..).for_each(|slot| self.kinds[slot as usize] = 0);
        self.kinds.resize(slots.max(self.kinds.len()), 0);
        self.layers.resize(self.kinds.len(), Layers::NONE);
        self.doors.clear();
    }
}
