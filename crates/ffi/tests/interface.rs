//! The exported functions, called as C would call them.
#![allow(unsafe_code)]

use hitmask_ffi::c::*;
use hitmask_ffi::codes::{self, EventKind, Given, Reason, Status};
use hitmask_ffi::rows::*;
use hitmask_ffi::{Guarded, catch_panic};
use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};

const SKILLS: &str = r#"
nova = { shape = "circle", radius = 5, order = "id" }
heal = { shape = "circle", radius = 50, same_group = ["party"], order = "lowest", order_by = "hp" }
arrow = { shape = "circle", radius = 0.5, motion = "straight", speed = 10, range = 20 }
aura = { shape = "circle", radius = 3, duration_ms = 9000, rehit = "reentry" }
"#;
const NOVA: u32 = 1;
const HEAL: u32 = 2;
const ARROW: u32 = 3;
const AURA: u32 = 4;
const SECOND: u64 = 1_000_000_000;

macro_rules! ok {
    ($call:expr) => {
        assert_eq!(unsafe { $call }, Status::Ok, "{}", message())
    };
}

macro_rules! refused {
    ($call:expr, $status:ident, $words:expr) => {
        assert_eq!(unsafe { $call }, Status::$status, "{}", message());
        assert!(message().contains($words), "{}", message());
    };
}

/// The rows that a call lends through its last two arguments.
macro_rules! lent {
    ($function:ident($($argument:expr),*)) => {{
        let (mut first, mut count) = (null(), 0);
        ok!($function($($argument,)* &mut first, &mut count));
        view(first, count)
    }};
}

fn view<'a, T>(first: *const T, count: usize) -> &'a [T] {
    if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(first, count) } }
}

fn message() -> String {
    unsafe { CStr::from_ptr(hitmask_message()) }.to_str().unwrap().into()
}

fn bad_rows() -> Vec<(u32, u32)> {
    lent!(hitmask_bad_rows()).iter().map(|row| (row.index, row.status)).collect()
}

fn cast(skill: u32) -> Cast {
    Cast { skill, given: Given::Position as u32, ..Cast::default() }
}

/// The bodies 1 to 4 stand at x = 2, 4, 6 and 8. The odd ones are in party 1, the even in party 2.
struct World {
    skills: *mut SkillsObject,
    zone: *mut ZoneObject,
    results: *mut ResultsObject,
    bodies: [u64; 4],
}

impl World {
    fn new() -> Self {
        let mut w =
            Self { skills: null_mut(), zone: null_mut(), results: null_mut(), bodies: [0; 4] };
        ok!(hitmask_skills_new(&mut w.skills));
        ok!(hitmask_skills_define(w.skills, 2, c"party".as_ptr(), 5, 1));
        ok!(hitmask_skills_define(w.skills, 3, c"hp".as_ptr(), 2, 0));
        assert_eq!(w.load(SKILLS), Status::Ok, "{}", message());
        ok!(hitmask_zone_new(w.skills, &mut w.zone));
        ok!(hitmask_results_new(&mut w.results));
        let rows = [1, 2, 3, 4].map(|id: u32| Body {
            id: id.into(),
            x: 2.0 * id as f32,
            groups: [0, 2 - id % 2, 0, 0],
            values: [100.0 - id as f32, 0.0, 0.0, 0.0],
            ..Body::default()
        });
        ok!(hitmask_insert(w.zone, rows.as_ptr(), 4, w.bodies.as_mut_ptr()));
        w
    }

    fn load(&self, text: &str) -> Status {
        unsafe { hitmask_skills_load(self.skills, text.as_ptr().cast(), text.len(), 0) }
    }

    fn batch(&self, casts: &[Cast], extras: &[Extra]) -> (Status, &[Hit], &[u32]) {
        let (mut hits, mut offsets, zone, results) = (null(), null(), self.zone, self.results);
        let (first, count, lists, len) =
            (casts.as_ptr(), casts.len(), extras.as_ptr(), extras.len());
        let status = unsafe {
            hitmask_query(zone, first, count, lists, len, results, &mut hits, &mut offsets)
        };
        let offsets = view(offsets, count + 1);
        (status, view(hits, offsets[count] as usize), offsets)
    }

