//! Still shapes over time: pulses, auras, and who is hit again.

use crate::stage::{ORIGIN, Stage, circle, ms};
use hitmask::{Answer, Body, Error, EventKind, Layers, Rehit, Skill, SkillBuilder, Targeting};

fn pool() -> SkillBuilder {
    Skill::still(circle(5.0))
}

fn story(skill: SkillBuilder, points: &[[f32; 2]], ticks: &[u64]) -> String {
    let mut stage = Stage::new(points);
    stage.start(10, skill.build().unwrap().at(ORIGIN));
    let stories: Vec<_> =
        ticks.iter().map(|&now| stage.tick(now)).filter(|story| !story.is_empty()).collect();
    stories.join(", ")
}

#[test]
fn tests_fall_where_the_schedule_says() {
    let always = || pool().rehit(Rehit::Always);
    let cases = [
        (always(), "10: hit 1, 10: Finished"),
        (
            always().intervals([ms(20), ms(5)]).repeats(2),
            "10: hit 1, 30: hit 1, 35: hit 1, 55: hit 1, 60: hit 1, 60: Finished",
        ),
        (
            always().intervals([ms(40)]).duration(ms(100)),
            "10: hit 1, 50: hit 1, 90: hit 1, 110: Finished",
        ),
        (always().intervals([ms(40)]).duration(ms(40)), "10: hit 1, 50: hit 1, 50: Finished"),
        (always().duration(ms(110)), "10: hit 1, 50: hit 1, 100: hit 1, 120: Finished"),
        (
            always().windup(ms(40)).duration(ms(100)),
            "50: hit 1, 100: hit 1, 150: hit 1, 150: Finished",
        ),
        (
            always().intervals([ms(10)]).repeats(7).rehit_after(ms(30)),
            "10: hit 1, 40: hit 1, 70: hit 1, 80: Finished",
        ),
        (pool().intervals([ms(10)]).repeats(7), "10: hit 1, 80: Finished"),
        (pool().rehit(Rehit::Reentry), "10: hit 1, 10: exit 1, 10: Finished"),
    ];
    for (skill, expected) in cases {
        assert_eq!(story(skill, &[[1.0, 0.0]], &[50, 50, 100, 150, 200]), expected);
    }
}

#[test]
fn the_caps_count_for_each_test_and_over_the_life() {
    let skill = pool()
        .intervals([ms(10)])
        .repeats(9)
        .max_per_test(2)
        .targeting(Targeting::new().max_targets(3));
    let points = [[4.0, 0.0], [3.0, 0.0], [2.0, 0.0], [1.0, 0.0]];
    assert_eq!(
        story(skill.clone(), &points, &[999]),
        "10: hit 4, 10: hit 3, 20: hit 2, 20: Capped"
    );
    let exits =
        "10: hit 4, 10: hit 3, 20: hit 2, 100: exit 4, 100: exit 3, 100: exit 2, 100: Finished";
    assert_eq!(story(skill.rehit(Rehit::Reentry), &points, &[999]), exits);
}

#[test]
fn an_aura_follows_its_owner_and_gives_every_hit_one_exit() -> Result<(), Error> {
    let mut stage =
        Stage::new(&[[0.0, 0.0], [3.0, 0.0], [2.0, 0.0], [-4.0, 0.0], [6.0, 0.0], [1.0, 0.0]]);
    let (body, dead) = (stage.body.clone(), Layers::from_bits(1));
    let aura = pool()
        .until_cancelled()
        .rehit(Rehit::Reentry)
        .targeting(Targeting::new().none_of(dead))
        .build()?;
    let cast = stage.start(0, aura.at([99.0, 99.0]).caster(body[1]).attached_to(body[1]));
    assert_eq!(stage.tick(0), "0: hit 6, 0: hit 3, 0: hit 2, 0: hit 4");
    assert_eq!(stage.flights.next_due(), Some(std::time::Duration::from_nanos(1)));

    stage.crowd.walk(body[1], [2.0, 0.0])?;
    stage.crowd.remove(body[2])?;
    stage.crowd.insert(Body::new(2, [2.0, 4.5]))?;
    stage.crowd.set_layers(body[3], dead)?;
    assert_eq!(stage.tick(50), "25: hit 5, 50: exit 3, 50: exit 2, 50: exit 4, 50: hit 2");
    assert!(
        matches!(stage.events[2].kind, EventKind::Exit { distance: 3.0, body: gone, .. } if gone.handle == body[2])
    );
    assert_eq!(stage.tick(100), "");

    let (mut cancelled, mut dropped) = (stage.clone(), stage.clone());
    cancelled.flights.cancel(cast)?;
    assert_eq!(cancelled.tick(150), "100: exit 6, 100: exit 5, 100: exit 2, 100: Cancelled");
    dropped.flights.attach(cast, None)?;
    dropped.crowd.remove(body[1])?;
    dropped.crowd.set_layers(body[3], Layers::NONE)?;
    assert_eq!((dropped.tick(150), dropped.last_position()), ("150: hit 3".into(), [2.0, 0.0]));
    stage.crowd.remove(body[1])?;
    assert_eq!(stage.tick(150), "150: exit 6, 150: exit 5, 150: exit 2, 150: OwnerGone");
    Ok(())
}

