//! Shots, waves and chains with known outcomes.

use crate::shapes::assert_refused;
use crate::stage::{ORIGIN, Stage, circle, ms, rounded};
use hitmask::{
    Answer, Body, Error, EventKind, Layers, Order, Pose, Rehit, Shape, Skill, Targeting, limits,
};
use std::time::Duration;

pub const ONE: Targeting = Targeting::new().max_targets(1);

/// A circle of radius 1 that flies 100 units in a second.
pub fn bolt(targeting: Targeting) -> Skill {
    Skill::straight(circle(1.0), 100.0, 100.0).targeting(targeting).build().unwrap()
}

#[test]
fn a_shot_reports_each_contact_with_its_time_and_place() {
    let mut stage = Stage::new(&[[31.0, 0.0], [11.0, 0.0], [50.0, 1.1], [101.5, 0.0]]);
    let cast = stage.start(20, bolt(Targeting::new()).at(ORIGIN).tag(77));
    assert_eq!(stage.tick(200), "120: hit 2");
    let event = stage.events[0];
    assert_eq!((event.cast, event.tag, stage.last_position()), (cast, 77, [10.0, 0.0]));
    assert!(
        matches!(event.kind, EventKind::Hit { distance: 11.0, body, .. } if body.handle == stage.body[2])
    );
    assert_eq!(rounded(stage.flights.locate(cast).unwrap().position), [18.0, 0.0]);
    assert_eq!((stage.flights.next_due(), stage.flights.len()), (Some(ms(1_020)), 1));
    assert_eq!(stage.tick(3_600_000), "320: hit 1, 1020: Finished");
    assert_eq!(stage.last_position(), [100.0, 0.0]);
    assert!(
        stage.flights.is_empty()
            && stage.flights.locate(cast).is_none()
            && stage.flights.next_due().is_none()
    );
}

#[test]
fn events_come_by_time_then_by_cast_then_in_the_skills_order() -> Result<(), Error> {
    let mut stage = Stage::new(&[[10.0, 1.0], [10.0, -2.0]]);
    let wall = Skill::straight(Shape::rect(0.0, 9.0)?, 100.0, 20.0);
    let blast = Skill::still(circle(1.0)).windup(ms(200)).build()?;
    stage.start(0, blast.at([10.0, 1.0]));
    stage.start(0, wall.targeting(Targeting::new().order(Order::Farthest)).build()?.at(ORIGIN));
    stage.start(0, blast.at([10.0, -2.0]));
    let story = "100: hit 2, 100: hit 1, 200: hit 1, 200: Finished, 200: Finished, 200: hit 2, 200: Finished";
    assert_eq!(stage.tick(999), story);
    Ok(())
}

#[test]
fn the_first_contact_wins_however_fast_the_shot() -> Result<(), Error> {
    for speed in [1e3, 1e9, 1e12, f32::MAX] {
        let curve = Skill::curve(circle(0.0), speed, [[99.0, 0.0], [99.0, 0.0], [120.0, 9.0]]);
        for skill in [Skill::straight(circle(0.0), speed, 100.0), curve] {
            let mut stage = Stage::new(&[[30.0, 0.0], [6.0, 0.0]]);
            stage.crowd.set_radius(stage.body[1], 25.0)?;
            stage.crowd.set_radius(stage.body[2], 0.5)?;
            stage.start(0, skill.targeting(ONE).build()?.at((0.0, 0.0)));
            assert!(
                stage.tick(999).contains("hit 1") && stage.last_position()[0] == 5.0,
                "at {speed}"
            );
        }
    }
    Ok(())
}

