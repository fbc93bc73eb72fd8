//! Notes the names that a file uses, so that a recording can show them.

use crate::{GroupKind, Layers, Meaning, Names, Skill, ValueKind};
use std::collections::BTreeMap;

pub(super) struct NotedNames<N> {
    names: N,
    /// Each as it was first spelt.
    pub noted: BTreeMap<Meaning, String>,
}

impl<N> NotedNames<N> {
    pub fn new(names: N) -> Self {
        Self { names, noted: BTreeMap::new() }
    }

    fn note(&mut self, meaning: Meaning, name: &str) {
        self.noted.entry(meaning).or_insert_with(|| name.into());
    }
}

impl<N: Names> Names for NotedNames<N> {
    fn layer(&mut self, name: &str) -> Option<Layers> {
        self.names.layer(name).inspect(|&it| self.note(Meaning::Layer(it), name))
    }

    fn group_kind(&mut self, name: &str) -> Option<GroupKind> {
        self.names.group_kind(name).inspect(|&it| self.note(Meaning::GroupKind(it), name))
    }

    fn value(&mut self, name: &str) -> Option<ValueKind> {
        self.names.value(name).inspect(|&it| self.note(Meaning::Value(it), name))
    }

    fn wall_layer(&mut self, name: &str) -> Option<Layers> {
        self.names.wall_layer(name).inspect(|&it| self.note(Meaning::WallLayer(it), name))
    }

    fn skill(&mut self, name: &str) -> Option<Skill> {
        self.names.skill(name)
    }

    fn skill_number(&mut self, name: &str) -> Option<u32> {
        self.names.skill_number(name)
    }
}
