//! The spatial index behind the broad phase. Every write updates it, so it is never stale.
//!
//! It holds a spatially sorted copy of the fields that the narrow phase reads, and does not
//! partition by layers. Each size class has its own grid, so that a few giants do not widen every
//! query. Grid 0, the main grid, holds the bodies of usual size.

mod block;
mod find_blocks;
mod find_blocks_large;
mod find_blocks_many;
mod grid;
mod lattice;
mod params;
mod rebuild;
#[cfg(test)]
mod tests;

use super::bodies::{Bodies, put};
use crate::Layers;
use crate::simd::{BLOCK, Lanes8};
use crate::storage::storage;
use block::Location;
pub(crate) use block::{Block, Entry};
pub(crate) use find_blocks_many::AabbBatch;
use grid::Grid;
pub(crate) use lattice::Lattice;

use params::GridParams;

/// With more slots than this, the blocks no longer fit in cache, and queries prefetch them. The
/// scenes `realm` and `continent` need this.
const MAX_CACHED_SLOTS: usize = 1 << 14;

#[derive(Clone)]
pub(crate) struct Index {
    grids: [Grid; Location::GRIDS],
    /// A bit for each grid that holds a body.
    occupied: u32,
    /// Whether the positions in the blocks are current. If not, each is only some point in the
    /// right cell, and a query must fetch the true one by slot: see
    /// [`prepare_bulk_move`](Self::prepare_bulk_move).
    pub has_positions: bool,
    /// By slot.
    locations: Vec<Location>,
    params: GridParams,
    stats: RebuildStats,
    /// Scratch for rebuilding a grid.
    members: Vec<u32>,
}

storage!(Index {
    buffers: grids, locations;
    plain: occupied, has_positions, params, stats;
    scratch: members;
});

/// What decides when to rebuild.
#[derive(Clone, Default)]
struct RebuildStats {
    len_at_rebuild: usize,
    /// [`Index::density`] right after the last rebuild.
    density_at_rebuild: f32,
    /// Insertions, removals and cell changes since the last rebuild or density check.
    changes: usize,
    /// Rows written since the blocks' positions were last dropped. A small write counts as more
    /// than its rows.
    rows_since_bulk_move: usize,
}

/// Looks up blocks of all grids by the ids that [`Index::find_blocks`] gives.
#[derive(Clone, Copy)]
pub(crate) struct Blocks<'a> {
    main: &'a [Block],
    grids: &'a [Grid; Location::GRIDS],
}

impl<'a> Blocks<'a> {
    #[inline(always)]
    pub fn get(self, id: u32) -> &'a Block {
        // The ids of all other grids lie past the end of the main grid.
        self.main.get(id as usize).unwrap_or_else(|| {
            let location = Location(id * BLOCK as u32);
            &self.grids[location.grid()].blocks[location.block()]
        })
    }

    /// Prefetches only from the main grid: the few blocks of the others stay in cache.
    #[inline(always)]
    pub fn prefetch<V: Lanes8>(self, lanes: V, id: u32) {
        lanes.prefetch(self.main, if (id as usize) < self.main.len() { id as usize } else { 0 });
    }
}

impl Default for Index {
    fn default() -> Self {
        let mut grids: [Grid; _] = Default::default();
        grids.iter_mut().enumerate().for_each(|(index, grid)| grid.index = index);
        let (locations, params, stats, members) = Default::default();
        Self { grids, occupied: 0, has_positions: true, locations, params, stats, members }
    }
}

impl Index {
    pub fn reserve(&mut self, slots: usize) {
        self.locations.reserve_exact(slots.saturating_sub(self.locations.len()));
    }

    #[inline(always)]
    pub fn lattice(&self) -> Lattice {
        self.params.lattice
    }

    /// The inverse of the crowd's local density around a typical body.
    #[inline(always)]
    pub fn area_per_body(&self) -> f32 {
        self.params.area_per_body
    }