    fn ids(&self, cast: Cast, extras: &[Extra]) -> Vec<u64> {
        let (status, hits, _) =
            self.batch(&[Cast { extra_count: extras.len() as u32, ..cast }], extras);
        assert_eq!(status, Status::Ok, "{}", message());
        hits.iter().map(|hit| hit.id).collect()
    }

    fn start(&self, cast: Cast) -> u64 {
        let mut handle = 0;
        ok!(hitmask_start(self.zone, &cast, 1, null(), 0, &mut handle));
        handle
    }

    fn tick(&self, now: u64) -> &[Event] {
        lent!(hitmask_tick(self.zone, now, self.results))
    }

    fn story(&self, now: u64) -> Vec<(u32, u64)> {
        self.tick(now).iter().map(|event| (event.kind, event.id)).collect()
    }
}

impl Drop for World {
    fn drop(&mut self) {
        ok!(hitmask_skills_free(self.skills));
        ok!(hitmask_zone_free(self.zone));
        ok!(hitmask_results_free(self.results));
    }
}

#[test]
fn a_batch_skips_its_bad_rows_and_answers_the_rest() {
    let (w, other) = (World::new(), World::new());
    ok!(hitmask_remove(w.zone, &w.bodies[3], 1));
    let bad = [
        (cast(0), Status::NoSuchSkill),
        (cast(ARROW), Status::Conflict),
        (cast(HEAL), Status::NoCaster),
        (Cast { x: f32::NAN, ..cast(NOVA) }, Status::BadValue),
        (Cast { caster: w.bodies[3], ..cast(NOVA) }, Status::NoSuchBody),
        (Cast { caster: other.bodies[0], ..cast(NOVA) }, Status::NoSuchBody),
        (Cast { caster: u64::MAX, ..cast(NOVA) }, Status::NoSuchBody),
        (Cast { any_of: 1, ..cast(NOVA) }, Status::BadArgument),
        (Cast { given: 1 << 30, ..cast(NOVA) }, Status::BadArgument),
        (Cast { reserved: 1, ..cast(NOVA) }, Status::BadArgument),
        (Cast { extra_count: 1, ..cast(NOVA) }, Status::BadArgument),
    ];
    for (row, why) in bad {
        let (status, hits, offsets) = w.batch(&[cast(NOVA), row, cast(NOVA)], &[]);
        assert_eq!((status, offsets), (Status::BadRows, &[0, 2, 2, 4][..]));
        assert_eq!(hits[3], Hit { body: w.bodies[1], id: 2 });
        assert_eq!(bad_rows(), [(1, why as u32)], "{}", message());
    }
}

#[test]
fn a_cast_adds_filters_groups_and_a_cap() {
    let w = World::new();
    let party = |value| Extra { kind: codes::ExtraKind::Group as u32, index: 1, value };
    let except = Extra { kind: codes::ExtraKind::Except as u32, index: 0, value: w.bodies[2] };
    assert_eq!(w.ids(Cast { caster: w.bodies[0], ..cast(HEAL) }, &[]), [3]);
    assert_eq!(w.ids(cast(HEAL), &[party(2)]), [4, 2]);
    assert_eq!(w.ids(cast(HEAL), &[party(2), except, party(1)]), [4, 2, 1]);
    ok!(hitmask_set_values(w.zone, 0, &w.bodies[1], 1, &1.0, 1));
    ok!(hitmask_set_groups(w.zone, 1, &w.bodies[0], 1, &2, 1));
    let two = Cast {
        given: Given::Position as u32 | Given::MaxTargets as u32,
        max_targets: 2,
        ..cast(HEAL)
    };
    assert_eq!(w.ids(two, &[party(2)]), [2, 4]);
    assert_eq!(w.ids(Cast { given: Given::AnyOf as u32, ..cast(NOVA) }, &[]), [0; 0]);
    assert_eq!(w.ids(Cast { scale: 0.5, ..cast(NOVA) }, &[]), [1]);
    assert_eq!(lent!(hitmask_mask(w.zone, &cast(NOVA), null(), 0, w.results)), [0b11]);
}

