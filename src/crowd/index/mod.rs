//! The index: which bodies may lie in an area. Every write leaves it exact.
//!
//! Bodies are classed by their layers and their size, and each class has a grid. So a query skips
//! the layers that it cannot hit, and a few giants do not widen the search for everyone else.

mod area;
mod cells;
mod grid;
mod refile;
mod survey;

use super::bodies::Bodies;
use crate::kernels::SLACK;
use crate::lanes::{Quad, set_bits};
use crate::layers::LayerFilter;
use crate::{Layers, limits};
pub(crate) use area::{Area, outward};
use cells::Home;
pub(crate) use cells::{Cells, Entry};
use grid::Grid;
pub(crate) use grid::{Lattice, ROUNDER, Rows};
pub(crate) use refile::Refile;
use std::ops::Range;
use survey::Survey;

/// How many sets of layers can have grids of their own. All other sets share the mixed grids.
const LAYER_SETS: usize = 8;
const SIZES: usize = 3;
const GRIDS: usize = (LAYER_SETS + 1) * SIZES;

/// The grids of one set of layers, as bits.
const ALL_SIZES: u32 = (1 << SIZES) - 1;
const MIXED: u32 = ALL_SIZES << (LAYER_SETS * SIZES);

/// How many bodies of its class a typical body shares its cell with: at best, and at most when
/// bodies are so quick that small cells would have them refiled all the time.
const COMPANY: [f32; 2] = [4.0, 64.0];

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
struct ByLayer([u32; limits::LAYERS as usize]);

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
pub(crate) struct Grids(u32);

