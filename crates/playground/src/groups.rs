//! The crowd's columns that skills name: their groups, and the values that they order or filter by.

use crate::scene::Scene;
use crate::sheet::Sheet;
use crate::skill_text::{SkillText, origin, values_of};
use anyhow::{Result, ensure};
use hitmask_replay::input::AttributeColumns;
use hitmask_replay::input::FileKind::{Crowd, Skills};
use hitmask_tables::{Mistake, is_same_heading, printable, suggestion};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fmt;

/// The columns that a key of a skill or of a filter table names.
fn columns_in<'a>(key: &str, value: &'a Value) -> Vec<&'a str> {
    match (key, value) {
        (_, Value::Array(items)) => items.iter().flat_map(|item| columns_in(key, item)).collect(),
        (
            "same_group" | "other_group" | "order_by" | "value_below" | "value_above",
            Value::String(name),
        ) => vec![name],
        ("value_below" | "value_above", Value::Object(bounds)) => {
            bounds.keys().map(String::as_str).collect()
        }
        ("prefer" | "cap_counts" | "hop_filter", Value::Object(filter)) => {
            filter.iter().flat_map(|(key, value)| columns_in(key, value)).collect()
        }
        _ => Vec::new(),
    }
}

/// The error for skills that name columns which the crowd lacks. The page offers to add those.
#[derive(Debug, Default)]
pub struct MissingColumns {
    pub names: BTreeSet<String>,
    /// A mistake for each key that names one.
    messages: Vec<String>,
    /// The lines of those keys, and of the keys that depend on them.
    lines: BTreeSet<usize>,
}

impl fmt::Display for MissingColumns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.messages.join("\n"))
    }
}

impl std::error::Error for MissingColumns {}

fn missing(scene: &Scene) -> Result<MissingColumns> {
    let (set, registry) = scene.skill_set()?;
    let mut missing = MissingColumns::default();
    if registry.columns.named().next().is_none() {
        return Ok(missing);
    }
    // With the skills' columns, the reader would blame the crowd for a heading that is near one.
    let crowd = Sheet::open_with(scene, Crowd, &AttributeColumns::default())?;
    let renames = scene.read_options()?.dialect.renames;
    let has = |name: &str| crowd.names().any(|own| is_same_heading(own, name));
    let is_missing = |name: &str| {
        !has(name) && !renames.iter().any(|it| is_same_heading(&it.name, name) && has(&it.heading))
    };
    if !registry.columns.named().any(is_missing) {
        return Ok(missing);
    }
    let [skills_file, crowd_file] = [scene.require(Skills)?.label(), scene.require(Crowd)?.label()];
    let places = SkillText::open(scene)?.places(&set)?;
    for (skill, _, spec) in set.iter() {
        let values = values_of(spec);
        let line_of = |key| origin(skill, key, &places).map(|(_, place)| place.line);
        for (key, value) in &values {
            for name in columns_in(key, value).into_iter().filter(|name| is_missing(name)) {
                let Some((owner, place)) = origin(skill, key, &places) else { continue };
                let line = place.line;
                let remedy = suggestion(name, crowd.names());
                let mistake = Mistake::new(format!("in {key} is not a column of {crowd_file}"))
                    .at_line(line)
                    .in_skill(owner)
                    .with_value(name)
                    .with_remedy(remedy.unwrap_or_else(|| "correct it, or add the column".into()));
                // Several skills may inherit the key.
                let message = format!("{skills_file}: {mistake}");
                if !missing.messages.contains(&message) {
                    missing.messages.push(message);
                }
                missing.names.insert(name.into());
                let is_by_value = |order: &&str| {
                    key == "order_by"
                        && values.get(*order).is_some_and(|it| it == "lowest" || it == "highest")
                };
                let orders = ["order", "hop_order"].into_iter().filter(is_by_value);
                missing.lines.extend(orders.filter_map(line_of).chain([line]));
            }
        }
    }
    Ok(missing)
}

/// Refuses skills that name a column which the crowd lacks, at their own lines.
pub fn require(scene: &Scene) -> Result<()> {
    let missing = missing(scene)?;
    if missing.names.is_empty() { Ok(()) } else { Err(missing.into()) }
}

/// Adds the columns that the skills name and the crowd lacks, and returns their names.
pub fn add_missing(scene: &mut Scene) -> Result<BTreeSet<String>> {
    let names = missing(scene)?.names;
    names.iter().try_for_each(|name| add(scene, name)).map(|()| names)
}

/// Comments out the keys that name columns which the crowd lacks, and returns the columns' names.
pub fn comment_out_missing(scene: &mut Scene) -> Result<BTreeSet<String>> {
    let MissingColumns { names, lines, .. } = missing(scene)?;
    SkillText::open(scene)?.comment_out(&lines, scene).map(|()| names)
}

/// Adds an empty column to the crowd.
pub fn add(scene: &mut Scene, name: &str) -> Result<()> {
    ensure!(name.chars().any(char::is_alphanumeric), "a group needs a name, such as guild");
    let mut crowd = Sheet::open_with(scene, Crowd, &AttributeColumns::default())?;
    let is_new = !crowd.names().any(|own| is_same_heading(own, name));
    ensure!(is_new, "the crowd has a column `{}` already", printable(name));
    crowd.require_read(name)?;
    // A value needs a number's type in a row of types, which only the skills' columns tell.
    if let Ok(with_values) = Sheet::open(scene, Crowd) {
        crowd = with_values;
    }
    crowd.add_column(name);
    crowd.save(scene)
}
