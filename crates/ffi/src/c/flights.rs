//! Casts over time.

use super::judged::lending;
use super::last_error::call;
use super::objects::{ResultsObject, ZoneObject, read, write};
use super::pointers::{OutSlice, address, blank_rows, out, rows};
use crate::Error;
use crate::codes::Status;
use crate::rows::{Cast, Event, Extra, Flight, Hit, Holder, Point};
use std::ffi::c_void;
use std::ptr;

/// A callback that returns a `HitmaskAnswer` for a hit that is about to happen. The event lacks
/// `x`, `y`, `distance` and `rewind_ns`, and is valid only during the callback. The callback must
/// return: no exception, and no `longjmp`.
pub type Judge = Option<unsafe extern "C" fn(context: *mut c_void, hit: *const Event) -> u32>;

/// Starts casts of any skill, each at its `time_ns` or else at the last tick, and writes a handle
/// for each. Later ticks report their events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_start(
    zone: *mut ZoneObject,
    casts: *const Cast,
    count: usize,
    extras: *const Extra,
    extra_count: usize,
    handles: *mut u64,
) -> Status {
    call(|| unsafe {
        let handles = blank_rows("handles", handles, count)?;
        let casts = rows("casts", casts, count)?;
        write(zone)?.start(casts, rows("extras", extras, extra_count)?, handles)
    })
}

/// Runs everything that is due up to `now_ns`, adds the tick to the history, and gives the events
/// in the order of their times. Call it once a tick, after moving the bodies. Any clock that does
/// not run backwards will do, up to 250 years. A tick that is refused has no events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_tick(
    zone: *mut ZoneObject,
    now_ns: u64,
    results: *mut ResultsObject,
    events: *mut *const Event,
    count: *mut usize,
) -> Status {
    call(|| unsafe {
        let answer = OutSlice::new("events", events, count)?;
        let mut results = write(results)?;
        let outcome = write(zone)?.tick(now_ns, &mut results);
        answer.set(results.events());
        outcome
    })
}

/// `hitmask_tick` with a callback that decides each hit, in the order of the events: a dodge does
/// not count toward a cap, and a shield stops a shot. The callback may call
/// `hitmask_get_bodies`; other calls on this zone or these results are BUSY. An unknown answer
/// counts as HIT, and makes the status of the finished tick BAD_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_tick_with(
    zone: *mut ZoneObject,
    now_ns: u64,
    judge: Judge,
    context: *mut c_void,
    results: *mut ResultsObject,
    events: *mut *const Event,
    count: *mut usize,
) -> Status {
    call(|| unsafe {
        let answer = OutSlice::new("events", events, count)?;
        let mut results = write(results)?;
        let judge = judge.ok_or_else(|| Error::argument("judge is null"))?;
        let outcome = write(zone)?.tick_with(now_ns, &mut results, |hit, bodies| {
            lending(zone, bodies, || judge(context, hit))
        });
        answer.set(results.events());
        outcome
    })
}

/// Ends casts as of the last tick; the next tick reports their exits and ends. A handle from
/// `hitmask_start` also ends all copies, and all skills that they have started.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_cancel(
    zone: *mut ZoneObject,
    casts: *const u64,
    count: usize,
) -> Status {
    call(|| unsafe { write(zone)?.cancel(rows("casts", casts, count)?) })
}

/// Cancels the casts of one caster, as a stun does, and gives their number. Casts of skills with
/// `passive = true` go on. A removed caster is refused only if it has no casts to cancel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_cancel_by(
    zone: *mut ZoneObject,
    caster: u64,
    count: *mut usize,
) -> Status {
    call(|| unsafe {
        let count = out("count", count, 0)?;
        *count = write(zone)?.cancel_by(caster)?;
        Ok(())
    })
}

/// Turns still or straight casts to face along these vectors, as of the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_steer(
    zone: *mut ZoneObject,
    casts: *const u64,
    cast_count: usize,
    directions: *const Point,
    direction_count: usize,
) -> Status {
    call(|| unsafe {
        let casts = rows("casts", casts, cast_count)?;
        write(zone)?.steer(casts, rows("directions", directions, direction_count)?)
    })
}

/// Makes a still cast or a wind-up follow a body, or with 0 stay where it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_attach(zone: *mut ZoneObject, cast: u64, body: u64) -> Status {
    call(|| unsafe { write(zone)?.attach(cast, body) })
}

/// Puts a body out of a shape with `rehit = "reentry"`, and gives 1 if it was inside. The next test
/// reports its exit, and then treats it as a body that was never inside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_put_out(
    zone: *mut ZoneObject,
    cast: u64,
    body: u64,
    was_inside: *mut u32,
) -> Status {
    call(|| unsafe {
        let was_inside = out("was_inside", was_inside, 0)?;
        *was_inside = write(zone)?.put_out(cast, body)?.into();
        Ok(())
    })
}

/// Gives the bodies inside a cast with `rehit = "reentry"`, in no order: those with a HIT event and
/// no EXIT yet. So the list may have bodies that were removed since. Any other cast is a CONFLICT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_inside(
    zone: *const ZoneObject,
    cast: u64,
    results: *mut ResultsObject,
    bodies: *mut *const Hit,
    count: *mut usize,
) -> Status {
    call(|| unsafe {
        let answer = OutSlice::new("bodies", bodies, count)?;
        let mut results = write(results)?;
        read(zone)?.inside(cast, &mut results)?;
        answer.set(results.inside());
        Ok(())
    })
}

/// Gives the casts that have each of these bodies inside: with views, who sees it. `offsets` has
/// `count + 1` numbers: those of body `i` are `holders[offsets[i]]` up to
/// `holders[offsets[i + 1]]`, in no order. A body that is gone is a bad row only if no area still
/// holds it. A bad row has no holders; `holders` and `offsets` are also set after BAD_ROWS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_areas_holding(
    zone: *const ZoneObject,
    bodies: *const u64,
    count: usize,
    results: *mut ResultsObject,
    holders: *mut *const Holder,
    offsets: *mut *const u32,
) -> Status {
    call(|| unsafe {
        let holders = out("holders", holders, ptr::null())?;
        let offsets = out("offsets", offsets, ptr::null())?;
        let mut results = write(results)?;
        let outcome = read(zone)?.areas_holding(rows("bodies", bodies, count)?, &mut results);
        *holders = address(results.holders());
        *offsets = address(results.holder_offsets());
        outcome
    })
}

/// Asks why a cast misses these bodies: from now on, each of its tests reports a MISS for each body
/// that it does not hit. The call is meant for logs and tools, and allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_watch(
    zone: *mut ZoneObject,
    cast: u64,
    bodies: *const u64,
    count: usize,
) -> Status {
    call(|| unsafe { write(zone)?.watch(cast, rows("bodies", bodies, count)?) })
}

/// Writes where each of these casts is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_get_flights(
    zone: *const ZoneObject,
    casts: *const u64,
    count: usize,
    flights: *mut Flight,
) -> Status {
    call(|| unsafe {
        let flights = blank_rows("flights", flights, count)?;
        read(zone)?.get_flights(rows("casts", casts, count)?, flights)
    })
}

/// Gives every cast that has not ended, in no order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_list_flights(
    zone: *const ZoneObject,
    results: *mut ResultsObject,
    flights: *mut *const Flight,
    count: *mut usize,
) -> Status {
    call(|| unsafe {
        let answer = OutSlice::new("flights", flights, count)?;
        let mut results = write(results)?;
        read(zone)?.list_flights(&mut results);
        answer.set(results.flights());
        Ok(())
    })
}
