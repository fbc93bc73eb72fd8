//! One skill as a reader parsed it.

use super::zeros::ZeroCells;
use crate::{LoadError, SkillSpec};

pub(super) struct Draft {
    pub name: String,
    pub spec: SkillSpec,
    pub lines: Lines,
    pub zeros: ZeroCells,
    /// Errors from keys that could not be parsed.
    pub errors: LoadError,
}

/// Where a skill and its own keys stand in the file.
pub(super) struct Lines {
    pub skill: usize,
    pub keys: Vec<(&'static str, usize)>,
}

impl Lines {
    pub fn of_key(&self, key: &str) -> Option<usize> {
        self.keys.iter().find(|&&(known, _)| known == key).map(|&(_, line)| line)
    }

    pub fn of_extends(&self) -> usize {
        self.of_key("extends").unwrap_or(self.skill)
    }
}

/// Whether a name is that of a template, which others extend and which is itself no skill.
pub(super) fn is_template(name: &str) -> bool {
    name.starts_with('_')
}
