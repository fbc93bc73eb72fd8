//! A recording as JSON for the viewer, whose `data.js` describes the fields.

use super::compact::{Glossary, Row, Short, single, singles};
use super::figure::FINE;
use super::geometry::{Bounds, Point, distance};
use super::recording::{Recording, Story};
use super::{Barrier, Finding, Flight, Life, Look, Motion, State};
use hitmask_tables::escape;
use serde::Serialize;

/// A page with more is slow to load and to paint. Bodies with a verdict are kept regardless.
const MOST_BODIES: usize = 100_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Page<'a> {
    axes: [&'a str; 2],
    tick_ms: f64,
    bounds: [f64; 4],
    bodies_left_out: usize,
    walls_left_out: usize,
    skills: Vec<Skill>,
    bodies: Vec<Body>,
    walls: Vec<Wall>,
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
    states: Vec<Row<7, Build>>,
}

#[derive(Serialize)]
struct Build {
    facing: [Short; 2],
    parts: Vec<[Short; 3]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Wall {
    ends: [Short; 4],
    facts: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    span: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_partial: bool,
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
    origin: Point,
    facing: Point,
    bounds: [f64; 4],
    flights: Vec<Shape>,
    flights_left_out: usize,
    hits: u64,
    lists_all_hits: bool,
    examined_all: bool,
    findings: Vec<Row<4, Details>>,
    stays: Vec<[Short; 3]>,
}

#[derive(Serialize)]
struct Shape {
    skill: usize,
    end: f64,
    origin: [Short; 2],
    facing: [Short; 2],
    centre: Option<[Short; 2]>,
    footprint: usize,
    track: Vec<[Short; 7]>,
    hops: Vec<[Short; 6]>,
    impacts: Vec<[Short; 3]>,
}

#[derive(Default, PartialEq, Serialize)]
struct Details {
    #[serde(skip_serializing_if = "Option::is_none")]
    skill: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: Option<[Short; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<[Short; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    now: Option<[Short; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hidden: Option<(usize, Short, Short)>,
}

pub fn json(recording: &Recording) -> serde_json::Result<String> {
    let action = recording.action();
    let kept = kept_bodies(recording, action.centre());
    let [traits, words, paths] = std::array::from_fn(|_| Glossary::default());
    let minds_facings = recording.minds_facings();
    let mut writer = Writer { recording, kept: &kept, minds_facings, traits, words, paths };
    serde_json::to_string(&Page {
        axes: recording.axes,
        tick_ms: recording.tick,
        bounds: corners(action),
        bodies_left_out: recording.bodies.len() - kept.len(),
        walls_left_out: recording.walls_left_out,
        skills: recording.looks.iter().map(skill).collect(),
        bodies: kept.iter().map(|&index| writer.body(&recording.bodies[index])).collect(),
        walls: recording.walls.iter().map(|barrier| wall(barrier, recording)).collect(),
        casts: recording.casts.iter().map(|story| writer.cast(story)).collect(),
        traits: writer.traits.texts(),
        words: writer.words.texts(),
        paths: writer.paths.texts(),
    })
}

/// In rising order.
fn kept_bodies(recording: &Recording, centre: Point) -> Vec<usize> {
    let remoteness = |life: &Life| life.states.first().map(|it| distance(it.position(), centre));
    let mut ranks: Vec<_> = recording.bodies.iter().map(remoteness).collect();
    for finding in recording.casts.iter().flat_map(|story| &story.findings) {
        ranks[finding.body] = Some(-1.0);
    }
    let ranked = ranks.into_iter().enumerate().filter_map(|(body, rank)| Some((rank?, body)));
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.truncate(ranked.partition_point(|&(rank, _)| rank < 0.0).max(MOST_BODIES));
    let mut kept: Vec<_> = ranked.into_iter().map(|(_, body)| body).collect();
    kept.sort_unstable();
    kept
}

fn skill(look: &Look) -> Skill {
    let (name, facts) = (printable(&look.name), all_printable(&look.facts));
    Skill { name, colour: look.colour, facts, motion: look.motion }
}

fn wall(barrier: &Barrier, recording: &Recording) -> Wall {
    let [[x0, y0], [x1, y1]] = barrier.ends();
    Wall {
        ends: singles([x0, y0, x1, y1]),
        facts: printable(&recording.facts_of_wall(barrier).join(" · ")),
        span: barrier.is_door().then_some(barrier.span.map(|time| time.min(f64::MAX))),
        is_partial: barrier.is_partial(),
    }
}

struct Writer<'a> {
    recording: &'a Recording,
    kept: &'a [usize],
    minds_facings: bool,
    traits: Glossary,
    words: Glossary,
    paths: Glossary,
}

impl Writer<'_> {
    fn body(&mut self, life: &Life) -> Body {
        // Most moves change only the position.
        let mut last: Option<(hitmask::Body, usize)> = None;
        let states = life.states.iter().map(|state| {
            let mut unplaced = state.body;
            unplaced.position = [0.0; 2];
            let traits = match last {
                Some((body, traits)) if body == unplaced => traits,
                _ => self.traits.index(printable(&self.recording.facts_of(state).join(" · "))),
            };
            last = Some((unplaced, traits));
            let ([x, y], change) = (state.position(), (state.change as u8).into());
            let (radius, elevation) = (state.body.radius.into(), state.body.elevation.into());
            Row([x, y, radius, elevation, traits as f64, state.time, change], self.build(state))
        });
        Body { id: printable(&life.id), states: states.collect() }
    }

    fn build(&self, state: &State) -> Option<Build> {
        let parts = state.parts().map(|([x, y], radius)| singles([x, y, radius]));
        (self.minds_facings || state.has_a_front())
            .then(|| Build { facing: singles(state.facing()), parts: parts.collect() })
    }

    fn index(&self, body: usize) -> f64 {
        self.kept.partition_point(|&other| other < body) as f64
    }

    fn cast(&mut self, story: &Story) -> Cast {
        let stays = story.stays.iter().map(|it| [self.index(it.body), it.span[0], it.span[1]]);
        Cast {
            stays: stays.map(|stay| stay.map(|it| Short(it.min(f64::MAX)))).collect(),
            label: printable(&story.label),
            skill: story.look,
            facts: all_printable(&story.facts),
            start: story.start,
            rewind_ms: story.rewind,
            end: story.end,
            origin: story.frame.origin,
            facing: story.frame.facing,
            bounds: corners(story.bounds),
            flights: story.flights.iter().map(|flight| self.shape(flight)).collect(),
            flights_left_out: story.flights_left_out,
            hits: story.hits,
            lists_all_hits: story.lists_all_hits,
            examined_all: story.examined_all,
            findings: story.findings.iter().map(|finding| self.finding(story, finding)).collect(),
        }
    }

    fn finding(&mut self, story: &Story, finding: &Finding) -> Row<4, Details> {
        let (recording, &Finding { body, look, time, count, span, from, .. }) =
            (self.recording, finding);
        let wall = finding.wall().and_then(|id| recording.wall(id));
        let details = Details {
            skill: (look != story.look).then_some(look),
            repeats: (count > 1).then(|| [count as f64, span[0], span[1]].map(Short)),
            at: (recording.bodies[body].states.len() > 1).then(|| singles(finding.at)),
            now: recording.present_place(story, finding).map(singles),
            hidden: wall.zip(from).map(|(wall, [x, y])| (wall, Short(x), Short(y))),
        };
        let words = self.words.index(printable(&recording.words(finding))) as f64;
        let row = [self.index(body), (finding.mark() as u8).into(), words, time];
        Row(row, Some(details).filter(|details| *details != Details::default()))
    }

    fn shape(&mut self, flight: &Flight) -> Shape {
        let (centre, mut edge) = flight.figure.round(FINE).unzip();
        let mut last: Option<(f64, usize)> = None;
        let track = flight.track.iter().map(|at| {
            let outline = match last {
                Some((aim, outline)) if aim == at.aim => outline,
                _ if !flight.is_launched => self.paths.index(String::new()),
                _ => {
                    let path = edge.take().unwrap_or_else(|| flight.figure.whole(at.aim, FINE));
                    self.paths.index(path.text(single))
                }
            };
            last = Some((at.aim, outline));
            let [x, y, turn, scale, radius] =
                singles([at.point[0], at.point[1], at.turn, at.scale, at.radius]);
            [Short(at.time), x, y, turn, scale, radius, Short(outline as f64)]
        });
        let hops = flight.hops.iter().map(|hop| {
            let [[x0, y0], [x1, y1]] = hop.ends;
            [hop.span[0], hop.span[1], x0, y0, x1, y1].map(Short)
        });
        let impacts = flight.impacts.iter().map(|it| [it.time, it.point[0], it.point[1]]);
        Shape {
            skill: flight.look,
            end: flight.end,
            origin: singles(flight.frame.origin),
            facing: singles(flight.frame.facing),
            centre: centre.map(singles),
            track: track.collect(),
            footprint: self.paths.index(flight.footprint.text(single)),
            hops: hops.collect(),
            impacts: impacts.map(|impact| impact.map(Short)).collect(),
        }
    }
}

fn corners(Bounds { min, max }: Bounds) -> [f64; 4] {
    [min[0], min[1], max[0], max[1]]
}

fn printable(text: &str) -> String {
    escape(text).into_owned()
}

fn all_printable(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| printable(text)).collect()
}
