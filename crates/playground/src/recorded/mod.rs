//! Makes a scene of a recording: files that can be edited, and that give about the same hits.

mod bodies;
mod cells;
mod map;
mod skills;

use crate::file::SceneFile;
use crate::flags::{Flags, Options};
use crate::limits;
use crate::scene::Scene;
use anyhow::{Context, Result};
use cells::{cell, layer_cell, table, text};
use hitmask_replay::Warnings;
use hitmask_replay::input::{CastRow, FileKind, Inputs, Plane, ZeroGroup};
use hitmask_replay::time::{Millis, to_millis};
use hitmask_replay::timeline::{self, BodyHistory, Change};
use std::time::Duration;

/// Of a server's casts, a page can edit so many at ease.
const SERVER_CASTS: usize = 200;
const MOVES: usize = limits::MOVES / 5;
const NARROWING: &str = "hitmask playground picks others with --by, --of, --from-ms and --until-ms";

/// `notes` gets what the scene cannot hold.
pub fn scene_of_recording(inputs: &Inputs, notes: &mut Warnings) -> Result<Scene> {
    let recorded = inputs.recorded.as_ref().context("this is not a recording")?;
    let is_servers = recorded.seed.is_none();
    let most = if is_servers { SERVER_CASTS } else { limits::CASTS };
    let casts = Vec::from_iter(inputs.casts.len().saturating_sub(most)..inputs.casts.len());
    let span = timeline::span_of(&casts, inputs, recorded);
    let focus = Vec::from_iter(casts.iter().map(|&cast| inputs.casts[cast].position));
    let bodies = timeline::recorded_bodies(inputs, recorded, span, &focus, MOVES)?;
    // A scene's ticks count from 0, so a server's first tick must lie there.
    let origin = if is_servers { recorded.ticks.first_from(span[0]) } else { Duration::ZERO };

    let mut scene = Scene::default();
    let mut put = |kind: FileKind, extension, bytes: Vec<u8>| {
        scene.put(kind, SceneFile::new(&format!("{}.{extension}", kind.name()), bytes));
    };
    let (crowd, moves) = bodies::tables(&bodies.histories, &inputs.vocabulary, to_millis(origin))?;
    put(FileKind::Crowd, "csv", crowd);
    moves.into_iter().for_each(|moves| put(FileKind::Moves, "csv", moves));
    let lasts = span[1].saturating_sub(origin).max(recorded.ticks.length);
    put(FileKind::Skills, "toml", skills::toml(&inputs.skills, lasts)?.into());
    let rows = casts.iter().filter_map(|&cast| cast_cells(cast, inputs, &bodies.histories, origin));
    let rows = Vec::from_iter(rows);
    let kept = rows.len();
    put(FileKind::Casts, "csv", table(CAST_COLUMNS.map(String::from).into(), rows)?);
    map::walls(inputs, origin)?.into_iter().for_each(|walls| put(FileKind::Walls, "csv", walls));
    map::mesh(inputs).into_iter().for_each(|mesh| put(FileKind::Mesh, "obj", mesh.into()));

    let mut options = Options::default();
    options.read.plane = Some(Plane::Xy);
    options.read.zero_group = Some(ZeroGroup::Named);
    options.read.dialect.has_no_other_comments = true;
    options.read.clearance = scene.file(FileKind::Mesh).map(|_| inputs.walls.map.clearance());
    options.replay.tick = recorded.ticks.length.max(Duration::from_micros(1));
    options.replay.seed = recorded.seed.unwrap_or(0);
    scene.flags = Flags::of(&options);

    notes.push(
        "A scene has even ticks, and no cancels, steering, answers of a callback or changes to one \
         cast's sizes, so its hits may differ. hitmask draw --recording shows those that were.",
    );
    if !origin.is_zero() {
        let origin = Millis(origin);
        notes.push(format!(
            "Time 0 is {origin} ms of the recording. Casts in flight start anew there."
        ));
    }
    if kept < inputs.casts.len() {
        notes.push(format!("It has the last {kept} of {} casts; {NARROWING}.", inputs.casts.len()));
    }
    if bodies.is_thinned {
        notes.push("Bodies far from the casts have lost some of their steps.");
    }
    Ok(scene)
}

const CAST_COLUMNS: [&str; 16] = [
    "cast",
    "skill",
    "time_ms",
    "x",
    "y",
    "z",
    "facing_deg",
    "toward_x",
    "toward_y",
    "toward_z",
    "caster",
    "target",
    "rewind_ms",
    "any_of",
    "all_of",
    "none_of",
];

/// `None` for a cast that needs what a row cannot give, such as a caster who is long gone.
fn cast_cells(
    cast: usize,
    inputs: &Inputs,
    bodies: &[BodyHistory],
    origin: Duration,
) -> Option<Vec<String>> {
    let (row, named) = (&inputs.casts[cast], inputs.skill_of(cast));
    let CastRow { position: [x, y], toward, elevation, .. } = *row;
    let is_there = |body: &&BodyHistory| body.states.iter().any(|it| it.change != Change::Gone);
    let [caster, target] = [row.caster, row.target]
        .map(|it| Some(&bodies[it?]).filter(is_there).map(|it| text(&it.id)));
    let facing_deg = row.facing_deg.filter(|_| toward.is_none_or(|it| it == row.position));
    let has_aim = toward.is_some() || target.is_some() && facing_deg.is_none();
    let lacks = named.skill.needs_caster() && caster.is_none()
        || named.skill.needs_target() && target.is_none()
        || named.skill.needs_aim_point() && !has_aim;
    if lacks || named.name.starts_with('_') {
        return None;
    }
    let filter = |layers| layer_cell(layers, &inputs.vocabulary.layers);
    Some(vec![
        text(&row.label),
        text(&named.name),
        Millis(row.time.saturating_sub(origin)).to_string(),
        x.to_string(),
        y.to_string(),
        cell(elevation),
        cell(facing_deg),
        cell(toward.map(|it| it[0])),
        cell(toward.map(|it| it[1])),
        cell(row.toward_elevation.filter(|&it| it != elevation.unwrap_or(0.0))),
        cell(caster),
        cell(target),
        cell(Some(Millis(row.rewind)).filter(|_| !row.rewind.is_zero())),
        filter(row.any_of.unwrap_or_default()),
        filter(row.all_of),
        filter(row.none_of),
    ])
}
