//! Bad groups, values, parts, walls and composed skills get a clear error, and change nothing.

use crate::stage::{ORIGIN, Stage, circle, ms};
use hitmask::{
    Anchor, Body, Crowd, Error, Follow, GroupKind, Groups, Line, Map, Shape, Skill, Targeting,
    Trigger, ValueKind, Verdict, Wall, limits,
};

const HEALTH: ValueKind = ValueKind::ALL[0];
const PARTY: GroupKind = GroupKind::ALL[0];

#[track_caller]
fn assert_refused<T>(outcome: Result<T, Error>, words: &str) {
    let message = outcome.err().expect("it was accepted").to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_bad_number_leaves_the_body_as_it_was() -> Result<(), Error> {
    let (mut crowd, body) = (Crowd::new(), Body::new(1, ORIGIN).value(HEALTH, 5.0).height(2.0));
    let (dragon, tail) = (crowd.insert(body)?, [[-4.0, 0.0, 1.0]]);
    crowd.set_parts(dragon, &tail)?;
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_refused(crowd.set_value(dragon, HEALTH, bad), "a value is");
        assert_refused(crowd.set_height(dragon, bad), "height is");
        assert_refused(crowd.set_facing_deg(dragon, bad), "facing_deg is");
        assert_refused(crowd.set_parts(dragon, &[[1.0; 3], [1.0, bad, 1.0]]), "a part's offset");
        assert_refused(crowd.insert(body.value(HEALTH, bad)), "a value is");
        assert_refused(crowd.insert(body.height(bad)), "height is");
        assert_refused(crowd.insert(body.facing_deg(bad)), "facing_deg is");
    }
    assert_refused(crowd.set_height(dragon, -1.0), "height is -1");
    assert_refused(crowd.set_parts(dragon, &[[1.0, 1.0, -1.0]]), "a part's radius is -1");
    assert_refused(crowd.set_parts(dragon, &[[1.0; 3]; limits::BODY_PARTS + 1]), "too many parts");
    assert!(crowd.iter().eq([(dragon, body)]) && crowd.parts(dragon).eq(tail));

    assert_refused(GroupKind::nth(limits::GROUP_KINDS), "too many kinds of group");
    assert_refused(ValueKind::nth(usize::MAX), "too many values");
    Ok(())
}

#[test]
fn a_bulk_write_skips_and_names_its_bad_rows() -> Result<(), Error> {
    let Stage { mut crowd, body, .. } = Stage::new(&[ORIGIN; 2]);
    crowd.remove(body[0])?;
    assert_refused(
        crowd.set_values(HEALTH, &body, &[7.0; 2]),
        "values has 2 values, but must have 3",
    );
    let Err(Error::Rows(rows)) = crowd.set_values(HEALTH, &body, &[1.0, f32::NAN, 3.0]) else {
        panic!()
    };
    assert!(matches!(rows[..], [(0, Error::NoSuchBody), (1, Error::Value { .. })]));
    assert!(crowd.iter().map(|(_, body)| body.get_value(HEALTH)).eq([0.0, 3.0]));
    Ok(())
}

#[test]
fn a_filter_on_groups_needs_a_caster_or_groups() -> Result<(), Error> {
    let (mut stage, nova) = (Stage::new(&[ORIGIN; 2]), circle(1.0));
    let (foes, given) = (Targeting::new().other_group(PARTY), Groups::new().with(PARTY, [3]));
    let (query, gone) = (nova.at(ORIGIN)?.targeting(foes), stage.body[2]);
    stage.crowd.remove(gone)?;
    assert_eq!(stage.crowd.count(&query.caster(gone)), 1);
    stage.tick(50);
    stage.tick(100);
    let answer = |query| (stage.crowd.check(&query), stage.crowd.count(&query));
    assert_eq!(stage.crowd.check(&query), Err(Error::NoCaster));
    assert_eq!(answer(query.caster(gone)), (Err(Error::NoSuchBody), 0));
    assert_eq!(answer(query.groups(&given)), (Ok(()), 1));
    assert_eq!(stage.crowd.explain(&query, stage.body[1]), Verdict::NoCaster);
    Ok(())
}

