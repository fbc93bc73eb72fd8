//! Groups are any text, and the library's are numbers from 1.

use super::attributes::AttributeColumns;
use crate::messages::Warnings;
use hitmask::{GroupKind, limits};
use hitmask_tables::{Column, Id, Problem, Row, printable};
use indexmap::IndexSet;

/// The names of each kind's groups.
#[derive(Clone, Debug, Default)]
pub struct GroupTable([IndexSet<String>; limits::GROUP_KINDS]);

impl GroupTable {
    /// The inverse of [`Self::all_names`].
    pub(super) fn with_names<'a>(mut kinds: impl Iterator<Item = &'a Vec<String>>) -> Self {
        Self(std::array::from_fn(|_| kinds.next().into_iter().flatten().cloned().collect()))
    }

    /// For each kind, its groups from 1 on.
    pub(super) fn all_names(&self) -> impl Iterator<Item = Vec<String>> {
        self.0.iter().map(|groups| groups.iter().cloned().collect())
    }

    /// The name of a body's group, unless it has none.
    pub fn name(&self, kind: GroupKind, group: u32) -> Option<&str> {
        self.0[kind.index()].get_index(group.checked_sub(1)? as usize).map(String::as_str)
    }

    /// The group in a cell: 0 for a lone `|`.
    pub(super) fn of_cell(
        &mut self,
        kind: GroupKind,
        row: &Row,
        column: Column,
    ) -> Result<Option<u32>, Problem> {
        // As an id, so that a spreadsheet's `7.0` is `7`.
        Ok(row.get::<Id>(column)?.map(|name| match name {
            Id::Text("|") => 0,
            name => self.0[kind.index()].insert_full(name.to_string()).0 as u32 + 1,
        }))
    }

    pub(super) fn warn_of_slips(&self, columns: &AttributeColumns, warnings: &mut Warnings) {
        for (kind, groups) in columns.kinds.iter().zip(&self.0) {
            let kind = printable(kind);
            warnings.push_twins(&format!("`{kind}` groups"), groups.len(), |group| &groups[group]);
            if let Some(null) = ["NULL", "null", "\\N"].into_iter().find(|&it| groups.contains(it))
            {
                warnings.push(format!(
                    "under `{kind}`, `{null}` is a group like any other, so the bodies that have it \
                     share it; leave the cell empty for no group"
                ));
            }
        }
    }
}