/// What has happened since the layout was chosen, or last reviewed.
#[derive(Clone, Default)]
struct History {
    planned_len: usize,
    /// The mean of log₂ of how many bodies shared a cell, when the layout was new.
    planned_crowding: f32,
    /// The layout's aim, as a number of steps up from the least `COMPANY`.
    coarseness: i32,
    changes: usize,
    walks: usize,
    /// Walks that ended in a nearby cell.
    crossings: usize,
    /// A grid has outgrown its cells.
    outgrown: bool,
}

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

    #[inline(always)]
    pub fn each_grid(&self, grids: Grids) -> impl Iterator<Item = &Grid> {
        set_bits(grids.0 & self.occupied).map(|number| &self.grids[number])
    }

    /// The cells that hold every body of a grid that touches `area`, if they are at most `most`
    /// plain rows.
    #[inline(always)]
    pub fn few_rows(&self, grid: &Grid, area: &Area, most: u32) -> Option<Rows> {
        if grid.last == 0 {
            return Some(Rows { first: grid.first, width: 0, stride: 0, count: 1 });
        }
        grid.rows(self.lattice.cells(area.corners(grid.pad))).filter(|rows| rows.count <= most)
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
    #[inline(always)]
    pub fn search(&self, area: &Area, grids: Grids, mut visit: impl FnMut(Range<u32>)) {
        let cells = &self.cells.cells[..];
        let mut visit =
            |first: u32, last: u32| visit(cells[first as usize].start..cells[last as usize].end);
        for grid in self.each_grid(grids) {
            match self.few_rows(grid, area, u32::MAX) {
                Some(Rows { first, width, stride, count }) => {
                    (0..count)
                        .for_each(|row| visit(first + row * stride, first + row * stride + width));
                }
                None => self.any_rows(grid, area, &mut visit),
            }
        }
    }

    /// A radius within which a typical body has well over `count` neighbours of its class.
    pub fn spacing(&self, count: usize) -> f32 {
        let [across, down] = self.lattice.scale;
        (count as f32 / (self.company() * across * down)).sqrt()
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

    /// Moves a body's entry to the cell in which it now stands.
    #[inline]
    pub fn refile(&mut self, bodies: &Bodies, slot: usize) {
        let (old, cell) = (self.cells.homes[slot].cell, self.new_cell(bodies, slot));
        if cell == old as usize {
            return;
        }
        self.history.changes += 1;
        self.history.crossings +=
            usize::from(old.abs_diff(cell as u32) <= 4 * self.grid_of(slot).columns);
        let entry = self.cells.remove(slot);
        if !self.cells.insert(cell, entry) {
            self.rebuild(bodies);
        }
    }

    #[inline(always)]
    fn new_cell(&self, bodies: &Bodies, slot: usize) -> usize {
        self.grid_of(slot).cell(self.lattice.cell(bodies.positions[slot]))
    }

    /// Found from the body's cell rather than its layers and radius, which are cache misses.
    #[inline(always)]
    fn grid_of(&self, slot: usize) -> &Grid {
        let cell = self.cells.homes[slot].cell;
        &self.grids
            [self.firsts.iter().map(|&first| u32::from(first <= cell)).sum::<u32>() as usize - 1]
    }

    /// Ends a write of `walks` positions: lays the index out anew if it no longer suits the crowd.
    #[inline]
    pub fn settle(&mut self, bodies: &Bodies, walks: usize) {
        let history = &mut self.history;
        history.walks = history.walks.saturating_add(walks);
        // A layout costs a pass over every slot, which the changes must have paid for.
        if history.changes <= bodies.slots() / 128 {
            return;
        }
        let (len, planned) = (bodies.len(), history.planned_len);
        if history.outgrown || len > planned + planned / 5 + 4 || len + 8 < planned / 2 {
            self.rebuild(bodies);
        } else if history.changes > len / 2 + 64 {
            self.review(bodies);
        }
    }

    /// Looks, at the cost of a small sample, whether the crowd has gathered, scattered or sped up.
    #[cold]
    fn review(&mut self, bodies: &Bodies) {
        let crowding_changed = (self.crowding() - self.history.planned_crowding).abs() > 1.25;
        let coarsest = self.company() >= COMPANY[1];
        let history = &mut self.history;
        // A write or two says nothing about speed: everyone may have been put elsewhere once.
        let is_steady = history.walks > 2 * bodies.len();
        let step = match history.walks / history.crossings.max(1) {
            ..8 if is_steady && !coarsest => 1,
            32.. if history.coarseness > 0 => -1,
            _ => 0,
        };
        history.coarseness += step;
        history.changes = 0;
        if is_steady {
            (history.walks, history.crossings) = (0, 0);
        }
        if crowding_changed || step != 0 {
            self.rebuild(bodies);
        }
    }

    fn company(&self) -> f32 {
        COMPANY[0] * (1 << (2 * self.history.coarseness)) as f32
    }

    fn crowding(&self) -> f32 {
        let room = self.cells.entries.len();
        let company = (0..128).filter_map(|i| self.cells.company(survey::scatter(i, room)));
        let (sum, count) = company.fold((0, 0), |(sum, count), n| (sum + n.ilog2(), count + 1));
        sum as f32 / count.max(1) as f32
    }

    /// Chooses a layout for the bodies as they are, and files them all.
    #[cold]
    pub fn rebuild(&mut self, bodies: &Bodies) {
        let survey = Survey::of(bodies, self.company());
        self.grids = Default::default();
        let homes = &mut self.cells.homes;
        homes.resize(bodies.slots(), Home::default());
        // Until there are cells, a home holds the number of the body's grid.
        for slot in bodies.occupied() {
            let number = survey.classes.grid(bodies, slot);
            self.grids[number].admit(bodies.radii[slot]);
            homes[slot].cell = number as u32;
        }
        let count = survey.lay_out(&mut self.grids);
        for slot in bodies.occupied() {
            let grid = &self.grids[homes[slot].cell as usize];
            homes[slot].cell = grid.cell(survey.lattice.cell(bodies.positions[slot])) as u32;
        }
        let entries =
            bodies.occupied().map(|slot| Entry { slot: slot as u32, radius: bodies.radii[slot] });
        self.cells.fill(count, bodies.slots() / 32 + 8, entries);
        self.occupied =
            (0..GRIDS).map(|number| u32::from(self.grids[number].len > 0) << number).sum();
        self.firsts =
            std::array::from_fn(|i| self.grids.get(i).map_or(u32::MAX, |grid| grid.first));
        self.layout = super::reserve_generations(1);
        self.by_layer = ByLayer::of(&survey.classes);
        (self.lattice, self.classes) = (survey.lattice, survey.classes);
        self.history = History {
            planned_len: bodies.len(),
            planned_crowding: self.crowding(),
            coarseness: self.history.coarseness,
            ..History::default()
        };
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
