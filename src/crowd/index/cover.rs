//! The blocks that may hold a body that touches an area.

use super::block::Place;
use super::grid::Grid;
use super::{Index, Lattice};
use crate::geometry::{Area, Envelope, Frame};
use crate::list::List;
use crate::simd::{BLOCK, Eight, Flags, Ints, each, set_bits};

/// An area of up to this many rows, or columns, is not worth trimming row by row.
const COMPACT: u32 = 6;

/// Gives a tighter bound than an area's box, for the few areas that need one.
pub(crate) type Outline<'a> = &'a dyn Fn() -> (Frame, Envelope);

impl Index {
    /// Appends the [`Place`]s of blocks that hold, once each, every body that touches `area`.
    #[inline(always)]
    pub fn cover<V: Eight>(&self, lanes: V, area: &Area, outline: Outline, blocks: &mut List) {
        for number in set_bits(self.occupied) {
            let grid = &self.grids[number % Place::GRIDS];
            if grid.numbering.last == 0 && self.has_positions {
                grid.cover_by_boxes(lanes, area, blocks);
            } else {
                grid.cover(lanes, area, outline, blocks);
            }
        }
    }
}

impl Grid {
    /// A grid of one cell holds the few giants, which most casts are far from.
    #[inline(always)]
    fn cover_by_boxes<V: Eight>(&self, lanes: V, area: &Area, blocks: &mut List) {
        let [left, top, right, bottom] = area.corners(self.pad).to_array();
        for (number, block) in self.blocks.iter().enumerate() {
            let (x, y) = (lanes.load(&block.x), lanes.load(&block.y));
            let is_near = x.ge(left) & x.le(right) & y.ge(top) & y.le(bottom);
            let is_near = is_near & lanes.load(&block.radius).ge(0.0);
            blocks.push_if(is_near.any(), Place::new(self.number, number, 0).0);
        }
    }

    #[inline(always)]
    fn cover<V: Eight>(&self, lanes: V, area: &Area, outline: Outline, blocks: &mut List) {
        let numbering = &self.numbering;
        let corners = numbering.lattice.cells(area.corners(self.pad));
        let [left, top, right, bottom] = corners.map(|cell| cell >> numbering.shift);
        let (width, more) = (right.wrapping_sub(left), bottom.wrapping_sub(top));
        let first = numbering.number(left, top) as usize;
        let (columns, width) = (numbering.columns as usize, width as usize);
        let last = first as u64 + u64::from(more) * columns as u64;
        let is_plain = (width < columns) & (last + width as u64 <= u64::from(numbering.last));
        if !is_plain | (more.min(width as u32 / 4) > COMPACT) {
            return self.cover_any(corners, outline, blocks);
        }
        let steps = lanes.ints(each(|block| (block * BLOCK) as u32));
        let (mut cell, mut covered, last) = (first, 0, last as usize);
        for _ in 0..=more / 3 {
            // Most areas have two rows or three, and no predictor can guess which. Taking the last
            // row again adds nothing.
            for _ in 0..3 {
                let mut start = self.firsts[cell].max(covered);
                covered = self.firsts[cell + width + 1] + 1;
                loop {
                    let count = (covered - start).min(BLOCK as u32);
                    let place = Place::new(self.number, start as usize, 0);
                    blocks.push_front_of((lanes.int(place.0) + steps).to_array(), count as usize);
                    start += count;
                    if start == covered {
                        break;
                    }
                }
                cell = (cell + columns).min(last);
            }
        }
    }

    /// For areas that are large, or that lie where the numbers start over.
    #[inline(never)]
    fn cover_any(&self, corners: [u32; 4], outline: Outline, blocks: &mut List) {
        let numbering = &self.numbering;
        let [left, top, right, bottom] = corners.map(|cell| u64::from(cell >> numbering.shift));
        let (columns, cells) = (u64::from(numbering.columns), u64::from(numbering.last) + 1);
        let mut covered = 0;
        let mut add = |from: u64, to: u64| {
            let run = self.firsts[from as usize].max(covered)..self.firsts[to as usize + 1] + 1;
            covered = run.end;
            blocks.extend(run.map(|block| Place::new(self.number, block as usize, 0).0));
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
