//! What a server needs around its casts: details of events, lists, outlines, and a callback that fails.

use crate::chance::{crowd_of, property};
use crate::plain::figure::to_segment;
use crate::stage::{ORIGIN, Stage, circle, ms, rounded};
use hitmask::{
    Answer, Batch, Body, Error, EventKind, GroupKind, Hits, Mask, Order, Pose, Shape, Skill,
    Targeting, Trigger,
};
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn a_panic_in_the_callback_loses_no_event() -> Result<(), Error> {
    let mut stage = Stage::new(&[[2.0, 0.0], [4.0, 0.0], [6.0, 0.0], [15.0, 0.0]]);
    let spark = Skill::still(circle(0.0)).number(1).build()?;
    let arrow =
        Skill::straight(circle(1.0), 10.0, 20.0).then(Trigger::Hit, &spark, ms(0)).build()?;
    stage.start(0, arrow.at(ORIGIN));
    let mut calm = stage.clone();
    let judge =
        |strike: &hitmask::Strike| if strike.body.id == 2 { panic!("a bug") } else { Answer::Hit };
    let payload = catch_unwind(AssertUnwindSafe(|| stage.tick_with(1_000, judge))).unwrap_err();
    assert_eq!(payload.downcast_ref(), Some(&"a bug"));
    assert!(stage.events.is_empty() && stage.flights.next_due() < Some(ms(1_001)));
    assert_eq!(stage.flights.len(), 4);
    assert_eq!(stage.tick(3_000), format!("{}, {}", calm.tick(1_000), calm.tick(3_000)));
    assert!(stage.flights.is_empty());
    Ok(())
}

#[test]
fn an_event_says_whose_it_is_and_where_the_body_stood_at_the_contact() -> Result<(), Error> {
    let mut stage = Stage::new(&[ORIGIN, [0.0, 11.0]]);
    let fan =
        Skill::straight(circle(1.0), 10.0, 20.0).number(7).copies(2).copy_turn_deg(90.0).build()?;
    let root = stage.start(0, fan.at(ORIGIN).caster(stage.body[1]));
    stage.crowd.walk(stage.body[2], [0.0, 1.0])?;
    let mut strikes = Vec::new();
    stage.tick_with(1_000, |strike| {
        strikes.push(*strike);
        Answer::Hit
    });
    let ([event], [strike]) = (&stage.events[..], &strikes[..]) else {
        panic!("{:?}", stage.events)
    };
    let EventKind::Hit { at, from, .. } = event.kind else { panic!("{event:?}") };
    let whose = (7, Some(stage.body[1]), 1, root, event.cast);
    assert_eq!((event.skill, event.caster, event.copy, event.root, strike.cast), whose);
    assert_eq!((strike.skill, strike.caster, strike.copy, strike.root, strike.cast), whose);
    assert_eq!([at, from].map(rounded), [[0.0, 6.0], [0.0, 5.0]]);
    assert_eq!([strike.at, strike.from], [at, from]);
    Ok(())
}

#[test]
fn an_instant_skill_is_a_query_and_no_other_is() -> Result<(), Error> {
    let stage = Stage::new(&[[1.0, 0.0], [2.0, 0.0], [3.0, 0.0]]);
    let nova =
        Skill::still(circle(9.0)).targeting(Targeting::new().order(Order::Farthest).max_targets(2));
    let instant = nova.clone().build()?;
    assert!(
        stage
            .crowd
            .hits(&instant.query(ORIGIN)?, &mut Hits::new())
            .iter()
            .map(|hit| hit.id)
            .eq([3, 2])
    );
    for slow in [
        nova.clone().windup(ms(1)),
        nova.clone().copies(2),
        nova.clone().max_per_test(1),
        nova.then(Trigger::End, &instant, ms(0)),
        Skill::expanding(circle(9.0), 1.0),
    ] {
        assert!(matches!(slow.build()?.query(ORIGIN), Err(Error::Conflict { .. })));
    }
    Ok(())
}

#[test]
fn a_cast_has_its_own_scale_and_speed() -> Result<(), Error> {
    let stage = Stage::new(&[[10.0, 0.0]]);
    let bar = Shape::rect(6.0, 0.0)?.turned_deg(-90.0)?;
    for (skill, story) in [
        (Skill::straight(circle(1.0), 1.0, 20.0), "80: hit 1, 200: Finished"),
        (Skill::expanding(circle(6.0), 1.0), "100: hit 1, 120: Finished"),
        (Skill::swing(bar, 180.0, 1.0), "900: hit 1, 1800: Finished"),
        (Skill::locked(1.0), "100: hit 1, 100: ReachedTarget"),
    ] {
        let skill = skill.build()?;
        assert_eq!(
            stage.play(skill.at(ORIGIN).target(stage.body[1]).scale(2.0).speed(100.0)),
            story
        );
    }
    Ok(())
}

