//! The index's unit of storage: eight bodies, one per SIMD lane.

use crate::Layers;
use crate::crowd::Bodies;
use crate::crowd::bodies::NO_RADIUS;
use crate::simd::BLOCK;

/// The fields of a body that the index keeps a copy of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub position: [f32; 2],
    pub radius: f32,
    pub slot: u32,
    pub layers: Layers,
}

/// Eight entries as a structure of arrays. It fills three cache lines, and a move writes only the
/// first.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Block {
    pub x: [f32; BLOCK],
    pub y: [f32; BLOCK],
    /// [`NO_RADIUS`] marks a hole: a lane without a body.
    pub radius: [f32; BLOCK],
    pub slot: [u32; BLOCK],
    /// The low and the high 32 bits of each body's layers.
    pub layers: [[u32; BLOCK]; 2],
}

impl Block {
    pub const EMPTY: Self = Self {
        x: [0.0; _],
        y: [0.0; _],
        radius: [NO_RADIUS; _],
        slot: [0; _],
        layers: [[0; _]; _],
    };

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Entry {
        let [low, high] = self.layers.map(|half| u64::from(half[lane]));
        Entry {
            position: [self.x[lane], self.y[lane]],
            radius: self.radius[lane],
            slot: self.slot[lane],
            layers: Layers::from_bits(low | high << 32),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, entry: Entry) {
        self.set_position(lane, entry.position);
        self.radius[lane] = entry.radius;
        self.slot[lane] = entry.slot;
        self.set_layers(lane, entry.layers);
    }

    #[inline(always)]
    pub fn set_position(&mut self, lane: usize, position: [f32; 2]) {
        [self.x[lane], self.y[lane]] = position;
    }

    #[inline(always)]
    pub fn set_layers(&mut self, lane: usize, layers: Layers) {
        [self.layers[0][lane], self.layers[1][lane]] = layers.halves();
    }
}

/// Where a body's entry is stored: its grid, block and lane, packed into one word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Location(pub u32);

impl Location {
    /// Marks a body that is between two blocks: taken out, or new, and about to be placed.
    pub const NOWHERE: Self = Self(u32::MAX);
    const GRID_SHIFT: u32 = 25;
    pub const GRIDS: usize = 8;
    /// How many grids hold single-disc bodies. The rest hold bodies with parts, so the broad phase
    /// can tell a query whether it is near one.
    pub const SINGLE_DISC_GRIDS: usize = Self::GRIDS - 2;

    #[inline(always)]
    pub fn new(grid: usize, block: usize, lane: usize) -> Self {
        Self((grid << Self::GRID_SHIFT | (block * BLOCK + lane)) as u32)
    }

    #[inline(always)]
    pub fn grid(self) -> usize {
        (self.0 >> Self::GRID_SHIFT) as usize % Self::GRIDS
    }

    #[inline(always)]
    pub fn block(self) -> usize {
        (self.0 % (1 << Self::GRID_SHIFT)) as usize / BLOCK
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 as usize % BLOCK
    }
}

impl Bodies {
    #[inline(always)]
    pub fn entry(&self, slot: usize) -> Entry {
        let position = self.positions[slot];
        let radius = self.radii[slot];
        let layers = self.layers[slot];
        Entry { position, radius, slot: slot as u32, layers }
    }
}
