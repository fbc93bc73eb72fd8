//! Shots and casts against walls and doors.

use crate::chance::{Chance, property};
use crate::plain::sight::Ray;
use crate::stage::{ORIGIN, Stage, circle, ms};
use hitmask::{
    Anchor, Body, Contacts, Error, EventKind, Layers, Pose, Rehit, Shape, Skill, SkillBuilder,
    Targeting, Trigger, Wall,
};
use hitmask_battles::skills::any_rules;
use std::cell::Cell;

const BLOCKED: Targeting = Targeting::new().walls_block(true);

fn across(id: u64, x: f32) -> Wall {
    Wall::new(id, [x, -9.0], [x, 9.0])
}

fn arrow(range: f32) -> SkillBuilder {
    Skill::straight(circle(1.0), 10.0, range).targeting(BLOCKED)
}

#[test]
fn a_shot_meets_a_wall_as_a_point_even_at_a_tick_or_the_end_of_its_range() -> Result<(), Error> {
    for (range, tick) in [(20.0, 9_000), (20.0, 500), (5.0, 9_000), (5.0, 500)] {
        let mut stage =
            Stage::new(&[]).with_walls([across(8, 5.0), across(3, 5.0), across(1, 0.0)]);
        stage.start(0, arrow(range).build()?.at(ORIGIN));
        assert_eq!(stage.tick(tick), "500: wall 3, 500: Wall");
        assert!(matches!(stage.events[0].kind, EventKind::Wall { distance: 5.0, .. }));
        assert!((4.9999..5.0).contains(&stage.events[1].position[0]));
    }
    Ok(())
}

#[test]
fn a_body_wins_a_tie_but_is_not_hit_through_the_wall() -> Result<(), Error> {
    let stage = Stage::new(&[[5.0, 1.0], [5.5, 0.0], [5.0, 0.0]]).with_walls([across(9, 5.0)]);
    assert_eq!(
        stage.play(arrow(20.0).build()?.at(ORIGIN)),
        "400: hit 3, 500: hit 1, 500: wall 9, 500: Wall"
    );
    let dart =
        Skill::straight(circle(0.0), 10.0, 20.0).targeting(BLOCKED.max_targets(1)).build()?;
    assert_eq!(stage.play(dart.at(ORIGIN)), "500: hit 3, 500: Capped");
    Ok(())
}

#[test]
fn a_moving_shape_judges_sight_at_first_contact_and_where_it_is_nearest() -> Result<(), Error> {
    let stage =
        Stage::new(&[[10.0, 3.0], [10.0, -3.0]]).with_walls([Wall::new(1, [0.0, 1.0], [8.0, 1.0])]);
    let ball = Skill::straight(circle(5.0), 10.0, 20.0).targeting(BLOCKED).build()?;
    assert_eq!(stage.play(ball.at(ORIGIN)), "600: hit 2, 1000: hit 1, 2000: Finished");
    assert_eq!(stage.play(ball.at(ORIGIN).range(9.0)), "600: hit 2, 900: hit 1, 900: Finished");
    assert_eq!(stage.play(ball.at(ORIGIN).range(6.5)), "600: hit 2, 650: Finished");
    let fenced = stage.with_walls([Wall::new(1, [0.0, 1.0], [11.0, 1.0])]);
    assert_eq!(fenced.play(ball.at(ORIGIN)), "600: hit 2, 2000: Finished");
    Ok(())
}

#[test]
fn a_hidden_body_that_is_not_touched_where_the_shape_is_nearest_stays_unhit() -> Result<(), Error> {
    let dumbbell = Shape::union([circle(1.0).offset(4.0, 0.0)?, circle(1.0).offset(-4.0, 0.0)?])?;
    let skill = Skill::straight(dumbbell, 10.0, 20.0).build()?;
    for tick in [50, 350, 2_100] {
        let mut stage =
            Stage::new(&[[10.0, 0.5]]).with_walls([Wall::new(1, [7.0, 0.1], [7.0, 3.0])]);
        stage.start(0, skill.at(ORIGIN));
        let events: String =
            (tick..=2_100).step_by(tick as usize).map(|now| stage.tick(now)).collect();
        assert_eq!(events, "2000: Finished", "in ticks of {tick} ms");
    }
    Ok(())
}

