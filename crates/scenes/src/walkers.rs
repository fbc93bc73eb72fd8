//! Bodies that stroll between waypoints near their homes.

use crate::random::Random;
use crate::{Body, Move, Point, Scene};

#[derive(Clone, Debug)]
struct Walker {
    body: u32,
    pace: f32,
    home: Point,
    waypoint: Point,
}

#[derive(Clone, Debug)]
pub(crate) struct Walkers {
    /// By ascending body number.
    walkers: Vec<Walker>,
    /// Where the first bodies stood. Respawned bodies appear near these points, so that the
    /// clusters last.
    spawn_points: Vec<Point>,
    leash: f32,
}

impl Walkers {
    pub fn new(scene: &Scene, bodies: &[Body], rng: &mut Random) -> Self {
        let leash = scene.leash * scene.scale;
        let mut walkers = Vec::new();
        rng.choose(scene.count(scene.moving_share), bodies.len(), |rng, body| {
            let home = bodies[body].position;
            walkers.push(Walker {
                body: body as u32,
                pace: rng.within([0.0, scene.step * scene.scale]),
                home,
                waypoint: rng.near(home, leash),
            });
        });
        Self { walkers, spawn_points: bodies.iter().map(|body| body.position).collect(), leash }
    }

    /// Takes one step with every walker.
    pub fn walk(&mut self, bodies: &mut [Body], rng: &mut Random, moves: &mut Vec<Move>) {
        moves.extend(self.walkers.iter_mut().map(|walker| {
            let position = &mut bodies[walker.body as usize].position;
            if step_toward(position, walker.waypoint, walker.pace) {
                walker.waypoint = rng.near(walker.home, self.leash);
            }
            Move { body: walker.body, position: *position }
        }));
    }

    /// Gives a body a new home, and returns its position.
    pub fn rehome(&mut self, body: u32, rng: &mut Random) -> Point {
        let spawn_point = *rng.pick(&self.spawn_points);
        let home = rng.near(spawn_point, self.leash);
        if let Ok(found) = self.walkers.binary_search_by_key(&body, |walker| walker.body) {
            let walker = &mut self.walkers[found];
            (walker.home, walker.waypoint) = (home, home);
        }
        home
    }
}

/// Goes at most `pace` toward the goal, and returns whether the goal is reached.
pub(crate) fn step_toward(position: &mut Point, goal: Point, pace: f32) -> bool {
    let [dx, dy] = [0, 1].map(|axis| goal[axis] - position[axis]);
    let distance = (dx * dx + dy * dy).sqrt();
    let part = pace / distance;
    let arrives = distance <= pace;
    *position = if arrives { goal } else { [position[0] + part * dx, position[1] + part * dy] };
    arrives
}
