//! What a row means by the fields that it leaves at 0.

use hitmask_ffi::codes::{Ending, EventKind, Field, Given, Order, Rule, Shape, Status};
use hitmask_ffi::rows::*;
use hitmask_ffi::{Result, Results, Skills, Zone};
use std::collections::HashSet;

const SKILLS: &str = r#"
nova = { shape = "circle", radius = 5, order = "id", above = 1, below = 1 }
beam = { shape = "rect", length = 5, width = 1 }
reach = { shape = "rect", width = 1 }
jab = { shape = "rect", length = 5, width = 0.5, at = "caster" }
pick = { shape = "circle", radius = 5, order = "random", max_targets = 1 }
heal = { shape = "circle", radius = 5, same_group = ["party"] }
arrow = { shape = "circle", radius = 0.5, motion = "straight", speed = 10, range = 20 }
spark = { shape = "circle", radius = 1, copies = 1024 }
burst = { shape = "circle", radius = 5, copies = 40, then = [{ skill = "spark", on = "hit", delay_ms = 9000 }] }
"#;
const SECOND: u64 = 1_000_000_000;

/// Bodies 1 and 2 stand east and north of the origin. Upstairs, 3 stands west and faces north, and
/// 4 stands south.
struct World {
    skills: Skills,
    zone: Zone,
    results: Results,
    east: u64,
    north: u64,
    upstairs: u64,
}

impl World {
    fn new() -> Self {
        let skills = Skills::default();
        skills.define(2, "party", 0).unwrap();
        skills.load(SKILLS.as_bytes(), 0).unwrap();
        let (mut zone, mut handles) = (Zone::new(&skills), [0; 4]);
        let places =
            [(1, 2.0, 0.0, 0.0), (2, 0.0, 2.0, 0.0), (3, -2.0, 0.0, 10.0), (4, 0.0, -2.0, 10.0)];
        let body = |(id, x, y, elevation)| Body {
            id,
            x,
            y,
            elevation,
            facing_deg: 90.0,
            ..Body::default()
        };
        zone.insert(&places.map(body), &mut handles).unwrap();
        let [east, north, upstairs, _] = handles;
        Self { skills, zone, results: Results::default(), east, north, upstairs }
    }

    fn cast(&self, skill: &str) -> Cast {
        with(Given::Position, Cast { skill: self.skills.find(skill).unwrap(), ..Cast::default() })
    }

    fn circle(&self, targeting: Targeting) -> Result<Cast> {
        let part = ShapePart { kind: Shape::Circle as u32, radius: 5.0, ..ShapePart::default() };
        let targeting = Targeting { order: Order::Id as u32, ..targeting };
        let skill = self.skills.add_shape("circle", &[part], &[], &targeting)?;
        Ok(with(Given::Position, Cast { skill, ..Cast::default() }))
    }

    fn queried(&mut self, cast: Cast) -> Vec<u64> {
        self.zone.query(&[cast], &[], &mut self.results).unwrap();
        self.results.hits().iter().map(|hit| hit.id).collect()
    }

    fn tick(&mut self, now_ns: u64) -> &[Event] {
        self.zone.tick(now_ns, &mut self.results).unwrap();
        self.results.events()
    }

    fn started(&mut self, cast: Cast) -> Vec<u64> {
        self.zone.start(&[cast], &[], &mut [0]).unwrap();
        let events = self.tick(self.zone.info().last_tick_ns);
        events
            .iter()
            .filter(|event| event.kind == EventKind::Hit as u32)
            .map(|hit| hit.id)
            .collect()
    }

    #[track_caller]
    fn assert_hits(&mut self, cast: Cast, ids: &[u64]) {
        assert_eq!(self.queried(cast), ids, "the query");
        assert_eq!(self.started(cast), ids, "the cast");
    }

    #[track_caller]
    fn assert_refused(&mut self, cast: Cast, status: Status, words: &str) {
        let queried = self.zone.query(&[cast], &[], &mut self.results);
        for error in [queried, self.zone.start(&[cast], &[], &mut [0])].map(Result::unwrap_err) {
            assert_eq!(error.bad_rows(), [BadRow { index: 0, status: status as u32 }], "{error}");
            assert!(error.to_string().contains(words), "{error}");
        }
        assert_eq!(self.zone.mask(&cast, &[], &mut self.results).unwrap_err().status(), status);
        assert_eq!(self.zone.explain(&cast, &[], &[], &mut []).unwrap_err().status(), status);
    }

    /// Body 1 walks away between the ticks at 0 and at 1 s.
    fn make_history(&mut self) {
        self.zone.keep_history(5 * SECOND).unwrap();
        self.tick(0);
        self.zone.walk(&[self.east], &[Point { x: 2.0, y: 50.0 }]).unwrap();
        self.tick(SECOND);
    }
}

