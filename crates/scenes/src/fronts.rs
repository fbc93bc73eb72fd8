//! Bodies that keep to their posts, most of which march across the map with a front.

use crate::dice::Dice;
use crate::walkers::step_toward;
use crate::{Body, Move, Point, Scene};

/// How many steps from its post a body heads for, in a new direction each time, so that it mills
/// about once it is there.
const RESTLESSNESS: f32 = 8.0;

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
    /// The body numbers as a server would go through its entities: in no order of their handles.
    roll_call: Vec<u32>,
}

impl Fronts {
    /// No body has a post until it is deployed.
    pub fn new(scene: &Scene, march: f32, dice: &mut Dice) -> Self {
        let front = |_| Front {
            centre: dice.in_square(scene.map_side * scene.scale),
            velocity: dice.direction().map(|v| v * march * scene.scale),
        };
        let fronts = (0..scene.clusters).map(front).collect();
        let mut roll_call: Vec<u32> = (0..scene.bodies as u32).collect();
        dice.shuffle(&mut roll_call);
        Self { fronts, posts: vec![Post::default(); scene.bodies], roll_call }
    }

    /// Gives a body a new post, and says where that now is.
    pub fn deploy(&mut self, scene: &Scene, body: usize, dice: &mut Dice) -> Point {
        self.posts[body] = if !self.fronts.is_empty() && dice.chance(scene.clustered_share) {
            let front = Some(dice.below(self.fronts.len()) as u32);
            Post { front, offset: dice.gaussian([0.0; 2], scene.sigma * scene.scale) }
        } else {
            Post { front: None, offset: dice.in_square(scene.map_side * scene.scale) }
        };
        self.post_of(body)
    }

    fn post_of(&self, body: usize) -> Point {
        let Post { front, offset } = self.posts[body];
        let centre = front.map_or([0.0; 2], |front| self.fronts[front as usize].centre);
        [0, 1].map(|axis| centre[axis] + offset[axis])
    }

    /// Moves the fronts on, and takes a step with some of the bodies: others at every tick.
    pub fn march(
        &mut self,
        scene: &Scene,
        bodies: &mut [Body],
        dice: &mut Dice,
        moves: &mut Vec<Move>,
    ) {
        let (map, pace) = (0.0..=scene.map_side * scene.scale, scene.step * scene.scale);
        for Front { centre, velocity } in &mut self.fronts {
            for (at, speed) in centre.iter_mut().zip(velocity) {
                if !map.contains(&(*at + *speed)) {
                    *speed = -*speed;
                }
                *at += *speed;
            }
        }
        dice.choose(scene.count(scene.moving_share), bodies.len(), |dice, place| {
            let body = self.roll_call[place];
            let goal = dice.at_distance(self.post_of(body as usize), RESTLESSNESS * pace);
            let position = &mut bodies[body as usize].position;
            step_toward(position, goal, pace);
            moves.push(Move { body, position: *position });
        });
    }
}
