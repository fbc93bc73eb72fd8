//! Bodies.

use super::judged::with_lent;
use super::last_error::call;
use super::objects::{ResultsObject, ZoneObject, read, write};
use super::pointers::{OutSlice, blank_rows, rows};
use crate::codes::Status;
use crate::rows::{Body, BodyPart, Hit, Point};

/// Adds bodies, and writes a handle for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_insert(
    zone: *mut ZoneObject,
    bodies: *const Body,
    count: usize,
    handles: *mut u64,
) -> Status {
    call(|| unsafe {
        let handles = blank_rows("handles", handles, count)?;
        write(zone)?.insert(rows("bodies", bodies, count)?, handles)
    })
}

/// Removes bodies. Their handles become stale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_remove(
    zone: *mut ZoneObject,
    bodies: *const u64,
    count: usize,
) -> Status {
    call(|| unsafe { write(zone)?.remove(rows("bodies", bodies, count)?) })
}

/// Moves bodies. For moving shapes, each body walks in a straight line from where it stood at the
/// last tick. The call is quickest with the bodies in the order of their slots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_walk(
    zone: *mut ZoneObject,
    bodies: *const u64,
    body_count: usize,
    positions: *const Point,
    position_count: usize,
) -> Status {
    call(|| unsafe {
        let bodies = rows("bodies", bodies, body_count)?;
        write(zone)?.walk(bodies, rows("positions", positions, position_count)?)
    })
}

/// Moves bodies without crossing the ground in between.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_teleport(
    zone: *mut ZoneObject,
    bodies: *const u64,
    body_count: usize,
    positions: *const Point,
    position_count: usize,
) -> Status {
    call(|| unsafe {
        let bodies = rows("bodies", bodies, body_count)?;
        write(zone)?.teleport(bodies, rows("positions", positions, position_count)?)
    })
}

/// Replaces bodies' layers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_set_layers(
    zone: *mut ZoneObject,
    bodies: *const u64,
    body_count: usize,
    layers: *const u64,
    layer_count: usize,
) -> Status {
    call(|| unsafe {
        let bodies = rows("bodies", bodies, body_count)?;
        write(zone)?.set_layers(bodies, rows("layers", layers, layer_count)?)
    })
}

/// Changes the radius, elevation, height or facing of bodies. `field` is a `HitmaskField`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_set_numbers(
    zone: *mut ZoneObject,
    field: u32,
    bodies: *const u64,
    body_count: usize,
    numbers: *const f32,
    number_count: usize,
) -> Status {
    call(|| unsafe {
        let bodies = rows("bodies", bodies, body_count)?;
        write(zone)?.set_numbers(field, bodies, rows("numbers", numbers, number_count)?)
    })
}

/// Changes the value `kind`, from 0 to 3, of bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_set_values(
    zone: *mut ZoneObject,
    kind: u32,
    bodies: *const u64,
    body_count: usize,
    values: *const f32,
    value_count: usize,
) -> Status {
    call(|| unsafe {
        let bodies = rows("bodies", bodies, body_count)?;
        write(zone)?.set_values(kind, bodies, rows("values", values, value_count)?)
    })
}

/// Puts bodies into groups of the kind `kind`, from 0 to 3. The group 0 is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_set_groups(
    zone: *mut ZoneObject,
    kind: u32,
    bodies: *const u64,
    body_count: usize,
    groups: *const u32,
    group_count: usize,
) -> Status {
    call(|| unsafe {
        let bodies = rows("bodies", bodies, body_count)?;
        write(zone)?.set_groups(kind, bodies, rows("groups", groups, group_count)?)
    })
}

/// Replaces a body's extra discs, as of a dragon or a ship: up to 32, or none. The body is hit once
/// if any of its discs is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_set_parts(
    zone: *mut ZoneObject,
    body: u64,
    parts: *const BodyPart,
    count: usize,
) -> Status {
    call(|| unsafe { write(zone)?.set_parts(body, rows("parts", parts, count)?) })
}

/// Writes a copy of each body: as it is, or as a cast with this `rewind_ns` sees it. A body that
/// did not exist at that time is a bad row. A rewind needs a history.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_get_bodies(
    zone: *const ZoneObject,
    bodies: *const u64,
    count: usize,
    rewind_ns: u64,
    copies: *mut Body,
) -> Status {
    call(|| unsafe {
        let copies = blank_rows("copies", copies, count)?;
        let bodies = rows("bodies", bodies, count)?;
        with_lent(zone, |lent| lent.get(bodies, rewind_ns, copies))
            .unwrap_or_else(|| read(zone)?.get_bodies(bodies, rewind_ns, copies))
    })
}

/// Gives the handle and id of every body, by slot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_list_bodies(
    zone: *const ZoneObject,
    results: *mut ResultsObject,
    bodies: *mut *const Hit,
    count: *mut usize,
) -> Status {
    call(|| unsafe {
        let answer = OutSlice::new("bodies", bodies, count)?;
        let mut results = write(results)?;
        read(zone)?.list_bodies(&mut results);
        answer.set(results.bodies());
        Ok(())
    })
}
