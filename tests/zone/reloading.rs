use crate::skirmish::{fight, new_zone};
use crate::{TICK, skills, tick};
use hitmask::{Body, CastHandle, EventKind, GroupKind, Layers, Pose, Snapshot, Zone, limits};
use hitmask_battles::Chance;
use std::collections::HashSet;

fn aura(keys: &str) -> hitmask::SkillSet {
    skills(&format!("aura = {{ shape = 'circle', {keys} }}"))
}

/// Bodies 1 to 5 stand at their ids' distances.
fn zone_with_aura(keys: &str) -> (Zone, CastHandle) {
    let mut zone = Zone::new(aura(keys));
    (1..=5).for_each(|id| _ = zone.insert(Body::new(id, [id as f32, 0.0])));
    let cast = zone.start(zone.skill("aura").unwrap().at([0.0, 0.0])).unwrap();
    (0..3).for_each(|_| _ = tick(&mut zone));
    (zone, cast)
}

const LASTS: &str = "until_cancelled = true, rehit = 'reentry'";

#[test]
fn only_a_body_in_one_of_the_two_areas_gets_an_event() {
    for [old, new] in [
        ["", ""],
        ["", ", intervals_ms = [50]"],
        [", intervals_ms = [50]", ""],
        [", intervals_ms = [30]", ", intervals_ms = [40, 10]"],
    ] {
        let (mut zone, cast) = zone_with_aura(&format!("radius = 3, {LASTS}{old}"));
        assert_eq!(zone.reload(aura(&format!("radius = 4, {LASTS}{new}"))).moved, 1);
        assert_eq!(tick(&mut zone), ["hit 4"]);
        zone.reload(aura(&format!("radius = 2, {LASTS}{old}")));
        assert_eq!(tick(&mut zone), ["exit 3", "exit 4"]);
        assert!(tick(&mut zone).is_empty());
        zone.cancel(cast).unwrap();
        assert_eq!(tick(&mut zone), ["exit 1", "exit 2", "Cancelled"]);
    }
}

#[test]
fn a_new_cap_counts_the_bodies_inside_and_a_new_duration_counts_from_the_launch() {
    let (mut zone, cast) = zone_with_aura(&format!("radius = 9, max_targets = 2, {LASTS}"));
    zone.reload(aura(&format!("radius = 9, max_targets = 3, {LASTS}")));
    assert_eq!(tick(&mut zone), ["hit 3"]);
    assert_eq!(zone.reload(aura(&format!("radius = 9, max_targets = 1, {LASTS}"))).kept, [cast]);
    zone.reload(aura("radius = 3, duration_ms = 100, rehit = 'reentry'"));
    assert_eq!(tick(&mut zone), ["exit 1", "exit 2", "exit 3", "Finished"]);
}

#[test]
fn an_area_keeps_its_skill_if_the_new_one_does_not_suit_it() {
    for keys in [
        "radius = 1".into(),
        "radius = 1, until_cancelled = true".into(),
        format!("radius = 1, same_group = ['party'], {LASTS}"),
    ] {
        let (mut zone, cast) = zone_with_aura(&format!("radius = 3, {LASTS}"));
        assert_eq!(zone.reload(aura(&keys)).kept, [cast]);
        assert!(tick(&mut zone).is_empty());
        assert!(zone.save(b"").is_ok());
    }
}

#[test]
fn new_pulses_count_from_the_launch() {
    let pulses = |keys| format!("radius = 1, duration_ms = 500, rehit = 'always', {keys}");
    let (mut zone, cast) = zone_with_aura(&pulses("intervals_ms = [50]"));
    let launch = zone.flights().locate(cast).unwrap().launch;
    zone.reload(aura(&pulses("intervals_ms = [120, 40, 200]")));
    let mut events = Vec::new();
    zone.tick(100 * TICK, &mut events).unwrap();
    let times = events.iter().map(|event| (event.time - launch).as_millis());
    assert_eq!(Vec::from_iter(times), [160, 360, 480, 500]);
}

