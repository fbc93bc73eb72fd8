//! The obvious skill and the obvious call, with no option set, give the right answer.

use crate::stage::{ORIGIN, Stage, circle, ms, rounded};
use hitmask::{
    Anchor, Body, Crowd, Error, EventKind, Flights, Follow, GroupKind, Hits, Layers, Order, Pose,
    Query, Rehit, Shape, Skill, SkillBuilder, Targeting, Trigger, Wall, limits,
};
use std::collections::HashSet;

const PARTY: GroupKind = GroupKind::ALL[0];
const FIRST: Targeting = Targeting::new().max_targets(1);

fn arrow() -> SkillBuilder {
    Skill::straight(circle(0.0), 10.0, 20.0)
}

fn ids(crowd: &Crowd, query: Query) -> Vec<u64> {
    let mut ids = Vec::from_iter(crowd.hits(&query, &mut Hits::new()).iter().map(|hit| hit.id));
    ids.sort_unstable();
    ids
}

fn across(id: u64, x: f32) -> Wall {
    Wall::new(id, [x, -50.0], [x, 50.0])
}

#[test]
fn a_cast_with_no_direction_faces_its_target_as_that_stands_at_its_time() -> Result<(), Error> {
    let (mut stage, arrow) = (Stage::new(&[[0.0, 5.0], [5.0, 0.0]]), arrow().build()?);
    let north = stage.body[1];
    assert_eq!(stage.play(arrow.at(ORIGIN).target(north)), "500: hit 1, 2000: Finished");
    assert_eq!(
        stage.play(arrow.at(Pose::new(ORIGIN).facing_deg(0.0)).target(north)),
        "500: hit 2, 2000: Finished"
    );
    let beam = Skill::still(Shape::rect_to_aim(1.0, 0.0)?).build()?;
    assert_eq!(stage.play(beam.at(ORIGIN).target(north)), "0: hit 1, 0: Finished");

    let later = stage.start(100, arrow.at(ORIGIN).target(north));
    stage.tick(50);
    stage.crowd.walk(north, [-5.0, 0.0])?;
    stage.crowd.remove(north)?;
    stage.tick(100);
    assert_eq!(stage.flights.locate(later).unwrap().facing, [-1.0, 0.0]);
    Ok(())
}

#[test]
fn an_aim_point_on_the_spot_takes_the_casters_facing() -> Result<(), Error> {
    let stage = Stage::of([
        Body::new(1, ORIGIN).facing_deg(90.0),
        Body::new(2, [0.0, 2.0]),
        Body::new(3, [2.0, 0.0]),
    ]);
    let (cone, me) = (Skill::still(Shape::sector(5.0, 60.0)?).build()?, stage.body[1]);
    let pose = Pose::new(ORIGIN).toward(ORIGIN);
    assert_eq!(ids(&stage.crowd, cone.query(pose)?.caster(me)), [2]);
    assert_eq!(stage.play(cone.at(pose).caster(me)), "0: hit 2, 0: Finished");
    assert_eq!(stage.play(cone.at(ORIGIN).caster(me).target(me)), "0: hit 2, 0: Finished");
    assert_eq!(stage.play(cone.at(pose.facing_deg(0.0)).caster(me)), "0: hit 3, 0: Finished");
    Ok(())
}

#[test]
fn a_cast_has_its_casters_elevation() -> Result<(), Error> {
    let upstairs = |id, x| Body::new(id, [x, 0.0]).elevation(6.0);
    let stage = Stage::of([upstairs(1, 0.0), upstairs(2, 1.0), Body::new(3, [1.0, 0.0])]);
    let nova =
        Skill::still(circle(3.0)).targeting(Targeting::new().above(1.0)?.below(1.0)?).build()?;
    assert_eq!(ids(&stage.crowd, nova.query(ORIGIN)?.caster(stage.body[1])), [2]);
    assert_eq!(stage.play(nova.at(ORIGIN).caster(stage.body[1])), "0: hit 2, 0: Finished");
    let below = Pose::new(ORIGIN).elevation(0.0);
    assert_eq!(ids(&stage.crowd, nova.query(below)?.caster(stage.body[1])), [3]);
    Ok(())
}

