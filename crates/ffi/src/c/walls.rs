//! Maps, doors, sight and the ground.

use super::last_error::call;
use super::objects::{MapObject, ResultsObject, ZoneObject, create, free, read, write};
use super::pointers::{OutSlice, blank_rows, rows};
use crate::codes::Status;
use crate::rows::{Ground, Line, Point, Point3, Wall, WallHit};
use crate::{Map, Mesh, walls_around_tiles};

/// Makes a map of all these walls, or refuses them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_map_new(
    walls: *const Wall,
    count: usize,
    map: *mut *mut MapObject,
) -> Status {
    call(|| unsafe { create(map, || Map::new(rows("walls", walls, count)?)) })
}

/// Makes a map of all these walls and triangles, or refuses them all. A triangle is a piece of a
/// floor, a roof, a ramp, terrain or an upright face, and is a wall in every way.
///
/// - `vertices` has three floats for each vertex: the two of the plane, and then the elevation.
///   `coordinate_count` counts the floats.
/// - `indices` has three vertices for each triangle, from 0. With a count of 0, every three
///   vertices are a triangle.
/// - The triangles' ids count from `first_id`. Or that is 0, and `ids` has one for each triangle.
/// - `layers` has wall layers for each triangle, unless its count is 0.
/// - Feet sink into uneven ground. So on this map an eye is at least `clearance` above its cast,
///   and the points of a body that are looked at are at least that far above its elevation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_map_with_mesh(
    walls: *const Wall,
    wall_count: usize,
    vertices: *const f32,
    coordinate_count: usize,
    indices: *const u32,
    index_count: usize,
    first_id: u64,
    ids: *const u64,
    id_count: usize,
    layers: *const u64,
    layer_count: usize,
    clearance: f32,
    map: *mut *mut MapObject,
) -> Status {
    call(|| unsafe {
        create(map, || {
            let mesh = Mesh {
                vertices: rows("vertices", vertices, coordinate_count)?,
                indices: rows("indices", indices, index_count)?,
                first_id,
                ids: rows("ids", ids, id_count)?,
                layers: rows("layers", layers, layer_count)?,
                clearance,
            };
            Map::with_mesh(rows("walls", walls, wall_count)?, &mesh)
        })
    })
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

/// Writes the ground at each point: the highest triangle there that is at most the map's clearance
/// above the point. An infinite elevation finds the highest of all. Upright triangles are no ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_grounds(
    zone: *const ZoneObject,
    points: *const Point3,
    count: usize,
    grounds: *mut Ground,
) -> Status {
    call(|| unsafe {
        let grounds = blank_rows("grounds", grounds, count)?;
        read(zone)?.grounds(rows("points", points, count)?, grounds)
    })
}