#[test]
fn a_bulk_write_names_its_bad_rows() {
    let (w, mut copies) = (World::new(), [Body::default(); 2]);
    let bodies = [w.bodies[0], 0, w.bodies[1], u64::MAX];
    let to = [30.0, 1.0, f32::NAN, 1.0].map(|x| Point { x, y: 0.0 });
    refused!(hitmask_walk(w.zone, bodies.as_ptr(), 4, to.as_ptr(), 3), UnequalLengths, "has 3");
    assert_eq!(w.ids(cast(NOVA), &[]), [1, 2]);
    for write in [hitmask_walk, hitmask_teleport] {
        refused!(write(w.zone, bodies.as_ptr(), 4, to.as_ptr(), 4), BadRows, "row 1 and 2 more");
        assert_eq!(bad_rows(), [(1, 6), (2, 3), (3, 6)]);
    }
    refused!(
        hitmask_get_bodies(w.zone, bodies.as_ptr(), 2, 0, copies.as_mut_ptr()),
        BadRows,
        "row 1"
    );
    assert_eq!((copies[0].x, copies[0].values[0], copies[1]), (30.0, 99.0, Body::default()));

    let (mut many, mut handles) = (vec![Body::default(); 300], [1; 300]);
    many[7].radius = -1.0;
    refused!(
        hitmask_insert(w.zone, many.as_ptr(), 300, handles.as_mut_ptr()),
        BadRows,
        "radius is -1"
    );
    assert_eq!((handles[7], lent!(hitmask_list_bodies(w.zone, w.results)).len()), (0, 303));
}

#[test]
fn bad_pointers_and_codes_are_refused() {
    let (w, words) = (World::new(), [0_u64; 2]);
    let body = &raw const words;
    refused!(hitmask_remove(null_mut(), body.cast(), 1), BadArgument, "zone is null");
    refused!(hitmask_remove(w.zone, null(), 1), BadArgument, "bodies is null");
    refused!(hitmask_remove(w.zone, body.byte_add(1).cast(), 1), BadArgument, "not aligned");
    refused!(hitmask_remove(w.zone, body.cast(), usize::MAX), TooMany, "too many");
    refused!(hitmask_tick(w.zone, 0, w.results, null_mut(), &mut 0), BadArgument, "events is null");
    refused!(hitmask_set_numbers(w.zone, 9, null(), 0, null(), 0), BadArgument, "field is 9");
    refused!(hitmask_skills_find(w.skills, c"\xff".as_ptr(), 1, &mut 0), BadArgument, "UTF-8");
    refused!(hitmask_skills_define(w.skills, 3, c"hp".as_ptr(), 2, 1), Conflict, "stands for 0");
    ok!(hitmask_remove(w.zone, null(), 0));
    ok!(hitmask_zone_free(null_mut()));
}

#[test]
fn names_match_whatever_their_case_spaces_or_unicode_form() {
    let skills = hitmask_ffi::Skills::default();
    let kinds =
        [codes::Name::Layer, codes::Name::GroupKind, codes::Name::Value, codes::Name::WallLayer];
    for kind in kinds {
        skills.define(kind as u32, "Caf\u{E9} noir", 1).unwrap();
        skills.define(kind as u32, "caf\u{E9}  NOIR", 1).unwrap();
        let error = skills.define(kind as u32, "CAF\u{C9} noir", 2).unwrap_err();
        assert_eq!(error.status(), Status::Conflict);
    }
    let file = r#"
        [Nova]
        shape = "circle"
        radius = 5
        any_of = ["NAME"]
        same_group = ["NAME"]
        order = "lowest"
        order_by = "NAME"
        wall_layers = ["NAME"]
    "#;
    skills.load(file.replace("NAME", "CAFE\u{301}\u{A0}Noir").as_bytes(), 0).unwrap();
    assert!(skills.load(file.replace("NAME", "cafe noir").as_bytes(), 0).is_err());

    // The names of skills must match exactly, as in the library.
    assert_eq!(skills.find("Nova"), Ok(1));
    assert_eq!(skills.find("nova").unwrap_err().to_string(), "no skill is named `nova`");
}

