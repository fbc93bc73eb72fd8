//! Casts among floors, and where sight starts and ends.

use crate::chance::property;
use crate::stage::{ORIGIN, Stage, circle, ms};
use hitmask::{
    Anchor, Body, Crowd, Error, EventKind, Map, Pose, Rehit, Sight, SightFrom, Skill, Targeting,
    Triangle, Trigger, Wall, limits,
};

fn quad(id: u64, [a, b, c, d]: [[f32; 3]; 4]) -> [Triangle; 2] {
    [Triangle::new(id, [a, b, c]), Triangle::new(id + 1, [a, c, d])]
}

fn floor(id: u64, elevation: f32) -> [Triangle; 2] {
    quad(
        id,
        [[-40.0, -40.0], [40.0, -40.0], [40.0, 40.0], [-40.0, 40.0]]
            .map(|[x, y]| [x, y, elevation]),
    )
}

/// It rises by `rise` from x = 4 to x = 8, and is 0.5 high in the middle.
fn slope(rise: f32) -> [Triangle; 2] {
    let (low, high) = (0.5 - rise / 2.0, 0.5 + rise / 2.0);
    quad(7, [[4.0, -20.0, low], [8.0, -20.0, high], [8.0, 20.0, high], [4.0, 20.0, low]])
}

fn among(mut stage: Stage, triangles: impl IntoIterator<Item = Triangle>) -> Stage {
    stage.crowd.set_map(stage.crowd.map().with_mesh(triangles, 0.5).unwrap());
    stage
}

fn at(id: u64, [x, y, elevation]: [f32; 3]) -> Body {
    Body::new(id, [x, y]).elevation(elevation)
}

#[test]
fn a_floor_filters_before_the_cap_and_for_hops_and_feet_may_sink_into_it() -> Result<(), Error> {
    let bodies = [
        at(1, [1.0, 0.0, 0.0]),
        at(2, [2.0, 0.0, 2.7]),
        at(3, [3.0, 0.0, 0.0]),
        at(4, [5.0, 0.0, 3.1]),
    ];
    let stage = among(Stage::of(bodies), floor(1, 3.0));
    let chain = Skill::still(circle(9.0))
        .targeting(Targeting::new().max_targets(1).hops(3, 9.0)?)
        .build()?;
    assert_eq!(
        stage.play(chain.at(Pose::new(ORIGIN).elevation(2.9))),
        "0: hit 2, 0: hop1 4, 0: Capped"
    );
    assert_eq!(stage.play(chain.at(ORIGIN)), "0: hit 1, 0: hop1 3, 0: Capped");
    Ok(())
}

#[test]
fn a_shot_bounces_off_a_steep_triangle_and_ends_at_any_other() -> Result<(), Error> {
    let shot = Skill::straight(circle(0.0), 10.0, 15.0).bounces(2).build()?;
    for (rise, events, end) in [
        (4.1, "1000: wall 7, 1500: Finished", [3.0, 12.0]),
        (4.0, "1000: wall 7, 1000: Wall", [6.0, 8.0]),
    ] {
        let mut stage = among(Stage::new(&[]), slope(rise).map(|it| Triangle::new(7, it.corners)));
        stage.start(0, shot.at(Pose::new(ORIGIN).toward([6.0, 8.0])));
        assert_eq!(stage.tick(2_000), events);
        assert_eq!(stage.last_position(), end);
    }
    Ok(())
}

#[test]
fn steepness_does_not_depend_on_the_way_that_a_slope_faces() -> Result<(), Error> {
    let shot = Skill::straight(circle(0.0), 10.0, 15.0).bounces(1).build()?;
    for degrees in [30.0_f32, 45.0, 90.0, 200.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let turned = |[x, y, up]: [f32; 3]| [x * cos - y * sin, x * sin + y * cos, up];
        for (rise, ending) in [(4.1, "1500: Finished"), (3.9, "600: Wall")] {
            let triangles = slope(rise).map(|it| Triangle::new(7, it.corners.map(turned)));
            let stage = among(Stage::new(&[]), triangles);
            let story = stage.play(shot.at(Pose::new(ORIGIN).facing_deg(degrees)));
            assert_eq!(story, format!("600: wall 7, {ending}"), "{degrees}°");
        }
    }
    Ok(())
}

#[test]
fn the_triangles_of_an_indexed_mesh_count_up_from_the_first_id() -> Result<(), Error> {
    let vertices = [[0.0; 3], [1.0; 3], [2.0; 3], [3.0; 3]];
    let triangles = Triangle::indexed(5, &vertices, &[[0, 1, 2], [3, 2, 1]])?;
    let expected = [(5, [0.0, 1.0, 2.0]), (6, [3.0, 2.0, 1.0])];
    assert!(triangles.eq(expected.map(|(id, at)| Triangle::new(id, at.map(|it| [it; 3])))));
    Ok(())
}

