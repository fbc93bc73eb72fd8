//! Lasting areas: who is inside, who sees whom, and why a body is let go.

use hitmask_ffi::codes::{Answer, EventKind, ExitReason, Status};
use hitmask_ffi::rows::*;
use hitmask_ffi::{Map, Results, Skills, Zone};

const SKILLS: &str = r#"
view = { shape = "circle", radius = 5, until_cancelled = true, rehit = "reentry", exit_margin = 2, passive = true }
channel = { shape = "circle", radius = 1, duration_ms = 9000 }
"#;
const VIEW: u32 = 1;
const CHANNEL: u32 = 2;

/// Body 0 stands at the origin, and its view holds the bodies 1 to 4. Each one's id is its index.
struct World {
    skills: Skills,
    zone: Zone,
    results: Results,
    bodies: [u64; 5],
    view: u64,
}

impl World {
    fn new() -> Self {
        let skills = Skills::default();
        skills.load(SKILLS.as_bytes(), 0).unwrap();
        let zone = Zone::new(&skills);
        let mut w = Self { skills, zone, results: Results::default(), bodies: [0; 5], view: 0 };
        let body = |id: u64| Body { id, x: if id == 0 { 0.0 } else { 3.0 }, ..Body::default() };
        w.zone.insert(&[0, 1, 2, 3, 4].map(body), &mut w.bodies).unwrap();
        let caster = w.bodies[0];
        w.view = w.start(Cast { skill: VIEW, caster, tag: 9, none_of: 1, ..Cast::default() });
        assert_eq!(w.tick().len(), 4);
        w
    }

    fn start(&mut self, cast: Cast) -> u64 {
        let mut handle = [0];
        self.zone.start(&[cast], &[], &mut handle).unwrap();
        handle[0]
    }

    fn tick(&mut self) -> &[Event] {
        self.zone.tick(self.zone.info().last_tick_ns + 1_000_000, &mut self.results).unwrap();
        self.results.events()
    }

    fn exits(&mut self) -> Vec<(u64, u32)> {
        let exits = self.tick().iter().filter(|event| event.kind == EventKind::Exit as u32);
        let mut exits: Vec<_> = exits.map(|exit| (exit.id, exit.reason)).collect();
        exits.sort_unstable();
        exits
    }

    fn inside(&mut self) -> Vec<u64> {
        self.zone.inside(self.view, &mut self.results).unwrap();
        let mut ids: Vec<_> = self.results.inside().iter().map(|hit| hit.id).collect();
        ids.sort_unstable();
        ids
    }
}

#[test]
fn an_area_names_its_bodies_and_a_body_its_areas() {
    let mut w = World::new();
    let trigger = w.start(Cast { skill: VIEW, x: 7.0, ..Cast::default() });
    w.tick();
    assert_eq!(w.inside(), [1, 2, 3, 4]);
    w.zone.areas_holding(&[w.bodies[0], w.bodies[1]], &mut w.results).unwrap();
    assert_eq!(w.results.holder_offsets(), [0, 0, 2]);
    let unowned = Holder { cast: trigger, skill: VIEW, ..Holder::default() };
    let owned = Holder { cast: w.view, tag: 9, caster: w.bodies[0], has_caster_id: 1, ..unowned };
    assert!(w.results.holders().contains(&owned) && w.results.holders().contains(&unowned));
}

#[test]
fn a_removed_body_is_held_until_its_exit_and_is_then_a_bad_row() {
    let mut w = World::new();
    let asked = [w.bodies[1], w.bodies[2]];
    w.zone.remove(&asked[..1]).unwrap();
    w.zone.areas_holding(&asked, &mut w.results).unwrap();
    assert_eq!(w.results.holder_offsets(), [0, 1, 2]);
    w.tick();
    let error = w.zone.areas_holding(&asked, &mut w.results).unwrap_err();
    assert_eq!(error.bad_rows(), [BadRow { index: 0, status: Status::NoSuchBody as u32 }]);
    assert_eq!(w.results.holder_offsets(), [0, 0, 1]);
}

