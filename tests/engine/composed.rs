//! Where a skill starts, what it keeps to, where it goes, and how it grows.

use crate::stage::{ORIGIN, Stage, circle, ms};
use hitmask::{Anchor, Answer, Body, Error, Follow, Layers, Pose, Rehit, Shape, Skill, Targeting};

#[test]
fn a_cast_stands_at_its_anchor_as_that_is_at_the_launch() -> Result<(), Error> {
    let pose = Pose::new(ORIGIN).toward([0.0, 7.0]).aim_elevation(2.0);
    for (anchor, position, elevation) in [
        (Anchor::Cast, ORIGIN, 5.0),
        (Anchor::Aim, [0.0, 7.0], 2.0),
        (Anchor::Caster, [3.0, 0.0], 5.0),
        (Anchor::Target, [9.0, 9.0], 0.0),
    ] {
        let mut stage =
            Stage::of([Body::new(1, [3.0, 0.0]).elevation(5.0), Body::new(2, [8.0, 0.0])]);
        let mark = Skill::still(circle(0.0)).at(anchor).windup(ms(80)).duration(ms(500)).build()?;
        let cast = stage.start(0, mark.at(pose).caster(stage.body[1]).target(stage.body[2]));
        for (now, y) in [(50, 4.0), (100, 9.0), (150, 20.0)] {
            stage.crowd.walk(stage.body[2], [9.0, y])?;
            stage.tick(now);
        }
        let found = stage.flights.locate(cast).unwrap();
        assert_eq!(
            (found.position, found.elevation, found.facing),
            (position, elevation, [0.0, 1.0])
        );
    }
    Ok(())
}

#[test]
fn a_cast_ends_when_the_body_that_it_needs_is_gone() -> Result<(), Error> {
    let late = Skill::still(circle(9.0)).windup(ms(80));
    let slow = Skill::expanding(circle(9.0), 1.0).at(Anchor::Caster);
    for (skill, story) in [
        (late.clone().at(Anchor::Caster), "80: OwnerGone"),
        (late.at(Anchor::Target), "80: TargetGone"),
        (slow.clone().follow(Follow::Position), "50: OwnerGone"),
        (slow, ""),
        (Skill::lob(1.0, 9.0).windup(ms(80)).to(Anchor::Target), "80: TargetGone"),
        (Skill::homing(circle(0.1), 1.0, 9.0).to(Anchor::Caster), "50: OwnerGone"),
    ] {
        let (mut stage, skill) = (Stage::new(&[[3.0, 0.0]]), skill.build()?);
        stage.start(0, skill.at(ORIGIN).caster(stage.body[1]).target(stage.body[1]));
        stage.tick(50);
        stage.crowd.remove(stage.body[1])?;
        assert_eq!(stage.tick(100), story);
    }
    Ok(())
}

#[test]
fn a_beam_that_follows_the_facing_turns_with_its_caster() -> Result<(), Error> {
    let mut stage = Stage::of([
        Body::new(1, ORIGIN).facing_deg(90.0),
        Body::new(2, [0.0, 5.0]),
        Body::new(3, [-5.0, 1.0]),
    ]);
    let beam = Skill::still(Shape::rect(9.0, 1.0)?).at(Anchor::Caster).follow(Follow::Facing);
    stage.start(
        0,
        beam.until_cancelled().rehit(Rehit::Reentry).build()?.at(ORIGIN).caster(stage.body[1]),
    );
    assert_eq!(stage.tick(50), "0: hit 2");
    stage.crowd.set_facing_deg(stage.body[1], 180.0)?;
    stage.crowd.walk(stage.body[1], [0.0, 1.0])?;
    assert_eq!(stage.tick(100), "96: hit 3, 100: exit 2");
    Ok(())
}

