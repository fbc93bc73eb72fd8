//! Saving a zone and restoring it.

mod golden;
mod zone;

use hitmask::{
    Backend, Body, Crowd, Event, EventKind, Flights, GroupKind, Map, Shape, Skill, Snapshot,
    SnapshotError, Targeting, Trigger, Wall, limits,
};
use rand::{Rng, SeedableRng};
use std::time::Duration;
use xxhash_rust::xxh3::xxh3_64;
use zone::{SKILLS, TICK, Zone, map, skills};

const VERSION_1: &[u8] = include_bytes!("version_1.snapshot");
const VERSION_2: &[u8] = include_bytes!("version_2.snapshot");

fn restored(bytes: &[u8]) -> Zone {
    Zone::restore(&Snapshot::read(bytes).unwrap(), skills(SKILLS)).unwrap()
}

fn in_mid_battle() -> Zone {
    let mut zone = Zone::new();
    zone.run(60);
    zone
}

/// With the next tick's moves and casts made.
fn in_mid_battle_and_played() -> Zone {
    let mut zone = in_mid_battle();
    zone.play();
    zone
}

/// Gives changed bytes the checksum that they would have had.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 8);
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

#[test]
fn a_zone_that_is_restored_all_the_time_goes_on_as_if_it_never_was() {
    restore_all_the_time(SKILLS);
    restore_all_the_time(include_str!("repeats.toml"));
}

fn restore_all_the_time(file: &str) {
    let restored =
        |bytes: &[u8]| Zone::restore(&Snapshot::read(bytes).unwrap(), skills(file)).unwrap();
    let [mut unbroken, mut broken] = [(); 2].map(|()| Zone { skills: skills(file), ..Zone::new() });
    let backends: Vec<_> =
        Backend::available().filter(|&backend| backend != Backend::Reference).collect();
    for tick in 0..300 {
        // Between two ticks, and with a tick's moves and casts made.
        broken = restored(&broken.save());
        unbroken.play();
        broken.play();
        broken = restored(&broken.save());
        broken.crowd.set_backend(backends[tick % backends.len()]).unwrap();
        assert_eq!(broken.finish(), unbroken.finish(), "tick {tick}");
        assert!(
            broken
                .crowd
                .iter()
                .map(|(body, all)| (body.slot(), all))
                .eq(unbroken.crowd.iter().map(|(body, all)| (body.slot(), all)))
        );
        assert_eq!(broken.flights.len(), unbroken.flights.len());
    }
}

#[test]
fn the_frozen_samples_open_whole() {
    for (bytes, expected) in [
        (VERSION_1, (1_702, 14_394_795_027_462_480_158)),
        (VERSION_2, (1_672, 3_661_524_412_121_557_940)),
    ] {
        let mut zone = restored(bytes);
        let bodies =
            |zone: &Zone| Vec::from_iter(zone.crowd.iter().map(|(body, it)| (body.slot(), it)));
        assert!(bodies(&zone) == bodies(&in_mid_battle_and_played()) && zone.flights.len() > 20);
        let mut events = zone.finish();
        events.extend(zone.run(40));
        assert_eq!((events.len(), xxh3_64(events.concat().as_bytes())), expected);
    }
    let mut zone = restored(VERSION_2);
    assert_eq!([zone.finish(), zone.run(40)].concat(), in_mid_battle().run(41));
}

#[test]
fn the_walks_of_a_tick_that_the_flights_have_yet_to_see_are_kept() {
    let (mut unbroken, mut broken) = (in_mid_battle(), in_mid_battle_and_played());
    let now = broken.now();
    broken.crowd.end_tick_at(now).unwrap();
    assert_eq!(restored(&broken.save()).finish(), unbroken.run(1));
}

#[test]
fn a_caster_that_has_just_died_is_still_known() {
    let foes = Targeting::new().other_group(GroupKind::ALL[0]);
    let nova = Skill::still(Shape::circle(3.0).unwrap()).targeting(foes).build().unwrap();
    let (mut crowd, mut flights, mut events) = (Crowd::new(), Flights::new(), Vec::new());
    let member = |(id, group)| Body::new(id, [0.0, 0.0]).group(GroupKind::ALL[0], group);
    let caster = crowd.insert_many(&[(1, 7), (2, 7), (3, 8)].map(member)).unwrap()[0];
    flights.start(TICK, nova.at([0.0, 0.0]).caster(caster)).unwrap();
    crowd.remove(caster).unwrap();
    let bytes = Snapshot::save(&crowd, &flights, [("nova", &nova)], b"").unwrap();
    let (mut crowd, mut flights) =
        Snapshot::read(&bytes).unwrap().restore(&Map::default(), [("nova", &nova)]).unwrap();
    flights.tick(&mut crowd, TICK, &mut events).unwrap();
    assert!(
        matches!(events[..], [Event { kind: EventKind::Hit { body, .. }, .. }, _] if body.id == 3)
    );
}

