//! When the index is laid out anew, and doing so.

use super::cells::Home;
use super::survey::{self, Survey};
use super::{ByLayer, Entry, GRIDS, Index};
use crate::crowd::{Bodies, reserve_generations};

/// How many bodies of its class a typical body shares its cell with: at best, and at most when
/// bodies are so quick that small cells would have them refiled all the time.
const COMPANY: [f32; 2] = [5.0, 80.0];

/// With this many walks for each that changes cell, finer cells are affordable again.
const CALM: usize = 32;

/// A review costs well under this many changes, however small the crowd.
const REVIEW_COST: usize = 512;

/// What has happened since the layout was chosen, or last reviewed.
#[derive(Clone, Default)]
pub(super) struct History {
    planned_len: usize,
    /// The mean of log₂ of how many bodies shared a cell, when the layout was new.
    planned_crowding: f32,
    /// The layout's aim, as a number of steps up from the least `COMPANY`.
    coarseness: i32,
    pub changes: usize,
    walks: usize,
    /// Walks that ended in a nearby cell.
    pub crossings: usize,
    /// A grid has outgrown its cells.
    pub outgrown: bool,
}

impl Index {
    /// A radius within which a typical body has well over `count` neighbours of its class.
    pub fn spacing(&self, count: usize) -> f32 {
        let [across, down] = self.lattice.scale;
        (count as f32 / (self.company() * across * down)).sqrt()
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
        } else if history.changes > len / 2 + REVIEW_COST
            || history.coarseness > 0 && history.walks / CALM > len + REVIEW_COST
        {
            self.review(bodies);
        }
    }

    /// Looks, at the cost of a small sample, whether the crowd has gathered, scattered or sped up.
    #[cold]
    fn review(&mut self, bodies: &Bodies) {
        let crowding_changed = (self.crowding(bodies) - self.history.planned_crowding).abs() > 1.25;
        let coarsest = self.company() >= COMPANY[1];
        let history = &mut self.history;
        // A write or two says nothing about speed: everyone may have been put elsewhere once.
        let is_steady = history.walks > 2 * bodies.len();
        let step = match history.walks / history.crossings.max(1) {
            ..8 if is_steady && !coarsest => 1,
            CALM.. if history.coarseness > 0 => -1,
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

    /// The mean of log₂ of how many bodies stand in a body's cell. Those that only share it
    /// because the grid wraps do not count, or a crowd that scatters would seem to stay dense.
    fn crowding(&self, bodies: &Bodies) -> f32 {
        const WITNESSES: usize = 8;
        let entries = &self.cells.entries;
        let sampled = (0..128).map(|i| entries[survey::scatter(i, entries.len())]);
        let company = sampled.filter(|entry| entry.radius >= 0.0).map(|entry| {
            let shift = self.grid_of(entry.slot as usize).shift;
            let mates = self.cells.members(self.cells.homes[entry.slot as usize].cell as usize);
            let spot = |entry: &Entry| {
                self.lattice.cell(bodies.positions[entry.slot as usize]).map(|cell| cell >> shift)
            };
            let near =
                mates.iter().take(WITNESSES).filter(|mate| spot(mate) == spot(&entry)).count();
            (near * mates.len() / mates.len().min(WITNESSES)).max(1)
        });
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
        self.layout = reserve_generations(1);
        self.by_layer = ByLayer::of(&survey.classes);
        (self.lattice, self.classes) = (survey.lattice, survey.classes);
        self.history = History {
            planned_len: bodies.len(),
            planned_crowding: self.crowding(bodies),
            coarseness: self.history.coarseness,
            ..History::default()
        };
    }
}
