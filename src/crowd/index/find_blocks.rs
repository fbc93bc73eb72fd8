//! The blocks that may hold a body that touches an area.

use super::Index;
use super::block::Place;
use super::grid::Grid;
use super::lattice::CellLayout;
use crate::geometry::{Aabb, Envelope, Frame};
use crate::list::List;
use crate::simd::{BLOCK, Flags, Ints, Lanes8, per_lane, set_bits};

/// An area of up to this many rows, or columns, is not worth trimming row by row.
pub(super) const COMPACT: u32 = 6;

/// Gives a tighter bound than an area's box, for the few that need one.
pub(super) type Outline<'a> = &'a dyn Fn() -> (Frame, Envelope);

/// The cells under an area.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    pub first: u32,
    /// From the first cell to the last of its row.
    pub width: u32,
    /// From the first cell to the first of the last row, or [`Rows::NOT_PLAIN`].
    pub span: u32,
}

impl Rows {
    pub const NOT_PLAIN: u32 = u32::MAX;
    /// So few that their span cannot overflow.
    const MAX_LEN: u32 = 32;
}

impl CellLayout {
    /// The rows between the least and the greatest column and row of the lattice.
    #[inline(always)]
    pub(super) fn rows(&self, [left, top, right, bottom]: [u32; 4]) -> Rows {
        let (left, top) = (left >> self.shift, top >> self.shift);
        let width = (right >> self.shift).wrapping_sub(left);
        let more = (bottom >> self.shift).wrapping_sub(top);
        let (first, span) = (self.number(left, top), more.wrapping_mul(self.columns));
        let are_plain = (width < self.columns)
            & (more < Rows::MAX_LEN)
            & (first.wrapping_add(span).wrapping_add(width) <= self.last)
            & (more.min(width / 4) <= COMPACT);
        Rows { first, width, span: if are_plain { span } else { Rows::NOT_PLAIN } }
    }
}

impl Index {
    /// Appends the numbers of blocks that hold, once each, every body that touches the area. It says
    /// whether a body with parts may be among them.
    #[inline(always)]
    pub fn find_blocks<V: Lanes8>(
        &self,
        lanes: V,
        aabb: Aabb,
        outline: Outline,
        candidate_blocks: &mut List,
    ) -> bool {
        if self.occupied & 1 != 0 {
            self.grids[0].find_blocks(lanes, &aabb, outline, 0, candidate_blocks);
        }
        self.find_blocks_in_other_grids(lanes, &aabb, outline, candidate_blocks)
    }

    /// The same for all grids but the first.
    #[inline(always)]
    pub(super) fn find_blocks_in_other_grids<V: Lanes8>(
        &self,
        lanes: V,
        aabb: &Aabb,
        outline: Outline,
        candidate_blocks: &mut List,
    ) -> bool {
        let mut has_parts = false;
        for grid in self.other_grids() {
            let (first, len) =
                (Place::new(grid.number, 0, 0).0 / BLOCK as u32, candidate_blocks.len());
            if self.is_a_list(grid) {
                grid.find_blocks_in_list(lanes, aabb, first, candidate_blocks);
            } else {
                grid.find_blocks(lanes, aabb, outline, first, candidate_blocks);
            }
            has_parts |= (grid.number >= Place::PLAIN_GRIDS) & (candidate_blocks.len() > len);
        }
        has_parts
    }

    #[inline(always)]
    pub(super) fn other_grids(&self) -> impl Iterator<Item = &Grid> {
        set_bits(self.occupied & !1).map(|grid| &self.grids[grid % Place::GRIDS])
    }

    /// A grid of one cell holds the few giants, which most casts are far from.
    #[inline(always)]
    pub(super) fn is_a_list(&self, grid: &Grid) -> bool {
        grid.layout.last == 0 && self.has_positions
    }
}

/// Which points lie in which boxes, given by their least and greatest corners.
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
        for (block, visit) in self.blocks.iter().zip(first_block..) {
            let is_near = lie_in([lanes.load(&block.x), lanes.load(&block.y)], corners);
            candidate_blocks.push_if((is_near & lanes.load(&block.radius).ge(0.0)).any(), visit);
        }
    }

    #[inline(always)]
    fn find_blocks<V: Lanes8>(
        &self,
        lanes: V,
        aabb: &Aabb,
        outline: Outline,
        first_block: u32,
        candidate_blocks: &mut List,
    ) {
        match self.layout.rows(self.layout.lattice.cells(aabb.corners(self.max_radius))) {
            Rows { span: Rows::NOT_PLAIN, .. } => {
                self.find_blocks_large(aabb, outline, first_block, candidate_blocks)
            }
            rows => self.find_blocks_in_rows::<V, 3, 2>(lanes, rows, first_block, candidate_blocks),
        }
    }

    /// Covers `ROWS` plain rows at a time, and without a branch if the numbers of each one's blocks
    /// fit into `VECTORS`.
    #[inline(always)]
    pub(super) fn find_blocks_in_rows<V: Lanes8, const ROWS: usize, const VECTORS: usize>(
        &self,
        lanes: V,
        rows: Rows,
        first_block: u32,
        candidate_blocks: &mut List,
    ) {
        let (first, span, width, columns) =
            (rows.first as usize, rows.span as usize, rows.width, self.layout.columns as usize);
        let (lefts, rights) = (
            &self.first_blocks[first..][..=span],
            &self.first_blocks[first + width as usize + 1..][..=span],
        );

        let (mut row, mut covered) = (0, 0);
        loop {
            // No predictor can guess how many rows an area has. Taking the last again adds nothing.
            let (mut runs, mut longest) = ([[0; 2]; ROWS], 0);
            for run in &mut runs {
                let start = lefts[row.min(span)].max(covered);
                covered = rights[row.min(span)] + 1;
                (*run, longest, row) =
                    ([start, covered - start], longest | (covered - start), row + columns);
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

/// Appends runs of blocks, each a first number and a count, that are shorter than `VECTORS`.
#[inline(always)]
pub(super) fn add_short_runs<V: Lanes8, const ROWS: usize, const VECTORS: usize>(
    lanes: V,
    runs: [[u32; 2]; ROWS],
    candidate_blocks: &mut List,
) {
    let (start, mut len, run_len) = (candidate_blocks.len(), 0, VECTORS * BLOCK);
    let (room, steps) =
        (candidate_blocks.room(start, ROWS * run_len), lanes.ints(per_lane(|block| block as u32)));
    for [first, count] in runs {
        for at in (0..VECTORS).map(|vector| vector * BLOCK) {
            let blocks = steps + lanes.int(first) + lanes.int(at as u32);
            room[len + at..][..BLOCK].copy_from_slice(&blocks.to_array());
        }
        len += count as usize % run_len;
    }
    candidate_blocks.set_len(start + len);
}

#[inline(never)]
fn add_runs(runs: &[[u32; 2]], candidate_blocks: &mut List) {
    runs.iter().for_each(|&[first, count]| candidate_blocks.extend(first..first + count));
}
