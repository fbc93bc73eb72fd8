use crate::skirmish::{fight, new_zone};
use crate::{TICK, skills, tick, words};
use hitmask::{
    Backend, Body, Crowd, Event, EventKind, Layers, Meaning, Playback, RecordingError, SkillSpec,
    Step, Zone,
};
use hitmask_battles::fortress::{Fortress, GOLDEN, GOLDEN_WITH_FLOORS};
use hitmask_battles::{Chance, Digest};
use std::time::Duration;
use xxhash_rust::xxh3::xxh3_64;

fn bytes_of(zone: &Zone) -> Vec<u8> {
    zone.recording().unwrap().to_bytes(b"note")
}

fn digest(events: &[Event]) -> (u64, usize) {
    let mut digest = Digest::default();
    let is_miss = |event: &&Event| matches!(event.kind, EventKind::Miss { .. });
    events.iter().filter(|event| !is_miss(event)).for_each(|event| digest.add_event(event));
    (digest.hash, digest.events)
}

/// The events without their handles, and without the misses.
fn outcomes(events: &[Event]) -> Vec<String> {
    let others = events.iter().filter(|event| !matches!(event.kind, EventKind::Miss { .. }));
    let outcome = |event: &Event| match event.kind {
        EventKind::Wall { wall, .. } => format!("wall {wall}"),
        _ => words(event),
    };
    others
        .map(|it| {
            format!(
                "{} at {:?}, {:?}: {:?}",
                outcome(it),
                it.time,
                it.position,
                (it.tag, it.copy, it.caster_id())
            )
        })
        .collect()
}

/// Each tick's events, with the tags that they had. `watches` has every new cast explain everyone.
fn play(playback: &mut Playback, watches: bool) -> Result<Vec<Vec<Event>>, RecordingError> {
    let mut tags = Vec::from_iter(playback.casts().iter().map(|cast| cast.tag));
    let mut ticks = Vec::new();
    while let Some(step) = playback.step()? {
        if matches!(step, Step::Started | Step::Asked) {
            tags.extend(playback.casts().iter().map(|cast| cast.tag));
        }
        if step == Step::Started && watches {
            let bodies = Vec::from_iter(playback.zone().crowd().iter().map(|(handle, _)| handle));
            playback.watch(playback.casts()[0].handle.unwrap(), &bodies).unwrap();
        } else if step == Step::Ticked {
            let mut events = playback.events().to_vec();
            events.iter_mut().for_each(|event| event.tag = tags[event.tag as usize]);
            ticks.push(events);
        }
    }
    Ok(ticks)
}

#[test]
fn a_golden_battle_replays_to_the_same_hash_on_every_back_end() {
    for (mut battle, golden) in
        [(Fortress::new(), GOLDEN), (Fortress::with_floors(), GOLDEN_WITH_FLOORS)]
    {
        battle.zone.record(Duration::MAX);
        let mut events = Vec::new();
        while !battle.is_over() {
            events.extend(battle.step(Crowd::batch));
        }
        let playback = Playback::open(&bytes_of(&battle.zone)).unwrap();
        assert_eq!(battle.finish(Crowd::batch), golden);
        for backend in Backend::available().filter(|&backend| backend != Backend::Reference) {
            let mut playback = playback.clone();
            playback.set_backend(backend).unwrap();
            assert_eq!(digest(&play(&mut playback, false).unwrap().concat()), digest(&events));
            assert_eq!(playback.divergence(), None);
        }
    }
}

