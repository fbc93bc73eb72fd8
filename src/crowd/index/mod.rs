//! The index: which bodies may lie in an area. Every write leaves it exact.
//!
//! It holds a copy of what a search tests, in the order of space. It knows nothing of what layers
//! mean. Each class of sizes has a grid, so that a few giants do not widen the search for everyone.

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
use block::Place;
pub(crate) use block::{Block, Entry};
pub(crate) use find_blocks_many::AabbBatch;
use grid::Grid;
pub(crate) use lattice::Lattice;

use params::GridParams;

#[derive(Clone)]
pub(crate) struct Index {
    grids: [Grid; Place::GRIDS],
    /// A bit for each grid that holds a body.
    occupied: u32,
    /// Whether the blocks have the bodies' positions. If not, each has one in the same cell, and a
    /// search must fetch the true one: see [`prepare_bulk_move`](Self::prepare_bulk_move).
    pub has_positions: bool,
    /// By slot.
    places: Vec<Place>,
    params: GridParams,
    stats: RebuildStats,
    /// Scratch for laying out one grid.
    members: Vec<u32>,
}

/// What has happened since the layout was chosen, or last reviewed.
#[derive(Clone, Default)]
struct RebuildStats {
    planned_len: usize,
    /// [`Index::density`] when the layout was new.
    planned_density: f32,
    /// Bodies that have come, gone or changed cell.
    changes: usize,
    /// A measure of the writes since the last flood, in rows.
    rows_since_bulk_move: usize,
}

/// The blocks of all grids, by the numbers that [`Index::find_blocks`] gives.
#[derive(Clone, Copy)]
pub(crate) struct Blocks<'a> {
    ordinary: &'a [Block],
    grids: &'a [Grid; Place::GRIDS],
}

impl<'a> Blocks<'a> {
    #[inline(always)]
    pub fn get(self, number: u32) -> &'a Block {
        // The numbers of all other grids lie past the end of the first.
        self.ordinary.get(number as usize).unwrap_or_else(|| {
            let place = Place(number * BLOCK as u32);
            &self.grids[place.grid()].blocks[place.block()]
        })
    }

    /// The few of the other grids stay in cache.
    #[inline(always)]
    pub fn prefetch<V: Lanes8>(self, lanes: V, number: u32) {
        lanes.prefetch(
            self.ordinary,
            if (number as usize) < self.ordinary.len() { number as usize } else { 0 },
        );
    }
}

impl Default for Index {
    fn default() -> Self {
        let mut grids: [Grid; _] = Default::default();
        grids.iter_mut().enumerate().for_each(|(number, grid)| grid.number = number);
        let (places, params, stats, members) = Default::default();
        Self { grids, occupied: 0, has_positions: true, places, params, stats, members }
    }
}

impl Index {
    pub fn reserve(&mut self, slots: usize) {
        self.places.reserve_exact(slots.saturating_sub(self.places.len()));
    }

    #[inline(always)]
    pub fn lattice(&self) -> Lattice {
        self.params.lattice
    }

    /// How much ground a typical body has to itself.
    #[inline(always)]
    pub fn area_per_body(&self) -> f32 {
        self.params.area_per_body
    }

