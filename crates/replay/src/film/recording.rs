//! A replay as the pictures need it. Times are in milliseconds.

use super::geometry::{Bounds, Frame, Path, Point, between};
use super::look::Look;
use super::track::Waypoint;
use hitmask::{Body, Layers, Verdict};
use std::collections::HashMap;

pub struct Recording {
    /// The names of the plane's axes.
    pub axes: [&'static str; 2],
    pub tick: f64,
    /// Of the skills that were cast.
    pub looks: Vec<Look>,
    pub bodies: Vec<Life>,
    /// Of each set of layers that a body had.
    pub layer_names: HashMap<Layers, String>,
    pub casts: Vec<Story>,
}

impl Recording {
    /// The box around the casts, or with none, around most of the crowd.
    pub fn action(&self) -> Bounds {
        if !self.casts.is_empty() {
            return Bounds::around(self.casts.iter().flat_map(|it| [it.bounds.min, it.bounds.max]));
        }
        let [xs, ys] = [0, 1].map(|axis| {
            let places = self.bodies.iter().filter_map(|life| life.states.first());
            let mut values: Vec<_> = places.map(|state| state.position()[axis]).collect();
            values.sort_by(f64::total_cmp);
            values
        });
        let strays = xs.len() / 20;
        Bounds::around(
            xs.into_iter().zip(ys).map(Point::from).rev().skip(strays).rev().skip(strays),
        )
    }

    /// Where a body stood when the engine gave a verdict. A still shape sees the end of the tick.
    pub fn place_as_judged(&self, story: &Story, finding: &Finding) -> Option<(Point, f64)> {
        let sees_walks = self.looks[story.look].motion.sweeps();
        let tick_end = (finding.time / self.tick).ceil() * self.tick;
        self.bodies[finding.body].place(if sees_walks { finding.time } else { tick_end }, self.tick)
    }
}

pub struct Life {
    pub id: String,
    pub states: Vec<State>,
}

impl Life {
    /// The centre and radius. A change takes up the tick that ends at its time.
    pub fn place(&self, time: f64, tick: f64) -> Option<(Point, f64)> {
        let known = &self.states[..self.states.partition_point(|state| state.time - tick < time)];
        let state = known.last()?;
        let centre = match known {
            [.., before, _] if state.change == Change::Walked && time < state.time => {
                between(state.position(), before.position(), (state.time - time) / tick)
            }
            _ => state.position(),
        };
        Some((centre, state.body.radius.into()))
    }
}

/// A body from the tick at `time` on.
#[derive(Clone, Copy)]
pub struct State {
    pub time: f64,
    pub change: Change,
    pub body: Body,
}

impl State {
    pub fn position(&self) -> Point {
        self.body.position.map(f64::from)
    }
}

/// The page knows these by number.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    Placed,
    Walked,
    Gone,
}

/// What became of one cast.
pub struct Story {
    pub label: String,
    /// An index into [`Recording::looks`].
    pub look: usize,
    /// Its caster, target and filters, in words.
    pub facts: Vec<String>,
    pub start: f64,
    pub launch: f64,
    pub end: f64,
    pub frame: Frame,
    /// In the cast's frame, as are the footprint and the track.
    pub outline: Path,
    /// All the ground that the shape covered.
    pub footprint: Path,
    pub track: Vec<Waypoint>,
    pub hops: Vec<Hop>,
    /// Around all of the above, in the world.
    pub bounds: Bounds,
    pub hits: u64,
    pub lists_all_hits: bool,
    pub examined_all: bool,
    /// The hits, then the misses from the nearest on. A body's findings stand together, the most
    /// telling first.
    pub findings: Vec<Finding>,
    /// Of an aura: by body, and then by time.
    pub stays: Vec<Stay>,
}

impl Story {
    /// Each body's most telling finding.
    pub fn headlines(&self) -> impl Iterator<Item = &Finding> {
        self.findings.chunk_by(|a, b| a.body == b.body).map(|findings| &findings[0])
    }

    pub fn stays_of(&self, body: usize) -> impl Iterator<Item = &Stay> {
        let first = self.stays.partition_point(|stay| stay.body < body);
        self.stays[first..].iter().take_while(move |stay| stay.body == body)
    }
}

#[derive(Clone, Copy)]
pub struct Hop {
    pub time: f64,
    pub ends: [Point; 2],
}

/// The time from a body's hit to its exit.
#[derive(Clone, Copy)]
pub struct Stay {
    pub body: usize,
    pub span: [f64; 2],
}

/// One kind of verdict of the engine on one body, however often it was given.
#[derive(Clone, Copy)]
pub struct Finding {
    /// An index into [`Recording::bodies`].
    pub body: usize,
    /// The first, or of those that measure a miss, the closest.
    pub verdict: Verdict,
    /// When that one was given.
    pub time: f64,
    /// Whether a hop gave it, not the shape.
    pub by_hop: bool,
    /// Whether it tells not of hits, but of the exits that ended them.
    pub is_exit: bool,
    pub count: u64,
    pub span: [f64; 2],
    /// Roughly how far the body stood from the cast's ground. It only orders the misses.
    pub remoteness: f64,
}

impl Finding {
    pub fn mark(&self) -> Mark {
        match self.verdict {
            Verdict::Hit if self.is_exit => Mark::Left,
            Verdict::Hit => Mark::Hit,
            Verdict::BeyondCap => Mark::Capped,
            Verdict::Outside { .. } => Mark::Outside,
            Verdict::Caster => Mark::Caster,
            _ => Mark::RuledOut,
        }
    }

    /// The engine's words.
    pub fn words(&self) -> String {
        match self.verdict {
            Verdict::Hit if self.is_exit => "exit".into(),
            Verdict::Hit if self.by_hop => "hit by a hop".into(),
            Verdict::BeyondCap if self.by_hop => "a hop chose a nearer body".into(),
            Verdict::Outside { .. } if self.by_hop => format!("hop: {}", self.verdict),
            verdict => verdict.to_string(),
        }
    }
}

/// How a body is drawn, the most telling first. The page knows these by number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Hit,
    Left,
    Capped,
    Outside,
    RuledOut,
    Caster,
    Unexamined,
}
