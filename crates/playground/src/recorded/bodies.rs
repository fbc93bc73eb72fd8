//! The crowd and the moves of a recording's scene.

use super::cells::{cell, layer_cell, table, text};
use anyhow::Result;
use hitmask::{GroupKind, ValueKind};
use hitmask_replay::input::NameRegistry;
use hitmask_replay::timeline::{BodyHistory, BodyState, Change};

const COLUMNS: [&str; 9] =
    ["id", "x", "y", "z", "radius", "layers", "height", "facing_deg", "parts"];
/// In a move, an empty cell would keep the layers, the parts or the group.
const NONE: &str = "|";

/// The crowd, and the moves if there are any. `origin` becomes time 0.
pub fn tables(
    histories: &[BodyHistory],
    names: &NameRegistry,
    origin: f64,
) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
    let (mut crowd, mut moves) = (Vec::new(), Vec::new());
    for BodyHistory { id, states } in histories {
        let first = states.partition_point(|state| state.time <= origin).saturating_sub(1);
        let mut last = None;
        for (index, state) in states.iter().enumerate().skip(first) {
            let is_gone = state.change == Change::Gone;
            let row = cells(id, state, names);
            let before = std::mem::replace(&mut last, (!is_gone).then(|| row.clone()));
            if index == first {
                crowd.extend((!is_gone).then_some(row));
            } else if before.is_some() || !is_gone {
                let jumps = state.change == Change::Placed && before.is_some();
                let time = state.time - origin;
                let flags = [jumps, is_gone].map(|flag| cell(flag.then_some("true")));
                let row = changed(row, before).into_iter().chain(flags);
                moves.push((time, std::iter::once(rounded(time)).chain(row).collect()));
            }
        }
    }
    moves.sort_by(|(a, _), (b, _)| a.total_cmp(b));

    let headings = Vec::from_iter(COLUMNS.into_iter().chain(own_columns(names)).map(text));
    let of_moves =
        [&["time_ms".into()], &headings[..], &["teleport".into(), "gone".into()]].concat();
    let moves = (!moves.is_empty()).then(|| table(of_moves, moves.into_iter().map(|(_, row)| row)));
    Ok((table(headings, crowd)?, moves.transpose()?))
}

/// To a microsecond, which drops the noise of subtracting two large times.
fn rounded(time: f64) -> String {
    ((time * 1e3 + 0.4).floor() / 1e3).to_string()
}

/// A skill may take a group or a value from a column that every crowd has.
fn own_columns(names: &NameRegistry) -> impl Iterator<Item = &str> {
    names.columns.named().filter(|name| !COLUMNS.contains(name))
}

fn cells(id: &str, BodyState { body, parts, .. }: &BodyState, names: &NameRegistry) -> Vec<String> {
    let [x, y] = body.position;
    let mut cells = vec![text(id)];
    cells.extend([x, y, body.elevation, body.radius].map(|number| number.to_string()));
    cells.push(layer_cell(body.layers, &names.layers));
    cells.extend([body.height, body.facing_deg].map(|number| number.to_string()));
    cells.push(cell(parts.as_ref().map(|parts| format!("{parts:?}"))));
    let group = |&kind| cell(names.groups.name(kind, body.get_group(kind)).map(|it| text(&it)));
    let groups = GroupKind::ALL.iter().map(group).take(names.columns.kinds.len());
    let values = ValueKind::ALL.iter().map(|&kind| body.get_value(kind).to_string());
    let own = names.columns.named().zip(groups.chain(values));
    cells.extend(own.filter(|(name, _)| !COLUMNS.contains(name)).map(|(_, cell)| cell));
    cells
}

/// A move's row: the id, the position, and the cells that differ from `before`.
fn changed(mut row: Vec<String>, before: Option<Vec<String>>) -> Vec<String> {
    for (cell, old) in row.iter_mut().zip(before.unwrap_or_default()).skip(3) {
        if *cell == old {
            cell.clear();
        } else if cell.is_empty() {
            *cell = NONE.into();
        }
    }
    row
}
