//! Maps, doors and sight.

use super::last_error::call;
use super::objects::{MapObject, ResultsObject, ZoneObject, create, free, read, write};
use super::pointers::{OutSlice, blank_rows, rows};
use crate::codes::Status;
use crate::rows::{Line, Point, Wall, WallHit};
use crate::{Map, walls_around_tiles};

/// Makes a map of all these walls, or refuses them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_map_new(
    walls: *const Wall,
    count: usize,
    map: *mut *mut MapObject,
) -> Status {
    call(|| unsafe { create(map, || Map::new(rows("walls", walls, count)?)) })
}

/// Frees the map; null is ignored. Zones that are on the map keep it alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_map_free(map: *mut MapObject) -> Status {
    call(|| unsafe { free(map) })
}

/// Gives the edges between the solid and the free tiles of a grid, as walls for a map, with ids
/// from 1. `tiles` has rows of `columns` bytes, from the origin toward +x and then +y; 0 is free,
/// as is all around the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_walls_around_tiles(
    tiles: *const u8,
    tile_count: usize,
    columns: usize,
    tile_size: f32,
    origin_x: f32,
    origin_y: f32,
    results: *mut ResultsObject,
    walls: *mut *const Wall,
    count: *mut usize,
) -> Status {
    call(|| unsafe {
        let answer = OutSlice::new("walls", walls, count)?;
        let mut results = write(results)?;
        let tiles = rows("tiles", tiles, tile_count)?;
        let origin = Point { x: origin_x, y: origin_y };
        walls_around_tiles(tiles, columns, tile_size, origin, &mut results)?;
        answer.set(results.walls());
        Ok(())
    })
}

/// Sets or replaces a zone's map. The doors stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_zone_set_map(
    zone: *mut ZoneObject,
    map: *const MapObject,
) -> Status {
    call(|| unsafe {
        write(zone)?.set_map(&*read(map)?);
        Ok(())
    })
}

/// Adds walls to this zone alone, such as a gate that shuts. For a shot, they have been there
/// since the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_add_doors(
    zone: *mut ZoneObject,
    doors: *const Wall,
    count: usize,
) -> Status {
    call(|| unsafe { write(zone)?.add_doors(rows("doors", doors, count)?) })
}

/// Removes every door with one of these ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_remove_doors(
    zone: *mut ZoneObject,
    ids: *const u64,
    count: usize,
) -> Status {
    call(|| unsafe { write(zone)?.remove_doors(rows("ids", ids, count)?) })
}

/// Gives the doors, in no order. The call shares its buffer in `results` with
/// `hitmask_walls_around_tiles`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_list_doors(
    zone: *const ZoneObject,
    results: *mut ResultsObject,
    doors: *mut *const Wall,
    count: *mut usize,
) -> Status {
    call(|| unsafe {
        let answer = OutSlice::new("doors", doors, count)?;
        let mut results = write(results)?;
        read(zone)?.list_doors(&mut results);
        answer.set(results.walls());
        Ok(())
    })
}

/// Writes 1 for each line that no wall or door blocks, and else 0. Neighbouring lines from one
/// point are judged together, several times as fast. `results` serves only as scratch memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_sees(
    zone: *const ZoneObject,
    lines: *const Line,
    count: usize,
    results: *mut ResultsObject,
    seen: *mut u8,
) -> Status {
    call(|| unsafe {
        let seen = blank_rows("seen", seen, count)?;
        read(zone)?.sees(rows("lines", lines, count)?, &mut *write(results)?, seen)
    })
}

/// Writes where each line first meets a wall or a door, as for a blink.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_first_walls(
    zone: *const ZoneObject,
    lines: *const Line,
    count: usize,
    walls: *mut WallHit,
) -> Status {
    call(|| unsafe {
        let walls = blank_rows("walls", walls, count)?;
        read(zone)?.first_walls(rows("lines", lines, count)?, walls)
    })
}