#[test]
fn a_reload_keeps_numbers_and_casts_in_flight() {
    let (mut w, mut name, mut flags) = (World::new(), null(), 0);
    w.start(cast(ARROW));
    w.tick(0);
    assert_eq!(w.load("new = { shape = 'circle', radius = 1 }\nbad = {}"), Status::BadSkill);
    refused!(hitmask_skills_describe(w.skills, 5, &mut name, &mut flags), NoSuchSkill, "5");
    let (one, seven) = ("{ shape = 'circle', radius = 1 }", "{ shape = 'circle', radius = 7 }");
    assert_eq!(w.load(&format!("zap = {one}\narrow = {one}\nnova = {seven}")), Status::Ok);
    ok!(hitmask_skills_describe(w.skills, 5, &mut name, &mut flags));
    assert_eq!((unsafe { CStr::from_ptr(name) }, flags), (c"zap", 1));
    assert_eq!(w.ids(cast(NOVA), &[]).len(), 3);

    let (bytes, old) = (lent!(hitmask_zone_save(w.zone, w.results)), World::new());
    let restore = |skills, len, flags, now, zone| unsafe {
        hitmask_zone_restore(skills, null(), bytes.as_ptr(), len, flags, now, zone)
    };
    ok!(hitmask_zone_free(w.zone));
    assert_eq!(restore(w.skills, bytes.len(), 0, 0, &raw mut w.zone), Status::SnapshotMismatch);
    assert_eq!(restore(old.skills, 20, 0, 0, &raw mut w.zone), Status::BadSnapshot);
    assert_eq!(restore(old.skills, bytes.len(), 1, SECOND, &raw mut w.zone), Status::Ok);
    assert_eq!(w.story(SECOND * 3 / 2), [(1, 1), (1, 2)]);
}

#[test]
fn a_zone_is_saved_right_after_a_restore_that_cancelled_casts() {
    let mut w = World::new();
    w.start(cast(ARROW));
    w.tick(0);
    assert_eq!(w.load("arrow = { shape = 'circle', radius = 1 }"), Status::Ok);
    for flags in [codes::Restore::CancelChangedSkills as u32, 0] {
        let bytes = lent!(hitmask_zone_save(w.zone, w.results));
        ok!(hitmask_zone_free(w.zone));
        ok!(hitmask_zone_restore(
            w.skills,
            null(),
            bytes.as_ptr(),
            bytes.len(),
            flags,
            0,
            &mut w.zone
        ));
    }
    let ends = w.tick(SECOND).iter().map(|event| (event.skill, event.reason));
    assert_eq!(Vec::from_iter(ends), [(ARROW, codes::Ending::Cancelled as u32)]);
}

#[test]
fn shapes_in_code_have_holes_and_outlines() {
    let (w, mut number) = (World::new(), 0);
    let square = |r: f32| [(-r, -r), (r, -r), (r, r), (-r, r)].map(|(x, y)| Point { x, y });
    let points = [square(7.0), square(3.0)].concat();
    let parts = [10, 11].map(|kind| ShapePart { kind, corners: 4, ..ShapePart::default() });
    let rules = Targeting { order: codes::Order::Farthest as u32, ..Targeting::default() };
    let mut add = |parts: &[ShapePart], corners| unsafe {
        let (name, first, len, points) =
            (c"moat".as_ptr(), parts.as_ptr(), parts.len(), points.as_ptr());
        hitmask_skills_add_shape(
            w.skills,
            name,
            4,
            first,
            len,
            points,
            corners,
            &rules,
            &mut number,
        )
    };
    assert_eq!(add(&parts, 7), Status::BadArgument);
    assert_eq!(add(&parts[1..], 4), Status::BadArgument);
    assert_eq!(add(&[ShapePart { width: 1.0, ..parts[0] }], 4), Status::BadSkill);
    assert_eq!(add(&parts, 8), Status::Ok);
    assert_eq!(w.ids(cast(number), &[]), [3, 2]);
    let (mut edge, mut ends, mut rings) = (null(), null(), 0);
    ok!(hitmask_outline(w.zone, &cast(number), 0.1, w.results, &mut edge, &mut ends, &mut rings));
    assert_eq!(view(ends, rings + 1), [0, 4, 8]);
    assert!(view(edge, 8).iter().all(|point| points.contains(point)));
}

