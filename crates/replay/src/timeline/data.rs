//! A replay as the pictures need it. Times are in milliseconds.

use super::facts;
use super::flight::Flight;
use super::geometry::{Transform, bounding_box};
use super::mesh::{Level, MeshRecord};
use super::style::SkillStyle;
use super::summary::VerdictSummary;
use super::world::{BodyHistory, BodyState, WallRecord};
use crate::input::NameRegistry;
use crate::report::{blocking_wall, describe_exit, describe_verdict, wall_title};
use crate::time::TickTimes;
use hitmask::{ExitReason, Follow, Order, Verdict};
use kurbo::{Point, Rect};

pub struct Timeline {
    /// The names of the plane's axes.
    pub axes: [&'static str; 2],
    /// The usual length of a tick.
    pub tick: f64,
    pub ticks: TickTimes,
    /// One for each skill that was cast, or started by another.
    pub styles: Vec<SkillStyle>,
    pub bodies: Vec<BodyHistory>,
    /// The walls nearest to the action, and all that a cast refers to, sorted by the library's id.
    pub walls: Vec<WallRecord>,
    pub walls_left_out: usize,
    pub mesh: MeshRecord,
    pub casts: Vec<CastRecord>,
    pub(super) registry: NameRegistry,
}

impl Timeline {
    /// The box around the casts, or with none, around most of the crowd.
    pub fn action_bounds(&self) -> Rect {
        if let Some(bounds) = self.casts.iter().map(|it| it.bounds).reduce(|a, b| a.union(b)) {
            return bounds;
        }
        let [xs, ys] = [0, 1].map(|axis| {
            let places = self.bodies.iter().filter_map(|history| history.states.first());
            let mut values: Vec<_> =
                places.map(|state| f64::from(state.body.position[axis])).collect();
            values.sort_by(f64::total_cmp);
            values
        });
        let outliers = xs.len() / 20;
        let points = xs.into_iter().zip(ys).map(Point::from);
        bounding_box(points.rev().skip(outliers).rev().skip(outliers))
    }

    /// The index of the wall with this id of the library.
    pub fn wall_index(&self, id: u64) -> Option<usize> {
        self.walls.binary_search_by_key(&id, |record| record.wall.id).ok()
    }

    /// The index among the mesh's blockers of the triangle with this id of the library.
    pub fn blocker_index(&self, id: u64) -> Option<usize> {
        self.mesh.blockers.binary_search_by_key(&id, |record| record.triangle.id).ok()
    }

    /// "wall 7" or "triangle 9", for an id of the library.
    pub fn wall_title(&self, id: u64) -> String {
        match self.blocker_index(id) {
            Some(index) => wall_title(true, &self.mesh.blockers[index].name),
            None => wall_title(false, self.wall_index(id).map_or("", |it| &self.walls[it].name)),
        }
    }

    /// The level at which all casts are shown together: the median cast's, or else the median body's.
    pub fn level(&self) -> Level {
        let mut levels: Vec<_> = self.casts.iter().map(|cast| cast.level).collect();
        if levels.is_empty() {
            let bodies = self.bodies.iter().filter_map(|it| Some(it.states.first()?.body));
            levels.extend(
                bodies.map(|it| Level { floor: it.elevation, eye: it.elevation + it.height }),
            );
        }
        levels.sort_by(|a, b| a.floor.total_cmp(&b.floor));
        let median = levels.get(levels.len().saturating_sub(1) / 2);
        median.copied().unwrap_or(Level { floor: 0.0, eye: 0.0 })
    }

    /// The body's state at the time of a verdict. Its exact centre is in the summary.
    pub fn state_as_judged(&self, summary: &VerdictSummary) -> Option<&BodyState> {
        let history = &self.bodies[summary.body];
        history.at(summary.time, &self.ticks).map(|(_, state)| state).or(history.states.first())
    }

    /// For a rewound cast: where the body stood when the cast arrived, if that is not where it was
    /// judged.
    pub fn present_position(&self, cast: &CastRecord, summary: &VerdictSummary) -> Option<Point> {
        let now = Some(cast.start + cast.rewind)
            .filter(|_| cast.rewind > 0.0 && summary.absence.is_none());
        let tick_end = self.ticks.end_of(now.filter(|&now| summary.time < now)?);
        Some(self.bodies[summary.body].at(tick_end, &self.ticks)?.0).filter(|&at| at != summary.at)
    }

