//! Any rows, codes and handles through the C interface: each call gives a status with a message,
//! and none has had to catch a panic.
#![no_main]

#[allow(dead_code)]
mod recipe;

use arbitrary::Arbitrary;
use hitmask_ffi::bytemuck::{self, Pod};
use hitmask_ffi::c::*;
use hitmask_ffi::codes::Status;
use hitmask_ffi::rows::{Body, Cast};
use recipe::Number;
use std::ffi::CStr;
use std::ptr::{null, null_mut};

const SKILLS: &str = r#"
nova = { shape = "circle", radius = 5, walls = "block", max_targets = 1, hops = 2, hop_range = 9 }
beam = { shape = "rect", width = 1, same_group = ["party"], order = "lowest", order_by = "hp" }
bolt = { shape = "circle", radius = 1, motion = "straight", speed = 30, range = 40, walls = "bounce", bounces = 3 }
aura = { shape = "circle", radius = 9, duration_ms = 900, rehit = "reentry", at = "caster", follow = true }
dart = { shape = "circle", radius = 1, motion = "homing", speed = 20, range = 50, copies = 2, then = [{ skill = "nova", on = "end" }] }
"#;

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Value {
    Code(u8),
    Float(Number),
    Milliseconds(u16),
    /// One that an earlier call gave, of a body or of a cast.
    Handle(u8),
    Any(u64),
}

/// Zeros, but for some values at so many times four bytes.
type Row = Vec<(u8, Value)>;

#[derive(Arbitrary, Debug)]
struct Call {
    function: u8,
    values: [Value; 2],
    columns: [Vec<Row>; 2],
}

struct World {
    skills: *mut SkillsObject,
    map: *mut MapObject,
    zone: *mut ZoneObject,
    results: *mut ResultsObject,
    handles: Vec<u64>,
}

fn check(status: Status) -> bool {
    let message = unsafe { CStr::from_ptr(hitmask_message()) };
    assert_ne!(status, Status::Panic, "{message:?}");
    assert!(status == Status::Ok || !message.is_empty());
    status == Status::Ok
}

impl World {
    unsafe fn new() -> Self {
        let (mut skills, mut zone, mut results) = (null_mut(), null_mut(), null_mut());
        let mut handles = vec![0; 4];
        let bodies = [1, 2, 3, 4].map(|id| Body { id, x: 3.0 * id as f32, ..Body::default() });
        let statuses = unsafe {
            [
                hitmask_skills_new(&mut skills),
                hitmask_skills_define(skills, 2, c"party".as_ptr(), 5, 0),
                hitmask_skills_define(skills, 3, c"hp".as_ptr(), 2, 0),
                hitmask_skills_load(skills, SKILLS.as_ptr().cast(), SKILLS.len(), 0),
                hitmask_zone_new(skills, &mut zone),
                hitmask_results_new(&mut results),
                hitmask_insert(zone, bodies.as_ptr(), 4, handles.as_mut_ptr()),
            ]
        };
        assert!(statuses.into_iter().all(check));
        Self { skills, map: null_mut(), zone, results, handles }
    }

    fn bits(&self, value: Value) -> u64 {
        match value {
            Value::Code(code) => (code % 16).into(),
            Value::Float(number) => number.get().to_bits().into(),
            Value::Milliseconds(time) => u64::from(time) * 1_000_000,
            Value::Handle(which) => self.handles[usize::from(which) % self.handles.len()],
            Value::Any(bits) => bits,
        }
    }

    fn rows<T: Pod>(&self, rows: &[Row]) -> Vec<T> {
        let build = |values: &Row| {
            let mut row = T::zeroed();
            for &(word, value) in values {
                let place = bytemuck::bytes_of_mut(&mut row).iter_mut();
                let bytes = self.bits(value).to_le_bytes().into_iter();
                place
                    .skip(4 * usize::from(word) % size_of::<T>())
                    .zip(bytes)
                    .for_each(|(to, byte)| *to |= byte);
            }
            row
        };
        rows.iter().map(build).collect()
    }

