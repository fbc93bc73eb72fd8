use crate::skirmish::{fight, new_zone};
use crate::{TICK, skills};
use allocation_counter::measure;
use hitmask::{Body, Mask, Wall, Zone};
use hitmask_battles::Chance;
use std::time::Duration;

#[test]
fn the_same_calls_after_a_rollback_give_the_same_events_and_handles() {
    // The spare has held other zones before.
    let mut spare = Zone::default();
    for seed in 0..20 {
        let mut zone = new_zone(&mut Chance::new(seed));
        for round in 0..6 {
            let seeds = (0..8).map(|step| 1_000 * seed + 10 * round + step);
            spare.clone_from(&zone);
            let first = Vec::from_iter(seeds.clone().map(|seed| fight(&mut zone, seed)));
            let bodies = Vec::from_iter(zone.crowd().iter());
            (0..round).for_each(|step| _ = fight(&mut zone, step));
            zone.clone_from(&spare);
            assert_eq!(
                first,
                Vec::from_iter(seeds.map(|seed| fight(&mut zone, seed))),
                "seed {seed}"
            );
            assert_eq!(bodies, Vec::from_iter(zone.crowd().iter()));
        }
    }
}

#[test]
fn a_warm_rollback_allocates_nothing_and_tests_no_more() {
    let set = skills(
        "
        view = { shape = 'circle', radius = 9, until_cancelled = true, rehit = 'reentry' }
        wave = { shape = 'circle', radius = 2, motion = 'straight', speed = 40, range = 20 }",
    );
    let mut zone = Zone::new(set.clone());
    zone.keep_history(3 * TICK).unwrap();
    zone.add_door(Wall::new(1, [0.0, 5.0], [9.0, 5.0])).unwrap();
    zone.record(Duration::from_secs(1));
    let bodies = zone
        .insert_many(&Vec::from_iter((0..200).map(|id| Body::new(id, [id as f32, 0.0]))))
        .unwrap();
    for &body in &bodies {
        zone.start(set.get("view").unwrap().at([0.0, 0.0]).carried_by(body)).unwrap();
    }
    let mut events = Vec::new();
    let mut play = |zone: &mut Zone| {
        let step = (zone.now().as_millis() / 50 % 2) as f32;
        zone.walk(bodies[7], [7.0 + 3.0 * step, 0.0]).unwrap();
        zone.start(set.get("wave").unwrap().at([30.0, 0.0])).unwrap();
        zone.tick(zone.now() + TICK, &mut events).unwrap();
        zone.counters().tests
    };
    let mut spare = Zone::default();
    let mut round = || {
        spare.clone_from(&zone);
        let tests = play(&mut zone);
        play(&mut zone);
        zone.clone_from(&spare);
        (tests, play(&mut zone))
    };
    (0..200).for_each(|_| _ = round());
    let used = measure(|| {
        (0..40).map(|_| round()).for_each(|(first, again)| assert!(first == again && first < 100))
    });
    assert_eq!(used.count_total, 0);
}

#[test]
fn a_mask_from_before_a_rollback_resolves_to_nobody() {
    let mut zone = Zone::new(skills("nova = { shape = 'circle', radius = 5 }"));
    let saved = zone.clone();
    zone.insert(Body::new(1, [0.0, 0.0])).unwrap();
    let mut mask = Mask::new();
    zone.mask(zone.skill("nova").unwrap().at([0.0, 0.0]), &mut mask).unwrap();
    assert_eq!(zone.crowd().resolve(&mask).count(), 1);
    zone.clone_from(&saved);
    zone.insert(Body::new(2, [99.0, 0.0])).unwrap();
    assert_eq!(zone.crowd().resolve(&mask).count(), 0);
}
