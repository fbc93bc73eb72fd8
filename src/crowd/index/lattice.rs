//! From coordinates to the numbers of cells, with no bounds on the map.
//!
//! Cells are numbered row by row. Past its last column a row goes on into the next, and past the
//! last cell the numbers start over. Bodies far apart may so share a cell, which costs a test and
//! never changes an answer.

use crate::simd::{Lanes, Lanes8, Quad};

/// Added to a scaled coordinate, this rounds it to a whole number, whose bits then count cells.
/// Filing, searching and the bulk write must all scale and round alike, bit for bit.
const ROUNDER: f32 = 12_582_912.0;

/// Between these, floats are the whole numbers. Coordinates beyond fall into the outermost cells.
const WHOLE_NUMBERS: [f32; 2] = [8_388_608.0, 16_777_216.0];

/// The finest cells, which those of every grid are made of.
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

    /// The same of a point in each lane.
    #[inline(always)]
    pub fn cells_in_lanes<V: Lanes8>(self, [x, y]: [V; 2]) -> [V::Ints; 2] {
        let ([across, down], [low, high]) = (self.scale, WHOLE_NUMBERS);
        let [x, y] = [x * across + ROUNDER, y * down + ROUNDER];
        [x.max(low).min(high).to_ints(), y.max(low).min(high).to_ints()]
    }

    #[inline(always)]
    pub fn cell(self, [x, y]: [f32; 2]) -> [u32; 2] {
        let [column, row, ..] = self.cells(Quad::from([x, y, x, y]));
        [column, row]
    }

    /// Whether two points lie in different cells.
    #[inline(always)]
    pub fn in_different_cells(self, from: [f32; 2], to: [f32; 2]) -> bool {
        let cells = self.cells(Quad::from([from[0], from[1], to[0], to[1]]));
        cells[..2] != cells[2..]
    }

    /// Which coordinates surely keep their column or row. `scales` holds the scale of each.
    #[inline(always)]
    pub fn same_cell<V: Lanes>(scales: V, from: V, to: V) -> V::Flags {
        (from * scales + ROUNDER).eq(to * scales + ROUNDER)
    }

    /// The column or row of a coordinate before it is rounded.
    pub fn unrounded(self, axis: usize, coordinate: f64) -> f64 {
        coordinate * f64::from(self.scale[axis]) + f64::from(ROUNDER.to_bits())
    }

    /// How far a column or row among these can be from its unrounded value.
    pub fn rounding(cells: [u32; 4]) -> f64 {
        let farthest = cells.map(|cell| cell.abs_diff(ROUNDER.to_bits())).into_iter().max();
        match farthest.unwrap_or(0) {
            cells @ ..4_000_000 => 0.501 + f64::from(cells) * f64::from(f32::EPSILON),
            _ => f64::INFINITY,
        }
    }
}

/// How one grid numbers its cells.
#[derive(Clone, Copy, Default)]
pub(super) struct CellLayout {
    pub lattice: Lattice,
    /// Each cell is `1 << shift` cells of the lattice wide and tall.
    pub shift: u32,
    pub columns: u32,
    /// The greatest number: a power of two less one.
    pub last: u32,
    /// Moves the place where the numbers start over to the edge of the crowd.
    pub wrap_offset: u32,
}

impl CellLayout {
    #[inline(always)]
    pub fn number(&self, column: u32, row: u32) -> u32 {
        row.wrapping_mul(self.columns).wrapping_add(column).wrapping_sub(self.wrap_offset)
            & self.last
    }

    #[inline(always)]
    pub fn cell(&self, position: [f32; 2]) -> usize {
        let [column, row] = self.lattice.cell(position);
        self.number(column >> self.shift, row >> self.shift) as usize
    }
}
