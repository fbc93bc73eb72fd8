//! Covering many areas together. Their cells, and whether a giant is near, are found in the lanes,
//! eight areas at a time.

use super::Index;
use super::find_blocks::add_short_runs;
use super::find_blocks::{Rows, lie_in};
use super::grid::Grid;
use crate::geometry::{Aabb, Envelope, Frame};
use crate::list::List;
use crate::simd::per_lane;
use crate::simd::{BLOCK, Flags, Ints, Lanes8, Quad};

const MAX_LEN: usize = u64::BITS as usize;

/// [`Aabb`]s in columns.
pub(crate) struct AabbBatch {
    extents: [[f32; MAX_LEN]; 4],
    origins: [[f32; MAX_LEN]; 2],
    len: usize,
}

impl AabbBatch {
    pub const MAX_LEN: usize = MAX_LEN;
    pub const EMPTY: Self = Self { extents: [[0.0; _]; _], origins: [[0.0; _]; _], len: 0 };

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, aabb: Aabb) {
        let ([left, top, right, bottom], [x, y]) = (&mut self.extents, &mut self.origins);
        let at = self.len % MAX_LEN;
        [left[at], top[at], right[at], bottom[at]] = aabb.extents.to_array();
        [x[at], y[at]] = aabb.origin;
        self.len += 1;
    }

    /// A block of them from `first` on. They count once the [length](Self::set_len) is set.
    #[inline(always)]
    pub fn set_block<V: Lanes8>(&mut self, first: usize, extents: [V; 4], origins: [V; 2]) {
        for (column, values) in self.extents.iter_mut().zip(extents) {
            column[first..][..BLOCK].copy_from_slice(&values.to_array());
        }
        for (column, values) in self.origins.iter_mut().zip(origins) {
            column[first..][..BLOCK].copy_from_slice(&values.to_array());
        }
    }

    #[inline(always)]
    pub fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    #[inline(always)]
    fn get(&self, at: usize) -> Aabb {
        let ([left, top, right, bottom], [x, y]) = (&self.extents, &self.origins);
        let extents = Quad::from([left[at], top[at], right[at], bottom[at]]);
        Aabb { extents, origin: [x[at], y[at]] }
    }

    /// [`Aabb::corners`] of a block of them.
    #[inline(always)]
    fn corners<V: Lanes8>(&self, lanes: V, first: usize, max_radius: f32) -> [V; 4] {
        let ([left, top, right, bottom], [x, y]) = (&self.extents, &self.origins);
        let (x, y) = (lanes.load(&x[first..]), lanes.load(&y[first..]));
        [
            x - (lanes.load(&left[first..]) + max_radius),
            y - (lanes.load(&top[first..]) + max_radius),
            x + (lanes.load(&right[first..]) + max_radius),
            y + (lanes.load(&bottom[first..]) + max_radius),
        ]
    }

    /// Where each block of them starts.
    #[inline(always)]
    fn blocks(&self) -> impl Iterator<Item = usize> {
        (0..self.len.min(MAX_LEN).div_ceil(BLOCK)).map(|block| block * BLOCK)
    }
}