#[test]
fn the_last_seconds_of_any_fight_replay_as_they_were_also_after_rollbacks() {
    let length = 12 * TICK;
    for seed in (0..30).chain([133, 235]) {
        let chance = &mut Chance::new(seed);
        let mut zone = new_zone(chance);
        let mut spare = Zone::default();
        let mut ticks = Vec::new();
        zone.record(length);
        for step in 1_000 * seed..1_000 * seed + 70 {
            if chance.one_in(9) {
                spare.clone_from(&zone);
                (0..chance.below(4))
                    .for_each(|wrong| _ = fight(&mut zone, step + 500 + wrong as u64));
                zone.clone_from(&spare);
            }
            ticks.push(outcomes(&fight(&mut zone, step).0));
            if step % 10 == 9 {
                let mut playback = Playback::open(&bytes_of(&zone)).unwrap();
                let kept = zone.now() - playback.zone().now();
                let played = play(&mut playback, step % 20 == 9).unwrap();
                for (played, had) in played.iter().zip(&ticks[ticks.len() - played.len()..]) {
                    let played = outcomes(played);
                    let first_difference =
                        played.iter().zip(had).find(|(played, had)| played != had);
                    assert_eq!((first_difference, played.len()), (None, had.len()), "step {step}");
                }
                assert_eq!(playback.divergence(), None, "step {step}");
                assert!(kept >= (length / 2).min(zone.now()) && kept < 2 * length, "{kept:?}");
            }
        }
    }
}

#[test]
fn a_zone_keeps_nothing_by_default_and_else_at_least_its_length_in_flat_memory() {
    let mut zone = Zone::new(skills(""));
    assert!(zone.recording().is_none());
    let body = zone.insert(Body::new(1, [0.0, 0.0])).unwrap();
    zone.record(20 * TICK);
    let mut sizes = Vec::new();
    for step in 0..300 {
        zone.walk(body, [step as f32, 0.0]).unwrap();
        tick(&mut zone);
        let kept = zone.now() - Playback::open(&bytes_of(&zone)).unwrap().zone().now();
        assert!((zone.now().min(20 * TICK)..30 * TICK).contains(&kept), "{kept:?}");
        sizes.push(zone.counters().bytes);
    }
    assert_eq!(sizes[100], sizes[299]);
    zone.record(Duration::ZERO);
    assert!(zone.recording().is_none());
}

#[test]
fn a_recording_has_its_skills_with_their_keys_and_names() {
    let set = skills(include_str!("skills.toml"));
    let mut zone = Zone::new(set.clone());
    zone.record(TICK);
    let playback = Playback::open(&bytes_of(&zone)).unwrap();
    assert_eq!(playback.note(), b"note");
    assert_eq!(playback.skills().name_for(Meaning::Layer(Layers::from_bits(4))), "foe");
    for (name, skill, spec) in set.iter() {
        assert_eq!(playback.skills().spec(name), Some::<&SkillSpec>(spec));
        assert_eq!(playback.skills().name_of(skill.number()), Some(name));
    }
}

#[test]
fn a_tick_whose_callback_panics_is_recorded_too() {
    let mut zone = Zone::new(skills("nova = { shape = 'circle', radius = 5 }"));
    zone.record(Duration::MAX);
    zone.insert(Body::new(1, [1.0, 0.0])).unwrap();
    zone.start(zone.skill("nova").unwrap().at([0.0, 0.0])).unwrap();
    let ticking =
        || zone.tick_with(TICK, &mut Vec::new(), |_, _| std::panic::resume_unwind(Box::new(())));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(ticking)).is_err());
    assert_eq!(tick(&mut zone), ["hit 1", "Finished"]);
    let mut playback = Playback::open(&bytes_of(&zone)).unwrap();
    assert_eq!(play(&mut playback, false).unwrap().concat().len(), 2);
    assert_eq!(playback.divergence(), None);
}

/// Bytes that were changed, with a checksum that fits again.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let (sealed, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = xxh3_64(sealed).to_le_bytes();
    bytes
}

#[test]
fn a_replay_that_differs_says_from_which_tick_on() {
    let mut zone = Zone::new(skills(
        "arrow = { shape = 'circle', radius = 0.3125, motion = 'straight', speed = 20, range = 30 }",
    ));
    zone.record(Duration::MAX);
    zone.insert(Body::new(1, [3.0, 0.0])).unwrap();
    zone.start(zone.skill("arrow").unwrap().at([0.0, 0.0])).unwrap();
    (0..9).for_each(|_| _ = tick(&mut zone));
    let mut bytes = bytes_of(&zone);
    let radius = bytes.windows(4).position(|it| it == 0.3125_f32.to_le_bytes()).unwrap();
    bytes[radius] += 99;
    let mut playback = Playback::open(&resealed(bytes)).unwrap();
    play(&mut playback, false).unwrap();
    assert_eq!(
        playback.divergence().unwrap().to_string(),
        "the replay differs from the recorded zone from tick 3 on, at 150 ms"
    );
}

