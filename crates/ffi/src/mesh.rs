//! A map's triangles, as flat arrays.

use crate::codes::Status;
use crate::{Error, Result};
use hitmask::{Layers, Triangle};
use std::borrow::Cow;

/// The arrays of `hitmask_map_with_mesh`. An empty one is left out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mesh<'a> {
    /// Three numbers for each vertex: the two of the plane, and then the elevation.
    pub vertices: &'a [f32],
    /// Three vertices for each triangle, from 0. Without them, every three vertices are a triangle.
    pub indices: &'a [u32],
    /// The id of the first triangle, from which the others count on. With `ids`, it must be 0.
    pub first_id: u64,
    /// An id for each triangle.
    pub ids: &'a [u64],
    /// Wall layers for each triangle.
    pub layers: &'a [u64],
    /// How far above their feet eyes and the points looked at are, at least.
    pub clearance: f32,
}

impl Mesh<'_> {
    /// A map with the walls of `map` and these triangles.
    pub(crate) fn add_to(&self, map: &hitmask::Map) -> Result<hitmask::Map> {
        let vertices = triples(self.vertices, "numbers in vertices", "vertex")?;
        // The library sees only the vertices that a triangle uses.
        if let Some(index) = self.vertices.iter().position(|number| !number.is_finite()) {
            let message = format!("a coordinate must be finite, not {}", self.vertices[index]);
            return Err(Error::new(Status::BadValue, message).at("vertex", index / 3));
        }
        let faces = self.faces(vertices)?;
        one_for_each("ids", self.ids, faces.len())?;
        one_for_each("layers", self.layers, faces.len())?;
        if self.first_id != 0 && !self.ids.is_empty() {
            return Err(Error::argument("give a first id or an id for each triangle, not both"));
        }

        // The library stops at the first bad triangle, and does not say which that was.
        let mut last = None;
        let triangles = Triangle::indexed(self.first_id, vertices, &faces)?.enumerate();
        let triangles = triangles.map(|(index, mut triangle)| {
            last = Some(index);
            triangle.id = self.ids.get(index).copied().unwrap_or(triangle.id);
            triangle.layers(Layers::from_bits(self.layers.get(index).copied().unwrap_or(0)))
        });
        map.with_mesh(triangles, self.clearance).map_err(|error| match last {
            Some(index) => Error::from(error).at("triangle", index),
            None => error.into(),
        })
    }

    fn faces(&self, vertices: &[[f32; 3]]) -> Result<Cow<'_, [[u32; 3]]>> {
        if !self.indices.is_empty() {
            return triples(self.indices, "indices", "triangle").map(Cow::Borrowed);
        }
        let count = triples(vertices, "vertices and no indices", "triangle")?.len();
        let face = |index: usize| [0, 1, 2].map(|corner| (3 * index + corner) as u32);
        Ok((0..count).map(face).collect())
    }
}

fn triples<'a, T>(items: &'a [T], what: &str, whole: &str) -> Result<&'a [[T; 3]]> {
    match items.as_chunks() {
        (triples, []) => Ok(triples),
        _ => Err(Error::argument(format_args!(
            "there are {} {what}, but each {whole} takes three",
            items.len()
        ))),
    }
}

fn one_for_each(name: &str, column: &[u64], triangles: usize) -> Result {
    if column.is_empty() || column.len() == triangles {
        return Ok(());
    }
    Err(Error::new(
        Status::UnequalLengths,
        format_args!("there are {triangles} triangles, but {} {name}", column.len()),
    ))
}
