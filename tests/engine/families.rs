//! Copies, and skills that start others: their order, their limits, and what holds for any mix.

use crate::chance::{Chance, property};
use crate::stage::{ORIGIN, Stage, bare, circle, ms};
use crate::ticks::replay;
use hitmask::{
    Anchor, Body, Crowd, Ending, Error, Event, EventKind, Flights, Handle, Layers, Map, Order,
    Pose, Rehit, Shape, Skill, Targeting, Trigger, Wall, limits,
};
use hitmask_battles::skills::any_composed;
use std::cell::Cell;
use std::collections::HashSet;
use std::time::Duration;

fn limit_of<T>(outcome: Result<T, Error>) -> Option<usize> {
    if let Err(Error::TooMany { limit, .. }) = outcome { Some(limit) } else { None }
}

#[test]
fn a_copy_is_later_is_moved_and_is_then_turned() -> Result<(), Error> {
    let stage = Stage::new(&[[3.0, 0.0], [0.0, 13.0], [-3.0, 20.0]]);
    let spikes = Skill::still(Shape::rect(4.0, 1.0)?).copies(3).copy_every(ms(100));
    let spikes = spikes.copy_forward(10.0).copy_first_deg(-90.0).copy_turn_deg(90.0).build()?;
    assert_eq!(
        stage.play(spikes.at(Pose::new(ORIGIN).facing_deg(90.0))),
        "0: hit 1, 0: Finished, 100: c1 hit 2, 100: c1 Finished, 200: c2 hit 3, 200: c2 Finished"
    );
    Ok(())
}

#[test]
fn copies_have_their_own_caps_and_may_share_their_hits() -> Result<(), Error> {
    let stage = Stage::new(&[[2.0, 0.0], [4.0, 0.0]]);
    let volley = Skill::straight(circle(1.0), 10.0, 9.0).targeting(Targeting::new().max_targets(1));
    for (shares, story) in
        [(false, "100: c1 hit 1, 100: c1 Capped"), (true, "300: c1 hit 2, 300: c1 Capped")]
    {
        let volley = volley.clone().copies(2).copies_share_hits(shares).build()?;
        assert_eq!(stage.play(volley.at(ORIGIN)), format!("100: hit 1, 100: Capped, {story}"));
    }
    Ok(())
}

#[test]
fn at_one_time_events_go_by_cast_then_by_generation_then_by_start() -> Result<(), Error> {
    let mut stage = Stage::new(&[[1.0, 0.0], [2.0, 0.0]]);
    let point = |number| Skill::still(circle(0.0)).number(number);
    let second =
        point(1).at(Anchor::Target).then(Trigger::End, &point(2).build()?, ms(0)).build()?;
    let first = Skill::still(circle(9.0)).then(Trigger::Hit, &second, ms(0)).build()?;
    stage.start(0, first.at(ORIGIN));
    stage.start(0, point(3).build()?.at(ORIGIN));
    assert_eq!(
        stage.tick(50).replace("0: ", ""),
        "hit 1, hit 2, Finished, s1 hit 1, s1 Finished, s1 hit 2, s1 Finished, \
         s2 hit 1, s2 Finished, s2 hit 2, s2 Finished, s3 Finished"
    );
    Ok(())
}

#[test]
fn a_started_skill_keeps_the_facing_the_filters_and_the_tag_but_no_offset() -> Result<(), Error> {
    const GHOST: Layers = Layers::from_bits(1);
    let mut stage = Stage::new(&[[0.0, 1.0], [0.0, 2.0], [0.0, 3.0], [0.0, 4.0]]);
    stage.crowd.set_layers(stage.body[2], GHOST)?;
    let thrust = Skill::still(Shape::rect(9.0, 0.5)?).number(1).build()?;
    let swing = Skill::swing(circle(0.1).offset(50.0, 0.0)?, 90.0, 900.0);
    let swing = swing.then(Trigger::End, &thrust, ms(20)).build()?;
    let (caster, spared) = (stage.body[1], [stage.body[3]]);
    let root =
        stage.start(0, swing.at(ORIGIN).caster(caster).none_of(GHOST).except(&spared).tag(5));
    assert_eq!(stage.tick(500), "100: Finished, 120: s1 hit 4, 120: s1 Finished");
    assert!(
        stage
            .events
            .iter()
            .all(|event| (event.root, event.caster, event.tag) == (root, Some(caster), 5))
    );
    Ok(())
}

