//! The skills of a file, once they are built.

use crate::{Skill, SkillSpec};
use std::collections::HashMap;

/// The skills of a [`SkillFile`](crate::SkillFile), by name and in the file's order.
///
/// To reload, load a new set and drop this one. Casts in flight keep the skills they started with,
/// and a name keeps its [number](crate::Names::skill_number).
#[derive(Clone, Debug, Default)]
pub struct SkillSet {
    pub(super) entries: Vec<(String, Skill, SkillSpec)>,
    pub(super) indices: HashMap<String, usize>,
    pub(super) numbers: HashMap<u32, usize>,
}

impl SkillSet {
    /// How many skills there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The skill of this name.
    pub fn get(&self, name: &str) -> Option<&Skill> {
        self.indices.get(name).map(|&index| &self.entries[index].1)
    }

    /// The keys that the skill of this name was built from, with the inherited ones in place of
    /// `extends`.
    pub fn spec(&self, name: &str) -> Option<&SkillSpec> {
        self.indices.get(name).map(|&index| &self.entries[index].2)
    }

    /// The name of the skill that [events](crate::Event::skill) call by this number.
    pub fn name_of(&self, number: u32) -> Option<&str> {
        self.numbers.get(&number).map(|&index| self.entries[index].0.as_str())
    }

    /// The name and skill of each, as a snapshot wants them.
    pub fn named(&self) -> impl ExactSizeIterator<Item = (&str, &Skill)> {
        self.iter().map(|(name, skill, _)| (name, skill))
    }

    /// The name, skill and spec of each, in the file's order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Skill, &SkillSpec)> {
        self.entries.iter().map(|(name, skill, spec)| (name.as_str(), skill, spec))
    }

    pub(super) fn push(&mut self, name: String, skill: Skill, spec: SkillSpec) {
        self.indices.insert(name.clone(), self.len());
        self.numbers.insert(skill.number(), self.len());
        self.entries.push((name, skill, spec));
    }

    pub(super) fn sort_by_line(&mut self, line_of: impl Fn(&str) -> usize) {
        if self.entries.is_sorted_by_key(|(name, ..)| line_of(name)) {
            return;
        }
        let mut entries = std::mem::take(self).entries;
        entries.sort_by_cached_key(|(name, ..)| line_of(name));
        entries.into_iter().for_each(|(name, skill, spec)| self.push(name, skill, spec));
    }
}
