//! All that the page shows of a scene. `web/playground/scene.js` describes the fields.

use crate::casts::aim_of;
use crate::edit::SceneItem;
use crate::geometry::Point;
use crate::handles::{self, Handle};
use crate::limits;
use crate::scene::Scene;
use crate::sheet::Sheet;
use crate::sliders::{self, Slider};
use crate::walk::Walk;
use anyhow::Result;
use hitmask::SkillSet;
use hitmask_replay::Warnings;
use hitmask_replay::input::Inputs;
use hitmask_replay::play::{PlainHost, Settings};
use hitmask_replay::recording::{self, Timeline};
use hitmask_replay::time::from_millis;
use hitmask_tables::escape;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

/// Up to this many pairs of a cast and a body, even a hurried picture explains the misses.
const FEW_PAIRS: usize = 600;

/// What the user is looking at.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct View {
    /// The row of the cast whose skill is being edited.
    pub cast: usize,
    pub selection: Option<SceneItem>,
    /// Set during a drag. A large scene then shows only the hits, and explains no misses.
    pub is_hurried: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    /// The viewer's data. For a strolling body it has only the start, and `walk` has the rest.
    #[serde(rename = "recording")]
    timeline: Box<RawValue>,
    explains_misses: bool,
    walk: Walk,
    /// The original ids of the bodies whose ids the viewer's data has escaped, by place.
    true_ids: BTreeMap<usize, String>,
    casts: Vec<CastMarker>,
    cast: Option<usize>,
    walls: Vec<[Point; 2]>,
    skills: Vec<SkillChoice>,
    #[serde(rename = "dials")]
    sliders: Vec<Slider>,
    handles: Vec<Handle>,
    lines: Option<[usize; 2]>,
    /// The selection's row.
    cells: Vec<(String, String)>,
    warnings: Vec<String>,
}

/// The points at which a cast can be dragged.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CastMarker {
    skill: String,
    at: Point,
    aim: Point,
    has_aim: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SkillChoice {
    name: String,
    is_started_by_another: bool,
}

impl Picture {
    pub fn new(scene: &Scene, view: &View) -> Result<Self> {
        let mut warnings = Warnings::default();
        let settings = scene.setup.settings()?;
        let mut inputs = scene.load(&mut warnings)?;
        let pairs = inputs.casts.len() * inputs.population.bodies.len();
        let explains_misses = !view.is_hurried || pairs <= FEW_PAIRS;
        let walk =
            if scene.setup.walks { Walk::plan(&inputs, settings.tick) } else { Walk::default() };
        let timeline = record(&mut inputs, &settings, &walk, explains_misses, &mut warnings)?;
        let json = recording::json(&timeline)?;
        limits::check("bytes of verdicts and moves", json.len(), limits::PICTURE_BYTES)?;
        let ids = timeline.bodies.into_iter().map(|history| history.id).enumerate();

        let (set, _) = scene.skill_set()?;
        let cast = inputs.casts.len().checked_sub(1).map(|last| view.cast.min(last));
        let written =
            cast.and_then(|row| sliders::of_skill(&scene.skills, &set, &inputs.skill_of(row).name));
        let (sliders, lines) =
            written.map_or((Vec::new(), None), |(sliders, lines)| (sliders, Some(lines)));
        Ok(Self {
            timeline: RawValue::from_string(json)?,
            explains_misses,
            walk,
            true_ids: ids.filter(|(_, id)| escape(id) != *id).collect(),
            casts: (0..inputs.casts.len()).map(|row| cast_marker(row, &inputs)).collect(),
            cast,
            walls: walls(scene)?,
            skills: choices(&set),
            handles: cast.map(|row| handles::of_cast(row, &inputs, &sliders)).unwrap_or_default(),
            sliders,
            lines,
            cells: view.selection.as_ref().map_or(Ok(Vec::new()), |item| cells(item, scene))?,
            warnings: warnings.lines().to_vec(),
        })
    }

    /// The warnings that `hitmask run` gives for the scene's files.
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
) -> Result<Timeline> {
    let casts: Vec<_> = (0..inputs.casts.len()).collect();
    let own_moves = inputs.population.moves.clone();
    let mut walked = Duration::ZERO;
    let mut is_last = walk.strollers.is_empty();
    loop {
        inputs.population.moves = [&own_moves[..], &walk.moves(inputs, walked)].concat();
        inputs.population.moves.sort_by_key(|step| step.time);
        let mut pass_warnings = Warnings::default();
        let record =
            if is_last && explains_misses { recording::record } else { recording::record_hits };
        let mut timeline = record(inputs, settings, &PlainHost, &casts, &mut pass_warnings)?;
        let end = timeline.casts.iter().map(|cast| cast.end).fold(0.0, f64::max);
        let needed =
            from_millis(end).map_or(walk.lasts(), |end| (end + settings.tick).min(walk.lasts()));
        if is_last && (walked >= needed || walk.strollers.is_empty()) {
            pass_warnings.lines().iter().for_each(|line| warnings.push(line));
            for &(place, ..) in &walk.strollers {
                timeline.bodies[place].states.truncate(1);
            }
            return Ok(timeline);
        }
        walked = if is_last { walk.lasts() } else { needed + 4 * settings.tick };
        is_last = true;
    }
}

fn cast_marker(row: usize, inputs: &Inputs) -> CastMarker {
    let cast = &inputs.casts[row];
    CastMarker {
        skill: inputs.skill_of(row).name.clone(),
        at: cast.position.map(f64::from),
        aim: aim_of(cast, inputs),
        has_aim: cast.toward.is_some(),
    }
}

fn walls(scene: &Scene) -> Result<Vec<[Point; 2]>> {
    let walls = Sheet::parse(&scene.walls)?;
    let ends = scene.setup.axes().ends;
    let wall = |row| ends.map(|end| walls.point(row, end).unwrap_or_default());
    Ok((0..walls.rows.len()).map(wall).collect())
}

fn choices(set: &SkillSet) -> Vec<SkillChoice> {
    let links = set.iter().flat_map(|(.., spec)| spec.then.iter().flatten());
    let started: HashSet<_> = links.filter_map(|then| then.skill.as_deref()).collect();
    let choice = |name: &str| SkillChoice {
        name: name.into(),
        is_started_by_another: started.contains(name),
    };
    set.iter().map(|(name, ..)| choice(name)).collect()
}

/// The headings and cells of an item's row, including the usual columns that its table lacks.
fn cells(item: &SceneItem, scene: &Scene) -> Result<Vec<(String, String)>> {
    let Some((mut sheet, row)) = item.row_in(scene)? else { return Ok(Vec::new()) };
    let usual: &[&str] = match item {
        SceneItem::Caster { .. } | SceneItem::Aim { .. } => &["time_ms", "caster", "target"],
        SceneItem::Body { .. } => &["radius", "layers"],
        SceneItem::Wall { .. } => &["layers", "bottom", "top", "from_ms", "until_ms"],
    };
    usual.iter().for_each(|name| _ = sheet.column_or_new(name));
    Ok(sheet.headings.into_iter().zip(sheet.rows.swap_remove(row)).collect())
}
