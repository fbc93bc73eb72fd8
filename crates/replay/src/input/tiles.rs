//! The tiles file: a grid whose solid tiles have walls around them.

use super::source::{ReadOptions, Source};
use crate::messages::{Warnings, in_file};
use anyhow::{Context, Result};
use hitmask::Wall;
use hitmask_tables::{Grid, Problems, decode};

const MOST_TILES: usize = 8192 * 8192;

/// The walls, with ids from 1.
pub(super) fn read(
    source: &Source,
    options: &ReadOptions,
    warnings: &mut Warnings,
) -> Result<Vec<Wall>> {
    let size = options.tile_size.context("--tiles needs --tile-size")?;
    let (dialect, mut doubts) = (&options.dialect, Vec::new());
    let text = decode(&source.bytes, dialect.encoding, &mut doubts).map_err(Problems::from);
    warnings.push_in_file(&source.name, doubts);
    let Grid { columns, signs } = text
        .and_then(|text| Grid::read(&text, dialect, MOST_TILES))
        .map_err(|problems| in_file(&source.name, problems))?;
    if signs.contains(&-1) {
        let doubt =
            "negative tiles are solid, like all but 0; write 0 where they mean an empty tile";
        warnings.push_in_file(&source.name, [doubt]);
    }
    if columns == 1 && signs.len() > 1 {
        let doubt = "each row is read as one tile; put commas or spaces between a row's tiles";
        warnings.push_in_file(&source.name, [doubt]);
    }
    let is_solid: Vec<_> = signs.into_iter().map(|sign| sign != 0).collect();
    Wall::around_tiles(&is_solid, columns, size, [0.0; 2])
        .map_err(|error| in_file(&source.name, error))
}
