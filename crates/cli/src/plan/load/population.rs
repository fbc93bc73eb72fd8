//! The bodies of a zone of a given size.

use super::Load;
use super::zone_body::ZoneBody;
use anyhow::Result;
use hitmask::{Body, Layers};

use hitmask_scenes::{Scene, Simulation};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use std::f32::consts::TAU;

pub fn generate(
    load: &Load,
    scene: &Scene,
    seed: u64,
    rng: &mut impl Rng,
) -> Result<Vec<ZoneBody>> {
    let mut members = match &load.crowd {
        Some(crowd) if load.keep_density => side_by_side(crowd, scene.bodies, scene.leash, rng),
        Some(crowd) => on_the_same_map(crowd, scene.bodies, scene.leash, rng),
        None => {
            let standing = Simulation::new(&Scene { moving_share: 0.0, ..scene.clone() }, seed)?;
            standing.bodies().iter().map(|body| Body::from(body).into()).collect()
        }
    };
    if load.crowd.is_some() {
        // Players join in no spatial order, and any order would flatter the caches.
        members.shuffle(rng);
        (0..).zip(&mut members).for_each(|(id, member)| member.body.id = id);
    }
    let mut bodies: Vec<_> = members.iter_mut().map(|member| &mut member.body).collect();
    if load.crowd.is_none() && !load.user_skills.is_empty() {
        // The scene's sides mean nothing to the user's skills.
        bodies.iter_mut().for_each(|body| body.layers = Layers::NONE);
    }
    if let Some([least, greatest]) = load.stretched_to {
        let side = (scene.map_side * scene.scale).max(f32::MIN_POSITIVE);
        for body in &mut bodies {
            let at = |i: usize| least[i] + body.position[i] / side * (greatest[i] - least[i]);
            body.position = [at(0), at(1)];
        }
    }
    for &(layer, share) in &load.random_layers {
        let chosen = bodies.iter_mut().filter(|_| rng.random_bool(share));
        chosen.for_each(|body| body.layers |= Layers::from_bits(layer));
    }
    load.attributes.assign(&mut bodies, rng);
    Ok(members)
}

/// Repeats each body equally often, give or take one. Copies stand within `scatter` of their
/// original, so that the crowd keeps its own clusters.
fn on_the_same_map(
    crowd: &[ZoneBody],
    wanted: usize,
    scatter: f32,
    rng: &mut impl Rng,
) -> Vec<ZoneBody> {
    let mut bodies: Vec<ZoneBody> = Vec::with_capacity(wanted);
    bodies.extend(crowd.iter().cycle().take(wanted - wanted % crowd.len()).cloned());
    bodies.extend(crowd.choose_multiple(rng, wanted % crowd.len()).cloned());
    for ZoneBody { body: copy, .. } in bodies.iter_mut().skip(crowd.len()) {
        let (sin, cos) = rng.random_range(0.0..TAU).sin_cos();
        let distance = scatter * rng.random::<f32>().sqrt();
        copy.position = [copy.position[0] + distance * cos, copy.position[1] + distance * sin];
    }
    bodies
}

/// Whole copies of the map in a square, and for the remainder a strip of one, from a random place.
fn side_by_side(
    crowd: &[ZoneBody],
    wanted: usize,
    wander: f32,
    rng: &mut impl Rng,
) -> Vec<ZoneBody> {
    let pitch = [0, 1].map(|axis| {
        let values = || crowd.iter().map(|member| member.body.position[axis]);
        values().fold(f32::MIN, f32::max) - values().fold(f32::MAX, f32::min) + 2.0 * wander + 1.0
    });
    let mut across = crowd.to_vec();
    across.sort_by(|a, b| a.body.position[0].total_cmp(&b.body.position[0]));
    across.rotate_left(rng.random_range(0..crowd.len()));
    let columns = wanted.div_ceil(crowd.len()).isqrt();
    let member = |number: usize| {
        let tile = number / crowd.len();
        let mut member = across[number % crowd.len()].clone();
        member.body.position[0] += (tile % columns) as f32 * pitch[0];
        member.body.position[1] += (tile / columns) as f32 * pitch[1];
        member
    };
    (0..wanted).map(member).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;
    use rand_pcg::Pcg64Mcg;

    /// Three bodies in a camp, and one far away.
    fn crowd() -> [ZoneBody; 4] {
        [0.0, 1.0, 2.0, 500.0].map(|x| Body::new(0, [x, 0.0]).into())
    }

    fn within(bodies: &[ZoneBody], [x, y]: [f32; 2], distance: f32) -> usize {
        let near = |ZoneBody { body, .. }: &&ZoneBody| {
            (body.position[0] - x).hypot(body.position[1] - y) <= distance
        };
        bodies.iter().filter(near).count()
    }

    #[test]
    fn a_fuller_map_keeps_its_clusters() {
        let rng = &mut Pcg64Mcg::seed_from_u64(0);
        let bodies = on_the_same_map(&crowd(), 400, 10.0, rng);
        assert_eq!([1.0, 500.0].map(|x| within(&bodies, [x, 0.0], 11.0)), [300, 100]);
        assert_eq!(within(&bodies, [500.0, 0.0], 0.0), 1);
        assert_eq!(on_the_same_map(&crowd(), 3, 10.0, rng).len(), 3);
    }

    #[test]
    fn a_larger_map_keeps_its_density() {
        let bodies = side_by_side(&crowd(), 402, 10.0, &mut Pcg64Mcg::seed_from_u64(0));
        assert_eq!(bodies.len(), 402);
        assert_eq!(bodies.iter().map(|it| within(&bodies, it.body.position, 20.0)).max(), Some(3));
    }
}