#[test]
fn the_callback_dodges_stops_and_saves_arrows() {
    let mut stage = Stage::new(&[[11.0, 0.0], [21.0, 0.0], [31.0, 0.0], [41.0, 0.0]]);
    let arrow = bolt(ONE);
    for tag in 0..3 {
        stage.start(tag * 10, arrow.at(ORIGIN).tag(tag));
    }
    let (mut is_dead, mut asked) = ([false; 5], Vec::new());
    let mut judge = |strike: &hitmask::Strike| {
        asked.push((strike.tag, strike.body.id, rounded(strike.from)[0], strike.at[0]));
        match strike.body.id {
            1 => Answer::Pass,
            4 => Answer::Stop,
            id if std::mem::replace(&mut is_dead[id as usize], true) => Answer::Pass,
            _ => Answer::Hit,
        }
    };
    assert_eq!(stage.tick_with(115, &mut judge), "");
    assert_eq!(
        stage.tick_with(999, &mut judge),
        "200: hit 2, 200: Capped, 310: hit 3, 310: Capped, 420: Stopped"
    );
    assert_eq!(
        asked[..4],
        [(0, 1, 10.0, 11.0), (1, 1, 10.0, 11.0), (2, 1, 10.0, 11.0), (0, 2, 20.0, 21.0)]
    );
    assert_eq!((asked.len(), stage.last_position()), (9, [40.0, 0.0]));
}

#[test]
fn a_blast_starts_where_and_when_the_fireball_ended() -> Result<(), Error> {
    let mut stage = Stage::new(&[[11.0, 0.0], [10.0, 3.0]]);
    stage.start(0, bolt(ONE).at(ORIGIN));
    assert_eq!(stage.tick(500), "100: hit 1, 100: Capped");
    let (end, wave) = (stage.events[1], Skill::expanding(circle(4.0), 10.0).build()?);
    stage.flights.start(end.time, wave.at(end.position).except(&stage.body[1..2]))?;
    assert_eq!(stage.tick(500), "400: hit 2, 500: Finished");
    Ok(())
}

#[test]
fn a_cast_in_the_past_meets_bodies_standing_until_the_last_tick() -> Result<(), Error> {
    let mut stage = Stage::new(&[[11.0, 0.0], [80.0, 30.0], [30.0, 30.0]]);
    stage.tick(500);
    stage.start(0, bolt(Targeting::new()).at(ORIGIN));
    stage.crowd.walk_many([
        (stage.body[1], [11.0, 50.0]),
        (stage.body[2], [80.0, -20.0]),
        (stage.body[3], [30.0, 0.0]),
    ])?;
    assert_eq!(stage.tick(1_000), "100: hit 1, 793: hit 2, 1000: Finished");
    Ok(())
}

#[test]
fn a_dash_meets_a_shot_on_its_way_or_if_no_time_passes_at_its_end() -> Result<(), Error> {
    let mut stage = Stage::new(&[[70.0, -9_000.0], [31.0, 9_000.0]]);
    stage.start(0, bolt(ONE).at(ORIGIN));
    stage.tick(600);
    stage.crowd.walk(stage.body[1], [70.0, 27_000.0])?;
    assert_eq!(stage.tick(1_000), "700: hit 1, 700: Capped");
    stage.start(0, bolt(ONE).at(ORIGIN));
    stage.crowd.walk(stage.body[2], [31.0, 0.0])?;
    assert_eq!(stage.tick(1_000), "300: hit 2, 300: Capped");
    Ok(())
}

#[test]
fn a_cast_has_its_own_range_cap_and_filters() -> Result<(), Error> {
    let mut stage = Stage::new(&[[11.0, 0.0], [21.0, 0.0], [31.0, 0.0], [151.0, 0.0]]);
    let (skill, red) = (bolt(ONE), Layers::from_bits(1));
    stage.crowd.set_layers(stage.body[2], red)?;
    let cast = skill.at(ORIGIN).max_targets(2);
    let cases = [
        (cast, "100: hit 1, 200: hit 2, 200: Capped"),
        (cast.range(15.0), "100: hit 1, 150: Finished"),
        (cast.any_of(red), "200: hit 2, 1000: Finished"),
        (cast.all_of(red), "200: hit 2, 1000: Finished"),
        (
            cast.none_of(red).caster(stage.body[1]).range(200.0),
            "300: hit 3, 1500: hit 4, 1500: Capped",
        ),
    ];
    for (cast, story) in cases {
        let mut stage = stage.clone();
        stage.start(0, cast);
        assert_eq!(stage.tick(9_000), story);
    }
    Ok(())
}

