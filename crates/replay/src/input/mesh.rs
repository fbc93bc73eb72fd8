//! The mesh file: floors, roofs, ramps and terrain.

use super::layers::LayerTable;
use super::mesh_cache::{CachedMesh, MeshCache, Recipe};
use super::options::ReadOptions;
use super::plane::Plane;
use super::source::Source;
use crate::messages::in_file;
use anyhow::{Context, Result};
use hitmask::Map;
use hitmask::maps::{MeshFile, Up};
use std::sync::PoisonError;
use xxhash_rust::xxh3::xxh3_128;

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
        let is_glb = source.has_extension("glb");
        let read = if is_glb { MeshFile::glb } else { MeshFile::read };
        let up = if plane == Plane::Xy { Up::Z } else { Up::Y };
        let Some(MeshCache(cache)) = &source.mesh_cache else {
            let file = read(&source.bytes)?;
            // A large file's bytes need not stay while the map is built.
            drop(source);
            let triangles = file.triangles(first_id, up, |name| layers.of_group(name));
            return anyhow::Ok(map.with_mesh(triangles, clearance)?);
        };

        let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
        let hash = xxh3_128(&source.bytes) ^ u128::from(is_glb);
        let CachedMesh { file, built, .. } = match &mut *cache {
            Some(cached) if cached.hash == hash => cached,
            stale => stale.insert(CachedMesh { hash, file: read(&source.bytes)?, built: None }),
        };
        let mut group_layers = Vec::new();
        // The groups are looked up before the first triangle is asked for.
        _ = file.triangles(first_id, up, |name| {
            let layer = layers.of_group(name);
            group_layers.push(layer);
            layer
        });
        let walls = map.walls().collect();
        let recipe = Recipe { walls, first_id, plane, clearance, group_layers };
        if let Some((_, map)) = built.as_ref().filter(|(known, _)| *known == recipe) {
            return Ok(map.clone());
        }
        let triangles = file.triangles(first_id, up, |name| layers.of_group(name));
        let map = map.with_mesh(triangles, clearance)?;
        *built = Some((recipe, map.clone()));
        Ok(map)
    };
    read().map_err(|error| in_file(&name, error))
}