#[test]
fn an_area_takes_its_anchor_and_its_casters_groups_from_the_new_skill() {
    const PARTY: GroupKind = GroupKind::ALL[1];
    let mut zone = Zone::new(aura(&format!("radius = 3, {LASTS}")));
    let [priest, ..] = [(1, 0.0, 7), (2, 1.0, 7), (3, 20.0, 7), (4, 21.0, 8)]
        .map(|(id, x, party)| zone.insert(Body::new(id, [x, 0.0]).group(PARTY, party)).unwrap());
    let cast = zone.start(zone.skill("aura").unwrap().at([0.0, 0.0]).caster(priest)).unwrap();
    assert_eq!(tick(&mut zone), ["hit 2"]);

    let follows = "at = 'caster', follow = true, same_group = ['party']";
    zone.reload(aura(&format!("radius = 3, {follows}, {LASTS}")));
    let mut holders = Vec::new();
    let (friend, _) = zone.crowd().iter().find(|(_, body)| body.id == 2).unwrap();
    zone.flights().areas_holding(friend, &mut holders);
    assert_eq!(Vec::from_iter(holders.iter().map(|holder| holder.cast)), [cast]);
    zone.walk(priest, [19.0, 0.0]).unwrap();
    assert_eq!(tick(&mut zone), ["hit 3", "exit 2"]);

    // It now stays where the last tick left it.
    zone.walk(priest, [19.5, 0.0]).unwrap();
    tick(&mut zone);
    zone.reload(aura(&format!("radius = 3, at = 'caster', {LASTS}")));
    zone.walk(priest, [0.0, 0.0]).unwrap();
    assert_eq!(tick(&mut zone), ["hit 4"]);
    assert_eq!(zone.flights().locate(cast).unwrap().position, [19.5, 0.0]);
}

#[test]
fn a_shot_flies_on_as_it_was_cast() {
    let arrow = |range| {
        skills(&format!(
            "arrow = {{ shape = 'circle', radius = 0, motion = 'straight', speed = 100, range = {range} }}"
        ))
    };
    let mut zone = Zone::new(arrow(20));
    zone.insert(Body::new(1, [8.0, 0.0]).radius(0.5)).unwrap();
    zone.start(zone.skill("arrow").unwrap().at([0.0, 0.0])).unwrap();
    tick(&mut zone);
    zone.reload(arrow(1));
    assert_eq!(tick(&mut zone), ["hit 1"]);
}

#[test]
fn through_any_reloads_each_entry_gets_one_exit_and_the_zone_can_be_restored() {
    let mut exits = 0;
    for seed in 0..25 {
        let mut zone = new_zone(&mut Chance::new(seed));
        let mut inside = HashSet::new();
        for step in 0..80 {
            for event in fight(&mut zone, 1_000 * seed + step)
                .0
                .iter()
                .filter(|it| it.skill >= 100 && it.skill % 4 < 2)
            {
                match event.kind {
                    EventKind::Hit { body, .. } => {
                        assert!(inside.insert((event.cast, body.handle)))
                    }
                    EventKind::Exit { body, .. } => {
                        assert!(inside.remove(&(event.cast, body.handle)));
                        exits += 1;
                    }
                    EventKind::End { .. } => assert!(inside.iter().all(|it| it.0 != event.cast)),
                    _ => {}
                }
            }
        }
        let snapshot = Snapshot::read(&zone.save(b"").unwrap()).unwrap().cancel_changed_skills();
        let mut restored =
            Zone::restore(&snapshot, zone.skills().clone(), zone.crowd().map()).unwrap();
        assert_eq!(restored.now(), zone.now());
        restored.tick(zone.now() + TICK, &mut Vec::new()).unwrap();
    }
    assert!(exits > 1_000, "{exits}");
}

