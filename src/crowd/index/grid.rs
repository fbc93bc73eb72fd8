//! A uniform grid for one size class of bodies, stored as blocks sorted by cell.
//!
//! A block holds the bodies of as many consecutive cells as it takes to fill it, so empty cells
//! cost no lanes, and a row of cells is one run of blocks.
//!
//! Holes (free lanes) are spread among the blocks, as in a packed memory array, so a body that
//! changes cell is relocated at once, without a sort. A full block passes its outermost body on
//! toward the nearest hole. If none is near, the holes of a wider window are redistributed.

use super::block::{Block, Entry, Location};
use super::lattice::CellLayout;
use super::params::hash_below;
use crate::crowd::bodies::NO_RADIUS;
use crate::geometry::SLACK;
use crate::simd::{BLOCK, per_lane, set_bits};
use crate::storage::storage;
use arrayvec::ArrayVec;
use std::ops::Range;

/// The percentage of lanes that hold a body in a new grid. The rest are holes for bodies to move
/// into.
const INITIAL_FILL_PERCENT: usize = 72;

/// A grid that would get fuller than this is rebuilt, since holes become hard to find.
const MAX_FILL_PERCENT: usize = 90;

/// A fuller grid suits queries, but its holes are farther apart. It gets more of them once a hundred
/// changes shift this many bodies. The scene `churn` needs this.
const MAX_SHIFTS_PERCENT: usize = 60;

/// How many blocks to each side an insertion searches for a hole.
const HOLE_SEARCH_BLOCKS: usize = 20;

/// When its largest body is removed, a grid of up to this many blocks recomputes `max_radius`. A
/// larger grid waits for the next rebuild.
const MAX_RESCAN_BLOCKS: usize = 1024;

#[derive(Clone, Default)]
pub(super) struct Grid {
    pub blocks: Vec<Block>,
    /// For each block, a bit for each of its holes.
    holes: Vec<u8>,
    /// The bodies of cell `c` lie in the blocks `first_blocks[c]..=first_blocks[c + 1]`.
    pub first_blocks: Vec<u32>,
    pub layout: CellLayout,
    /// An upper bound on the bodies' radii, slack included.
    pub max_radius: f32,
    /// How many bodies have that radius.
    max_radius_count: usize,
    pub len: usize,
    /// How many blocks have handed a body on.
    shifts: usize,
    /// This grid's position in `Index::grids`.
    pub index: usize,
}

storage!(Grid {
    buffers: blocks, holes, first_blocks;
    plain: layout, max_radius, max_radius_count, len, shifts, index;
});

