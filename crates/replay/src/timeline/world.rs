//! The bodies and the walls over time.

use super::geometry::to_point;
use crate::input::{MoveKind, Parts, Population, Walls};
use crate::time::TickTimes;
use hitmask::{Body, Wall};
use kurbo::{Line, Point, Vec2};
use std::collections::HashMap;

pub struct BodyHistory {
    pub id: String,
    pub states: Vec<BodyState>,
}

impl BodyHistory {
    /// The body's centre and state at a time. A change takes up the tick that ends at its time.
    pub fn at(&self, time: f64, ticks: &TickTimes) -> Option<(Point, &BodyState)> {
        let has_begun = |state: &BodyState| ticks.start_of(state.time) < time;
        let known = &self.states[..self.states.partition_point(has_begun)];
        let state = known.last()?;
        let centre = match known {
            [.., before, _] if state.change == Change::Walked && time < state.time => {
                let tick = state.time - ticks.start_of(state.time);
                state.position().lerp(before.position(), (state.time - time) / tick)
            }
            _ => state.position(),
        };
        Some((centre, state))
    }
}

/// A body from the tick at `time` on.
#[derive(Clone)]
pub struct BodyState {
    pub time: f64,
    pub change: Change,
    pub body: Body,
    pub parts: Option<Parts>,
}

impl BodyState {
    pub fn position(&self) -> Point {
        to_point(self.body.position)
    }

    /// A unit vector.
    pub fn facing(&self) -> Vec2 {
        Vec2::from_angle((f64::from(self.body.facing_deg) % 360.0).to_radians())
    }

    /// Whether the body's facing is worth showing, even if no skill looks at it.
    pub fn has_a_front(&self) -> bool {
        self.body.facing_deg != 0.0 || self.parts().next().is_some()
    }

    /// The body's extra discs: each one's offset from the centre, and its radius.
    pub fn parts(&self) -> impl Iterator<Item = (Vec2, f64)> {
        self.parts.as_deref().unwrap_or_default().iter().map(|part| {
            let [forward, side, radius] = part.map(f64::from);
            let facing = self.facing();
            (facing * forward + facing.turn_90() * side, radius)
        })
    }

    /// The radius of the bounding circle about the body's centre.
    pub fn reach(&self) -> f64 {
        let parts = self.parts().map(|(offset, radius)| offset.x.hypot(offset.y) + radius);
        parts.fold(self.body.radius.into(), f64::max)
    }
}

/// How a body came to a state. The viewer knows the variants by number.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Placed,
    Walked,
    Gone,
}

/// A wall or a door.
pub struct WallRecord {
    /// Its `id` is the library's, and `name` is the id in the files.
    pub wall: Wall,
    pub name: String,
    /// The ticks at which the wall appears and disappears. Like a move, each takes up the tick that
    /// ends then.
    pub span: [f64; 2],
}

impl WallRecord {
    pub fn segment(&self) -> Line {
        Line::new(to_point(self.wall.from), to_point(self.wall.to))
    }

    pub fn is_door(&self) -> bool {
        self.span != ALWAYS
    }

    /// Whether something can pass over the wall or under it.
    pub fn is_partial(&self) -> bool {
        self.wall.bottom.is_finite() || self.wall.top.is_finite()
    }
}

const ALWAYS: [f64; 2] = [0.0, f64::INFINITY];

/// The history of each body, by its place in the population.
pub fn body_histories(population: &Population, ticks: &TickTimes) -> Vec<BodyHistory> {
    let empty = |id| BodyHistory { id: population.ids.name(id).into_owned(), states: Vec::new() };
    let standing = population.bodies.iter().map(|&body| BodyHistory {
        states: vec![BodyState { time: 0.0, change: Change::Placed, body, parts: None }],
        ..empty(body.id)
    });
    let mut histories: Vec<_> = standing.collect();
    for (place, parts) in &population.parts {
        histories[*place].states[0].parts = Some(parts.clone());
    }
    for step in &population.moves {
        if histories.len() <= step.place {
            histories.resize_with(step.place + 1, || empty(step.body.id));
        }
        if histories[step.place].states.is_empty() {
            histories[step.place] = empty(step.body.id);
        }
        let states = &mut histories[step.place].states;
        let time = ticks.millis_at(step.time);
        let kept = states.last().filter(|_| step.kind != MoveKind::Add);
        let parts = step.parts.clone().or_else(|| kept?.parts.clone());
        // Of several moves in one tick, only the outcome is ever seen.
        let earlier = states.pop_if(|state| state.time == time).map(|state| state.change);
        let change = match (step.kind, earlier) {
            (MoveKind::Remove, _) => Change::Gone,
            (MoveKind::Walk, None | Some(Change::Walked)) => Change::Walked,
            _ => Change::Placed,
        };
        states.push(BodyState { time, change, body: step.body, parts });
    }
    histories
}

/// The walls and doors that `is_wanted` picks, sorted by the library's id.
pub fn wall_records(
    walls: &Walls,
    ticks: &TickTimes,
    is_wanted: impl Fn(&Wall) -> bool,
) -> Vec<WallRecord> {
    let record = |wall: Wall| WallRecord { wall, name: walls.name(wall.id).into(), span: ALWAYS };
    let mut records: Vec<_> = walls.map.walls().filter(&is_wanted).map(record).collect();
    // The indexes of the doors that are shut, by id. A server may use an id again, or for several.
    let mut shut: HashMap<u64, Vec<usize>> = HashMap::new();
    for change in walls.door_changes.iter().filter(|change| is_wanted(&change.door)) {
        let time = if change.time.is_zero() { 0.0 } else { ticks.millis_at(change.time) };
        let same_id = shut.entry(change.door.id).or_default();
        if change.closes {
            same_id.push(records.len());
            records.push(WallRecord { span: [time, f64::INFINITY], ..record(change.door) });
        } else if let Some(at) = same_id.iter().position(|&it| records[it].wall == change.door) {
            records[same_id.swap_remove(at)].span[1] = time;
        }
    }
    records.sort_by_key(|record| record.wall.id);
    records
}