fn with(flag: Given, cast: Cast) -> Cast {
    Cast { given: cast.given | flag as u32, ..cast }
}

#[test]
fn walls_block_unless_they_are_ignored_or_looked_over() {
    let (mut w, plain) = (World::new(), Targeting::default());
    let fence = Wall { x1: 1.0, y1: -1.0, x2: 1.0, y2: 1.0, top: 1.0, ..Wall::default() };
    w.zone.add_doors(&[Wall { given: Given::Top as u32, ..fence }]).unwrap();
    w.assert_hits(w.circle(plain).unwrap(), &[2, 3, 4]);
    let ignoring = Targeting { rules: Rule::IgnoresWalls as u32, ..plain };
    w.assert_hits(w.circle(ignoring).unwrap(), &[1, 2, 3, 4]);
    w.assert_hits(w.circle(Targeting { eye_height: 4.0, ..plain }).unwrap(), &[1, 2, 3, 4]);

    w.zone.set_numbers(Field::Height as u32, &[w.north], &[4.0]).unwrap();
    w.assert_hits(Cast { caster: w.north, ..w.circle(plain).unwrap() }, &[1, 3, 4]);
    let at_the_feet = w.circle(Targeting { given: Given::EyeHeight as u32, ..plain }).unwrap();
    w.assert_hits(Cast { caster: w.north, ..at_the_feet }, &[3, 4]);

    let refusal = |targeting| w.circle(targeting).unwrap_err().to_string();
    assert!(refusal(Targeting { eye_height: -1.0, ..plain }).contains("eye_height"));
    assert_eq!(refusal(Targeting { rules: 4, ..plain }), "rules has the unknown flags 0x4");
}

#[test]
fn a_cast_with_a_caster_needs_a_position() {
    let mut w = World::new();
    let unplaced = Cast { given: 0, ..w.cast("nova") };
    w.assert_hits(unplaced, &[1, 2]);
    let by_east = Cast { caster: w.east, ..unplaced };
    w.assert_refused(by_east, Status::NoPosition, "has a caster but no position");
    assert_eq!(
        w.zone.outline(&by_east, 0.1, &mut w.results).unwrap_err().status(),
        Status::NoPosition
    );
    w.assert_hits(with(Given::Position, by_east), &[2]);
    w.assert_hits(Cast { y: -4.0, ..by_east }, &[]);
    // At the origin, both readings agree.
    w.zone.teleport(&[w.east], &[Point::default()]).unwrap();
    w.assert_hits(by_east, &[2]);
}

#[test]
fn a_cast_that_stands_on_a_body_is_aimed_from_there() {
    let mut w = World::new();
    w.assert_hits(Cast { given: 0, caster: w.east, target: w.north, ..w.cast("jab") }, &[2]);
    let carried = Cast { given: 0, attached_to: w.east, target: w.north, ..w.cast("beam") };
    assert!(w.started(carried).contains(&2));
}

#[test]
fn a_cast_has_its_casters_elevation() {
    let mut w = World::new();
    let nova = Cast { caster: w.upstairs, ..w.cast("nova") };
    w.assert_hits(nova, &[4]);
    w.assert_hits(with(Given::Elevation, nova), &[1, 2]);
    w.assert_hits(Cast { elevation: 0.5, ..nova }, &[1, 2]);
}

#[test]
fn a_cast_with_no_direction_is_aimed_at_its_target() {
    let mut w = World::new();
    let beam = Cast { target: w.north, ..w.cast("beam") };
    w.assert_hits(beam, &[2]);
    w.assert_hits(Cast { target: w.north, ..w.cast("reach") }, &[2]);
    w.assert_hits(with(Given::FacingDeg, beam), &[1]);
    w.assert_hits(Cast { facing_deg: 180.0, ..beam }, &[3]);
    w.assert_hits(with(Given::Direction, Cast { direction_y: -1.0, ..beam }), &[4]);
    w.assert_hits(with(Given::Aim, Cast { aim_x: 1.0, ..beam }), &[1]);
    w.zone.remove(&[w.north]).unwrap();
    w.assert_refused(beam, Status::NoSuchBody, "the target");
}

#[test]
fn an_aim_point_on_the_own_position_takes_the_casters_facing() {
    let mut w = World::new();
    let beam = with(Given::Aim, Cast { caster: w.upstairs, ..w.cast("beam") });
    w.assert_hits(beam, &[2]);
    w.assert_hits(with(Given::FacingDeg, beam), &[1]);
}

