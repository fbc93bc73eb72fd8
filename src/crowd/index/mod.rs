//! The index: which bodies may lie in an area. Every write leaves it exact.
//!
//! Bodies are classed by their layers and their size, and each class has a grid. So a query skips
//! the layers that it cannot hit, and a few giants do not widen the search for everyone else.

mod area;
mod cells;
mod chunk;
mod grid;
mod layout;
mod refile;
mod survey;
#[cfg(test)]
mod tests;

use super::bodies::Bodies;
use crate::kernels::SLACK;
use crate::lanes::{Quad, set_bits};
use crate::layers::LayerFilter;
use crate::{Layers, limits};
pub(crate) use area::{Area, outward};
pub(crate) use cells::{Cells, Entry};
pub(crate) use chunk::{Areas, CHUNK, Column, set_row};
pub(crate) use grid::{Grid, Lattice, ROUNDER, Rows};
use layout::History;
pub(crate) use refile::Refile;
use std::ops::Range;

/// How many sets of layers can have grids of their own. All other sets share the mixed grids.
const LAYER_SETS: usize = 8;
const SIZES: usize = 3;
pub(crate) const GRIDS: usize = (LAYER_SETS + 1) * SIZES;

/// The grids of one set of layers, as bits.
const ALL_SIZES: u32 = (1 << SIZES) - 1;
const MIXED: u32 = ALL_SIZES << (LAYER_SETS * SIZES);

#[derive(Clone, Default)]
struct Classes {
    sets: [Layers; LAYER_SETS],
    set_count: usize,
    radius_limits: [f32; SIZES - 1],
}

impl Classes {
    #[inline]
    fn grid(&self, bodies: &Bodies, slot: usize) -> usize {
        let (layers, radius) = (bodies.layers[slot], bodies.radii[slot]);
        let matches = self
            .sets
            .iter()
            .enumerate()
            .fold(0_u32, |bits, (i, &set)| bits | u32::from(set == layers) << i);
        let set =
            (matches & ((1 << self.set_count) - 1) | 1 << LAYER_SETS).trailing_zeros() as usize;
        set * SIZES + self.radius_limits.iter().filter(|&&limit| radius > limit).count()
    }
}

/// For each layer, the grids whose set of layers has it, as bits.
#[derive(Clone)]
struct ByLayer([u32; limits::LAYERS]);

impl Default for ByLayer {
    fn default() -> Self {
        Self([0; _])
    }
}

impl ByLayer {
    fn of(classes: &Classes) -> Self {
        let mut table = Self::default();
        for (i, set) in classes.sets[..classes.set_count].iter().enumerate() {
            set_bits(set.bits()).for_each(|layer| table.0[layer] |= ALL_SIZES << (i * SIZES));
        }
        table
    }
}

/// Some of the grids, as bits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grids(pub u32);

#[derive(Clone, Default)]
pub(crate) struct Index {
    pub lattice: Lattice,
    pub cells: Cells,
    /// Differs for every layout. A choice of [`Grids`] holds while this stays.
    pub layout: u64,
    classes: Classes,
    by_layer: ByLayer,
    /// The grids that hold a body.
    occupied: u32,
    grids: [Grid; GRIDS],
    /// Their first cells again, side by side and padded to whole vectors.
    firsts: [u32; GRIDS.next_multiple_of(8)],
    history: History,
}

impl Index {
    pub fn reserve(&mut self, slots: usize) {
        self.cells.homes.reserve_exact(slots.saturating_sub(self.cells.homes.len()));
    }

    /// The grids that may hold a body that passes both filters.
    #[inline(always)]
    pub fn grids(&self, filters: [&LayerFilter; 2]) -> Grids {
        let with = |layer: usize| self.by_layer.0[layer % 64];
        let mut grids = u32::MAX;
        for filter in filters {
            if let Some(any_of) = filter.any_of {
                grids &= set_bits(any_of.bits()).fold(0, |grids, layer| grids | with(layer));
            }
            grids = set_bits(filter.all_of.bits()).fold(grids, |grids, layer| grids & with(layer));
            grids =
                set_bits(filter.none_of.bits()).fold(grids, |grids, layer| grids & !with(layer));
        }
        Grids(grids | MIXED)
    }

    /// Whether a search may find bodies whose layers its filters do not admit.
    #[inline(always)]
    pub fn has_mixed(&self) -> bool {
        self.occupied & MIXED != 0
    }

    /// Those of these grids that hold a body.
    #[inline(always)]
    pub fn occupied(&self, grids: Grids) -> Grids {
        Grids(grids.0 & self.occupied)
    }

    /// The numbers of these grids, and the grids, as far as they hold a body.
    #[inline(always)]
    pub fn each_grid(&self, grids: Grids) -> impl Iterator<Item = (usize, &Grid)> {
        set_bits(grids.0 & self.occupied).map(|number| (number, &self.grids[number]))
    }

