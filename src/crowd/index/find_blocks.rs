//! The broad phase: finds the blocks that may hold a body touching an AABB.

use super::Index;
use super::block::Location;
use super::grid::Grid;
use super::lattice::CellLayout;
use crate::geometry::{Aabb, Envelope, Frame};
use crate::list::List;
use crate::simd::{BLOCK, Flags, Ints, Lanes8, per_lane, set_bits};

/// An AABB that spans more rows than this may have each row trimmed to the shape's envelope. For a
/// smaller one, trimming costs more than it saves.
pub(super) const TRIM_THRESHOLD: u32 = 6;

/// Computes an oriented box around the shape. Lazy, since only large AABBs need it.
pub(super) type TightBounds<'a> = &'a dyn Fn() -> (Frame, Envelope);

/// The rows of cells under an AABB.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    /// The index of the first row's first cell.
    pub first: u32,
    /// The index offset from a row's first cell to its last.
    pub width: u32,
    /// The index offset from the first row to the last, or [`Rows::IRREGULAR`].
    pub span: u32,
}

impl Rows {
    /// Marks an AABB for [`Grid::find_blocks_large`]: it is large, or its cell indices wrap around.
    pub const IRREGULAR: u32 = u32::MAX;
    /// With fewer rows than this, `span` cannot overflow.
    const MAX_ROWS: u32 = 32;
}

impl CellLayout {
    /// The rows under an AABB whose corners are given as lattice columns and rows.
    #[inline(always)]
    pub(super) fn rows(&self, [left, top, right, bottom]: [u32; 4]) -> Rows {
        let (left, top) = (left >> self.shift, top >> self.shift);
        let width = (right >> self.shift).wrapping_sub(left);
        let extra_rows = (bottom >> self.shift).wrapping_sub(top);
        let first = self.cell_index(left, top);
        let span = extra_rows.wrapping_mul(self.columns);
        let is_regular = (width < self.columns)
            & (extra_rows < Rows::MAX_ROWS)
            & (first.wrapping_add(span).wrapping_add(width) <= self.last_cell)
            & (extra_rows.min(width / 4) <= TRIM_THRESHOLD);
        Rows { first, width, span: if is_regular { span } else { Rows::IRREGULAR } }
    }
}

impl Index {
    /// Appends the ids of the blocks that may hold a body touching the AABB, each once. Returns
    /// whether a body with parts may be among them.
    #[inline(always)]
    pub fn find_blocks<V: Lanes8>(
        &self,
        lanes: V,
        aabb: Aabb,
        tight_bounds: TightBounds,
        candidate_blocks: &mut List,
    ) -> bool {
        if self.occupied & 1 != 0 {
            self.grids[0].find_blocks(lanes, &aabb, tight_bounds, 0, candidate_blocks);
        }
        self.find_blocks_in_other_grids(lanes, &aabb, tight_bounds, candidate_blocks)
    }

    /// [`find_blocks`](Self::find_blocks) for all grids but the main one.
    #[inline(always)]
    pub(super) fn find_blocks_in_other_grids<V: Lanes8>(
        &self,
        lanes: V,
        aabb: &Aabb,
        tight_bounds: TightBounds,
        candidate_blocks: &mut List,
    ) -> bool {
        let mut has_parts = false;
        for grid in self.other_grids() {
            let first_block = Location::new(grid.index, 0, 0).0 / BLOCK as u32;
            let len_before = candidate_blocks.len();
            if self.is_flat_list(grid) {
                grid.find_blocks_in_list(lanes, aabb, first_block, candidate_blocks);
            } else {
                grid.find_blocks(lanes, aabb, tight_bounds, first_block, candidate_blocks);
            }
            has_parts |=
                (grid.index >= Location::SINGLE_DISC_GRIDS) & (candidate_blocks.len() > len_before);
        }
        has_parts
    }

    #[inline(always)]
    pub(super) fn other_grids(&self) -> impl Iterator<Item = &Grid> {
        set_bits(self.occupied & !1).map(|grid| &self.grids[grid % Location::GRIDS])
    }

    /// Whether a grid has a single cell, and so is scanned as a list. Such a grid holds the few
    /// giants, which most queries are far from. The scenes `front` and `raid` need this.
    #[inline(always)]
    pub(super) fn is_flat_list(&self, grid: &Grid) -> bool {
        grid.layout.last_cell == 0 && self.has_positions
    }
}