#[test]
fn an_outline_faces_as_its_query_does() {
    let mut w = World::new();
    let beam = w.cast("beam");
    for cast in
        [Cast { target: w.north, ..beam }, with(Given::Aim, Cast { caster: w.upstairs, ..beam })]
    {
        w.zone.outline(&cast, 0.1, &mut w.results).unwrap();
        assert_eq!(w.results.points().iter().map(|point| point.y).reduce(f32::max), Some(5.0));
    }
}

#[test]
fn a_random_order_differs_unless_it_has_a_seed() {
    let victims = |cast: Cast| {
        let mut w = World::new();
        let round = |now_ns| {
            w.tick(now_ns);
            (w.queried(cast), w.started(cast))
        };
        let (queried, started): (HashSet<_>, HashSet<_>) = (0..50).map(round).unzip();
        [queried.len(), started.len()]
    };
    let pick = World::new().cast("pick");
    assert_eq!(victims(pick), [4, 4]);
    assert_eq!(victims(with(Given::Seed, pick)), [1, 1]);
    assert_eq!(victims(Cast { seed: 7, ..pick }), [1, 1]);
}

#[test]
fn a_cast_with_no_time_starts_at_the_last_tick() {
    let (mut w, mut handles, mut flights) = (World::new(), [0; 3], [Flight::default(); 3]);
    w.tick(60 * SECOND);
    w.zone.tick(SECOND, &mut w.results).unwrap_err();
    let arrow = w.cast("arrow");
    let casts = [arrow, with(Given::TimeNs, arrow), Cast { time_ns: 7, ..arrow }];
    w.zone.start(&casts, &[], &mut handles).unwrap();
    w.zone.get_flights(&handles, &mut flights).unwrap();
    assert_eq!(flights.map(|flight| flight.launch_ns), [60 * SECOND, 0, 7]);
}

#[test]
fn what_cannot_be_answered_is_refused() {
    let mut w = World::new();
    let nova = w.cast("nova");
    w.assert_refused(w.cast("heal"), Status::NoCaster, "caster");
    for caster in [0, w.east] {
        w.assert_refused(Cast { rewind_ns: 1, caster, ..nova }, Status::NoHistory, "no history");
        w.assert_refused(Cast { seen_at_ns: 1, caster, ..nova }, Status::NoHistory, "no history");
    }
    w.assert_refused(Cast { rewind_ns: 1, seen_at_ns: 1, ..nova }, Status::Conflict, "not both");
    w.assert_refused(with(Given::Scale, nova), Status::BadValue, "scale is 0");
    let halted = w.zone.start(&[with(Given::Speed, w.cast("arrow"))], &[], &mut [0]);
    assert!(halted.unwrap_err().to_string().contains("speed is 0"));
    let rewound = w.zone.get_bodies(&[w.east], 1, &mut [Body::default()]);
    assert_eq!(rewound.unwrap_err().status(), Status::NoHistory);
}

#[test]
fn a_cast_may_name_the_time_that_the_player_saw() {
    let mut w = World::new();
    w.make_history();
    let nova = w.cast("nova");
    w.assert_hits(nova, &[2]);
    w.assert_hits(with(Given::SeenAtNs, nova), &[1, 2]);
    w.assert_hits(Cast { seen_at_ns: SECOND / 20, ..nova }, &[1, 2]);
    w.assert_hits(Cast { seen_at_ns: SECOND / 2, ..nova }, &[2]);
}

#[test]
fn a_rewound_cast_is_aimed_at_where_its_target_was() {
    let mut w = World::new();
    w.make_history();
    let beam = Cast { target: w.east, ..w.cast("beam") };
    w.assert_hits(beam, &[2]);
    w.assert_hits(Cast { rewind_ns: SECOND, ..beam }, &[1]);
    w.assert_hits(with(Given::SeenAtNs, beam), &[1]);
}

#[test]
fn a_family_that_passes_a_limit_ends_alone() {
    let mut w = World::new();
    let casts = [w.cast("burst"), Cast { tag: 7, ..w.cast("nova") }];
    w.zone.start(&casts, &[], &mut [0; 2]).unwrap();
    let events = w.tick(SECOND);
    assert!(events.iter().any(|event| event.reason == Ending::Limit as u32));
    let others = events.iter().filter(|event| event.tag == 7).map(|event| (event.id, event.reason));
    assert_eq!(Vec::from_iter(others), [(1, 0), (2, 0), (0, Ending::Finished as u32)]);
    assert_eq!(w.zone.tick(0, &mut w.results).unwrap_err().status(), Status::TickRunsBackwards);
    assert_eq!(w.results.events(), []);
}