#[test]
fn a_new_clock_may_be_behind_the_old_or_far_ahead() {
    let (bytes, expected) = (in_mid_battle().save(), in_mid_battle().run(40));
    assert_eq!(Snapshot::read(&bytes).unwrap().last_tick(), Some(59 * TICK));
    for now_ms in [300, 1_800_000_000_000] {
        let snapshot = Snapshot::read(&bytes).unwrap().resume_at(Duration::from_millis(now_ms));
        let clock_ms = now_ms as i64 - 59 * 50;
        let mut zone = Zone { clock_ms, ..Zone::restore(&snapshot, skills(SKILLS)).unwrap() };
        let mut events = zone.run(20);
        let again = zone.save();
        assert_eq!(Snapshot::read(&again).unwrap().last_tick(), Some(zone.now() - TICK));
        events.extend(Zone { clock_ms, ..restored(&again) }.run(20));
        assert_eq!(events, expected);
    }
    let too_late = Snapshot::read(&bytes).unwrap().resume_at(limits::TIME + TICK);
    assert_eq!(Zone::restore(&too_late, skills(SKILLS)).err(), Some(SnapshotError::BadTime));
}

#[test]
fn a_restored_history_serves_new_flights_under_the_new_clock() {
    let snapshot =
        Snapshot::read(&in_mid_battle().save()).unwrap().resume_at(Duration::from_secs(1));
    let mut crowd = Zone::restore(&snapshot, skills(SKILLS)).unwrap().crowd;
    Flights::new().tick(&mut crowd, Duration::from_secs(1) + TICK, &mut Vec::new()).unwrap();
    assert_eq!(crowd.real_lag(Duration::MAX), 5 * TICK);
}

#[test]
fn a_changed_skill_is_refused_or_else_cancelled_with_its_exits() {
    let mut zone = in_mid_battle();
    let snapshot = Snapshot::read(&zone.save()).unwrap();
    let refusal =
        |text: &str| Zone::restore(&snapshot, skills(text)).err().map(|error| error.to_string());
    assert!(
        refusal(&SKILLS.replace("[aura]", "[halo]"))
            .unwrap()
            .contains("`aura` is in flight in the snapshot, but is missing")
    );
    assert!(refusal(&SKILLS.replace("radius = 7", "radius = 8")).unwrap().contains("has changed"));
    assert_eq!(refusal(&format!("[new]\nshape = \"circle\"\nradius = 1\n{SKILLS}")), None);

    let patched = SKILLS.replace("radius = 9", "radius = 10");
    assert!(refusal(&patched).unwrap().contains("`aura`"));
    let mut cancelled = Zone::restore(&snapshot.cancel_changed_skills(), skills(&patched)).unwrap();
    let mut saved_again =
        Zone::restore(&Snapshot::read(&cancelled.save()).unwrap(), skills(&patched)).unwrap();
    let events = cancelled.finish();
    assert_eq!(saved_again.finish(), events);
    let aura = zone.skills.get("aura").unwrap().number();
    let auras: Vec<_> = zone.flights.iter().filter(|cast| cast.skill == aura).collect();
    auras.iter().for_each(|cast| zone.flights.cancel(cast.cast).unwrap());
    assert!(events.iter().any(|event| event.contains("aura") && event.contains("exit")));
    assert_eq!(events, zone.finish());
}

#[test]
fn other_walls_are_refused_unless_they_are_allowed() {
    let (snapshot, skills) = (Snapshot::read(VERSION_1).unwrap(), skills(SKILLS));
    let mut walls: Vec<Wall> = map().walls().collect();
    walls.reverse();
    assert!(snapshot.restore(&Map::new(walls.clone()).unwrap(), skills.named()).is_ok());
    walls[0].top = 2.0;
    let other = Map::new(walls).unwrap();
    assert_eq!(snapshot.restore(&other, skills.named()).err(), Some(SnapshotError::OtherMap));
    assert_eq!(
        snapshot.allow_other_map().restore(&other, skills.named()).unwrap().0.doors().count(),
        1
    );
}

