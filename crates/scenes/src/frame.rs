//! What happens in one tick.

use crate::{Body, Point};

/// One tick's input. It takes effect in the order of the fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// The bodies that walked, by ascending number.
    pub moves: Vec<Move>,
    /// The bodies that died, and their successors.
    pub respawns: Vec<Respawn>,
    /// The casts, which see the bodies where they now stand.
    pub casts: Vec<Cast>,
    /// What each gun fires at the start of this tick, unless its last shot is still in flight.
    ///
    /// Every gun is offered a shot, so a frame does not depend on who was hit. The list grows
    /// over the first ticks, which staggers the starts.
    pub shots: Vec<Shot>,
}

/// A body has walked, in a straight line since the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The body's number.
    pub body: u32,
    /// Where it now stands.
    pub position: Point,
}

/// A body has died, and a new one of the same size, elevation and layers has taken its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Respawn {
    /// The number of both.
    pub body: u32,
    /// The new body.
    pub successor: Body,
}

/// One use of a skill.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast {
    /// The skill's place in the table.
    pub skill: usize,
    /// Where the shape's origin lies.
    pub position: Point,
    /// A unit vector.
    pub facing: Point,
    /// The caster's elevation.
    pub elevation: f32,
    /// A body must be in one of these layers. Only in a crowd without layers is this 0.
    pub any_of: u64,
}

/// The launch of one shot of the scene's [`Volley`](crate::Volley).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// Where it starts.
    pub position: Point,
    /// A unit vector.
    pub facing: Point,
    /// As [`Cast::any_of`].
    pub any_of: u64,
}

impl Frame {
    /// Brings a copy of the crowd up to date with this tick.
    pub fn apply_to(&self, bodies: &mut [Body]) {
        for step in &self.moves {
            bodies[step.body as usize].position = step.position;
        }
        for respawn in &self.respawns {
            bodies[respawn.body as usize] = respawn.successor;
        }
    }
}