#[test]
fn a_cast_that_is_cancelled_or_never_launched_starts_nothing() -> Result<(), Error> {
    let (mut stage, blast) =
        (Stage::new(&[[5.0, 0.0]]), Skill::still(circle(9.0)).number(1).build()?);
    let bomb = Skill::lob(10.0, 1.0).then(Trigger::End, &blast, ms(100));
    let root = stage.start(0, bomb.clone().copies(2).copy_every(ms(100)).build()?.at(ORIGIN));
    assert_eq!(stage.tick(150), "100: Finished");
    stage.flights.cancel(root)?;
    assert_eq!(stage.tick(200), "150: c1 Cancelled, 150: s1 Cancelled");
    assert_eq!(stage.flights.cancel(root), Err(Error::NoSuchCast));

    stage.start(200, bomb.at(Anchor::Target).build()?.at(ORIGIN).target(stage.body[1]));
    stage.crowd.remove(stage.body[1])?;
    assert_eq!(stage.tick(900), "200: TargetGone");
    Ok(())
}

#[test]
fn a_family_that_is_known_to_be_too_large_is_refused_when_it_is_built() -> Result<(), Error> {
    let (spark, end) = (Skill::still(circle(1.0)), Trigger::End);
    let most = spark.clone().copies(limits::COPIES).build()?;
    assert_eq!(
        limit_of(spark.clone().copies(limits::COPIES + 1).build()),
        Some(limits::COPIES as usize)
    );
    let of_most = |copies| spark.clone().copies(copies).then(end, &most, ms(0)).build();
    assert_eq!([63, 64].map(|copies| limit_of(of_most(copies))), [None, Some(limits::FAMILY)]);

    let one = spark.clone().build()?;
    let wide =
        (0..=limits::STARTED_SKILLS).fold(spark.clone(), |skill, _| skill.then(end, &one, ms(0)));
    assert_eq!(limit_of(wide.build()), Some(limits::STARTED_SKILLS));
    let deep = |count| {
        (1..count).try_fold(one.clone(), |next, _| spark.clone().then(end, &next, ms(0)).build())
    };
    assert_eq!(limit_of(deep(limits::GENERATIONS + 1)), Some(limits::GENERATIONS as usize));
    let mut stage = Stage::new(&[]);
    stage.start(0, deep(limits::GENERATIONS)?.at(ORIGIN));
    stage.tick(0);
    assert_eq!(stage.events.len(), limits::GENERATIONS as usize);
    Ok(())
}

/// Each cast ends once and last, and with `has_exits` each hit has its exit before that.
fn assert_whole(events: &[Event], has_exits: impl Fn(&Event) -> bool) {
    let (mut open, mut ended, mut inside) = (HashSet::new(), HashSet::new(), HashSet::new());
    for event in events {
        assert!(!ended.contains(&event.cast), "{event:?} comes after the end");
        open.insert(event.cast);
        let is_sound = match event.kind {
            EventKind::End { .. } => open.remove(&event.cast) && ended.insert(event.cast),
            EventKind::Hit { body, .. } if has_exits(event) => {
                inside.insert((event.cast, body.handle))
            }
            EventKind::Exit { body, .. } => {
                !has_exits(event) || inside.remove(&(event.cast, body.handle))
            }
            _ => true,
        };
        assert!(is_sound, "{event:?}");
    }
    assert!(open.is_empty() && inside.is_empty(), "{open:?} {inside:?}");
}