#[test]
fn a_tether_reaches_its_target_at_each_test_whatever_its_scale() -> Result<(), Error> {
    let mut stage = Stage::new(&[[10.0, 0.0], [5.0, 0.9], [0.0, 15.0], [11.0, 0.0]]);
    let tether = Skill::still(Shape::rect_to_aim(1.0, 0.0)?).to(Anchor::Target).until_cancelled();
    stage.start(
        0,
        tether.rehit(Rehit::Reentry).build()?.at(ORIGIN).target(stage.body[1]).scale(2.0),
    );
    assert_eq!(stage.tick(50), "0: hit 2, 0: hit 1");
    stage.crowd.walk(stage.body[1], [0.0, 20.0])?;
    assert_eq!(stage.tick(100), "94: hit 3, 100: exit 2");
    stage.crowd.remove(stage.body[1])?;
    assert_eq!(stage.tick(150), "150: exit 3, 150: exit 1, 150: TargetGone");
    Ok(())
}

#[test]
fn a_lob_hits_nothing_and_ends_at_its_goal_if_its_range_allows() -> Result<(), Error> {
    let lob = Skill::lob(10.0, 10.0).to(Anchor::Aim).build()?;
    for (aim, story, end) in [
        ([3.0, 4.0], "500: Finished", [3.0, 4.0]),
        ([30.0, 40.0], "1000: Finished", [6.0, 8.0]),
        (ORIGIN, "0: Finished", ORIGIN),
    ] {
        let mut stage = Stage::new(&[[3.0, 4.0]]);
        stage.start(0, lob.at(Pose::new(ORIGIN).toward(aim).facing_deg(180.0)));
        assert_eq!((stage.tick(5_000).as_str(), stage.last_position()), (story, end));
    }
    Ok(())
}

#[test]
fn a_homing_shot_ends_on_a_target_that_is_spared() -> Result<(), Error> {
    const GHOST: Layers = Layers::from_bits(1);
    let mut stage = Stage::of([Body::new(1, [6.0, 0.0]).layers(GHOST)]);
    let seeker = Skill::homing(circle(1.0), 10.0, 99.0).build()?;
    let cast = seeker.at(ORIGIN).target(stage.body[1]);
    assert_eq!(stage.play(cast.none_of(GHOST)), "500: Finished");
    stage.start(0, cast);
    assert_eq!(stage.tick_with(9_000, |_| Answer::Pass), "500: Finished");
    Ok(())
}

#[test]
fn a_shot_that_flies_on_ends_where_its_target_last_stood() -> Result<(), Error> {
    // The target falls during the flight, or during the wind-up.
    for (windup, story) in [(0, "1000: Finished"), (300, "1300: Finished")] {
        let mut stage = Stage::new(&[[3.0, 4.0]]);
        let seeker =
            Skill::homing(circle(1.0), 10.0, 99.0).flies_on(true).windup(ms(windup)).build()?;
        stage.start(0, seeker.at(ORIGIN).target(stage.body[1]));
        stage.tick(50);
        stage.crowd.walk(stage.body[1], [6.0, 8.0])?;
        stage.tick(100);
        stage.crowd.remove(stage.body[1])?;
        assert_eq!((stage.tick(5_000).as_str(), stage.last_position()), (story, [6.0, 8.0]));
    }
    Ok(())
}

#[test]
fn a_shot_that_flies_on_keeps_climbing() -> Result<(), Error> {
    let mut stage = Stage::of([Body::new(1, [10.0, 0.0]).elevation(5.0)]);
    let seeker = Skill::homing(circle(1.0), 10.0, 99.0).flies_on(true).build()?;
    let cast = stage.start(0, seeker.at(Pose::new(ORIGIN).elevation(1.0)).target(stage.body[1]));
    stage.tick(100);
    stage.crowd.remove(stage.body[1])?;
    stage.tick(750);
    let elevation = stage.flights.locate(cast).unwrap().elevation;
    assert!((elevation - 4.0).abs() < 1e-3, "{elevation}");
    Ok(())
}

