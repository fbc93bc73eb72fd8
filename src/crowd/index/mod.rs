//! The index: which bodies may lie in an area. Every write leaves it exact.
//!
//! Bodies are classed by their layers and their size, and each class has a grid. So a query skips
//! the layers that it cannot hit, and a few giants do not widen the search for everyone else.

mod area;
mod cells;
mod grid;
mod survey;

use super::bodies::Bodies;
use crate::kernels::SLACK;
use crate::lanes::{Lanes, Quad, Task, set_bits};
use crate::layers::LayerFilter;
use crate::{Layers, limits};
pub(crate) use area::Area;
use cells::Home;
pub(crate) use cells::{Cell, Cells, Entry};
use grid::Grid;
pub(crate) use grid::{Lattice, ROUNDER, Rows};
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
        let sets = self.sets[..self.set_count].iter().enumerate();
        let set = sets.fold(LAYER_SETS, |found, (i, &set)| if set == layers { i } else { found });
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
#[derive(Clone, Copy)]
pub(crate) struct Grids(u32);

impl Grids {
    /// Whether bodies in them may have layers that the query does not admit.
    #[inline(always)]
    pub fn are_mixed(self) -> bool {
        self.0 & MIXED != 0
    }
}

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
    classes: Classes,
    by_layer: ByLayer,
    /// The grids that hold a body.
    occupied: u32,
    grids: [Grid; GRIDS],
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
        Grids((grids | MIXED) & self.occupied)
    }

    /// Hands `sink` cells that hold, once each, every body of `grids` that touches `area`.
    #[inline(always)]
    pub fn search(&self, area: &Area, grids: Grids, sink: &mut impl CellSink) {
        let extents = area.swept_extents();
        for number in set_bits(grids.0) {
            let grid = &self.grids[number];
            if grid.last == 0 {
                sink.rows(Rows { first: grid.first, width: 0, stride: 0, count: 1 });
                continue;
            }
            let corners = self.lattice.cells(area.corners(extents, grid.pad));
            match grid.rows(corners) {
                Some(rows) if rows.count <= 4 || area.slide == [0.0; 2] => sink.rows(rows),
                _ => self.search_unusual(area, grid, corners, sink),
            }
        }
    }

    #[inline(never)]
    fn search_unusual(
        &self,
        area: &Area,
        grid: &Grid,
        corners: [u32; 4],
        sink: &mut impl CellSink,
    ) {
        let narrow = |rows: [u32; 2]| {
            let [from, to] = area.across(self.lattice.span_of_rows(rows), grid.pad);
            let [from, _, to, _] = self.lattice.cells(Quad::from([from, 0.0, to, 0.0]));
            [from, to]
        };
        grid.runs(corners, narrow, |first, last| {
            sink.rows(Rows { first, width: last - first, stride: 0, count: 1 });
        });
    }

    /// How many entries a search would find.
    #[cfg(feature = "rayon")]
    pub fn candidates(&self, area: &Area, grids: Grids) -> usize {
        struct Tally<'a>(&'a [Cell], usize);

        impl CellSink for Tally<'_> {
            fn rows(&mut self, rows: Rows) {
                self.1 += rows.runs(self.0).map(|run| run.len()).sum::<usize>();
            }
        }
        let mut tally = Tally(&self.cells.cells, 0);
        self.search(area, grids, &mut tally);
        tally.1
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
        let old = self.cells.homes[slot].cell;
        let grid = &self.grids[self.grid_of_cell(old)];
        let cell = grid.cell(self.lattice.cell(bodies.positions[slot]));
        if cell == old as usize {
            return;
        }
        self.history.changes += 1;
        self.history.crossings += usize::from(old.abs_diff(cell as u32) <= 4 * grid.columns);
        let entry = self.cells.remove(slot);
        if !self.cells.insert(cell, entry) {
            self.rebuild(bodies);
        }
    }

    /// [`refile`](Self::refile) for many bodies, as a task.
    pub fn refiling<'a>(
        &'a mut self,
        bodies: &'a Bodies,
        slots: &'a [u32],
    ) -> impl Task<Output = ()> {
        Refiling { index: self, bodies, slots }
    }

    /// Found from the cell rather than the body's layers and radius, which are cache misses.
    #[inline]
    fn grid_of_cell(&self, cell: u32) -> usize {
        let holds = |&number: &usize| self.grids[number].first <= cell;
        set_bits(self.occupied).fold(0, |found, number| if holds(&number) { number } else { found })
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
        self.pad = self.pad.max(radius * (1.0 + 5.0 * SLACK));
    }
}

/// Receives the cells that a search finds.
pub(crate) trait CellSink {
    fn rows(&mut self, rows: Rows);
}

struct Refiling<'a> {
    index: &'a mut Index,
    bodies: &'a Bodies,
    slots: &'a [u32],
}

impl Task for Refiling<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        let Self { index, bodies, slots } = self;
        for &slot in slots {
            lanes.prefetch(&index.cells.homes, slot as usize);
        }
        for &slot in slots {
            index.refile(bodies, slot as usize);
        }
    }
}
