//! What both grids share: the cells, and how far a search must reach.

use crate::rivals::store::Classes;
use hitmask_scenes::{Body, Point};
use wide::f32x4;

/// A column and a row.
pub type Cell = [u32; 2];

/// Cuts the map into cells. The outermost cells also take whatever lies beyond the map.
#[derive(Clone, Copy)]
pub struct GridLayout {
    pub columns: u32,
    pub rows: u32,
    cells_per_unit: f32x4,
    last_cell: f32x4,
}

impl GridLayout {
    pub fn new(map_side: f32, cell_size: Point) -> Self {
        let [columns, rows] = cell_size.map(|size| (map_side / size).ceil().max(1.0));
        let twice = |x, y| f32x4::from_array([x, y, x, y]);
        Self {
            columns: columns as u32,
            rows: rows as u32,
            cells_per_unit: twice(cell_size[0].recip(), cell_size[1].recip()),
            last_cell: twice(columns - 1.0, rows - 1.0),
        }
    }

    pub fn cell_count(&self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// The cells of two points. In one vector, because scalar clamps and casts compile to branches.
    #[inline(always)]
    pub fn cells_of(&self, [[x0, y0], [x1, y1]]: [Point; 2]) -> [Cell; 2] {
        let scaled = f32x4::from_array([x0, y0, x1, y1]) * self.cells_per_unit;
        let cells =
            scaled.fast_max(f32x4::ZERO).fast_min(self.last_cell).fast_trunc_int().to_array();
        [[cells[0] as u32, cells[1] as u32], [cells[2] as u32, cells[3] as u32]]
    }

    #[inline(always)]
    pub fn cell_of(&self, point: Point) -> Cell {
        self.cells_of([point; 2])[0]
    }
}

/// The greatest radius of an ordinary body, and of a large one.
pub fn margins(bodies: &[Body], classes: Classes) -> [f32; 2] {
    [0, 1].map(|size| {
        let members = bodies.iter().filter(|body| classes.of(body) % 2 == size);
        members.map(|body| body.radius).fold(0.0, f32::max)
    })
}
