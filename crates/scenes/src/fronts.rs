//! Bodies that keep to their posts, most of which march across the map with a front.

use crate::random::Random;
use crate::walkers::step_toward;
use crate::{Body, Move, Point, Scene};

/// A body heads for a point this many steps from its post, in a new direction each time, so that it
/// mills about once it is there.
const WANDER_STEPS: f32 = 8.0;

#[derive(Clone, Debug)]
struct Front {
    centre: Point,
    /// In units a tick.
    velocity: Point,
}

/// Where a body belongs: at an offset from a front's centre, or else from the origin.
#[derive(Clone, Copy, Debug, Default)]
struct Post {
    front: Option<u32>,
    offset: Point,
}

#[derive(Clone, Debug)]
pub(crate) struct Fronts {
    fronts: Vec<Front>,
    /// By body number.
    posts: Vec<Post>,
    /// The order in which bodies move. It is unrelated to their handles, as a server's order of
    /// entities is.
    move_order: Vec<u32>,
}

impl Fronts {
    /// No body has a post until it is deployed.
    pub fn new(scene: &Scene, march: f32, rng: &mut Random) -> Self {
        let front = |_| Front {
            centre: rng.in_square(scene.map_side * scene.scale),
            velocity: rng.direction().map(|v| v * march * scene.scale),
        };
        let fronts = (0..scene.clusters).map(front).collect();
        let mut move_order: Vec<u32> = (0..scene.bodies as u32).collect();
        rng.shuffle(&mut move_order);
        Self { fronts, posts: vec![Post::default(); scene.bodies], move_order }
    }

    /// Gives a body a new post, and returns the post's current position.
    pub fn assign_post(&mut self, scene: &Scene, body: usize, rng: &mut Random) -> Point {
        self.posts[body] = if !self.fronts.is_empty() && rng.chance(scene.clustered_share) {
            let front = Some(rng.below(self.fronts.len()) as u32);
            Post { front, offset: rng.gaussian([0.0; 2], scene.sigma * scene.scale) }
        } else {
            Post { front: None, offset: rng.in_square(scene.map_side * scene.scale) }
        };
        self.post_of(body)
    }

    fn post_of(&self, body: usize) -> Point {
        let Post { front, offset } = self.posts[body];
        let centre = front.map_or([0.0; 2], |front| self.fronts[front as usize].centre);
        [0, 1].map(|axis| centre[axis] + offset[axis])
    }

    /// Advances the fronts, and moves a share of the bodies one step. That share is drawn anew at
    /// every tick.
    pub fn march(
        &mut self,
        scene: &Scene,
        bodies: &mut [Body],
        rng: &mut Random,
        moves: &mut Vec<Move>,
    ) {
        let map = 0.0..=scene.map_side * scene.scale;
        let pace = scene.step * scene.scale;
        for Front { centre, velocity } in &mut self.fronts {
            for (at, speed) in centre.iter_mut().zip(velocity) {
                if !map.contains(&(*at + *speed)) {
                    *speed = -*speed;
                }
                *at += *speed;
            }
        }
        rng.choose(scene.count(scene.moving_share), bodies.len(), |rng, place| {
            let body = self.move_order[place];
            let goal = rng.at_distance(self.post_of(body as usize), WANDER_STEPS * pace);
            let position = &mut bodies[body as usize].position;
            step_toward(position, goal, pace);
            moves.push(Move { body, position: *position });
        });
    }
}
