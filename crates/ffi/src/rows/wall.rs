//! Walls, and lines to test against them.

use crate::Result;
use crate::check::{self, given};
use crate::codes::Given;
use bytemuck::{Pod, Zeroable};
use hitmask::Layers;

/// A wall of a map, or a door: a segment that blocks from both sides. 48 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Wall {
    /// Your id for the wall, which several walls may share.
    pub id: u64,
    /// What `wall_layers` looks at. A wall's layers have nothing to do with the layers of bodies.
    pub layers: u64,
    /// One end.
    pub x1: f32,
    /// The y that goes with `x1`.
    pub y1: f32,
    /// The other end.
    pub x2: f32,
    /// The y that goes with `x2`.
    pub y2: f32,
    /// If given, the wall blocks only from this elevation up.
    pub bottom: f32,
    /// If given, the wall blocks only up to this elevation.
    pub top: f32,
    /// `HitmaskGiven`: BOTTOM, TOP.
    pub given: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// A straight line to test against the walls. 40 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    /// If given, a wall that has layers counts only with one of these.
    pub wall_layers: u64,
    /// Its start.
    pub x1: f32,
    /// The y that goes with `x1`.
    pub y1: f32,
    /// Its end.
    pub x2: f32,
    /// The y that goes with `x2`.
    pub y2: f32,
    /// The elevation of its start.
    pub elevation1: f32,
    /// The elevation of its end.
    pub elevation2: f32,
    /// `HitmaskGiven`: WALL_LAYERS.
    pub given: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// Where a line first meets a wall; all 0 if it meets none. 32 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct WallHit {
    /// The wall's id: the lowest of those met at that point.
    pub wall: u64,
    /// The distance from the line's start.
    pub distance: f64,
    /// A point just before the wall, strictly on the near side, where a body can be put.
    pub x: f32,
    /// The y that goes with `x`.
    pub y: f32,
    /// 1 if the line meets a wall.
    pub is_met: u32,
    /// The line's elevation at `x` and `y`.
    pub elevation: f32,
}

impl Wall {
    pub(crate) fn to_library(self) -> Result<hitmask::Wall> {
        check::given_flags(self.given, &[Given::Bottom, Given::Top])?;
        check::reserved(&[self.reserved])?;
        let wall = hitmask::Wall::new(self.id, [self.x1, self.y1], [self.x2, self.y2]);
        let bottom = given(self.given, Given::Bottom, "bottom", self.bottom)?;
        let top = given(self.given, Given::Top, "top", self.top)?;
        let wall = wall.bottom(bottom.unwrap_or(wall.bottom)).top(top.unwrap_or(wall.top));
        Ok(wall.layers(Layers::from_bits(self.layers)))
    }

    pub(crate) fn from_library(wall: hitmask::Wall) -> Self {
        let [x1, y1] = wall.from;
        let [x2, y2] = wall.to;
        let mut row =
            Self { id: wall.id, layers: wall.layers.bits(), x1, y1, x2, y2, ..Self::default() };
        if wall.bottom.is_finite() {
            row.bottom = wall.bottom;
            row.given |= Given::Bottom as u32;
        }
        if wall.top.is_finite() {
            row.top = wall.top;
            row.given |= Given::Top as u32;
        }
        row
    }
}

impl Line {
    #[inline]
    pub(crate) fn to_library(self) -> Result<hitmask::Line> {
        check::given_flags(self.given, &[Given::WallLayers])?;
        check::reserved(&[self.reserved])?;
        let line = hitmask::Line::new([self.x1, self.y1], [self.x2, self.y2])?;
        let line = line.elevations(self.elevation1, self.elevation2)?;
        let layers = given(self.given, Given::WallLayers, "wall_layers", self.wall_layers)?;
        Ok(layers.map_or(line, |bits| line.wall_layers(Layers::from_bits(bits))))
    }
}

impl WallHit {
    pub(crate) fn from_library(hit: hitmask::WallHit) -> Self {
        let [x, y] = hit.position;
        Self { wall: hit.wall, distance: hit.distance, x, y, is_met: 1, elevation: hit.elevation }
    }
}
