//! The casts that are under way, by slot, and which of them come from one start.

use super::casters::Casters;
use super::{CastMut, Flight, Phase};
use crate::crowd::reserve_generations;
use crate::flight::cast::CastHandle;
use crate::simd::{Cpu, Lanes8, with_lanes};
use crate::{Groups, Handle, Skill};

#[derive(Clone)]
#[repr(C)]
pub(crate) struct Entry {
    pub skill: Skill,
    /// The slots of the next and the previous cast of its family, which form a ring.
    ring: [u32; 2],
    /// Of a root: how many of the family are in the ring.
    family: u32,
    /// Of a root: whether the family has been cancelled.
    is_cancelled: bool,
    pub flight: Flight,
    /// Those that were given, and the caster's as last noted.
    pub groups: Groups,
}

#[derive(Clone, Default)]
pub(crate) struct Casts {
    /// A root that has ended keeps its slot while its family lasts, so that its handle names them.
    entries: Vec<Option<Entry>>,
    vacant: Vec<u32>,
    len: usize,
    /// How many have been started.
    pub serials: u64,
    generations: Generations,
    /// Kept only from the first time that it is needed.
    casters: Option<Casters>,
}

/// Reserved in bulk, so that zones on different threads seldom meet at the counter.
#[derive(Default)]
struct Generations(std::ops::Range<u64>);

/// A clone reserves its own, or its next cast would have the handle of another.
impl Clone for Generations {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Generations {
    #[inline]
    fn take(&mut self) -> u64 {
        const BULK: u64 = 256;
        self.0.next().unwrap_or_else(|| {
            let first = reserve_generations(BULK as usize);
            self.0 = first + 1..first + BULK;
            first
        })
    }
}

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
    /// How many have not ended.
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
    fn even_ended(&self, cast: CastHandle) -> Option<&Entry> {
        self.entries.get(cast.0.slot())?.as_ref().filter(|entry| entry.flight.handle == cast)
    }

    #[inline(always)]
    pub fn get(&self, cast: CastHandle) -> Option<&Entry> {
        self.even_ended(cast).filter(|entry| !entry.has_ended())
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

    /// Fetches ahead no more than a still shape reads.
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

    /// Ended roots too.
    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        self.entries.iter_mut().flatten()
    }

    /// How many casts a root names; 0 if it is none.
    pub fn family_len(&self, root: CastHandle) -> usize {
        self.even_ended(root).map_or(0, |entry| entry.family as usize)
    }

    pub fn is_cancelled(&self, root: CastHandle) -> bool {
        self.even_ended(root).is_some_and(|entry| entry.is_cancelled)
    }

    /// Marks a family as cancelled, and says whether it was not yet.
    pub fn mark_cancelled(&mut self, root: CastHandle) -> bool {
        let was_cancelled = self.is_cancelled(root);
        self.change(root.0.slot() as u32, |root| root.is_cancelled = true);
        !was_cancelled
    }

    /// The entries of a root's family, itself first.
    #[cfg(feature = "snapshot")]
    pub fn family<'a>(&'a self, root: &'a Entry) -> impl Iterator<Item = &'a Entry> {
        let next = |entry: &&Entry| self.entries[entry.ring[0] as usize].as_ref();
        std::iter::successors(Some(root), next).take(root.family as usize)
    }

    /// Visits the casts that a root names and that have not ended.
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

    /// Adds the flight that `make` builds from its handle. Its root must be that, or be here.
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
        let (handle, ring) =
            (CastHandle(Handle::new(slot, self.generations.take())), [slot as u32; 2]);
        let (skill, groups) = (skill.clone(), groups.clone());
        // Unlike `insert`, this lets the compiler build the entry where it will lie.
        let entry = self.entries[slot].get_or_insert_with(
            #[inline(always)]
            || Entry { skill, ring, family: 1, is_cancelled: false, flight: make(handle), groups },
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
            (last, root.ring[1], root.family) = (root.ring[1], slot, root.family + 1)
        });
        self.change(last, |last| last.ring[0] = slot);
        self.change(slot, |own| (own.ring, own.family) = ([root, last], 0));
    }

    /// Drops a cast that has ended.
    #[inline]
    pub fn remove(&mut self, cast: CastHandle) {
        let Some(&Entry { ring: [next, previous], family, ref flight, .. }) = self.even_ended(cast)
        else {
            return;
        };
        let root = flight.root;
        self.len -= 1;
        if family > 1 {
            return;
        }
        self.vacate(cast);
        if root != cast {
            self.change(previous, |previous| previous.ring[0] = next);
            self.change(next, |next| next.ring[1] = previous);
            self.change(root.0.slot() as u32, |root| root.family -= 1);
            if self.even_ended(root).is_some_and(|root| root.family == 1 && root.has_ended()) {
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