#[test]
fn a_family_that_explodes_says_so_and_no_event_is_lost() -> Result<(), Error> {
    let aura = Skill::still(circle(9.0)).rehit(Rehit::Reentry).duration(ms(500));
    let spread = |next: Skill, _| aura.clone().then(Trigger::Hit, &next, ms(1)).build();
    let plague = (0..9).try_fold(aura.clone().build()?, spread)?;
    let (mut stage, mut all) = (Stage::new(&[[1.0, 0.0]; 30]), Vec::new());
    stage.start(0, plague.at(ORIGIN));
    let bystander = stage.start(0, Skill::lob(1.0, 9.0).build()?.at(ORIGIN));
    stage.flights.tick(&mut stage.crowd, ms(50), &mut all)?;
    assert!(stage.flights.len() == 1 && stage.flights.locate(bystander).is_some());
    assert!(matches!(all.last().unwrap().kind, EventKind::End { reason: Ending::Limit, .. }));
    assert_whole(&all, |_| true);
    assert_eq!(stage.tick(9_000), "9000: Finished");
    Ok(())
}

#[test]
fn a_family_that_stays_small_but_never_rests_ends_too_and_alone() -> Result<(), Error> {
    let spark = Skill::still(circle(0.0)).build()?;
    let pulse =
        Skill::still(circle(9.0)).rehit(Rehit::Always).intervals([Duration::from_micros(100)]);
    let storm = pulse.until_cancelled().then(Trigger::Hit, &spark, ms(0)).build()?;
    let mut stage = Stage::new(&[[1.0, 0.0]]);
    stage.start(0, storm.at(ORIGIN));
    let fireball = Skill::lob(1.0, 3_000.0).then(Trigger::End, &spark, ms(0)).build()?;
    stage.start(0, fireball.at([1.0 - 3_000.0, 0.0]).tag(1));
    stage.flights.tick(&mut stage.crowd, ms(3_600_000), &mut stage.events)?;
    let (late, early): (Vec<&Event>, _) = stage.events.iter().partition(|event| event.tag == 1);
    assert!(matches!(early.last().unwrap().kind, EventKind::End { reason: Ending::Limit, .. }));
    assert!(early.len() > limits::STARTED_EVENTS / 4 && stage.flights.is_empty());
    assert!(matches!(late[1].kind, EventKind::Hit { .. }), "{late:?}");
    Ok(())
}

/// Bodies among walls, and casts of any skills.
fn melee(chance: &mut Chance, skills: &[Skill], most_lag: usize) -> (Crowd, Flights) {
    let (centre, mut crowd, mut flights) = (chance.origin(), Crowd::new(), Flights::new());
    crowd.set_map(Map::new((0..25).map(|id| chance.wall(id, centre, 30.0))).unwrap());
    let spawn = |id| crowd.insert(chance.full_body(id, centre, 30.0)).unwrap();
    let bodies: Vec<Handle> = (0..70).map(spawn).collect();
    bodies[..6].iter().for_each(|&body| crowd.set_parts(body, &chance.parts()).unwrap());
    for (skill, tag) in skills.iter().zip(0..) {
        let at = chance.on_grid(centre, 25.0);
        let cast = skill.at(chance.pose(at).aim_elevation(chance.whole(3))).tag(tag).seed(tag);
        let cast = cast.caster(chance.pick(&bodies)).target(chance.pick(&bodies));
        let time = Duration::from_micros(chance.below(300_000) as u64);
        flights.start(time, cast.rewind(ms(chance.below(most_lag + 1) as u64))).unwrap();
    }
    (crowd, flights)
}

#[test]
fn among_bodies_that_stand_the_ticks_length_changes_no_composed_skill() {
    let compared = Cell::new(0);
    property(60, |chance| {
        let skills = any_composed(chance, 12, false);
        let (crowd, flights) = melee(chance, &skills, 0);
        let events = replay(crowd.clone(), flights.clone(), ms(600_000));
        assert!(events.is_sorted_by_key(|event| event.time));
        assert_whole(&events, |_| false);
        for tick in [Duration::from_micros(7_001), ms(50), ms(333)] {
            let others = replay(crowd.clone(), flights.clone(), tick);
            for ((own, other), event) in bare(&events).iter().zip(bare(&others)).zip(&events) {
                assert_eq!(*own, other, "tick {tick:?}: {:?}", skills[event.skill as usize]);
            }
            assert_eq!(others.len(), events.len());
        }
        compared.set(compared.get() + events.len());
    });
    assert!(compared.get() > 5_000, "only {compared:?} events");
}

