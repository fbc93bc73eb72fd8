//! Walls, and lines to hold against them.

use super::{given, only};
use crate::codes::Given;
use crate::error::{self, Result};
use bytemuck::{Pod, Zeroable};
use hitmask::Layers;

/// A wall of a map, or a door: a segment that blocks from both sides. 48 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Wall {
    /// Your name for it, which several may share.
    pub id: u64,
    /// What `wall_layers` looks at. They have nothing to do with the layers of bodies.
    pub layers: u64,
    /// One end.
    pub x1: f32,
    /// Its other half.
    pub y1: f32,
    /// The other end.
    pub x2: f32,
    /// Its other half.
    pub y2: f32,
    /// If given, it blocks only from this elevation up.
    pub bottom: f32,
    /// If given, it blocks only up to this elevation.
    pub top: f32,
    /// `HitmaskGiven`: BOTTOM, TOP.
    pub given: u32,
    /// 0.
    pub reserved: u32,
}

/// A straight line to hold against the walls. 40 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    /// If given, a wall that has layers counts only with one of these.
    pub wall_layers: u64,
    /// Its start.
    pub x1: f32,
    /// Its other half.
    pub y1: f32,
    /// Its end.
    pub x2: f32,
    /// Its other half.
    pub y2: f32,
    /// The elevation of its start.
    pub elevation1: f32,
    /// That of its end.
    pub elevation2: f32,
    /// `HitmaskGiven`: WALL_LAYERS.
    pub given: u32,
    /// 0.
    pub reserved: u32,
}

/// Where a line first meets a wall; all 0 if it meets none. 32 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct WallHit {
    /// The wall's id: the lowest of those met at that point.
    pub wall: u64,
    /// From the line's start.
    pub distance: f64,
    /// A point just before the wall, strictly on the near side, where a body can be put.
    pub x: f32,
    /// Its other half.
    pub y: f32,
    /// 1 if there is such a wall.
    pub is_met: u32,
    /// 0.
    pub reserved: u32,
}

impl Wall {
    pub(crate) fn read(&self) -> Result<hitmask::Wall> {
        only(self.given, &[Given::Bottom, Given::Top])?;
        error::reserved(&[self.reserved])?;
        let wall = hitmask::Wall::new(self.id, [self.x1, self.y1], [self.x2, self.y2]);
        let bottom = given(self.given, Given::Bottom, "bottom", self.bottom)?;
        let top = given(self.given, Given::Top, "top", self.top)?;
        let wall = wall.bottom(bottom.unwrap_or(wall.bottom)).top(top.unwrap_or(wall.top));
        Ok(wall.layers(Layers::from_bits(self.layers)))
    }

    pub(crate) fn of(wall: hitmask::Wall) -> Self {
        let bound = |value: f32, flag: Given| match value.is_finite() {
            true => (value, flag as u32),
            false => (0.0, 0),
        };
        let ((bottom, has_bottom), (top, has_top)) =
            (bound(wall.bottom, Given::Bottom), bound(wall.top, Given::Top));
        let ([x1, y1], [x2, y2], layers) = (wall.from, wall.to, wall.layers.bits());
        let given = has_bottom | has_top;
        Self { id: wall.id, layers, x1, y1, x2, y2, bottom, top, given, reserved: 0 }
    }
}

impl Line {
    #[inline]
    pub(crate) fn read(&self) -> Result<hitmask::Line> {
        only(self.given, &[Given::WallLayers])?;
        error::reserved(&[self.reserved])?;
        let line = hitmask::Line::new([self.x1, self.y1], [self.x2, self.y2])?;
        let line = line.elevations(self.elevation1, self.elevation2)?;
        let layers = given(self.given, Given::WallLayers, "wall_layers", self.wall_layers)?;
        Ok(layers.map_or(line, |bits| line.wall_layers(Layers::from_bits(bits))))
    }
}

impl WallHit {
    pub(crate) fn of(hit: hitmask::WallHit) -> Self {
        let [x, y] = hit.position;
        Self { wall: hit.wall, distance: hit.distance, x, y, is_met: 1, reserved: 0 }
    }
}
