//! The tables from the names in the files to the library's layers, kinds and groups.

use super::attributes::AttributeColumns;
use super::groups::GroupTable;
use super::layers::LayerTable;
use crate::messages::both;
use anyhow::{Error, Result};
use hitmask::{Follow, GroupKind, Layers, LoadError, Names, SkillFile, SkillSet, ValueKind};
use indexmap::IndexSet;

/// Load the skills into these tables first, since skills say which columns the bodies have.
#[derive(Clone, Debug, Default)]
pub struct NameRegistry {
    pub layers: LayerTable,
    pub wall_layers: LayerTable,
    pub columns: AttributeColumns,
    pub groups: GroupTable,
}

impl NameRegistry {
    /// Loads the skills of a `file`, and adds all that they name. `explain` turns their mistakes
    /// into an error.
    pub fn learn(
        &mut self,
        skills: SkillFile,
        file: &str,
        explain: impl FnOnce(LoadError) -> Error,
    ) -> Result<SkillSet> {
        let set = skills.load_with(NameCollector { registry: self, file, skills: IndexSet::new() });
        let (set, ()) = both(set.map_err(explain), self.check_room(file))?;
        self.columns.needs_facing |= set
            .iter()
            .any(|(.., spec)| spec.approach_deg.is_some() || spec.follow == Some(Follow::Facing));
        Ok(set)
    }

    /// Refuses skills that have named more than the library has room for.
    fn check_room(&mut self, file: &str) -> Result<()> {
        let layers =
            both(self.layers.check_filters("layer"), self.wall_layers.check_filters("wall layer"));
        both(layers, self.columns.check_room(file)).map(drop)
    }
}

/// Numbers every name in a file of skills.
struct NameCollector<'a> {
    registry: &'a mut NameRegistry,
    file: &'a str,
    skills: IndexSet<String>,
}

impl Names for NameCollector<'_> {
    fn layer(&mut self, name: &str) -> Option<Layers> {
        Some(self.registry.layers.for_filter(name, || self.file.into()))
    }

    fn wall_layer(&mut self, name: &str) -> Option<Layers> {
        Some(self.registry.wall_layers.for_filter(name, || self.file.into()))
    }

    fn group_kind(&mut self, name: &str) -> Option<GroupKind> {
        Some(self.registry.columns.kind(name))
    }

    fn value(&mut self, name: &str) -> Option<ValueKind> {
        Some(self.registry.columns.value(name))
    }

    /// Skills are numbered by their position in the file. A replay never reloads, so the numbers
    /// cannot clash.
    fn skill_number(&mut self, name: &str) -> Option<u32> {
        Some(self.skills.insert_full(name.to_owned()).0 as u32)
    }
}