impl Grid {
    /// Replaces the contents with `entries`, which must yield `len` items.
    pub fn fill(
        &mut self,
        layout: CellLayout,
        len: usize,
        entries: impl Iterator<Item = Entry> + Clone,
        locations: &mut [Location],
    ) {
        let blocks = blocks_for(len);
        self.shifts = 0;
        self.layout = layout;
        self.len = len;
        self.max_radius = 0.0;
        self.max_radius_count = 0;
        refill(&mut self.blocks, blocks, Block::EMPTY);
        refill(&mut self.holes, blocks, u8::MAX);
        refill(&mut self.first_blocks, layout.last_cell as usize + 2, 0);
        if len == 0 {
            return;
        }
        // A counting sort by cell. Until the last line, `first_blocks` holds ranks, not blocks.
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
            self.put(block, entry, locations);
            self.note_radius(entry.radius);
        });
        self.first_blocks.iter_mut().for_each(|first| *first = block_of(*first as usize) as u32);
    }

    /// Whether the `changes` since the last call have cost more than they would in a new grid.
    pub fn is_short_of_holes(&mut self, changes: usize) -> bool {
        // A twentieth more blocks is the least that is worth a sort.
        let has_filled_up = self.blocks.len() < blocks_for(self.len) * 19 / 20;
        (100 * std::mem::take(&mut self.shifts) > MAX_SHIFTS_PERCENT * changes) && has_filled_up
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

    /// Adds an entry. Returns `false` if the grid is too full.
    #[must_use]
    pub fn insert(&mut self, entry: Entry, locations: &mut [Location]) -> bool {
        // A grid of one block may fill up completely: it has no neighbours to shift bodies into.
        let lanes = BLOCK * self.blocks.len();
        let has_room = self.len < (lanes * MAX_FILL_PERCENT / 100).max(lanes.min(BLOCK));
        if has_room {
            self.len += 1;
            self.note_radius(entry.radius);
            self.place_entry(entry, locations);
        }
        has_room
    }

    pub fn remove(&mut self, location: Location) {
        let radius = self.blocks[location.block()].radius[location.lane()];
        self.take_out(location);
        self.len -= 1;
        self.forget_radius(radius);
    }

    pub fn set_radius(&mut self, location: Location, radius: f32) {
        let stored = &mut self.blocks[location.block()].radius[location.lane()];
        let old = std::mem::replace(stored, radius);
        self.note_radius(radius);
        self.forget_radius(old);
    }

    #[inline(always)]
    fn forget_radius(&mut self, radius: f32) {
        self.max_radius_count -=
            usize::from(self.max_radius_count > 0 && padded(radius) == self.max_radius);
        if self.max_radius_count == 0 && self.blocks.len() <= MAX_RESCAN_BLOCKS {
            self.max_radius = 0.0;
            for block in 0..self.blocks.len() {
                self.blocks[block].radius.into_iter().for_each(|radius| self.note_radius(radius));
            }
        }
    }

    #[inline(always)]
    fn note_radius(&mut self, radius: f32) {
        if padded(radius) > self.max_radius {
            self.max_radius = padded(radius);
            self.max_radius_count = 0;
        }
        self.max_radius_count += usize::from(padded(radius) == self.max_radius);
    }

    /// Turns an entry's lane into a hole. `len` is unchanged: the caller
    /// [places](Self::place_entry) the entry again, or decrements it.
    #[inline(always)]
    pub fn take_out(&mut self, location: Location) {
        self.blocks[location.block()].radius[location.lane()] = NO_RADIUS;
        self.holes[location.block()] |= 1 << location.lane();
    }

    /// Finds a lane for an entry that `len` already counts.
    #[inline(always)]
    pub fn place_entry(&mut self, entry: Entry, locations: &mut [Location]) {
        let block = self.block_for(entry);
        if self.holes[block] != 0 {
            return self.put(block, entry, locations);
        }
        self.place_in_full_block(block, entry, locations);
    }

    #[inline(always)]
    fn block_for(&self, entry: Entry) -> usize {
        let cell = self.layout.cell(entry.position);
        let first = self.first_blocks[cell] as usize;
        let last = self.first_blocks[cell + 1] as usize;
        if last - first > 1 {
            // Spread entries over all blocks of a crowded cell, or one end of it would fill up.
            return first + hash_below(entry.slot as usize, last - first + 1);
        }
        if self.holes[first].count_ones() > self.holes[last].count_ones() { first } else { last }
    }

    #[inline(always)]
    fn put(&mut self, block: usize, entry: Entry, locations: &mut [Location]) {
        let lane = self.holes[block].trailing_zeros() as usize % BLOCK;
        self.holes[block] &= !(1 << lane);
        self.blocks[block].set(lane, entry);
        locations[entry.slot as usize] = Location::new(self.index, block, lane);
    }

    #[inline(never)]
    fn place_in_full_block(&mut self, mut block: usize, entry: Entry, locations: &mut [Location]) {
        let mut farthest = HOLE_SEARCH_BLOCKS;
        loop {
            let near = (0..=farthest).flat_map(|by| [block + by, block.wrapping_sub(by)]);
            if let Some(goal) = { near }.find(|&near| self.holes.get(near) > Some(&0)) {
                return self.shift_toward(block, goal, entry, locations);
            }
            self.spread_around(block, locations);
            block = self.block_for(entry);
            farthest = self.blocks.len();
        }
    }

    /// Makes room in `block`: each full block on the way to `goal` hands its outermost body on.
    fn shift_toward(
        &mut self,
        mut block: usize,
        goal: usize,
        mut entry: Entry,
        locations: &mut [Location],
    ) {
        // XOR with `flip` reverses the order of cells, so in both directions the outermost body has
        // the greatest key. The low three bits of a key hold the lane.
        let (step, flip) = if goal > block { (1, 0) } else { (-1, self.layout.last_cell) };
        let mut cell = self.layout.cell(entry.position);
        self.shifts = self.shifts.saturating_add(goal.abs_diff(block));
        while block != goal {
            let cells = self.layout.cells_of(&self.blocks[block]);
            let keys = per_lane(|lane| ((cells[lane] ^ flip) << 3 | lane as u32) as i32);
            let outermost = keys.into_iter().fold(0, i32::max) as u32;
            if outermost >> 3 > cell as u32 ^ flip {
                let lane = outermost as usize % BLOCK;
                let evicted = self.blocks[block].get(lane);
                self.holes[block] = 1 << lane;
                self.put(block, entry, locations);
                entry = evicted;
                cell = (outermost >> 3 ^ flip) as usize;
            }
            let next = block.wrapping_add_signed(step);
            let mut beyond = cell + usize::from(step > 0);
            while self.first_blocks.get(beyond) == Some(&(block as u32)) {
                self.first_blocks[beyond] = next as u32;
                beyond = beyond.wrapping_add_signed(step);
            }
            block = next;
        }
        self.put(goal, entry, locations);
    }

    /// Redistributes the holes of the narrowest window around `block` that has enough of them.
    #[cold]
    fn spread_around(&mut self, block: usize, locations: &mut [Location]) {
        let count = self.blocks.len();
        let levels = count.ilog2() as usize + 1;
        for level in HOLE_SEARCH_BLOCKS.ilog2() as usize + 2.. {
            let window = block.saturating_sub(1 << level)..count.min(block + (1 << level));
            let holes = self.holes[window.clone()].iter().map(|bits| bits.count_ones() as usize);
            let holes = holes.sum::<usize>();
            let lanes = BLOCK * window.len();
            // Wider windows must be emptier: from half of a full grid's share of holes up to all of
            // it. Spreading a window then leaves the windows within it far from their own limits.
            let needed = lanes * (100 - MAX_FILL_PERCENT) * (levels + level);
            if window.len() == count || 200 * levels * holes >= needed {
                return self.spread(window, lanes - holes, locations);
            }
        }
    }

    /// Distributes the `len` entries of a window of blocks evenly over it.
    fn spread(&mut self, window: Range<usize>, len: usize, locations: &mut [Location]) {
        // First pack the entries to the left, sorted by cell. Each then only moves right, so none
        // overwrites another.
        let lane_of = |rank: usize| (window.start + rank / BLOCK, rank % BLOCK);
        let mut packed = (0..len).map(lane_of);
        for block in window.clone() {
            let keyed = self.entries(block).map(|entry| (self.layout.cell(entry.position), entry));
            let mut entries: ArrayVec<_, BLOCK> = keyed.collect();
            entries.sort_unstable_by_key(|&(cell, _)| cell);
            self.blocks[block].radius = [NO_RADIUS; _];
            self.holes[block] = u8::MAX;
            for ((_, entry), (block, lane)) in entries.into_iter().zip(&mut packed) {
                self.blocks[block].set(lane, entry);
            }
        }
        let cells = [window.start, window.end]
            .map(|block| self.first_blocks.partition_point(|&first| (first as usize) < block));
        let block_of = rank_to_block(len, window.clone());
        let mut stale_cells = cells[0]..cells[1];
        for rank in (0..len).rev() {
            let (from, lane) = lane_of(rank);
            let to = block_of(rank);
            let entry = self.blocks[from].get(lane);
            self.blocks[from].radius[lane] = NO_RADIUS;
            // Fill from the last lane down, clear of the entries that have yet to move.
            let lane = self.holes[to].ilog2() as usize;
            self.holes[to] ^= 1 << lane;
            self.blocks[to].set(lane, entry);
            locations[entry.slot as usize] = Location::new(self.index, to, lane);
            let beyond =
                (self.layout.cell(entry.position) + 1).clamp(stale_cells.start, stale_cells.end);
            self.first_blocks[beyond..stale_cells.end].fill(block_of(rank + 1) as u32);
            stale_cells.end = beyond;
        }
        self.first_blocks[stale_cells].fill(window.start as u32);
    }
}

fn blocks_for(len: usize) -> usize {
    (100 * len).div_ceil(INITIAL_FILL_PERCENT * BLOCK)
}

/// A radius with room for the narrow phase's slack.
#[inline(always)]
fn padded(radius: f32) -> f32 {
    radius * (1.0 + 5.0 * SLACK)
}

/// Maps `len` ranks evenly onto `blocks`. The rank `len` maps to the last block.
fn rank_to_block(len: usize, blocks: Range<usize>) -> impl Fn(usize) -> usize {
    // In 32.32 fixed point.
    let blocks_per_rank = ((blocks.len() as u64) << 32) / len as u64;
    move |rank| {
        if rank < len {
            blocks.start + ((rank as u64 * blocks_per_rank) >> 32) as usize
        } else {
            blocks.end - 1
        }
    }
}

/// Like `vec![value; len]`, in the old allocation if that is about the right size.
fn refill<T: Copy>(values: &mut Vec<T>, len: usize, value: T) {
    values.clear();
    if !(len..=4 * len + 16).contains(&values.capacity()) {
        // Free first, so that both allocations are never held at once.
        *values = Vec::new();
        values.reserve_exact(len + len / 16 + 2);
    }
    values.resize(len, value);
}
