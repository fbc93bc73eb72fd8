//! The casts of each caster, as intrusive doubly linked lists.

use super::Flight;
use crate::storage::storage;

const NONE: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Casters {
    /// By body slot: the slot of the list's first cast. Casters that have used the same slot share
    /// a list.
    firsts: Vec<u32>,
    /// By cast slot: the slots of the previous and the next cast.
    links: Vec<[u32; 2]>,
}

storage!(Casters {
    buffers: firsts, links;
});

impl Casters {
    pub fn add(&mut self, flight: &Flight) {
        let Some(caster) = flight.request.filters.caster else { return };
        let slot = flight.handle.0.slot();
        self.firsts.resize(self.firsts.len().max(caster.slot() + 1), NONE);
        self.links.resize(self.links.len().max(slot + 1), [NONE; 2]);
        let next = std::mem::replace(&mut self.firsts[caster.slot()], slot as u32);
        self.links[slot] = [NONE, next];
        if let Some([before, _]) = self.links.get_mut(next as usize) {
            *before = slot as u32;
        }
    }

    pub fn remove(&mut self, flight: &Flight) {
        let Some(caster) = flight.request.filters.caster else { return };
        let [before, after] = self.links[flight.handle.0.slot()];
        match self.links.get_mut(before as usize) {
            Some(links) => links[1] = after,
            None => self.firsts[caster.slot()] = after,
        }
        if let Some(links) = self.links.get_mut(after as usize) {
            links[0] = before;
        }
    }

    pub fn casts_in(&self, body_slot: usize) -> impl Iterator<Item = usize> {
        let some = |slot: u32| (slot != NONE).then_some(slot as usize);
        std::iter::successors(self.firsts.get(body_slot).copied().and_then(some), move |&slot| {
            some(self.links[slot][1])
        })
    }
}