#[test]
fn walls_hide_bodies_and_explain_says_so() {
    let (w, mut map, mut verdicts) = (World::new(), null_mut(), [Verdict::default(); 4]);
    let walls = lent!(hitmask_walls_around_tiles(&1, 1, 1, 1.0, 2.5, -0.5, w.results));
    ok!(hitmask_map_new(walls.as_ptr(), walls.len(), &mut map));
    ok!(hitmask_zone_set_map(w.zone, map));
    ok!(hitmask_map_free(map));
    let broken = [walls[0], Wall { x1: f32::NAN, ..walls[0] }, walls[0]];
    refused!(hitmask_map_new(broken.as_ptr(), 3, &mut map), BadValue, "row 1: x1 is NaN");
    ok!(hitmask_explain(
        w.zone,
        &cast(NOVA),
        null(),
        0,
        w.bodies.as_ptr(),
        4,
        verdicts.as_mut_ptr()
    ));
    let reasons = [Reason::Hit, Reason::Hidden, Reason::Outside, Reason::Outside];
    assert_eq!(verdicts.map(|verdict| verdict.reason), reasons.map(|reason| reason as u32));
    assert!(verdicts[3].text.starts_with(b"outside by 3\0"));

    let door = Wall { id: 9, x1: 1.0, y1: -1.0, x2: 1.0, y2: 1.0, ..Wall::default() };
    ok!(hitmask_add_doors(w.zone, &door, 1));
    assert_eq!(lent!(hitmask_list_doors(w.zone, w.results)), [door]);
    let lines = [2.0, f32::NAN, -2.0].map(|x2| Line { x2, ..Line::default() });
    let (mut seen, mut met) = ([7; 3], WallHit::default());
    refused!(hitmask_sees(w.zone, lines.as_ptr(), 3, w.results, seen.as_mut_ptr()), BadRows, "NaN");
    ok!(hitmask_first_walls(w.zone, &lines[0], 1, &mut met));
    assert_eq!((seen, met.wall, met.distance), ([0, 0, 1], 9, 1.0));
}

#[test]
fn casts_are_listed_steered_watched_and_cancelled() {
    let (w, mut flight, mut count, mut was_inside) = (World::new(), Flight::default(), 0, 0);
    let (arrow, aura) = (w.start(Cast { caster: w.bodies[3], ..cast(ARROW) }), w.start(cast(AURA)));
    ok!(hitmask_watch(w.zone, aura, &w.bodies[1], 1));
    assert_eq!(w.story(0), [(EventKind::Hit as u32, 1), (EventKind::Miss as u32, 2)]);
    ok!(hitmask_put_out(w.zone, aura, w.bodies[0], &mut was_inside));
    ok!(hitmask_attach(w.zone, aura, w.bodies[2]));
    ok!(hitmask_steer(w.zone, &arrow, 1, &Point { x: 0.0, y: 1.0 }, 1));
    w.tick(SECOND);
    ok!(hitmask_get_flights(w.zone, &arrow, 1, &mut flight));
    assert_eq!((was_inside, flight.x, flight.y), (1, 0.0, 10.0));
    assert!(lent!(hitmask_list_flights(w.zone, w.results)).iter().any(|cast| cast.x == 6.0));
    let (mut edge, mut ends, mut rings) = (null(), null(), 0);
    ok!(hitmask_outline_flight(w.zone, arrow, 0.1, w.results, &mut edge, &mut ends, &mut rings));
    assert_eq!((rings, view(edge, 1)[0].y), (1, 9.5));

    ok!(hitmask_cancel_by(w.zone, w.bodies[3], &mut count));
    ok!(hitmask_cancel(w.zone, &aura, 1));
    let ends = w.tick(2 * SECOND).iter().filter(|event| event.kind == EventKind::End as u32);
    assert_eq!((count, Vec::from_iter(ends.map(|end| end.reason))), (1, vec![7, 7]));
    refused!(hitmask_cancel(w.zone, &aura, 1), BadRows, "has ended");
    refused!(hitmask_tick(w.zone, 0, w.results, &mut null(), &mut count), TickRunsBackwards, "2s");
    let mut info = ZoneInfo::default();
    ok!(hitmask_zone_info(w.zone, &mut info));
    assert_eq!((info.last_tick_ns, info.bodies, info.casts), (2 * SECOND, 4, 0));
}

#[test]
fn a_judge_has_its_say_but_cannot_call_back() {
    unsafe extern "C" fn judge(zone: *mut c_void, hit: *const Event) -> u32 {
        refused!(hitmask_remove(zone.cast(), null(), 0), Busy, "in use");
        refused!(hitmask_zone_free(zone.cast()), Busy, "in use");
        [1, 0, 2][unsafe { (*hit).id } as usize - 1]
    }
    let w = World::new();
    w.start(cast(ARROW));
    let events = lent!(hitmask_tick_with(w.zone, SECOND, Some(judge), w.zone.cast(), w.results));
    assert!(events.iter().map(|event| (event.id, event.reason)).eq([(2, 0), (0, 6)]));
}

