//! A scene as files, and the command that replays them.

use crate::scene::Scene;
use crate::sheet::Sheet;
use crate::walk::Walk;
use anyhow::Result;
use hitmask_replay::Warnings;
use hitmask_replay::input::{FileKind, ZeroGroup};
use hitmask_replay::time::Millis;
use serde::Serialize;
use std::time::Duration;

#[derive(Debug, Serialize)]
pub struct Export {
    /// Each file's name and text.
    pub files: Vec<(&'static str, String)>,
    pub command: String,
}

pub fn export(scene: &Scene) -> Result<Export> {
    let scene = Scene { moves: moves_with_walk(scene)?, ..scene.clone() };
    let mut files = Vec::new();
    let mut command = String::from("hitmask run");
    for kind in
        [FileKind::Crowd, FileKind::Skills, FileKind::Casts, FileKind::Moves, FileKind::Walls]
    {
        let is_needed = !matches!(kind, FileKind::Moves | FileKind::Walls);
        let file = scene.file(kind).filter(|(_, text)| is_needed || text.lines().nth(1).is_some());
        if let Some((name, text)) = file {
            command += &format!(" --{} {name}", name.split('.').next().unwrap_or(name));
            files.push((name, text.into()));
        }
    }
    let setup = &scene.setup;
    let settings = setup.settings()?;
    let flags = [
        Some(format!("--plane x{}", setup.plane().second())),
        Some(format!("--tick-ms {}", Millis(settings.tick))),
        (settings.seed != 0).then(|| format!("--seed {}", settings.seed)),
        setup.read_options()?.history.map(|history| format!("--history-ms {}", Millis(history))),
        setup.ignores_other_keys.then(|| "--other-keys ignore".into()),
        setup.zero_group.map(|zero| match zero {
            ZeroGroup::None => "--zero-group none".into(),
            ZeroGroup::Named => "--zero-group named".into(),
        }),
        files.iter().any(has_row_like_a_comment).then(|| "--comment none".into()),
    ];
    command.extend(flags.into_iter().flatten().map(|flag| format!(" {flag}")));
    Ok(Export { files, command })
}

fn has_row_like_a_comment((name, text): &(&str, String)) -> bool {
    let mut starts = text.lines().map(|line| line.trim_start_matches(['"', ' ']));
    name.ends_with(".csv") && starts.any(|start| start.starts_with('#') || start.starts_with("//"))
}

fn moves_with_walk(scene: &Scene) -> Result<String> {
    if !scene.setup.walks {
        return Ok(scene.moves.clone());
    }
    let inputs = scene.load(&mut Warnings::default())?;
    let walk = Walk::plan(&inputs, scene.setup.settings()?.tick);
    let [x, y] = scene.setup.axes().position;
    let mut sheet = Sheet::parse(&scene.moves)?;
    for step in walk.moves(&inputs, Duration::MAX) {
        let row = sheet.push(None);
        sheet.set(row, "time_ms", Millis(step.time).to_string());
        sheet.set(row, "id", inputs.population.ids.name(step.body.id));
        // The shortest text that reads back as the same `f32`.
        sheet.set(row, x, step.body.position[0].to_string());
        sheet.set(row, y, step.body.position[1].to_string());
    }
    Ok(sheet.text())
}
