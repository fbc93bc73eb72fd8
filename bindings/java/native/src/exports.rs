// Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
//! The methods of `hitmask.Native`.
#![allow(unused_unsafe, reason = "a few of the functions are safe")]

use crate::word;
use hitmask_ffi::c::*;
use jni_sys::{JNIEnv, jclass};

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_insert(_: *mut JNIEnv, _: jclass, zone: i64, bodies: i64, count: i32, handles: i64) -> i32 {
    unsafe { hitmask_insert(zone as _, bodies as _, count as _, handles as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_remove(_: *mut JNIEnv, _: jclass, zone: i64, bodies: i64, count: i32) -> i32 {
    unsafe { hitmask_remove(zone as _, bodies as _, count as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_walk(_: *mut JNIEnv, _: jclass, zone: i64, bodies: i64, body_count: i32, positions: i64, position_count: i32) -> i32 {
    unsafe { hitmask_walk(zone as _, bodies as _, body_count as _, positions as _, position_count as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_teleport(_: *mut JNIEnv, _: jclass, zone: i64, bodies: i64, body_count: i32, positions: i64, position_count: i32) -> i32 {
    unsafe { hitmask_teleport(zone as _, bodies as _, body_count as _, positions as _, position_count as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_setLayers(_: *mut JNIEnv, _: jclass, zone: i64, bodies: i64, body_count: i32, layers: i64, layer_count: i32) -> i32 {
    unsafe { hitmask_set_layers(zone as _, bodies as _, body_count as _, layers as _, layer_count as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_setNumbers(_: *mut JNIEnv, _: jclass, zone: i64, field: i32, bodies: i64, body_count: i32, numbers: i64, number_count: i32) -> i32 {
    unsafe { hitmask_set_numbers(zone as _, field as _, bodies as _, body_count as _, numbers as _, number_count as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_setValues(_: *mut JNIEnv, _: jclass, zone: i64, kind: i32, bodies: i64, body_count: i32, values: i64, value_count: i32) -> i32 {
    unsafe { hitmask_set_values(zone as _, kind as _, bodies as _, body_count as _, values as _, value_count as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_setGroups(_: *mut JNIEnv, _: jclass, zone: i64, kind: i32, bodies: i64, body_count: i32, groups: i64, group_count: i32) -> i32 {
    unsafe { hitmask_set_groups(zone as _, kind as _, bodies as _, body_count as _, groups as _, group_count as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_setParts(_: *mut JNIEnv, _: jclass, zone: i64, body: i64, parts: i64, count: i32) -> i32 {
    unsafe { hitmask_set_parts(zone as _, body as _, parts as _, count as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_getBodies(_: *mut JNIEnv, _: jclass, zone: i64, bodies: i64, count: i32, rewind_ns: i64, copies: i64) -> i32 {
    unsafe { hitmask_get_bodies(zone as _, bodies as _, count as _, rewind_ns as _, copies as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_listBodies(_: *mut JNIEnv, _: jclass, zone: i64, results: i64, out: i64) -> i32 {
    unsafe { hitmask_list_bodies(zone as _, results as _, word(out, 0), word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_start(_: *mut JNIEnv, _: jclass, zone: i64, casts: i64, count: i32, extras: i64, extra_count: i32, handles: i64) -> i32 {
    unsafe { hitmask_start(zone as _, casts as _, count as _, extras as _, extra_count as _, handles as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_tick(_: *mut JNIEnv, _: jclass, zone: i64, now_ns: i64, results: i64, out: i64) -> i32 {
    unsafe { hitmask_tick(zone as _, now_ns as _, results as _, word(out, 0), word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_cancel(_: *mut JNIEnv, _: jclass, zone: i64, casts: i64, count: i32) -> i32 {
    unsafe { hitmask_cancel(zone as _, casts as _, count as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_cancelBy(_: *mut JNIEnv, _: jclass, zone: i64, caster: i64, out: i64) -> i32 {
    unsafe { hitmask_cancel_by(zone as _, caster as _, word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_steer(_: *mut JNIEnv, _: jclass, zone: i64, casts: i64, cast_count: i32, directions: i64, direction_count: i32) -> i32 {
    unsafe { hitmask_steer(zone as _, casts as _, cast_count as _, directions as _, direction_count as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_attach(_: *mut JNIEnv, _: jclass, zone: i64, cast: i64, body: i64) -> i32 {
    unsafe { hitmask_attach(zone as _, cast as _, body as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_putOut(_: *mut JNIEnv, _: jclass, zone: i64, cast: i64, body: i64, out: i64) -> i32 {
    unsafe { hitmask_put_out(zone as _, cast as _, body as _, word(out, 0)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_inside(_: *mut JNIEnv, _: jclass, zone: i64, cast: i64, results: i64, out: i64) -> i32 {
    unsafe { hitmask_inside(zone as _, cast as _, results as _, word(out, 0), word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_areasHolding(_: *mut JNIEnv, _: jclass, zone: i64, bodies: i64, count: i32, results: i64, out: i64) -> i32 {
    unsafe { hitmask_areas_holding(zone as _, bodies as _, count as _, results as _, word(out, 0), word(out, 2)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_watch(_: *mut JNIEnv, _: jclass, zone: i64, cast: i64, bodies: i64, count: i32) -> i32 {
    unsafe { hitmask_watch(zone as _, cast as _, bodies as _, count as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_getFlights(_: *mut JNIEnv, _: jclass, zone: i64, casts: i64, count: i32, flights: i64) -> i32 {
    unsafe { hitmask_get_flights(zone as _, casts as _, count as _, flights as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_listFlights(_: *mut JNIEnv, _: jclass, zone: i64, results: i64, out: i64) -> i32 {
    unsafe { hitmask_list_flights(zone as _, results as _, word(out, 0), word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_version(_: *mut JNIEnv, _: jclass) -> i32 {
    unsafe { hitmask_version() as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_message(_: *mut JNIEnv, _: jclass) -> i64 {
    unsafe { hitmask_message() as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_badRows(_: *mut JNIEnv, _: jclass, out: i64) -> i32 {
    unsafe { hitmask_bad_rows(word(out, 0), word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_query(_: *mut JNIEnv, _: jclass, zone: i64, casts: i64, count: i32, extras: i64, extra_count: i32, results: i64, out: i64) -> i32 {
    unsafe { hitmask_query(zone as _, casts as _, count as _, extras as _, extra_count as _, results as _, word(out, 0), word(out, 2)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_mask(_: *mut JNIEnv, _: jclass, zone: i64, cast: i64, extras: i64, extra_count: i32, results: i64, out: i64) -> i32 {
    unsafe { hitmask_mask(zone as _, cast as _, extras as _, extra_count as _, results as _, word(out, 0), word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_explain(_: *mut JNIEnv, _: jclass, zone: i64, cast: i64, extras: i64, extra_count: i32, bodies: i64, count: i32, verdicts: i64) -> i32 {
    unsafe { hitmask_explain(zone as _, cast as _, extras as _, extra_count as _, bodies as _, count as _, verdicts as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_outline(_: *mut JNIEnv, _: jclass, zone: i64, cast: i64, tolerance: f32, results: i64, out: i64) -> i32 {
    unsafe { hitmask_outline(zone as _, cast as _, tolerance as _, results as _, word(out, 0), word(out, 2), word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_outlineFlight(_: *mut JNIEnv, _: jclass, zone: i64, cast: i64, tolerance: f32, results: i64, out: i64) -> i32 {
    unsafe { hitmask_outline_flight(zone as _, cast as _, tolerance as _, results as _, word(out, 0), word(out, 2), word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_zoneRecord(_: *mut JNIEnv, _: jclass, zone: i64, length_ns: i64) -> i32 {
    unsafe { hitmask_zone_record(zone as _, length_ns as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_zoneRecording(_: *mut JNIEnv, _: jclass, zone: i64, out: i64) -> i32 {
    unsafe { hitmask_zone_recording(zone as _, word(out, 0)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_recordingBytes(_: *mut JNIEnv, _: jclass, recording: i64, results: i64, out: i64) -> i32 {
    unsafe { hitmask_recording_bytes(recording as _, results as _, word(out, 0), word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_recordingFree(_: *mut JNIEnv, _: jclass, recording: i64) -> i32 {
    unsafe { hitmask_recording_free(recording as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_skillsNew(_: *mut JNIEnv, _: jclass, out: i64) -> i32 {
    unsafe { hitmask_skills_new(word(out, 0)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_skillsFree(_: *mut JNIEnv, _: jclass, skills: i64) -> i32 {
    unsafe { hitmask_skills_free(skills as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_skillsDefine(_: *mut JNIEnv, _: jclass, skills: i64, kind: i32, name: i64, name_len: i32, meaning: i64) -> i32 {
    unsafe { hitmask_skills_define(skills as _, kind as _, name as _, name_len as _, meaning as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_skillsLoad(_: *mut JNIEnv, _: jclass, skills: i64, text: i64, text_len: i32, flags: i32) -> i32 {
    unsafe { hitmask_skills_load(skills as _, text as _, text_len as _, flags as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_skillsAddShape(_: *mut JNIEnv, _: jclass, skills: i64, name: i64, name_len: i32, parts: i64, part_count: i32, points: i64, point_count: i32, targeting: i64, out: i64) -> i32 {
    unsafe { hitmask_skills_add_shape(skills as _, name as _, name_len as _, parts as _, part_count as _, points as _, point_count as _, targeting as _, word(out, 0)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_skillsFind(_: *mut JNIEnv, _: jclass, skills: i64, name: i64, name_len: i32, out: i64) -> i32 {
    unsafe { hitmask_skills_find(skills as _, name as _, name_len as _, word(out, 0)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_skillsDescribe(_: *mut JNIEnv, _: jclass, skills: i64, number: i32, out: i64) -> i32 {
    unsafe { hitmask_skills_describe(skills as _, number as _, word(out, 0), word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_mapNew(_: *mut JNIEnv, _: jclass, walls: i64, count: i32, out: i64) -> i32 {
    unsafe { hitmask_map_new(walls as _, count as _, word(out, 0)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_mapWithMesh(_: *mut JNIEnv, _: jclass, walls: i64, wall_count: i32, vertices: i64, coordinate_count: i32, indices: i64, index_count: i32, first_id: i64, ids: i64, id_count: i32, layers: i64, layer_count: i32, clearance: f32, out: i64) -> i32 {
    unsafe { hitmask_map_with_mesh(walls as _, wall_count as _, vertices as _, coordinate_count as _, indices as _, index_count as _, first_id as _, ids as _, id_count as _, layers as _, layer_count as _, clearance as _, word(out, 0)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_mapFree(_: *mut JNIEnv, _: jclass, map: i64) -> i32 {
    unsafe { hitmask_map_free(map as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_wallsAroundTiles(_: *mut JNIEnv, _: jclass, tiles: i64, tile_count: i32, columns: i32, tile_size: f32, origin_x: f32, origin_y: f32, results: i64, out: i64) -> i32 {
    unsafe { hitmask_walls_around_tiles(tiles as _, tile_count as _, columns as _, tile_size as _, origin_x as _, origin_y as _, results as _, word(out, 0), word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_zoneSetMap(_: *mut JNIEnv, _: jclass, zone: i64, map: i64) -> i32 {
    unsafe { hitmask_zone_set_map(zone as _, map as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_addDoors(_: *mut JNIEnv, _: jclass, zone: i64, doors: i64, count: i32) -> i32 {
    unsafe { hitmask_add_doors(zone as _, doors as _, count as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_removeDoors(_: *mut JNIEnv, _: jclass, zone: i64, ids: i64, count: i32) -> i32 {
    unsafe { hitmask_remove_doors(zone as _, ids as _, count as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_listDoors(_: *mut JNIEnv, _: jclass, zone: i64, results: i64, out: i64) -> i32 {
    unsafe { hitmask_list_doors(zone as _, results as _, word(out, 0), word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_sees(_: *mut JNIEnv, _: jclass, zone: i64, lines: i64, count: i32, results: i64, seen: i64) -> i32 {
    unsafe { hitmask_sees(zone as _, lines as _, count as _, results as _, seen as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_firstWalls(_: *mut JNIEnv, _: jclass, zone: i64, lines: i64, count: i32, walls: i64) -> i32 {
    unsafe { hitmask_first_walls(zone as _, lines as _, count as _, walls as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_grounds(_: *mut JNIEnv, _: jclass, zone: i64, points: i64, count: i32, grounds: i64) -> i32 {
    unsafe { hitmask_grounds(zone as _, points as _, count as _, grounds as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_resultsNew(_: *mut JNIEnv, _: jclass, out: i64) -> i32 {
    unsafe { hitmask_results_new(word(out, 0)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_resultsFree(_: *mut JNIEnv, _: jclass, results: i64) -> i32 {
    unsafe { hitmask_results_free(results as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_zoneNew(_: *mut JNIEnv, _: jclass, skills: i64, out: i64) -> i32 {
    unsafe { hitmask_zone_new(skills as _, word(out, 0)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_zoneFree(_: *mut JNIEnv, _: jclass, zone: i64) -> i32 {
    unsafe { hitmask_zone_free(zone as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_zoneInfo(_: *mut JNIEnv, _: jclass, zone: i64, info: i64) -> i32 {
    unsafe { hitmask_zone_info(zone as _, info as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_zoneCounters(_: *mut JNIEnv, _: jclass, zone: i64, counters: i64) -> i32 {
    unsafe { hitmask_zone_counters(zone as _, counters as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_zoneCopy(_: *mut JNIEnv, _: jclass, zone: i64, source: i64) -> i32 {
    unsafe { hitmask_zone_copy(zone as _, source as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_zoneKeepHistory(_: *mut JNIEnv, _: jclass, zone: i64, length_ns: i64) -> i32 {
    unsafe { hitmask_zone_keep_history(zone as _, length_ns as _) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_zoneSave(_: *mut JNIEnv, _: jclass, zone: i64, results: i64, out: i64) -> i32 {
    unsafe { hitmask_zone_save(zone as _, results as _, word(out, 0), word(out, 1)) as _ }
}

#[unsafe(no_mangle)]
unsafe extern "system" fn Java_hitmask_Native_zoneRestore(_: *mut JNIEnv, _: jclass, skills: i64, map: i64, bytes: i64, count: i32, flags: i32, now_ns: i64, out: i64) -> i32 {
    unsafe { hitmask_zone_restore(skills as _, map as _, bytes as _, count as _, flags as _, now_ns as _, word(out, 0)) as _ }
}
