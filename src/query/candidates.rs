//! The candidates of a chunk of casts, as one flat list of blocks, and the loop that tests them.
//!
//! A cast has a few rows of a few blocks, and no branch predictor can guess how few. So each stage
//! writes more than it may need and keeps what it does. And each runs over the whole chunk before
//! the next starts, so that its cache misses overlap.

use super::lineup::Lineup;
use super::search::keep_slots;
use crate::Crowd;
use crate::crowd::index::{Area, CellSink, Entry, Grids, Index, Rows};
use crate::kernels::{Frame, Kernel};
use crate::lanes::{BLOCK, Flags, Lanes, Task};

/// How many casts go through each stage together.
pub(crate) const CHUNK: usize = 32;

/// How many runs, blocks and entries are written at a time.
const RUNS_AT_ONCE: usize = 4;
const BLOCKS_AT_ONCE: usize = 7;
const ENTRIES_AT_ONCE: usize = 2 * BLOCK;

/// About how many candidates a cast has.
const USUAL_CANDIDATES: usize = 24;

/// `len` cells or entries from `start` on, for the cast `owner`. In one word, so that the next
/// span is one addition away.
#[derive(Clone, Copy, Debug, Default)]
struct Span(u64);

impl Span {
    const LEN_SHIFT: u32 = 32 + CHUNK.ilog2();

    #[inline(always)]
    fn new(start: u32, len: u32, owner: usize) -> Self {
        Self(u64::from(start) | (owner as u64) << 32 | u64::from(len) << Self::LEN_SHIFT)
    }

