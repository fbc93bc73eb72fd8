//! The tiles file: a grid whose solid tiles have walls around them.

use super::options::{ReadOptions, Solid};
use super::source::{FileKind, Source};
use crate::messages::in_file;
use anyhow::{Context, Result};
use hitmask::Wall;
use hitmask_tables::{Grid, LoadError, Mistake, decode};

const MAX_TILES: usize = 8192 * 8192;

/// The walls, with ids from 1.
pub(super) fn read(source: &Source, options: &ReadOptions) -> Result<Vec<Wall>> {
    let size = options.tile_size.context("--tiles needs --tile-size")?;
    let read = || {
        let text = decode(&source.bytes, FileKind::Tiles.name(), &options.dialect)?;
        let grid = Grid::read(&text, &options.dialect, MAX_TILES)?;
        Ok::<_, LoadError>((solid_tiles(&grid, options.solid.as_ref())?, grid.columns))
    };
    let (is_solid, columns) = read().map_err(|mistakes| in_file(&source.name, mistakes))?;
    Wall::around_tiles(&is_solid, columns, size, [0.0; 2])
        .map_err(|error| in_file(&source.name, error))
}

fn solid_tiles(grid: &Grid, solid: Option<&Solid>) -> Result<Vec<bool>, Mistake> {
    // Editors that count their tiles from 0 write -1 where there is none.
    let free = if grid.numbers().any(|number| number == -1) { -1 } else { 0 };
    let has_negatives = grid.numbers().any(|number| number < 0);
    match solid {
        Some(Solid::Only(numbers)) => Ok(grid.mask(|number| numbers.contains(&number))),
        None if has_negatives && grid.numbers().filter(|&number| number != free).count() > 1 => {
            let all = grid.numbers().filter(|&number| number != 0).take(40);
            let all = all.map(|number| number.to_string()).collect::<Vec<_>>().join(",");
            Err(Mistake::new("the grid has negative tiles, and several kinds that may block")
                .with_remedy(format!(
                    "name those that do, as in --solid={all}, or pass --solid all for all but {free}"
                )))
        }
        _ => Ok(grid.mask(|number| number != free)),
    }
}
