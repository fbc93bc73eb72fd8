//! The bodies of one class of sizes, in blocks that follow the order of their cells.
//!
//! A block holds the bodies of as many cells as it takes to fill it, so an empty map costs no
//! lanes, and a row of cells is one run of blocks. Holes are spread among the blocks, so a write
//! refiles its body at once and no tick pays for a sort. A full block passes its outermost body on
//! toward the nearest hole, and where none is near, the holes of a wider window are spread anew.

use super::block::{Block, Entry, Place};
use super::lattice::CellLayout;
use super::params::hash_below;
use crate::crowd::bodies::NO_RADIUS;
use crate::geometry::SLACK;
use crate::simd::{BLOCK, per_lane, set_bits};
use arrayvec::ArrayVec;
use std::ops::Range;

/// How many lanes in a hundred hold a body: in a new grid, and at most.
const FILL: [usize; 2] = [72, 90];

/// How many blocks an insertion looks to each side for a hole.
const NEARBY: usize = 10;

/// A grid of more blocks leaves it to the next layout to notice that its widest body has gone.
const QUICK_TO_SCAN: usize = 1024;

#[derive(Clone, Default)]
pub(super) struct Grid {
    pub blocks: Vec<Block>,
    /// For each block, a bit for each of its holes.
    holes: Vec<u8>,
    /// The bodies of cell `c` lie in the blocks from `first_blocks[c]` to `first_blocks[c + 1]`, both included.
    pub first_blocks: Vec<u32>,
    pub layout: CellLayout,
    /// No body in it has a greater radius, slack included.
    pub max_radius: f32,
    /// How many have that radius.
    widest: usize,
    pub len: usize,
    /// Its place among the grids.
    pub number: usize,
}

impl Grid {
    /// Files `len` entries, and no others.
    pub fn fill(
        &mut self,
        layout: CellLayout,
        len: usize,
        entries: impl Iterator<Item = Entry> + Clone,
        places: &mut [Place],
    ) {
        let blocks = (100 * len).div_ceil(FILL[0] * BLOCK);
        (self.layout, self.len, self.max_radius, self.widest) = (layout, len, 0.0, 0);
        refill(&mut self.blocks, blocks, Block::EMPTY);
        refill(&mut self.holes, blocks, u8::MAX);
        refill(&mut self.first_blocks, layout.last as usize + 2, 0);
        if len == 0 {
            return;
        }
        // A counting sort, in which `first_blocks` holds the ranks of bodies until the end.
        entries.clone().for_each(|entry| self.first_blocks[layout.cell(entry.position)] += 1);
        let mut total = 0;
        for first in &mut self.first_blocks {
            total += *first;
            *first = total;
        }
        let block_of = rank_to_block(len, 0..blocks);
        entries.for_each(|entry| {
            let rank = &mut self.first_blocks[layout.cell(entry.position)];
            *rank -= 1;
            let block = block_of(*rank as usize);
            self.put(block, entry, places);
            self.widen(entry.radius);
        });
        self.first_blocks.iter_mut().for_each(|first| *first = block_of(*first as usize) as u32);
    }

    /// Whether a block may hold a body at this position.
    #[inline(always)]
    pub fn may_hold(&self, block: usize, position: [f32; 2]) -> bool {
        let cell = self.layout.cell(position);
        (self.first_blocks[cell] as usize <= block)
            & (block <= self.first_blocks[cell + 1] as usize)
    }

    #[inline(always)]
    pub fn entries(&self, block: usize) -> impl Iterator<Item = Entry> {
        set_bits(!self.holes[block]).map(move |lane| self.blocks[block].get(lane))
    }

    /// Adds an entry, unless the grid is too full.
    #[must_use]
    pub fn insert(&mut self, entry: Entry, places: &mut [Place]) -> bool {
        // One block may fill up: it has no neighbour to trouble.
        let lanes = BLOCK * self.blocks.len();
        let has_room = self.len < (lanes * FILL[1] / 100).max(lanes.min(BLOCK));
        if has_room {
            self.len += 1;
            self.widen(entry.radius);
            self.place_entry(entry, places);
        }
        has_room
    }