#[test]
fn a_long_pool_remembers_the_living_through_many_deaths() -> Result<(), Error> {
    let mut stage = Stage::new(&[[1.0, 0.0]]);
    stage.start(0, pool().until_cancelled().build()?.at(ORIGIN));
    assert_eq!(stage.tick(0), "0: hit 1");
    for now in 1..200 {
        let visitor = stage.crowd.insert(Body::new(7, [2.0, 0.0]))?;
        assert_eq!(stage.tick(now), format!("{now}: hit 7"));
        stage.crowd.remove(visitor)?;
    }
    Ok(())
}

#[test]
fn a_body_that_is_passed_is_asked_again_at_the_next_test() -> Result<(), Error> {
    let mut stage = Stage::new(&[[1.0, 0.0], [2.0, 0.0], [3.0, 0.0]]);
    stage.start(0, pool().intervals([ms(10)]).repeats(9).max_per_test(1).build()?.at(ORIGIN));
    let mut answers = [Answer::Pass, Answer::Hit, Answer::Hit, Answer::Stop].into_iter();
    assert_eq!(
        stage.tick_with(999, |_| answers.next().unwrap()),
        "0: hit 2, 10: hit 1, 20: Stopped"
    );
    Ok(())
}

#[test]
fn a_tick_that_is_years_late_keeps_the_beat() -> Result<(), Error> {
    let mut stage = Stage::new(&[[9.0, 0.0]]);
    stage.start(0, pool().intervals([ms(3), ms(7)]).until_cancelled().build()?.at(ORIGIN));
    let late = 1_000_000_000_000;
    assert_eq!(stage.tick(late + 1), "");
    stage.crowd.walk(stage.body[1], [1.0, 0.0])?;
    assert_eq!(stage.tick(late + 50), format!("{}: hit 1", late + 3));
    Ok(())
}

#[test]
fn a_late_tick_skips_the_pulses_of_a_cooldown() {
    let day = 24 * 3_600_000;
    let skill = pool().intervals([ms(1), ms(2)]).duration(ms(700 * day)).rehit(Rehit::Always);
    let [second, third, end] = [300 * day + 11, 600 * day + 13, 700 * day + 10];
    let expected = format!("10: hit 1, {second}: hit 1, {third}: hit 1, {end}: Finished");
    assert_eq!(story(skill.rehit_after(ms(300 * day + 1)), &[[1.0, 0.0]], &[999 * day]), expected);
}

#[test]
fn a_million_pulses() -> Result<(), Error> {
    let mut stage = Stage::new(&[[1.0, 0.0]]);
    let drum = pool().intervals([ms(1)]).repeats(999_999).rehit(Rehit::Always).build()?;
    stage.start(0, drum.at(ORIGIN));
    stage.flights.tick(&mut stage.crowd, ms(3_600_000), &mut stage.events)?;
    assert_eq!(stage.events.len(), 1_000_001);
    assert!((0..1_000_000).all(|i| stage.events[i as usize].time == ms(i)));
    Ok(())
}

#[test]
fn a_pulse_says_why_it_missed() -> Result<(), Error> {
    let mut stage = Stage::new(&[[1.0, 0.0], [2.0, 0.0], [7.0, 0.0], [0.0, 0.0]]);
    let skill = pool().intervals([ms(10)]).max_per_test(1).build()?;
    let cast = stage.flights.start(ms(0), skill.at(ORIGIN).except(&stage.body[4..]))?;
    stage.flights.explain(cast, &stage.body[1..])?;
    stage.flights.explain(cast, &stage.body[2..3])?;
    assert_eq!(
        stage.tick(5),
        "0: hit 1, 0: 2 is beyond the cap, 0: 3 is outside by 2, 0: 4 is left out"
    );
    stage.crowd.remove(stage.body[3])?;
    let story =
        "10: 1 is hit already, 10: 2 is spared by the callback, 10: 4 is left out, 10: Finished";
    assert_eq!(stage.tick_with(99, |_| Answer::Pass), story);
    Ok(())
}

#[test]
fn a_body_that_may_be_hit_again_is_not_explained_by_its_past() -> Result<(), Error> {
    for first in [Answer::Hit, Answer::Pass] {
        let mut stage = Stage::new(&[[2.0, 0.0], [9.0, 0.0]]);
        let skill = pool().intervals([ms(10)]).rehit(Rehit::Always).max_per_test(1).build()?;
        let cast = stage.start(0, skill.at(ORIGIN));
        stage.flights.explain(cast, &stage.body[1..2])?;
        stage.tick_with(5, |_| first);
        stage.crowd.teleport(stage.body[2], [1.0, 0.0])?;
        assert_eq!(stage.tick(99), "10: hit 2, 10: 1 is beyond the cap, 10: Finished");
    }
    Ok(())
}

#[test]
fn only_a_skill_that_takes_no_time_is_instant() -> Result<(), Error> {
    let chain = || pool().targeting(Targeting::new().max_targets(1).hops(2, 3.0).unwrap());
    for instant in [pool(), pool().rehit(Rehit::Always), chain().max_per_test(1)] {
        assert!(instant.build()?.is_instant());
    }
    let lasting = [
        pool().windup(ms(1)),
        pool().duration(ms(1)),
        pool().rehit(Rehit::Reentry),
        pool().max_per_test(1),
        chain().hop_delay(ms(1)),
        Skill::locked(1.0),
    ];
    for skill in lasting {
        assert!(!skill.build()?.is_instant());
    }
    assert!(pool().build()?.shape().is_some() && Skill::locked(1.0).build()?.shape().is_none());
    Ok(())
}
