//! A skill's keys and a cast's particulars, in a few words each.

use crate::input::{CastRow, Inputs};
use hitmask::{Ending, Layers, SkillSpec};
use serde_json::Value;

/// These come first, in this order. The rest follow by name.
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
    // Through text, which keeps an `f32` of 0.1 from turning into 0.10000000149.
    let keys = serde_json::to_string(spec).and_then(|json| serde_json::from_str(&json));
    let Ok(Value::Object(keys)) = keys else { return Vec::new() };
    let mut keys: Vec<_> = keys.into_iter().collect();
    keys.sort_by_key(|(key, _)| LEADING_KEYS.iter().position(|it| it == key).unwrap_or(usize::MAX));
    let facts = keys.iter().map(|(key, value)| match (key.as_str(), value) {
        ("shape" | "motion", _) => plain(value),
        ("points" | "holes" | "parts" | "path", Value::Array(items)) => {
            let name = if key == "path" { "control points" } else { key };
            format!(
                "{} {}",
                items.len(),
                if items.len() == 1 { &name[..name.len() - 1] } else { name }
            )
        }
        _ => format!("{key} {}", plain(value)),
    });
    facts.collect()
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// `id_of` names the body at a place.
pub fn of_cast(
    row: &CastRow,
    ending: Option<Ending>,
    inputs: &Inputs,
    id_of: impl Fn(usize) -> String,
) -> Vec<String> {
    let mut facts = vec![format!("cast {}", row.label)];
    facts.extend(row.caster.map(|place| format!("by {}", id_of(place))));
    facts.extend(row.target.map(|place| format!("target {}", id_of(place))));
    facts.push(format!("at {}, {}", row.position[0], row.position[1]));
    facts.extend(row.elevation.map(|elevation| format!("elevation {elevation}")));
    let any_of = row.any_of.unwrap_or_default();
    for (key, layers) in [("any_of", any_of), ("all_of", row.all_of), ("none_of", row.none_of)] {
        if layers != Layers::NONE {
            facts.push(format!("{key} {}", layer_names(layers, inputs)));
        }
    }
    match ending {
        Some(Ending::Capped) => facts.push("reached its cap".into()),
        Some(Ending::TargetGone) => facts.push("its target was gone".into()),
        _ => {}
    }
    facts
}

pub fn layer_names(layers: Layers, inputs: &Inputs) -> String {
    inputs.vocabulary.layers.names(layers).collect::<Vec<_>>().join(", ")
}