/// Tests, lane by lane, whether a point lies in an AABB given by its min and max corners.
#[inline(always)]
pub(super) fn lie_in<V: Lanes8>([x, y]: [V; 2], [left, top, right, bottom]: [V; 4]) -> V::Flags {
    x.ge(left) & x.le(right) & y.ge(top) & y.le(bottom)
}

impl Grid {
    #[inline(always)]
    fn find_blocks_in_list<V: Lanes8>(
        &self,
        lanes: V,
        aabb: &Aabb,
        first_block: u32,
        candidate_blocks: &mut List,
    ) {
        let [left, top, right, bottom] = aabb.corners(self.max_radius).to_array();
        let corners =
            [lanes.splat(left), lanes.splat(top), lanes.splat(right), lanes.splat(bottom)];
        for (block, block_id) in self.blocks.iter().zip(first_block..) {
            let is_near = lie_in([lanes.load(&block.x), lanes.load(&block.y)], corners);
            candidate_blocks.push_if((is_near & lanes.load(&block.radius).ge(0.0)).any(), block_id);
        }
    }

    #[inline(always)]
    fn find_blocks<V: Lanes8>(
        &self,
        lanes: V,
        aabb: &Aabb,
        tight_bounds: TightBounds,
        first_block: u32,
        candidate_blocks: &mut List,
    ) {
        match self.layout.rows(self.layout.lattice.cells(aabb.corners(self.max_radius))) {
            Rows { span: Rows::IRREGULAR, .. } => {
                self.find_blocks_large(aabb, tight_bounds, first_block, candidate_blocks)
            }
            rows => self.find_blocks_in_rows::<V, 3, 2>(lanes, rows, first_block, candidate_blocks),
        }
    }

    /// Appends the blocks of `ROWS` regular rows at a time. It is branch-free while each row's
    /// block ids fit into `VECTORS` SIMD vectors.
    #[inline(always)]
    pub(super) fn find_blocks_in_rows<V: Lanes8, const ROWS: usize, const VECTORS: usize>(
        &self,
        lanes: V,
        rows: Rows,
        first_block: u32,
        candidate_blocks: &mut List,
    ) {
        let first = rows.first as usize;
        let span = rows.span as usize;
        let width = rows.width;
        let columns = self.layout.columns as usize;
        let lefts = &self.first_blocks[first..][..=span];
        let rights = &self.first_blocks[first + width as usize + 1..][..=span];

        let mut row = 0;
        let mut next_block = 0;
        loop {
            // The number of rows would defeat the branch predictor, so always take `ROWS`.
            // Repeating the last row gives an empty run.
            let mut runs = [[0; 2]; ROWS];
            // The OR of the counts, which is enough to compare them with a power of two.
            let mut longest = 0;
            for run in &mut runs {
                let start = lefts[row.min(span)].max(next_block);
                next_block = rights[row.min(span)] + 1;
                *run = [start, next_block - start];
                longest |= next_block - start;
                row += columns;
            }
            let runs = runs.map(|[first, count]| [first_block + first, count]);
            if longest < (VECTORS * BLOCK) as u32 {
                add_short_runs::<V, ROWS, VECTORS>(lanes, runs, candidate_blocks);
            } else {
                add_runs(&runs, candidate_blocks);
            }
            if row > span {
                return;
            }
        }
    }
}

/// Appends runs of consecutive block ids, each given as `[first, count]`, without a branch. Each
/// count must be below `VECTORS * BLOCK`.
#[inline(always)]
pub(super) fn add_short_runs<V: Lanes8, const ROWS: usize, const VECTORS: usize>(
    lanes: V,
    runs: [[u32; 2]; ROWS],
    candidate_blocks: &mut List,
) {
    let start = candidate_blocks.len();
    let mut len = 0;
    let max_run = VECTORS * BLOCK;
    let room = candidate_blocks.room(start, ROWS * max_run);
    let lane_offsets = lanes.ints(per_lane(|block| block as u32));
    for [first, count] in runs {
        for at in (0..VECTORS).map(|vector| vector * BLOCK) {
            let blocks = lane_offsets + lanes.int(first) + lanes.int(at as u32);
            room[len + at..][..BLOCK].copy_from_slice(&blocks.to_array());
        }
        len += count as usize % max_run;
    }
    candidate_blocks.set_len(start + len);
}

#[inline(never)]
fn add_runs(runs: &[[u32; 2]], candidate_blocks: &mut List) {
    runs.iter().for_each(|&[first, count]| candidate_blocks.extend(first..first + count));
}
