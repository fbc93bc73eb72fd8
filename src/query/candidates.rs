//! The candidates of a chunk of casts, and the loop that tests them.
//!
//! Each stage runs over the whole chunk before the next starts. So cache misses overlap, no stage
//! waits on a long chain of results, and each loop is small enough to stay in registers.

use super::blocks::{BlockRoom, Blocks, Cut};
use super::fetch::keep_slots;
use super::lineup::{Lineup, View};
use super::room::at_least;
use super::runs::Runs;
use crate::Crowd;
use crate::crowd::index::{Areas, CHUNK};
use crate::kernels::{Frame, Kernel};
use crate::lanes::{BLOCK, Flags, Lanes, Task, set_bits, vectors};

#[derive(Clone, Debug, Default)]
pub(crate) struct Candidates {
    runs: Runs,
    lineup: Lineup,
    /// Whether the lineup holds the whole index, rather than one chunk's entries.
    is_whole: bool,
    blocks: BlockRoom,
}

/// The shapes of a chunk's casts.
pub(super) trait Casts: Copy {
    fn get(self, owner: usize) -> (Frame, impl Kernel);
}

impl<K: Kernel> Casts for &[(Frame, K); CHUNK] {
    #[inline(always)]
    fn get(self, owner: usize) -> (Frame, impl Kernel) {
        self[owner]
    }
}

/// Filters that a chunk's casts apply in the lanes.
pub(super) trait Sieve: Copy {
    /// A bit for each of these slots that the cast keeps.
    fn keeps<V: Lanes>(self, lanes: V, owner: usize, slots: &[u32; BLOCK]) -> u8;

    /// Their radii as the cast counts them.
    fn radius<V: Lanes>(self, owner: usize, radius: V) -> V;
}

/// No filters.
impl Sieve for () {
    #[inline(always)]
    fn keeps<V: Lanes>(self, _: V, _: usize, _: &[u32; BLOCK]) -> u8 {
        u8::MAX
    }

    #[inline(always)]
    fn radius<V: Lanes>(self, _: usize, radius: V) -> V {
        radius
    }
}

/// The slots that a chunk's casts hit.
pub(super) struct Packed<'a> {
    pub slots: &'a [u32],
    /// Where each cast's slots end, or 0 if it had no candidates.
    ends: [u32; CHUNK],
}

impl Packed<'_> {
    /// The range of `slots` of each cast in turn.
    #[inline(always)]
    pub fn ranges(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let mut start = 0;
        self.ends.iter().map(move |&end| {
            let end = start.max(end as usize);
            std::mem::replace(&mut start, end)..end
        })
    }
}

impl Candidates {
    /// Gets ready for casts with about this many candidates in all. If they will visit most entries
    /// anyway, fetching each position once, now, beats fetching it for every cast.
    pub(super) fn prepare(&mut self, crowd: &Crowd, candidates: usize) {
        let entries = &crowd.index.cells.entries;
        self.is_whole = candidates >= entries.len();
        if self.is_whole {
            self.lineup.fill(crowd, entries);
        }
    }

    /// Tests the first `count` casts against the bodies in their `areas`.
    pub(super) fn test(
        &mut self,
        crowd: &Crowd,
        areas: &Areas,
        count: usize,
        casts: impl Casts,
        sieve: impl Sieve,
    ) -> Tested<'_> {
        let total = self.runs.find(crowd, areas, count);
        if !self.is_whole {
            // In a dense crowd, one chunk may visit most entries by itself.
            self.prepare(crowd, total);
        }
        if !self.is_whole {
            self.lineup.fill(crowd, self.runs.join(crowd, total));
        }
        let mut blocks =
            crowd.cpu.run(Cut { runs: self.runs.filled(), total, room: &mut self.blocks });
        let lineup = self.lineup.view();
        crowd.cpu.run(Test { blocks: &mut blocks, lineup, casts, sieve });
        Tested { blocks, lineup }
    }
}

/// Blocks in which only the bits of hits are left.
pub(super) struct Tested<'a> {
    blocks: Blocks<'a>,
    lineup: View<'a>,
}

impl Tested<'_> {
    /// Lists the hits at the front of `slots`. Best where most casts have some.
    pub fn pack<'s>(self, crowd: &Crowd, slots: &'s mut Vec<u32>) -> Packed<'s> {
        crowd.cpu.run(Pack { blocks: self.blocks, lineup: self.lineup, slots })
    }

    /// Visits the cast and the slot of each hit. Best where few casts have any.
    #[inline]
    pub fn each_hit(self, mut visit: impl FnMut(usize, u32)) {
        let Blocks { starts, owners, bits } = self.blocks;
        let (words, rest) = bits.as_chunks::<8>();
        let last = rest.iter().rfold(0, |word, &bits| word << 8 | u64::from(bits));
        let words = words.iter().map(|&word| u64::from_le_bytes(word)).chain([last]);
        words.enumerate().for_each(|(number, word)| {
            for bit in set_bits(word) {
                let block = 8 * number + bit / BLOCK;
                visit(owners[block].into(), self.lineup.slots(starts[block] as usize)[bit % BLOCK]);
            }
        });
    }
}

/// Unsets the bits of the entries that are not hit.
struct Test<'a, 'b, C, S> {
    blocks: &'a mut Blocks<'b>,
    lineup: View<'a>,
    casts: C,
    sieve: S,
}

impl<C: Casts, S: Sieve> Task for Test<'_, '_, C, S> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        let Self { blocks: Blocks { starts, owners, bits }, lineup, casts, sieve } = self;
        let lineup = lineup.trimmed();
        for ((&start, &owner), bits) in starts.iter().zip(*owners).zip(bits.iter_mut()) {
            let (start, owner, mut hits) = (start as usize, usize::from(owner) % CHUNK, 0);
            let (frame, kernel) = casts.get(owner);
            for at in vectors::<V>(BLOCK) {
                let (centre, radius) = lineup.vector(lanes, start, at);
                hits |= kernel.hits(&frame, centre, sieve.radius(owner, radius)).bits() << at;
            }
            *bits &= hits as u8 & sieve.keeps(lanes, owner, lineup.slots(start));
        }
    }
}

/// Collects the slots that were hit, without a branch.
struct Pack<'a, 'b> {
    blocks: Blocks<'b>,
    lineup: View<'b>,
    slots: &'a mut Vec<u32>,
}

impl<'a> Task for Pack<'a, '_> {
    type Output = Packed<'a>;

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) -> Packed<'a> {
        let Blocks { starts, owners, bits } = self.blocks;
        let slots = at_least(self.slots, (starts.len() + 1) * BLOCK);
        let (mut len, mut ends) = (0, [0; CHUNK]);
        for ((&start, &owner), &bits) in starts.iter().zip(owners).zip(&*bits) {
            len = keep_slots(lanes, self.lineup.slots(start as usize), bits, slots, len);
            ends[usize::from(owner) % CHUNK] = len;
        }
        Packed { slots: &slots[..len as usize], ends }
    }
}
