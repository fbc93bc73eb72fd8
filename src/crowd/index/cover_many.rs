//! Covering many areas together. Their cells, and whether a giant is near, are found in the lanes,
//! eight areas at a time.

use super::Index;
use super::cover::{Rows, add_short_runs, lie_in};
use super::grid::Grid;
use crate::geometry::{Area, Envelope, Frame};
use crate::list::List;
use crate::simd::{BLOCK, Eight, Flags, Ints, Quad, each};

const MOST: usize = u64::BITS as usize;

/// [`Area`]s in columns.
pub(crate) struct Areas {
    extents: [[f32; MOST]; 4],
    origins: [[f32; MOST]; 2],
    len: usize,
}

impl Areas {
    pub const MOST: usize = MOST;
    pub const EMPTY: Self = Self { extents: [[0.0; _]; _], origins: [[0.0; _]; _], len: 0 };

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn push(&mut self, area: Area) {
        let ([left, top, right, bottom], [x, y]) = (&mut self.extents, &mut self.origins);
        let at = self.len % MOST;
        [left[at], top[at], right[at], bottom[at]] = area.extents.to_array();
        [x[at], y[at]] = area.origin;
        self.len += 1;
    }

    /// A block of them from `first` on. They count once the [length](Self::set_len) is set.
    #[inline(always)]
    pub fn set_block<V: Eight>(&mut self, first: usize, extents: [V; 4], origins: [V; 2]) {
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
    fn get(&self, at: usize) -> Area {
        let ([left, top, right, bottom], [x, y]) = (&self.extents, &self.origins);
        let extents = Quad::from([left[at], top[at], right[at], bottom[at]]);
        Area { extents, origin: [x[at], y[at]] }
    }

    /// [`Area::corners`] of a block of them.
    #[inline(always)]
    fn corners<V: Eight>(&self, lanes: V, first: usize, pad: f32) -> [V; 4] {
        let ([left, top, right, bottom], [x, y]) = (&self.extents, &self.origins);
        let (x, y) = (lanes.load(&x[first..]), lanes.load(&y[first..]));
        [
            x - (lanes.load(&left[first..]) + pad),
            y - (lanes.load(&top[first..]) + pad),
            x + (lanes.load(&right[first..]) + pad),
            y + (lanes.load(&bottom[first..]) + pad),
        ]
    }

    /// Where each block of them starts.
    #[inline(always)]
    fn blocks(&self) -> impl Iterator<Item = usize> {
        (0..self.len.min(MOST).div_ceil(BLOCK)).map(|block| block * BLOCK)
    }
}

impl Index {
    /// [`cover`](Self::cover) for each area. `covered` is told its number, where its blocks end, and
    /// whether a body with parts may be among them. It is quickest if most areas have up to `ROWS`
    /// rows, with up to `VECTORS` times eight blocks each.
    #[inline(always)]
    pub fn cover_many<V: Eight, const ROWS: usize, const VECTORS: usize>(
        &self,
        lanes: V,
        areas: &Areas,
        outline: &dyn Fn(usize) -> (Frame, Envelope),
        visits: &mut List,
        mut covered: impl FnMut(usize, usize, bool),
    ) {
        let (ordinary, count) = (&self.grids[0], areas.len.min(MOST));
        let (numbering, mut columns) = (ordinary.numbering, [[0; MOST]; 3]);
        let [firsts, widths, spans] = &mut columns;
        for at in areas.blocks() {
            let [left, top, right, bottom] = areas.corners(lanes, at, ordinary.pad);
            let [left, top] = numbering.lattice.cells_in_lanes([left, top]);
            let [right, bottom] = numbering.lattice.cells_in_lanes([right, bottom]);
            let cells = [left.to_array(), top.to_array(), right.to_array(), bottom.to_array()];
            for lane in 0..BLOCK {
                let Rows { first, width, span } = numbering.rows([
                    cells[0][lane],
                    cells[1][lane],
                    cells[2][lane],
                    cells[3][lane],
                ]);
                (firsts[at + lane], widths[at + lane], spans[at + lane]) = (first, width, span);
            }
        }
        for number in 0..if self.is_large() { count } else { 0 } {
            for row in 0..ROWS as u32 {
                let first =
                    firsts[number] as usize + (row * numbering.columns).min(spans[number]) as usize;
                lanes.prefetch(&ordinary.firsts, first);
                lanes.prefetch(&ordinary.firsts, first + widths[number] as usize + 1);
            }
        }

        let (mut runs, mut are_short) = ([[[0; MOST]; 2]; ROWS], 0);
        let has_ordinary = self.occupied & 1 != 0;
        for at in areas.blocks().filter(|_| has_ordinary) {
            let block = |column: &[u32; MOST]| each(|lane| column[(at + lane) % MOST]);
            let rows =
                [lanes.ints(block(firsts)), lanes.ints(block(widths)), lanes.ints(block(spans))];
            are_short |= u64::from(
                ordinary.short_runs::<V, ROWS, VECTORS>(lanes, rows, &mut runs, at).bits(),
            ) << at;
        }

        let near_rare = self.near_rare_grids(lanes, areas);
        for number in 0..count {
            match (Rows { first: firsts[number], width: widths[number], span: spans[number] }) {
                _ if are_short >> number & 1 != 0 => {
                    let mut own = [[0; 2]; ROWS];
                    for (run, [starts, counts]) in own.iter_mut().zip(&runs) {
                        *run = [starts[number], counts[number]];
                    }
                    add_short_runs::<V, ROWS, VECTORS>(lanes, own, visits);
                }
                _ if !has_ordinary => {}
                Rows { span: Rows::NOT_PLAIN, .. } => {
                    ordinary.cover_any(&areas.get(number), &move || outline(number), 0, visits);
                }
                rows => ordinary.cover_rows::<V, ROWS, VECTORS>(lanes, rows, 0, visits),
            }
            let has_parts = near_rare >> number & 1 != 0
                && self.cover_rare_grids(
                    lanes,
                    &areas.get(number),
                    &move || outline(number),
                    visits,
                );
            covered(number, visits.len(), has_parts);
        }
    }

