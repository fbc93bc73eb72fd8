//! What a zone keeps across a snapshot, above all who is inside its areas.

use crate::{skills, tick};
use hitmask::{Body, Handle, Snapshot, Zone};

const VIEW: &str =
    "view = { shape = 'circle', radius = 9, until_cancelled = true, rehit = 'reentry' }";

/// A view at the origin, which holds bodies with the ids from 0.
fn watched(bodies: u64) -> (Zone, Vec<Handle>) {
    let mut zone = Zone::new(skills(VIEW));
    let spawn = |id| zone.insert(Body::new(id, [8.0 * id as f32 / bodies as f32, 0.0])).unwrap();
    let handles = (0..bodies).map(spawn).collect();
    zone.start(zone.skill("view").unwrap().at([0.0, 0.0])).unwrap();
    tick(&mut zone);
    (zone, handles)
}

fn restored(zone: &Zone, text: &str) -> Zone {
    let snapshot = Snapshot::read(&zone.save(b"").unwrap()).unwrap().cancel_changed_skills();
    Zone::restore(&snapshot, skills(text), zone.crowd().map()).unwrap()
}

/// The ids of the bodies that an area holds.
fn held(zone: &Zone) -> Vec<u64> {
    let mut holders = Vec::new();
    let is_held = |&(handle, _): &(Handle, Body)| {
        zone.flights().areas_holding(handle, &mut holders);
        holders.len() == 1
    };
    zone.crowd().iter().filter(is_held).map(|(_, body)| body.id).collect()
}

#[test]
fn a_body_inside_takes_a_few_bytes() {
    let (mut zone, _) = watched(1_000);
    let one_view = zone.save(b"").unwrap().len();
    zone.start(zone.skill("view").unwrap().at([0.0, 0.0])).unwrap();
    tick(&mut zone);
    assert!(zone.save(b"").unwrap().len() - one_view < 3_000);
}

#[test]
fn bodies_that_have_moved_or_gone_since_the_last_tick_are_still_inside() {
    let (mut zone, bodies) = watched(4);
    zone.walk(bodies[1], [50.0, 0.0]).unwrap();
    zone.remove(bodies[2]).unwrap();
    zone.insert(Body::new(9, [1.0, 0.0])).unwrap();
    let mut copy = restored(&zone, VIEW);
    assert_eq!(held(&copy), [0, 1, 3]);
    assert_eq!(copy.save(b""), zone.save(b""));
    let (last, _) = copy.crowd().iter().last().unwrap();
    copy.remove(last).unwrap();
    zone.remove(bodies[3]).unwrap();
    let events = tick(&mut zone);
    assert_eq!(events.len(), 4);
    assert_eq!(tick(&mut copy), events);
}

#[test]
fn an_area_that_has_jumped_away_still_holds_its_bodies() {
    let (mut zone, _) = watched(2);
    let far = zone.insert(Body::new(9, [500.0, 0.0])).unwrap();
    let view = zone.flights().iter().next().unwrap().cast;
    zone.attach(view, Some(far)).unwrap();
    // A second tick at the same time moves the area, but does not test it.
    zone.tick(zone.now(), &mut Vec::new()).unwrap();
    assert_eq!(zone.flights().locate(view).unwrap().position, [500.0, 0.0]);
    assert_eq!([held(&zone), held(&restored(&zone, VIEW))], [[0, 1]; 2]);
}

#[test]
fn an_area_whose_skill_is_gone_lets_its_bodies_out() {
    let mut zone = restored(&watched(3).0, "other = { shape = 'circle', radius = 1 }");
    assert_eq!(held(&zone), [0, 1, 2]);
    assert_eq!(tick(&mut zone), ["exit 0", "exit 1", "exit 2", "Cancelled"]);
}

#[test]
fn a_locked_shot_that_would_fly_for_centuries_is_on_its_way() {
    let dart = "dart = { motion = 'locked', speed = 74 }";
    let mut zone = Zone::new(skills(dart));
    let far = zone.insert(Body::new(1, [9e12, 0.0])).unwrap();
    zone.start(zone.skill("dart").unwrap().at([0.0, 0.0]).target(far)).unwrap();
    (0..2).for_each(|_| _ = tick(&mut zone));
    let [x, y] = restored(&zone, dart).flights().iter().next().unwrap().position;
    assert!((0.0..100.0).contains(&x) && y == 0.0, "{x}, {y}");
}
