//! When the index is laid out anew, and doing so.

use super::survey::{Survey, scatter};
use super::{Entry, Index, Place};
use crate::crowd::Bodies;
use crate::simd::BLOCK;

/// A review costs well under this many changes, however small the crowd.
const REVIEW_COST: usize = 512;

/// From this many rows on, a bulk write would miss the caches with every block that it wrote.
const FLOOD: usize = 1 << 16;

/// What has happened since the layout was chosen, or last reviewed.
#[derive(Clone, Default)]
pub(super) struct Wear {
    planned_len: usize,
    /// [`Index::crowding`] when the layout was new.
    planned_crowding: f32,
    /// Bodies that have come, gone or changed cell.
    pub changes: usize,
    /// A measure of the writes since the last flood, in rows.
    calm: usize,
}

impl Index {
    /// Ends a write: lays the index out anew if it no longer suits the crowd.
    #[inline]
    pub fn settle(&mut self, bodies: &Bodies) {
        // A layout costs a pass over every slot, which the changes must have paid for.
        if self.wear.changes <= bodies.slots() / 128 {
            return;
        }
        if bodies.len() + 8 < self.wear.planned_len * 3 / 4 {
            self.rebuild(bodies);
        } else if self.wear.changes > bodies.len() / 2 + REVIEW_COST {
            self.review(bodies);
        }
    }

    /// Starts a bulk write. Where most of a huge crowd moves at once, the blocks are left without
    /// positions: casts then look at far fewer bodies than have moved. They get them back once
    /// several writes in a row were small.
    pub fn expect_walks(&mut self, bodies: &Bodies, rows: usize) {
        if rows >= FLOOD.max(bodies.len() / 2) {
            (self.has_positions, self.wear.calm) = (false, 0);
        } else if !self.has_positions {
            self.wear.calm += rows.max(bodies.len() / 16);
            if self.wear.calm >= bodies.len() {
                self.has_positions = true;
                bodies.occupied().for_each(|slot| self.set_position(slot, bodies.positions[slot]));
            }
        }
    }

    /// Looks, at the cost of a small sample, whether the crowd has gathered or scattered.
    #[cold]
    fn review(&mut self, bodies: &Bodies) {
        self.wear.changes = 0;
        if (self.crowding() - self.wear.planned_crowding).abs() > 0.8 {
            self.rebuild(bodies);
        }
    }

    /// The mean of log₂ of how many bodies stand in a body's cell. Those that only have the same
    /// number do not count, or a crowd that scatters would seem to stay dense.
    fn crowding(&self) -> f32 {
        const SAMPLES: usize = 64;
        let Some(grid) = self.grids.iter().max_by_key(|grid| grid.len) else { return 0.0 };
        let numbering = grid.numbering;
        let spot = |position| numbering.lattice.cell(position).map(|cell| cell >> numbering.shift);
        let sampled = (0..SAMPLES.min(grid.len)).filter_map(|sample| {
            let block = scatter(sample, grid.blocks.len());
            let position = grid.entries(block).nth(sample % (BLOCK / 2))?.position;
            let cell = numbering.cell(position);
            let beyond = grid.firsts[cell + 1].saturating_sub(grid.firsts[cell] + 1) as usize;
            let mates = grid.entries(block).filter(|mate| spot(mate.position) == spot(position));
            Some(libm::log2f((mates.count() * (beyond + 1)) as f32))
        });
        let (sum, count) = sampled.fold((0.0, 0), |(sum, count), log| (sum + log, count + 1));
        sum / count.max(1) as f32
    }

    /// Makes room for an entry in a grid that is full. A rare class is laid out on its own.
    #[cold]
    pub(super) fn grow(&mut self, bodies: &Bodies, number: usize, entry: Entry) {
        let Self { grids, places, survey, members, .. } = self;
        let grid = &mut grids[number];
        if grid.len + 8 > bodies.len() / 8 {
            return self.rebuild(bodies);
        }
        members.clear();
        members
            .extend((0..grid.blocks.len()).flat_map(|block| grid.entries(block)).map(|e| e.slot));
        members.push(entry.slot);
        let entries = members.iter().map(|&slot| bodies.entry(slot as usize));
        let numbering = survey.numbering(number, members.len(), bodies.len());
        grid.fill(numbering, members.len(), entries, places);
    }

    /// Chooses a layout for the bodies as they are, and files them all.
    #[cold]
    pub fn rebuild(&mut self, bodies: &Bodies) {
        self.survey = Survey::of(bodies);
        self.places.resize(bodies.slots(), Place::NOWHERE);
        self.sort(bodies);
        let planned_crowding = self.crowding();
        self.wear = Wear { planned_len: bodies.len(), planned_crowding, changes: 0, ..self.wear };
    }

    /// Files all bodies anew. Once most have changed cell, that beats refiling them.
    pub fn sort(&mut self, bodies: &Bodies) {
        let Self { grids, places, survey, members, .. } = self;
        let entries = bodies.occupied().map(|slot| bodies.entry(slot));
        let grid_of = |entry: &Entry| survey.grid_for(entry.radius);
        members.clear();
        members.extend(entries.clone().filter(|entry| grid_of(entry) > 0).map(|entry| entry.slot));
        let (ordinary, others) = grids.split_at_mut(1);
        let len = bodies.len() - members.len();
        let numbering = |number, len| survey.numbering(number, len, bodies.len());
        ordinary[0].fill(numbering(0, len), len, entries.filter(|e| grid_of(e) == 0), places);
        for grid in others {
            let number = grid.number;
            let entries = members.iter().map(|&slot| bodies.entry(slot as usize));
            let entries = entries.filter(|entry| grid_of(entry) == number);
            let len = entries.clone().count();
            grid.fill(numbering(number, len), len, entries, places);
        }
        self.occupied = grids.iter().map(|grid| u32::from(grid.len > 0) << grid.number).sum();
        self.wear.changes += bodies.len();
    }
}
