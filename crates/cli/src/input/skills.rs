//! The skills file, which the library reads.

use super::source::{self, in_file};
use super::{LayerTable, ReadArgs, both};
use anyhow::Result;
use hitmask::{ShapeKind, ShapeSpec, Skill, SkillFile, SkillSpec, limits};
use hitmask_tables::{Decimal, decode};
use std::path::Path;

#[derive(Clone, Debug)]
pub struct NamedSkill {
    pub name: String,
    pub skill: Skill,
    pub spec: SkillSpec,
    /// Whether it is, or holds, a rectangle that reaches the aim point.
    pub needs_aim: bool,
}

/// The skills, in the file's order. The layers that they name are added to `layers`.
pub fn load_skills(
    path: &Path,
    args: &ReadArgs,
    layers: &mut LayerTable,
) -> Result<Vec<NamedSkill>> {
    let (bytes, name) = (source::read(path, limits::SKILL_FILE)?, source::name(path));
    let mut file =
        if is_toml(path, &bytes, args) { SkillFile::toml(&bytes) } else { SkillFile::csv(&bytes) };
    if let Some(label) = &args.encoding {
        file = file.encoding(label);
    }
    if let Some(decimal) = args.decimal {
        file = file.decimal_comma(decimal == Decimal::Comma);
    }
    let set = file.load(|layer| Some(layers.for_filter(layer, || name.clone())));
    let (set, ()) = both(set.map_err(|error| in_file(&name, error)), layers.check_filters())?;
    let named = set.iter().map(|(name, skill, spec)| NamedSkill {
        name: name.to_owned(),
        skill: skill.clone(),
        spec: spec.clone(),
        needs_aim: needs_aim(&spec.shape_spec()),
    });
    Ok(named.collect())
}

/// By the extension, or else by whether the first line that says anything is a table or a key.
fn is_toml(path: &Path, bytes: &[u8], args: &ReadArgs) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("toml") => return true,
        Some("csv" | "tsv") => return false,
        _ => {}
    }
    let encoding = args.encoding.as_deref().and_then(|label| label.parse().ok());
    let text = decode(bytes, encoding).unwrap_or_default();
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