#[test]
fn a_started_skill_needs_no_name_but_any_other_does() {
    let bomb = || {
        let fire = Skill::still(Shape::circle(3.0).unwrap())
            .duration(Duration::from_secs(9))
            .build()
            .unwrap();
        Skill::lob(100.0, 1.0).number(4).then(Trigger::End, &fire, Duration::ZERO).build().unwrap()
    };
    let (mut crowd, mut flights, mut events) = (Crowd::new(), Flights::new(), Vec::new());
    flights.start(Duration::ZERO, bomb().at([0.0, 0.0]).tag(8)).unwrap();
    let unnamed = Snapshot::save(&crowd, &flights, [], b"").unwrap_err();
    assert!(matches!(unnamed, SnapshotError::UnnamedSkill { number: 4, tag: 8, .. }));

    flights.tick(&mut crowd, TICK, &mut events).unwrap();
    let bytes = Snapshot::save(&crowd, &flights, [("bomb", &bomb())], b"").unwrap();
    let (mut crowd, mut flights) =
        Snapshot::read(&bytes).unwrap().restore(&Map::default(), [("bomb", &bomb())]).unwrap();
    crowd.insert(Body::new(1, [1.0, 1.0])).unwrap();
    flights.tick(&mut crowd, 2 * TICK, &mut events).unwrap();
    assert_eq!((events.len(), events[0].tag), (1, 8));
    // The bomb has ended, but its handle still names its fire.
    flights.cancel(events[0].root).unwrap();
    flights.tick(&mut crowd, 3 * TICK, &mut events).unwrap();
    assert!(flights.is_empty());
}

#[test]
fn broken_bytes_are_refused_with_the_cause() {
    let refusal = |bytes: &[u8]| Snapshot::read(bytes).unwrap_err();
    for len in (0..VERSION_1.len()).step_by(7) {
        assert_eq!(refusal(&VERSION_1[..len]), SnapshotError::CutShort);
    }
    for place in (20..VERSION_1.len()).step_by(13) {
        let mut bytes = VERSION_1.to_vec();
        bytes[place] ^= 1 << (place % 8);
        assert_eq!(refusal(&bytes), SnapshotError::Damaged);
    }
    assert_eq!(refusal(&[VERSION_1, b"\n"].concat()), SnapshotError::Damaged);
    assert_eq!(refusal(b"id,x,y\n1,2,3\n"), SnapshotError::NotASnapshot);
    let mut later = VERSION_1.to_vec();
    later[8] = 3;
    assert!(refusal(&resealed(later)).to_string().contains("format version 3"));
}

#[test]
fn a_claim_to_be_huge_allocates_little() {
    let contents = [&[0, 0, 0, 0][..], &[0xFF; 8], &[0x3F], &[0; 40]].concat();
    let bytes = resealed(
        [&VERSION_1[..12], &(contents.len() as u64).to_le_bytes(), &contents, &[0; 8]].concat(),
    );
    let heap = allocation_counter::measure(|| {
        assert!(matches!(Snapshot::read(&bytes), Err(SnapshotError::Inconsistent { .. })));
    });
    assert!(heap.bytes_max < 4 << 20);
}

#[test]
fn made_up_contents_are_refused_or_else_run() {
    let (mut dice, skills, mut outcomes) =
        (rand_pcg::Pcg32::seed_from_u64(1), skills(SKILLS), [0; 2]);
    for round in 0..1_500 {
        let mut bytes = [VERSION_1, VERSION_2][round % 2].to_vec();
        for _ in 0..dice.random_range(1..4) {
            let place = dice.random_range(20..bytes.len() - 8);
            bytes[place] =
                [0, 0x7F, bytes[place] ^ 1 << dice.random_range(0..8), bytes[place] | 0x7F]
                    [dice.random_range(0..4)];
        }
        let zone = Snapshot::read(&resealed(bytes))
            .and_then(|snapshot| snapshot.restore(&map(), skills.named()));
        outcomes[usize::from(zone.is_ok())] += 1;
        let Ok((mut crowd, mut flights)) = zone else { continue };
        for tick in [60, 61, 75] {
            // Its clock may have been moved ahead.
            _ = flights.tick(&mut crowd, TICK * tick, &mut Vec::new());
        }
    }
    assert!(outcomes.iter().all(|&count| count > 300), "{outcomes:?}");
}

#[test]
fn the_wall_layers_of_a_cast_are_kept() {
    let [red, blue] = [1, 2].map(hitmask::Layers::from_bits);
    let map = Map::new([Wall::new(1, [5.0, -9.0], [5.0, 9.0]).layers(red)]).unwrap();
    let shot = Skill::straight(Shape::circle(0.5).unwrap(), 10.0, 20.0).build().unwrap();
    let (mut crowd, mut flights, mut events) = (Crowd::new(), Flights::new(), Vec::new());
    crowd.set_map(map.clone());
    crowd.insert(Body::new(7, [9.0, 0.0])).unwrap();
    flights.start(Duration::ZERO, shot.at([0.0, 0.0]).wall_layers(blue)).unwrap();
    flights.tick(&mut crowd, TICK, &mut events).unwrap();
    let bytes = Snapshot::save(&crowd, &flights, [("shot", &shot)], b"").unwrap();
    let (mut crowd, mut flights) =
        Snapshot::read(&bytes).unwrap().restore(&map, [("shot", &shot)]).unwrap();
    flights.tick(&mut crowd, 20 * TICK, &mut events).unwrap();
    assert!(matches!(events[0].kind, EventKind::Hit { body, .. } if body.id == 7));
}