#[test]
fn in_any_turmoil_each_cast_ends_once_and_explaining_it_changes_nothing() {
    property(40, |chance| {
        let skills = any_composed(chance, 12, true);
        let (mut crowd, flights) = melee(chance, &skills, 150);
        crowd.keep_history(ms(100)).unwrap();
        let bodies: Vec<_> = crowd.iter().map(|(body, _)| body).collect();
        let (mut both, mut all) = ([flights.clone(), flights], [Vec::new(), Vec::new()]);
        for cast in Vec::from_iter(both[1].iter()) {
            both[1].explain(cast.cast, &bodies[..9]).unwrap();
        }
        let (mut now, mut events) = (ms(0), Vec::new());
        while both.iter().any(|flights| !flights.is_empty()) {
            for (handle, body) in Vec::from_iter(crowd.iter()) {
                let to = chance.near(body.position, 1.0);
                let outcome = match chance.below(60) {
                    0 => crowd.remove(handle).and_then(|body| crowd.insert(body)).map(drop),
                    1 => crowd.teleport(handle, chance.near(to, 9.0)),
                    2..9 => crowd.set_facing_deg(handle, chance.degrees()),
                    _ => crowd.walk(handle, to),
                };
                outcome.unwrap();
            }
            for ((flights, all), crowd) in
                both.iter_mut().zip(&mut all).zip([&mut crowd.clone(), &mut crowd])
            {
                flights.tick(crowd, now, &mut events).unwrap();
                assert!(events.is_sorted_by_key(|event| event.time));
                assert!(events.iter().all(|event| event.time <= now));
                all.extend(
                    events.iter().filter(|event| !matches!(event.kind, EventKind::Miss { .. })),
                );
            }
            now += ms(chance.pick(&[0, 20, 50, 50, 170]));
        }
        let is_exit = |event: &&Event| matches!(event.kind, EventKind::Exit { .. });
        let with_exits: HashSet<_> =
            all[0].iter().filter(is_exit).map(|event| event.skill).collect();
        let is_chain = |event: &Event| skills[event.skill as usize].targeting().get_hops().0 > 0;
        assert_whole(&all[0], |event| with_exits.contains(&event.skill) && !is_chain(event));
        for ((plain, explained), event) in bare(&all[0]).iter().zip(bare(&all[1])).zip(&all[0]) {
            assert_eq!(*plain, explained, "{:?}", skills[event.skill as usize]);
        }
        assert_eq!(all[0].len(), all[1].len());
    });
}

#[test]
fn each_copy_and_each_started_skill_has_a_random_order_of_its_own() -> Result<(), Error> {
    let stage = Stage::new(&[[1.0, 0.0]; 30]);
    let anyone = Targeting::new().order(Order::Random).max_targets(1);
    let spark = Skill::still(circle(9.0)).targeting(anyone).number(1);
    let pulses = Skill::still(circle(0.0)).intervals([ms(100)]).duration(ms(900));
    let storm = pulses.then(Trigger::Interval, &spark.clone().build()?, ms(0));
    for skill in [spark.copies(10), storm] {
        let mut stage = stage.clone();
        stage.start(0, skill.build()?.at(ORIGIN).seed(1));
        stage.tick(2_000);
        let struck = stage.events.iter().filter_map(|event| match event.kind {
            EventKind::Hit { body, .. } => Some(body.id),
            _ => None,
        });
        assert!(std::collections::BTreeSet::from_iter(struck).len() > 5, "{:?}", stage.events);
    }
    Ok(())
}