#[test]
fn only_a_cast_with_reentry_says_who_is_inside() {
    let mut w = World::new();
    let channel = w.start(Cast { skill: CHANNEL, ..Cast::default() });
    for (cast, status) in [(channel, Status::Conflict), (0, Status::NoSuchCast)] {
        assert_eq!(w.inside().len(), 4);
        assert_eq!(w.zone.inside(cast, &mut w.results).unwrap_err().status(), status);
        assert_eq!(w.results.inside(), []);
    }
}

#[test]
fn an_exit_says_why() {
    use ExitReason::*;
    let mut w = World::new();
    w.zone.walk(&[w.bodies[1]], &[Point { x: 6.0, y: 0.0 }]).unwrap();
    assert_eq!(w.exits(), [], "it is within the margin");
    w.zone.walk(&[w.bodies[1]], &[Point { x: 8.0, y: 0.0 }]).unwrap();
    w.zone.remove(&[w.bodies[2]]).unwrap();
    w.zone.put_out(w.view, w.bodies[3]).unwrap();
    w.zone.set_layers(&[w.bodies[4]], &[1]).unwrap();
    let expected = [(1, Left), (2, Gone), (3, PutOut), (4, Filtered)];
    assert_eq!(w.exits(), expected.map(|(id, reason)| (id, reason as u32)));
    w.tick();
    w.zone.cancel(&[w.view]).unwrap();
    assert_eq!(w.exits(), [(3, Ended as u32)]);
}

#[test]
fn a_stun_leaves_passive_casts() {
    let mut w = World::new();
    let channel = w.start(Cast { skill: CHANNEL, caster: w.bodies[0], ..Cast::default() });
    assert_eq!(w.zone.cancel_by(w.bodies[0]), Ok(1));
    assert_eq!(w.tick().iter().map(|event| event.cast).collect::<Vec<_>>(), [channel]);
    assert_eq!(w.inside(), [1, 2, 3, 4]);
}

#[test]
fn events_and_the_judge_have_the_id_of_a_caster_that_is_gone() {
    let mut w = World::new();
    w.zone.cancel(&[w.view]).unwrap();
    w.start(Cast { skill: CHANNEL, x: 0.5, caster: w.bodies[4], tag: 1, ..Cast::default() });
    w.start(Cast { skill: CHANNEL, tag: 2, ..Cast::default() });
    w.zone.remove(&[w.bodies[4]]).unwrap();
    let caster_of = |event: &Event| (event.tag, event.has_caster_id, event.caster_id);
    let mut judged = Vec::new();
    let judge = |hit: &Event, _: hitmask_ffi::Bodies| {
        judged.push(caster_of(hit));
        Answer::Hit as u32
    };
    w.zone.tick_with(2_000_000, &mut w.results, judge).unwrap();
    assert_eq!(judged, [(1, 1, 4), (2, 0, 0)]);
    let hits = w.results.events().iter().filter(|event| event.kind == EventKind::Hit as u32);
    assert_eq!(hits.map(caster_of).collect::<Vec<_>>(), judged);
}

#[test]
fn a_restored_zone_knows_who_sees_whom() {
    let mut w = World::new();
    w.zone.save(&mut w.results).unwrap();
    w.zone = Zone::restore(&w.skills, &Map::default(), w.results.bytes(), 0, 0).unwrap();
    w.zone.list_flights(&mut w.results);
    w.view = w.results.flights()[0].cast;
    w.zone.list_bodies(&mut w.results);
    let bodies: Vec<_> = w.results.bodies().iter().map(|hit| hit.body).collect();
    for when in ["before the first tick", "after it"] {
        assert_eq!(w.inside(), [1, 2, 3, 4], "{when}");
        w.zone.areas_holding(&bodies, &mut w.results).unwrap();
        assert_eq!(w.results.holder_offsets(), [0, 0, 1, 2, 3, 4], "{when}");
        assert!(w.results.holders().iter().all(|area| area.has_caster_id == 1), "{when}");
        assert_eq!(w.tick(), []);
    }
}

#[test]
fn a_steady_broadcast_allocates_nothing() {
    let mut w = World::new();
    let mut ask = || {
        w.zone.inside(w.view, &mut w.results).unwrap();
        w.zone.areas_holding(&w.bodies, &mut w.results).unwrap();
        assert_eq!((w.results.inside().len(), w.results.holders().len()), (4, 4));
    };
    ask();
    assert_eq!(allocation_counter::measure(ask).count_total, 0);
}
