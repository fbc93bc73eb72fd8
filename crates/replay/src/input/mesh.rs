//! The mesh file: floors, roofs, ramps and terrain.

use super::layers::LayerTable;
use super::options::ReadOptions;
use super::plane::Plane;
use super::source::Source;
use crate::messages::in_file;
use anyhow::{Context, Result};
use hitmask::Map;
use hitmask::maps::{MeshFile, Up};

/// `map` with the file's triangles, whose ids count from `first_id`.
pub(super) fn read(
    source: Source,
    options: &ReadOptions,
    map: &Map,
    first_id: u64,
    layers: &mut LayerTable,
) -> Result<Map> {
    let name = source.name.clone();
    let read = || {
        let clearance = options.clearance.context("a mesh needs --clearance")?;
        let plane = options.plane.context(
            "a mesh has x, y and z; say which axes are the ground with --plane xy or --plane xz",
        )?;
        let read = if source.has_extension("glb") { MeshFile::glb } else { MeshFile::read };
        let file = read(&source.bytes)?;
        // A large file's bytes need not stay while the map is built.
        drop(source);
        let up = if plane == Plane::Xy { Up::Z } else { Up::Y };
        let triangles = file.triangles(first_id, up, |name| layers.of_group(name));
        anyhow::Ok(map.with_mesh(triangles, clearance)?)
    };
    read().map_err(|error| in_file(&name, error))
}
