//! The candidates of a chunk of casts, and the loop that tests them.
//!
//! Each stage runs over the whole chunk before the next starts. So cache misses overlap, no stage
//! waits on a long chain of results, and each loop is small enough to stay in registers.

use super::lineup::{Lineup, View};
use super::runs::{CHUNK, Run, Runs, at_least};
use super::search::{first_lanes, keep_slots};
use crate::Crowd;
use crate::crowd::index::{Area, Grids};
use crate::kernels::{Frame, Kernel};
use crate::lanes::{BLOCK, Flags, Lanes, Task, vectors};

/// About how many candidates a cast has.
const USUAL_CANDIDATES: usize = 24;

#[derive(Clone, Debug, Default)]
pub(crate) struct Candidates {
    /// Where each cast of the chunk looks.
    pub areas: [(Area, Grids); CHUNK],
    runs: Runs,
    lineup: Lineup,
    /// Whether the lineup holds the whole index, rather than one chunk's entries.
    is_whole: bool,
    blocks: Vec<Block>,
    slots: Vec<u32>,
}

/// The verdicts on the lineup's entries from `start` on.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(8))]
struct Block {
    start: u32,
    owner: u8,
    bits: u8,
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
pub(super) struct Found<'a> {
    pub slots: &'a [u32],
    /// Where each cast's slots end, or 0 if it had no candidates.
    ends: [u32; CHUNK],
}

impl Found<'_> {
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
    /// Gets ready for this many casts. If they will visit most entries anyway, fetching each
    /// position once, now, beats fetching it for every cast.
    pub fn prepare(&mut self, crowd: &Crowd, casts: usize) {
        let entries = &crowd.index.cells.entries;
        self.is_whole = casts.saturating_mul(USUAL_CANDIDATES) >= entries.len();
        if self.is_whole {
            self.lineup.fill(crowd, entries);
        }
    }

    /// Tests the first `count` casts against the bodies in their `areas`.
    pub(super) fn test<K: Kernel>(
        &mut self,
        crowd: &Crowd,
        casts: &[(Frame, K); CHUNK],
        count: usize,
        sieve: impl Sieve,
    ) -> Found<'_> {
        let total = self.runs.find(crowd, &self.areas[..count]);
        if !self.is_whole {
            self.lineup.fill(crowd, self.runs.join(crowd, total));
        }
        let (runs, lineup) = (self.runs.filled(), self.lineup.view());
        let blocks = at_least(&mut self.blocks, total / BLOCK + runs.len());
        let tested = crowd.cpu.run(Test { runs, lineup, casts, sieve, blocks });
        crowd.cpu.run(Pack { blocks: &blocks[..tested], lineup, slots: &mut self.slots })
    }
}

struct Test<'a, K, S> {
    runs: &'a [Run],
    lineup: View<'a>,
    casts: &'a [(Frame, K); CHUNK],
    sieve: S,
    blocks: &'a mut [Block],
}

impl<K: Kernel, S: Sieve> Task for Test<'_, K, S> {
    /// How many blocks there were.
    type Output = usize;

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) -> usize {
        let Self { runs, lineup, casts, sieve, blocks } = self;
        let (lineup, mut count) = (lineup.trimmed(), 0);
        for run in runs {
            let (frame, kernel) = &casts[run.owner()];
            let (mut start, mut left) = (run.start() as u32, run.len() as u32);
            loop {
                let slots = lineup.slots(start as usize);
                let (block, mut bits) = (&mut blocks[count], 0);
                for at in vectors::<V>(BLOCK) {
                    let (centre, radius) = lineup.vector(lanes, start as usize, at);
                    let radius = sieve.radius(run.owner(), radius);
                    bits |= kernel.hits(frame, centre, radius).bits() << at;
                }
                let bits = bits as u8 & sieve.keeps(lanes, run.owner(), slots);
                *block = Block { start, owner: run.owner() as u8, bits };
                count += 1;
                if left <= BLOCK as u32 {
                    block.bits = bits & first_lanes(left);
                    break;
                }
                (start, left) = (start + BLOCK as u32, left - BLOCK as u32);
            }
        }
        count
    }
}

/// Collects the slots that were hit, without a branch.
struct Pack<'a> {
    blocks: &'a [Block],
    lineup: View<'a>,
    slots: &'a mut Vec<u32>,
}

impl<'a> Task for Pack<'a> {
    type Output = Found<'a>;

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) -> Found<'a> {
        let slots = at_least(self.slots, (self.blocks.len() + 1) * BLOCK);
        let (mut len, mut ends) = (0, [0; CHUNK]);
        for block in self.blocks {
            len =
                keep_slots(lanes, self.lineup.slots(block.start as usize), block.bits, slots, len);
            ends[usize::from(block.owner) % CHUNK] = len;
        }
        Found { slots: &slots[..len as usize], ends }
    }
}
