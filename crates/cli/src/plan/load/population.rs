//! The bodies of a zone of a given size.

use super::Load;
use anyhow::Result;
use hitmask::{Body, Layers};
use hitmask_replay::input::Parts;
use hitmask_scenes::{Scene, Simulation};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use std::f32::consts::TAU;

/// A body, and what the library keeps apart from one.
#[derive(Clone)]
pub struct Member {
    pub body: Body,
    pub parts: Option<Parts>,
}

impl From<Body> for Member {
    fn from(body: Body) -> Self {
        Self { body, parts: None }
    }
}

impl Member {
    /// As much as a simulation needs, to move it and to cast from it.
    pub fn simulated(&self) -> hitmask_scenes::Body {
        let Body { id, position, radius, elevation, layers, .. } = self.body;
        let layers = layers.bits();
        hitmask_scenes::Body { id, position, radius, elevation, layers, ..Default::default() }
    }
}

pub fn draw(load: &Load, scene: &Scene, seed: u64, dice: &mut impl Rng) -> Result<Vec<Member>> {
    let mut members = match &load.crowd {
        Some(crowd) if load.keep_density => side_by_side(crowd, scene.bodies, scene.leash, dice),
        Some(crowd) => on_the_same_map(crowd, scene.bodies, scene.leash, dice),
        None => {
            let standing = Simulation::new(&Scene { moving_share: 0.0, ..scene.clone() }, seed)?;
            standing.bodies().iter().map(|body| Body::from(body).into()).collect()
        }
    };
    if load.crowd.is_some() {
        // Players join in no spatial order, and any order would flatter the caches.
        members.shuffle(dice);
        (0..).zip(&mut members).for_each(|(id, member)| member.body.id = id);
    }
    let mut bodies: Vec<_> = members.iter_mut().map(|member| &mut member.body).collect();
    if load.crowd.is_none() && !load.own_skills.is_empty() {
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
    for &(layer, share) in &load.dealt_layers {
        let chosen = bodies.iter_mut().filter(|_| dice.random_bool(share));
        chosen.for_each(|body| body.layers |= Layers::from_bits(layer));
    }
    load.traits.deal(&mut bodies, dice);
    Ok(members)
}

/// Every body as often as every other, give or take one. Copies stand within `scatter` of their
/// original, so that the crowd keeps its own clusters.
fn on_the_same_map(
    crowd: &[Member],
    wanted: usize,
    scatter: f32,
    dice: &mut impl Rng,
) -> Vec<Member> {
    let mut bodies: Vec<Member> = Vec::with_capacity(wanted);
    bodies.extend(crowd.iter().cycle().take(wanted - wanted % crowd.len()).cloned());
    bodies.extend(crowd.choose_multiple(dice, wanted % crowd.len()).cloned());
    for Member { body: copy, .. } in bodies.iter_mut().skip(crowd.len()) {
        let (sin, cos) = dice.random_range(0.0..TAU).sin_cos();
        let distance = scatter * dice.random::<f32>().sqrt();
        copy.position = [copy.position[0] + distance * cos, copy.position[1] + distance * sin];
    }
    bodies
}

/// Whole copies of the map in a square, and for the remainder a strip of one, from a random place.
fn side_by_side(crowd: &[Member], wanted: usize, wander: f32, dice: &mut impl Rng) -> Vec<Member> {
    let pitch = [0, 1].map(|axis| {
        let values = || crowd.iter().map(|member| member.body.position[axis]);
        values().fold(f32::MIN, f32::max) - values().fold(f32::MAX, f32::min) + 2.0 * wander + 1.0
    });
    let mut across = crowd.to_vec();
    across.sort_by(|a, b| a.body.position[0].total_cmp(&b.body.position[0]));
    across.rotate_left(dice.random_range(0..crowd.len()));
    let columns = wanted.div_ceil(crowd.len()).isqrt();
    let member = |number: usize| {
        let (tile, mut member) = (number / crowd.len(), across[number % crowd.len()].clone());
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
    fn crowd() -> [Member; 4] {
        [0.0, 1.0, 2.0, 500.0].map(|x| Body::new(0, [x, 0.0]).into())
    }

    fn within(bodies: &[Member], [x, y]: [f32; 2], distance: f32) -> usize {
        let near = |Member { body, .. }: &&Member| {
            (body.position[0] - x).hypot(body.position[1] - y) <= distance
        };
        bodies.iter().filter(near).count()
    }

    #[test]
    fn a_fuller_map_keeps_its_clusters() {
        let dice = &mut Pcg64Mcg::seed_from_u64(0);
        let bodies = on_the_same_map(&crowd(), 400, 10.0, dice);
        assert_eq!([1.0, 500.0].map(|x| within(&bodies, [x, 0.0], 11.0)), [300, 100]);
        assert_eq!(within(&bodies, [500.0, 0.0], 0.0), 1);
        assert_eq!(on_the_same_map(&crowd(), 3, 10.0, dice).len(), 3);
    }

    #[test]
    fn a_larger_map_keeps_its_density() {
        let bodies = side_by_side(&crowd(), 402, 10.0, &mut Pcg64Mcg::seed_from_u64(0));
        assert_eq!(bodies.len(), 402);
        assert_eq!(bodies.iter().map(|it| within(&bodies, it.body.position, 20.0)).max(), Some(3));
    }
}