#[test]
fn a_shot_climbs_to_what_it_is_aimed_at() -> Result<(), Error> {
    let stage = Stage::of([Body::new(1, [10.0, 0.0]).elevation(8.0), Body::new(2, [9.0, 0.0])]);
    let band = Targeting::new().above(1.0)?.below(1.0)?;
    let (arrow, sniper) = (arrow().targeting(band), stage.body[1]);
    let (level, arrow) = (arrow.clone().climbs(false).build()?, arrow.build()?);
    for cast in [
        arrow.at(ORIGIN).target(sniper),
        arrow.at(Pose::new(ORIGIN).facing_deg(0.0)).target(sniper),
        arrow.at(Pose::new(ORIGIN).toward([10.0, 0.0]).aim_elevation(8.0)),
    ] {
        assert_eq!(stage.play(cast), "1000: hit 1, 2000: Finished");
    }
    assert_eq!(stage.play(level.at(ORIGIN).target(sniper)), "900: hit 2, 2000: Finished");
    let missile = Skill::homing(circle(0.0), 10.0, 20.0).targeting(band).build()?;
    assert_eq!(stage.play(missile.at(ORIGIN).target(sniper)), "1000: hit 1, 1000: ReachedTarget");
    Ok(())
}

#[test]
fn a_caster_that_dies_before_the_tick_still_gives_its_groups_and_its_elevation() -> Result<(), Error>
{
    let member = |id, group| Body::new(id, ORIGIN).group(PARTY, group).elevation(9.0);
    let mut stage = Stage::of([member(1, 7), member(2, 7), member(3, 8)]);
    let foes = Targeting::new().other_group(PARTY).above(1.0)?;
    stage.start(
        0,
        Skill::still(circle(1.0))
            .targeting(foes)
            .windup(ms(200))
            .build()?
            .at(ORIGIN)
            .caster(stage.body[1]),
    );
    stage.crowd.remove(stage.body[1])?;
    stage.crowd.insert(member(4, 7))?;
    assert_eq!(
        [50, 100, 150, 200].map(|now| stage.tick(now)).concat(),
        "200: hit 3, 200: Finished"
    );
    Ok(())
}

#[test]
fn every_filter_that_was_given_holds_and_of_two_caps_the_later() -> Result<(), Error> {
    let [enemy, dead, flying, elite, boss] = [1, 2, 4, 8, 16].map(Layers::from_bits);
    let layers = [Layers::NONE, enemy | dead, enemy, enemy | flying, enemy | boss, boss | elite];
    let mut stage =
        Stage::of((1..).zip(layers).map(|(id, it)| Body::new(id, [id as f32, 0.0]).layers(it)));
    let rules = Targeting::new().any_of(enemy | elite).none_of(dead);
    let cleave = Skill::still(circle(9.0)).targeting(rules.max_targets(1)).build()?;
    let query = cleave.query(ORIGIN)?.targeting(Targeting::new().max_targets(5));
    assert_eq!(ids(&stage.crowd, query), [3, 4, 5, 6]);
    assert_eq!(ids(&stage.crowd, query.any_of(flying | boss).any_of(enemy | dead)), [4, 5]);
    let (third, fifth) = ([stage.body[3]], [stage.body[5]]);
    assert_eq!(ids(&stage.crowd, query.except(&third).except(&fifth)), [4, 6]);

    let cast = cleave.at(ORIGIN).max_targets(5);
    assert_eq!(
        stage.play(cast.any_of(flying | boss).any_of(enemy | dead)),
        "0: hit 4, 0: hit 5, 0: Finished"
    );
    assert_eq!(stage.play(cast.except(&third).except(&fifth)), "0: hit 4, 0: hit 6, 0: Finished");
    let too_many = (0..=limits::FILTERS).fold(cast, |cast, _| cast.except(&third));
    assert!(matches!(stage.flights.start(ms(0), too_many), Err(Error::TooMany { .. })));
    Ok(())
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "needs a caster"]
fn a_query_without_the_caster_that_it_needs_is_a_mistake() {
    let friends = Targeting::new().same_group(PARTY);
    Crowd::new().count(&circle(1.0).at(ORIGIN).unwrap().targeting(friends));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "keeps no history"]
