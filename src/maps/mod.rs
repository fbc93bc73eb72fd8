//! Walls and triangles from the files that editors save. The `hitmask` command uses these loaders.
//!
//! | file | loader | gives |
//! |---|---|---|
//! | `.obj`, `.glb` | [`MeshFile`] | [`Triangle`](crate::Triangle)s for [`Map::with_mesh`](crate::Map::with_mesh) |
//! | Tiled's `.tmx` | [`TiledMap`] | [`Wall`](crate::Wall)s for [`Map::new`](crate::Map::new) |
//! | rows of whole numbers | [`TileGrid`] | the same |
//!
//! Each takes bytes, so none opens a file. A [`LoadError`](crate::LoadError) gives the cause, and the
//! line where that is known.

mod grid;
pub mod limits;
mod mesh;
mod tmx;

pub use grid::TileGrid;
pub use mesh::{MeshFile, Up};
pub use tmx::TiledMap;
