//! Scenes are reproducible, and are what their descriptions say.

use hitmask_scenes::{Body, Frame, Point, Scan, Scene, Shape, Simulation};
use std::collections::HashSet;

fn start(name: &str) -> Simulation {
    Simulation::new(&Scene::named(name).unwrap(), 1).unwrap()
}

fn next(simulation: &mut Simulation) -> Frame {
    let mut frame = Frame::default();
    simulation.advance(&mut frame);
    frame
}

fn distance(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[test]
fn the_seed_decides_everything() {
    for name in Scene::names() {
        let scene = Scene::named(name).unwrap().with_bodies(300);
        let play = |seed| {
            let mut simulation = Simulation::new(&scene, seed).unwrap();
            ([(); 3].map(|()| next(&mut simulation)), simulation.bodies().to_vec())
        };
        assert_eq!(play(1), play(1), "{name}");
        assert_ne!(play(1), play(2), "{name}");
    }
}

#[test]
fn siege_has_the_crowd_that_it_describes() {
    let simulation = start("siege");
    let bodies = simulation.bodies();
    assert_eq!(bodies.iter().map(|body| body.id).collect::<HashSet<_>>().len(), 5_000);
    assert_eq!(bodies.iter().filter(|body| body.layers == 1).count(), 2_500);
    for (number, body) in bodies.iter().enumerate() {
        let radii = if number % 1_000 == 0 { 5.0..=15.0 } else { 0.3..=1.5 };
        assert!(radii.contains(&body.radius));
        assert!(body.position.iter().all(|v| (0.0..=1_000.0).contains(v)));
    }
    // Spread evenly, a body would have 25 others within 40 units.
    let near = |body: &Body| {
        bodies.iter().filter(|other| distance(body.position, other.position) < 40.0).count()
    };
    assert!(bodies[..100].iter().map(near).sum::<usize>() > 100 * 60);
}

#[test]
fn the_callers_crowd_walks_in_short_steps_near_home() {
    let body = |id| Body { id, position: [-50.0 * id as f32, 7.0], ..Body::default() };
    let homes: Vec<Body> = (0..40).map(body).collect();
    let scene = Scene { moving_share: 0.25, ..Scene::default() };
    let mut simulation = Simulation::with_crowd(&scene, homes.clone(), 1).unwrap();
    let mut bodies = homes.clone();
    for _ in 0..300 {
        let frame = next(&mut simulation);
        assert_eq!(frame.moves.len(), 10);
        assert!(frame.moves.is_sorted_by_key(|step| step.body));
        for step in &frame.moves {
            assert!(distance(step.position, bodies[step.body as usize].position) < 0.351);
            assert!(distance(step.position, homes[step.body as usize].position) < 10.01);
        }
        frame.apply_to(&mut bodies);
    }
    assert_ne!(bodies, homes);
}

#[test]
fn a_cast_stands_on_a_body_and_hits_other_layers() {
    for (name, layers_hit) in [("siege", 1), ("eight_layers", 3)] {
        let mut simulation = start(name);
        for cast in next(&mut simulation).casts {
            let caster = simulation.bodies().iter().find(|body| body.position == cast.position);
            assert_eq!(caster.unwrap().layers & cast.any_of, 0);
            assert_eq!(cast.any_of.count_ones(), layers_hit);
        }
    }
}

#[test]
fn churn_brings_new_ids_into_a_frame_that_is_reused() {
    let mut simulation = start("churn");
    let mut bodies = simulation.bodies().to_vec();
    let mut ids: HashSet<u64> = bodies.iter().map(|body| body.id).collect();
    let mut frame = Frame::default();
    let mut buffers = HashSet::new();
    for _ in 0..5 {
        simulation.advance(&mut frame);
        assert_eq!(frame.respawns.len(), 250);
        assert!(frame.respawns.iter().all(|respawn| ids.insert(respawn.successor.id)));
        frame.apply_to(&mut bodies);
        buffers.insert((frame.moves.as_ptr(), frame.respawns.as_ptr(), frame.casts.as_ptr()));
    }
    assert_eq!(bodies, simulation.bodies());
    assert_eq!(buffers.len(), 1);
}

#[test]
fn the_guns_of_a_volley_start_one_after_another() {
    let mut simulation = start("volley");
    let manned = [(); 15].map(|()| next(&mut simulation).shots.len());
    assert_eq!([manned[0], manned[6], manned[13], manned[14]], [143, 1_000, 2_000, 2_000]);
}

#[test]
fn centimetres_is_siege_times_a_hundred() {
    let (mut metres, mut centimetres) = (start("siege"), start("centimetres"));
    for (small, large) in next(&mut metres).casts.iter().zip(next(&mut centimetres).casts) {
        assert!(distance(small.position.map(|v| v * 100.0), large.position) < 0.1);
        let ratio = centimetres.skills()[large.skill].shape.reach()
            / metres.skills()[small.skill].shape.reach();
        assert!((ratio - 100.0).abs() < 0.001);
    }
}

#[test]
fn one_spot_stays_one_spot() {
    let frame = next(&mut start("one_spot"));
    assert_eq!(frame.moves.iter().filter(|step| step.position == [0.0; 2]).count(), 5_000);
}

#[test]
fn resizing_keeps_the_map_or_the_density() {
    let fuller = Scene::default().with_bodies(20_000);
    assert_eq!((fuller.map_side, fuller.clusters, fuller.casts), (1_000.0, 10, 2_000));
    let wider = Scene::default().with_bodies_at_same_density(20_000);
    assert_eq!((wider.map_side, wider.clusters, wider.casts), (2_000.0, 40, 2_000));
}

#[test]
fn a_bad_description_names_its_field() {
    let field = |scene| Simulation::new(&scene, 1).unwrap_err().field;
    assert_eq!(field(Scene::default().with_bodies(0)), "bodies");
    assert_eq!(field(Scene { sigma: f32::NAN, ..Scene::default() }), "sigma");
    assert_eq!(field(Scene { radius: [2.0, 1.0], ..Scene::default() }), "radius");
    assert_eq!(field(Scene { layers: 65, ..Scene::default() }), "layers");
}

#[test]
fn a_scan_fills_the_bounding_box() {
    let scan = Scan::new(Shape::Rect { length: 40.0, width: 8.0 }, 4_000, 1);
    // Turned by 30°, the corners span these ranges.
    for (axis, expected) in [[98.0, 136.64], [96.54, 123.46]].into_iter().enumerate() {
        let values = || scan.bodies.iter().map(|body| body.position[axis]);
        let found = [values().fold(f32::MAX, f32::min), values().fold(f32::MIN, f32::max)];
        assert!(distance(found, expected) < 0.1, "{found:?}");
    }
}

/// Times are compared between revisions, which means nothing unless they play the same ticks.
#[test]
fn a_scene_plays_the_ticks_that_it_always_has() {
    assert_eq!(hash_of_ticks(&[Scene::PLAIN, Scene::CLIFFS].concat()), 0x3cd3_cb09_8ffe_f849);
    let real_zones = ["dungeon", "front", "keep", "barrage", "continent"];
    assert_eq!(hash_of_ticks(&real_zones), 0x8892_c984_bbb1_db41);
}

fn hash_of_ticks(names: &[&str]) -> u64 {
    let mut hash = 0_u64;
    let mut absorb = |number: u64, points: &[Point]| {
        let bits = points.as_flattened().iter().map(|v| u64::from(v.to_bits()));
        for word in bits.chain([number]) {
            hash = (hash ^ word).wrapping_mul(0x0100_0000_01b3).rotate_left(17);
        }
    };
    for name in names {
        let scene = Scene::named(name).unwrap().with_bodies(300);
        let mut simulation = Simulation::new(&scene, 1).unwrap();
        for frame in [(); 20].map(|()| next(&mut simulation)) {
            frame.moves.iter().for_each(|step| absorb(step.body.into(), &[step.position]));
            frame.shots.iter().for_each(|shot| absorb(shot.any_of, &[shot.position, shot.facing]));
            for cast in frame.casts {
                let reach = simulation.skills()[cast.skill].shape.reach();
                absorb(cast.any_of, &[cast.position, cast.facing, [reach, cast.elevation]]);
            }
        }
        for body in simulation.bodies() {
            absorb(body.id ^ body.layers, &[body.position, [body.radius, body.elevation]]);
        }
    }
    hash
}
