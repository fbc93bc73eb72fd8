//! A crowd whose bodies have every attribute, in a small and a large size.

use hitmask::{Body, GroupKind, Handle, Layers, Pose, ValueKind, Zone};
use hitmask_scenes::{TICK, build_map, rooms};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub const SIZES: [usize; 2] = [500, 100_000];

pub const PLAYER: Layers = Layers::from_bits(1);
/// Set on exactly the bodies whose health is below a half, so that both filters hit the same.
pub const HURT: Layers = Layers::from_bits(2);
pub const PARTY: GroupKind = GroupKind::ALL[0];
pub const HEALTH: ValueKind = ValueKind::ALL[0];

/// A circle of 10 then holds about 15 bodies.
const AREA_PER_BODY: f32 = 20.0;
const STEP: f32 = 0.2;

pub struct Town {
    pub zone: Zone,
    pub handles: Vec<Handle>,
    pub positions: Vec<[f32; 2]>,
    pub side: f32,
    pub rng: Pcg32,
    headings: Vec<[f32; 2]>,
    steps: u32,
}

impl Town {
    pub fn new(bodies: usize) -> Self {
        let mut rng = Pcg32::seed_from_u64(1);
        let side = (bodies as f32 * AREA_PER_BODY).sqrt();
        let body = |id| {
            let position = [(); 2].map(|()| rng.random_range(0.0..side));
            let health = rng.random_range(0.0..1.0);
            let flag = |is_set: bool, layer| if is_set { layer } else { Layers::NONE };
            Body::new(id, position)
                .radius(0.5)
                .height(1.8)
                .facing_deg(rng.random_range(0.0..360.0))
                .layers(flag(rng.random(), PLAYER) | flag(health < 0.5, HURT))
                .group(PARTY, rng.random_range(1..=10))
                .value(HEALTH, health)
        };
        let bodies = Vec::from_iter((0..bodies as u64).map(body));
        let mut zone = Zone::default();
        Self {
            handles: zone.insert_many(&bodies).unwrap(),
            positions: bodies.iter().map(|body| body.position).collect(),
            headings: bodies.iter().map(|_| direction(&mut rng)).collect(),
            zone,
            side,
            rng,
            steps: 0,
        }
    }

    pub fn with_walls(mut self) -> Self {
        self.zone.set_map(build_map(&rooms(self.side, 1)).unwrap());
        self
    }

    /// With five ticks of history, in which everybody has walked and turned.
    pub fn with_history(mut self) -> Self {
        self.zone.keep_history(5 * TICK).unwrap();
        for _ in 0..7 {
            self.walk();
            for &body in &self.handles {
                self.zone.set_facing_deg(body, self.rng.random_range(0.0..360.0)).unwrap();
            }
            self.zone.tick(self.zone.now() + TICK, &mut Vec::new()).unwrap();
        }
        self
    }

    /// Advances `positions`. Everybody paces up and down a line, so that the crowd stays as it is.
    pub fn step(&mut self) {
        self.steps += 1;
        let step = if self.steps % 80 < 40 { STEP } else { -STEP };
        for (position, heading) in self.positions.iter_mut().zip(&self.headings) {
            *position = [0, 1].map(|axis| position[axis] + step * heading[axis]);
        }
    }

    pub fn walk(&mut self) {
        self.step();
        self.zone.walk_columns(&self.handles, &self.positions).unwrap();
    }

    /// A random body, and a pose at it that faces anywhere.
    pub fn anybody(&mut self) -> (Handle, Pose) {
        let body = self.rng.random_range(0..self.handles.len());
        (self.handles[body], Pose::new(self.positions[body]).facing(direction(&mut self.rng)))
    }
}

pub fn direction(rng: &mut Pcg32) -> [f32; 2] {
    rng.random_range(0.0..std::f32::consts::TAU).sin_cos().into()
}