    unsafe fn call(&mut self, Call { function, values, columns: [first, second] }: &Call) {
        let Self { skills, zone, results, .. } = *self;
        let ([a, b], n, m) = (values.map(|value| self.bits(value)), first.len(), second.len());
        let (code, float, mut handles) = (a as u32, f32::from_bits(b as u32), vec![0; n]);
        // Each lasts until the end of the call that it is an argument of.
        macro_rules! rows {
            ($column:expr) => {
                self.rows($column).as_mut_ptr()
            };
        }
        let cast = self.rows::<Cast>(first).first().copied().unwrap_or_default();
        let is_done = check(unsafe {
            match function % 32 {
                0 => hitmask_insert(zone, rows!(first), n, handles.as_mut_ptr()),
                1 => hitmask_start(zone, rows!(first), n, rows!(second), m, handles.as_mut_ptr()),
                2 => hitmask_remove(zone, rows!(first), n),
                3 => hitmask_walk(zone, rows!(first), n, rows!(second), m),
                4 => hitmask_teleport(zone, rows!(first), n, rows!(second), m),
                5 => hitmask_set_layers(zone, rows!(first), n, rows!(second), m),
                6 => hitmask_set_numbers(zone, code, rows!(first), n, rows!(second), m),
                7 => hitmask_set_values(zone, code, rows!(first), n, rows!(second), m),
                8 => hitmask_set_groups(zone, code, rows!(first), n, rows!(second), m),
                9 => hitmask_set_parts(zone, a, rows!(first), n),
                10 => hitmask_get_bodies(zone, rows!(first), n, a, rows!(first)),
                11 => hitmask_tick(zone, a, results, &mut null(), &mut 0),
                12 => hitmask_cancel(zone, rows!(first), n),
                13 => hitmask_cancel_by(zone, a, &mut 0),
                14 => hitmask_steer(zone, rows!(first), n, rows!(second), m),
                15 => hitmask_attach(zone, a, b),
                16 => hitmask_put_out(zone, a, b, &mut 0),
                17 => hitmask_watch(zone, a, rows!(first), n),
                18 => hitmask_get_flights(zone, rows!(first), n, rows!(first)),
                19 => hitmask_query(
                    zone,
                    rows!(first),
                    n,
                    rows!(second),
                    m,
                    results,
                    &mut null(),
                    &mut null(),
                ),
                20 => hitmask_mask(zone, &cast, rows!(second), m, results, &mut null(), &mut 0),
                21 => hitmask_explain(zone, &cast, null(), 0, rows!(second), m, rows!(second)),
                22 => {
                    hitmask_outline(zone, &cast, float, results, &mut null(), &mut null(), &mut 0)
                }
                23 => hitmask_outline_flight(
                    zone,
                    a,
                    float,
                    results,
                    &mut null(),
                    &mut null(),
                    &mut 0,
                ),
                24 if n > 0 => {
                    let (name, parts) = (c"built".as_ptr(), &first[1..]);
                    hitmask_skills_add_shape(
                        skills,
                        name,
                        5,
                        rows!(parts),
                        n - 1,
                        rows!(second),
                        m,
                        rows!(first),
                        &mut 0,
                    )
                }
                25 => {
                    check(hitmask_map_free(self.map));
                    check(hitmask_map_new(rows!(first), n, &mut self.map));
                    hitmask_zone_set_map(zone, self.map)
                }
                26 => hitmask_add_doors(zone, rows!(first), n),
                27 => hitmask_remove_doors(zone, rows!(first), n),
                28 => {
                    check(hitmask_sees(zone, rows!(first), n, results, rows!(first)));
                    hitmask_first_walls(zone, rows!(first), n, rows!(first))
                }
                29 => hitmask_walls_around_tiles(
                    rows!(first),
                    n,
                    a as usize,
                    float,
                    float,
                    0.0,
                    results,
                    &mut null(),
                    &mut 0,
                ),
                30 => hitmask_zone_keep_history(zone, a),
                _ => self.restart(code % 8, b),
            }
        });
        if is_done && function % 32 < 2 {
            self.handles.extend(handles);
        }
    }

    /// Goes on in a restored zone, to which all handles are stale until they are listed.
    unsafe fn restart(&mut self, flags: u32, now: u64) -> Status {
        let (mut bytes, mut bodies, mut count, mut zone) = (null(), null(), 0, null_mut());
        unsafe {
            assert!(check(hitmask_zone_save(self.zone, self.results, &mut bytes, &mut count)));
            let status =
                hitmask_zone_restore(self.skills, self.map, bytes, count, flags, now, &mut zone);
            if status == Status::Ok {
                check(hitmask_zone_free(std::mem::replace(&mut self.zone, zone)));
                check(hitmask_list_bodies(zone, self.results, &mut bodies, &mut count));
                self.handles.extend((0..count).map(|row| (*bodies.add(row)).body));
            }
            status
        }
    }
}

libfuzzer_sys::fuzz_target!(|calls: Vec<Call>| unsafe {
    let mut world = World::new();
    calls.iter().take(40).for_each(|call| world.call(call));
    assert!(check(hitmask_zone_free(world.zone)) && check(hitmask_map_free(world.map)));
    assert!(check(hitmask_results_free(world.results)) && check(hitmask_skills_free(world.skills)));
});
