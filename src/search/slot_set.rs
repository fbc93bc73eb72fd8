//! A bit set of slots. Once it has grown, its cost depends only on the slots that are inserted.

#[derive(Clone, Debug, Default)]
pub(crate) struct SlotSet(Vec<u64>);

impl SlotSet {
    pub fn insert_all(&mut self, slots: &[u32]) {
        for &slot in slots {
            let word = slot as usize / 64;
            self.0.resize(self.0.len().max(word + 1), 0);
            self.0[word] |= 1 << (slot % 64);
        }
    }

    pub fn has(&self, slot: u32) -> bool {
        self.0.get(slot as usize / 64).is_some_and(|word| word >> (slot % 64) & 1 != 0)
    }

    /// Empties the set. `slots` must include every slot in it.
    pub fn clear(&mut self, slots: &[u32]) {
        slots.iter().for_each(|&slot| self.0[slot as usize / 64] = 0);
    }
}