#[test]
fn a_homing_shot_climbs_to_its_target() -> Result<(), Error> {
    let bodies = [(1, 20.0, 10.0), (2, 10.0, 0.0), (3, 12.0, 6.0)];
    let stage = Stage::of(bodies.map(|(id, x, level)| Body::new(id, [x, 0.0]).elevation(level)));
    let seeker = Skill::homing(circle(0.1), 10.0, 99.0).hits_path(true);
    let seeker = seeker.targeting(Targeting::new().above(1.0)?.below(1.0)?);
    for (climbs, story) in [
        (true, "1190: hit 3, 1990: hit 1, 1990: ReachedTarget"),
        (false, "990: hit 2, 1990: Finished"),
    ] {
        let seeker = seeker.clone().climbs(climbs).build()?;
        assert_eq!(stage.play(seeker.at(ORIGIN).target(stage.body[1])), story);
    }
    Ok(())
}

#[test]
fn a_pool_grows_with_time_about_the_casts_position() -> Result<(), Error> {
    let stage = Stage::new(&[[2.0, 0.0], [5.5, 0.0], [8.5, 0.0]]);
    let pool = Skill::still(circle(1.0).offset(2.0, 0.0)?).intervals([ms(100)]).duration(ms(200));
    let pool = pool.end_scale(3.0).rehit(Rehit::Reentry).build()?;
    assert_eq!(
        stage.play(pool.at(ORIGIN)),
        "0: hit 1, 100: hit 2, 200: exit 1, 200: hit 3, 200: exit 2, 200: exit 3, 200: Finished"
    );
    Ok(())
}

#[test]
fn a_pool_that_feeds_grows_from_the_next_test_on() -> Result<(), Error> {
    let stage = Stage::new(&[[0.5, 0.0], [1.0, 0.0], [3.9, 0.0], [7.9, 0.0], [16.1, 0.0]]);
    let pool =
        Skill::still(circle(1.0)).intervals([ms(100)]).repeats(9).scale_per_hit(2.0).build()?;
    assert_eq!(
        stage.play(pool.at(ORIGIN)),
        "0: hit 1, 0: hit 2, 100: hit 3, 200: hit 4, 900: Finished"
    );
    Ok(())
}

#[test]
fn only_a_swept_aura_catches_a_runner_whose_exit_then_comes_at_the_tick() -> Result<(), Error> {
    for (swept, story) in [(false, ""), (true, "140: hit 1, 200: exit 1")] {
        let mut stage = Stage::new(&[[-10.0, 0.0]]);
        let aura = Skill::still(circle(2.0)).until_cancelled().rehit(Rehit::Reentry).swept(swept);
        stage.start(0, aura.build()?.at(ORIGIN));
        stage.tick(100);
        stage.crowd.walk(stage.body[1], [10.0, 0.0])?;
        assert_eq!(stage.tick(200), story);
    }
    Ok(())
}

#[test]
fn parts_that_are_new_or_teleported_stand_in_whichever_order_they_are_written() -> Result<(), Error>
{
    const TAIL: &[[f32; 3]] = &[[-8.0, 0.0, 1.0]];
    let aura = Skill::still(circle(1.0)).until_cancelled().swept(true).build()?;
    for (writes, is_hit) in
        [("f", true), ("xpf", true), ("tf", false), ("ft", false), ("xtpf", false), ("npf", false)]
    {
        let mut stage = Stage::new(&[[4.0, 4.0]]);
        let mut dragon = stage.body[1];
        stage.crowd.set_parts(dragon, TAIL)?;
        stage.start(0, aura.at(ORIGIN));
        stage.tick(100);
        for write in writes.chars() {
            let crowd = &mut stage.crowd;
            match write {
                'f' => crowd.set_facing_deg(dragon, 90.0)?,
                't' => crowd.teleport(dragon, [4.0, 4.0])?,
                'p' => crowd.set_parts(dragon, TAIL)?,
                'x' => crowd.set_parts(dragon, &[])?,
                _ => dragon = crowd.remove(dragon).and_then(|body| crowd.insert(body))?,
            }
        }
        assert_eq!(stage.tick(200), if is_hit { "132: hit 1" } else { "" }, "{writes}");
    }
    Ok(())
}