#[test]
fn a_shot_is_not_set_back_to_a_wall_that_a_new_map_puts_behind_it() {
    let mut zone = Zone::new(skills(
        "arrow = { shape = 'circle', radius = 0, motion = 'straight', speed = 100, range = 20 }",
    ));
    zone.start(zone.skill("arrow").unwrap().at([0.0, 0.0])).unwrap();
    (0..2).for_each(|_| _ = tick(&mut zone));
    zone.set_map(hitmask::Map::new([hitmask::Wall::new(1, [3.0, -1.0], [3.0, 1.0])]).unwrap());
    let mut events = Vec::new();
    zone.tick(9 * TICK, &mut events).unwrap();
    assert_eq!(events[0].position, [20.0, 0.0]);
}

#[test]
fn an_area_takes_its_size_and_its_reach_from_the_new_skill() {
    let mut zone =
        Zone::new(aura("radius = 1, duration_ms = 1000, end_scale = 20, rehit = 'reentry'"));
    (1..=5).for_each(|id| _ = zone.insert(Body::new(id, [id as f32, 0.0])));
    zone.start(zone.skill("aura").unwrap().at(Pose::new([0.0, 0.0]).toward([4.5, 0.0]))).unwrap();
    assert_eq!([tick(&mut zone), tick(&mut zone), tick(&mut zone)].concat().len(), 3);
    zone.reload(aura(&format!("radius = 1.5, {LASTS}")));
    assert_eq!(tick(&mut zone), ["exit 2", "exit 3"]);
    zone.reload(skills(&format!("aura = {{ shape = 'rect', width = 1, {LASTS} }}")));
    assert_eq!(tick(&mut zone), ["hit 2", "hit 3", "hit 4"]);
}

#[test]
fn an_area_that_winds_up_is_placed_by_the_new_skill() {
    let winding = format!("radius = 0.5, windup_ms = 100, {LASTS}");
    let mut zone = Zone::new(aura(&winding));
    (0..=5).for_each(|id| _ = zone.insert(Body::new(id, [id as f32, 0.0])));
    zone.start(zone.skill("aura").unwrap().at(Pose::new([0.0, 0.0]).toward([4.0, 0.0]))).unwrap();
    assert!(tick(&mut zone).is_empty());
    zone.reload(aura(&format!("{winding}, at = 'aim'")));
    assert_eq!(tick(&mut zone), ["hit 4"]);
}

#[test]
fn a_new_filter_on_groups_follows_the_caster_to_another_party() {
    const PARTY: GroupKind = GroupKind::ALL[1];
    let mut zone = Zone::new(aura(&format!("radius = 9, {LASTS}")));
    let [priest, ..] = [(1, 7), (2, 7), (3, 8)].map(|(id, party)| {
        zone.insert(Body::new(id, [id as f32, 0.0]).group(PARTY, party)).unwrap()
    });
    zone.start(zone.skill("aura").unwrap().at([0.0, 0.0]).caster(priest)).unwrap();
    tick(&mut zone);
    zone.reload(aura(&format!("radius = 9, same_group = ['party'], {LASTS}")));
    assert_eq!(tick(&mut zone), ["exit 3"]);
    zone.set_group(priest, PARTY, 8).unwrap();
    assert_eq!(tick(&mut zone), ["exit 2", "hit 3"]);
}

#[test]
fn an_area_keeps_its_skill_if_the_new_one_would_have_too_many_filters() {
    let mut zone = Zone::new(aura(&format!("radius = 3, {LASTS}")));
    let aura_of_old = zone.skill("aura").unwrap();
    let filtered = |sets: usize| {
        let sets = (0..sets).map(|set| Layers::from_bits(3 << (2 * set)));
        sets.fold(aura_of_old.at([0.0, 0.0]), |cast, set| cast.any_of(set))
    };
    let [_, full] =
        [limits::FILTERS - 1, limits::FILTERS].map(|it| zone.start(filtered(it)).unwrap());
    tick(&mut zone);
    let reloaded = zone.reload(aura(&format!("radius = 3, any_of = ['foe', 'beast'], {LASTS}")));
    assert_eq!((reloaded.moved, reloaded.kept), (1, vec![full]));
}
