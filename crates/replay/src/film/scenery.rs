//! What stands in the world, and when: the bodies and the walls.

use super::geometry::{Point, between, polar, widened};
use super::track::millis;
use crate::input::{MoveKind, Parts, Population, Walls};
use hitmask::{Body, Wall};
use std::collections::HashMap;
use std::time::Duration;

pub struct Life {
    pub id: String,
    pub states: Vec<State>,
}

impl Life {
    /// Its centre and its state. A change takes up the tick that ends at its time.
    pub fn at(&self, time: f64, tick: f64) -> Option<(Point, &State)> {
        let known = &self.states[..self.states.partition_point(|state| state.time - tick < time)];
        let state = known.last()?;
        let centre = match known {
            [.., before, _] if state.change == Change::Walked && time < state.time => {
                between(state.position(), before.position(), (state.time - time) / tick)
            }
            _ => state.position(),
        };
        Some((centre, state))
    }
}

/// A body from the tick at `time` on.
#[derive(Clone)]
pub struct State {
    pub time: f64,
    pub change: Change,
    pub body: Body,
    parts: Option<Parts>,
}

impl State {
    pub fn position(&self) -> Point {
        widened(self.body.position)
    }

    /// A unit vector.
    pub fn facing(&self) -> Point {
        polar(1.0, (f64::from(self.body.facing_deg) % 360.0).to_radians())
    }

    /// Whether its facing is worth showing, even if no skill looks at it.
    pub fn has_a_front(&self) -> bool {
        self.body.facing_deg != 0.0 || self.parts().next().is_some()
    }

    /// Its further discs: the way from its centre to each, and the radius.
    pub fn parts(&self) -> impl Iterator<Item = (Point, f64)> {
        self.parts.as_deref().unwrap_or_default().iter().map(|part| {
            let ([forward, side, radius], [cos, sin]) = (part.map(f64::from), self.facing());
            ([forward * cos - side * sin, forward * sin + side * cos], radius)
        })
    }

    /// The radius of a disc about its centre that holds all of it.
    pub fn reach(&self) -> f64 {
        let parts = self.parts().map(|([x, y], radius)| x.hypot(y) + radius);
        parts.fold(self.body.radius.into(), f64::max)
    }
}

/// The page knows these by number.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Placed,
    Walked,
    Gone,
}

/// A wall or a door.
pub struct Barrier {
    /// With the library's id.
    pub wall: Wall,
    pub name: String,
    /// The ticks at which it comes and goes. Like a move, each takes up the tick that ends then.
    pub span: [f64; 2],
}

impl Barrier {
    pub fn ends(&self) -> [Point; 2] {
        [self.wall.from, self.wall.to].map(widened)
    }

    pub fn is_door(&self) -> bool {
        self.span != ALWAYS
    }

    /// Whether something can pass over it or under it.
    pub fn is_partial(&self) -> bool {
        self.wall.bottom.is_finite() || self.wall.top.is_finite()
    }
}

const ALWAYS: [f64; 2] = [0.0, f64::INFINITY];

fn tick_at_or_after(time: Duration, tick: Duration) -> f64 {
    time.as_nanos().div_ceil(tick.as_nanos()) as f64 * millis(tick)
}

/// By place.
pub fn lives(population: &Population, tick: Duration) -> Vec<Life> {
    let life = |id| Life { id: population.ids.name(id).into_owned(), states: Vec::new() };
    let standing = population.bodies.iter().map(|&body| Life {
        states: vec![State { time: 0.0, change: Change::Placed, body, parts: None }],
        ..life(body.id)
    });
    let mut lives: Vec<_> = standing.collect();
    for (place, parts) in &population.parts {
        lives[*place].states[0].parts = Some(parts.clone());
    }
    for step in &population.moves {
        if lives.len() <= step.place {
            lives.resize_with(step.place + 1, || life(step.body.id));
        }
        if lives[step.place].states.is_empty() {
            lives[step.place] = life(step.body.id);
        }
        let (states, time) = (&mut lives[step.place].states, tick_at_or_after(step.time, tick));
        let kept = states.last().filter(|_| step.kind != MoveKind::Add);
        let parts = step.parts.clone().or_else(|| kept?.parts.clone());
        // Of several moves in one tick, only the outcome is ever seen.
        let earlier = states.pop_if(|state| state.time == time).map(|state| state.change);
        let change = match (step.kind, earlier) {
            (MoveKind::Remove, _) => Change::Gone,
            (MoveKind::Walk, None | Some(Change::Walked)) => Change::Walked,
            _ => Change::Placed,
        };
        states.push(State { time, change, body: step.body, parts });
    }
    lives
}

/// Those that `is_wanted` picks, by the library's id.
pub fn barriers(walls: &Walls, tick: Duration, is_wanted: impl Fn(&Wall) -> bool) -> Vec<Barrier> {
    let barrier = |wall: Wall| Barrier { wall, name: walls.name(wall.id).into(), span: ALWAYS };
    let mut doors = HashMap::new();
    for change in walls.door_changes.iter().filter(|change| is_wanted(&change.door)) {
        let door = doors.entry(change.door.id).or_insert_with(|| barrier(change.door));
        door.span[usize::from(!change.closes)] = tick_at_or_after(change.time, tick);
    }
    let fixed = walls.map.walls().filter(&is_wanted).map(barrier);
    let mut barriers: Vec<_> = fixed.chain(doors.into_values()).collect();
    barriers.sort_by_key(|barrier| barrier.wall.id);
    barriers
}