    pub fn remove(&mut self, place: Place) {
        let radius = self.blocks[place.block()].radius[place.lane()];
        self.take_out(place);
        self.len -= 1;
        self.widest -= usize::from(self.widest > 0 && padded(radius) == self.max_radius);
        if self.widest == 0 && self.blocks.len() <= QUICK_TO_SCAN {
            self.max_radius = 0.0;
            for block in 0..self.blocks.len() {
                self.blocks[block].radius.into_iter().for_each(|radius| self.widen(radius));
            }
        }
    }

    #[inline(always)]
    fn widen(&mut self, radius: f32) {
        if padded(radius) > self.max_radius {
            (self.max_radius, self.widest) = (padded(radius), 0);
        }
        self.widest += usize::from(padded(radius) == self.max_radius);
    }

    /// Leaves a hole where an entry was. It still counts, until it is [filed](Self::place_entry) again.
    #[inline(always)]
    pub fn take_out(&mut self, place: Place) {
        self.blocks[place.block()].radius[place.lane()] = NO_RADIUS;
        self.holes[place.block()] |= 1 << place.lane();
    }

    /// Finds a lane for an entry that counts already.
    #[inline(always)]
    pub fn place_entry(&mut self, entry: Entry, places: &mut [Place]) {
        let block = self.block_for(entry);
        if self.holes[block] != 0 {
            return self.put(block, entry, places);
        }
        self.place_in_full_block(block, entry, places);
    }

    #[inline(always)]
    fn block_for(&self, entry: Entry) -> usize {
        let cell = self.layout.cell(entry.position);
        let (first, last) =
            (self.first_blocks[cell] as usize, self.first_blocks[cell + 1] as usize);
        if last - first > 1 {
            // All over a crowded cell, or one end of it would fill up.
            return first + hash_below(entry.slot as usize, last - first + 1);
        }
        if self.holes[first].count_ones() > self.holes[last].count_ones() { first } else { last }
    }

    #[inline(always)]
    fn put(&mut self, block: usize, entry: Entry, places: &mut [Place]) {
        let lane = self.holes[block].trailing_zeros() as usize % BLOCK;
        self.holes[block] &= !(1 << lane);
        self.blocks[block].set(lane, entry);
        places[entry.slot as usize] = Place::new(self.number, block, lane);
    }

    #[inline(never)]
    fn place_in_full_block(&mut self, mut block: usize, entry: Entry, places: &mut [Place]) {
        let mut farthest = NEARBY;
        loop {
            let near = (0..=farthest).flat_map(|by| [block + by, block.wrapping_sub(by)]);
            if let Some(goal) = { near }.find(|&near| self.holes.get(near) > Some(&0)) {
                return self.shift_toward(block, goal, entry, places);
            }
            self.spread_around(block, places);
            (block, farthest) = (self.block_for(entry), self.blocks.len());
        }
    }

    /// Makes room in `block`: each full block on the way to `goal` hands its outermost body on.
    fn shift_toward(
        &mut self,
        mut block: usize,
        goal: usize,
        mut entry: Entry,
        places: &mut [Place],
    ) {
        // Flipping the bits of cells makes the outermost the greatest in both directions.
        let (step, flip) = if goal > block { (1, 0) } else { (-1, usize::MAX) };
        let mut cell = self.layout.cell(entry.position);
        while block != goal {
            let Block { x, y, .. } = &self.blocks[block];
            let keys = per_lane(|lane| (self.layout.cell([x[lane], y[lane]]) ^ flip) << 3 | lane);
            let outermost = keys.into_iter().fold(0, usize::max);
            if outermost > (cell ^ flip) << 3 | 7 {
                let lane = outermost % BLOCK;
                let leaver = self.blocks[block].get(lane);
                self.holes[block] = 1 << lane;
                self.put(block, entry, places);
                (entry, cell) = (leaver, self.layout.cell(leaver.position));
            }
            let next = block.wrapping_add_signed(step);
            let mut beyond = cell + usize::from(step > 0);
            while self.first_blocks.get(beyond) == Some(&(block as u32)) {
                self.first_blocks[beyond] = next as u32;
                beyond = beyond.wrapping_add_signed(step);
            }
            block = next;
        }
        self.put(goal, entry, places);
    }