#[test]
fn a_locked_shot_lands_wherever_its_target_runs() -> Result<(), Error> {
    let mut stage = Stage::new(&[[6.0, 8.0], [0.0, 5.0], [0.0, 2.0], [0.0, 1.0]]);
    let skill =
        Skill::locked(10.0).windup(ms(100)).targeting(Targeting::new().above(1.0)?).build()?;
    let casts = [1, 2, 3].map(|id| stage.start(0, skill.at(ORIGIN).target(stage.body[id])));
    stage.flights.start(ms(0), skill.at(ORIGIN).target(stage.body[4]).except(&stage.body[4..]))?;
    assert_eq!(stage.tick(200), "200: Finished");
    assert_eq!(rounded(stage.flights.locate(casts[0]).unwrap().position), [0.6, 0.8]);
    assert_refused(stage.flights.steer(casts[0], [1.0, 0.0]), "steering needs");
    stage.crowd.teleport(stage.body[1], [500.0, 0.0])?;
    stage.crowd.remove(stage.body[2])?;
    stage.crowd.insert(Body::new(2, [0.0, 5.0]))?;
    stage.crowd.set_elevation(stage.body[3], 9.0)?;
    assert_eq!(
        stage.tick(2_000),
        "300: Finished, 600: TargetGone, 1100: hit 1, 1100: ReachedTarget"
    );
    assert_eq!(stage.last_position(), [500.0, 0.0]);
    Ok(())
}

#[test]
fn a_locked_shot_is_seen_on_the_line_to_its_target() -> Result<(), Error> {
    let mut stage = Stage::new(&[[16.0, 28.0]]);
    let cast = stage.start(0, Skill::locked(10.0).build()?.at([10.0, 20.0]).target(stage.body[1]));
    stage.tick(500);
    assert_eq!(rounded(stage.flights.locate(cast).unwrap().position), [13.0, 24.0]);
    Ok(())
}

#[test]
fn a_homing_shot_turns_at_each_tick() -> Result<(), Error> {
    let missile = |hits_path| Skill::homing(circle(1.0), 100.0, 90.0).hits_path(hits_path).build();
    let cases = [
        (false, Some([30.0, 41.0]), "700: hit 1, 700: ReachedTarget"),
        (true, Some([30.0, 41.0]), "500: hit 2, 700: hit 1, 700: ReachedTarget"),
        (false, Some([30.0, 99.0]), "900: Finished"),
        (false, None, "300: TargetGone"),
    ];
    for (hits_path, flees_to, story) in cases {
        let mut stage = Stage::new(&[[60.0, 0.0], [30.0, 21.0]]);
        stage.start(
            0,
            missile(hits_path)?.at(Pose::new(ORIGIN).facing_deg(123.0)).target(stage.body[1]),
        );
        assert_eq!(stage.tick(300), "");
        match flees_to {
            Some(to) => stage.crowd.teleport(stage.body[1], to)?,
            None => drop(stage.crowd.remove(stage.body[1])?),
        }
        assert_eq!(stage.tick(5_000), story);
    }
    Ok(())
}

#[test]
fn a_curve_is_flown_at_an_even_speed_within_a_thousandth() -> Result<(), Error> {
    // The parabola y = x²/100, whose arc length is known.
    let arc = |x: f64| 25.0 * ((x / 50.0) * (1.0 + (x / 50.0).powi(2)).sqrt() + (x / 50.0).asinh());
    let mut stage = Stage::new(&[]);
    let throw = Skill::curve(circle(0.0), 100.0, [[50.0, 0.0], [100.0, 100.0]]).build()?;
    let cast = stage.start(1_000, throw.at(ORIGIN));
    for now in (0..1_479).step_by(7) {
        stage.tick(1_000 + now);
        let [x, y] = stage.flights.locate(cast).unwrap().position.map(f64::from);
        assert!(
            (y - x * x / 100.0).abs() < 0.1 && (arc(x) - now as f64 / 10.0).abs() < 0.1,
            "at {now}"
        );
    }
    assert_eq!(
        (stage.tick(9_000), stage.last_position()),
        ("2479: Finished".into(), [100.0, 100.0])
    );
    Ok(())
}

#[test]
fn a_curve_may_have_the_most_control_points() -> Result<(), Error> {
    let mut stage = Stage::new(&[]);
    let points = (1..=limits::CONTROL_POINTS).map(|x| [x as f32, 0.0]);
    stage.start(0, Skill::curve(circle(0.0), 100.0, points).build()?.at(ORIGIN));
    assert_eq!((stage.tick(999), stage.last_position()), ("320: Finished".into(), [32.0, 0.0]));
    Ok(())
}

