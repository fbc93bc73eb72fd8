//! Hops that take time to fly, and what a cast remembers of its caster's groups.

use crate::stage::{ORIGIN, Stage, circle, ms};
use hitmask::{
    Answer, Body, Error, GroupKind, Groups, HopElevation, Rehit, Revisit, Skill, Targeting,
    Trigger, Verdict, Wall,
};

const PARTY: GroupKind = GroupKind::ALL[2];

fn chain(hops: u32) -> Targeting {
    Targeting::new().max_targets(1).hops(hops, 6.0).unwrap()
}

#[test]
fn a_hop_with_a_speed_chooses_at_once_and_hits_later() -> Result<(), Error> {
    let mut stage = Stage::new(&[[1.0, 0.0], [4.0, 0.0], [9.0, 0.0], [1.0, 5.0]]);
    let bolt = Skill::still(circle(2.0)).targeting(chain(2)).hop_speed(10.0).build()?;
    assert_eq!(stage.play(bolt.at(ORIGIN)), "0: hit 1, 300: hop1 2, 800: hop2 3, 800: Capped");

    stage.start(0, bolt.at(ORIGIN));
    stage.tick(100);
    stage.crowd.walk_many([(stage.body[2], [9.0, 4.0]), (stage.body[4], [1.0, 1.0])])?;
    assert_eq!(stage.tick(400), "300: hop1 2");
    stage.crowd.remove(stage.body[3])?;
    assert_eq!(stage.tick(2_000), "700: Capped");
    Ok(())
}

#[test]
fn a_chain_in_flight_revisits_but_never_stays() -> Result<(), Error> {
    let stage = Stage::new(&[[1.0, 0.0], [2.0, 0.0], [7.5, 0.0]]);
    for (revisit, story) in [
        (Revisit::Never, "10: hop1 2, 20: hop2 3, 30: Capped"),
        (Revisit::Last, "10: hop1 2, 20: hop2 3, 30: hop3 2, 30: Capped"),
        (Revisit::Always, "10: hop1 2, 20: hop2 1, 30: hop3 2, 30: Capped"),
    ] {
        let bolt = Skill::still(circle(1.0)).targeting(chain(3).hop_revisit(revisit));
        assert_eq!(
            stage.play(bolt.hop_delay(ms(10)).build()?.at(ORIGIN)),
            format!("0: hit 1, {story}")
        );
    }
    Ok(())
}

#[test]
fn a_body_that_only_a_climbing_chain_gets_to_is_explained_as_hit() -> Result<(), Error> {
    let stage = Stage::of((1..4).map(|id| Body::new(id, [id as f32, 0.0]).elevation(id as f32)));
    let (spark, rules) = (circle(1.0), chain(5).above(1.0)?);
    let verdict =
        |rules| Ok(stage.crowd.explain(&spark.at(ORIGIN)?.targeting(rules), stage.body[3]));
    assert_eq!(verdict(rules.hop_elevation(HopElevation::Last)), Ok::<_, Error>(Verdict::Hit));
    assert_eq!(verdict(rules)?.to_string(), "too high by 2");
    Ok(())
}

#[test]
fn a_hop_needs_sight_from_the_last_body() -> Result<(), Error> {
    let walls = [Wall::new(1, [2.0, -1.0], [2.0, 1.0]), Wall::new(2, [0.2, 3.0], [0.7, 3.0])];
    let stage = Stage::new(&[[1.0, 0.0], [3.0, 0.0], [1.0, 5.0]]).with_walls(walls);
    let bolt =
        Skill::still(circle(1.0)).targeting(chain(2).walls_block(true)).hop_speed(50.0).build()?;
    assert_eq!(stage.play(bolt.at(ORIGIN)), "0: hit 1, 100: hop1 3, 208: hop2 2, 208: Capped");
    Ok(())
}

/// Bodies 1 and 2 are in one party, and 3 is in another.
fn parties() -> Stage {
    Stage::of(
        [(1, 7), (2, 7), (3, 8)]
            .map(|(id, party)| Body::new(id, [id as f32, 0.0]).group(PARTY, party)),
    )
}

