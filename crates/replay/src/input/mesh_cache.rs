//! The last mesh that was read and built.

use super::plane::Plane;
use hitmask::maps::MeshFile;
use hitmask::{Layers, Map, Wall};
use std::sync::{Arc, Mutex};

/// Keeps the last mesh that was read, for a caller that loads its inputs again at each edit.
#[derive(Clone, Default)]
pub struct MeshCache(pub(super) Arc<Mutex<Option<CachedMesh>>>);

pub(super) struct CachedMesh {
    pub hash: u128,
    pub file: MeshFile,
    pub built: Option<(Recipe, Map)>,
}

/// All that a map depends on besides the mesh's file.
#[derive(PartialEq)]
pub(super) struct Recipe {
    pub walls: Vec<Wall>,
    pub first_id: u64,
    pub plane: Plane,
    pub clearance: f32,
    pub group_layers: Vec<Option<Layers>>,
}
