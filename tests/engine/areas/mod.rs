//! Shapes that last, and keep track of who is inside.

mod asking_anew;

use crate::stage::{ORIGIN, Stage, circle, ms};
use hitmask::{
    Body, CastHandle, Error, EventKind, ExitReason, Layers, Rehit, Shape, Skill, SkillBuilder,
    Targeting, Wall,
};

const HIDDEN: Layers = Layers::from_bits(4);

fn aura(radius: f32) -> SkillBuilder {
    let rules = Targeting::new().none_of(HIDDEN);
    Skill::still(circle(radius)).until_cancelled().rehit(Rehit::Reentry).targeting(rules)
}

impl Stage {
    fn exits(&self) -> Vec<(u64, ExitReason)> {
        let exits = self.events.iter().filter_map(|event| match event.kind {
            EventKind::Exit { body, reason, .. } => Some((body.id, reason)),
            _ => None,
        });
        let mut exits = Vec::from_iter(exits);
        exits.sort_by_key(|exit| exit.0);
        exits
    }

    fn inside(&self, cast: CastHandle) -> Vec<u64> {
        let mut bodies = Vec::new();
        self.flights.inside(cast, &mut bodies).unwrap();
        let mut ids = Vec::from_iter(bodies.iter().map(|body| body.id));
        ids.sort_unstable();
        ids
    }

    fn tags_holding(&self, id: usize) -> Vec<u64> {
        let mut holders = Vec::new();
        self.flights.areas_holding(self.body[id], &mut holders);
        let mut tags = Vec::from_iter(holders.iter().map(|holder| holder.tag));
        tags.sort_unstable();
        tags
    }
}

#[test]
fn an_exit_says_why() {
    use ExitReason::*;
    for skill in [aura(10.0), aura(10.0).intervals([ms(50)])] {
        let mut stage =
            Stage::new(&[[1.0, 0.0], [2.0, 0.0], [3.0, 0.0], [0.0, 5.0], [5.0, 0.0], [6.0, 0.0]]);
        let cast = stage.start(0, skill.build().unwrap().at(ORIGIN));
        stage.tick(50);
        stage.crowd.walk(stage.body[1], [11.0, 0.0]).unwrap();
        stage.crowd.remove(stage.body[2]).unwrap();
        stage.crowd.set_layers(stage.body[3], HIDDEN).unwrap();
        stage.crowd.add_door(Wall::new(1, [-1.0, 4.0], [1.0, 4.0])).unwrap();
        assert!(stage.flights.put_out(cast, stage.body[5]).unwrap());
        stage.tick(100);
        assert_eq!(
            stage.exits(),
            [(1, Left), (2, Gone), (3, Filtered), (4, Filtered), (5, PutOut)]
        );
        stage.flights.cancel(cast).unwrap();
        stage.tick(150);
        assert_eq!(stage.exits(), [(5, Ended), (6, Ended)]);
    }
}

#[test]
fn a_margin_keeps_those_who_are_inside_and_lets_nobody_in() {
    for skill in [aura(10.0), aura(10.0).intervals([ms(50)])] {
        let mut stage = Stage::new(&[[9.0, 0.0], [0.0, 11.0]]);
        let cast = stage.start(0, skill.exit_margin(2.0).build().unwrap().at(ORIGIN));
        let mut inside_at = |x: f32, now: u64| {
            stage.crowd.walk(stage.body[1], [x, 0.0]).unwrap();
            stage.tick(now);
            stage.inside(cast)
        };
        assert_eq!(inside_at(9.0, 50), [1]);
        assert_eq!(inside_at(11.9, 100), [1]);
        assert_eq!(inside_at(12.1, 150), [0; 0]);
        assert_eq!(inside_at(10.1, 200), [0; 0]);
        assert_eq!(inside_at(9.9, 250), [1]);
        assert_eq!(inside_at(11.0, 300), [1]);
        stage.crowd.set_layers(stage.body[1], HIDDEN).unwrap();
        stage.tick(350);
        assert_eq!(stage.exits(), [(1, ExitReason::Filtered)]);
    }
}

#[test]
fn a_margin_needs_reentry() {
    let blast = Skill::still(circle(1.0)).exit_margin(1.0).build();
    assert!(blast.unwrap_err().to_string().contains("reentry"));
    assert!(aura(1.0).exit_margin(-1.0).build().is_err());
    assert!(aura(1.0).exit_margin(f32::NAN).build().is_err());
}

#[test]
fn it_says_who_is_inside_and_which_areas_hold_a_body() {
    let mut stage = Stage::new(&[[1.0, 0.0], [7.0, 0.0], [30.0, 0.0]]);
    let skills = [aura(5.0), aura(10.0), aura(10.0).intervals([ms(500)])];
    let casts = [0, 1, 2]
        .map(|tag| stage.start(0, skills[tag].clone().build().unwrap().at(ORIGIN).tag(tag as u64)));
    assert_eq!(stage.inside(casts[1]), [0; 0]);
    stage.tick(50);
    assert_eq!(casts.map(|cast| stage.inside(cast)), [vec![1], vec![1, 2], vec![1, 2]]);
    assert_eq!([1, 2, 3].map(|id| stage.tags_holding(id)), [vec![0, 1, 2], vec![1, 2], vec![]]);

    // Both go by the events: a pulse has not seen the jump yet, and no tick the removal.
    stage.crowd.teleport(stage.body[1], [900.0, 0.0]).unwrap();
    stage.tick(100);
    stage.crowd.remove(stage.body[2]).unwrap();
    assert_eq!([1, 2].map(|id| stage.tags_holding(id)), [vec![2], vec![1, 2]]);
    stage.tick(500);
    assert_eq!([1, 2].map(|id| stage.tags_holding(id)), [[0; 0]; 2]);

    let blast = stage.start(500, Skill::still(circle(1.0)).build().unwrap().at(ORIGIN));
    assert!(matches!(stage.flights.inside(blast, &mut Vec::new()), Err(Error::Conflict { .. })));
    stage.tick(550);
    assert_eq!(stage.flights.inside(blast, &mut Vec::new()), Err(Error::NoSuchCast));
}