#[test]
fn a_chain_hops_after_each_delay_from_where_the_last_body_stands_or_fell() -> Result<(), Error> {
    let mut stage = Stage::new(&[
        [11.0, 0.0],
        [11.0, 4.0],
        [11.0, 50.0],
        [11.0, 53.0],
        [11.0, 56.0],
        [11.0, 57.0],
    ]);
    let chain = Skill::straight(circle(1.0), 100.0, 99.0)
        .targeting(ONE.hops(3, 5.0)?)
        .hop_delay(ms(100))
        .build()?;
    let cast = stage.start(0, chain.at(ORIGIN));
    assert_eq!(stage.tick(250), "100: hit 1, 200: hop1 2");
    assert_eq!(stage.flights.locate(cast).unwrap().position, [11.0, 4.0]);
    stage.crowd.walk(stage.body[2], [11.0, 46.0])?;
    assert_eq!(stage.tick(350), "300: hop2 3");
    stage.crowd.remove(stage.body[3])?;
    let (mut stopped, mut asked) = (stage.clone(), Vec::new());
    let story = stage.tick_with(999, |strike| {
        asked.push((strike.hop, strike.from));
        Answer::Hit
    });
    assert_eq!((story.as_str(), asked), ("400: hop3 4, 400: Capped", vec![(3, [11.0, 50.0])]));
    assert_eq!(stopped.clone().tick_with(999, |_| Answer::Pass), "400: Capped");
    assert_eq!(stopped.tick_with(999, |_| Answer::Stop), "400: Stopped");
    Ok(())
}

#[test]
fn a_server_that_has_been_up_for_a_century_is_as_exact() -> Result<(), Error> {
    let mut stage = Stage::new(&[[11.0, 0.0]]);
    let late = 100 * 365 * 24 * 3_600_000;
    stage.start(late, bolt(ONE).at(ORIGIN));
    assert_eq!(stage.flights.next_due(), Some(ms(late)));
    stage.tick(late + 500);
    assert!((stage.events[0].time - ms(late)).abs_diff(ms(100)) < Duration::from_micros(1));
    Ok(())
}

#[test]
fn a_flight_says_why_it_missed() -> Result<(), Error> {
    let mut stage =
        Stage::new(&[[11.0, 0.0], [5.0, 3.0], [41.0, 0.0], [61.0, 0.0], [21.0, 0.0], [0.0, 0.0]]);
    let cast =
        stage.start(0, bolt(Targeting::new().max_targets(2)).at(ORIGIN).caster(stage.body[6]));
    stage.flights.explain(cast, &stage.body[1..])?;
    let dodge =
        |strike: &hitmask::Strike| if strike.body.id == 5 { Answer::Pass } else { Answer::Hit };
    let story = "100: hit 1, 110: 2 is outside by 2, 110: 3 is outside by 29, 110: 4 is outside by 49, \
                 110: 5 is outside by 9, 110: 6 is the caster";
    assert_eq!(stage.tick_with(110, dodge), story);
    stage.crowd.remove(stage.body[6])?;
    let story = "400: hit 3, 400: 1 is hit already, 400: 2 is outside by 5.71, 400: 4 is beyond the cap, \
                 400: 5 is spared by the callback, 400: Capped";
    assert_eq!(stage.tick_with(450, dodge), story);

    for skill in [Skill::locked(100.0).build()?, Skill::homing(circle(0.0), 100.0, 99.0).build()?] {
        let mut stage = Stage::new(&[[10.0, 0.0], [5.0, 0.0]]);
        let cast = stage.start(0, skill.at(ORIGIN).target(stage.body[1]));
        stage.flights.explain(cast, &stage.body[1..])?;
        assert_eq!(stage.tick(999), "100: hit 1, 100: 2 is not the target, 100: ReachedTarget");
    }
    Ok(())
}

