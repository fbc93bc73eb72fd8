//! Where casts are: `locate`, outlines and the trace.

use crate::stage::{ORIGIN, Stage, circle, ms, rounded};
use hitmask::{Anchor, Body, Error, Follow, Pose, Shape, Skill, Trigger};

#[test]
fn an_area_is_where_its_carrier_has_taken_it() -> Result<(), Error> {
    let mut stage = Stage::of([Body::new(1, ORIGIN)]);
    let (carrier, aura) = (stage.body[1], Skill::still(circle(3.0)).until_cancelled());
    let aura = aura.at(Anchor::Caster).follow(Follow::Facing).build()?;
    let cast = stage.start(0, aura.at(ORIGIN).caster(carrier));
    stage.tick(50);
    stage.crowd.walk(carrier, [1.0, 0.0])?;
    stage.crowd.set_facing_deg(carrier, 90.0)?;
    stage.crowd.set_elevation(carrier, 2.0)?;
    stage.flights.set_tracing(true);
    stage.tick(100);
    let at = stage.flights.locate(cast).unwrap();
    assert_eq!((at.position, rounded(at.facing), at.elevation), ([1.0, 0.0], [0.0, 1.0], 2.0));
    assert_eq!(stage.flights.trace().last(), Some(&(ms(100), at)));
    Ok(())
}

#[test]
fn an_area_that_no_tick_tests_is_traced_too() -> Result<(), Error> {
    let mut stage = Stage::new(&[ORIGIN]);
    let aura = Skill::still(circle(3.0)).until_cancelled().build()?;
    let cast = stage.start(0, aura.at(ORIGIN).carried_by(stage.body[1]));
    stage.start(500, aura.at(ORIGIN));
    stage.tick(50);
    stage.crowd.walk(stage.body[1], [1.0, 0.0])?;
    stage.crowd.set_elevation(stage.body[1], 2.0)?;
    stage.flights.set_tracing(true);
    let mut untraced = stage.clone();
    untraced.flights.set_tracing(false);
    assert_eq!(stage.tick(100), untraced.tick(100));
    let at = untraced.flights.locate(cast).unwrap();
    assert_eq!((at.position, at.elevation), ([1.0, 0.0], 2.0));
    assert_eq!(stage.flights.trace(), [(ms(100), at)]);
    Ok(())
}

#[test]
fn a_scaled_shape_that_reaches_to_its_aim_point_keeps_that_length() -> Result<(), Error> {
    let beam = Skill::still(Shape::rect_to_aim(1.0, 0.0)?).duration(ms(100)).build()?;
    let mut stage = Stage::new(&[]);
    let cast = stage.start(0, beam.at(Pose::new(ORIGIN).toward([6.0, 0.0])).scale(2.0));
    stage.tick(50);
    let at = stage.flights.locate(cast).unwrap();
    assert_eq!((at.scale, at.aim_distance), (2.0, 6.0));
    let corners = beam.outline(&at, 0.1)?.concat().into_iter();
    assert_eq!(corners.fold([0.0_f32; 2], |[x, y], it| [x.max(it[0]), y.max(it[1])]), [6.0, 1.0]);
    Ok(())
}

#[test]
fn a_carried_swing_is_traced_along_its_carriers_walk() -> Result<(), Error> {
    let swing = Skill::swing(circle(1.0), 45.0, 450.0).at(Anchor::Caster);
    let swing = swing.follow(Follow::Position).build()?;
    let mut stage = Stage::new(&[ORIGIN]);
    stage.flights.set_tracing(true);
    stage.start(0, swing.at(ORIGIN).caster(stage.body[1]));
    stage.tick(0);
    stage.crowd.walk(stage.body[1], [4.0, 0.0])?;
    stage.tick(100);
    let points = stage.flights.trace().iter();
    assert_eq!(
        Vec::from_iter(points.map(|(time, at)| (*time, at.position, rounded(at.facing)))),
        [(ms(50), [2.0, 0.0], [0.92, 0.38]), (ms(100), [4.0, 0.0], [0.71, 0.71])]
    );
    Ok(())
}

#[test]
fn the_trace_shows_what_happens_between_two_ticks() -> Result<(), Error> {
    let blast = Skill::still(circle(1.0)).number(1).build()?;
    let swing =
        Skill::swing(circle(1.0), 45.0, 4_500.0).then(Trigger::End, &blast, ms(5)).build()?;
    let mut stage = Stage::new(&[[0.5, 0.0]]);
    stage.start(10, swing.at(ORIGIN));
    let mut untraced = stage.clone();
    stage.flights.set_tracing(true);
    assert_eq!(stage.tick(50), untraced.tick(50));
    let points = stage.flights.trace().iter();
    assert_eq!(
        points.map(|(time, at)| (*time, at.skill, rounded(at.facing))).collect::<Vec<_>>(),
        [
            (ms(10), 0, [1.0, 0.0]),
            (ms(15), 0, [0.92, 0.38]),
            (ms(20), 0, [0.71, 0.71]),
            (ms(25), 1, [0.71, 0.71])
        ]
    );
    stage.tick(100);
    assert!(stage.flights.trace().is_empty() && untraced.flights.trace().is_empty());
    Ok(())
}