    /// Whether any of the skills depends on how bodies face.
    pub fn uses_facings(&self) -> bool {
        let mut specs = self.styles.iter().map(|style| &style.spec);
        specs.any(|spec| spec.approach_deg.is_some() || spec.follow == Some(Follow::Facing))
    }

    /// A body's layers, groups, values and height, in a few words each.
    pub fn facts_of_body(&self, state: &BodyState) -> Vec<String> {
        facts::of_body(&state.body, &self.registry)
    }

    /// A wall's id, layers, height and times, in a few words each.
    pub fn facts_of_wall(&self, record: &WallRecord) -> Vec<String> {
        facts::of_wall(record, &self.registry)
    }

    /// The verdict as a phrase.
    pub fn describe(&self, summary: &VerdictSummary) -> String {
        let spec = &self.styles[summary.style].spec;
        if let Some(reason) = summary.exit {
            return describe_exit(reason);
        }
        if let Some(absence) = summary.absence {
            return absence.to_string();
        }
        match summary.verdict {
            Verdict::Hit if summary.by_hop => "hit by a hop".into(),
            Verdict::BeyondCap if summary.by_hop => match spec.hop_order {
                None | Some(Order::Nearest) => "a hop chose a nearer body".into(),
                _ => "a hop chose another body".into(),
            },
            Verdict::Outside { .. } if summary.by_hop => format!("hop: {}", summary.verdict),
            verdict => describe_verdict(verdict, |id| self.wall_title(id)),
        }
    }
}

/// All that one row of the casts did.
pub struct CastRecord {
    pub label: String,
    /// An index into [`Timeline::styles`].
    pub style: usize,
    /// The cast's caster, target and filters, in words.
    pub facts: Vec<String>,
    /// The row's time, less the rewind.
    pub start: f64,
    pub rewind: f64,
    pub end: f64,
    /// The cast's position and facing.
    pub transform: Transform,
    pub level: Level,
    /// The cast's own shape, its copies and the skills that they start, in the order of launch.
    pub flights: Vec<Flight>,
    pub flights_left_out: usize,
    /// The bounds of the flights, of the cast's position, and of a target that is lost or hit from afar.
    pub bounds: Rect,
    pub hits: u64,
    pub lists_all_hits: bool,
    pub examined_all: bool,
    /// The hits, then the misses from the nearest on. One body's summaries are adjacent, the most
    /// informative first.
    pub summaries: Vec<VerdictSummary>,
    /// Sorted by body, and then by time.
    pub intervals: Vec<AuraInterval>,
    /// How many verdicts one body may get.
    pub(super) verdicts_per_body: f64,
    /// Whether each return of a body to an aura counts against the limit on listed hits.
    pub(super) has_exits: bool,
}

impl CastRecord {
    /// Each body's most informative summary.
    pub fn main_verdicts(&self) -> impl Iterator<Item = &VerdictSummary> {
        self.summaries.chunk_by(|a, b| a.body == b.body).map(|summaries| &summaries[0])
    }

    pub fn intervals_of(&self, body: usize) -> impl Iterator<Item = &AuraInterval> {
        let first = self.intervals.partition_point(|interval| interval.body < body);
        self.intervals[first..].iter().take_while(move |interval| interval.body == body)
    }

    /// When a body left its aura for good, if that was before the end.
    pub fn left_at(&self, body: usize) -> Option<f64> {
        Some(self.intervals_of(body).last()?.span[1]).filter(|&left| left < self.end)
    }

    /// The library's ids of the walls that the cast met, or that hid a body from it.
    pub fn referenced_walls(&self) -> impl Iterator<Item = u64> {
        let met = self.flights.iter().flat_map(|flight| &flight.impacts).map(|impact| impact.wall);
        met.chain(self.summaries.iter().filter_map(|it| blocking_wall(it.verdict)))
    }
}

/// The time that a body spent in an aura, from its hit to its exit.
#[derive(Clone, Copy)]
pub struct AuraInterval {
    pub body: usize,
    pub span: [f64; 2],
    pub exit: Option<ExitReason>,
}
