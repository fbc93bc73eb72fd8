//! All that the page shows of a scene. `web/playground/scene.js` describes the fields.

use crate::casts::aim_of;
use crate::dials::{self, Dial};
use crate::edit::Thing;
use crate::handles::{self, Handle};
use crate::limits;
use crate::plane::Point;
use crate::scene::Scene;
use crate::sheet::Sheet;
use crate::walk::Walk;
use anyhow::Result;
use hitmask::SkillSet;
use hitmask_replay::Warnings;
use hitmask_replay::film::{self, Recording};
use hitmask_replay::input::Inputs;
use hitmask_replay::play::{PlainHost, Settings};
use hitmask_replay::time::from_millis;
use hitmask_tables::escape;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

/// Up to so many pairs of a cast and a body, even a hurried picture explains the misses.
const FEW_PAIRS: usize = 600;

/// What the user is looking at.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct View {
    /// The row of the cast whose skill is being edited.
    pub cast: usize,
    pub selection: Option<Thing>,
    /// During a drag, the hits of a large scene come without the verdicts on the others.
    pub is_hurried: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    /// For the viewer, but of a stroller it has only the start.
    recording: Box<RawValue>,
    explains_misses: bool,
    walk: Walk,
    /// The ids of the bodies that the recording does not write as they are, by place.
    true_ids: BTreeMap<usize, String>,
    casts: Vec<Pin>,
    cast: Option<usize>,
    walls: Vec<[Point; 2]>,
    skills: Vec<Choice>,
    dials: Vec<Dial>,
    handles: Vec<Handle>,
    lines: Option<[usize; 2]>,
    /// The selection's row.
    cells: Vec<(String, String)>,
    warnings: Vec<String>,
}

/// Where a cast can be taken hold of.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Pin {
    skill: String,
    at: Point,
    aim: Point,
    has_aim: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Choice {
    name: String,
    is_started_by_another: bool,
}

impl Picture {
    pub fn new(scene: &Scene, view: &View) -> Result<Self> {
        let (mut warnings, settings) = (Warnings::default(), scene.setup.settings()?);
        let mut inputs = scene.load(&mut warnings)?;
        let pairs = inputs.casts.len() * inputs.population.bodies.len();
        let explains_misses = !view.is_hurried || pairs <= FEW_PAIRS;
        let walk =
            if scene.setup.walks { Walk::plan(&inputs, settings.tick) } else { Walk::default() };
        let recording = record(&mut inputs, &settings, &walk, explains_misses, &mut warnings)?;
        let json = film::json(&recording)?;
        limits::check("bytes of verdicts and moves", json.len(), limits::PICTURE_BYTES)?;
        let ids = recording.bodies.into_iter().map(|life| life.id).enumerate();

        let (set, _) = scene.skill_set()?;
        let cast = inputs.casts.len().checked_sub(1).map(|last| view.cast.min(last));
        let written =
            cast.and_then(|row| dials::of_skill(&scene.skills, &set, &inputs.skill_of(row).name));
        let (dials, lines) =
            written.map_or((Vec::new(), None), |(dials, lines)| (dials, Some(lines)));
        Ok(Self {
            recording: RawValue::from_string(json)?,
            explains_misses,
            walk,
            true_ids: ids.filter(|(_, id)| escape(id) != *id).collect(),
            casts: (0..inputs.casts.len()).map(|row| pin(row, &inputs)).collect(),
            cast,
            walls: walls(scene)?,
            skills: choices(&set),
            handles: cast.map(|row| handles::of_cast(row, &inputs, &dials)).unwrap_or_default(),
            dials,
            lines,
            cells: view.selection.as_ref().map_or(Ok(Vec::new()), |thing| cells(thing, scene))?,
            warnings: warnings.lines().to_vec(),
        })
    }

    /// Those that `hitmask run` gives for the scene's files.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// Steps after the last cast has ended change no verdict, and are most of a walk. So the strollers
/// first stand still, and then walk for as long as the casts turn out to last.
fn record(
    inputs: &mut Inputs,
    settings: &Settings,
    walk: &Walk,
    explains_misses: bool,
    warnings: &mut Warnings,
) -> Result<Recording> {
    let casts: Vec<_> = (0..inputs.casts.len()).collect();
    let own_moves = inputs.population.moves.clone();
    let (mut walked, mut is_last) = (Duration::ZERO, walk.strollers.is_empty());
    loop {
        inputs.population.moves = [&own_moves[..], &walk.moves(inputs, walked)].concat();
        inputs.population.moves.sort_by_key(|step| step.time);
        let mut heard = Warnings::default();
        let record = if is_last && explains_misses { film::record } else { film::record_hits };
        let mut recording = record(inputs, settings, &PlainHost, &casts, &mut heard)?;
        let end = recording.casts.iter().map(|story| story.end).fold(0.0, f64::max);
        let needed =
            from_millis(end).map_or(walk.lasts(), |end| (end + settings.tick).min(walk.lasts()));
        if is_last && (walked >= needed || walk.strollers.is_empty()) {
            heard.lines().iter().for_each(|line| warnings.push(line));
            walk.strollers
                .iter()
                .for_each(|&(place, ..)| recording.bodies[place].states.truncate(1));
            return Ok(recording);
        }
        walked = if is_last { walk.lasts() } else { needed + 4 * settings.tick };
        is_last = true;
    }
}

fn pin(row: usize, inputs: &Inputs) -> Pin {
    let cast = &inputs.casts[row];
    Pin {
        skill: inputs.skill_of(row).name.clone(),
        at: cast.position.map(f64::from),
        aim: aim_of(cast, inputs),
        has_aim: cast.toward.is_some(),
    }
}

fn walls(scene: &Scene) -> Result<Vec<[Point; 2]>> {
    let (walls, ends) = (Sheet::parse(&scene.walls)?, scene.setup.axes().ends);
    let wall = |row| ends.map(|end| walls.point(row, end).unwrap_or_default());
    Ok((0..walls.rows.len()).map(wall).collect())
}

fn choices(set: &SkillSet) -> Vec<Choice> {
    let links = set.iter().flat_map(|(.., spec)| spec.then.iter().flatten());
    let started: HashSet<_> = links.filter_map(|then| then.skill.as_deref()).collect();
    let choice =
        |name: &str| Choice { name: name.into(), is_started_by_another: started.contains(name) };
    set.iter().map(|(name, ..)| choice(name)).collect()
}

/// With the columns that its table may have, even if it has not.
fn cells(thing: &Thing, scene: &Scene) -> Result<Vec<(String, String)>> {
    let Some((mut sheet, row)) = thing.row_in(scene)? else { return Ok(Vec::new()) };
    let usual: &[&str] = match thing {
        Thing::Caster { .. } | Thing::Aim { .. } => &["time_ms", "caster", "target"],
        Thing::Body { .. } => &["radius", "layers"],
        Thing::Wall { .. } => &["layers", "bottom", "top", "from_ms", "until_ms"],
    };
    usual.iter().for_each(|name| _ = sheet.column_or_new(name));
    Ok(sheet.headings.into_iter().zip(sheet.rows.swap_remove(row)).collect())
}
