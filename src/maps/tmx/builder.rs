//! Gathers the solid tiles and outlines of a `.tmx`, and makes walls of them.

use super::chunk::Chunk;
use crate::maps::limits::{TILES, check_coordinate};
use crate::{Mistake, Wall, limits};

/// Up to here, `f32` holds the number of every column and row.
const MAX_SIDE: i64 = 1 << 24;

pub(super) struct WallBuilder {
    pub tile_size: [f64; 2],
    pub origin: [f64; 2],
    pub walls: Vec<Wall>,
    /// The cells of the grids so far. Chunks that lie far apart make a large grid.
    pub cells: usize,
}

/// A layer's tiles, and which of their ids are solid.
pub(super) struct SolidTiles<'a> {
    pub chunks: &'a [Chunk],
    pub is_solid: &'a dyn Fn(u32) -> bool,
}

impl SolidTiles<'_> {
    fn cells(&self) -> impl Iterator<Item = [i64; 2]> {
        self.chunks.iter().flat_map(|Chunk { corner: [x, y], size: [width, _], gids }| {
            let solid =
                gids.iter().enumerate().filter(|&(_, &gid)| gid != 0 && (self.is_solid)(gid));
            solid.map(move |(at, _)| [x + (at % width) as i64, y + (at / width) as i64])
        })
    }
}

impl WallBuilder {
    /// Adds the edges around the tiles of layers that share an offset, so that none lies between
    /// two solid tiles.
    pub fn add_tiles(&mut self, layers: &[SolidTiles], offset: [f64; 2]) -> Result<(), Mistake> {
        let cells = || layers.iter().flat_map(SolidTiles::cells);
        let Some(first) = cells().next() else { return Ok(()) };
        let (least, most) = cells().fold((first, first), |(least, most), [x, y]| {
            ([least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)])
        });
        let [columns, rows] = [0, 1].map(|axis| most[axis] - least[axis] + 1);
        if columns.max(rows) > MAX_SIDE || columns * rows > (TILES - self.cells) as i64 {
            let cause = format!("the solid tiles spread over more than the limit of {TILES} cells");
            return Err(Mistake::new(cause));
        }
        let mut is_solid = vec![false; (columns * rows) as usize];
        self.cells += is_solid.len();
        cells()
            .for_each(|[x, y]| is_solid[((y - least[1]) * columns + x - least[0]) as usize] = true);

        // Tiles need not be square, so the edges are found in cells and scaled afterwards.
        let edges = Wall::around_tiles(&is_solid, columns as usize, 1.0, [0.0; 2])
            .map_err(|error| Mistake::new(error.to_string()))?;
        let size = self.tile_size;
        let scale = |end: [f32; 2]| [0, 1].map(|i| (f64::from(end[i]) + least[i] as f64) * size[i]);
        edges
            .iter()
            .try_for_each(|edge| self.add_polyline(&[edge.from, edge.to].map(scale), offset))
    }

    pub fn add_polyline(&mut self, points: &[[f64; 2]], offset: [f64; 2]) -> Result<(), Mistake> {
        for pair in points.windows(2) {
            let place =
                |end: [f64; 2]| [0, 1].map(|i| (self.origin[i] + offset[i] + end[i]) as f32);
            let [from, to] = [pair[0], pair[1]].map(place);
            for &value in [from, to].as_flattened() {
                check_coordinate(value)?;
            }
            if from != to {
                self.walls.push(Wall::new(self.walls.len() as u64 + 1, from, to));
            }
            if self.walls.len() > limits::WALLS {
                let cause = format!("there are more than the limit of {} walls", limits::WALLS);
                return Err(Mistake::new(cause));
            }
        }
        Ok(())
    }
}
