//! A recording as JSON for the page. The viewer's `data.js` describes the fields.

use super::geometry::{Bounds, Point, distance};
use super::look::{Look, Motion};
use super::recording::{Finding, Life, Recording, Story};
use hitmask_tables::escape;
use serde::{Serialize, Serializer};
use std::collections::HashMap;

/// A page with more is slow to load and to paint. Bodies with a verdict are kept regardless.
const MOST_BODIES: usize = 100_000;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Page<'a> {
    axes: [&'a str; 2],
    tick_ms: f64,
    bounds: [f64; 4],
    bodies_left_out: usize,
    layers: Vec<String>,
    words: Vec<String>,
    paths: Vec<String>,
    skills: Vec<Skill>,
    bodies: Vec<Body>,
    casts: Vec<Cast>,
}

#[derive(Serialize)]
struct Skill {
    name: String,
    colour: &'static str,
    facts: Vec<String>,
    motion: Motion,
    front: Option<Front>,
}

#[derive(Serialize)]
struct Front {
    centre: Point,
    path: String,
}

#[derive(Serialize)]
struct Body {
    id: String,
    states: Vec<[Short; 7]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Cast {
    label: String,
    skill: usize,
    facts: Vec<String>,
    start: f64,
    launch: f64,
    end: f64,
    origin: Point,
    facing: Point,
    bounds: [f64; 4],
    outline: usize,
    footprint: usize,
    track: Vec<[Short; 4]>,
    hops: Vec<[f64; 5]>,
    hits: u64,
    lists_all_hits: bool,
    examined_all: bool,
    findings: Vec<Vec<Short>>,
    stays: Vec<[Short; 3]>,
}

/// A number in few digits: 3 for 3.0, and 0.1 for the `f32` nearest to it.
struct Short(f64);

impl Serialize for Short {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            value if value as i64 as f64 == value => serializer.serialize_i64(value as i64),
            value if f64::from(value as f32) == value => serializer.serialize_f32(value as f32),
            value => serializer.serialize_f64(value),
        }
    }
}

/// Numbers texts that come up often.
#[derive(Default)]
struct Glossary(HashMap<String, usize>);

impl Glossary {
    fn index(&mut self, text: String) -> usize {
        let next = self.0.len();
        *self.0.entry(text).or_insert(next)
    }

    fn texts(self) -> Vec<String> {
        let mut entries: Vec<_> = self.0.into_iter().collect();
        entries.sort_by_key(|&(_, index)| index);
        entries.into_iter().map(|(text, _)| text).collect()
    }
}

pub fn json(recording: &Recording) -> serde_json::Result<String> {
    let [mut layers, mut words, mut paths] = std::array::from_fn(|_| Glossary::default());
    let action = recording.action();
    let kept = kept_bodies(recording, action.centre());
    let bodies = kept.iter().map(|&index| body(&recording.bodies[index], recording, &mut layers));
    let casts = recording.casts.iter().map(|story| cast(story, &kept, &mut words, &mut paths));
    serde_json::to_string(&Page {
        axes: recording.axes,
        tick_ms: recording.tick,
        bounds: corners(action),
        bodies_left_out: recording.bodies.len() - kept.len(),
        skills: recording.looks.iter().map(skill).collect(),
        bodies: bodies.collect(),
        casts: casts.collect(),
        layers: layers.texts(),
        words: words.texts(),
        paths: paths.texts(),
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
    let front = look.front.as_ref().map(|front| {
        let path = front.at(1.0).moved(front.centre.map(|value| -value));
        Front { centre: front.centre, path: path.open_text(single) }
    });
    let (name, facts) = (printable(&look.name), all_printable(&look.facts));
    Skill { name, colour: look.colour, facts, motion: look.motion, front }
}

fn body(life: &Life, recording: &Recording, layers: &mut Glossary) -> Body {
    let states = life.states.iter().map(|state| {
        let names = recording.layer_names.get(&state.body.layers).map_or("", String::as_str);
        let ([x, y], layers) = (state.position(), layers.index(printable(names)) as f64);
        let (radius, elevation) = (state.body.radius.into(), state.body.elevation.into());
        [x, y, radius, elevation, layers, state.time, (state.change as u8).into()].map(Short)
    });
    Body { id: printable(&life.id), states: states.collect() }
}

fn cast(story: &Story, kept: &[usize], words: &mut Glossary, paths: &mut Glossary) -> Cast {
    let index = |body: usize| kept.partition_point(|&other| other < body) as f64;
    let finding = |finding: &Finding| {
        let Finding { body, time, count, span: [first, last], .. } = *finding;
        let (mark, words) = (finding.mark() as u8, words.index(finding.words()) as f64);
        let row = [index(body), mark.into(), words, time, count as f64, first, last];
        row.into_iter().take(if count == 1 { 4 } else { 7 }).map(Short).collect()
    };
    let track = story.track.iter().map(|at| {
        let [x, y, radius] = [at.point[0], at.point[1], at.radius].map(|it| f64::from(it as f32));
        [at.time, x, y, radius].map(Short)
    });
    let hops = story.hops.iter().map(|hop| {
        let [[x0, y0], [x1, y1]] = hop.ends;
        [hop.time, x0, y0, x1, y1]
    });
    Cast {
        label: printable(&story.label),
        skill: story.look,
        facts: all_printable(&story.facts),
        start: story.start,
        launch: story.launch,
        end: story.end,
        origin: story.frame.origin,
        facing: story.frame.facing,
        bounds: corners(story.bounds),
        outline: paths.index(story.outline.text(single)),
        footprint: paths.index(story.footprint.text(single)),
        track: track.collect(),
        hops: hops.collect(),
        hits: story.hits,
        lists_all_hits: story.lists_all_hits,
        examined_all: story.examined_all,
        findings: story.findings.iter().map(finding).collect(),
        stays: story
            .stays
            .iter()
            .map(|it| [index(it.body), it.span[0], it.span[1]].map(Short))
            .collect(),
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

/// As many digits as an `f32` has, without the dust that sines leave in place of 0.
fn single(value: f64) -> String {
    if value.abs() < 1e-9 { "0".into() } else { (value as f32).to_string() }
}