#[test]
fn leaving_a_party_is_an_exit_and_a_cast_keeps_the_last_groups() -> Result<(), Error> {
    let aura = Skill::still(circle(9.0)).until_cancelled().rehit(Rehit::Reentry);
    let (mut stage, aura) =
        (parties(), aura.targeting(Targeting::new().same_group(PARTY)).build()?);
    stage.start(0, aura.at(ORIGIN).caster(stage.body[1]));
    assert_eq!(stage.tick(50), "0: hit 2");
    stage.crowd.set_group(stage.body[1], PARTY, 8)?;
    assert_eq!(stage.tick(100), "100: exit 2, 100: hit 3");
    stage.crowd.remove(stage.body[1])?;
    // The caster's slot goes to a stranger.
    stage.crowd.insert(Body::new(4, [4.0, 0.0]).group(PARTY, 7))?;
    stage.crowd.set_group(stage.body[2], PARTY, 8)?;
    assert_eq!(stage.tick(150), "150: hit 2");
    stage.crowd.set_group(stage.body[3], PARTY, 0)?;
    assert_eq!(stage.tick(200), "200: exit 3");
    Ok(())
}

#[test]
fn a_blast_knows_the_party_of_a_caster_who_fell_during_the_throw() -> Result<(), Error> {
    let blast = Skill::still(circle(9.0)).targeting(Targeting::new().other_group(PARTY)).build()?;
    let (mut stage, bomb) =
        (parties(), Skill::lob(10.0, 2.0).then(Trigger::End, &blast, ms(0)).build()?);
    let trap = bomb.at(ORIGIN);
    let others = Groups::new().with(PARTY, [8]);
    assert_eq!(
        stage.play(trap.groups(&others)),
        "200: Finished, 200: hit 2, 200: hit 1, 200: Finished"
    );
    stage.start(0, trap.caster(stage.body[1]));
    stage.tick(50);
    stage.crowd.remove(stage.body[1])?;
    assert_eq!(stage.tick(500), "200: Finished, 200: hit 3, 200: Finished");
    Ok(())
}

#[test]
fn a_body_that_is_put_out_gets_its_exit_and_the_callback_is_asked_again() -> Result<(), Error> {
    let aura = Skill::still(circle(2.0)).until_cancelled().rehit(Rehit::Reentry).build()?;
    let mut stage = parties();
    let cast = stage.start(0, aura.at(ORIGIN));
    assert_eq!(stage.tick(50), "0: hit 1, 0: hit 2");
    assert_eq!(
        [1, 1, 3].map(|id| stage.flights.put_out(cast, stage.body[id])),
        [true, false, false].map(Ok)
    );
    assert_eq!(stage.tick_with(100, |_| Answer::Pass), "100: exit 1");
    assert_eq!(stage.tick(150), "150: hit 1");
    stage.flights.put_out(cast, stage.body[2])?;
    stage.flights.cancel(cast)?;
    assert_eq!(stage.tick(200), "150: exit 1, 150: exit 2, 150: Cancelled");
    Ok(())
}

#[test]
fn a_hop_starts_at_the_elevation_that_the_last_body_has_by_then() -> Result<(), Error> {
    let bodies = [(1, 1.0, 0.0), (2, 4.0, 0.0), (3, 5.0, 9.0)];
    let mut stage =
        Stage::of(bodies.map(|(id, x, level)| Body::new(id, [x, 0.0]).elevation(level)));
    let rules = chain(1).above(1.0)?.below(1.0)?.hop_elevation(HopElevation::Last);
    let bolt = Skill::still(circle(2.0)).targeting(rules).hop_delay(ms(100)).build()?;
    stage.start(0, bolt.at(ORIGIN));
    assert_eq!(stage.tick(50), "0: hit 1");
    stage.crowd.set_elevation(stage.body[1], 9.0)?;
    assert!(stage.tick(100).starts_with("100: hop1 3"), "{:?}", stage.events);
    Ok(())
}
