//! The skills file, which the library reads.

use super::layers::LayerTable;
use super::source::{ReadOptions, Source};
use crate::messages::{Warnings, both, in_file};
use anyhow::Result;
use hitmask::{ShapeKind, ShapeSpec, Skill, SkillFile, SkillSet, SkillSpec};
use hitmask_tables::decode;

#[derive(Clone, Debug)]
pub struct NamedSkill {
    pub name: String,
    pub skill: Skill,
    pub spec: SkillSpec,
    /// Whether it is, or holds, a rectangle that reaches the aim point.
    pub needs_aim: bool,
}

impl NamedSkill {
    pub fn new(name: &str, skill: &Skill, spec: &SkillSpec) -> Self {
        let needs_aim = needs_aim(&spec.shape_spec());
        Self { name: name.to_owned(), skill: skill.clone(), spec: spec.clone(), needs_aim }
    }
}

/// The layers that the skills name are added to `layers`.
pub fn load_skills(
    source: &Source,
    options: &ReadOptions,
    layers: &mut LayerTable,
    warnings: &mut Warnings,
) -> Result<SkillSet> {
    let Source { name, bytes, is_toml } = source;
    let is_toml = is_toml.unwrap_or_else(|| starts_as_toml(bytes, options));
    let file = if is_toml { SkillFile::toml(bytes) } else { SkillFile::csv(bytes) };
    let set = file
        .dialect(&options.dialect)
        .load(|layer| Some(layers.for_filter(layer, || name.clone())));
    let (set, ()) = both(set.map_err(|error| in_file(name, error)), layers.check_filters())?;
    warnings.push_in_file(name, set.warnings());
    Ok(set)
}

/// Whether the first line that says anything is a table or a key.
fn starts_as_toml(bytes: &[u8], options: &ReadOptions) -> bool {
    let text = decode(bytes, options.dialect.encoding, &mut Vec::new()).unwrap_or_default();
    let mut lines = text.split(['\n', '\r']).map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or("[");
    let key = first.split_once('=').map(|(key, _)| key.trim_start_matches('"'));
    first.starts_with('[')
        || key.is_some_and(|key| !key.eq_ignore_ascii_case("sep") && !key.contains([',', ';']))
}

fn needs_aim(shape: &ShapeSpec) -> bool {
    shape.shape == Some(ShapeKind::Rect) && shape.length.is_none()
        || shape.parts.iter().flatten().any(needs_aim)
}
