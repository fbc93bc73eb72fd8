//! The skills file, which the library reads.

use super::name_registry::NameRegistry;
use super::options::ReadOptions;
use super::source::{FileKind, Source};
use crate::messages::in_file;
use anyhow::Result;
use hitmask::{Skill, SkillFile, SkillSet, SkillSpec};
use hitmask_tables::{decode, decode_toml};

#[derive(Clone, Debug)]
pub struct NamedSkill {
    pub name: String,
    pub skill: Skill,
    pub spec: SkillSpec,
}

impl NamedSkill {
    pub fn new(name: &str, skill: &Skill, spec: &SkillSpec) -> Self {
        Self { name: name.to_owned(), skill: skill.clone(), spec: spec.clone() }
    }

    pub fn has_copies(&self) -> bool {
        self.spec.copies.is_some_and(|copies| copies > 1)
    }
}

/// Reads the skills, and adds the layers, groups and values that they name to `registry`.
pub fn load_skills(
    source: &Source,
    options: &ReadOptions,
    registry: &mut NameRegistry,
) -> Result<SkillSet> {
    let Source { name, bytes, .. } = source;
    let file =
        if is_toml(source, options) { SkillFile::toml(bytes) } else { SkillFile::csv(bytes) };
    registry.learn(file.dialect(&options.dialect), name, |error| in_file(name, error))
}

/// Whether a file of skills is TOML rather than CSV.
pub fn is_toml(source: &Source, options: &ReadOptions) -> bool {
    source.is_toml.unwrap_or_else(|| starts_as_toml(&source.bytes, options))
}

/// Whether the first line that says anything is a table or a key.
fn starts_as_toml(bytes: &[u8], options: &ReadOptions) -> bool {
    let (kind, dialect) = (FileKind::Skills.name(), &options.dialect);
    let text = decode_toml(bytes, kind, dialect).or_else(|_| decode(bytes, kind, dialect));
    let text = text.unwrap_or_default();
    let mut lines = text.split(['\n', '\r']).map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or("[");
    let key = first.split_once('=').map(|(key, _)| key.trim_start_matches('"'));
    first.starts_with('[')
        || key.is_some_and(|key| !key.eq_ignore_ascii_case("sep") && !key.contains([',', ';']))
}
