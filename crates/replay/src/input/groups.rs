//! Maps the groups in files, which are any text, to the library's, which are numbers from 1.

use hitmask::{GroupKind, NameTable, limits};
use hitmask_tables::{Column, Id, Mistake, Row};
use std::borrow::Cow;
use std::collections::HashMap;

/// What a group `0` is: the value of `--zero-group`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ZeroGroup {
    None,
    Named,
}

/// The names of each kind's groups.
#[derive(Clone, Debug, Default)]
pub struct GroupTable([Groups; limits::GROUP_KINDS]);

#[derive(Clone, Debug, Default)]
struct Groups {
    /// The names of the groups from 1 on, as first spelt.
    names: Vec<String>,
    /// Each group's number, by its case-folded name.
    numbers: HashMap<String, u32>,
}

impl Groups {
    fn add(&mut self, name: &str) -> u32 {
        self.names.push(name.to_owned());
        *self.numbers.entry(NameTable::fold(name).into_owned()).or_insert(self.names.len() as u32)
    }

    fn find_or_add(&mut self, name: &str) -> u32 {
        self.numbers.get(&*NameTable::fold(name)).copied().unwrap_or_else(|| self.add(name))
    }
}

impl GroupTable {
    /// The inverse of [`Self::all_names`].
    pub(super) fn with_names<'a>(kinds: impl Iterator<Item = &'a Vec<String>>) -> Self {
        let mut table = Self::default();
        for (groups, names) in table.0.iter_mut().zip(kinds) {
            names.iter().for_each(|name| _ = groups.add(name));
        }
        table
    }

    /// For each kind, its groups from 1 on.
    pub(crate) fn all_names(&self) -> impl Iterator<Item = Vec<String>> {
        self.0.iter().map(|groups| groups.names.clone())
    }

    /// The name of a body's group, unless it has none. A server's groups have only numbers.
    pub fn name(&self, kind: GroupKind, group: u32) -> Option<Cow<'_, str>> {
        let name = self.0[kind.index()].names.get(group.checked_sub(1)? as usize);
        Some(name.map_or_else(|| group.to_string().into(), Cow::from))
    }

    /// The group in a cell that is not empty, or 0 if it says that there is none.
    pub(super) fn of_cell(
        &mut self,
        kind: GroupKind,
        row: &Row,
        column: Column,
        zero: Option<ZeroGroup>,
    ) -> Result<Option<u32>, Mistake> {
        // Read as an id, so that a spreadsheet's `7.0` is `7`.
        let Some(name) = row.get::<Id>(column)? else { return Ok(None) };
        Ok(Some(match (name, zero) {
            (Id::Number(0), None) => {
                return Err(row.mistake(column, "may be a group, or stand for none").with_remedy(
                    "pass --zero-group named if bodies with a 0 belong together, or --zero-group \
                     none if they do not",
                ));
            }
            (Id::Number(0), Some(ZeroGroup::None)) | (Id::Text("|" | "#N/A"), _) => 0,
            _ if row.is_null(column) => 0,
            _ => self.0[kind.index()].find_or_add(&name.to_string()),
        }))
    }
}