fn a_rewound_query_without_a_history_is_a_mistake() {
    Crowd::new().count(&circle(1.0).at(ORIGIN).unwrap().rewind(ms(50)));
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "keeps no history"]
fn a_rewound_cast_without_a_history_is_a_mistake() {
    Stage::new(&[]).play(arrow().build().unwrap().at(ORIGIN).rewind(ms(50)));
}

#[test]
fn a_tick_that_fails_leaves_no_old_events() -> Result<(), Error> {
    let mut stage = Stage::new(&[[0.5, 0.0]]);
    stage.start(0, arrow().build()?.at(ORIGIN));
    assert_eq!(stage.tick(100), "50: hit 1");
    assert!(stage.flights.tick(&mut stage.crowd, ms(50), &mut stage.events).is_err());
    assert_eq!(stage.events, []);
    Ok(())
}

#[test]
fn a_dash_counts_for_all_who_tick_at_its_time() -> Result<(), Error> {
    for history in [0, 200] {
        let mut stage = Stage::new(&[[0.5, 9.0]]);
        stage.crowd.keep_history(ms(history))?;
        stage.start(0, Skill::straight(circle(0.5), 10.0, 20.0).build()?.at(ORIGIN));
        stage.crowd.walk(stage.body[1], [0.5, -9.0])?;
        stage.crowd.end_tick_at(ms(100))?;
        Flights::new().tick(&mut stage.crowd, ms(100), &mut Vec::new())?;
        assert_eq!(stage.tick(100), "47: hit 1");

        stage.start(100, Skill::straight(circle(0.5), 10.0, 1.0).build()?.at(ORIGIN));
        assert_eq!(stage.tick(200), "200: Finished", "the next tick does not see it again");
    }
    Ok(())
}

#[test]
fn one_lag_is_one_place_for_a_query_and_a_cast() -> Result<(), Error> {
    let (mut stage, dart) = (Stage::new(&[ORIGIN]), Skill::still(circle(0.1)).build()?);
    stage.crowd.keep_history(ms(500))?;
    // One tick comes late, which must not mislead the next.
    for now in [50, 100, 150, 200, 400] {
        stage.crowd.walk(stage.body[1], [now as f32 / 10.0, 0.0])?;
        stage.tick(now);
    }
    stage.crowd.walk(stage.body[1], [45.0, 0.0])?;
    for lag in [20, 50, 125, 300] {
        let (seen, then) = (450 - lag, [(450 - lag) as f32 / 10.0, 0.0]);
        assert!(stage.crowd.any(&dart.query(then)?.rewind(ms(lag))), "{lag}");
        assert!(stage.crowd.any(&dart.query(then)?.seen_at(ms(seen))), "{lag}");
        for cast in [dart.at(then).rewind(ms(lag)), dart.at(then).seen_at(ms(seen))] {
            let mut stage = stage.clone();
            stage.start(450, cast);
            assert_eq!(stage.tick(450), format!("{seen}: hit 1, {seen}: Finished"));
        }
    }
    Ok(())
}

