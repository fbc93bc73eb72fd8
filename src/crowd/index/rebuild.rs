//! Decides when to rebuild the index, and rebuilds it.

use super::RebuildStats;
use super::params::{GridParams, hash_below};
use super::{Entry, Index, Location};
use crate::crowd::Bodies;
use crate::simd::BLOCK;

/// The fewest changes between two density checks. A check costs far less than this many.
const MIN_CHANGES_PER_CHECK: usize = 512;

/// A rebuild passes over every slot, so it waits for one change per this many slots.
const SLOTS_PER_CHANGE: usize = 128;

/// How far [`Index::density`], a log₂, may drift before the cell size is chosen again.
const MAX_DENSITY_DRIFT: f32 = 0.8;

/// From this many rows on, a bulk move would miss the cache on every block that it wrote to.
pub(super) const BULK_MOVE_MIN_ROWS: usize = 1 << 18;

impl Index {
    /// Call this after a write. Rebuilds the index if the crowd has shrunk, gathered or scattered.
    #[inline]
    pub fn rebuild_if_needed(&mut self, bodies: &Bodies) {
        if self.stats.changes <= bodies.slots() / SLOTS_PER_CHANGE {
            return;
        }
        if bodies.len() + 8 < self.stats.len_at_rebuild * 3 / 4 {
            self.rebuild(bodies);
        } else if self.stats.changes > bodies.len() / 2 + MIN_CHANGES_PER_CHECK {
            self.check_density_and_holes(bodies);
        }
    }

    /// Call this before a bulk move. When most of a huge crowd moves at once, the positions in the
    /// blocks are no longer updated, since queries read far fewer bodies than have moved. They are
    /// restored after several small writes in a row. The scene `horde` needs this.
    pub fn prepare_bulk_move(&mut self, bodies: &Bodies, rows: usize) {
        if rows >= BULK_MOVE_MIN_ROWS.max(bodies.len() / 2) {
            self.has_positions = false;
            self.stats.rows_since_bulk_move = 0;
        } else if !self.has_positions {
            self.stats.rows_since_bulk_move += rows.max(bodies.len() / 16);
            if self.stats.rows_since_bulk_move >= bodies.len() {
                self.has_positions = true;
                bodies.occupied().for_each(|slot| self.set_position(slot, bodies.positions[slot]));
            }
        }
    }

    /// Checks on a small sample whether the crowd has gathered or scattered. It also checks whether the
    /// main grid needs more holes.
    #[cold]
    fn check_density_and_holes(&mut self, bodies: &Bodies) {
        let changes = std::mem::take(&mut self.stats.changes);
        if (self.density() - self.stats.density_at_rebuild).abs() > MAX_DENSITY_DRIFT {
            self.rebuild(bodies);
        } else if self.grids[0].is_short_of_holes(changes) {
            self.sort(bodies);
            self.stats.changes = 0;
        }
    }

    /// The mean log₂ of the number of bodies in a body's cell. Distant bodies that only share the
    /// cell's index do not count, or a crowd that scatters would seem to stay dense.
    fn density(&self) -> f32 {
        const SAMPLES: usize = 64;
        let Some(grid) = self.grids.iter().max_by_key(|grid| grid.len) else { return 0.0 };
        let layout = grid.layout;
        let unwrapped_cell =
            |position| layout.lattice.cell(position).map(|cell| cell >> layout.shift);
        let sampled = (0..SAMPLES.min(grid.len)).filter_map(|sample| {
            let block = hash_below(sample, grid.blocks.len());
            let position = grid.entries(block).nth(sample % (BLOCK / 2))?.position;
            let cell = layout.cell(position);
            let inner_blocks =
                grid.first_blocks[cell + 1].saturating_sub(grid.first_blocks[cell] + 1) as usize;
            let cellmates = grid
                .entries(block)
                .filter(|other| unwrapped_cell(other.position) == unwrapped_cell(position));
            Some(libm::log2f((cellmates.count() * (inner_blocks + 1)) as f32))
        });
        let (sum, count) = sampled.fold((0.0, 0), |(sum, count), log| (sum + log, count + 1));
        sum / count.max(1) as f32
    }

    /// Adds an entry to a full grid. A rare size class is rebuilt alone, a common one with the
    /// whole index.
    #[cold]
    pub(super) fn grow(&mut self, bodies: &Bodies, grid_index: usize, entry: Entry) {
        let Self { grids, locations, params, members, .. } = self;
        let grid = &mut grids[grid_index];
        if grid.len + 8 > bodies.len() / 8 {
            return self.rebuild(bodies);
        }
        members.clear();
        members
            .extend((0..grid.blocks.len()).flat_map(|block| grid.entries(block)).map(|e| e.slot));
        members.push(entry.slot);
        let entries = members.iter().map(|&slot| bodies.entry(slot as usize));
        let layout = params.layout(grid_index, members.len(), bodies.len());
        grid.fill(layout, members.len(), entries, locations);
    }

    /// Chooses new grid parameters for the current bodies, and reinserts them all.
    #[cold]
    pub fn rebuild(&mut self, bodies: &Bodies) {
        self.params = GridParams::of(bodies);
        self.locations.resize(bodies.slots(), Location::NOWHERE);
        self.sort(bodies);
        let density_at_rebuild = self.density();
        self.stats = RebuildStats {
            len_at_rebuild: bodies.len(),
            density_at_rebuild,
            changes: 0,
            ..self.stats
        };
    }

    /// Reinserts all bodies with the current parameters. When most have changed cell, this beats
    /// relocating them one by one.
    pub fn sort(&mut self, bodies: &Bodies) {
        let Self { grids, locations, params, members, .. } = self;
        let entries = bodies.occupied().map(|slot| bodies.entry(slot));
        let grid_of = |entry: &Entry| params.grid_for(bodies, entry.slot as usize);
        members.clear();
        members.extend(entries.clone().filter(|entry| grid_of(entry) > 0).map(|entry| entry.slot));
        let (main, others) = grids.split_at_mut(1);
        let len = bodies.len() - members.len();
        let layout = |grid_index, len| params.layout(grid_index, len, bodies.len());
        main[0].fill(layout(0, len), len, entries.filter(|e| grid_of(e) == 0), locations);
        for grid in others {
            let grid_index = grid.index;
            let entries = members.iter().map(|&slot| bodies.entry(slot as usize));
            let entries = entries.filter(|entry| grid_of(entry) == grid_index);
            let len = entries.clone().count();
            grid.fill(layout(grid_index, len), len, entries, locations);
        }
        self.occupied = grids.iter().map(|grid| u32::from(grid.len > 0) << grid.index).sum();
        self.stats.changes += bodies.len();
    }
}
