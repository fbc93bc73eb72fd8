//! Numbers for the names in an example.

use anyhow::Result;
use hitmask::{GroupKind, Layers, Names, ValueKind};

/// Names, numbered from 0 as they are first met.
#[derive(Default)]
pub struct Numbering(pub Vec<String>);

impl Numbering {
    pub fn number_of(&mut self, name: &str) -> usize {
        self.0.iter().position(|known| known == name).unwrap_or_else(|| {
            self.0.push(name.into());
            self.0.len() - 1
        })
    }

    /// A cell of names joined by `|`.
    pub fn bits(&mut self, cell: Option<&str>) -> Result<Option<Layers>> {
        let add = |all: Layers, name: &str| Ok(all | Layers::nth(self.number_of(name))?);
        cell.map(|cell| cell.split('|').try_fold(Layers::NONE, add)).transpose()
    }
}

#[derive(Default)]
pub struct Vocabulary {
    pub layers: Numbering,
    pub group_kinds: Numbering,
    pub values: Numbering,
    pub wall_layers: Numbering,
    pub skills: Numbering,
    pub ids: Numbering,
    pub groups: Numbering,
}

impl Names for &mut Vocabulary {
    fn layer(&mut self, name: &str) -> Option<Layers> {
        Layers::nth(self.layers.number_of(name)).ok()
    }

    fn group_kind(&mut self, name: &str) -> Option<GroupKind> {
        GroupKind::nth(self.group_kinds.number_of(name)).ok()
    }

    fn value(&mut self, name: &str) -> Option<ValueKind> {
        ValueKind::nth(self.values.number_of(name)).ok()
    }

    fn wall_layer(&mut self, name: &str) -> Option<Layers> {
        Layers::nth(self.wall_layers.number_of(name)).ok()
    }

    fn skill_number(&mut self, name: &str) -> Option<u32> {
        Some(self.skills.number_of(name) as u32 + 1)
    }
}
