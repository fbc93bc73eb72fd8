//! When the index is laid out anew, and doing so.

use super::RebuildStats;
use super::params::{GridParams, hash_below};
use super::{Entry, Index, Place};
use crate::crowd::Bodies;
use crate::simd::BLOCK;

/// A review costs well under this many changes, however small the crowd.
const REVIEW_COST: usize = 512;

/// From this many rows on, a bulk write would miss the caches with every block that it wrote.
pub(super) const BULK_MOVE_MIN_ROWS: usize = 1 << 18;

impl Index {
    /// Ends a write: lays the index out anew if it no longer suits the crowd.
    #[inline]
    pub fn rebuild_if_needed(&mut self, bodies: &Bodies) {
        // A layout costs a pass over every slot, which the changes must have paid for.
        if self.stats.changes <= bodies.slots() / 128 {
            return;
        }
        if bodies.len() + 8 < self.stats.planned_len * 3 / 4 {
            self.rebuild(bodies);
        } else if self.stats.changes > bodies.len() / 2 + REVIEW_COST {
            self.rebuild_if_density_changed(bodies);
        }
    }

    /// Starts a bulk write. Where most of a huge crowd moves at once, the blocks are left without
    /// positions: casts then look at far fewer bodies than have moved. They get them back once
    /// several writes in a row were small.
    pub fn prepare_bulk_move(&mut self, bodies: &Bodies, rows: usize) {
        if rows >= BULK_MOVE_MIN_ROWS.max(bodies.len() / 2) {
            (self.has_positions, self.stats.rows_since_bulk_move) = (false, 0);
        } else if !self.has_positions {
            self.stats.rows_since_bulk_move += rows.max(bodies.len() / 16);
            if self.stats.rows_since_bulk_move >= bodies.len() {
                self.has_positions = true;
                bodies.occupied().for_each(|slot| self.set_position(slot, bodies.positions[slot]));
            }
        }
    }

    /// Looks, at the cost of a small sample, whether the crowd has gathered or scattered.
    #[cold]
    fn rebuild_if_density_changed(&mut self, bodies: &Bodies) {
        self.stats.changes = 0;
        if (self.density() - self.stats.planned_density).abs() > 0.8 {
            self.rebuild(bodies);
        }
    }

    /// The mean of log₂ of how many bodies stand in a body's cell. Those that only have the same
    /// number do not count, or a crowd that scatters would seem to stay dense.
    fn density(&self) -> f32 {
        const SAMPLES: usize = 64;
        let Some(grid) = self.grids.iter().max_by_key(|grid| grid.len) else { return 0.0 };
        let layout = grid.layout;
        let spot = |position| layout.lattice.cell(position).map(|cell| cell >> layout.shift);
        let sampled = (0..SAMPLES.min(grid.len)).filter_map(|sample| {
            let block = hash_below(sample, grid.blocks.len());
            let position = grid.entries(block).nth(sample % (BLOCK / 2))?.position;
            let cell = layout.cell(position);
            let beyond =
                grid.first_blocks[cell + 1].saturating_sub(grid.first_blocks[cell] + 1) as usize;
            let mates = grid.entries(block).filter(|mate| spot(mate.position) == spot(position));
            Some(libm::log2f((mates.count() * (beyond + 1)) as f32))
        });
        let (sum, count) = sampled.fold((0.0, 0), |(sum, count), log| (sum + log, count + 1));
        sum / count.max(1) as f32
    }

    /// Makes room for an entry in a grid that is full. A rare class is laid out on its own.
    #[cold]
    pub(super) fn grow(&mut self, bodies: &Bodies, number: usize, entry: Entry) {
        let Self { grids, places, params, members, .. } = self;
        let grid = &mut grids[number];
        if grid.len + 8 > bodies.len() / 8 {
            return self.rebuild(bodies);
        }
        members.clear();
        members
            .extend((0..grid.blocks.len()).flat_map(|block| grid.entries(block)).map(|e| e.slot));
        members.push(entry.slot);
        let entries = members.iter().map(|&slot| bodies.entry(slot as usize));
        let layout = params.layout(number, members.len(), bodies.len());
        grid.fill(layout, members.len(), entries, places);
    }

    /// Chooses a layout for the bodies as they are, and files them all.
    #[cold]
    pub fn rebuild(&mut self, bodies: &Bodies) {
        self.params = GridParams::of(bodies);
        self.places.resize(bodies.slots(), Place::NOWHERE);
        self.sort(bodies);
        let planned_density = self.density();
        self.stats =
            RebuildStats { planned_len: bodies.len(), planned_density, changes: 0, ..self.stats };
    }

    /// Files all bodies anew. Once most have changed cell, that beats refiling them.
    pub fn sort(&mut self, bodies: &Bodies) {
        let Self { grids, places, params, members, .. } = self;
        let entries = bodies.occupied().map(|slot| bodies.entry(slot));
        let grid_of = |entry: &Entry| params.grid_for(bodies, entry.slot as usize);
        members.clear();
        members.extend(entries.clone().filter(|entry| grid_of(entry) > 0).map(|entry| entry.slot));
        let (ordinary, others) = grids.split_at_mut(1);
        let len = bodies.len() - members.len();
        let layout = |number, len| params.layout(number, len, bodies.len());
        ordinary[0].fill(layout(0, len), len, entries.filter(|e| grid_of(e) == 0), places);
        for grid in others {
            let number = grid.number;
            let entries = members.iter().map(|&slot| bodies.entry(slot as usize));
            let entries = entries.filter(|entry| grid_of(entry) == number);
            let len = entries.clone().count();
            grid.fill(layout(number, len), len, entries, places);
        }
        self.occupied = grids.iter().map(|grid| u32::from(grid.len > 0) << grid.number).sum();
        self.stats.changes += bodies.len();
    }
}
