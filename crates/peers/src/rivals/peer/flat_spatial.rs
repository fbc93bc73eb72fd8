//! `flat_spatial`: a sparse grid of centres.

use super::index::Index;
use crate::rivals::area::Region;
use crate::rivals::disc::Disc;
use flat_spatial::Grid;
use flat_spatial::grid::GridHandle;
use hitmask_scenes::Point;
use slotmapd::Key;

#[derive(Clone, Copy)]
pub struct CellSizes {
    pub ordinary: i32,
    pub large: i32,
}

/// With `BOX_FIRST`, the crate tests each centre against the query's box. That is a branch which
/// cannot be predicted, so it pays only before a costly test.
pub struct FlatSpatial<const BOX_FIRST: bool> {
    grid: Grid<(), Point>,
    /// By the disc's index.
    handles: Vec<GridHandle>,
}

/// Nothing is ever removed, so the grid's slots, which count from 1, are in the order of the discs.
/// That saves a look-up for each candidate.
#[inline(always)]
fn place_of(handle: GridHandle) -> u32 {
    handle.data().as_ffi() as u32 - 1
}

impl<const BOX_FIRST: bool> Index for FlatSpatial<BOX_FIRST> {
    type Settings = CellSizes;
    const HOLDS_BOXES: bool = false;

    fn build(cells: CellSizes, discs: &[Disc], large: bool) -> Self {
        let mut grid = Grid::new(if large { cells.large } else { cells.ordinary });
        let handles: Vec<_> = discs.iter().map(|disc| grid.insert(disc.position, ())).collect();
        assert!(handles.iter().zip(0..).all(|(&handle, place)| place_of(handle) == place));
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
        if BOX_FIRST {
            self.grid.query_aabb_visitor(least, greatest, |(handle, _)| visit(place_of(handle)));
        } else {
            self.grid.query_visitor(least, greatest, |(handle, _)| visit(place_of(handle)));
        }
    }
}
