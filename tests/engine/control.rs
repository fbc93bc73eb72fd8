//! Steering, attaching and cancelling casts that are under way.

use crate::flights::{ONE, bolt};
use crate::shapes::assert_refused;
use crate::stage::{ORIGIN, Stage, circle, ms, rounded};
use hitmask::{CastHandle, Error, Flights, Pose, Skill, Targeting};

#[test]
fn steering_turns_the_rest_of_the_flight() -> Result<(), Error> {
    let mut stage = Stage::new(&[[60.0, 0.0], [40.0, 38.0]]);
    let wave = Skill::straight(circle(1.0), 100.0, 100.0).end_radius(11.0).build()?;
    let cast = stage.start(0, wave.at(ORIGIN));
    stage.tick(400);
    stage.flights.steer(cast, [0.0, 3.0])?;
    let now = stage.flights.locate(cast).unwrap();
    assert_eq!(
        (rounded(now.position), now.facing, now.radius),
        ([40.0, 0.0], [0.0, 1.0], Some(5.0))
    );
    assert_eq!(stage.tick(2_000), "700: hit 2, 1000: Finished");
    assert_eq!(stage.last_position(), [40.0, 60.0]);
    Ok(())
}

#[test]
fn a_wind_up_follows_its_owner_and_can_be_turned() -> Result<(), Error> {
    let mut stage = Stage::new(&[[0.0, 0.0], [50.0, 21.0]]);
    let skill = Skill::straight(circle(1.0), 100.0, 30.0).windup(ms(100)).build()?;
    let cast = stage.start(0, skill.at(ORIGIN).caster(stage.body[1]).attached_to(stage.body[1]));
    stage.start(0, skill.at(ORIGIN).attached_to(stage.body[0]));
    stage.tick(50);
    assert!(!stage.flights.locate(cast).unwrap().is_launched);
    stage.crowd.walk(stage.body[1], [50.0, 0.0])?;
    stage.crowd.remove(stage.body[0])?;
    stage.flights.steer(cast, [0.0, 1.0])?;
    assert_eq!(stage.tick(100), "100: OwnerGone");
    assert!(stage.flights.locate(cast).unwrap().is_launched);
    assert_refused(stage.flights.attach(cast, None), "attaching needs");
    assert_eq!(stage.tick(999), "300: hit 2, 400: Finished");
    Ok(())
}

#[test]
fn a_cancelled_cast_hits_nobody_more() -> Result<(), Error> {
    let mut stage = Stage::new(&[[31.0, 0.0]]);
    let [flying, waiting] = [0, 500].map(|time| stage.start(time, bolt(ONE).at(ORIGIN)));
    stage.tick(200);
    stage.flights.cancel(flying)?;
    assert_eq!((stage.tick(250), stage.last_position()), ("200: Cancelled".into(), [20.0, 0.0]));
    stage.flights.cancel(waiting)?;
    assert_eq!(stage.tick(999), "250: Cancelled");
    let heir = stage.start(999, bolt(ONE).at(ORIGIN));
    assert_eq!(CastHandle::from_bits(heir.to_bits()), Some(heir));
    assert_eq!(
        [flying, waiting].map(|cast| stage.flights.cancel(cast)),
        [const { Err(Error::NoSuchCast) }; 2]
    );
    assert_eq!(Stage::new(&[]).flights.steer(heir, [1.0, 0.0]), Err(Error::NoSuchCast));
    Ok(())
}

#[test]
fn a_cast_that_is_cancelled_at_its_very_launch_still_ends() -> Result<(), Error> {
    let mut stage = Stage::new(&[[31.0, 0.0]]);
    let cast = stage.start(0, bolt(ONE).at(ORIGIN).attached_to(stage.body[1]));
    stage.flights.cancel(cast)?;
    assert_eq!(stage.tick(50), "0: Cancelled");
    Ok(())
}

