//! Reference-counted sets of bodies, which several casts may share: those left out, claimed or marked.

use super::{HitRecords, Records};
use crate::storage::storage;

/// Counts from 1. 0 is the empty set, which is not reference-counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SharedSet(u32);

impl SharedSet {
    #[inline(always)]
    pub fn is_some(self) -> bool {
        self.0 != 0
    }
}

#[derive(Clone, Default)]
pub(crate) struct SharedSets {
    /// Each set with its reference count.
    sets: Vec<(Records, u32)>,
    vacant: Vec<SharedSet>,
}

storage!(SharedSets {
    buffers: sets, vacant;
});

impl SharedSets {
    /// A new, empty set. A cast must then [`hold`](Self::hold) it, or it leaks.
    pub fn add(&mut self) -> SharedSet {
        self.vacant.pop().unwrap_or_else(|| {
            self.sets.push(Default::default());
            self.vacant.reserve(self.sets.capacity());
            SharedSet(self.sets.len() as u32)
        })
    }

    #[inline]
    pub fn get(&self, set: SharedSet) -> Option<&Records> {
        self.sets.get((set.0 as usize).wrapping_sub(1)).map(|(records, _)| records)
    }

    #[inline]
    fn entry(&mut self, set: SharedSet) -> Option<&mut (Records, u32)> {
        self.sets.get_mut((set.0 as usize).wrapping_sub(1))
    }

    #[inline]
    pub fn get_mut(&mut self, set: SharedSet) -> Option<&mut Records> {
        self.entry(set).map(|(records, _)| records)
    }

    #[inline]
    pub fn hold(&mut self, set: SharedSet) {
        if let Some((_, holders)) = self.entry(set) {
            *holders += 1;
        }
    }

    #[inline]
    pub fn release(&mut self, set: SharedSet, hit_records: &mut HitRecords) {
        let Some((records, holders)) = self.entry(set) else { return };
        *holders -= 1;
        if *holders == 0 {
            hit_records.clear(records);
            self.vacant.push(set);
        }
    }
}