#[test]
fn a_shot_is_mirrored_if_the_walls_that_it_sees_lie_in_one_line() -> Result<(), Error> {
    let arm = |id, to: [f32; 2]| Wall::new(id, [3.0, 4.0], to);
    let (left, right, up, down) =
        (arm(4, [-9.0, 4.0]), arm(5, [9.0, 4.0]), arm(6, [3.0, 9.0]), arm(7, [3.0, -9.0]));
    let whole = Wall::new(4, left.to, right.to);
    let shot = arrow(10.0).bounces(3).build()?;
    for (walls, end) in [
        (vec![whole], [6.0, 0.0]),
        (vec![right, left], [6.0, 0.0]),
        (vec![whole, whole, right], [6.0, 0.0]),
        (vec![left, down], ORIGIN),
        (vec![left, up], [6.0, 0.0]),
        (vec![whole, down], ORIGIN),
        (vec![whole, up], [6.0, 0.0]),
        (vec![arm(4, right.to), up], ORIGIN),
        (vec![left], [6.0, 0.0]),
        (vec![arm(4, right.to)], [6.0, 0.0]),
        (vec![whole, arm(8, [6.0, 8.0])], [6.0, 0.0]),
        (vec![whole, Wall::new(8, [0.75, 1.0], [3.0, 4.0])], [6.0, 0.0]),
        (vec![whole, arm(8, [6.0, 8.0]).bottom(1.0)], [6.0, 0.0]),
    ] {
        // Exactly into the point (3, 4), and with range to spare.
        let mut stage = Stage::new(&[]).with_walls(walls.clone());
        stage.start(0, shot.at(Pose::new(ORIGIN).toward([3.0, 4.0])));
        assert_eq!(stage.tick(5_000), "500: wall 4, 1000: Finished", "{walls:?}");
        assert_eq!(stage.last_position(), end, "{walls:?}");
    }
    Ok(())
}

#[test]
fn a_shot_hits_a_body_once_over_all_its_legs_and_ends_at_the_wall_after_its_last_bounce()
-> Result<(), Error> {
    let stage =
        Stage::new(&[[3.0, 0.0], [-3.0, 0.0]]).with_walls([across(1, 5.0), across(2, -5.0)]);
    assert_eq!(
        stage.play(arrow(99.0).bounces(2).build()?.at(ORIGIN)),
        "200: hit 1, 500: wall 1, 1200: hit 2, 1500: wall 2, 2500: wall 1, 2500: Wall"
    );
    Ok(())
}

#[test]
fn a_shot_meets_only_walls_of_its_layers_and_at_its_own_elevation() -> Result<(), Error> {
    const STONE: Layers = Layers::from_bits(4);
    let walls = [
        across(1, 2.0).bottom(3.0),
        across(2, 4.0).top(3.0),
        across(3, 6.0).bottom(6.0).layers(Layers::from_bits(1)),
        across(4, 8.0).layers(STONE),
    ];
    let (stage, pose) = (Stage::new(&[]).with_walls(walls), Pose::new(ORIGIN).toward([8.0, 0.0]));
    for (skill, story) in [
        (arrow(16.0).climbs(false), "400: wall 2, 400: Wall"),
        (arrow(16.0), "600: wall 3, 600: Wall"),
        (arrow(16.0).climbs(false).targeting(BLOCKED.eye_height(4.0)?), "200: wall 1, 200: Wall"),
        (arrow(16.0).targeting(BLOCKED.wall_layers(STONE)), "800: wall 4, 800: Wall"),
        (arrow(16.0).targeting(Targeting::new().walls_block(false)), "1600: Finished"),
    ] {
        assert_eq!(stage.play(skill.build()?.at(pose.aim_elevation(8.0))), story);
    }
    Ok(())
}

#[test]
fn a_door_stands_for_the_whole_of_a_tick_and_not_behind_the_shot() -> Result<(), Error> {
    let mut stage = Stage::new(&[]).with_walls([across(1, 90.0)]);
    stage.crowd.add_door(across(2, 6.0))?;
    stage.start(0, arrow(20.0).build()?.at(ORIGIN));
    assert_eq!(stage.tick(500), "");
    stage.crowd.remove_door(2)?;
    stage.crowd.add_door(across(3, 4.0))?;
    assert_eq!(stage.tick(1_000), "");
    stage.crowd.add_door(across(4, 10.5))?;
    assert_eq!(stage.tick(1_500), "1050: wall 4, 1050: Wall");
    assert_eq!(stage.last_position(), [10.5, 0.0]);
    Ok(())
}

