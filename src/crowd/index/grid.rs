//! From coordinates to cells, with no bounds: a grid is a ribbon of cells wound row upon row.
//!
//! Past its last column a row goes on into the next, and past its last cell the ribbon starts
//! over. Bodies far apart may so share a cell, which costs a test and never changes an answer.

use crate::lanes::{Lanes, Quad};

/// Added to a scaled coordinate, this rounds it to a whole number, whose bits then count cells.
/// Filing, searching and the bulk write must all scale and round alike, bit for bit.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

/// Between these, floats are the whole numbers. Coordinates beyond fall into the outermost cells.
const WHOLE_NUMBERS: [f32; 2] = [8_388_608.0, 16_777_216.0];

/// The finest cells, which every grid is a coarsening of.
#[derive(Clone, Copy)]
pub(crate) struct Lattice {
    /// Cells a unit, along each axis.
    pub scale: [f32; 2],
}

impl Default for Lattice {
    fn default() -> Self {
        Self { scale: [1.0; 2] }
    }
}

impl Lattice {
    /// The columns and rows of two points. Neither ever falls as a coordinate rises.
    #[inline(always)]
    pub fn cells(self, points: Quad) -> [u32; 4] {
        let [across, down] = self.scale;
        let rounded = points * Quad::from([across, down, across, down]) + ROUNDER;
        let [low, high] = WHOLE_NUMBERS.map(Quad::splat);
        bytemuck::must_cast(rounded.fast_max(low).fast_min(high))
    }

    /// The same for many coordinates along one axis. The result's bits are the columns or rows.
    #[inline(always)]
    pub fn along<V: Lanes>(self, axis: usize, coordinates: V) -> V {
        (coordinates * self.scale[axis] + ROUNDER).max(WHOLE_NUMBERS[0]).min(WHOLE_NUMBERS[1])
    }

    #[inline(always)]
    pub fn cell(self, [x, y]: [f32; 2]) -> [u32; 2] {
        let [column, row, ..] = self.cells(Quad::from([x, y, x, y]));
        [column, row]
    }

    /// Whether two points lie in different cells.
    #[inline(always)]
    pub fn parts(self, from: [f32; 2], to: [f32; 2]) -> bool {
        let cells = self.cells(Quad::from([from[0], from[1], to[0], to[1]]));
        cells[..2] != cells[2..]
    }

    /// Bounds on the second coordinate of the points in a range of rows.
    pub fn span_of_rows(self, [top, bottom]: [u32; 2]) -> [f64; 2] {
        let [low, high] = WHOLE_NUMBERS.map(f32::to_bits);
        // Rounding the scaled coordinate, twice, moves it by less than one row.
        let edge = |row: u32, beyond: f64| {
            (f64::from(row) - f64::from(ROUNDER.to_bits()) + beyond) / f64::from(self.scale[1])
        };
        [
            if top <= low { f64::MIN } else { edge(top, -1.0) },
            if bottom >= high { f64::MAX } else { edge(bottom, 1.0) },
        ]
    }
}

/// The cells of one class of bodies.
#[derive(Clone, Copy, Default)]
pub(crate) struct Grid {
    /// The number of its first cell among those of all grids.
    pub first: u32,
    /// How many cells it has, less one: a power of two less one.
    pub last: u32,
    pub columns: u32,
    /// Each cell is `1 << shift` cells of the lattice wide and tall.
    pub shift: u32,
    /// Moves the place where the ribbon starts over to the edge of the crowd.
    pub seam: u32,
    /// No body in it has a greater radius.
    pub pad: f32,
    pub len: u32,
    /// The number of bodies that it was laid out for.
    pub planned: u32,
}

impl Grid {
    /// The place on the ribbon of a cell of this grid.
    #[inline(always)]
    fn place(&self, column: u32, row: u32) -> u32 {
        row.wrapping_mul(self.columns).wrapping_add(column).wrapping_sub(self.seam) & self.last
    }

    #[inline(always)]
    pub fn cell(&self, [column, row]: [u32; 2]) -> usize {
        (self.first + self.place(column >> self.shift, row >> self.shift)) as usize
    }

    pub fn start_at(&mut self, [column, row]: [u32; 2]) {
        self.seam = 0;
        self.seam = self.place(column >> self.shift, row >> self.shift);
    }

    /// The cells of a box of the lattice as rows. Their count is 0 if they are more than
    /// [`Rows::MOST`], or if one laps another or the seam. It has no branch, so that a loop over
    /// boxes is vectorised.
    #[inline(always)]
    pub fn few_rows(&self, [left, top, right, bottom]: [u32; 4]) -> Rows {
        let (left, top) = (left >> self.shift, top >> self.shift);
        let width = (right >> self.shift).wrapping_sub(left);
        let more = (bottom >> self.shift).wrapping_sub(top);
        let first = self.place(left, top);
        let last = more.wrapping_mul(self.columns).wrapping_add(first).wrapping_add(width);
        let is_plain = (more < Rows::MOST) & (width < self.columns) & (last <= self.last);
        Rows { first: self.first + first, width, count: if is_plain { more + 1 } else { 0 } }
    }

    /// Visits runs of cells, each as its first and last, that cover a box of the lattice with no
    /// cell twice. `narrow` may trim the columns of a range of the lattice's rows.
    pub fn runs(
        &self,
        corners: [u32; 4],
        narrow: impl Fn([u32; 2]) -> [u32; 2],
        mut visit: impl FnMut(u32, u32),
    ) {
        let [left, top, right, bottom] = corners.map(|cell| cell >> self.shift);
        let mut run = |start: u32, more: u32| {
            let end = start + more;
            visit(self.first + start, self.first + end.min(self.last));
            if end > self.last {
                visit(self.first, self.first + (end & self.last));
            }
        };
        let span = u64::from(bottom - top) * u64::from(self.columns) + u64::from(right - left);
        if span > u64::from(self.last) {
            return run(0, self.last);
        }
        if right - left >= self.columns {
            return run(self.place(left, top), span as u32);
        }
        for row in top..=bottom {
            let rows = [row << self.shift, ((row + 1) << self.shift) - 1];
            let [from, to] = narrow(rows).map(|cell| (cell >> self.shift).clamp(left, right));
            run(self.place(from, row), to - from);
        }
    }
}

/// `count` runs of `width + 1` cells, each a row of its grid after the last.
#[derive(Clone, Copy)]
pub(crate) struct Rows {
    pub first: u32,
    pub width: u32,
    pub count: u32,
}

impl Rows {
    pub const MOST: u32 = 4;
}
