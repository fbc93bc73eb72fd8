//! The ground, and the points at which it is asked.

use bytemuck::{Pod, Zeroable};

/// A point in space. 12 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Point3 {
    /// Along the first axis of the plane.
    pub x: f32,
    /// Along the second.
    pub y: f32,
    /// Above the plane.
    pub elevation: f32,
}

/// The ground at a point; all 0 if there is none. 16 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Ground {
    /// The triangle's id: the lowest of those at that elevation.
    pub triangle: u64,
    /// The triangle's elevation at the point.
    pub elevation: f32,
    /// 1 if there is ground.
    pub is_found: u32,
}

impl Ground {
    pub(crate) fn from_library(ground: hitmask::Ground) -> Self {
        Self { triangle: ground.triangle, elevation: ground.elevation, is_found: 1 }
    }
}