fn sample() -> Vec<u8> {
    let mut zone = new_zone(&mut Chance::new(5));
    zone.record(10 * TICK);
    (0..40).for_each(|step| _ = fight(&mut zone, step));
    bytes_of(&zone)
}

#[test]
fn bad_bytes_are_refused_with_their_cause() {
    let bytes = sample();
    let open = |bytes: &[u8]| Playback::open(bytes).unwrap_err();
    assert_eq!(open(b"skill,x,y\n"), RecordingError::NotARecording);
    assert_eq!(open(&Zone::default().save(b"").unwrap()), RecordingError::Snapshot);
    for len in [0, 5, 20, bytes.len() / 2, bytes.len() - 1] {
        assert_eq!(open(&bytes[..len]), RecordingError::CutShort);
    }
    let changed = |at: usize| [&bytes[..at], &[bytes[at] ^ 2], &bytes[at + 1..]].concat();
    assert_eq!(open(&changed(500)), RecordingError::Damaged);
    assert!(matches!(
        open(&resealed(changed(8))),
        RecordingError::UnknownVersion { version: 3, .. }
    ));
}

#[test]
fn made_up_bytes_cause_no_panic_and_no_large_allocation() {
    let bytes = sample();
    let chance = &mut Chance::new(1);
    let mut refused = 0;
    for _ in 0..1_500 {
        let mut bytes = bytes.clone();
        let at = 20 + chance.below(bytes.len() - 40);
        let filler = chance.pick(&[0, 1, 0x7f, 0xff, bytes[at] ^ 4]);
        bytes[at..][..1 + chance.below(5)].fill(filler);
        let bytes = resealed(bytes);
        let used = allocation_counter::measure(|| {
            refused += usize::from(
                Playback::open(&bytes).and_then(|mut it| play(&mut it, false)).is_err(),
            );
        });
        assert!(used.bytes_max < 100 << 20, "{} bytes for byte {at}", used.bytes_max);
    }
    assert!(refused > 300, "{refused}");
}

#[test]
fn the_first_format_still_replays() {
    let mut playback = Playback::open(include_bytes!("version_1.recording")).unwrap();
    let ticks = play(&mut playback, false).unwrap();
    assert_eq!((ticks.len(), digest(&ticks.concat())), (15, (10_954_137_336_691_174_748, 644)));
    assert_eq!(playback.divergence(), None);
}

#[test]
fn a_tick_past_its_limit_is_refused_before_its_contacts_pile_up() {
    let blade = "shape = 'rect', length = 5, width = 1, motion = 'swing', rehit = 'always'";
    for bodies in [0, 50] {
        let text = format!("whirl = {{ {blade}, swing_deg = 36000, speed_deg = 1e6 }}");
        let mut zone = Zone::new(skills(&text));
        (0..bodies).for_each(|id| _ = zone.insert(Body::new(id, [3.0, 0.0])));
        zone.record(Duration::from_secs(1));
        tick(&mut zone);
        zone.start(zone.skill("whirl").unwrap().at([0.0, 0.0])).unwrap();
        assert!(tick(&mut zone).len() as u64 > 100 * bodies);

        let play = |limit| {
            let mut playback = Playback::open(&zone.recording().unwrap().to_bytes(&[])).unwrap();
            playback.set_tick_limit(limit);
            let error = std::iter::from_fn(|| playback.step().transpose()).find_map(Result::err);
            (error.map(|it| it.to_string()), playback.events().len())
        };
        assert_eq!(play(10_000).0, None);
        let (error, events) = play(1_000);
        assert!(error.unwrap().contains("events and tests in one tick"));
        assert_eq!(events, 0);
    }
}