    #[inline(always)]
    fn start(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    fn len(self) -> usize {
        (self.0 >> Self::LEN_SHIFT) as usize
    }

    #[inline(always)]
    fn owner(self) -> usize {
        (self.0 >> 32) as usize % CHUNK
    }

    /// What is left after the first `count`; nonsense if there are not so many.
    #[inline(always)]
    fn after(self, count: usize) -> Self {
        let count = count as u64;
        Self(self.0.wrapping_add(count.wrapping_sub(count << Self::LEN_SHIFT)))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Candidates {
    /// Rows of cells, and later their entries.
    runs: Vec<Span>,
    run_count: usize,
    owner: usize,
    blocks: Vec<Span>,
    block_count: usize,
    /// The chunk's entries, unless `lineup` holds the whole index.
    picked: Vec<Entry>,
    lineup: Lineup,
    is_whole: bool,
    slots: Vec<u32>,
}

/// The slots that a chunk's casts hit.
pub(crate) struct Found<'a> {
    pub slots: &'a [u32],
    /// Where each cast's slots end, or 0 if it had no candidates.
    ends: [usize; CHUNK],
}

impl Found<'_> {
    /// The range of `slots` of each cast in turn.
    #[inline(always)]
    pub fn ranges(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let mut start = 0;
        self.ends.iter().map(move |&end| {
            let end = end.max(start);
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

    /// Adds the candidates of a cast. Owners must come in order.
    #[inline(always)]
    pub fn add(&mut self, index: &Index, owner: usize, area: &Area, grids: Grids) {
        self.owner = owner;
        index.search(area, grids, self);
    }

    /// Tests the candidates added since the last call against their owners' kernels.
    ///
    /// If given, `sift` says which of a block of slots to keep, and what their radii count for.
    #[inline(always)]
    pub fn test<V: Lanes, K: Kernel>(
        &mut self,
        lanes: V,
        crowd: &Crowd,
        casts: &[(Frame, K); CHUNK],
        sift: Option<impl Fn(usize, &[u32; BLOCK]) -> (u8, f32)>,
    ) -> Found<'_> {
        crowd.cpu.run(CutIntoBlocks { candidates: self, crowd });
        let slots = at_least(&mut self.slots, (self.block_count + 1) * BLOCK);
        let lineup = self.lineup.view();
        let (mut len, mut ends) = (0_u32, [0; CHUNK]);
        // Written twice over, so that the plain loop has no trace of the other.
        macro_rules! test_blocks {
            ($sift:expr, $resize:expr) => {
                for block in &self.blocks[..self.block_count] {
                    let (frame, kernel) = &casts[block.owner()];
                    let ([x, y, radius], candidates) = lineup.block(block.start());
                    let (wanted, share): (u8, f32) = $sift(block.owner(), candidates);
                    let mut bits = 0;
                    for at in (0..BLOCK).step_by(V::WIDTH) {
                        let radius = lanes.load(&radius[at..]);
                        let radius = if $resize { radius * share } else { radius };
                        let centre = [lanes.load(&x[at..]), lanes.load(&y[at..])];
                        bits |= u64::from(kernel.hits(frame, centre, radius).bits()) << at;
                    }
                    let bits = (bits & ((1 << (block.len() % 64)) - 1)) as u8 & wanted;
                    len = keep_slots(lanes, candidates, bits, slots, len);
                    ends[block.owner()] = len as usize;
                }
            };
        }
        match sift {
            None => test_blocks!(|_, _| (u8::MAX, 1.0), false),
            Some(sift) => test_blocks!(sift, true),
        }
        Found { slots: &slots[..len as usize], ends }
    }
}

impl CellSink for Candidates {
    #[inline(always)]
    fn rows(&mut self, Rows { first, width, stride, count }: Rows) {
        let (mut next, mut done) = (Span::new(first, width, self.owner).0, 0);
        let runs = &mut at_least(&mut self.runs, self.run_count + count as usize + RUNS_AT_ONCE)
            [self.run_count..];
        loop {
            for run in &mut runs[done..done + RUNS_AT_ONCE] {
                (*run, next) = (Span(next), next + u64::from(stride));
            }
            done += RUNS_AT_ONCE;
            if done >= count as usize {
                break;
            }
        }
        self.run_count += count as usize;
    }
}

struct CutIntoBlocks<'a> {
    candidates: &'a mut Candidates,
    crowd: &'a Crowd,
}

impl Task for CutIntoBlocks<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        let Candidates { runs, run_count, blocks, block_count, picked, lineup, is_whole, .. } =
            self.candidates;
        let (cells, entries) =
            (&self.crowd.index.cells.cells[..], &self.crowd.index.cells.entries[..]);
        let mut runs = &mut runs[..std::mem::take(run_count)];
        let mut total = 0;
        for run in runs.iter_mut() {
            let (start, end) = (cells[run.start()].start, cells[run.start() + run.len()].end);
            *run = Span::new(start, end - start, run.owner());
            total += run.len();
        }
        let mut joined = [Span::default(); CHUNK];
        if !*is_whole {
            let picked = at_least(picked, total + ENTRIES_AT_ONCE);
            runs.iter().for_each(|run| lanes.prefetch(entries, run.start()));
            let count = join(runs, entries, picked, &mut joined);
            picked[total..total + 2 * BLOCK].fill(Entry::HOLE);
            lineup.fill(self.crowd, &picked[..total + 2 * BLOCK]);
            runs = &mut joined[..count];
        }

        let blocks = at_least(blocks, total / BLOCK + runs.len() + BLOCKS_AT_ONCE);
        let mut count = 0_u32;
        for &run in runs.iter() {
            let mut rest = run;
            loop {
                let len = rest.len().min(BLOCKS_AT_ONCE * BLOCK);
                let first = Span::new(rest.start() as u32, len as u32, run.owner());
                let room = &mut blocks[count as usize..count as usize + BLOCKS_AT_ONCE];
                room.iter_mut().enumerate().for_each(|(i, block)| *block = first.after(i * BLOCK));
                count += len.div_ceil(BLOCK) as u32;
                if len == rest.len() {
                    break;
                }
                rest = rest.after(len);
            }
        }
        *block_count = count as usize;
    }
}

/// Copies the runs' entries end to end, which makes one run of each owner's, and counts the owners.
#[inline(always)]
fn join(
    runs: &[Span],
    entries: &[Entry],
    picked: &mut [Entry],
    joined: &mut [Span; CHUNK],
) -> usize {
    let (mut len, mut ends) = (0, [0; CHUNK]);
    for run in runs {
        let mut done = 0;
        loop {
            let (from, to) = (run.start() + done, len + done);
            picked[to..to + ENTRIES_AT_ONCE]
                .copy_from_slice(&entries[from..from + ENTRIES_AT_ONCE]);
            done += ENTRIES_AT_ONCE;
            if done >= run.len() {
                break;
            }
        }
        len += run.len();
        ends[run.owner()] = len;
    }
    for (owner, range) in (Found { slots: &[], ends }).ranges().enumerate() {
        joined[owner] = Span::new(range.start as u32, range.len() as u32, owner);
    }
    runs.last().map_or(0, |run| run.owner() + 1)
}

/// All of `values`, grown with room to spare if it is shorter than `len`.
#[inline(always)]
pub(super) fn at_least<T: Copy + Default>(values: &mut Vec<T>, len: usize) -> &mut [T] {
    #[cold]
    fn grow<T: Copy + Default>(values: &mut Vec<T>, len: usize) {
        values.resize(2 * len, T::default());
    }
    if values.len() < len {
        grow(values, len);
    }
    values
}
