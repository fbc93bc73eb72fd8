//! The slot map of casts in flight, and their families.

use super::casters::Casters;
use super::{CastMut, Flight, Phase};
use crate::crowd::Generations;
use crate::flight::cast::CastHandle;
use crate::simd::{Cpu, Lanes8, with_lanes};
use crate::storage::storage;
use crate::{Groups, Handle, Skill};

#[derive(Clone)]
#[repr(C)]
pub(crate) struct Entry {
    pub skill: Skill,
    /// The slots of the next and the previous cast in the family's circular list.
    ring: [u32; 2],
    /// For a root: how many casts are in that list, itself included.
    family_len: u32,
    /// For a root: whether the family has been cancelled.
    is_cancelled: bool,
    pub flight: Flight,
    /// The groups that the caller gave, and the caster's as last cached.
    pub groups: Groups,
}

#[derive(Clone, Default)]
pub(crate) struct Casts {
    /// An ended root keeps its slot while its family lives, so that its handle still refers to the
    /// family.
    entries: Vec<Option<Entry>>,
    vacant: Vec<u32>,
    len: usize,
    /// How many casts have ever been started.
    pub serials: u64,
    generations: Generations,
    /// Built on first use.
    casters: Option<Casters>,
}

storage!(Casts {
    buffers: entries, vacant, casters;
    plain: len, serials, generations;
});

impl Entry {
    #[inline(always)]
    pub fn cast_mut(&mut self) -> CastMut<'_> {
        CastMut {
            skill: &self.skill.0,
            owned_skill: &self.skill,
            groups: &self.groups,
            flight: &mut self.flight,
        }
    }

    #[inline(always)]
    pub fn has_ended(&self) -> bool {
        matches!(self.flight.phase, Phase::Ended)
    }
}

impl Casts {
    /// How many casts have not ended.
    pub fn len(&self) -> usize {
        self.len
    }

    #[cfg(feature = "snapshot")]
    pub fn reserve(&mut self, casts: usize) {
        self.entries.reserve(casts);
    }

    pub fn slots_in_use(&self) -> usize {
        self.entries.len() - self.vacant.len()
    }

    #[inline(always)]
    fn get_even_if_ended(&self, cast: CastHandle) -> Option<&Entry> {
        self.entries.get(cast.0.slot())?.as_ref().filter(|entry| entry.flight.handle == cast)
    }

    #[inline(always)]
    pub fn get(&self, cast: CastHandle) -> Option<&Entry> {
        self.get_even_if_ended(cast).filter(|entry| !entry.has_ended())
    }

