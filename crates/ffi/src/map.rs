//! The fixed walls and triangles that zones share.

use crate::rows::{Point, Wall};
use crate::{Error, Mesh, Result, Results};

/// Walls, triangles and an index over them. Clones share everything.
#[derive(Clone, Debug, Default)]
pub struct Map(pub(crate) hitmask::Map);

impl Map {
    /// Indexes all of these walls, or refuses them all.
    pub fn new(walls: &[Wall]) -> Result<Self> {
        let read =
            |(row, wall): (usize, &Wall)| wall.to_library().map_err(|error| error.at("row", row));
        let walls = walls.iter().enumerate().map(read).collect::<Result<Vec<_>>>()?;
        // The library stops at the first bad wall, and does not say which that was.
        let mut last = 0;
        let counted = walls.into_iter().enumerate().map(|(row, wall)| {
            last = row;
            wall
        });
        let map = hitmask::Map::new(counted);
        map.map(Self).map_err(|error| Error::from(error).at("row", last))
    }

    /// Indexes all of these walls and triangles, or refuses them all.
    pub fn with_mesh(walls: &[Wall], mesh: &Mesh) -> Result<Self> {
        mesh.add_to(&Self::new(walls)?.0).map(Self)
    }
}

/// Fills [`Results::walls`] with the edges between the solid and the free tiles of a grid.
pub fn walls_around_tiles(
    tiles: &[u8],
    columns: usize,
    tile_size: f32,
    origin: Point,
    results: &mut Results,
) -> Result {
    results.walls.clear();
    let is_solid = Vec::from_iter(tiles.iter().map(|&tile| tile != 0));
    let walls = hitmask::Wall::around_tiles(&is_solid, columns, tile_size, [origin.x, origin.y])?;
    results.walls.extend(walls.into_iter().map(Wall::from_library));
    Ok(())
}
