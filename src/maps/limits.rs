//! The largest files that the loaders accept, besides the [limits of a map](crate::limits).

use crate::{Mistake, limits};

/// Corners of one face of an `.obj`. Splitting a concave face takes quadratic time at worst.
pub const FACE_CORNERS: usize = 16_384;

/// Tiles of a grid, or of all layers of a `.tmx` together.
pub const TILES: usize = 8_192 * 8_192;

/// Elements within each other in a `.tmx`, such as groups of layers.
pub const XML_DEPTH: usize = 32;

/// Tile sets of a `.tmx`. Each object that shows a tile searches them all.
pub const TILE_SETS: usize = 4_096;

/// Bytes of all tile sets and templates of a `.tmx`: 256 MiB.
pub const LINKED_BYTES: usize = 256 << 20;

/// Bytes of a `.tmx`'s largest template, times the objects that have a template: 256 MiB.
pub const TEMPLATE_BYTES: usize = 256 << 20;

pub(super) fn check_coordinate(value: f32) -> Result<f32, Mistake> {
    if value.abs() <= limits::COORDINATE {
        return Ok(value);
    }
    let limit = limits::COORDINATE;
    Err(Mistake::new(format!(
        "a coordinate is {value:e}, but must be finite and within ±{limit:e}"
    )))
}
