//! The skills of a recording's scene, as TOML.

use super::cells::text;
use anyhow::Result;
use hitmask_replay::input::NamedSkill;
use hitmask_replay::time::to_millis;
use serde_json::{Map, Value};
use std::time::Duration;

/// A scene cancels nothing, so a skill that lasts until then lasts for `scene_lasts`.
pub fn toml(skills: &[NamedSkill], scene_lasts: Duration) -> Result<String> {
    let mut toml = String::new();
    for NamedSkill { name, spec, .. } in skills {
        let mut spec = spec.clone();
        if spec.until_cancelled.take() == Some(true) {
            spec.duration_ms = Some(to_millis(scene_lasts));
        }
        // By way of text, so that an `f32` keeps its few digits.
        let keys: Map<String, Value> = serde_json::from_str(&serde_json::to_string(&spec)?)?;
        toml += &format!("[{}]\n", key(name));
        toml.extend(entries(&keys).map(|entry| entry + "\n"));
        toml.push('\n');
    }
    Ok(toml)
}

fn entries(table: &Map<String, Value>) -> impl Iterator<Item = String> {
    let given = table.iter().filter(|(_, it)| !it.is_null());
    given.map(|(name, it)| format!("{} = {}", key(name), value(it)))
}

fn key(name: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    if !name.is_empty() && name.chars().all(is_plain) { name.into() } else { quoted(name) }
}

/// JSON's escapes are TOML's too, but TOML needs one more.
fn quoted(name: &str) -> String {
    Value::from(text(name)).to_string().replace('\x7f', "\\u007f")
}

fn value(it: &Value) -> String {
    match it {
        Value::String(name) => quoted(name),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(value)).join(", ")),
        Value::Object(table) => format!("{{ {} }}", Vec::from_iter(entries(table)).join(", ")),
        _ => it.to_string().trim_end_matches(".0").into(),
    }
}