impl Index {
    /// [`find_blocks`](Self::find_blocks) for each area. `covered` is told its number, where its blocks end, and
    /// whether a body with parts may be among them. It is quickest if most areas have up to `ROWS`
    /// rows, with up to `VECTORS` times eight blocks each.
    #[inline(always)]
    pub fn find_blocks_many<V: Lanes8, const ROWS: usize, const VECTORS: usize>(
        &self,
        lanes: V,
        aabbs: &AabbBatch,
        outline: &dyn Fn(usize) -> (Frame, Envelope),
        candidate_blocks: &mut List,
        mut covered: impl FnMut(usize, usize, bool),
    ) {
        let (ordinary, count) = (&self.grids[0], aabbs.len.min(MAX_LEN));
        let (layout, mut columns) = (ordinary.layout, [[0; MAX_LEN]; 3]);
        let [first_cells, widths, spans] = &mut columns;
        for at in aabbs.blocks() {
            let [left, top, right, bottom] = aabbs.corners(lanes, at, ordinary.max_radius);
            let [left, top] = layout.lattice.cells_in_lanes([left, top]);
            let [right, bottom] = layout.lattice.cells_in_lanes([right, bottom]);
            let cells = [left.to_array(), top.to_array(), right.to_array(), bottom.to_array()];
            for lane in 0..BLOCK {
                let Rows { first, width, span } =
                    layout.rows([cells[0][lane], cells[1][lane], cells[2][lane], cells[3][lane]]);
                (first_cells[at + lane], widths[at + lane], spans[at + lane]) =
                    (first, width, span);
            }
        }
        let has_ordinary = self.occupied & 1 != 0;
        let mut runs = [[[0; MAX_LEN]; 2]; ROWS];
        let mut are_short = 0;
        for at in aabbs.blocks().filter(|_| has_ordinary) {
            let block = |column: &[u32; MAX_LEN]| per_lane(|lane| column[(at + lane) % MAX_LEN]);
            let rows = [
                lanes.ints(block(first_cells)),
                lanes.ints(block(widths)),
                lanes.ints(block(spans)),
            ];
            let flags = ordinary.short_runs::<V, ROWS, VECTORS>(lanes, rows, &mut runs, at);
            are_short |= u64::from(flags.bits()) << at;
        }
        let near_other = self.near_other_grids(lanes, aabbs);
        for number in 0..count {
            match (Rows { first: first_cells[number], width: widths[number], span: spans[number] })
            {
                _ if are_short >> number & 1 != 0 => {
                    let mut own = [[0; 2]; ROWS];
                    for (run, [starts, counts]) in own.iter_mut().zip(&runs) {
                        *run = [starts[number], counts[number]];
                    }
                    add_short_runs::<V, ROWS, VECTORS>(lanes, own, candidate_blocks);
                }
                _ if !has_ordinary => {}
                Rows { span: Rows::NOT_PLAIN, .. } => {
                    ordinary.find_blocks_large(
                        &aabbs.get(number),
                        &move || outline(number),
                        0,
                        candidate_blocks,
                    );
                }
                rows => ordinary.find_blocks_in_rows::<V, ROWS, VECTORS>(
                    lanes,
                    rows,
                    0,
                    candidate_blocks,
                ),
            }
            let has_parts = near_other >> number & 1 != 0
                && self.find_blocks_in_other_grids(
                    lanes,
                    &aabbs.get(number),
                    &move || outline(number),
                    candidate_blocks,
                );
            covered(number, candidate_blocks.len(), has_parts);
        }
    }

    /// A bit for each area that may touch a body of another grid than the first.
    #[inline(always)]
    fn near_other_grids<V: Lanes8>(&self, lanes: V, aabbs: &AabbBatch) -> u64 {
        let mut near = 0;
        for grid in self.other_grids() {
            if !self.is_a_list(grid) {
                return u64::MAX;
            }
            for at in aabbs.blocks() {
                let (corners, mut bits) = (aabbs.corners(lanes, at, grid.max_radius), 0);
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
    /// Writes the first block and the number of blocks of each row of eight areas, and says for which of them
    /// that is all: no more than `ROWS` plain rows, of fewer blocks than `VECTORS` hold.
    ///
    /// `barrage` takes 7% longer without this.
    #[inline(always)]
    fn short_runs<V: Lanes8, const ROWS: usize, const VECTORS: usize>(
        &self,
        lanes: V,
        [first, width, span]: [V::Ints; 3],
        runs: &mut [[[u32; MAX_LEN]; 2]; ROWS],
        at: usize,
    ) -> V::Flags {
        let (columns, zero, one) = (self.layout.columns, lanes.int(0), lanes.int(1));
        let mut are_short = !span.lt(zero) & span.lt(lanes.int(ROWS as u32 * columns));
        let (first, width, span) =
            (first.when(are_short, zero), width.when(are_short, zero), span.when(are_short, zero));
        let mut covered = zero;
        for (row, [starts, counts]) in runs.iter_mut().enumerate() {
            let cell = first + span.min(lanes.int(row as u32 * columns));
            let (left, right) = (cell.to_array(), (cell + width + one).to_array());
            let left = lanes.ints(per_lane(|lane| self.first_blocks[left[lane] as usize]));
            let start = covered.when(left.lt(covered), left);
            covered = lanes.ints(per_lane(|lane| self.first_blocks[right[lane] as usize])) + one;
            are_short = are_short & (covered - start).lt(lanes.int((VECTORS * BLOCK) as u32));
            starts[at..][..BLOCK].copy_from_slice(&start.to_array());
            counts[at..][..BLOCK].copy_from_slice(&(covered - start).to_array());
        }
        are_short
    }
}
