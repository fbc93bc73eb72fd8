//! The walls and the mesh of a recording's scene.

use super::cells::{cell, layer_cell, table, text};
use anyhow::Result;
use hitmask_replay::input::Inputs;
use hitmask_replay::time::to_millis;
use hitmask_replay::timeline::{WallRecord, wall_records};
use std::time::Duration;

const COLUMNS: [&str; 10] =
    ["id", "x1", "y1", "x2", "y2", "layers", "bottom", "top", "from_ms", "until_ms"];

/// The walls and the doors, if there are any from `origin` on, which becomes time 0.
pub fn walls(inputs: &Inputs, origin: Duration) -> Result<Option<Vec<u8>>> {
    let origin = to_millis(origin);
    let records = wall_records(&inputs.walls, &inputs.ticks(Duration::ZERO), |_| true);
    let row = |WallRecord { wall, name, span }: WallRecord| {
        let [from, until] = span.map(|time| (time - origin).max(0.0));
        let mut row = vec![text(&name)];
        row.extend([wall.from, wall.to].as_flattened().iter().map(f32::to_string));
        row.push(layer_cell(wall.layers, &inputs.vocabulary.wall_layers));
        row.extend([wall.bottom, wall.top].map(|it| cell(it.is_finite().then_some(it))));
        row.extend([from, until].map(|it| cell((it > 0.0 && it.is_finite()).then_some(it))));
        (from < until).then_some(row)
    };
    let rows = Vec::from_iter(records.into_iter().filter_map(row));
    (!rows.is_empty()).then(|| table(COLUMNS.map(String::from).into(), rows)).transpose()
}

/// The triangles as `.obj`, with z up, if there are any.
pub fn mesh(inputs: &Inputs) -> Option<String> {
    let mut triangles = Vec::from_iter(inputs.triangles());
    triangles.sort_unstable_by_key(|triangle| triangle.id);
    let mut obj = String::new();
    for same in triangles.chunk_by(|a, b| a.layers == b.layers) {
        let names = inputs.vocabulary.wall_layers.names(same[0].layers);
        let names = Vec::from_iter(names.map(|it| text(it).replace(char::is_whitespace, "_")));
        obj +=
            &format!("g {}\n", if names.is_empty() { "default".into() } else { names.join(" ") });
        for triangle in same {
            obj.extend(triangle.corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")));
            obj += "f -3 -2 -1\n";
        }
    }
    (!obj.is_empty()).then_some(obj)
}
