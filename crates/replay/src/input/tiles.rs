//! The tiles file: a grid or a map of Tiled, whose solid parts have walls around them.

use super::options::ReadOptions;
use super::source::{FileKind, Source};
use crate::messages::in_file;
use anyhow::{Context, Result, anyhow, bail, ensure};
use hitmask::Wall;
use hitmask::maps::{TileGrid, TiledMap};
use hitmask_tables::{decode, decode_toml, printable};
use std::io;

/// A message lists no more kinds of tile than this.
const LISTED_KINDS: usize = 40;

pub(super) struct Tiles {
    /// With ids from 1.
    pub walls: Vec<Wall>,
    /// `None` if `--tile-origin` is given.
    pub assumed_origin: Option<AssumedOrigin>,
}

/// Tiles that start at 0, 0 because no flag has placed them.
#[derive(Debug)]
pub(super) struct AssumedOrigin {
    file: String,
    tile_size: [f32; 2],
}

pub(super) fn read(source: &Source, options: &ReadOptions) -> Result<Tiles> {
    let read = if is_tiled_map(source) { read_tiled_map } else { read_grid };
    let (walls, tile_size) = read(source, options).map_err(|error| in_file(&source.name, error))?;
    let assumed = || AssumedOrigin { file: source.name.clone(), tile_size };
    Ok(Tiles { walls, assumed_origin: options.tile_origin.is_none().then(assumed) })
}

/// Whether a file of tiles is a `.tmx` rather than a grid.
pub fn is_tiled_map(source: &Source) -> bool {
    let start = source.bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&source.bytes);
    source.has_extension("tmx") || start.trim_ascii_start().starts_with(b"<")
}

fn read_tiled_map(source: &Source, options: &ReadOptions) -> Result<(Vec<Wall>, [f32; 2])> {
    ensure!(options.tile_size.is_none(), "a .tmx has its own size of tiles; leave out --tile-size");
    // Like TOML, the XML is UTF-8 whatever the tables are.
    let text = decode_toml(&source.bytes, FileKind::Tiles.name(), &options.dialect)?;
    let map = TiledMap::read(text.as_bytes(), |link| match &source.open_linked {
        Some(open) => open(link),
        None => Err(io::Error::other("it was not given with the map")),
    })?;
    let origin = options.tile_origin.unwrap_or_default();
    let walls = match options.solid.as_deref() {
        None => map.walls(&[], origin).map_err(|error| anyhow!("--solid is missing: {error}")),
        Some(solid) => {
            // A layer's name may have a comma.
            let is_one = map.layers().contains(solid);
            let names =
                if is_one { vec![solid] } else { solid.split(',').map(str::trim).collect() };
            let in_flag = |error| anyhow!("--solid {}: {error}", printable(solid));
            map.walls(&names, origin).map_err(in_flag)
        }
    };
    Ok((walls?, map.tile_size()))
}

fn read_grid(source: &Source, options: &ReadOptions) -> Result<(Vec<Wall>, [f32; 2])> {
    let size = options.tile_size.context("a grid of tiles needs --tile-size")?;
    let text = decode(&source.bytes, FileKind::Tiles.name(), &options.dialect)?;
    let read = if source.is_sheet { TileGrid::from_sheet } else { TileGrid::from_text };
    let grid = read(&text, &options.dialect)?;
    let solid = solid_kinds(&grid, options.solid.as_deref())?;
    let is_solid = |kind| solid.binary_search(&kind).is_ok();
    Ok((grid.walls(is_solid, size, options.tile_origin.unwrap_or_default())?, [size; 2]))
}

/// Sorted.
fn solid_kinds(grid: &TileGrid, flag: Option<&str>) -> Result<Vec<i64>> {
    let kinds: Vec<_> = grid.kinds().collect();
    match flag {
        None if kinds.len() > 1 => {
            let listed = kinds.iter().take(LISTED_KINDS).map(i64::to_string);
            bail!(
                "the grid has several kinds of tile besides the free {}; name those that block, as in \
                 --solid={}, or pass --solid all",
                grid.free(),
                Vec::from_iter(listed).join(",")
            )
        }
        None | Some("all") => Ok(kinds),
        Some(list) => {
            let named = list.split(',').map(|kind| kind.trim().parse());
            let mut named: Vec<i64> = named.collect::<Result<_, _>>().ok().with_context(|| {
                let list = printable(list);
                format!("--solid {list}: for a grid, write `all`, or whole numbers such as 1,3")
            })?;
            named.sort_unstable();
            Ok(named)
        }
    }
}

impl AssumedOrigin {
    /// Refuses positions that are all on corners of tiles, since those are probably the numbers of
    /// cells.
    pub fn check(&self, mut positions: impl Iterator<Item = [f32; 2]>) -> Result<()> {
        let is_on_edge = |(value, size): (f32, f32)| {
            let size = f64::from(size);
            ((f64::from(value) / size).round() * size) as f32 == value
        };
        let [x, y] = self.tile_size.map(|size| -size / 2.0);
        ensure!(
            !positions.all(|position| position.into_iter().zip(self.tile_size).all(is_on_edge)),
            "{}: every body and cast stands exactly on a corner of the tiles; pass \
             --tile-origin={x},{y} if they stand in the middle of cells, or else --tile-origin 0,0",
            self.file
        );
        Ok(())
    }
}