#[test]
fn the_seam_of_a_face_mirrors_once() -> Result<(), Error> {
    let face = quad(1, [[3.0, 0.0, 0.0], [3.0, 8.0, 0.0], [3.0, 8.0, 1.0], [3.0, 0.0, 1.0]]);
    let mut stage = among(Stage::new(&[]), face);
    let shot = Skill::straight(circle(0.0), 10.0, 10.0).bounces(3).build()?;
    stage.start(0, shot.at(Pose::new(ORIGIN).toward([3.0, 4.0])));
    assert_eq!(stage.tick(2_000), "500: wall 1, 1000: Finished");
    assert_eq!(stage.last_position(), [0.0, 8.0]);
    Ok(())
}

#[test]
fn nothing_gets_out_of_a_closed_room() {
    property(150, |chance| {
        let [x, y] = chance.pick(&[[0.0; 2], [17_000.0, -5_000.0]]);
        let base = chance.pick(&[0.0, 431.7]);
        // An octahedron, whose faces are steep or flat by its height.
        let half = chance.within(2.0, 20.0);
        let ring = [[9.0, 0.0], [0.0, 11.0], [-10.0, 0.0], [0.0, -8.0], [9.0, 0.0]]
            .map(|[dx, dy]| [x + dx, y + dy, base]);
        let faces = ring.windows(2).flat_map(|side| {
            [half, -half].map(|up| Triangle::new(1, [side[0], side[1], [x, y, base + up]]))
        });
        let outside = [
            at(1, [x + 15.0, y, base]),
            at(2, [x, y + 1.0, base + 40.0]),
            at(3, [x + 1.0, y, base - 40.0]),
        ];
        let mut stage =
            among(Stage::of(outside.into_iter().chain([at(4, [x, y, base - 0.5])])), faces);
        let blast = Skill::still(circle(99.0)).build().unwrap();
        let is_homing = chance.one_in(3);
        let shot = if is_homing {
            Skill::homing(circle(0.0), 30.0, 60.0)
        } else {
            Skill::straight(circle(0.0), 30.0, 60.0).bounces(9).hits_path(false)
        };
        let shot = shot.then(Trigger::End, &blast, ms(0)).build().unwrap();
        let pose = Pose::new([x, y]).elevation(base - 0.5);
        let target = stage.body[1 + chance.below(3)];
        let aim =
            pose.toward(chance.near([x, y], 5.0)).aim_elevation(base + chance.within(-9.0, 9.0));
        stage.start(0, if is_homing { shot.at(pose).target(target) } else { shot.at(aim) });
        let mut hit = Vec::new();
        for now in (0..2_200).step_by(chance.pick(&[7, 50, 2_100])) {
            let position = stage.crowd.get(target).unwrap().position;
            stage.crowd.walk(target, [position[0] + 0.01, position[1]]).unwrap();
            stage.tick(now);
            hit.extend(stage.events.iter().filter_map(|event| match event.kind {
                EventKind::Hit { body, .. } if event.cast != event.root => Some(body.id),
                _ => None,
            }));
        }
        assert_eq!(hit, [4]);
    });
}

#[test]
fn an_area_loses_a_body_that_goes_upstairs_or_behind_a_hill() -> Result<(), Error> {
    let mut stage = among(Stage::new(&[[1.0, 0.0]]), floor(1, 3.0).into_iter().chain(slope(2.0)));
    let aggro =
        Skill::still(circle(15.0)).until_cancelled().rehit(Rehit::Reentry).swept(false).build()?;
    stage.start(0, aggro.at(ORIGIN));
    let wolf = stage.body[1];
    assert_eq!(stage.tick(0), "0: hit 1");
    stage.crowd.set_elevation(wolf, 3.0)?;
    assert_eq!(stage.tick(50), "50: exit 1");
    stage.crowd.set_elevation(wolf, 0.0)?;
    assert_eq!(stage.tick(100), "100: hit 1");
    stage.crowd.walk(wolf, [5.9, 0.0])?;
    assert_eq!(stage.tick(150), "");
    stage.crowd.walk(wolf, [6.1, 0.0])?;
    assert_eq!(stage.tick(200), "200: exit 1");
    Ok(())
}

