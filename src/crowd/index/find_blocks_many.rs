//! The broad phase for a batch of AABBs. Their cells, and whether a giant is near, are computed for
//! eight AABBs at a time.

use super::Index;
use super::find_blocks::add_short_runs;
use super::find_blocks::{Rows, lie_in};
use super::grid::Grid;
use crate::geometry::{Aabb, Envelope, Frame};
use crate::list::List;
use crate::simd::per_lane;
use crate::simd::{BLOCK, Flags, Ints, Lanes8, Quad};

/// One AABB per bit of a `u64` mask.
const CAPACITY: usize = u64::BITS as usize;

/// [`Aabb`]s as a structure of arrays.
pub(crate) struct AabbBatch {
    extents: [[f32; CAPACITY]; 4],
    origins: [[f32; CAPACITY]; 2],
    len: usize,
}

impl AabbBatch {
    pub const CAPACITY: usize = CAPACITY;
    pub const EMPTY: Self = Self { extents: [[0.0; _]; _], origins: [[0.0; _]; _], len: 0 };

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, aabb: Aabb) {
        let [left, top, right, bottom] = &mut self.extents;
        let [x, y] = &mut self.origins;
        let at = self.len % CAPACITY;
        [left[at], top[at], right[at], bottom[at]] = aabb.extents.to_array();
        [x[at], y[at]] = aabb.origin;
        self.len += 1;
    }

    /// Writes eight AABBs from index `first` on. Call [`set_len`](Self::set_len) afterwards.
    #[inline(always)]
    pub fn set_block<V: Lanes8>(&mut self, first: usize, extents: [V; 4], origins: [V; 2]) {
        // By reference: an array's own iterator copies the vectors through the stack, which stalls.
        for (column, values) in self.extents.iter_mut().zip(&extents) {
            column[first..][..BLOCK].copy_from_slice(&values.to_array());
        }
        for (column, values) in self.origins.iter_mut().zip(&origins) {
            column[first..][..BLOCK].copy_from_slice(&values.to_array());
        }
    }

    #[inline(always)]
    pub fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    #[inline(always)]
    fn get(&self, at: usize) -> Aabb {
        let [left, top, right, bottom] = &self.extents;
        let [x, y] = &self.origins;
        let extents = Quad::from([left[at], top[at], right[at], bottom[at]]);
        Aabb { extents, origin: [x[at], y[at]] }
    }

    /// [`Aabb::corners`] of the eight AABBs from index `first` on.
    #[inline(always)]
    fn corners<V: Lanes8>(&self, lanes: V, first: usize, max_radius: f32) -> [V; 4] {
        let [left, top, right, bottom] = &self.extents;
        let [x, y] = &self.origins;
        let (x, y) = (lanes.load(&x[first..]), lanes.load(&y[first..]));
        [
            x - (lanes.load(&left[first..]) + max_radius),
            y - (lanes.load(&top[first..]) + max_radius),
            x + (lanes.load(&right[first..]) + max_radius),
            y + (lanes.load(&bottom[first..]) + max_radius),
        ]
    }

    /// The first index of each group of eight AABBs.
    #[inline(always)]
    fn block_starts(&self) -> impl Iterator<Item = usize> {
        (0..self.len.min(CAPACITY).div_ceil(BLOCK)).map(|block| block * BLOCK)
    }
}