    pub fn grid(&self, number: usize) -> &Grid {
        &self.grids[number]
    }

    /// The cells that hold every body of a grid that touches `area`, if they are a few plain rows.
    #[inline(always)]
    pub fn few_rows(&self, grid: &Grid, area: &Area) -> Rows {
        grid.few_rows(self.lattice.cells(area.corners(grid.pad)))
    }

    /// The same for any area: visits the first and last cell of each run, with no cell twice.
    #[inline(never)]
    pub fn any_rows(&self, grid: &Grid, area: &Area, visit: &mut dyn FnMut(u32, u32)) {
        let corners = self.lattice.cells(area.corners(grid.pad));
        let narrow = |rows: [u32; 2]| {
            if area.slide == [0.0; 2] {
                return [corners[0], corners[2]];
            }
            let [from, to] = area.across(self.lattice.span_of_rows(rows), grid.pad);
            let [from, _, to, _] = self.lattice.cells(Quad::from([from, 0.0, to, 0.0]));
            [from, to]
        };
        grid.runs(corners, narrow, visit);
    }

    /// Visits runs of entries that hold, once each, every body of `grids` that touches `area`.
    /// Some may be empty.
    #[inline(always)]
    pub fn search(
        &self,
        bodies: &Bodies,
        area: &Area,
        grids: Grids,
        mut visit: impl FnMut(Range<u32>),
    ) {
        let cells = &self.cells.cells[..];
        let run = |first: u32, last: u32| cells[first as usize].start..cells[last as usize].end;
        for (_, grid) in self.each_grid(grids) {
            if grid.last == 0 {
                let is_near =
                    |entry: &Entry| area.meets(bodies.positions[entry.slot as usize], grid.pad);
                if self.cells.members(grid.first as usize).iter().any(is_near) {
                    visit(run(grid.first, grid.first));
                }
                continue;
            }
            let Rows { first, width, count } = self.few_rows(grid, area);
            if count == 0 {
                self.any_rows(grid, area, &mut |first, last| visit(run(first, last)));
                continue;
            }
            // Most areas have one row or two, and no predictor can guess which.
            for row in 0..count.max(2) {
                let first = first + row.min(count - 1) * grid.columns;
                let Range { start, end } = run(first, first + width);
                visit(start..std::hint::select_unpredictable(row < count, end, start));
            }
        }
    }

    /// Files a body that the index does not hold yet.
    pub fn insert(&mut self, bodies: &Bodies, slot: usize) {
        if self.cells.cells.is_empty() {
            return self.rebuild(bodies);
        }
        let number = self.classes.grid(bodies, slot);
        let grid = &mut self.grids[number];
        grid.admit(bodies.radii[slot]);
        self.occupied |= 1 << number;
        self.history.outgrown |= grid.len > 2 * grid.planned + 16 + bodies.len() as u32 / 128;
        self.history.changes += 1;
        let cell = grid.cell(self.lattice.cell(bodies.positions[slot]));
        if !self.cells.insert(cell, Entry { slot: slot as u32, radius: bodies.radii[slot] }) {
            self.rebuild(bodies);
        }
    }

    /// Forgets a body, before its columns change.
    pub fn remove(&mut self, bodies: &Bodies, slot: usize) {
        let number = self.classes.grid(bodies, slot);
        let grid = &mut self.grids[number];
        grid.len -= 1;
        if grid.len == 0 {
            grid.pad = 0.0;
            self.occupied &= !(1 << number);
        }
        self.history.changes += 1;
        self.cells.remove(slot);
    }

    /// Moves a body's entry to the cell in which it now stands, and says whether there was room.
    /// If not, the index must be rebuilt.
    #[inline]
    #[must_use]
    pub fn refile(&mut self, slot: usize, position: [f32; 2]) -> bool {
        let (old, cell) = (self.cells.homes[slot].cell, self.new_cell(slot, position));
        if cell == old as usize {
            return true;
        }
        self.history.changes += 1;
        self.history.crossings +=
            usize::from(old.abs_diff(cell as u32) <= 4 * self.grid_of(slot).columns);
        let entry = self.cells.remove(slot);
        self.cells.insert(cell, entry)
    }

    #[inline(always)]
    fn new_cell(&self, slot: usize, position: [f32; 2]) -> usize {
        self.grid_of(slot).cell(self.lattice.cell(position))
    }

    /// Found from the body's cell rather than its layers and radius, which are cache misses.
    #[inline(always)]
    fn grid_of(&self, slot: usize) -> &Grid {
        let cell = self.cells.homes[slot].cell;
        &self.grids
            [self.firsts.iter().map(|&first| u32::from(first <= cell)).sum::<u32>() as usize - 1]
    }
}

impl Grid {
    fn admit(&mut self, radius: f32) {
        self.len += 1;
        let pad = radius * (1.0 + 5.0 * SLACK);
        if pad > self.pad {
            self.pad = pad;
        }
    }
}
