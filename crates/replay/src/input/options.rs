//! The flags that say how to read the files.

use super::groups::ZeroGroup;
use super::plane::Plane;
use hitmask_tables::Dialect;
use std::time::Duration;

/// How to read all the files of a run.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// With `None`, each file's columns say which axes are the ground.
    pub plane: Option<Plane>,
    pub dialect: Dialect,
    /// How far casts may be rewound. With `None`, as far as they ask.
    pub history: Option<Duration>,
    /// The side of a tile.
    pub tile_size: Option<f32>,
    /// The first tile's corner.
    pub tile_origin: Option<[f32; 2]>,
    /// What blocks, as `--solid` is written: a grid's numbers, or a `.tmx`'s layers and properties.
    pub solid: Option<String>,
    /// How far above the ground sight starts and ends on a mesh.
    pub clearance: Option<f32>,
    pub zero_group: Option<ZeroGroup>,
    /// Whether a workbook's saved results hold even if it says that they were never calculated.
    pub trusts_formulas: bool,
}
