//! A timeline as JSON for the viewer. `web/viewer/data.js` describes the fields.

use super::compact::{Compact, Row, compact_f32s, f32_text};
use super::data::{CastRecord, Timeline};
use super::facts;
use super::flight::Flight;
use super::geometry::midpoint;
use super::mesh::{self, MeshRecord, TriangleRecord};
use super::outliner::OUTLINE_TOLERANCE;
use super::style::{Motion, SkillStyle};
use super::summary::VerdictSummary;
use super::world::{BodyHistory, BodyState, WallRecord};
use crate::report::blocking_wall;
use hitmask_tables::escape;
use indexmap::IndexSet;
use kurbo::{Line, Point, Rect};
use serde::Serialize;

/// A page with more bodies is slow to load and to paint. Bodies with a verdict are kept regardless.
const MAX_BODIES: usize = 100_000;
/// With more, the viewer takes the ticks for even.
const MAX_TICK_TIMES: usize = 100_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Page<'a> {
    axes: [&'a str; 2],
    tick_ms: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tick_times: Vec<Compact>,
    bounds: [f64; 4],
    bodies_left_out: usize,
    walls_left_out: usize,
    skills: Vec<Skill>,
    bodies: Vec<Body>,
    walls: Vec<Wall>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mesh: Option<Mesh>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    blockers: Vec<Blocker>,
    casts: Vec<Cast>,
    traits: Vec<String>,
    words: Vec<String>,
    paths: Vec<String>,
}

#[derive(Serialize)]
struct Skill {
    name: String,
    colour: &'static str,
    facts: Vec<String>,
    motion: Motion,
}

#[derive(Serialize)]
struct Body {
    id: String,
    states: Vec<Row<7, FacingAndParts>>,
}