#[test]
fn a_body_that_juts_out_of_a_wall_is_seen_by_its_edge() -> Result<(), Error> {
    let bodies = [Body::new(1, [5.1, 0.0]).radius(2.0), Body::new(2, [7.5, 0.0]).radius(2.0)];
    let stage = Stage::of(bodies).with_walls([Wall::new(1, [5.0, -9.0], [5.0, 9.0])]);
    for (sight, events) in [(Sight::Flanks, "0: Finished"), (Sight::Edge, "0: hit 1, 0: Finished")]
    {
        let nova = Skill::still(circle(9.0)).targeting(Targeting::new().sight(sight)).build()?;
        assert_eq!(stage.play(nova.at(ORIGIN)), events);
    }
    Ok(())
}

#[test]
fn sight_from_the_caster_follows_it_and_outlasts_it() -> Result<(), Error> {
    let walls = [Wall::new(1, [6.0, 1.0], [6.0, 5.0]), Wall::new(2, [9.0, -2.0], [14.0, -2.0])];
    let mut stage = Stage::new(&[[10.0, 3.0], [10.0, -2.1], ORIGIN]).with_walls(walls);
    let (caster, targeting) = (stage.body[3], Targeting::new().sight_from(SightFrom::Caster));
    let shape = circle(5.0);
    let query = shape.at([10.0, 0.0])?.targeting(targeting);
    assert_eq!(stage.crowd.check(&query), Err(Error::NoCaster));
    assert_eq!(
        stage.crowd.explain(&query.caster(caster), stage.body[1]).to_string(),
        "hidden by wall 1"
    );

    let pool = Skill::still(shape.clone())
        .at(Anchor::Aim)
        .until_cancelled()
        .rehit(Rehit::Reentry)
        .targeting(targeting)
        .build()?;
    let cast = pool.at(Pose::new([0.0, -1.5]).toward([10.0, 0.0]));
    assert_eq!(stage.flights.start(ms(0), cast), Err(Error::NoCaster));
    stage.start(0, cast.caster(caster));
    assert_eq!(stage.tick(0), "");
    stage.crowd.walk(caster, [0.0, -9.0])?;
    assert_eq!(stage.tick(50), "50: hit 2, 50: hit 1");
    stage.crowd.remove(caster)?;
    assert_eq!(stage.tick(100), "100: exit 1");
    Ok(())
}

#[test]
fn a_bad_mesh_is_refused_and_a_triangle_of_no_area_blocks_nothing() -> Result<(), Error> {
    let message = |triangles: &[Triangle], clearance| {
        Map::default().with_mesh(triangles.to_vec(), clearance).unwrap_err().to_string()
    };
    assert!(message(&floor(1, f32::NAN), 0.5).contains("a coordinate of a triangle is NaN"));
    assert!(message(&floor(1, 0.0), -1.0).contains("clearance is -1"));
    let too_many = std::iter::repeat_n(floor(1, 0.0)[0], limits::TRIANGLES + 1);
    assert!(matches!(Map::default().with_mesh(too_many, 0.0), Err(Error::TooMany { .. })));
    let vertices = [[0.0; 3], [1.0, 1.0, 1.0], [3.0, 3.0, 3.0]];
    let error = Triangle::indexed(1, &vertices, &[[0, 1, 3]]).err().unwrap();
    assert!(error.to_string().contains("a vertex index is 3"));

    let mut crowd = Crowd::new();
    crowd.set_map(
        Map::default().with_mesh(Triangle::indexed(1, &vertices, &[[0, 1, 2], [1, 1, 2]])?, 0.0)?,
    );
    assert_eq!(crowd.map().triangles().len(), 0);
    assert!(crowd.ground(ORIGIN, f32::NAN).is_err());
    assert_eq!(crowd.ground(ORIGIN, f32::INFINITY)?, None);
    Ok(())
}

#[cfg(feature = "snapshot")]
#[test]
fn a_snapshot_recognises_its_mesh_in_any_order() -> Result<(), Error> {
    use hitmask::{Snapshot, SnapshotError};
    let [one, other] = floor(1, 3.0);
    let stage = among(Stage::new(&[ORIGIN]), [one, other]);
    let bytes = Snapshot::save(&stage.crowd, &stage.flights, [], &[]).unwrap();
    let restore = |map: Map| Snapshot::read(&bytes).unwrap().restore(&map, []).map(drop);
    let mesh =
        |triangles: &[Triangle], clearance| Map::default().with_mesh(triangles.to_vec(), clearance);
    assert_eq!(restore(mesh(&[other, one], 0.5)?), Ok(()));
    for map in [mesh(&[one], 0.5)?, mesh(&[one, other], 0.4)?, mesh(&floor(1, 3.1), 0.5)?] {
        assert_eq!(restore(map), Err(SnapshotError::OtherMap));
    }
    Ok(())
}
