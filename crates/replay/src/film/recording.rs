//! A replay as the pictures need it. Times are in milliseconds.

use super::facts;
use super::finding::Finding;
use super::flight::Flight;
use super::geometry::{Bounds, Frame, Point};
use super::look::Look;
use super::scenery::{Barrier, Life, State};
use crate::input::Vocabulary;
use crate::report::hidden_by;
use hitmask::{ExitReason, Follow, Order, Verdict};

pub struct Recording {
    /// The names of the plane's axes.
    pub axes: [&'static str; 2],
    pub tick: f64,
    /// Of the skills that were cast, and those that they start.
    pub looks: Vec<Look>,
    pub bodies: Vec<Life>,
    /// By the library's id: those nearest to the action, and all that a cast names.
    pub walls: Vec<Barrier>,
    pub walls_left_out: usize,
    pub casts: Vec<Story>,
    pub(super) vocabulary: Vocabulary,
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

    /// The index of the wall with this id of the library.
    pub fn wall(&self, id: u64) -> Option<usize> {
        self.walls.binary_search_by_key(&id, |barrier| barrier.wall.id).ok()
    }

    /// A body as it was for a verdict, but for its centre, which the finding has.
    pub fn state_as_judged(&self, finding: &Finding) -> Option<&State> {
        let life = &self.bodies[finding.body];
        life.at(finding.time, self.tick).map(|(_, state)| state).or(life.states.first())
    }

    /// Where a body stood when a cast came in that judged it in the past, if that is elsewhere.
    pub fn present_place(&self, story: &Story, finding: &Finding) -> Option<Point> {
        let now = Some(story.start + story.rewind).filter(|_| story.rewind > 0.0);
        let tick_end = (now.filter(|&now| finding.time < now)? / self.tick).ceil() * self.tick;
        Some(self.bodies[finding.body].at(tick_end, self.tick)?.0).filter(|&at| at != finding.at)
    }

    /// Whether a skill here looks at how bodies face.
    pub fn minds_facings(&self) -> bool {
        let mut specs = self.looks.iter().map(|look| &look.spec);
        specs.any(|spec| spec.approach_deg.is_some() || spec.follow == Some(Follow::Facing))
    }

    /// A body's layers, groups, values and height, in a few words each.
    pub fn facts_of(&self, state: &State) -> Vec<String> {
        facts::of_body(&state.body, &self.vocabulary)
    }

    /// A wall's id, layers, height and times, in a few words each.
    pub fn facts_of_wall(&self, barrier: &Barrier) -> Vec<String> {
        facts::of_wall(barrier, &self.vocabulary)
    }

    /// The engine's words.
    pub fn words(&self, finding: &Finding) -> String {
        let spec = &self.looks[finding.look].spec;
        if let Some(reason) = finding.exit {
            return format!("exit: {reason}");
        }
        match finding.verdict {
            Verdict::Hit if finding.by_hop => "hit by a hop".into(),
            Verdict::BeyondCap if finding.by_hop => match spec.hop_order {
                None | Some(Order::Nearest) => "a hop chose a nearer body".into(),
                _ => "a hop chose another body".into(),
            },
            Verdict::Outside { .. } if finding.by_hop => format!("hop: {}", finding.verdict),
            verdict => match finding.wall().and_then(|id| self.wall(id)) {
                Some(wall) => hidden_by(&self.walls[wall].name),
                None => verdict.to_string(),
            },
        }
    }
}

/// What became of one row of the casts.
pub struct Story {
    pub label: String,
    /// An index into [`Recording::looks`].
    pub look: usize,
    /// Its caster, target and filters, in words.
    pub facts: Vec<String>,
    /// The row's time, less the rewind.
    pub start: f64,
    pub rewind: f64,
    pub end: f64,
    /// Where it was cast from, and toward.
    pub frame: Frame,
    /// Its own, its copies' and those of the skills that they start, by their launches.
    pub flights: Vec<Flight>,
    pub flights_left_out: usize,
    /// Around all of the above.
    pub bounds: Bounds,
    pub hits: u64,
    pub lists_all_hits: bool,
    pub examined_all: bool,
    /// The hits, then the misses from the nearest on. A body's findings stand together, the most
    /// telling first.
    pub findings: Vec<Finding>,
    /// Of auras: by body, and then by time.
    pub stays: Vec<Stay>,
    /// How many verdicts a body may get.
    pub(super) rounds: f64,
    /// Whether a body's every return counts against the room for hits.
    pub(super) has_exits: bool,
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

    /// When a body left its aura for good, if that was before the end.
    pub fn left_at(&self, body: usize) -> Option<f64> {
        Some(self.stays_of(body).last()?.span[1]).filter(|&left| left < self.end)
    }

    /// The library's ids of the walls that it met, or that hid a body from it.
    pub fn named_walls(&self) -> impl Iterator<Item = u64> {
        let met = self.flights.iter().flat_map(|flight| &flight.impacts).map(|impact| impact.wall);
        met.chain(self.findings.iter().filter_map(Finding::wall))
    }
}

/// The time from a body's hit to its exit.
#[derive(Clone, Copy)]
pub struct Stay {
    pub body: usize,
    pub span: [f64; 2],
    pub exit: Option<ExitReason>,
}
