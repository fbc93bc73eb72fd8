//! The candidates of several casts as one flat list of blocks.
//!
//! A cast has a few rows of a few blocks, and no branch predictor can guess how few. So each stage
//! writes more than it may need and keeps what it does, and runs over all casts before the next
//! starts, which also lets their cache misses overlap.

use super::search::first_lanes;
use crate::crowd::index::{Area, CellSink, Grids, Index, Rows};
use crate::lanes::{BLOCK, Lanes};

/// How many runs, or blocks, are written at a time.
const AT_ONCE: usize = 4;

/// A list that is written past its end.
#[derive(Clone, Debug, Default)]
struct Overrun<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Overrun<T> {
    /// Writes all of `items` and keeps `count`.
    #[inline(always)]
    fn push(&mut self, items: [T; AT_ONCE], count: usize) {
        match self.items.get_mut(self.len..self.len + AT_ONCE) {
            Some(room) => room.copy_from_slice(&items),
            None => self.grow()[..AT_ONCE].copy_from_slice(&items),
        }
        self.len += count;
    }

    #[cold]
    fn grow(&mut self) -> &mut [T] {
        self.items.resize(2 * self.len + 1024, T::default());
        &mut self.items[self.len..]
    }
}

/// The first and the last cell of a row, or later the start and the end of its entries.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    from: u32,
    to: u32,
    owner: u32,
}

/// Entries from `start` on, for the cast `owner`, of whose run `left` are left.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Block(u64);

impl Block {
    #[inline(always)]
    fn new(start: u32, left: u32, owner: u32) -> Self {
        Self(u64::from(start) | u64::from(owner) << 32 | u64::from(left) << 40)
    }

    /// The block that is `steps` further along the run; nonsense past its end.
    #[inline(always)]
    fn advanced(self, steps: usize) -> Self {
        let entries = (steps * BLOCK) as u64;
        Self(self.0.wrapping_add(entries.wrapping_sub(entries << 40)))
    }

    #[inline(always)]
    pub fn start(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn owner(self) -> usize {
        usize::from((self.0 >> 32) as u8)
    }

    /// A bit for each lane that belongs to the run.
    #[inline(always)]
    pub fn lanes(self) -> u8 {
        first_lanes((self.0 >> 40) as u32)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Blocks {
    runs: Overrun<Run>,
    blocks: Overrun<Block>,
    owner: u32,
}

impl Blocks {
    /// Adds the candidates of a cast, whose number must be below 256.
    #[inline(always)]
    pub fn add(&mut self, index: &Index, owner: usize, area: &Area, grids: Grids) {
        self.owner = owner as u32;
        index.search(area, grids, self);
    }

    /// The blocks of all casts added since the last call, in their order.
    #[inline(always)]
    pub fn finish<V: Lanes>(&mut self, lanes: V, index: &Index) -> &[Block] {
        let (cells, entries) = (&index.cells.cells[..], &index.cells.entries[..]);
        let runs = &mut self.runs.items[..std::mem::take(&mut self.runs.len)];
        for run in runs.iter_mut() {
            (run.from, run.to) = (cells[run.from as usize].start, cells[run.to as usize].end);
            lanes.prefetch(entries, run.from as usize);
        }
        self.blocks.len = 0;
        for &Run { mut from, to, owner } in runs.iter() {
            loop {
                let len = (to - from).min((AT_ONCE * BLOCK) as u32);
                let first = Block::new(from, len, owner);
                self.blocks.push(
                    std::array::from_fn(|i| first.advanced(i)),
                    (len as usize).div_ceil(BLOCK),
                );
                from += len;
                if from == to {
                    break;
                }
            }
        }
        &self.blocks.items[..self.blocks.len]
    }
}

impl CellSink for Blocks {
    #[inline(always)]
    fn rows(&mut self, Rows { mut first, width, stride, mut count }: Rows) {
        loop {
            let run = |row: usize| {
                let from = first.wrapping_add(row as u32 * stride);
                Run { from, to: from.wrapping_add(width), owner: self.owner }
            };
            let kept = count.min(AT_ONCE as u32);
            self.runs.push(std::array::from_fn(run), kept as usize);
            count -= kept;
            if count == 0 {
                return;
            }
            first += kept * stride;
        }
    }
}