    #[inline(always)]
    pub fn blocks(&self) -> Blocks<'_> {
        Blocks { main: &self.grids[0].blocks, grids: &self.grids }
    }

    /// The greatest radius in the main grid, which leaves out giants.
    #[inline]
    pub fn main_grid_max_radius(&self) -> f32 {
        self.grids[0].max_radius
    }

    /// Whether queries should expect cache misses, and prefetch.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.locations.len() > MAX_CACHED_SLOTS || !self.has_positions
    }

    #[inline(always)]
    fn lane_of(&mut self, slot: usize) -> (&mut Block, usize) {
        let location = self.locations[slot];
        (&mut self.grids[location.grid()].blocks[location.block()], location.lane())
    }

    pub fn insert(&mut self, bodies: &Bodies, slot: usize) {
        let entry = bodies.entry(slot);
        let grid = self.params.grid_for(bodies, slot);
        put(&mut self.locations, slot, Location::NOWHERE);
        self.occupied |= 1 << grid;
        self.stats.changes += 1;
        if !self.grids[grid].insert(entry, &mut self.locations) {
            self.grow(bodies, grid, entry);
        }
    }

    pub fn remove(&mut self, slot: usize) {
        let location = self.locations[slot];
        let grid = &mut self.grids[location.grid()];
        grid.remove(location);
        self.occupied &= !(u32::from(grid.len == 0) << location.grid());
        self.stats.changes += 1;
    }

    /// Call this once a body has another radius or other parts, which may put it in another grid.
    pub fn resize(&mut self, bodies: &Bodies, slot: usize) {
        let location = self.locations[slot];
        if location.grid() == self.params.grid_for(bodies, slot) {
            self.grids[location.grid()].set_radius(location, bodies.radii[slot]);
            self.stats.changes += 1;
        } else {
            self.remove(slot);
            self.insert(bodies, slot);
        }
    }

    #[inline]
    pub fn set_layers(&mut self, slot: usize, layers: Layers) {
        let (block, lane) = self.lane_of(slot);
        block.set_layers(lane, layers);
    }

    /// Updates a body's position in place. If it has changed cell, [`relocate`](Self::relocate) it
    /// before any other entry is placed.
    #[inline(always)]
    pub fn set_position(&mut self, slot: usize, position: [f32; 2]) {
        let (block, lane) = self.lane_of(slot);
        block.set_position(lane, position);
    }

    /// [`set_position`](Self::set_position) for many bodies, with a fast path for the main grid.
    #[inline(always)]
    pub fn set_positions(&mut self, mut rows: impl Iterator<Item = (usize, [f32; 2])>) {
        loop {
            // A location in any other grid lies past the end of the main grid.
            let locations = &self.locations[..];
            let blocks = &mut self.grids[0].blocks[..];
            let in_other_grid = rows.find(|&(slot, position)| {
                let block = blocks.get_mut(locations[slot].0 as usize / BLOCK);
                block.map(|block| block.set_position(locations[slot].lane(), position)).is_none()
            });
            let Some((slot, position)) = in_other_grid else { return };
            self.set_position(slot, position);
        }
    }

    /// Moves a body that has changed cell to a block of its new cell.
    #[inline(never)]
    pub fn relocate(&mut self, slot: usize, position: [f32; 2]) {
        let location = self.locations[slot];
        let grid = &mut self.grids[location.grid()];
        self.stats.changes += 1;
        if !grid.may_hold(location.block(), position) {
            let entry = grid.blocks[location.block()].get(location.lane());
            grid.take_out(location);
            grid.place_entry(entry, &mut self.locations);
        }
    }

    /// [`relocate`](Self::relocate) for many slots, which may repeat. It works in passes, so that
    /// the cache misses overlap.
    #[inline(always)]
    pub fn relocate_many<V: Lanes8>(&mut self, lanes: V, bodies: &Bodies, slots: &mut [u32]) {
        self.stats.changes += slots.len();
        let mut moving = 0;
        for row in 0..slots.len() {
            let slot = slots[row] as usize;
            let location = self.locations[slot];
            let position = bodies.positions[slot];
            if !self.has_positions {
                self.set_position(slot, position);
            }
            slots[moving] = slot as u32;
            moving +=
                usize::from(!self.grids[location.grid()].may_hold(location.block(), position));
        }
        // Take all out before placing any, since placing orders a block's bodies by their
        // positions.
        for slot in &mut slots[..moving] {
            let location =
                std::mem::replace(&mut self.locations[*slot as usize], Location::NOWHERE);
            if location != Location::NOWHERE {
                let grid = &mut self.grids[location.grid()];
                let cell = grid.layout.cell(bodies.positions[*slot as usize]);
                lanes.prefetch(&grid.blocks, grid.first_blocks[cell + 1] as usize);
                lanes.prefetch(&bodies.radii, *slot as usize);
                lanes.prefetch(&bodies.layers, *slot as usize);
                grid.take_out(location);
            }
        }
        for &slot in &slots[..moving] {
            if self.locations[slot as usize] == Location::NOWHERE {
                let entry = bodies.entry(slot as usize);
                let grid = &mut self.grids[self.params.grid_for(bodies, slot as usize)];
                grid.place_entry(entry, &mut self.locations);
            }
        }
    }
}
