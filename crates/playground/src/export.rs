//! A scene as files, and the command that replays them.

use crate::file::{KINDS, SceneFile};
use crate::flags::shell_flag;
use crate::scene::Scene;
use crate::sheet::Sheet;
use crate::walk::Walk;
use anyhow::Result;
use hitmask_replay::Warnings;
use hitmask_replay::input::FileKind;
use hitmask_replay::time::Millis;
use serde::Serialize;
use std::time::Duration;

#[derive(Debug, Serialize)]
pub struct Export {
    pub files: Vec<SceneFile>,
    pub command: String,
}

pub fn export(mut scene: Scene) -> Result<Export> {
    if scene.walks {
        write_walk(&mut scene)?;
    }
    let flags = scene.flags.words(|kind| scene.file(kind).is_some());
    let mut files: Vec<SceneFile> = Vec::new();
    let mut words = vec!["hitmask run".into()];
    for kind in KINDS {
        let Some(mut file) = scene.take(kind) else { continue };
        // Files from two folders may have one name.
        if files.iter().any(|other| other.name.eq_ignore_ascii_case(&file.name)) {
            file.name = format!("{}-{}", kind.name(), file.name);
        }
        words.push(shell_flag(kind.name(), &file.name));
        let linked = std::mem::take(&mut file.linked);
        files.push(file);
        files.extend(linked);
    }
    Ok(Export { files, command: [words, flags].concat().join(" ") })
}

/// Adds the walk to the moves.
fn write_walk(scene: &mut Scene) -> Result<()> {
    let inputs = scene.load(&mut Warnings::default())?;
    let walk = Walk::plan(&inputs, scene.flags.options()?.replay.tick);
    let mut moves = Sheet::open_for_points(scene, FileKind::Moves)?;
    let [x, y] = moves.axes().position;
    for step in walk.moves(&inputs, &walk.strollers, Duration::MAX) {
        let row = moves.push(None);
        moves.set(row, "time_ms", &Millis(step.time).to_string());
        moves.set(row, "id", &inputs.population.ids.name(step.body.id));
        // The shortest text that reads back as the same `f32`.
        moves.set(row, x, &step.body.position[0].to_string());
        moves.set(row, y, &step.body.position[1].to_string());
    }
    moves.save(scene)
}