#[test]
fn a_random_order_without_a_seed_varies_and_is_the_same_in_every_run() -> Result<(), Error> {
    let curse = Skill::still(circle(9.0)).targeting(FIRST.order(Order::Random)).build()?;
    let victims = || {
        let mut stage = Stage::new(&[[1.0, 0.0]; 8]);
        let each = |tick: u64| {
            stage.start(50 * tick, curse.at(ORIGIN));
            stage.tick(50 * tick);
            let EventKind::Hit { body, .. } = stage.events[0].kind else { panic!("no hit") };
            (body.id, ids(&stage.crowd, curse.query(ORIGIN).unwrap())[0])
        };
        (1..60).map(each).unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let (of_casts, of_queries) = victims();
    assert_eq!([&of_casts, &of_queries].map(|ids| HashSet::<_>::from_iter(ids).len()), [8, 8]);
    assert_eq!(victims(), (of_casts, of_queries));
    Ok(())
}

#[test]
fn walls_block_and_one_without_layers_always_counts() -> Result<(), Error> {
    let stage = Stage::new(&[[2.0, 0.0], [6.0, 0.0]]).with_walls([across(1, 4.0)]);
    let stone = Targeting::new().wall_layers(Layers::from_bits(1));
    assert_eq!(ids(&stage.crowd, circle(9.0).at(ORIGIN)?), [1]);
    assert_eq!(ids(&stage.crowd, circle(9.0).at(ORIGIN)?.targeting(stone)), [1]);
    assert_eq!(stage.play(arrow().build()?.at(ORIGIN)), "200: hit 1, 400: wall 1, 400: Wall");
    Ok(())
}

#[test]
fn a_door_stops_a_shot_that_was_launched_in_the_open() -> Result<(), Error> {
    let mut stage = Stage::new(&[]);
    stage.start(0, arrow().build()?.at(ORIGIN));
    stage.tick(100);
    stage.crowd.add_door(across(1, 4.0))?;
    assert_eq!(stage.tick(900), "400: wall 1, 400: Wall");
    Ok(())
}

#[test]
fn sight_and_shots_start_at_the_eye() -> Result<(), Error> {
    let man = |id, x| Body::new(id, [x, 0.0]).height(2.0);
    let stage = Stage::of([man(1, 0.0), man(2, 9.0)]).with_walls([across(1, 1.0).top(1.0)]);
    let (me, nova) = (stage.body[1], circle(10.0));
    assert_eq!(ids(&stage.crowd, nova.at(ORIGIN)?.caster(me)), [2]);
    assert_eq!(
        ids(&stage.crowd, nova.at(ORIGIN)?.caster(me).targeting(Targeting::new().eye_height(0.0)?)),
        [0; 0]
    );
    assert_eq!(stage.play(arrow().build()?.at(ORIGIN).caster(me)), "900: hit 2, 2000: Finished");
    let chain = Skill::still(circle(0.0)).targeting(FIRST.hops(1, 10.0)?).build()?;
    assert_eq!(stage.play(chain.at(ORIGIN)), "0: hit 1, 0: hop1 2, 0: Capped");
    Ok(())
}

#[test]
fn a_body_that_crosses_an_aura_between_ticks_is_hit_once() -> Result<(), Error> {
    let mut stage = Stage::new(&[[-3.0, 0.0], [0.0, -2.0]]);
    stage.start(
        0,
        Skill::still(circle(1.0)).until_cancelled().rehit(Rehit::Always).build()?.at(ORIGIN),
    );
    stage.tick(0);
    stage.crowd.walk(stage.body[1], [5.0, 0.0])?;
    stage.crowd.walk(stage.body[2], ORIGIN)?;
    assert_eq!(stage.tick(100), "25: hit 1, 50: hit 2");
    assert_eq!(stage.tick(200), "200: hit 2");
    Ok(())
}

#[test]
fn a_capped_aura_holds_that_many_and_does_not_end() -> Result<(), Error> {
    let mut stage = Stage::new(&[[1.0, 0.0], [2.0, 0.0], [3.0, 0.0]]);
    let aura = Skill::still(circle(5.0)).until_cancelled().rehit(Rehit::Reentry);
    stage.start(0, aura.targeting(Targeting::new().max_targets(2)).build()?.at(ORIGIN));
    assert_eq!(stage.tick(50), "0: hit 1, 0: hit 2");
    stage.crowd.walk(stage.body[1], [9.0, 0.0])?;
    assert_eq!(stage.tick(100), "100: exit 1, 100: hit 3");
    stage.crowd.walk(stage.body[1], [1.0, 0.0])?;
    assert_eq!((stage.tick(150), stage.flights.len()), (String::new(), 1));
    Ok(())
}

#[test]
fn a_door_that_shuts_behind_a_homing_shot_does_not_pull_it_back() -> Result<(), Error> {
    let play = |shuts: bool| {
        let mut stage = Stage::new(&[[10.0, 0.0]]).with_walls([across(1, -9.0)]);
        let missile = Skill::homing(circle(0.0), 10.0, 20.0).build()?;
        stage.start(0, missile.at(ORIGIN).target(stage.body[1]));
        stage.tick(500);
        if shuts {
            stage.crowd.add_door(across(2, 3.0))?;
        }
        stage.crowd.teleport(stage.body[1], [10.0, 4.0])?;
        Ok::<_, Error>((stage.tick(2_000), stage.last_position()))
    };
    assert_eq!(play(true)?, ("1140: hit 1, 1140: ReachedTarget".into(), [10.0, 4.0]));
    assert_eq!(play(true)?, play(false)?);
    Ok(())
}

#[test]
fn a_homing_lance_points_at_its_target() -> Result<(), Error> {
    let stage = Stage::new(&[[0.0, 10.0]]);
    let lance = Skill::homing(Shape::rect(4.0, 0.1)?, 10.0, 20.0).build()?;
    let cast = lance.at(Pose::new(ORIGIN).facing_deg(0.0)).target(stage.body[1]);
    assert_eq!(stage.play(cast), "600: hit 1, 600: ReachedTarget");
    Ok(())
}

#[test]
fn a_copy_that_is_carried_behind_a_wall_hits_nobody_there() -> Result<(), Error> {
    let mut stage = Stage::new(&[ORIGIN, [7.0, 0.0]]).with_walls([across(1, 5.0)]);
    let orb =
        Skill::still(circle(1.0)).at(Anchor::Caster).follow(Follow::Position).until_cancelled();
    let orbs = orb.rehit(Rehit::Reentry).copies(2).copy_forward(4.0).build()?;
    stage.start(0, orbs.at(ORIGIN).caster(stage.body[1]));
    stage.tick(50);
    stage.crowd.walk(stage.body[1], [3.0, 0.0])?;
    assert_eq!(stage.tick(100), "");
    stage.crowd.set_map(Default::default());
    assert_eq!(stage.tick(150), "150: c1 hit 2");
    stage.crowd.add_door(across(1, 5.0))?;
    assert_eq!(stage.tick(200), "200: c1 exit 2");
    Ok(())
}

#[test]
fn an_orb_that_circles_its_carrier_sweeps_its_arc() -> Result<(), Error> {
    let mut stage = Stage::new(&[ORIGIN, [0.0, 4.0], [0.0, 2.0]]);
    let orb = Skill::still(circle(0.1)).at(Anchor::Caster).follow(Follow::Facing).until_cancelled();
    stage.start(0, orb.copies(2).copy_forward(4.0).build()?.at(ORIGIN).caster(stage.body[1]));
    stage.tick(100);
    stage.crowd.set_facing_deg(stage.body[1], 150.0 - 720.0)?;
    assert_eq!(stage.tick(200), "159: c1 hit 2");
    Ok(())
}

#[test]
fn a_shrinking_ring_hits_a_runner_where_it_then_is() -> Result<(), Error> {
    for shape in [circle(8.0), Shape::rect_with_back(8.0, 1.0, 8.0)?] {
        let mut stage = Stage::new(&[[12.0, 0.0]]);
        stage.start(0, Skill::still(shape).duration(ms(200)).end_scale(0.0).build()?.at(ORIGIN));
        stage.tick(0);
        stage.crowd.walk(stage.body[1], ORIGIN)?;
        let story = stage.tick(100);
        assert!(["49: hit 1", "50: hit 1", "51: hit 1"].contains(&&*story), "{story}");
    }
    Ok(())
}

#[test]
fn what_a_cone_starts_goes_off_at_the_body() -> Result<(), Error> {
    let mut stage = Stage::new(&[[4.0, 0.0], [5.5, 0.0], [-1.0, 0.0]]);
    let burst = Skill::still(circle(2.0)).number(1).build()?;
    let cone = Skill::still(Shape::sector(5.0, 60.0)?).then(Trigger::Hit, &burst, ms(0)).build()?;
    stage.start(0, cone.at(ORIGIN));
    assert_eq!(stage.tick(0), "0: hit 1, 0: Finished, 0: s1 hit 1, 0: s1 hit 2, 0: s1 Finished");
    assert_eq!(rounded(stage.last_position()), [4.0, 0.0]);
    Ok(())
}

#[test]
fn a_locked_heal_reaches_its_own_caster() -> Result<(), Error> {
    let (stage, heal) = (Stage::new(&[ORIGIN]), Skill::locked(10.0).build()?);
    let me = stage.body[1];
    assert_eq!(stage.play(heal.at(ORIGIN).caster(me).target(me)), "0: hit 1, 0: ReachedTarget");
    Ok(())
}