    /// A bit for each area that may touch a body of another grid than the first.
    #[inline(always)]
    fn near_rare_grids<V: Eight>(&self, lanes: V, areas: &Areas) -> u64 {
        let mut near = 0;
        for grid in self.rare_grids() {
            if !self.is_a_list(grid) {
                return u64::MAX;
            }
            for at in areas.blocks() {
                let (corners, mut bits) = (areas.corners(lanes, at, grid.pad), 0);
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
    #[inline(always)]
    fn short_runs<V: Eight, const ROWS: usize, const VECTORS: usize>(
        &self,
        lanes: V,
        [first, width, span]: [V::Ints; 3],
        runs: &mut [[[u32; MOST]; 2]; ROWS],
        at: usize,
    ) -> V::Flags {
        let (columns, zero, one) = (self.numbering.columns, lanes.int(0), lanes.int(1));
        let mut are_short = !span.lt(zero) & span.lt(lanes.int(ROWS as u32 * columns));
        let (first, width, span) =
            (first.when(are_short, zero), width.when(are_short, zero), span.when(are_short, zero));
        let mut covered = zero;
        for (row, [starts, counts]) in runs.iter_mut().enumerate() {
            let cell = first + span.min(lanes.int(row as u32 * columns));
            let (left, right) = (cell.to_array(), (cell + width + one).to_array());
            let left = lanes.ints(each(|lane| self.firsts[left[lane] as usize]));
            let start = covered.when(left.lt(covered), left);
            covered = lanes.ints(each(|lane| self.firsts[right[lane] as usize])) + one;
            are_short = are_short & (covered - start).lt(lanes.int((VECTORS * BLOCK) as u32));
            starts[at..][..BLOCK].copy_from_slice(&start.to_array());
            counts[at..][..BLOCK].copy_from_slice(&(covered - start).to_array());
        }
        are_short
    }
}
