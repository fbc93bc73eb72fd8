//! Short phrases that describe skills, casts, bodies and walls in tooltips and captions.

use super::mesh::TriangleRecord;
use super::world::WallRecord;
use crate::input::{CastRow, Inputs, LayerTable, NameRegistry};
use crate::time::Millis;
use hitmask::{Body, Ending, GroupKind, Layers, SkillSpec, ValueKind};
use serde_json::{Map, Value};

/// These keys come first, in this order. The rest follow by name.
const LEADING_KEYS: [&str; 15] = [
    "shape",
    "inner_radius",
    "radius",
    "angle_deg",
    "length",
    "width",
    "end_width",
    "back",
    "points",
    "holes",
    "parts",
    "motion",
    "speed",
    "range",
    "end_radius",
];

/// Every key that the skill has, spelt as in its file.
pub fn of_skill(spec: &SkillSpec) -> Vec<String> {
    // Going through text keeps an `f32` of 0.1 from turning into 0.10000000149.
    let keys = serde_json::to_string(spec).and_then(|json| serde_json::from_str(&json));
    let Ok(Value::Object(keys)) = keys else { return Vec::new() };
    let parts = keys.get("parts").and_then(Value::as_array).into_iter().flatten();
    let parts = parts.filter_map(Value::as_object).zip(1..);
    let parts = parts.map(|(part, number)| format!("part {number}: {}", of_keys(part).join(", ")));
    let mut facts = of_keys(&keys);
    // A union's sizes are those of its parts. They follow the shape's name and the parts' count.
    let after_count = facts.len().min(2);
    facts.splice(after_count..after_count, parts);
    facts
}

fn of_keys(keys: &Map<String, Value>) -> Vec<String> {
    let mut keys: Vec<_> = keys.iter().filter(|(_, value)| !value.is_null()).collect();
    keys.sort_by_key(|(key, _)| {
        LEADING_KEYS.iter().position(|it| it == *key).unwrap_or(usize::MAX)
    });
    let facts = keys.into_iter().map(|(key, value)| match (key.as_str(), value) {
        ("shape" | "motion", _) => plain(value),
        ("points" | "holes" | "parts" | "path", Value::Array(items)) => {
            let name = if key == "path" { "control points" } else { key };
            let noun = if items.len() == 1 { &name[..name.len() - 1] } else { name };
            format!("{} {noun}", items.len())
        }
        ("then", Value::Array(items)) => {
            items.iter().map(describe_then).collect::<Vec<_>>().join(", ")
        }
        ("prefer", Value::Array(tiers)) if !tiers.is_empty() => {
            format!("prefer {}", tiers.iter().map(plain).collect::<Vec<_>>().join(", then "))
        }
        (_, Value::Bool(true)) => key.clone(),
        _ => format!("{key} {}", plain(value)),
    });
    facts.collect()
}

/// Describes an entry of `then`.
fn describe_then(entry: &Value) -> String {
    let delay = entry.get("delay_ms").map(|delay| format!(" after {} ms", plain(delay)));
    let memory = if entry["shares_hits"] == true { " sharing hits" } else { "" };
    format!(
        "then {} on {}{}{memory}",
        plain(&entry["skill"]),
        plain(&entry["on"]),
        delay.unwrap_or_default()
    )
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        Value::Object(keys) => {
            let keys = keys.iter().map(|(key, value)| format!("{key} {}", plain(value)));
            keys.collect::<Vec<_>>().join(" and ")
        }
        other => other.to_string(),
    }
}

/// `id_of` gives the id of the body at a place of the population.
pub fn of_cast(
    row: &CastRow,
    ending: Option<Ending>,
    inputs: &Inputs,
    id_of: impl Fn(usize) -> String,
) -> Vec<String> {
    let mut facts = vec![format!("cast {}", row.label)];
    facts.extend(row.caster.map(|place| format!("by {}", id_of(place))));
    facts.extend(row.tag.filter(|&tag| tag != 0).map(|tag| format!("tag {tag}")));
    facts.extend(row.target.map(|place| format!("target {}", id_of(place))));
    facts.push(format!("at {}, {}", row.position[0], row.position[1]));
    facts.extend(row.elevation.map(|elevation| format!("elevation {elevation}")));
    let any_of = row.any_of.unwrap_or_default();
    for (key, layers) in [("any_of", any_of), ("all_of", row.all_of), ("none_of", row.none_of)] {
        if layers != Layers::NONE {
            facts.push(format!("{key} {}", layer_names(layers, &inputs.vocabulary.layers)));
        }
    }
    facts.extend((!row.rewind.is_zero()).then(|| format!("rewound by {} ms", Millis(row.rewind))));
    match ending {
        Some(Ending::Capped) => facts.push("reached its cap".into()),
        Some(Ending::TargetGone) => facts.push("its target was gone".into()),
        Some(Ending::OwnerGone) => facts.push("its caster was gone".into()),
        Some(Ending::Cancelled) => facts.push("was cancelled".into()),
        Some(Ending::Stopped) => facts.push("stopped by the server's callback".into()),
        Some(Ending::Wall) => facts.push("ended at a wall".into()),
        _ => {}
    }
    facts
}

pub fn of_body(body: &Body, registry: &NameRegistry) -> Vec<String> {
    let NameRegistry { layers, columns, groups, .. } = registry;
    let mut facts = Vec::new();
    facts.extend((body.layers != Layers::NONE).then(|| layer_names(body.layers, layers)));
    for (&kind, name) in GroupKind::ALL.iter().zip(&columns.kinds) {
        let group = groups.name(kind, body.get_group(kind));
        facts.extend(group.map(|group| format!("{name} {group}")));
    }
    for (&kind, name) in ValueKind::ALL.iter().zip(&columns.values) {
        facts.push(format!("{name} {}", body.get_value(kind)));
    }
    facts.extend((body.height != 0.0).then(|| format!("height {}", body.height)));
    facts.extend((body.facing_deg != 0.0).then(|| format!("facing {}°", body.facing_deg)));
    facts
}

pub fn of_wall(record: &WallRecord, registry: &NameRegistry) -> Vec<String> {
    let WallRecord { wall, name, span: [from, until] } = record;
    let mut facts = vec![format!("{} {name}", if record.is_door() { "door" } else { "wall" })];
    let layers = Some(wall.layers).filter(|&layers| layers != Layers::NONE);
    facts.extend(layers.map(|layers| layer_names(layers, &registry.wall_layers)));
    facts.extend(wall.bottom.is_finite().then(|| format!("bottom {}", wall.bottom)));
    facts.extend(wall.top.is_finite().then(|| format!("top {}", wall.top)));
    facts.extend((*from > 0.0).then(|| format!("from {from} ms")));
    facts.extend(until.is_finite().then(|| format!("until {until} ms")));
    facts
}

pub fn of_triangle(record: &TriangleRecord, registry: &NameRegistry) -> Vec<String> {
    let TriangleRecord { triangle, name } = record;
    let mut facts = vec![format!("triangle {name}")];
    let layers = Some(triangle.layers).filter(|&layers| layers != Layers::NONE);
    facts.extend(layers.map(|layers| layer_names(layers, &registry.wall_layers)));
    let [a, b, c] = triangle.corners.map(|[.., elevation]| elevation);
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    let up_to = if low < high { format!(" to {high}") } else { String::new() };
    facts.push(format!("elevation {low}{up_to}"));
    facts
}

fn layer_names(layers: Layers, table: &LayerTable) -> String {
    table.names(layers).collect::<Vec<_>>().join(", ")
}
