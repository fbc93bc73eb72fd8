//! `flat_spatial`: a sparse grid of centres.

use super::index::Index;
use crate::rivals::area::Region;
use crate::rivals::disc::Disc;
use flat_spatial::Grid;
use flat_spatial::grid::GridHandle;
use hitmask_scenes::Point;

#[derive(Clone, Copy)]
pub struct CellSizes {
    pub ordinary: i32,
    pub large: i32,
}

pub struct FlatSpatial {
    grid: Grid<u32, Point>,
    /// By place.
    handles: Vec<GridHandle>,
}

impl Index for FlatSpatial {
    type Settings = CellSizes;
    const HOLDS_BOXES: bool = false;

    fn build(cells: CellSizes, discs: &[Disc], large: bool) -> Self {
        let mut grid = Grid::new(if large { cells.large } else { cells.ordinary });
        let handles =
            discs.iter().zip(0..).map(|(disc, place)| grid.insert(disc.position, place)).collect();
        Self { grid, handles }
    }

    fn rebuilds(&self) -> bool {
        false
    }

    #[inline]
    fn walk(&mut self, place: u32, _: Point, disc: &Disc) {
        self.grid.set_position(self.handles[place as usize], disc.position);
    }

    fn commit(&mut self, _: &[Disc]) {
        self.grid.maintain();
    }

    #[inline(always)]
    fn visit(&mut self, region: &impl Region, margin: f32, mut visit: impl FnMut(u32)) {
        let [least, greatest] = region.bounds(margin);
        self.grid.query_aabb_visitor(least, greatest, |(handle, _)| {
            if let Some((_, &place)) = self.grid.get(handle) {
                visit(place);
            }
        });
    }
}
