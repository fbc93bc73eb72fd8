//! A triangle of a map's mesh.

use crate::{Error, Layers, error};

/// A piece of a floor, a roof, a ramp, terrain or an upright face. It is a wall in every way.
///
/// It blocks a line whose ends lie strictly on the two sides of its plane and that touches it, its
/// edges included. So nothing leaks where triangles meet, and the winding does not matter. This is
/// exact for the `f32` inputs.
///
/// It is checked when it [enters a map](crate::Map::with_mesh).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Triangle {
    /// As [`Wall::id`](crate::Wall::id), by which events and verdicts name it.
    pub id: u64,
    /// Each is the two coordinates in the plane, and then the elevation.
    pub corners: [[f32; 3]; 3],
    /// As [`Wall::layers`](crate::Wall::layers).
    pub layers: Layers,
}

impl Triangle {
    /// A triangle in no layer. One of no area blocks nothing.
    pub fn new(id: u64, corners: [impl Into<[f32; 3]>; 3]) -> Self {
        Self { id, corners: corners.map(Into::into), layers: Layers::NONE }
    }

    /// Sets the layers.
    #[must_use]
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// The triangles of an indexed mesh, whose vertices count from 0. Their ids count from `first_id`.
    ///
    /// # Errors
    /// [`Error::Value`] for an index that is out of range, or for ids that would pass `u64::MAX`.
    pub fn indexed<'a>(
        first_id: u64,
        vertices: &'a [[f32; 3]],
        faces: &'a [[u32; 3]],
    ) -> Result<impl ExactSizeIterator<Item = Self> + 'a, Error> {
        for &index in faces.as_flattened() {
            let is_known = (index as usize) < vertices.len();
            error::require(is_known, "a vertex index", index, "below the number of vertices")?;
        }
        let has_room = first_id.checked_add(faces.len().saturating_sub(1) as u64).is_some();
        error::require(has_room, "the first id", first_id as f64, "low enough for all triangles")?;
        Ok(faces.iter().enumerate().map(move |(offset, face)| {
            Self::new(first_id + offset as u64, face.map(|index| vertices[index as usize]))
        }))
    }

    pub(super) fn checked(self) -> Result<Self, Error> {
        for &value in self.corners.as_flattened() {
            error::coordinate("a coordinate of a triangle", value)?;
        }
        Ok(self)
    }

    /// Its corners' coordinates along two axes.
    pub(super) fn projected(&self, axes: [usize; 2]) -> [[f64; 2]; 3] {
        self.corners.map(|corner| axes.map(|axis| f64::from(corner[axis])))
    }

    /// Not of unit length.
    pub(super) fn normal(&self) -> [f64; 3] {
        [[1, 2], [2, 0], [0, 1]].map(|axes| {
            let [a, b, c] = self.projected(axes);
            (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        })
    }

    /// Whether it is steeper than 45°, so that a shot can bounce off it.
    pub(super) fn is_steep(&self) -> bool {
        let [x, y, up] = self.normal();
        x * x + y * y > up * up
    }
}