#[test]
fn casts_are_listed_and_those_of_one_caster_are_cancelled() -> Result<(), Error> {
    let mut stage = Stage::new(&[[0.0, 50.0], [0.0, 60.0]]);
    let volley = Skill::straight(circle(1.0), 10.0, 20.0).copies(2).copy_every(ms(300)).build()?;
    for tag in [1, 2] {
        stage.start(0, volley.at(ORIGIN).caster(stage.body[tag]).tag(tag as u64));
    }
    stage.tick(200);
    let mut all: Vec<_> = stage.flights.iter().collect();
    all.sort_by_key(|cast| (cast.tag, cast.copy));
    let seen = all.iter().map(|cast| (cast.is_launched, rounded(cast.position), cast.launch));
    assert!(seen.eq([(true, [2.0, 0.0], ms(0)), (false, ORIGIN, ms(300))].repeat(2)));
    assert_eq!(stage.flights.cancel_by(stage.body[1]), 2);
    assert_eq!(stage.tick(250), "200: Cancelled, 200: c1 Cancelled");
    assert!(stage.flights.iter().map(|cast| cast.tag).eq([2, 2]));
    Ok(())
}

#[test]
fn the_body_that_carries_an_aura_is_spared_but_one_that_it_is_attached_to_is_not()
-> Result<(), Error> {
    let (stage, aura) =
        (Stage::new(&[[20.0, 0.0], [21.0, 0.0]]), Skill::still(circle(2.0)).build()?);
    assert_eq!(stage.play(aura.at(ORIGIN).carried_by(stage.body[1])), "0: hit 2, 0: Finished");
    assert_eq!(
        stage.play(aura.at(ORIGIN).attached_to(stage.body[1])),
        "0: hit 1, 0: hit 2, 0: Finished"
    );
    Ok(())
}

/// How often the rings go around a point, and how near they come.
fn winding(rings: &[Vec<[f32; 2]>], point @ [x, y]: [f64; 2]) -> (i32, f64) {
    let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    edges.fold((0, f64::INFINITY), |(turns, nearest), (from, to)| {
        let [from, to] = [from, to].map(|end| end.map(f64::from));
        let crosses = (from[1] <= y) != (to[1] <= y)
            && x < from[0] + (y - from[1]) / (to[1] - from[1]) * (to[0] - from[0]);
        let turn = if from[1] < to[1] { 1 } else { -1 };
        (turns + i32::from(crosses) * turn, nearest.min(to_segment(from, to, point)))
    })
}

#[test]
fn an_outline_holds_the_points_that_are_hit() {
    property(150, |chance| {
        let (shape, origin) = (chance.shape(), chance.near(ORIGIN, 500.0));
        let query =
            shape.at(chance.pose(origin)).unwrap().scale(chance.pick(&[1.0, 0.5, 2.0])).unwrap();
        let (rings, mut hits) = (query.outline(0.02).unwrap(), Hits::new());
        let (crowd, _) =
            crowd_of(&Vec::from_iter((0..200).map(|id| Body::new(id, chance.near(origin, 25.0)))));
        crowd.hits(&query, &mut hits);
        for (_, body) in crowd.iter() {
            let (turns, nearest) = winding(&rings, body.position.map(f64::from));
            let is_hit = hits.iter().any(|hit| hit.id == body.id);
            assert!(nearest < 0.021 || turns >= 0 && is_hit == (turns > 0), "{body:?} {query:?}");
        }
    });
}

#[test]
fn a_cast_in_flight_has_the_outline_of_that_moment() -> Result<(), Error> {
    let (mut stage, wave) = (Stage::new(&[]), Skill::contracting(circle(5.0), 10.0).build()?);
    let cast = stage.start(0, wave.at([20.0, 0.0]).scale(2.0));
    stage.tick(300);
    let rings = wave.outline(&stage.flights.locate(cast).unwrap(), 0.1)?;
    assert!(
        rings[0].len() > 8
            && rings.concat().iter().all(|[x, y]| ((x - 20.0).hypot(*y) - 7.0).abs() < 1e-4)
    );
    Ok(())
}

#[test]
fn answers_and_settings_can_be_read_as_plain_data() -> Result<(), Error> {
    let (stage, dart) = (Stage::new(&[ORIGIN, ORIGIN, [5.0, 0.0]]), circle(1.0));
    let by_id = |at| dart.at(at).unwrap().targeting(Targeting::new().order(Order::Id));
    let (queries, mut batch, mut mask) =
        ([ORIGIN, [9.0; 2], [5.0, 0.0]].map(by_id), Batch::new(), Mask::new());
    stage.crowd.batch(&queries, &mut batch);
    assert!(batch.flat().iter().map(|hit| hit.id).eq([1, 2, 3]) && batch.offsets() == [0, 2, 2, 3]);
    assert!((&batch).into_iter().map(<[_]>::len).eq([2, 0, 1]));
    stage.crowd.mask(&queries[0], &mut mask);
    assert!((&mask).into_iter().eq([1, 2]) && (&stage.crowd).into_iter().eq(stage.crowd.iter()));

    let pose = Pose::new([1.0, 2.0]).toward([1.0, 9.0]).elevation(3.0);
    assert_eq!((pose.get_position(), pose.get_facing()), ([1.0, 2.0], [0.0, 1.0]));
    assert_eq!((pose.get_elevation(), pose.get_aim()), (3.0, Some(([1.0, 9.0], 3.0))));
    let rules = Targeting::new().above(2.0)?.approach(180.0, 90.0)?.same_group(GroupKind::ALL[1]);
    assert_eq!(
        (rules.get_above(), rules.get_below(), rules.get_max_targets()),
        (Some(2.0), None, None)
    );
    assert!(
        rules.get_approach() == Some([180.0, 90.0])
            && rules.get_same_group().eq([GroupKind::ALL[1]])
    );
    Ok(())
}