#[test]
fn what_cannot_work_is_refused_and_changes_nothing() -> Result<(), Error> {
    let (still, shot) = (|| Skill::still(circle(1.0)), || Skill::straight(circle(1.0), 1.0, 1.0));
    let refusals = [
        (Skill::straight(circle(1.0), 0.0, 1.0), "speed is 0"),
        (Skill::locked(f32::NAN), "speed is NaN"),
        (Skill::locked(0.0), "speed is 0"),
        (Skill::locked(f32::INFINITY), "speed is inf"),
        (still().intervals([Duration::from_micros(50)]), "intervals_ms is 0.05,"),
        (Skill::straight(circle(1.0), 1e-9, 1e3), "arrive within ten years"),
        (Skill::homing(circle(1.0), 1.0, -1.0), "range is -1"),
        (Skill::expanding(Shape::rect(1.0, 1.0)?, 1.0), "circle, ring or sector"),
        (Skill::curve(circle(1.0), 1.0, [[0.0; 2]; 0]), "points in path is 0"),
        (Skill::curve(circle(1.0), 1.0, std::iter::repeat([1.0; 2])), "too many points"),
        (Skill::curve(circle(1.0), 1.0, [[f32::NAN; 2]]), "path is NaN"),
        (Skill::locked(1.0).intervals([ms(1)]), "intervals_ms needs a shape"),
        (still().intervals([ms(5), ms(0)]), "intervals_ms is 0"),
        (still().intervals([]), "number of intervals_ms"),
        (still().intervals([ms(5)]).repeats(0), "repeats is 0"),
        (still().intervals([ms(5_000)]).repeats(u32::MAX), "ten years"),
        (still().repeats(2), "repeats needs intervals_ms"),
        (still().intervals([ms(5)]).repeats(2).duration(ms(9)), "repeats needs a skill without"),
        (still().intervals([ms(5)]).repeats(2).until_cancelled(), "repeats needs a skill without"),
        (still().duration(ms(9)).until_cancelled(), "until_cancelled needs"),
        (still().windup(Duration::MAX), "windup_ms"),
        (still().rehit_after(ms(1)), "rehit_ms needs"),
        (still().max_per_test(0), "max_per_test is 0"),
        (still().end_radius(1.0), "end_radius needs a straight"),
        (still().hop_delay(ms(1)), "hop_ms needs hops"),
        (still().targeting(Targeting::new().max_targets(0)), "max_targets is 0"),
        (still().targeting(Targeting::new().hops(1, 1.0)?), "hops needs max_targets = 1"),
        (still().hits_path(true), "hits_path needs"),
        (shot().max_per_test(1), "max_per_test needs a still"),
        (shot().duration(ms(1)), "duration_ms needs a still"),
    ];
    for (builder, words) in refusals {
        assert_refused(builder.build(), words);
    }

    let Stage { mut crowd, mut flights, mut events, .. } = Stage::new(&[]);
    let (shot, now) = (shot().intervals([ms(5)]).build()?, ms(9));
    flights.tick(&mut crowd, now, &mut events)?;
    assert_refused(
        flights.tick(&mut crowd, ms(8), &mut events),
        "a tick at 8ms cannot follow the tick at 9ms",
    );
    assert_refused(flights.tick(&mut crowd, limits::TIME + ms(1), &mut events), "250 years");
    assert_refused(flights.start(Duration::MAX, shot.at(ORIGIN)), "250 years");
    assert_refused(flights.start(now, shot.at([f32::NAN, 0.0])), "x is NaN");
    assert_refused(flights.start(now, shot.at(ORIGIN).range(-1.0)), "range is -1");
    assert_refused(flights.start(now, shot.at(ORIGIN).max_targets(0)), "max_targets is 0");
    assert_refused(flights.start(now, still().build()?.at(ORIGIN).range(1.0)), "range needs");
    assert_refused(
        flights.start(now, Skill::expanding(circle(1.0), 1.0).build()?.at(ORIGIN).range(1.0)),
        "range needs",
    );
    assert_eq!(flights.start(now, Skill::locked(1.0).build()?.at(ORIGIN)), Err(Error::NoTarget));
    let chain = still().targeting(ONE.hops(1, 1.0)?).build()?;
    assert_refused(flights.start(now, chain.at(ORIGIN).max_targets(2)), "without hops");
    assert!(flights.is_empty());
    flights.tick(&mut crowd, now, &mut events)
}