#[test]
fn events_name_their_caster_by_id_even_once_it_is_gone() {
    let mut stage = Stage::of([Body::new(1, ORIGIN), Body::new(2, [1.0, 0.0])]);
    let skill = aura(5.0).build().unwrap();
    stage.start(0, skill.at(ORIGIN).carried_by(stage.body[1]));
    assert_eq!(stage.tick(50), "0: hit 2");
    assert_eq!(stage.events[0].caster_id(), Some(1));
    stage.crowd.remove(stage.body[1]).unwrap();
    assert_eq!(stage.tick(100), "100: exit 2, 100: OwnerGone");
    assert!(stage.events.iter().all(|event| event.caster_id() == Some(1)));
    stage.start(100, skill.at(ORIGIN));
    stage.tick(150);
    assert_eq!(stage.events[0].caster_id(), None);
}

#[test]
fn a_stun_leaves_passive_areas() {
    let mut stage = Stage::new(&[ORIGIN]);
    let [view, channel] = [true, false].map(|passive| {
        let skill = aura(5.0).passive(passive).build().unwrap();
        stage.start(0, skill.at(ORIGIN).carried_by(stage.body[1]))
    });
    stage.tick(50);
    assert_eq!(stage.flights.cancel_by(stage.body[1]), 1);
    stage.tick(100);
    assert_eq!([view, channel].map(|cast| stage.flights.contains(cast)), [true, false]);
    stage.flights.cancel(view).unwrap();
    assert_eq!(stage.tick(150), "100: Cancelled");
}

#[test]
fn an_exit_says_where_the_body_stands_unless_it_is_gone() -> Result<(), Error> {
    let mut stage = Stage::new(&[[1.0, 0.0], [2.0, 0.0]]);
    stage.start(0, aura(3.0).build()?.at(ORIGIN));
    stage.tick(50);
    stage.crowd.remove(stage.body[1])?;
    stage.crowd.walk(stage.body[2], [4.0, 0.0])?;
    stage.tick(100);
    let places = stage.events.iter().map(|event| match event.kind {
        EventKind::Exit { at, .. } => at,
        _ => unreachable!(),
    });
    assert_eq!(Vec::from_iter(places), [None, Some([4.0, 0.0])]);
    Ok(())
}

#[test]
fn a_scaled_aura_keeps_its_size_and_rises_with_its_carrier() -> Result<(), Error> {
    let mut stage = Stage::new(&[ORIGIN, [9.0, 0.0]]);
    let cone = Skill::still(Shape::sector(3.0, 90.0)?).until_cancelled().rehit(Rehit::Reentry);
    let cone = cone.swept(false).build()?;
    let cast = stage.start(0, cone.at(ORIGIN).scale(2.0).carried_by(stage.body[1]));
    stage.tick(50);
    stage.crowd.walk(stage.body[2], [5.0, 0.0])?;
    stage.crowd.set_elevation(stage.body[1], 4.0)?;
    assert_eq!(stage.tick(100), "100: hit 2");
    assert_eq!(stage.flights.locate(cast).map(|it| it.elevation), Some(4.0));
    Ok(())
}

#[test]
fn a_resting_area_explains_its_misses_from_the_next_tick_on() -> Result<(), Error> {
    let mut stage = Stage::new(&[[5.0, 0.0]]);
    let cast = stage.start(0, aura(3.0).build()?.at(ORIGIN));
    stage.tick(50);
    stage.flights.explain(cast, &[stage.body[1]])?;
    assert!(stage.tick(100).starts_with("100: 1 is outside"), "{:?}", stage.events);
    Ok(())
}

/// So few walkers each look for the areas around them.
#[test]
fn a_lone_walker_is_swept_and_is_hidden_by_a_wall() -> Result<(), Error> {
    let wall = Wall::new(1, [51.0, 0.0], [51.0, 1.0]);
    let mut stage = Stage::new(&[[-0.1, 0.999], [52.0, -0.1]]).with_walls([wall]);
    let [small, large] = [aura(1.0).build()?, aura(3.0).build()?];
    (0..64).for_each(|far| _ = stage.start(0, small.at([far as f32, 500.0])));
    stage.start(0, small.at(ORIGIN));
    stage.start(0, large.at([50.0, 0.0]));
    assert_eq!(stage.tick(50), "0: hit 2");
    stage.crowd.walk(stage.body[1], [0.1, 0.999])?;
    assert_eq!(stage.tick(100), "64: hit 1, 100: exit 1");
    stage.crowd.walk(stage.body[2], [52.0, 0.1])?;
    assert_eq!(stage.tick(150), "150: exit 2");
    Ok(())
}