#[test]
fn a_locked_shot_that_is_never_launched_starts_no_skill() -> Result<(), Error> {
    let blast = Skill::still(circle(9.0)).number(1).build()?;
    let dart = Skill::locked(100.0).then(Trigger::End, &blast, ms(0)).build()?;
    let wall = Wall::new(7, [1.0, -1.0], [1.0, 1.0]);
    let mut stage = Stage::new(&[[2.0, 0.0], [0.0, 2.0]]).with_walls([wall]);
    let hidden = stage.start(0, dart.at(ORIGIN).target(stage.body[1]));
    stage.flights.explain(hidden, &[stage.body[1]])?;
    stage.start(10, dart.at(ORIGIN).target(stage.body[2]));
    stage.crowd.remove(stage.body[2])?;
    assert_eq!(stage.tick(50), "0: 1 is hidden by wall 7, 0: Finished, 10: TargetGone");
    Ok(())
}

#[test]
fn a_skill_that_a_hit_starts_looks_from_the_height_of_that_body() -> Result<(), Error> {
    let blast = Skill::still(circle(3.0)).number(1).build()?;
    let touch = Skill::still(circle(0.1)).then(Trigger::Hit, &blast, ms(0)).build()?;
    let fence = Wall::new(7, [1.0, -1.0], [1.0, 1.0]).top(1.0);
    let reaches_over = |height| {
        let bodies = [Body::new(1, ORIGIN).height(height), Body::new(2, [2.0, 0.0])];
        Stage::of(bodies).with_walls([fence]).play(touch.at(ORIGIN)).contains("s1 hit 2")
    };
    assert_eq!([0.0, 4.0].map(reaches_over), [false, true]);
    Ok(())
}

#[test]
fn the_filters_of_a_cast_and_of_the_skills_that_it_starts_share_a_limit() -> Result<(), Error> {
    let set = |nth: usize| Layers::from_bits(3 << (2 * nth));
    let blast = Skill::still(circle(1.0)).targeting(Targeting::new().any_of(set(9))).build()?;
    let bomb = Skill::still(circle(1.0)).then(Trigger::End, &blast, ms(0)).build()?;
    let start = |sets: usize| {
        let cast = (0..sets).fold(bomb.at(ORIGIN), |cast, nth| cast.any_of(set(nth)));
        Flights::new().start(ms(0), cast).map(drop)
    };
    assert_eq!(start(limits::FILTERS - 1), Ok(()));
    assert!(matches!(start(limits::FILTERS), Err(Error::TooMany { .. })));
    Ok(())
}

#[test]
fn a_started_skill_explains_the_bodies_that_its_parent_does() -> Result<(), Error> {
    let blast = Skill::still(circle(1.0)).number(1).build()?;
    let bomb = Skill::still(circle(2.0)).then(Trigger::End, &blast, ms(10)).build()?;
    let mut stage = Stage::new(&[[3.0, 0.0]]);
    let cast = stage.start(0, bomb.at(ORIGIN));
    stage.flights.explain(cast, &[stage.body[1]])?;
    let story = "0: 1 is outside by 1, 0: Finished, 10: s1 1 is outside by 2, 10: s1 Finished";
    assert_eq!(stage.tick(50), story);
    Ok(())
}

#[test]
fn a_started_shot_flies_on_to_a_target_that_is_gone_before_its_launch() -> Result<(), Error> {
    let seeker = Skill::homing(circle(0.0), 100.0, 50.0).flies_on(true).number(1).build()?;
    let spell = Skill::still(circle(0.0)).then(Trigger::End, &seeker, ms(100)).build()?;
    let mut stage = Stage::new(&[[10.0, 0.0]]);
    stage.start(0, spell.at(ORIGIN).target(stage.body[1]));
    stage.tick(50);
    stage.crowd.remove(stage.body[1])?;
    assert_eq!(stage.tick(900), "200: s1 Finished");
    assert_eq!(stage.last_position(), [10.0, 0.0]);
    Ok(())
}
