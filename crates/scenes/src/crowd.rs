//! Draws a scene's first bodies.

use crate::body::id_of_birth;
use crate::fronts::Fronts;
use crate::random::Random;
use crate::{Armies, Body, Point, Scene};

/// The crowd of a plain scene.
pub(crate) fn draw(scene: &Scene, rng: &mut Random) -> Vec<Body> {
    let centres: Vec<Point> = (0..scene.clusters).map(|_| rng.in_square(scene.map_side)).collect();
    let clustered = centres.iter().cycle().take(scene.count(scene.clustered_share));
    let mut positions: Vec<Point> =
        clustered.map(|&centre| in_cluster(scene, centre, rng)).collect();
    positions.resize_with(scene.bodies, || rng.in_square(scene.map_side));
    let mut layers: Vec<u32> = (0..scene.layers).cycle().take(scene.bodies).collect();
    // Any pattern in the order would flatter caches and branch predictors.
    rng.shuffle(&mut positions);
    rng.shuffle(&mut layers);

    let body = |number: usize| {
        let position = positions[number].map(|v| scene.scale * v);
        first_body(
            scene,
            number,
            position,
            Body { layers: 1 << layers[number], ..Body::default() },
            rng,
        )
    };
    (0..scene.bodies).map(body).collect()
}

/// The crowd of a real zone, each body at its post.
pub(crate) fn draw_armies(scene: &Scene, armies: &Armies, rng: &mut Random) -> (Vec<Body>, Fronts) {
    let mut fronts = Fronts::new(scene, armies.march, rng);
    let mut next_body = armies.body_generator();
    let body = |number| {
        first_body(scene, number, fronts.assign_post(scene, number, rng), next_body(rng), rng)
    };
    ((0..scene.bodies).map(body).collect(), fronts)
}

fn first_body(
    scene: &Scene,
    number: usize,
    position: Point,
    template: Body,
    rng: &mut Random,
) -> Body {
    Body {
        id: id_of_birth(number as u64),
        position,
        radius: scene.scale * radius(scene, number, rng),
        elevation: scene.scale * rng.below(usize::from(scene.height) + 1) as f32,
        ..template
    }
}

pub(crate) fn radius(scene: &Scene, number: usize, rng: &mut Random) -> f32 {
    let large = number.checked_rem(scene.large_every) == Some(0);
    rng.within(if large { scene.large_radius } else { scene.radius })
}

/// Draws again while the point is off the map, up to a limit, since a cluster may dwarf the map.
fn in_cluster(scene: &Scene, centre: Point, rng: &mut Random) -> Point {
    let on_map = |point: &Point| point.iter().all(|v| (0.0..=scene.map_side).contains(v));
    let mut draws = (0..64).map(|_| rng.gaussian(centre, scene.sigma));
    draws.find(on_map).unwrap_or(centre)
}