#[derive(Serialize)]
struct FacingAndParts {
    facing: [Compact; 2],
    parts: Vec<[Compact; 3]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Wall {
    ends: [Compact; 4],
    facts: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    span: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_partial: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Mesh {
    vertices: Vec<[Compact; 3]>,
    faces: Vec<[usize; 3]>,
    left_out: usize,
}

#[derive(Serialize)]
struct Blocker {
    corners: [[Compact; 2]; 3],
    facts: String,
}

#[derive(Serialize)]
struct Level {
    floor: Compact,
    tops: [Compact; 4],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Cast {
    label: String,
    skill: usize,
    facts: Vec<String>,
    start: f64,
    rewind_ms: f64,
    end: f64,
    origin: (f64, f64),
    facing: (f64, f64),
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<Level>,
    bounds: [f64; 4],
    flights: Vec<Shape>,
    flights_left_out: usize,
    hits: u64,
    lists_all_hits: bool,
    examined_all: bool,
    findings: Vec<Row<4, Details>>,
    stays: Vec<[Compact; 3]>,
}

#[derive(Serialize)]
struct Shape {
    skill: usize,
    end: f64,
    origin: [Compact; 2],
    facing: [Compact; 2],
    centre: Option<[Compact; 2]>,
    footprint: usize,
    track: Vec<[Compact; 7]>,
    hops: Vec<[Compact; 6]>,
    impacts: Vec<[Compact; 3]>,
}

#[derive(Default, PartialEq, Serialize)]
struct Details {
    #[serde(skip_serializing_if = "Option::is_none")]
    skill: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: Option<[Compact; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<[Compact; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    now: Option<[Compact; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden: Option<(usize, Compact, Compact)>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    absent: bool,
}

pub fn json(timeline: &Timeline) -> serde_json::Result<String> {
    let bounds = timeline.action_bounds();
    let kept = kept_bodies(timeline, midpoint(bounds));
    let mut writer = Writer {
        timeline,
        kept: &kept,
        uses_facings: timeline.uses_facings(),
        body_facts: IndexSet::new(),
        phrases: IndexSet::new(),
        paths: IndexSet::new(),
    };
    serde_json::to_string(&Page {
        axes: timeline.axes,
        tick_ms: timeline.tick,
        tick_times: Some(timeline.ticks.uneven())
            .filter(|it| it.len() <= MAX_TICK_TIMES)
            .into_iter()
            .flatten()
            .map(Compact)
            .collect(),
        bounds: corners(bounds),
        bodies_left_out: timeline.bodies.len() - kept.len(),
        walls_left_out: timeline.walls_left_out,
        skills: timeline.styles.iter().map(skill).collect(),
        bodies: kept.iter().map(|&index| writer.body(&timeline.bodies[index])).collect(),
        walls: timeline.walls.iter().map(|record| wall(record, timeline)).collect(),
        mesh: (has_mesh(timeline) && !timeline.mesh.is_known).then(|| indexed(&timeline.mesh)),
        level: has_mesh(timeline).then(|| level(timeline.level())),
        blockers: timeline.mesh.blockers.iter().map(|record| blocker(record, timeline)).collect(),
        casts: timeline.casts.iter().map(|cast| writer.cast(cast)).collect(),
        traits: Vec::from_iter(writer.body_facts),
        words: Vec::from_iter(writer.phrases),
        paths: Vec::from_iter(writer.paths),
    })
}

/// The sorted indexes of the bodies with a verdict, and of the others that start nearest to
/// `centre`.
fn kept_bodies(timeline: &Timeline, centre: Point) -> Vec<usize> {
    let distance =
        |body: &BodyHistory| body.states.first().map(|it| it.position().distance(centre));
    let mut ranks: Vec<_> = timeline.bodies.iter().map(distance).collect();
    for summary in timeline.casts.iter().flat_map(|cast| &cast.summaries) {
        ranks[summary.body] = Some(-1.0);
    }
    let ranked = ranks.into_iter().enumerate().filter_map(|(body, rank)| Some((rank?, body)));
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.truncate(ranked.partition_point(|&(rank, _)| rank < 0.0).max(MAX_BODIES));
    let mut kept: Vec<_> = ranked.into_iter().map(|(_, body)| body).collect();
    kept.sort_unstable();
    kept
}

fn skill(style: &SkillStyle) -> Skill {
    Skill {
        name: escaped(&style.name),
        colour: style.colour,
        facts: all_escaped(&style.facts),
        motion: style.motion,
    }
}

fn wall(record: &WallRecord, timeline: &Timeline) -> Wall {
    let Line { p0, p1 } = record.segment();
    Wall {
        ends: compact_f32s([p0.x, p0.y, p1.x, p1.y]),
        facts: escaped(&timeline.facts_of_wall(record).join(" · ")),
        span: record.is_door().then_some(record.span.map(|time| time.min(f64::MAX))),
        is_partial: record.is_partial(),
    }
}

fn blocker(record: &TriangleRecord, timeline: &Timeline) -> Blocker {
    let facts = facts::of_triangle(record, &timeline.registry);
    Blocker { corners: record.outline().map(xy), facts: escaped(&facts.join(" · ")) }
}

fn has_mesh(timeline: &Timeline) -> bool {
    !timeline.mesh.triangles.is_empty()
}

fn indexed(mesh: &MeshRecord) -> Mesh {
    let mut vertices = IndexSet::new();
    let mut index = |corner: [f32; 3]| vertices.insert_full(corner.map(f32::to_bits)).0;
    let faces = mesh.triangles.iter().map(|corners| corners.map(&mut index)).collect();
    let vertices = vertices.iter().map(|bits| bits.map(|it| Compact(f32::from_bits(it).into())));
    Mesh { vertices: vertices.collect(), faces, left_out: mesh.left_out }
}

fn level(level: mesh::Level) -> Level {
    Level { floor: Compact(level.floor.into()), tops: level.tops().map(|it| Compact(it.into())) }
}

/// Strings that recur are written once, and referred to by their index in one of three sets.
struct Writer<'a> {
    timeline: &'a Timeline,
    kept: &'a [usize],
    uses_facings: bool,
    body_facts: IndexSet<String>,
    phrases: IndexSet<String>,
    paths: IndexSet<String>,
}

impl Writer<'_> {
    fn body(&mut self, history: &BodyHistory) -> Body {
        // Most moves change only the position, so the previous state's facts are reused.
        let mut last: Option<(hitmask::Body, usize)> = None;
        let states = history.states.iter().map(|state| {
            let mut unplaced = state.body;
            unplaced.position = [0.0; 2];
            let facts = match last {
                Some((body, facts)) if body == unplaced => facts,
                _ => {
                    let text = escaped(&self.timeline.facts_of_body(state).join(" · "));
                    self.body_facts.insert_full(text).0
                }
            };
            last = Some((unplaced, facts));
            let Point { x, y } = state.position();
            let [radius, elevation] = [state.body.radius, state.body.elevation].map(f64::from);
            let change = (state.change as u8).into();
            let numbers = [x, y, radius, elevation, facts as f64, state.time, change];
            Row(numbers, self.facing_and_parts(state))
        });
        Body { id: escaped(&history.id), states: states.collect() }
    }

    fn facing_and_parts(&self, state: &BodyState) -> Option<FacingAndParts> {
        let parts =
            state.parts().map(|(offset, radius)| compact_f32s([offset.x, offset.y, radius]));
        (self.uses_facings || state.has_a_front())
            .then(|| FacingAndParts { facing: xy(state.facing()), parts: parts.collect() })
    }

    /// A body's index among those that are kept.
    fn index(&self, body: usize) -> f64 {
        self.kept.partition_point(|&other| other < body) as f64
    }

    fn cast(&mut self, cast: &CastRecord) -> Cast {
        let stays = cast.intervals.iter().map(|it| [self.index(it.body), it.span[0], it.span[1]]);
        Cast {
            stays: stays.map(|stay| stay.map(|it| Compact(it.min(f64::MAX)))).collect(),
            label: escaped(&cast.label),
            skill: cast.style,
            facts: all_escaped(&cast.facts),
            start: cast.start,
            rewind_ms: cast.rewind,
            end: cast.end,
            origin: cast.transform.origin.into(),
            facing: cast.transform.facing.into(),
            level: has_mesh(self.timeline).then(|| level(cast.level)),
            bounds: corners(cast.bounds),
            flights: cast.flights.iter().map(|flight| self.shape(flight)).collect(),
            flights_left_out: cast.flights_left_out,
            hits: cast.hits,
            lists_all_hits: cast.lists_all_hits,
            examined_all: cast.examined_all,
            findings: cast.summaries.iter().map(|summary| self.summary(cast, summary)).collect(),
        }
    }

    fn summary(&mut self, cast: &CastRecord, summary: &VerdictSummary) -> Row<4, Details> {
        let timeline = self.timeline;
        let &VerdictSummary { body, style, time, count, span, from, .. } = summary;
        let wall = blocking_wall(summary.verdict).and_then(|id| {
            let triangle = || Some(timeline.walls.len() + timeline.blocker_index(id)?);
            timeline.wall_index(id).or_else(triangle)
        });
        let details = Details {
            skill: (style != cast.style).then_some(style),
            repeats: (count > 1).then(|| [count as f64, span[0], span[1]].map(Compact)),
            at: (timeline.bodies[body].states.len() > 1).then(|| xy(summary.at)),
            now: timeline.present_position(cast, summary).map(xy),
            hidden: wall.zip(from).map(|(wall, from)| (wall, Compact(from.x), Compact(from.y))),
            absent: summary.absence.is_some(),
        };
        let (phrase, _) = self.phrases.insert_full(escaped(&timeline.describe(summary)));
        let numbers = [self.index(body), (summary.mark() as u8).into(), phrase as f64, time];
        Row(numbers, Some(details).filter(|details| *details != Details::default()))
    }

    fn shape(&mut self, flight: &Flight) -> Shape {
        let (centre, mut edge) = flight.outliner.unit_edge(OUTLINE_TOLERANCE).unzip();
        let mut last: Option<(f64, usize)> = None;
        let track = flight.track.iter().map(|at| {
            let outline = match last {
                Some((aim, outline)) if aim == at.aim => outline,
                _ if !flight.is_launched => self.paths.insert_full(String::new()).0,
                _ => {
                    let local = || flight.outliner.local(at.aim, OUTLINE_TOLERANCE);
                    self.paths.insert_full(edge.take().unwrap_or_else(local).to_svg(f32_text)).0
                }
            };
            last = Some((at.aim, outline));
            let [x, y, angle, scale, radius] =
                compact_f32s([at.point.x, at.point.y, at.angle, at.scale, at.radius]);
            [Compact(at.time), x, y, angle, scale, radius, Compact(outline as f64)]
        });
        let hops = flight.hops.iter().map(|hop| {
            let [from, to] = hop.ends;
            [hop.span[0], hop.span[1], from.x, from.y, to.x, to.y].map(Compact)
        });
        let impacts =
            flight.impacts.iter().map(|it| [it.time, it.point.x, it.point.y].map(Compact));
        Shape {
            skill: flight.style,
            end: flight.end,
            origin: xy(flight.transform.origin),
            facing: xy(flight.transform.facing),
            centre: centre.map(xy),
            track: track.collect(),
            footprint: self.paths.insert_full(flight.footprint.to_svg(f32_text)).0,
            hops: hops.collect(),
            impacts: impacts.collect(),
        }
    }
}

fn xy(point: impl Into<(f64, f64)>) -> [Compact; 2] {
    compact_f32s(point.into().into())
}

fn corners(Rect { x0, y0, x1, y1 }: Rect) -> [f64; 4] {
    [x0, y0, x1, y1]
}

fn escaped(text: &str) -> String {
    escape(text).into_owned()
}

fn all_escaped(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| escaped(text)).collect()
}