    #[inline(always)]
    pub fn blocks(&self) -> Blocks<'_> {
        Blocks { ordinary: &self.grids[0].blocks, grids: &self.grids }
    }

    /// The greatest radius of a body that is no giant.
    #[inline]
    pub fn usual_radius(&self) -> f32 {
        self.grids[0].max_radius
    }

    /// Whether the blocks outgrow the caches.
    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.places.len() > 1 << 14 || !self.has_positions
    }

    #[inline(always)]
    fn lane_of(&mut self, slot: usize) -> (&mut Block, usize) {
        let place = self.places[slot];
        (&mut self.grids[place.grid()].blocks[place.block()], place.lane())
    }

    /// Files a body that the index does not hold yet.
    pub fn insert(&mut self, bodies: &Bodies, slot: usize) {
        let entry = bodies.entry(slot);
        let number = self.params.grid_for(bodies, slot);
        put(&mut self.places, slot, Place::NOWHERE);
        self.occupied |= 1 << number;
        self.stats.changes += 1;
        if !self.grids[number].insert(entry, &mut self.places) {
            self.grow(bodies, number, entry);
        }
    }

    pub fn remove(&mut self, slot: usize) {
        let place = self.places[slot];
        let grid = &mut self.grids[place.grid()];
        grid.remove(place);
        self.occupied &= !(u32::from(grid.len == 0) << place.grid());
        self.stats.changes += 1;
    }

    #[inline]
    pub fn set_layers(&mut self, slot: usize, layers: Layers) {
        let (block, lane) = self.lane_of(slot);
        block.set_layers(lane, layers);
    }

    /// Notes where a body now stands. If that is another cell, it must be refiled before anything
    /// else is filed.
    #[inline(always)]
    pub fn set_position(&mut self, slot: usize, position: [f32; 2]) {
        let (block, lane) = self.lane_of(slot);
        block.set_position(lane, position);
    }

    /// The same for many.
    #[inline(always)]
    pub fn set_positions(&mut self, mut rows: impl Iterator<Item = (usize, [f32; 2])>) {
        loop {
            // The place of a body in any other grid lies past the end of the first.
            let (places, blocks) = (&self.places[..], &mut self.grids[0].blocks[..]);
            let elsewhere = rows.find(|&(slot, position)| {
                let block = blocks.get_mut(places[slot].0 as usize / BLOCK);
                block.map(|block| block.set_position(places[slot].lane(), position)).is_none()
            });
            let Some((slot, position)) = elsewhere else { return };
            self.set_position(slot, position);
        }
    }

    /// Moves a body that has changed cell to a block that suits it.
    #[inline(never)]
    pub fn relocate(&mut self, slot: usize, position: [f32; 2]) {
        let place = self.places[slot];
        let grid = &mut self.grids[place.grid()];
        self.stats.changes += 1;
        if !grid.may_hold(place.block(), position) {
            let entry = grid.blocks[place.block()].get(place.lane());
            grid.take_out(place);
            grid.place_entry(entry, &mut self.places);
        }
    }

    /// [`relocate`](Self::relocate) for many, of which some may come twice. In stages, so that their
    /// cache misses overlap.
    #[inline(always)]
    pub fn relocate_many<V: Lanes8>(&mut self, lanes: V, bodies: &Bodies, slots: &mut [u32]) {
        self.stats.changes += slots.len();
        let mut leavers = 0;
        for row in 0..slots.len() {
            let slot = slots[row] as usize;
            let (place, position) = (self.places[slot], bodies.positions[slot]);
            if !self.has_positions {
                self.set_position(slot, position);
            }
            slots[leavers] = slot as u32;
            leavers += usize::from(!self.grids[place.grid()].may_hold(place.block(), position));
        }
        // All leave before any is filed, since filing orders a block's bodies by where they stand.
        for slot in &mut slots[..leavers] {
            let place = std::mem::replace(&mut self.places[*slot as usize], Place::NOWHERE);
            if place != Place::NOWHERE {
                let grid = &mut self.grids[place.grid()];
                let cell = grid.layout.cell(bodies.positions[*slot as usize]);
                lanes.prefetch(&grid.blocks, grid.first_blocks[cell + 1] as usize);
                lanes.prefetch(&bodies.radii, *slot as usize);
                lanes.prefetch(&bodies.layers, *slot as usize);
                grid.take_out(place);
            }
        }
        for &slot in &slots[..leavers] {
            if self.places[slot as usize] == Place::NOWHERE {
                let entry = bodies.entry(slot as usize);
                let grid = &mut self.grids[self.params.grid_for(bodies, slot as usize)];
                grid.place_entry(entry, &mut self.places);
            }
        }
    }
}