#[test]
fn a_shot_in_flight_meets_the_walls_of_a_new_map() -> Result<(), Error> {
    let curve = Skill::curve(circle(1.0), 10.0, [[20.0, 0.0]]);
    for skill in [arrow(20.0), curve, Skill::homing(circle(1.0), 10.0, 30.0)] {
        let mut stage = Stage::new(&[]).with_walls([across(1, 15.0)]);
        let target = stage.crowd.insert(Body::new(7, [25.0, 0.0]))?;
        stage.start(0, skill.build()?.at(ORIGIN).target(target));
        assert_eq!(stage.tick(500), "");
        stage.crowd.set_map(hitmask::Map::new([across(2, -3.0), across(3, 7.5)])?);
        assert_eq!(stage.tick(2_000), "750: wall 3, 750: Wall");
    }
    Ok(())
}

#[test]
fn a_cast_is_placed_only_in_sight_unless_it_is_a_mortar() -> Result<(), Error> {
    let stage = Stage::new(&[[8.0, 0.0]]).with_walls([across(7, 5.0)]);
    let (blast, pose) =
        (Skill::still(circle(1.0)).targeting(BLOCKED), Pose::new(ORIGIN).toward([8.0, 0.0]));
    for (skill, story) in [
        (blast.clone().at(Anchor::Aim), "0: wall 7, 0: Wall"),
        (blast.clone().at(Anchor::Target), "0: wall 7, 0: Wall"),
        (blast.clone().at(Anchor::Aim).placed_in_sight(false), "0: hit 1, 0: Finished"),
        (
            blast.copies(3).copy_forward(4.0),
            "0: Finished, 0: c1 Finished, 0: c2 wall 7, 0: c2 Wall",
        ),
    ] {
        assert_eq!(stage.play(skill.build()?.at(pose).target(stage.body[1])), story);
    }
    Ok(())
}

#[test]
fn a_cast_that_cannot_be_placed_hides_only_those_it_would_have_hit() -> Result<(), Error> {
    let from_behind = BLOCKED.approach(180.0, 90.0)?;
    let pose = Pose::new(ORIGIN).toward([8.0, 0.0]);
    let hidden = "hidden by wall 7";
    for (skill, verdicts) in [
        (Skill::still(circle(1.0)).targeting(BLOCKED), [hidden, "outside by 3", "outside by 7"]),
        (
            Skill::still(circle(1.0)).targeting(from_behind),
            ["wrong side by 135°", "outside by 3", "outside by 7"],
        ),
        (arrow(10.0), [hidden, hidden, "outside by 7"]),
        (Skill::locked(10.0).targeting(BLOCKED), [hidden, "not the target", "not the target"]),
    ] {
        let mut stage =
            Stage::new(&[[7.5, 0.0], [12.0, 0.0], [8.0, 8.0]]).with_walls([across(7, 5.0)]);
        let cast = stage.start(0, skill.at(Anchor::Aim).build()?.at(pose).target(stage.body[1]));
        stage.flights.explain(cast, &stage.body[1..])?;
        let misses = (1..).zip(verdicts).map(|(id, verdict)| format!("0: {id} is {verdict}, "));
        assert_eq!(stage.tick(100), misses.collect::<String>() + "0: wall 7, 0: Wall");
    }
    Ok(())
}

#[test]
fn a_locked_shot_needs_sight_at_its_launch_only() -> Result<(), Error> {
    let (mut stage, smite) =
        (Stage::new(&[[8.0, 0.0]]), Skill::locked(10.0).targeting(BLOCKED).build()?);
    stage.start(0, smite.at(ORIGIN).target(stage.body[1]));
    stage.tick(100);
    stage.crowd.add_door(across(1, 5.0))?;
    stage.start(200, smite.at(ORIGIN).target(stage.body[1]));
    assert_eq!(stage.tick(2_000), "200: Finished, 800: hit 1, 800: ReachedTarget");
    Ok(())
}

