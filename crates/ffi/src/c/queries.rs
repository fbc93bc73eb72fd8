//! Instant skills, and outlines.

use super::last_error::call;
use super::objects::{ResultsObject, ZoneObject, read, write};
use super::pointers::{OutSlice, address, blank_rows, out, row, rows};
use crate::codes::Status;
use crate::rows::{Cast, Extra, Hit, Point, Verdict};
use std::ptr;

/// Says whom instant skills hit, for one cast or a whole tick's. `offsets` has `count + 1` numbers:
/// the hits of cast `i` are `hits[offsets[i]]` up to `hits[offsets[i + 1]]`, in the skill's order.
/// A bad row has no hits; `hits` and `offsets` are also set after BAD_ROWS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_query(
    zone: *const ZoneObject,
    casts: *const Cast,
    count: usize,
    extras: *const Extra,
    extra_count: usize,
    results: *mut ResultsObject,
    hits: *mut *const Hit,
    offsets: *mut *const u32,
) -> Status {
    call(|| unsafe {
        let hits = out("hits", hits, ptr::null())?;
        let offsets = out("offsets", offsets, ptr::null())?;
        let mut results = write(results)?;
        let casts = rows("casts", casts, count)?;
        let outcome = read(zone)?.query(casts, rows("extras", extras, extra_count)?, &mut results);
        *hits = address(results.hits());
        *offsets = address(results.offsets());
        outcome
    })
}

/// Gives one query's answer as bits: bit `slot % 64` of word `slot / 64`, for every slot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_mask(
    zone: *const ZoneObject,
    cast: *const Cast,
    extras: *const Extra,
    extra_count: usize,
    results: *mut ResultsObject,
    words: *mut *const u64,
    count: *mut usize,
) -> Status {
    call(|| unsafe {
        let answer = OutSlice::new("words", words, count)?;
        let mut results = write(results)?;
        let extras = rows("extras", extras, extra_count)?;
        read(zone)?.mask(row("cast", cast)?, extras, &mut results)?;
        answer.set(results.words());
        Ok(())
    })
}

/// Writes why one query hits or misses each of these bodies. The call is meant for logs and tools,
/// and allocates. For a cast in flight, see `hitmask_watch`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_explain(
    zone: *const ZoneObject,
    cast: *const Cast,
    extras: *const Extra,
    extra_count: usize,
    bodies: *const u64,
    count: usize,
    verdicts: *mut Verdict,
) -> Status {
    call(|| unsafe {
        let verdicts = blank_rows("verdicts", verdicts, count)?;
        let cast = row("cast", cast)?;
        let extras = rows("extras", extras, extra_count)?;
        read(zone)?.explain(cast, extras, rows("bodies", bodies, count)?, verdicts)
    })
}

/// Gives the edge of any skill's shape at a cast's pose and scale, such as for a warning on the
/// ground: closed rings that stray from it by at most `tolerance`. `offsets` has `ring_count + 1`
/// numbers, as for hits. Outer rings run counter-clockwise and holes clockwise. The call allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_outline(
    zone: *const ZoneObject,
    cast: *const Cast,
    tolerance: f32,
    results: *mut ResultsObject,
    points: *mut *const Point,
    offsets: *mut *const u32,
    ring_count: *mut usize,
) -> Status {
    call(|| unsafe {
        let ring_count = out("ring_count", ring_count, 0)?;
        let points = out("points", points, ptr::null())?;
        let offsets = out("offsets", offsets, ptr::null())?;
        let mut results = write(results)?;
        read(zone)?.outline(row("cast", cast)?, tolerance, &mut results)?;
        *points = address(results.points());
        *offsets = address(results.rings());
        *ring_count = results.rings().len() - 1;
        Ok(())
    })
}

/// `hitmask_outline` for a cast in flight, as it stood at the last tick. The two calls share their
/// buffers in `results`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_outline_flight(
    zone: *const ZoneObject,
    cast: u64,
    tolerance: f32,
    results: *mut ResultsObject,
    points: *mut *const Point,
    offsets: *mut *const u32,
    ring_count: *mut usize,
) -> Status {
    call(|| unsafe {
        let ring_count = out("ring_count", ring_count, 0)?;
        let points = out("points", points, ptr::null())?;
        let offsets = out("offsets", offsets, ptr::null())?;
        let mut results = write(results)?;
        read(zone)?.outline_flight(cast, tolerance, &mut results)?;
        *points = address(results.points());
        *offsets = address(results.rings());
        *ring_count = results.rings().len() - 1;
        Ok(())
    })
}