    /// Spreads the holes of the narrowest window around `block` that has enough of them.
    #[cold]
    fn spread_around(&mut self, block: usize, places: &mut [Place]) {
        let count = self.blocks.len();
        let levels = count.ilog2() as usize + 1;
        for level in NEARBY.ilog2() as usize + 2.. {
            let window = block.saturating_sub(1 << level)..count.min(block + (1 << level));
            let holes = self.holes[window.clone()].iter().map(|bits| bits.count_ones() as usize);
            let (holes, lanes) = (holes.sum::<usize>(), BLOCK * window.len());
            // Wider windows must be emptier: from half the holes of a full grid up to all of them.
            // Then spreading one leaves those within it far from their own limits.
            let needed = lanes * (100 - FILL[1]) * (levels + level);
            if window.len() == count || 200 * levels * holes >= needed {
                return self.spread(window, lanes - holes, places);
            }
        }
    }

    fn spread(&mut self, window: Range<usize>, len: usize, places: &mut [Place]) {
        // Packed to the left in order first, every entry then moves right, so none overwrites another.
        let lane_of = |rank: usize| (window.start + rank / BLOCK, rank % BLOCK);
        let mut packed = (0..len).map(lane_of);
        for block in window.clone() {
            let keyed = self.entries(block).map(|entry| (self.layout.cell(entry.position), entry));
            let mut entries: ArrayVec<_, BLOCK> = keyed.collect();
            entries.sort_unstable_by_key(|&(cell, _)| cell);
            (self.blocks[block].radius, self.holes[block]) = ([NO_RADIUS; _], u8::MAX);
            for ((_, entry), (block, lane)) in entries.into_iter().zip(&mut packed) {
                self.blocks[block].set(lane, entry);
            }
        }
        let cells = [window.start, window.end]
            .map(|block| self.first_blocks.partition_point(|&first| (first as usize) < block));
        let (block_of, mut unset) = (rank_to_block(len, window.clone()), cells[0]..cells[1]);
        for rank in (0..len).rev() {
            let ((from, lane), to) = (lane_of(rank), block_of(rank));
            let entry = self.blocks[from].get(lane);
            self.blocks[from].radius[lane] = NO_RADIUS;
            // From the last lane down, which the entries that have yet to move do not reach.
            let lane = self.holes[to].ilog2() as usize;
            self.holes[to] ^= 1 << lane;
            self.blocks[to].set(lane, entry);
            places[entry.slot as usize] = Place::new(self.number, to, lane);
            let beyond = (self.layout.cell(entry.position) + 1).clamp(unset.start, unset.end);
            self.first_blocks[beyond..unset.end].fill(block_of(rank + 1) as u32);
            unset.end = beyond;
        }
        self.first_blocks[unset].fill(window.start as u32);
    }
}

#[inline(always)]
fn padded(radius: f32) -> f32 {
    radius * (1.0 + 5.0 * SLACK)
}

/// The block of each of `len` ranks, if they are dealt out evenly. The rank after the last gets the
/// last block.
fn rank_to_block(len: usize, blocks: Range<usize>) -> impl Fn(usize) -> usize {
    let fraction = ((blocks.len() as u64) << 32) / len as u64;
    move |rank| match rank < len {
        true => blocks.start + ((rank as u64 * fraction) >> 32) as usize,
        false => blocks.end - 1,
    }
}

/// Like `vec![value; len]`, in the old allocation if that is about the right size.
fn refill<T: Copy>(values: &mut Vec<T>, len: usize, value: T) {
    values.clear();
    if !(len..=4 * len + 16).contains(&values.capacity()) {
        // Freed first, so that the old and the new never add up.
        *values = Vec::new();
        values.reserve_exact(len + len / 16 + 2);
    }
    values.resize(len, value);
}
