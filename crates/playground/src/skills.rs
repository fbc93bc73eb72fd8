//! Changes of the skills as a whole.

use crate::casts;
use crate::scene::Scene;
use crate::sheet::Sheet;
use anyhow::Result;
use hitmask::SkillSet;
use serde_json::Value;

/// Replaces the skills' text. Casts follow a skill that is renamed, and a lone cast whose skill is
/// gone takes another.
pub fn rewrite(scene: &mut Scene, text: String) -> Result<()> {
    let before = scene.skill_set().map(|(set, _)| set).unwrap_or_default();
    scene.skills = text;
    let (after, _) = scene.skill_set()?;
    let only_in = |set: &SkillSet, other: &SkillSet| -> Vec<String> {
        set.iter()
            .map(|(name, ..)| name.into())
            .filter(|it: &String| other.get(it).is_none())
            .collect()
    };
    let (gone, new) = (only_in(&before, &after), only_in(&after, &before));
    Sheet::edit(&mut scene.casts, |casts| {
        let replacement = match (&gone[..], &new[..]) {
            ([_], [renamed]) => Some(renamed.as_str()),
            _ if casts.rows.len() > 1 => None,
            _ => new.first().map(String::as_str).or(after.iter().next().map(|(name, ..)| name)),
        };
        for row in gone.iter().flat_map(|name| casts.find("skill", name)).collect::<Vec<_>>() {
            replacement.inspect(|&replacement| casts.set(row, "skill", replacement));
        }
        Ok(())
    })?;
    casts::repair(scene)
}

/// Writes skills that came as a table, or under renamed keys, as the TOML that the page edits.
pub fn as_toml(set: &SkillSet) -> Result<String> {
    let mut text = String::new();
    for (name, _, spec) in set.iter() {
        text += &format!("[{}]\n", as_key(name));
        // Going through text gives an `f32` no more digits than it needs.
        let keys: serde_json::Map<_, _> = serde_json::from_str(&serde_json::to_string(spec)?)?;
        let mut keys: Vec<_> = keys.into_iter().collect();
        keys.sort_by_key(|(key, _)| key != "shape");
        text.extend(keys.iter().map(|(key, value)| format!("{key} = {}\n", inline(value))));
        text.push('\n');
    }
    Ok(text)
}

fn as_key(name: &str) -> String {
    let is_bare = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_' || it == '-');
    if is_bare { name.into() } else { inline(&name.into()) }
}

fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", "))
        }
        Value::Object(keys) => {
            let keys =
                keys.iter().map(|(key, value)| format!("{} = {}", as_key(key), inline(value)));
            format!("{{ {} }}", keys.collect::<Vec<_>>().join(", "))
        }
        // TOML escapes all that JSON does, and one more.
        Value::String(_) => value.to_string().replace('\x7f', "\\u007f"),
        _ => value.to_string().trim_end_matches(".0").into(),
    }
}
