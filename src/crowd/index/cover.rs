//! The blocks that may hold a body that touches an area.

use super::block::Place;
use super::grid::Grid;
use super::{Index, Lattice};
use crate::geometry::{Area, Envelope, Frame};
use crate::list::List;
use crate::simd::{BLOCK, Eight, Flags, Ints, each, set_bits};

/// An area of up to this many rows, or columns, is not worth trimming row by row.
const COMPACT: u32 = 6;

/// So many rows are covered at a time, and without a branch if each has fewer than `RUN` blocks.
const ROWS: usize = 3;
const RUN: usize = 2 * BLOCK;

/// Gives a tighter bound than the box of the area with this number, for the few that need one.
pub(crate) type Outlines<'a> = &'a dyn Fn(usize) -> (Frame, Envelope);

/// The cells under an area, where they lie in plain rows.
#[derive(Clone, Copy, Default)]
struct Rows {
    first: u32,
    /// From the first cell to the last of its row, and to the first of the last row.
    width: u32,
    span: u32,
    are_plain: bool,
}

impl Index {
    /// For each of at most `N` areas, appends the numbers of blocks that hold, once each, every body
    /// that touches it. `covered` is told its number, where its blocks end, and whether a body with
    /// parts may be among them.
    #[inline(always)]
    pub fn cover<V: Eight, const N: usize>(
        &self,
        lanes: V,
        areas: &[Area],
        outlines: Outlines,
        visits: &mut List,
        mut covered: impl FnMut(usize, usize, bool),
    ) {
        // In a loop of its own, the long arithmetic of several areas overlaps.
        let (ordinary, is_large, mut all_rows) =
            (&self.grids[0], self.is_large(), [Rows::default(); N]);
        for (rows, area) in all_rows.iter_mut().zip(areas) {
            *rows = ordinary.rows(area);
            for row in (0..ROWS).filter(|_| is_large) {
                let offset = (row as u32 * ordinary.numbering.columns).min(rows.span);
                let first = rows.first as usize + offset as usize;
                lanes.prefetch(&ordinary.firsts, first);
                lanes.prefetch(&ordinary.firsts, first + rows.width as usize + 1);
            }
        }
        for (number, (&rows, area)) in all_rows.iter().zip(areas).enumerate() {
            if self.occupied & 1 != 0 {
                ordinary.cover(lanes, rows, (area, outlines, number), 0, visits);
            }
            let mut has_parts = false;
            for grid in set_bits(self.occupied & !1).map(|grid| &self.grids[grid % Place::GRIDS]) {
                let (first, len) = (Place::new(grid.number, 0, 0).0 / BLOCK as u32, visits.len());
                if grid.numbering.last == 0 && self.has_positions {
                    grid.cover_by_boxes(lanes, area, first, visits);
                } else {
                    grid.cover(lanes, grid.rows(area), (area, outlines, number), first, visits);
                }
                has_parts |= (grid.number >= Place::PLAIN_GRIDS) & (visits.len() > len);
            }
            covered(number, visits.len(), has_parts);
        }
    }

    /// [`cover`](Self::cover) for one area.
    #[inline(always)]
    pub fn cover_one<V: Eight>(
        &self,
        lanes: V,
        area: Area,
        outline: Outlines,
        visits: &mut List,
    ) -> bool {
        let mut has_parts = false;
        self.cover::<V, 1>(lanes, &[area], outline, visits, |_, _, parts| has_parts = parts);
        has_parts
    }
}

impl Grid {
    /// A grid of one cell holds the few giants, which most casts are far from.
    #[inline(always)]
    fn cover_by_boxes<V: Eight>(&self, lanes: V, area: &Area, first_visit: u32, visits: &mut List) {
        let [left, top, right, bottom] = area.corners(self.pad).to_array();
        for (block, visit) in self.blocks.iter().zip(first_visit..) {
            let (x, y) = (lanes.load(&block.x), lanes.load(&block.y));
            let is_near = x.ge(left) & x.le(right) & y.ge(top) & y.le(bottom);
            visits.push_if((is_near & lanes.load(&block.radius).ge(0.0)).any(), visit);
        }
    }

    #[inline(always)]
    fn rows(&self, area: &Area) -> Rows {
        let numbering = &self.numbering;
        let corners = numbering.lattice.cells(area.corners(self.pad));
        let [left, top, right, bottom] = corners.map(|cell| cell >> numbering.shift);
        let (first, width, more) =
            (numbering.number(left, top), right.wrapping_sub(left), bottom.wrapping_sub(top));
        let span = u64::from(more) * u64::from(numbering.columns);
        let are_plain = (width < numbering.columns)
            & (u64::from(first) + span + u64::from(width) <= u64::from(numbering.last))
            & (more.min(width / 4) <= COMPACT);
        Rows { first, width, span: span as u32, are_plain }
    }