impl Index {
    /// [`find_blocks`](Self::find_blocks) for each AABB. After each, `on_done` gets its index, the
    /// end of its blocks in the list, and whether a body with parts may be among them.
    ///
    /// Fastest if most AABBs span up to `ROWS` rows of fewer than `VECTORS * BLOCK` blocks each.
    #[inline(always)]
    pub fn find_blocks_many<V: Lanes8, const ROWS: usize, const VECTORS: usize>(
        &self,
        lanes: V,
        aabbs: &AabbBatch,
        tight_bounds: &dyn Fn(usize) -> (Frame, Envelope),
        candidate_blocks: &mut List,
        mut on_done: impl FnMut(usize, usize, bool),
    ) {
        let main_grid = &self.grids[0];
        let count = aabbs.len.min(CAPACITY);
        let layout = main_grid.layout;
        let mut columns = [[0; CAPACITY]; 3];
        let [first_cells, widths, spans] = &mut columns;
        for at in aabbs.block_starts() {
            let [left, top, right, bottom] = aabbs.corners(lanes, at, main_grid.max_radius);
            let [left, top] = layout.lattice.cells_in_lanes([left, top]);
            let [right, bottom] = layout.lattice.cells_in_lanes([right, bottom]);
            let cells = [left.to_array(), top.to_array(), right.to_array(), bottom.to_array()];
            for lane in 0..BLOCK {
                let Rows { first, width, span } =
                    layout.rows([cells[0][lane], cells[1][lane], cells[2][lane], cells[3][lane]]);
                first_cells[at + lane] = first;
                widths[at + lane] = width;
                spans[at + lane] = span;
            }
        }
        let has_main_grid = self.occupied & 1 != 0;
        let mut runs = [[[0; CAPACITY]; 2]; ROWS];
        let mut are_short = 0;
        for at in aabbs.block_starts().filter(|_| has_main_grid) {
            let block = |column: &[u32; CAPACITY]| per_lane(|lane| column[(at + lane) % CAPACITY]);
            let rows = [
                lanes.ints(block(first_cells)),
                lanes.ints(block(widths)),
                lanes.ints(block(spans)),
            ];
            let flags = main_grid.short_runs::<V, ROWS, VECTORS>(lanes, rows, &mut runs, at);
            are_short |= u64::from(flags.bits()) << at;
        }
        let near_other = self.near_other_grids(lanes, aabbs);
        for i in 0..count {
            let rows = Rows { first: first_cells[i], width: widths[i], span: spans[i] };
            match rows {
                _ if are_short >> i & 1 != 0 => {
                    let mut aabb_runs = [[0; 2]; ROWS];
                    for (run, [starts, counts]) in aabb_runs.iter_mut().zip(&runs) {
                        *run = [starts[i], counts[i]];
                    }
                    add_short_runs::<V, ROWS, VECTORS>(lanes, aabb_runs, candidate_blocks);
                }
                _ if !has_main_grid => {}
                Rows { span: Rows::IRREGULAR, .. } => {
                    main_grid.find_blocks_large(
                        &aabbs.get(i),
                        &move || tight_bounds(i),
                        0,
                        candidate_blocks,
                    );
                }
                rows => main_grid.find_blocks_in_rows::<V, ROWS, VECTORS>(
                    lanes,
                    rows,
                    0,
                    candidate_blocks,
                ),
            }
            let has_parts = near_other >> i & 1 != 0
                && self.find_blocks_in_other_grids(
                    lanes,
                    &aabbs.get(i),
                    &move || tight_bounds(i),
                    candidate_blocks,
                );
            on_done(i, candidate_blocks.len(), has_parts);
        }
    }

    /// A bit for each AABB that may touch a body outside the main grid, so that the others can skip
    /// those grids. The scene `front` needs this.
    #[inline(always)]
    fn near_other_grids<V: Lanes8>(&self, lanes: V, aabbs: &AabbBatch) -> u64 {
        let mut near = 0;
        for grid in self.other_grids() {
            if !self.is_flat_list(grid) {
                return u64::MAX;
            }
            for at in aabbs.block_starts() {
                let corners = aabbs.corners(lanes, at, grid.max_radius);
                let mut bits = 0;
                for block in 0..grid.blocks.len() {
                    for [x, y] in grid.entries(block).map(|entry| entry.position) {
                        bits |= lie_in([lanes.splat(x), lanes.splat(y)], corners).bits();
                    }
                }
                near |= u64::from(bits) << at;
            }
        }
        near
    }
}

impl Grid {
    /// Writes the first block and the block count of each row of eight AABBs. Returns the AABBs
    /// that this fully describes: those with at most `ROWS` regular rows of fewer than `VECTORS *
    /// BLOCK` blocks each.
    ///
    /// The scene `barrage` takes 7% longer without this.
    #[inline(always)]
    fn short_runs<V: Lanes8, const ROWS: usize, const VECTORS: usize>(
        &self,
        lanes: V,
        [first, width, span]: [V::Ints; 3],
        runs: &mut [[[u32; CAPACITY]; 2]; ROWS],
        at: usize,
    ) -> V::Flags {
        let columns = self.layout.columns;
        let zero = lanes.int(0);
        let one = lanes.int(1);
        let mut are_short = !span.lt(zero) & span.lt(lanes.int(ROWS as u32 * columns));
        let first = first.when(are_short, zero);
        let width = width.when(are_short, zero);
        let span = span.when(are_short, zero);
        let mut next_block = zero;
        for (row, [starts, counts]) in runs.iter_mut().enumerate() {
            let cell = first + span.min(lanes.int(row as u32 * columns));
            let left = cell.to_array();
            let right = (cell + width + one).to_array();
            let left = lanes.ints(per_lane(|lane| self.first_blocks[left[lane] as usize]));
            let start = next_block.when(left.lt(next_block), left);
            next_block = lanes.ints(per_lane(|lane| self.first_blocks[right[lane] as usize])) + one;
            are_short = are_short & (next_block - start).lt(lanes.int((VECTORS * BLOCK) as u32));
            starts[at..][..BLOCK].copy_from_slice(&start.to_array());
            counts[at..][..BLOCK].copy_from_slice(&(next_block - start).to_array());
        }
        are_short
    }
}