/// A closed, jagged room around the centre, with its corners on the grid.
fn room(chance: &mut Chance, centre: [f32; 2]) -> Vec<Wall> {
    let ways = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
    let corners = ways.map(|way| {
        let depth = chance.pick(&[2.0, 2.0, 5.0, 5.0, 11.25]);
        [0, 1].map(|i| centre[i] + way[i] as f32 * depth)
    });
    (0..8).map(|i| Wall::new(i as u64, corners[i], corners[(i + 1) % 8])).collect()
}

#[test]
fn no_shot_and_no_blast_gets_out_of_a_closed_room() {
    let met = Cell::new(0);
    property(400, |chance| {
        let far = chance.pick(&[200.0, 17_000.0, 300_000.0]);
        let centre = chance.on_grid([far, -far], 50.0);
        let walls = room(chance, centre);
        let beyond = |(wall, id): (&Wall, u64)| {
            Body::new(id, [0, 1].map(|i| wall.from[i] + wall.to[i] - centre[i])).radius(3.0)
        };
        let mut stage = Stage::of(walls.iter().zip(1..).map(beyond)).with_walls(walls.clone());
        let (speed, range) =
            (chance.pick(&[70.0, 900.0, 1e9]), chance.pick(&[2.0, 5.0, 11.25, 200.0]));
        let shot = match chance.below(6) {
            0 => Skill::curve(circle(1.0), speed, [(); 2].map(|()| chance.near(ORIGIN, 20.0))),
            1 => Skill::homing(circle(0.1), speed, range),
            2 => Skill::lob(speed, range).to(Anchor::Aim).bounces(3),
            3 => Skill::straight(circle(1.0), speed, range).acceleration(300.0, 40.0).bounces(60),
            _ => Skill::straight(circle(1.0), speed, range).bounces(chance.pick(&[0, 1, 60])),
        };
        let blast = Skill::still(circle(99.0)).targeting(BLOCKED).build().unwrap();
        let shot = shot.targeting(BLOCKED).then(Trigger::End, &blast, ms(0)).build().unwrap();
        let aim =
            if chance.one_in(2) { chance.pick(&walls).from } else { chance.on_grid(centre, 9.0) };
        let target = stage.body[1 + chance.below(8)];
        let (cast, tick) = (
            stage.start(0, shot.at(Pose::new(centre).toward(aim)).target(target)),
            chance.pick(&[10, 50, 9_000]),
        );
        for now in (1..).map(|number| number * tick) {
            let story = stage.tick(now);
            assert!(!story.contains("hit"), "{story}: {shot:?}");
            for event in &stage.events {
                // The room is a star, so its centre reaches all that is strictly inside.
                let first = Ray::level(centre, event.position).first_wall(&walls);
                assert_eq!(first, None, "{event:?} of {shot:?}");
            }
            met.set(met.get() + story.matches("wall").count());
            if stage.flights.is_empty() {
                break;
            } else if chance.one_in(9) {
                _ = stage.flights.steer(cast, [chance.whole(2), chance.whole(2)]);
            }
        }
    });
    assert!(met.get() > 1_000, "only {met:?} walls");
}

#[test]
fn a_sweep_among_walls_and_walkers_is_a_flight_of_one_tick() {
    let compared = Cell::new(0);
    property(150, |chance| {
        let (centre, shape, range) =
            (chance.origin(), chance.shape(), chance.pick(&[5.0, 20.0, 40.0]));
        let walls: Vec<_> = (0..12).map(|id| chance.wall(id, centre, 25.0)).collect();
        let mut stage =
            Stage::of((1..90).map(|id| chance.full_body(id, centre, 25.0))).with_walls(walls);
        stage.body[1..9]
            .iter()
            .for_each(|&body| stage.crowd.set_parts(body, &chance.parts()).unwrap());
        stage.tick(0);
        for (handle, body) in Vec::from_iter(stage.crowd.iter()) {
            stage.crowd.walk(handle, chance.near(body.position, 3.0)).unwrap();
            stage.crowd.set_facing_deg(handle, chance.degrees()).unwrap();
        }
        let (rules, pose, caster) =
            (any_rules(chance).hops(0, 0.0).unwrap(), chance.pose(centre), stage.body[9]);
        let sweep = shape
            .at(pose)
            .unwrap()
            .targeting(rules)
            .caster(caster)
            .seed(1)
            .travelling(range)
            .unwrap();
        let contacts = stage.crowd.sweep(&sweep, &mut Contacts::new()).to_vec();

        let shot = Skill::straight(shape, range, range).targeting(rules).build().unwrap();
        stage.start(0, shot.at(pose).caster(caster).seed(1));
        stage.tick(1_000);
        let hits = Vec::from_iter(stage.events.iter().filter_map(|event| match event.kind {
            EventKind::Hit { body, .. } => Some((body, event.time.as_secs_f32())),
            _ => None,
        }));
        assert_eq!(hits.len(), contacts.len(), "{hits:?} {contacts:?}");
        for ((body, time), contact) in hits.into_iter().zip(&contacts) {
            // Where the path meets a wall depends on how its end is rounded.
            let grain = centre[0].abs() * f32::EPSILON / range;
            assert!(
                body == contact.body && (time - contact.progress).abs() < 1e-4 + grain,
                "{contact:?} at {time}"
            );
        }
        compared.set(compared.get() + contacts.len());
    });
    assert!(compared.get() > 300, "only {compared:?} contacts");
}

