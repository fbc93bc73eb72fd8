//! All that the page shows of a scene. `web/playground/scene.js` describes the fields.

use crate::casts::aim_of;
use crate::edit::SceneItem;
use crate::geometry::Point;
use crate::handles::{self, Handle};
use crate::limits;
use crate::scene::Scene;
use crate::sheet::Sheet;
use crate::skill_text::SkillText;
use crate::sliders::{self, Slider};
use crate::walk::Walk;
use crate::walk_timeline::record;
use anyhow::Result;
use hitmask::SkillSet;
use hitmask_replay::Warnings;
use hitmask_replay::input::{FileKind, Inputs};
use hitmask_replay::timeline::{self, Timeline};
use hitmask_tables::escape;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::collections::{BTreeMap, HashSet};

/// Up to this many pairs of a cast and a body, even a hurried picture explains the misses.
const FEW_PAIRS: usize = 600;
/// The selection shows no more of its row than this. The file keeps the rest.
const MAX_FIELDS: usize = 256;

/// What the user is looking at.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct View {
    /// The row of the cast whose skill is being edited.
    pub cast: usize,
    pub selection: Option<SceneItem>,
    /// Set during a drag. A large scene then shows only the hits, and explains no misses.
    pub is_hurried: bool,
    /// Set if the page has a picture in which only the casters and these bodies may differ. A
    /// hurried picture then leaves out the bodies that the page needs no news of.
    pub changed_bodies: Option<Vec<String>>,
    /// Set if the page has a picture of the same mesh. This one then leaves the triangles out,
    /// unless it is final and they depend on where the casts are.
    pub has_mesh: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    /// The viewer's data. For a strolling body it has only the start, and `walk` has the rest.
    #[serde(rename = "replay")]
    timeline: Box<RawValue>,
    /// If the viewer's data has only some of the bodies: their places.
    places: Option<Vec<usize>>,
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
    /// The skills as the page edits them.
    text: String,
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
        let settings = scene.flags.options()?.replay;
        let mut inputs = scene.load(&mut warnings)?;
        let pairs = inputs.casts.len() * inputs.population.bodies.len();
        let explains_misses = !view.is_hurried || pairs <= FEW_PAIRS;
        let mut walk =
            if scene.walks { Walk::plan(&inputs, settings.tick) } else { Walk::default() };
        let mut timeline = record(&mut inputs, &settings, &walk, explains_misses, &mut warnings)?;
        let changed = view.changed_bodies.as_ref().filter(|_| !explains_misses);
        let kept = changed.map(|ids| keep_changed(ids, &inputs, &mut timeline, &mut walk));
        timeline.mesh.is_known = view.has_mesh && (timeline.mesh.left_out == 0 || !explains_misses);
        let json = timeline::json(&timeline)?;
        limits::check("bytes of verdicts and moves", json.len(), limits::PICTURE_BYTES)?;
        let ids = timeline.bodies.into_iter().map(|history| history.id).enumerate();

        let (set, _) = scene.skill_set()?;
        let cast = inputs.casts.len().checked_sub(1).map(|last| view.cast.min(last));
        let text = SkillText::open(scene)?;
        let places = text.places(&set)?;
        let skill = cast.map(|row| &inputs.skill_of(row).name);
        let sliders = skill.map(|it| sliders::of_skill(it, &set, &places)).unwrap_or_default();
        Ok(Self {
            timeline: RawValue::from_string(json)?,
            places: kept,
            explains_misses,
            walk,
            true_ids: ids.filter(|(_, id)| escape(id) != *id).collect(),
            casts: (0..inputs.casts.len()).map(|row| cast_marker(row, &inputs)).collect(),
            cast,
            walls: walls(scene)?,
            skills: choices(&set),
            handles: cast.map(|row| handles::of_cast(row, &inputs, &sliders)).unwrap_or_default(),
            sliders,
            text: text.editable(),
            lines: places.iter().find(|place| Some(&place.name) == skill).map(|place| place.lines),
            cells: view.selection.as_ref().map_or(Ok(Vec::new()), |item| cells(item, scene))?,
            warnings: warnings.lines().to_vec(),
        })
    }

    /// The warnings that `hitmask run` gives for the scene's files.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// Leaves out all bodies but those with these ids, the casters, and those with a verdict. Returns
/// the places of the rest, by whose order they are known from now on.
fn keep_changed(
    ids: &[String],
    inputs: &Inputs,
    timeline: &mut Timeline,
    walk: &mut Walk,
) -> Vec<usize> {
    let judged = timeline.casts.iter().flat_map(|cast| &cast.summaries).map(|it| it.body);
    let mut places: Vec<_> = (ids.iter().filter_map(|id| inputs.population.place_of_name(id)))
        .chain(inputs.casts.iter().filter_map(|cast| cast.caster))
        .chain(judged)
        .collect();
    places.sort_unstable();
    places.dedup();
    for (place, body) in timeline.bodies.iter_mut().enumerate() {
        if places.binary_search(&place).is_err() {
            body.states.clear();
        }
    }
    walk.strollers
        .retain_mut(|(place, ..)| places.binary_search(place).map(|it| *place = it).is_ok());
    places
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
    let walls = Sheet::open(scene, FileKind::Walls)?;
    let ends = walls.axes().ends;
    let wall = |row| ends.map(|end| walls.point(row, end).unwrap_or_default());
    Ok((0..walls.len()).map(wall).collect())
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
    let Some((sheet, row)) = item.row_in(scene)? else { return Ok(Vec::new()) };
    let usual: &[&str] = match item {
        SceneItem::Caster { .. } | SceneItem::Aim { .. } => &["time_ms", "caster", "target"],
        SceneItem::Body { .. } => &["radius", "layers"],
        SceneItem::Wall { .. } => &["layers", "bottom", "top", "from_ms", "until_ms"],
    };
    let absent = usual.iter().copied().filter(|name| !sheet.leaves_unread(name));
    let mut seen = HashSet::new();
    let names = sheet.names().take(MAX_FIELDS).chain(absent).filter(|&name| seen.insert(name));
    Ok(names.map(|name| (name.into(), sheet.get(row, name).into())).collect())
}
