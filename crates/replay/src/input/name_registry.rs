//! The tables from the names in the files to the library's layers, kinds and groups.

use super::attributes::AttributeColumns;
use super::groups::GroupTable;
use super::layers::LayerTable;
use crate::messages::both;
use anyhow::{Error, Result};
use hitmask::{
    Body, Follow, GroupKind, Layers, LoadError, Meaning, Names, SkillFile, SkillSet, ValueKind,
};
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

    /// All that has a name, but for the groups.
    pub(super) fn meanings(&self) -> impl Iterator<Item = (Meaning, &str)> {
        fn by_bit(table: &LayerTable) -> impl Iterator<Item = (Layers, &str)> {
            (0..).map_while(|bit| Layers::nth(bit).ok()).zip(table.all_names())
        }
        let kinds = GroupKind::ALL.iter().zip(&self.columns.kinds);
        let values = ValueKind::ALL.iter().zip(&self.columns.values);
        (by_bit(&self.layers).map(|(layer, name)| (Meaning::Layer(layer), name)))
            .chain(by_bit(&self.wall_layers).map(|(layer, name)| (Meaning::WallLayer(layer), name)))
            .chain(kinds.map(|(&kind, name)| (Meaning::GroupKind(kind), name.as_str())))
            .chain(values.map(|(&kind, name)| (Meaning::Value(kind), name.as_str())))
    }

    /// The names of a recording's skills. The kinds and values go up to the last one that has a name,
    /// or that one of `bodies` uses.
    pub(super) fn recorded(set: &SkillSet, bodies: &[&Body], groups: GroupTable) -> Self {
        let table = |meaning: fn(Layers) -> Meaning| {
            let layers = (0..).map_while(|bit| Layers::nth(bit).ok());
            let names = Vec::from_iter(layers.map(|it| set.name_for(meaning(it)).into_owned()));
            LayerTable::with_names(&names, Layers::NONE)
        };
        let up_to_last = |all: Vec<(Meaning, bool)>| {
            let is_named = |meaning| set.names().any(|(named, _)| named == meaning);
            let last = all.iter().rposition(|&(meaning, is_used)| is_used || is_named(meaning));
            let kept = &all[..last.map_or(0, |last| last + 1)];
            kept.iter().map(|&(meaning, _)| set.name_for(meaning).into_owned()).collect()
        };
        let kind = |&it| (Meaning::GroupKind(it), bodies.iter().any(|b| b.get_group(it) != 0));
        let value = |&it| (Meaning::Value(it), bodies.iter().any(|b| b.get_value(it) != 0.0));
        let mut columns = AttributeColumns::default();
        columns.kinds = up_to_last(GroupKind::ALL.iter().map(kind).collect());
        columns.values = up_to_last(ValueKind::ALL.iter().map(value).collect());
        Self {
            layers: table(Meaning::Layer),
            wall_layers: table(Meaning::WallLayer),
            columns,
            groups,
        }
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
