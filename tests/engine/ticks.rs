//! Properties of ticks: their length does not matter, and nobody slips between them.

use crate::chance::{crowd_of, property};
use crate::stage::{Stage, circle, ms};
use hitmask::{Backend, Body, Crowd, Event, EventKind, Flights, Handle, Hits, Pose, Shape, Skill};
use hitmask_battles::skills::any_skill;
use std::collections::BTreeMap;
use std::time::Duration;

pub fn replay(mut crowd: Crowd, mut flights: Flights, tick: Duration) -> Vec<Event> {
    let (mut all, mut events, mut now) = (Vec::new(), Vec::new(), Duration::ZERO);
    while !flights.is_empty() {
        flights.tick(&mut crowd, now, &mut events).unwrap();
        assert!(events.iter().all(|event| event.time <= now && event.time + tick > now));
        all.append(&mut events);
        now += tick;
    }
    all
}

#[test]
fn among_bodies_that_stand_the_ticks_length_changes_no_event() {
    property(60, |chance| {
        let origin = chance.origin();
        let (crowd, handles) =
            crowd_of(&(0..150).map(|id| chance.body(id, origin, 40.0)).collect::<Vec<_>>());
        let mut flights = Flights::new();
        for seed in 0..12 {
            let (skill, at) = (any_skill(chance), chance.near(origin, 30.0));
            let cast = skill.at(chance.pose(at)).target(chance.pick(&handles)).seed(seed);
            flights.start(Duration::from_micros(chance.below(300_000) as u64), cast).unwrap();
        }
        let events = replay(crowd.clone(), flights.clone(), ms(60_000));
        assert!(events.is_sorted_by_key(|event| event.time));
        for tick in [Duration::from_micros(7_001), ms(50), ms(333)] {
            let others = replay(crowd.clone(), flights.clone(), tick);
            assert_eq!(others.len(), events.len());
            others
                .iter()
                .zip(&events)
                .for_each(|(other, event)| assert_eq!(other, event, "tick {tick:?}"));
        }
    });
}

const TICKS: usize = 6;
const STEPS: usize = 150;
const TICK_SECONDS: f32 = 0.1;

/// When a still shape, tested by the reference at many moments of each tick, first hits each body.
fn stepped(
    tracks: &[Vec<Body>],
    grow: f32,
    shape_at: &dyn Fn(f32) -> Option<Shape>,
    pose: Pose,
) -> BTreeMap<u64, f32> {
    let (mut crowd, handles) =
        crowd_of(&tracks[0].iter().map(|body| body.radius(body.radius + grow)).collect::<Vec<_>>());
    crowd.set_backend(Backend::Reference).unwrap();
    let mut firsts = BTreeMap::new();
    for step in 0..TICKS * STEPS {
        let (tick, share) = (step / STEPS, (step % STEPS) as f32 / STEPS as f32);
        let at = |i: usize| {
            [0, 1].map(|axis| {
                tracks[tick][i].position[axis] * (1.0 - share)
                    + tracks[tick + 1][i].position[axis] * share
            })
        };
        crowd.walk_many(handles.iter().enumerate().map(|(i, &handle)| (handle, at(i)))).unwrap();
        let seconds = (tick as f32 + share) * TICK_SECONDS;
        if let Some(shape) = shape_at(seconds) {
            for hit in crowd.hits(&shape.at(pose).unwrap(), &mut Hits::new()) {
                firsts.entry(hit.id).or_insert(seconds);
            }
        }
    }
    firsts
}

fn flown(tracks: &[Vec<Body>], skill: &Skill, start: Duration, pose: Pose) -> BTreeMap<u64, f32> {
    let (mut crowd, handles): (_, Vec<Handle>) = crowd_of(&tracks[0]);
    let (mut flights, mut events, mut firsts) = (Flights::new(), Vec::new(), BTreeMap::new());
    flights.start(start, skill.at(pose)).unwrap();
    for (tick, bodies) in (0..).zip(tracks) {
        crowd
            .walk_many(handles.iter().zip(bodies).map(|(&handle, body)| (handle, body.position)))
            .unwrap();
        flights.tick(&mut crowd, ms(100 * tick), &mut events).unwrap();
        for event in &events {
            if let EventKind::Hit { body, .. } = event.kind {
                assert_eq!(firsts.insert(body.id, event.time.as_secs_f32()), None, "hit twice");
            }
        }
    }
    firsts
}

#[test]
fn bodies_that_walk_are_hit_as_a_finely_stepped_reference_hits_them() {
    const SPEED: f32 = 40.0;
    property(50, |chance| {
        let mut tracks = vec![
            (0..40)
                .map(|id| Body::new(id, chance.near([0.0; 2], 22.0)).radius(chance.size(1.0)))
                .collect::<Vec<_>>(),
        ];
        for _ in 0..TICKS {
            let mut next = tracks.last().unwrap().clone();
            for body in &mut next {
                let pace = chance.pick(&[0.0, 1.0, 6.0]);
                body.position = chance.near(body.position, pace);
            }
            tracks.push(next);
        }
        let (pose, start) = (chance.pose([0.0; 2]), chance.below(90) as u64);
        let (shape, angle, kind) =
            (chance.shape(), chance.pick(&[50.0, 250.0, 360.0]), chance.below(5));
        let skill = match kind {
            0 => Skill::expanding(Shape::ring_sector(1.0, 21.0, angle).unwrap(), SPEED),
            1 => Skill::straight(circle(1.0), SPEED, 20.0).end_radius(6.0),
            2 => Skill::curve(shape.clone(), SPEED, [[12.0, 16.0]]),
            _ => Skill::straight(shape.clone(), SPEED, 20.0),
        };
        let shape_at = |seconds: f32| {
            let gone = (seconds - start as f32 / 1e3) * SPEED;
            let shape = match kind {
                0 => Shape::ring_sector(1.0 + gone.abs(), 1.0 + gone.abs(), angle),
                1 => circle(1.0 + gone.abs() / 4.0).offset(gone, 0.0),
                2 => shape.offset(0.6 * gone, 0.8 * gone),
                _ => shape.offset(gone, 0.0),
            };
            shape.ok().filter(|_| (0.0..=20.0).contains(&gone))
        };
        // Within one step, a body and the shape close in by less than this.
        let (step, blur) = (TICK_SECONDS / STEPS as f32, 14.0 / STEPS as f32);
        let (earliest, latest) =
            (stepped(&tracks, blur, &shape_at, pose), stepped(&tracks, 0.0, &shape_at, pose));
        let found = flown(&tracks, &skill.build().unwrap(), ms(start), pose);
        for id in 0..40 {
            let [earliest, found, latest] =
                [&earliest, &found, &latest].map(|map| *map.get(&id).unwrap_or(&9.0));
            assert!(
                earliest - step - 1e-5 <= found && found <= latest + 1e-5,
                "{id}: {earliest} {found} {latest}"
            );
        }
    });
}

#[test]
fn a_shot_that_slows_down_hits_in_a_tick_of_any_length() {
    for end_speed in [0.0, 1e-4, 2.0] {
        let shot = Skill::straight(circle(0.5), 10.0, 6.0).acceleration(10.0, end_speed);
        for now_ms in [1_000, 100_000_000, 1_000_000_000_000] {
            let mut stage = Stage::new(&[[4.25, 0.0]]);
            stage.start(0, shot.clone().build().unwrap().at([0.0, 0.0]));
            assert!(stage.tick(now_ms).starts_with("500: hit 1"), "{end_speed} {now_ms}");
        }
    }
}