#[test]
fn a_panic_becomes_a_status_and_spoils_its_object() {
    let object = Guarded::new(0);
    let error = catch_panic::<()>(|| object.write().map(|_held| panic!("oops"))).unwrap_err();
    assert_eq!((error.status(), error.to_string().contains("oops")), (Status::Panic, true));
    assert_eq!(object.read().err().map(|error| error.status()), Some(Status::Panic));
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let w = World::new();
    let party = [Extra { kind: codes::ExtraKind::Group as u32, index: 1, value: 2 }];
    let casts = [cast(NOVA), Cast { extra_count: 1, ..cast(HEAL) }];
    let tick = |second: u64| {
        let to = [2.0, 4.0, 6.0, 8.0].map(|x| Point { x, y: (second % 2) as f32 / 8.0 });
        ok!(hitmask_walk(w.zone, w.bodies.as_ptr(), 4, to.as_ptr(), 4));
        w.start(Cast { time_ns: second * SECOND, ..cast(ARROW) });
        assert!(w.tick((second + 1) * SECOND).len() >= 4);
        assert_eq!(w.batch(&casts, &party).1.len(), 4);
    };
    (0..50).for_each(tick);
    assert_eq!(allocation_counter::measure(|| (50..70).for_each(tick)).count_total, 0);
}

#[test]
fn a_judge_reads_its_zone_and_can_hit_and_stop() {
    unsafe extern "C" fn judge(zone: *mut c_void, hit: *const Event) -> u32 {
        let mut body = Body::default();
        ok!(hitmask_get_bodies(zone.cast(), &(*hit).body, 1, 0, &mut body));
        (if body.values[0] < 99.0 { codes::Answer::HitAndStop } else { codes::Answer::Hit }) as u32
    }
    let w = World::new();
    ok!(hitmask_start(w.zone, &cast(ARROW), 1, null(), 0, &mut 0));
    let events = lent!(hitmask_tick_with(w.zone, SECOND, Some(judge), w.zone.cast(), w.results));
    assert_eq!(Vec::from_iter(events.iter().map(|it| it.id)), [1, 2, 0]);
    assert_eq!(events[2].reason, codes::Ending::Stopped as u32);
}

#[test]
fn a_zone_is_reloaded_rolled_back_counted_and_recorded() {
    let w = World::new();
    let spare = World::new();
    let mut recording = null_mut();
    refused!(hitmask_zone_recording(w.zone, &mut recording), Conflict, "keeps no recording");
    refused!(hitmask_zone_copy(w.zone, w.zone), Busy, "in use");
    ok!(hitmask_zone_record(w.zone, 60 * SECOND));
    ok!(hitmask_start(w.zone, &cast(AURA), 1, null(), 0, &mut 0));
    assert_eq!(lent!(hitmask_tick(w.zone, SECOND, w.results)).len(), 1);

    ok!(hitmask_zone_copy(spare.zone, w.zone));
    ok!(hitmask_remove(w.zone, w.bodies.as_ptr(), 4));
    ok!(hitmask_zone_copy(w.zone, spare.zone));
    let on_caster =
        SKILLS.replace("radius = 3", "radius = 4").replace("order = \"id\"", "at = 'caster'");
    assert_eq!(w.load(&on_caster), Status::Ok);
    assert_eq!(w.ids(Cast { caster: w.bodies[3], ..cast(NOVA) }, &[]), [3, 2]);
    let events = lent!(hitmask_tick(w.zone, 2 * SECOND, w.results));
    assert_eq!(Vec::from_iter(events.iter().map(|it| it.body)), [w.bodies[1]]);

    let mut counters = Counters::default();
    ok!(hitmask_zone_counters(w.zone, &mut counters));
    assert_eq!([counters.bodies, counters.casts, counters.tests, counters.events], [4, 1, 2, 1]);
    ok!(hitmask_zone_recording(w.zone, &mut recording));
    let mut playback =
        hitmask::Playback::open(lent!(hitmask_recording_bytes(recording, w.results))).unwrap();
    ok!(hitmask_recording_free(recording));
    while playback.step().unwrap().is_some() {}
    assert_eq!((playback.events().len(), playback.divergence()), (1, None));
    assert_eq!(playback.skills().name_of(AURA), Some("aura"));
}