#[test]
fn a_curve_can_be_turned_until_it_has_moved() -> Result<(), Error> {
    let mut stage = Stage::new(&[[0.0, 31.0], [31.0, 0.0]]);
    let throw = Skill::curve(circle(1.0), 100.0, [[50.0, 0.0]]).build()?;
    let cast = stage.start(0, throw.at(ORIGIN));
    stage.flights.steer(cast, [0.0, 1.0])?;
    stage.tick(100);
    assert_refused(stage.flights.steer(cast, [1.0, 0.0]), "steering needs");
    assert_eq!(stage.tick(999), "300: hit 1, 500: Finished");
    Ok(())
}

#[test]
fn nothing_is_due_once_the_last_cast_is_cancelled() -> Result<(), Error> {
    let mut stage = Stage::new(&[]);
    let cast = stage.start(5_000, bolt(ONE).at(ORIGIN));
    assert!(format!("{cast:?}").starts_with("CastHandle(0v"));
    assert_eq!(format!("{:?}", stage.flights), "Flights { len: 1, last_tick: Some(0ns) }");
    stage.flights.cancel(cast)?;
    assert_eq!((stage.tick(10).as_str(), stage.flights.next_due()), ("0: Cancelled", None));
    Ok(())
}

#[test]
fn a_waiting_cast_outlasts_many_that_are_cancelled() -> Result<(), Error> {
    let mut stage = Stage::new(&[[11.0, 0.0]]);
    stage.start(5_000, bolt(ONE).at(ORIGIN));
    for now in 0..200 {
        let cast = stage.start(4_000, bolt(ONE).at(ORIGIN));
        stage.flights.cancel(cast)?;
        stage.tick(now);
    }
    assert_eq!(stage.tick(9_000), "5100: hit 1, 5100: Capped");
    Ok(())
}

#[test]
fn a_cast_that_is_cancelled_before_any_tick_ends_at_the_first() -> Result<(), Error> {
    for launch in [1_000, 5_000, 9_000] {
        let mut stage = Stage { flights: Flights::new(), ..Stage::new(&[[11.0, 0.0]]) };
        let cast = stage.start(launch, bolt(ONE).at(ORIGIN));
        stage.flights.cancel(cast)?;
        assert_eq!(stage.tick(5_000) + &stage.tick(20_000), "5000: Cancelled");
    }
    Ok(())
}

#[test]
fn clones_share_the_casts_that_they_had_and_no_later_one() {
    let mut stage = Stage::new(&[]);
    let old = stage.start(0, bolt(ONE).at(ORIGIN));
    let mut clone = stage.clone();
    let new = [&mut stage, &mut clone].map(|stage| stage.start(0, bolt(ONE).at(ORIGIN)));
    assert_eq!(clone.flights.cancel(new[0]), Err(Error::NoSuchCast));
    assert_eq!([old, new[1]].map(|cast| clone.flights.cancel(cast)), [Ok(()), Ok(())]);
}

#[test]
fn an_attached_cast_takes_its_owners_elevation() -> Result<(), Error> {
    let mut stage = Stage::new(&[[0.0, 0.0], [1.0, 0.0], [2.0, 0.0]]);
    [1, 3].into_iter().try_for_each(|id| stage.crowd.set_elevation(stage.body[id], 50.0))?;
    let level = Targeting::new().above(1.0)?.below(1.0)?;
    let stomp = Skill::still(circle(5.0)).targeting(level).build()?;
    stage.start(0, stomp.at(ORIGIN).caster(stage.body[1]).attached_to(stage.body[1]));
    assert_eq!(stage.tick(10), "0: hit 3, 0: Finished");
    Ok(())
}

#[test]
fn a_cast_that_is_steered_before_its_first_tick_does_not_face_as_its_caster() -> Result<(), Error> {
    let mut stage = Stage::new(&[ORIGIN]);
    let arrow = Skill::straight(circle(0.0), 10.0, 5.0).build()?;
    let cast = stage.start(50, arrow.at(Pose::new(ORIGIN).toward(ORIGIN)).caster(stage.body[1]));
    stage.flights.steer(cast, [0.0, 1.0])?;
    stage.tick(1_000);
    assert_eq!(stage.last_position(), [0.0, 5.0]);
    Ok(())
}
