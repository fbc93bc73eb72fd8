//! Maps coordinates to cell indices, on a map without bounds.
//!
//! Cells are numbered row by row. Past its last column a row continues into the next, and past the
//! last cell the indices wrap around. As in a spatial hash, distant bodies may therefore share a
//! cell, which costs a narrow-phase test but never changes an answer.

use super::Block;
use crate::simd::{BLOCK, Ints, Lanes, Lanes8, Quad, per_lane};

/// 1.5 × 2²³. Adding it rounds a scaled coordinate to an integer, and the sum's bit pattern serves
/// as the column or row. Insertion, queries and the bulk move must all scale and round alike, bit
/// for bit.
const ROUNDER: f32 = 12_582_912.0;

/// From 2²³ to 2²⁴, consecutive floats are consecutive integers. Coordinates beyond this range are
/// clamped into the outermost cells.
const INTEGER_RANGE: [f32; 2] = [8_388_608.0, 16_777_216.0];

/// The finest subdivision of the plane. Every grid's cells are made of whole lattice cells.
#[derive(Clone, Copy)]
pub(crate) struct Lattice {
    /// Cells per world unit, along each axis.
    pub scale: [f32; 2],
}

impl Default for Lattice {
    fn default() -> Self {
        Self { scale: [1.0; 2] }
    }
}

impl Lattice {
    /// The column and row of two points. Both are monotonic in the coordinate.
    #[inline(always)]
    pub fn cells(self, points: Quad) -> [u32; 4] {
        let [across, down] = self.scale;
        let rounded = points * Quad::from([across, down, across, down]) + ROUNDER;
        let [low, high] = INTEGER_RANGE.map(Quad::splat);
        bytemuck::must_cast(rounded.fast_max(low).fast_min(high))
    }

    /// The column and row of the point in each lane.
    #[inline(always)]
    pub fn cells_in_lanes<V: Lanes8>(self, [x, y]: [V; 2]) -> [V::Ints; 2] {
        let [across, down] = self.scale;
        let [low, high] = INTEGER_RANGE;
        let [x, y] = [x * across + ROUNDER, y * down + ROUNDER];
        [x.max(low).min(high).to_ints(), y.max(low).min(high).to_ints()]
    }

    #[inline(always)]
    pub fn cell(self, [x, y]: [f32; 2]) -> [u32; 2] {
        let [column, row, ..] = self.cells(Quad::from([x, y, x, y]));
        [column, row]
    }

    #[inline(always)]
    pub fn in_different_cells(self, from: [f32; 2], to: [f32; 2]) -> bool {
        let cells = self.cells(Quad::from([from[0], from[1], to[0], to[1]]));
        cells[..2] != cells[2..]
    }

    /// The lanes whose coordinate certainly stays in its column or row. `scales` holds each lane's
    /// scale.
    #[inline(always)]
    pub fn same_cell<V: Lanes>(scales: V, from: V, to: V) -> V::Flags {
        (from * scales + ROUNDER).eq(to * scales + ROUNDER)
    }

    /// The column or row of a coordinate before it is rounded.
    pub fn unrounded(self, axis: usize, coordinate: f64) -> f64 {
        coordinate * f64::from(self.scale[axis]) + f64::from(ROUNDER.to_bits())
    }

    /// An upper bound on how far any of these columns or rows is from its unrounded value.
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
    /// The greatest cell index. It is a power of two minus one, and so serves as a mask.
    pub last_cell: u32,
    /// Shifts the indices so that they wrap around at the edge of the crowd, not within it.
    pub wrap_offset: u32,
}

impl CellLayout {
    #[inline(always)]
    pub fn cell_index(&self, column: u32, row: u32) -> u32 {
        row.wrapping_mul(self.columns).wrapping_add(column).wrapping_sub(self.wrap_offset)
            & self.last_cell
    }

    #[inline(always)]
    pub fn cell(&self, position: [f32; 2]) -> usize {
        let [column, row] = self.lattice.cell(position);
        self.cell_index(column >> self.shift, row >> self.shift) as usize
    }

    /// [`cell`](Self::cell) for each lane of a block.
    #[inline(always)]
    pub fn cells_of(&self, Block { x, y, .. }: &Block) -> [u32; BLOCK] {
        let cells = self.lattice.cells_in_lanes([*x, *y].map(wide::f32x8::from));
        let [columns, rows] = cells.map(Ints::to_array);
        per_lane(|lane| self.cell_index(columns[lane] >> self.shift, rows[lane] >> self.shift))
    }
}