    #[inline(always)]
    pub fn entry_mut(&mut self, cast: CastHandle) -> Option<&mut Entry> {
        let entry = self.entries.get_mut(cast.0.slot())?.as_mut()?;
        (entry.flight.handle == cast && !entry.has_ended()).then_some(entry)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, cast: CastHandle) -> Option<CastMut<'_>> {
        self.entry_mut(cast).map(Entry::cast_mut)
    }

    #[inline(always)]
    pub fn prefetch(&self, cpu: Cpu, cast: CastHandle) {
        with_lanes!(cpu, |lanes| lanes.prefetch(&self.entries, cast.0.slot()));
    }

    /// Prefetches only the part of an entry that a still shape reads.
    #[inline(always)]
    pub fn prefetch_still<V: Lanes8>(&self, lanes: V, cast: CastHandle) {
        lanes.prefetch_bytes(
            &self.entries,
            cast.0.slot(),
            std::mem::offset_of!(Entry, flight.path),
        );
    }

    /// Visits the casts of one caster that have not ended.
    pub fn each_of_caster(&mut self, caster: Handle, mut visit: impl FnMut(CastMut)) {
        let casters = self.casters.get_or_insert_with(|| {
            let mut casters = Casters::default();
            self.entries.iter().flatten().for_each(|entry| casters.add(&entry.flight));
            casters
        });
        for slot in casters.casts_in(caster.slot()) {
            let entry = self.entries[slot].as_mut().filter(|entry| !entry.has_ended());
            entry
                .filter(|it| it.flight.request.filters.caster == Some(caster))
                .into_iter()
                .for_each(|it| visit(it.cast_mut()));
        }
    }

    /// Includes ended roots.
    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.entries.iter_mut().flatten()
    }

    #[cfg(feature = "snapshot")]
    pub fn serial_of(&self, cast: CastHandle) -> Option<u64> {
        Some(self.get_even_if_ended(cast)?.flight.serial())
    }

    /// How many casts are in `root`'s family, or 0 if it is not a root.
    pub fn family_len(&self, root: CastHandle) -> usize {
        self.get_even_if_ended(root).map_or(0, |entry| entry.family_len as usize)
    }

    pub fn is_cancelled(&self, root: CastHandle) -> bool {
        self.get_even_if_ended(root).is_some_and(|entry| entry.is_cancelled)
    }

    /// Marks a family as cancelled, and returns whether it was not already.
    pub fn mark_cancelled(&mut self, root: CastHandle) -> bool {
        let was_cancelled = self.is_cancelled(root);
        self.change(root.0.slot() as u32, |root| root.is_cancelled = true);
        !was_cancelled
    }

    /// The entries of a family, the root first.
    #[cfg(feature = "snapshot")]
    pub fn family<'a>(&'a self, root: &'a Entry) -> impl Iterator<Item = &'a Entry> {
        let next = |entry: &&Entry| self.entries[entry.ring[0] as usize].as_ref();
        std::iter::successors(Some(root), next).take(root.family_len as usize)
    }

    /// Visits the casts of a family that have not ended.
    pub fn each_of_family(&mut self, root: CastHandle, mut visit: impl FnMut(CastMut)) {
        let mut slot = root.0.slot();
        for _ in 0..self.family_len(root) {
            let Some(entry) = &mut self.entries[slot] else { return };
            slot = entry.ring[0] as usize;
            if !entry.has_ended() {
                visit(entry.cast_mut());
            }
        }
    }

    /// Inserts the flight that `make` builds from its new handle. The flight's root must be itself
    /// or a cast already here.
    #[inline]
    pub fn insert(
        &mut self,
        skill: &Skill,
        groups: &Groups,
        make: impl FnOnce(CastHandle) -> Flight,
    ) -> Option<CastMut<'_>> {
        let slot = self.vacant.pop().map_or(self.entries.len(), |slot| slot as usize);
        if slot == self.entries.len() {
            self.entries.push(None);
            self.vacant.reserve(self.entries.capacity());
        }
        let handle = CastHandle(Handle::new(slot, self.generations.take()));
        let ring = [slot as u32; 2];
        let skill = skill.clone();
        let groups = groups.clone();
        // Unlike `Option::insert`, this lets the compiler build the entry in place.
        let entry = self.entries[slot].get_or_insert_with(
            #[inline(always)]
            || Entry {
                skill,
                ring,
                family_len: 1,
                is_cancelled: false,
                flight: make(handle),
                groups,
            },
        );
        self.len += usize::from(!entry.has_ended());
        if let Some(casters) = &mut self.casters {
            casters.add(&entry.flight);
        }
        let root = entry.flight.root;
        if root != handle {
            self.link(slot as u32, root.0.slot() as u32);
        }
        self.entries[slot].as_mut().map(Entry::cast_mut)
    }

    fn change(&mut self, slot: u32, change: impl FnOnce(&mut Entry)) {
        self.entries[slot as usize].as_mut().map(change);
    }

    fn link(&mut self, slot: u32, root: u32) {
        let mut last = root;
        self.change(root, |root| {
            (last, root.ring[1], root.family_len) = (root.ring[1], slot, root.family_len + 1)
        });
        self.change(last, |last| last.ring[0] = slot);
        self.change(slot, |entry| (entry.ring, entry.family_len) = ([root, last], 0));
    }

    /// Drops a cast that has ended.
    #[inline]
    pub fn remove(&mut self, cast: CastHandle) {
        let Some(&Entry { ring: [next, previous], family_len, ref flight, .. }) =
            self.get_even_if_ended(cast)
        else {
            return;
        };
        let root = flight.root;
        self.len -= 1;
        if family_len > 1 {
            return;
        }
        self.vacate(cast);
        if root != cast {
            self.change(previous, |previous| previous.ring[0] = next);
            self.change(next, |next| next.ring[1] = previous);
            self.change(root.0.slot() as u32, |root| root.family_len -= 1);
            if self
                .get_even_if_ended(root)
                .is_some_and(|root| root.family_len == 1 && root.has_ended())
            {
                self.vacate(root);
            }
        }
    }

    #[inline]
    fn vacate(&mut self, cast: CastHandle) {
        if let Some((casters, entry)) =
            self.casters.as_mut().zip(self.entries[cast.0.slot()].as_ref())
        {
            casters.remove(&entry.flight);
        }
        self.entries[cast.0.slot()] = None;
        self.vacant.push(cast.0.slot() as u32);
    }
}