#[test]
fn a_cast_must_bring_what_the_skills_that_it_starts_need() -> Result<(), Error> {
    let (mut stage, blast) = (Stage::new(&[]), Skill::still(circle(1.0)));
    for (next, error) in [
        (blast.clone().targeting(Targeting::new().same_group(PARTY)), Error::NoCaster),
        (blast.clone().at(Anchor::Caster), Error::NoCaster),
        (blast.clone().at(Anchor::Target), Error::NoTarget),
        (blast.clone().at(Anchor::Aim), Error::NoAimPoint),
    ] {
        let next = next.build()?;
        for skill in [blast.clone().then(Trigger::End, &next, ms(0)).build()?, next] {
            assert_eq!(stage.flights.start(ms(0), skill.at(ORIGIN)), Err(error.clone()));
        }
    }
    let (blast, arrow) = (blast.build()?, Skill::straight(circle(1.0), 1.0, 1.0).build()?);
    for (cast, words) in [
        (blast.at(ORIGIN).speed(1.0), "speed needs a motion"),
        (blast.at(ORIGIN).scale(0.0), "scale is 0"),
        (arrow.at(ORIGIN).speed(f32::NAN), "speed is NaN"),
        (arrow.at(ORIGIN).speed(1e-20), "within ten years"),
    ] {
        assert_refused(stage.flights.start(ms(0), cast), words);
    }
    assert!(stage.flights.is_empty());
    Ok(())
}

#[test]
fn keys_that_do_not_go_together_are_named() -> Result<(), Error> {
    let (blast, arrow) = (Skill::still(circle(1.0)), Skill::straight(circle(1.0), 1.0, 1.0));
    let (ghostly, chain) =
        (Targeting::new().walls_block(false), Targeting::new().max_targets(1).hops(1, 1.0)?);
    for (skill, words) in [
        (blast.clone().follow(Follow::Position), "follow needs at"),
        (arrow.clone().at(Anchor::Caster).follow(Follow::Facing), "follow needs a still"),
        (blast.clone().to(Anchor::Cast), "to needs"),
        (Skill::homing(circle(1.0), 1.0, 1.0).to(Anchor::Aim), "to needs a target or a caster"),
        (arrow.clone().flies_on(true), "flies_on needs"),
        (arrow.clone().acceleration(0.0, 2.0), "acceleration is 0"),
        (arrow.clone().acceleration(1.0, -2.0), "end_speed is -2"),
        (arrow.clone().targeting(ghostly).bounces(1), "bounces needs walls"),
        (
            blast.clone().targeting(chain).rehit(hitmask::Rehit::Reentry),
            "start the chain with then",
        ),
        (arrow.clone().bounces(limits::BOUNCES + 1), "too many bounces"),
        (blast.clone().swept(true), "swept needs"),
        (blast.clone().end_scale(2.0), "end_scale needs"),
        (blast.clone().scale_per_hit(0.0), "scale_per_hit is 0"),
        (blast.clone().hop_speed(1.0), "hop_speed needs hops"),
        (blast.clone().copies(0), "copies is 0"),
        (blast.copy_turn_deg(9.0), "copy_turn_deg needs copies"),
        (Skill::swing(circle(1.0), f32::NAN, 1.0), "swing_deg is NaN"),
        (Skill::swing(circle(1.0), 90.0, 0.0), "speed_deg is 0"),
        (Skill::contracting(Shape::rect(1.0, 1.0)?, 1.0), "needs a circle"),
    ] {
        assert_refused(skill.build(), words);
    }
    assert_refused(Targeting::new().approach(0.0, 0.0), "approach_width_deg is 0");
    Ok(())
}

#[test]
fn a_bad_wall_is_refused() {
    let (mut crowd, wall) = (Crowd::new(), Wall::new(1, ORIGIN, [1.0, 1.0]));
    for (bad, words) in [
        (Wall::new(2, ORIGIN, [1.0, f32::NAN]), "y2 is NaN"),
        (Wall::new(2, [f32::INFINITY, 0.0], ORIGIN), "x1 is inf"),
        (wall.top(f32::NAN), "top is NaN"),
        (wall.bottom(2.0).top(1.0), "bottom is 2"),
    ] {
        assert_refused(Map::new([wall, bad]), words);
        assert_refused(crowd.add_door(bad), words);
    }
    assert_eq!(crowd.doors().count(), 0);
    assert_refused(Map::new(std::iter::repeat(wall)), "too many walls");
    assert_refused(Line::new(ORIGIN, [f32::NAN, 0.0]), "x is NaN");
    assert_refused(Wall::around_tiles(&[true; 5], 2, 1.0, ORIGIN), "whole rows");
    assert_refused(Wall::around_tiles(&[true; 4], 0, 1.0, ORIGIN), "whole rows");
    assert_refused(Wall::around_tiles(&[true; 4], 2, 0.0, ORIGIN), "the tile size is 0");
    assert_refused(crowd.keep_history(2 * limits::HISTORY), "history_ms");
}