    #[inline(always)]
    fn cover<V: Eight>(
        &self,
        lanes: V,
        rows: Rows,
        (area, outlines, number): (&Area, Outlines, usize),
        first_visit: u32,
        visits: &mut List,
    ) {
        if !rows.are_plain {
            return self.cover_any(area, &|| outlines(number), first_visit, visits);
        }
        let (first, span, width, columns) =
            (rows.first as usize, rows.span as usize, rows.width, self.numbering.columns as usize);
        let (lefts, rights) =
            (&self.firsts[first..][..=span], &self.firsts[first + width as usize + 1..][..=span]);
        let steps = lanes.ints(each(|block| block as u32)) + lanes.int(first_visit);
        let (mut row, mut covered) = (0, 0);
        loop {
            // Most areas have up to three rows, and no predictor can guess how many. Taking the last
            // row again adds nothing.
            let (mut runs, mut longest) = ([[0; 2]; ROWS], 0);
            for run in &mut runs {
                let start = lefts[row.min(span)].max(covered);
                covered = rights[row.min(span)] + 1;
                (*run, longest, row) =
                    ([start, covered - start], longest | (covered - start), row + columns);
            }
            if longest < RUN as u32 {
                let (start, mut len) = (visits.len(), 0);
                let room = visits.room(start, ROWS * RUN);
                for [first, count] in runs {
                    let blocks = steps + lanes.int(first);
                    room[len..len + BLOCK].copy_from_slice(&blocks.to_array());
                    room[len + BLOCK..len + RUN]
                        .copy_from_slice(&(blocks + lanes.int(BLOCK as u32)).to_array());
                    len += count as usize % RUN;
                }
                visits.set_len(start + len);
            } else {
                add_runs(runs.map(|[first, count]| [first_visit + first, count]), visits);
            }
            if row > span {
                return;
            }
        }
    }

    /// For areas that are large, or that lie where the numbers start over.
    #[inline(never)]
    fn cover_any(
        &self,
        area: &Area,
        outline: &dyn Fn() -> (Frame, Envelope),
        first_visit: u32,
        visits: &mut List,
    ) {
        let numbering = &self.numbering;
        let corners = numbering.lattice.cells(area.corners(self.pad));
        let [left, top, right, bottom] = corners.map(|cell| u64::from(cell >> numbering.shift));
        let (columns, cells) = (u64::from(numbering.columns), u64::from(numbering.last) + 1);
        let mut covered = 0;
        let mut add = |from: u64, to: u64| {
            let run = self.firsts[from as usize].max(covered)..self.firsts[to as usize + 1] + 1;
            covered = run.end;
            match run.len() {
                count @ ..=BLOCK => visits
                    .push_front_of(each(|block| first_visit + run.start + block as u32), count),
                _ => visits.extend(run.map(|block| first_visit + block)),
            }
        };
        let span = (bottom - top) * columns + (right - left);
        if span >= cells {
            return add(0, cells - 1);
        }
        let first = u64::from(numbering.number(left as u32, top as u32));
        let trim = (bottom - top > COMPACT.into()).then(|| self.trimmer(corners, outline()));
        // Blocks must come in rising order, so the cells past the last number go first.
        for lap in [cells, 0].into_iter().filter(|&lap| first + span >= lap) {
            let mut add = |from: u64, to: u64| {
                if to >= lap && from < lap + cells {
                    add(from.max(lap) - lap, (to - lap).min(cells - 1));
                }
            };
            if right - left >= columns {
                add(first, first + span);
                continue;
            }
            for row in top..=bottom {
                let [from, to] = trim.as_ref().map_or([left, right], |trim| trim(row));
                let start = first + (row - top) * columns;
                add(
                    start + (from.clamp(left, right) - left),
                    start + (to.clamp(left, right) - left),
                );
            }
        }
    }

    /// The first and last column that an envelope gets to in each row. A long diagonal beam or
    /// flight so pays for its strip, not for its box.
    fn trimmer(
        &self,
        corners: [u32; 4],
        (frame, envelope): (Frame, Envelope),
    ) -> impl Fn(u64) -> [u64; 2] {
        let (lattice, shift) = (self.numbering.lattice, self.numbering.shift);
        let [across, down] = lattice.scale.map(f64::from);
        let [column, row] = [0, 1].map(|axis| lattice.unrounded(axis, frame.origin()[axis].into()));
        let ([cos, sin], rounding) = (frame.facing(), Lattice::rounding(corners));
        let half_row = f64::from((1_u32 << shift) - 1) / 2.0;
        // Each pair of its sides bounds a strip, whose middle runs so many columns a row.
        let strips = [(0, [cos, sin]), (1, [-sin, cos])].map(|(axis, [x, y])| {
            let half = f64::from(envelope.half[axis] + envelope.rounding + self.pad) * 1.00001;
            let slope = -y / x * across / down;
            let middle = column + f64::from(envelope.centre[axis]) / x * across;
            (
                middle,
                slope,
                half / x.abs() * across + slope.abs() * (half_row + rounding) + rounding,
            )
        });
        move |number| {
            let rows = (number << shift) as f64 + half_row - row;
            let [mut from, mut to] = [0.0, f64::from(u32::MAX)];
            for (middle, slope, half) in strips {
                // A strip along the rows gives NaN here, or no bound.
                let middle = middle + slope * rows;
                from = if middle - half > from { middle - half } else { from };
                to = if middle + half < to { middle + half } else { to };
            }
            [from, to.max(from)].map(|column| column as i64 as u64 >> shift)
        }
    }
}

#[inline(never)]
fn add_runs(runs: [[u32; 2]; ROWS], visits: &mut List) {
    runs.into_iter().for_each(|[first, count]| visits.extend(first..first + count));
}