#[test]
fn far_from_the_origin_a_shot_still_meets_the_corner_that_it_is_aimed_at() -> Result<(), Error> {
    let (eye, corner) = ([300_242.5, 300_007.5], [300_242.0, 300_042.0]);
    let ends = [[300_242.0, 300_043.0], [300_241.0, 300_042.0]];
    let mut stage = Stage::new(&[]).with_walls(ends.map(|end| Wall::new(1, corner, end)));
    stage.start(0, arrow(400.0).build()?.at(Pose::new(eye).toward(corner)));
    stage.tick(9_000);
    let EventKind::Wall { distance, .. } = stage.events[0].kind else { panic!("no wall is met") };
    assert!((distance - 0.5_f64.hypot(34.5)).abs() < 0.004, "{distance}");
    Ok(())
}

#[test]
fn a_hop_looks_from_the_height_of_the_last_body() -> Result<(), Error> {
    let chain = Targeting::new().max_targets(1).hops(1, 5.0)?;
    let zap = Skill::still(circle(0.1)).targeting(chain).hop_delay(ms(100)).build()?;
    let fence = Wall::new(7, [1.0, -1.0], [1.0, 1.0]).top(1.0);
    let reaches_over = |height_by_then| {
        let mut stage = Stage::new(&[ORIGIN, [2.0, 0.0]]).with_walls([fence]);
        stage.start(0, zap.at(ORIGIN));
        stage.tick(50);
        stage.crowd.set_height(stage.body[1], height_by_then).unwrap();
        stage.tick(900).contains("hop1 2")
    };
    assert_eq!([0.0, 4.0].map(reaches_over), [false, true]);
    Ok(())
}

#[test]
fn an_aura_looks_from_the_height_that_its_carrier_has_now() -> Result<(), Error> {
    let aura = Skill::still(circle(5.0)).until_cancelled().rehit(Rehit::Reentry).build()?;
    let fence = Wall::new(7, [1.0, -1.0], [1.0, 1.0]).top(1.0);
    let mut stage = Stage::new(&[ORIGIN, [2.0, 0.0]]).with_walls([fence]);
    stage.start(0, aura.at(ORIGIN).carried_by(stage.body[1]));
    assert_eq!(stage.tick(50), "");
    stage.crowd.set_height(stage.body[1], 4.0)?;
    assert_eq!(stage.tick(100), "100: hit 2");
    stage.crowd.set_height(stage.body[1], 0.0)?;
    assert_eq!(stage.tick(150), "150: exit 2");
    Ok(())
}

#[test]
fn a_cast_is_placed_over_a_fence_only_by_a_caster_who_can_see_over_it() -> Result<(), Error> {
    let meteor = Skill::still(circle(0.5)).at(Anchor::Aim).build()?;
    let fence = Wall::new(7, [1.0, -1.0], [1.0, 1.0]).top(1.0);
    let cast_by = |height| {
        let stage = Stage::of([Body::new(1, ORIGIN).height(height), Body::new(2, [4.0, 0.0])]);
        let stage = stage.with_walls([fence]);
        stage.play(meteor.at(Pose::new(ORIGIN).toward([4.0, 0.0])).caster(stage.body[1]))
    };
    assert_eq!([0.5, 2.0].map(cast_by), ["0: wall 7, 0: Wall", "0: hit 2, 0: Finished"]);
    Ok(())
}
