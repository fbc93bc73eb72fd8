//! Zones as a whole, and the object for their answers.

use super::last_error::call;
use super::objects::{
    MapObject, ResultsObject, SkillsObject, ZoneObject, create, free, read, write,
};
use super::pointers::{OutSlice, out, rows};
use crate::codes::Status;
use crate::rows::{Counters, ZoneInfo};
use crate::{Map, Results, Zone};

/// Makes an object for answers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_results_new(results: *mut *mut ResultsObject) -> Status {
    call(|| unsafe { create(results, || Ok(Results::default())) })
}

/// Frees the object and its answers; null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_results_free(results: *mut ResultsObject) -> Status {
    call(|| unsafe { free(results) })
}

/// Makes an empty zone that casts these skills, and those that are loaded into them later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_zone_new(
    skills: *const SkillsObject,
    zone: *mut *mut ZoneObject,
) -> Status {
    call(|| unsafe { create(zone, || Ok(Zone::new(&*read(skills)?))) })
}

/// Frees the zone with its bodies and casts; null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_zone_free(zone: *mut ZoneObject) -> Status {
    call(|| unsafe { free(zone) })
}

/// Writes a zone's times and counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_zone_info(zone: *const ZoneObject, info: *mut ZoneInfo) -> Status {
    call(|| unsafe {
        let info = out("info", info, ZoneInfo::default())?;
        *info = read(zone)?.info();
        Ok(())
    })
}

/// Writes a zone's size, and its work in the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_zone_counters(
    zone: *const ZoneObject,
    counters: *mut Counters,
) -> Status {
    call(|| unsafe {
        let counters = out("counters", counters, Counters::default())?;
        *counters = read(zone)?.counters();
        Ok(())
    })
}

/// Makes `zone` a copy of another zone, as for a rollback: its bodies, casts, clock, map and table of
/// skills. The handles of `source` hold in the copy, and the same calls then give the same handles.
/// Once its buffers have grown, the call allocates nothing. A zone that records goes on doing so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_zone_copy(
    zone: *mut ZoneObject,
    source: *const ZoneObject,
) -> Status {
    call(|| unsafe {
        write(zone)?.copy_from(&*read(source)?);
        Ok(())
    })
}

/// Sets how much history a zone keeps for rewound casts, from the next tick on: up to an hour, or 0
/// for none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_zone_keep_history(
    zone: *mut ZoneObject,
    length_ns: u64,
) -> Status {
    call(|| unsafe { write(zone)?.keep_history(length_ns) })
}

/// Gives a zone's whole state as bytes. Skills and the map are named, not copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_zone_save(
    zone: *const ZoneObject,
    results: *mut ResultsObject,
    bytes: *mut *const u8,
    count: *mut usize,
) -> Status {
    call(|| unsafe {
        let answer = OutSlice::new("bytes", bytes, count)?;
        let mut results = write(results)?;
        read(zone)?.save(&mut results)?;
        answer.set(results.bytes());
        Ok(())
    })
}

/// Makes a zone from a snapshot. The new zone gives the events that the saved one would have given,
/// bit for bit. `map` may be null for none, `flags` are `HitmaskRestore`, and without NEW_CLOCK
/// `now_ns` is 0.
///
/// All handles are new: find them by id and tag, with `hitmask_list_bodies` and
/// `hitmask_list_flights`. Slots stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hitmask_zone_restore(
    skills: *const SkillsObject,
    map: *const MapObject,
    bytes: *const u8,
    count: usize,
    flags: u32,
    now_ns: u64,
    zone: *mut *mut ZoneObject,
) -> Status {
    call(|| unsafe {
        create(zone, || {
            let map = if map.is_null() { Map::default() } else { read(map)?.clone() };
            Zone::restore(&*read(skills)?, &map, rows("bytes", bytes, count)?, flags, now_ns)
        })
    })
}
