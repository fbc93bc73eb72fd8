//! Bodies that stroll between waypoints near their homes.

use crate::dice::Dice;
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
    leash: f32,
}

impl Walkers {
    pub fn new(scene: &Scene, bodies: &[Body], dice: &mut Dice) -> Self {
        let leash = scene.leash * scene.scale;
        let mut walkers = Vec::new();
        dice.choose(scene.count(scene.moving_share), bodies.len(), |dice, body| {
            let home = bodies[body].position;
            walkers.push(Walker {
                body: body as u32,
                pace: dice.within([0.0, scene.step * scene.scale]),
                home,
                waypoint: dice.near(home, leash),
            });
        });
        Self { walkers, leash }
    }

    /// Takes one step with every walker.
    pub fn walk(&mut self, bodies: &mut [Body], dice: &mut Dice, moves: &mut Vec<Move>) {
        moves.extend(self.walkers.iter_mut().map(|walker| {
            let position = &mut bodies[walker.body as usize].position;
            let [dx, dy] = [0, 1].map(|axis| walker.waypoint[axis] - position[axis]);
            let distance = (dx * dx + dy * dy).sqrt();
            if distance > walker.pace {
                let part = walker.pace / distance;
                *position = [position[0] + part * dx, position[1] + part * dy];
            } else {
                *position = walker.waypoint;
                walker.waypoint = dice.near(walker.home, self.leash);
            }
            Move { body: walker.body, position: *position }
        }));
    }

    /// Gives `body` a new home, if it walks.
    pub fn rehome(&mut self, body: u32, home: Point) {
        if let Ok(found) = self.walkers.binary_search_by_key(&body, |walker| walker.body) {
            let walker = &mut self.walkers[found];
            (walker.home, walker.waypoint) = (home, home);
        }
    }
}
