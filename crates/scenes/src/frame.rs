//! What happens in one tick.

use crate::{Body, Point};

/// One tick's input. Its parts take effect in the order of the fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// The bodies that walked: by ascending number in a plain scene, else in no order.
    pub moves: Vec<Move>,
    /// The bodies whose flags were drawn anew.
    pub flag_changes: Vec<FlagChange>,
    /// The bodies whose health was drawn anew.
    pub health_changes: Vec<HealthChange>,
    /// The bodies that died, and their successors.
    pub respawns: Vec<Respawn>,
    /// The casts, which see the bodies where they now stand, unless they lag.
    pub casts: Vec<Cast>,
    /// What guns fire at the start of this tick, unless their last shot is still in flight, by
    /// ascending gun. A busy gun is offered a shot too, so a frame does not depend on who was hit.
    pub shots: Vec<Shot>,
}

/// A body has walked, in a straight line since the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The body's number.
    pub body: u32,
    /// The body's new position.
    pub position: Point,
}

/// A body has other flags, and the same faction and guild.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlagChange {
    /// The body's number.
    pub body: u32,
    /// All of its layers.
    pub layers: u64,
}

/// A body was hurt or healed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HealthChange {
    /// The body's number.
    pub body: u32,
    /// The body's new health.
    pub health: f32,
}

/// A body has died, and a new one that differs only in id and position has taken its number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Respawn {
    /// The number that the dead body and its successor share.
    pub body: u32,
    /// The new body.
    pub successor: Body,
}

/// One use of a skill.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cast {
    /// The skill's index in the table.
    pub skill: usize,
    /// Where the shape's origin lies.
    pub position: Point,
    /// A unit vector.
    pub facing: Point,
    /// The caster's elevation.
    pub elevation: f32,
    /// A body must be in one of these layers. Only in a crowd without layers is this 0.
    pub any_of: u64,
    /// A body must be in none of these layers.
    pub none_of: u64,
    /// The number of a body that is never hit. Only the casts of a real zone name one.
    pub caster: Option<u32>,
    /// How far the cast is rewound, in a zone with [`Lag`](crate::Lag).
    pub lag_ms: u16,
}

/// The launch of one shot of the scene's [`Volley`](crate::Volley).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// The number of the gun.
    pub gun: u32,
    /// Where the shot starts.
    pub position: Point,
    /// A unit vector.
    pub facing: Point,
    /// As [`Cast::any_of`].
    pub any_of: u64,
    /// As [`Cast::none_of`].
    pub none_of: u64,
}

impl Frame {
    /// Brings a copy of the crowd up to date with this tick.
    pub fn apply_to(&self, bodies: &mut [Body]) {
        for step in &self.moves {
            bodies[step.body as usize].position = step.position;
        }
        for change in &self.flag_changes {
            bodies[change.body as usize].layers = change.layers;
        }
        for change in &self.health_changes {
            bodies[change.body as usize].health = change.health;
        }
        for respawn in &self.respawns {
            bodies[respawn.body as usize] = respawn.successor;
        }
    }

    /// Marks the idle guns as `busy`, and returns their shots. The caller frees a gun when its shot
    /// ends.
    pub fn fire<'a>(&'a self, busy: &'a mut Vec<bool>) -> impl Iterator<Item = &'a Shot> {
        let guns = self.shots.last().map_or(0, |shot| shot.gun as usize + 1);
        busy.resize(guns.max(busy.len()), false);
        self.shots.iter().filter(|shot| !std::mem::replace(&mut busy[shot.gun as usize], true))
    }
}
