//! The areas of a chunk of casts, in columns, so that the cells of eight are found at once.

use super::{Area, Grid, Grids, Index};
use crate::crowd::Bodies;
use crate::lanes::{BLOCK, Flags, Lanes, Quad, vectors};

/// How many casts go through each stage together.
pub(crate) const CHUNK: usize = 32;

/// One value for each cast of a chunk.
pub(crate) type Column<T = f32> = [T; CHUNK];

/// The fields of [`Area`], and the grids to look in.
#[derive(Clone, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Areas {
    pub origin: [Column; 2],
    pub extents: [Column; 4],
    pub slide: [Column; 2],
    pub grids: Column<Grids>,
}

impl Areas {
    /// Sets an area that does not slide, in a chunk in which none does.
    #[inline(always)]
    pub fn set(&mut self, cast: usize, area: &Area, grids: Grids) {
        set_row(&mut self.origin, cast, area.origin);
        set_row(&mut self.extents, cast, area.extents.to_array());
        self.grids[cast] = grids;
    }

    pub fn get(&self, cast: usize) -> Area {
        Area {
            extents: Quad::from(self.extents.each_ref().map(|column| column[cast])),
            origin: self.origin.each_ref().map(|column| column[cast]),
            slide: self.slide.each_ref().map(|column| column[cast]),
        }
    }
}

#[inline(always)]
pub(crate) fn set_row<const N: usize>(columns: &mut [Column; N], cast: usize, values: [f32; N]) {
    columns.iter_mut().zip(values).for_each(|(column, value)| column[cast] = value);
}

impl Index {
    /// The first and last columns and rows of the lattice in which a body of `grid` can touch an
    /// area, for the block of casts from `first` on.
    #[inline(always)]
    pub fn corners<V: Lanes>(
        &self,
        lanes: V,
        grid: &Grid,
        areas: &Areas,
        first: usize,
    ) -> [[u32; BLOCK]; 4] {
        let mut sides = [[0.0; BLOCK]; 4];
        for at in vectors::<V>(BLOCK) {
            for (side, cells) in sides.iter_mut().enumerate() {
                let origin = lanes.load(&areas.origin[side % 2][first + at..]);
                let extent = lanes.load(&areas.extents[side][first + at..]) + grid.pad;
                let edge = if side < 2 { origin - extent } else { origin + extent };
                self.lattice.along(side % 2, edge).store(&mut cells[at..]);
            }
        }
        bytemuck::must_cast(sides)
    }

    /// A bit for each of the first `count` casts whose area some body of a one-cell grid touches.
    /// Such a grid holds the few giants, which most casts are far from.
    #[inline(always)]
    pub fn near_casts<V: Lanes>(
        &self,
        lanes: V,
        bodies: &Bodies,
        grid: &Grid,
        areas: &Areas,
        count: usize,
    ) -> u32 {
        let mut near = 0;
        for entry in self.cells.members(grid.first as usize) {
            let [x, y] = bodies.positions[entry.slot as usize];
            for at in vectors::<V>(count.min(CHUNK)) {
                let [across, down] = &areas.origin;
                let [left, top, right, bottom] = &areas.extents;
                let (x, y) = (lanes.load(&across[at..]) - x, lanes.load(&down[at..]) - y);
                let gap_x = (x - lanes.load(&left[at..])).max(-x - lanes.load(&right[at..]));
                let gap_y = (y - lanes.load(&top[at..])).max(-y - lanes.load(&bottom[at..]));
                near |= gap_x.max(gap_y).le(grid.pad).bits() << at;
            }
        }
        near
    }
}
