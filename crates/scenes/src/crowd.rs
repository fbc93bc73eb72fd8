//! Bodies, and where they start.

use crate::dice::Dice;
use crate::fronts::Fronts;
use crate::{Armies, Point, Scene};

/// A disc that can be hit. Frames name it by its number: its place in the crowd's list.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// What a hit reports. Unique, and unrelated to the body's number or position.
    pub id: u64,
    /// The centre.
    pub position: Point,
    /// The radius.
    pub radius: f32,
    /// The height above the plane.
    pub elevation: f32,
    /// One bit for each layer that the body is in. A plain scene has one layer a body.
    pub layers: u64,
    /// Its guild, in a zone with [`Parties`](crate::Parties); else 0, which is none.
    pub guild: u32,
    /// Its party, likewise.
    pub party: u32,
    /// Never negative.
    pub health: f32,
}

/// The id of the body that is born after `births` others. Both steps can be undone, so no two
/// bodies share one.
pub(crate) fn id_of_birth(births: u64) -> u64 {
    let spread = (births + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread ^ (spread >> 32)
}

/// The crowd of a plain scene.
pub(crate) fn draw(scene: &Scene, dice: &mut Dice) -> Vec<Body> {
    let centres: Vec<Point> = (0..scene.clusters).map(|_| dice.in_square(scene.map_side)).collect();
    let clustered = centres.iter().cycle().take(scene.count(scene.clustered_share));
    let mut positions: Vec<Point> =
        clustered.map(|&centre| in_cluster(scene, centre, dice)).collect();
    positions.resize_with(scene.bodies, || dice.in_square(scene.map_side));
    let mut layers: Vec<u32> = (0..scene.layers).cycle().take(scene.bodies).collect();
    // Any pattern in the order would flatter caches and branch predictors.
    dice.shuffle(&mut positions);
    dice.shuffle(&mut layers);

    let body = |number: usize| {
        let position = positions[number].map(|v| scene.scale * v);
        founder(
            scene,
            number,
            position,
            Body { layers: 1 << layers[number], ..Body::default() },
            dice,
        )
    };
    (0..scene.bodies).map(body).collect()
}

/// The crowd of a real zone, each body at its post.
pub(crate) fn muster(scene: &Scene, armies: &Armies, dice: &mut Dice) -> (Vec<Body>, Fronts) {
    let mut fronts = Fronts::new(scene, armies.march, dice);
    let mut recruit = armies.recruiter();
    let body =
        |number| founder(scene, number, fronts.deploy(scene, number, dice), recruit(dice), dice);
    ((0..scene.bodies).map(body).collect(), fronts)
}

fn founder(scene: &Scene, number: usize, position: Point, recruit: Body, dice: &mut Dice) -> Body {
    Body {
        id: id_of_birth(number as u64),
        position,
        radius: scene.scale * radius(scene, number, dice),
        elevation: scene.scale * dice.below(usize::from(scene.height) + 1) as f32,
        ..recruit
    }
}

pub(crate) fn radius(scene: &Scene, number: usize, dice: &mut Dice) -> f32 {
    let large = number.checked_rem(scene.large_every) == Some(0);
    dice.within(if large { scene.large_radius } else { scene.radius })
}

/// Draws again what falls off the map, but not for ever: a cluster may dwarf the map.
fn in_cluster(scene: &Scene, centre: Point, dice: &mut Dice) -> Point {
    let on_map = |point: &Point| point.iter().all(|v| (0.0..=scene.map_side).contains(v));
    let mut draws = (0..64).map(|_| dice.gaussian(centre, scene.sigma));
    draws.find(on_map).unwrap_or(centre)
}
