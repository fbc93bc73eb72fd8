//! A table opened to be edited, with the columns that a replay finds in it.

use super::options::ReadOptions;
use super::source::{FileKind, Source};
use super::{AttributeColumns, schemas};
use crate::messages::in_file;
use anyhow::Result;
use hitmask_tables::{EditableTable, Schema, decode};

/// Opens a crowd, casts, moves or walls. The cells' values are not checked.
pub fn open_editable(
    source: &Source,
    kind: FileKind,
    options: &ReadOptions,
    columns: &AttributeColumns,
) -> Result<EditableTable> {
    let open = |schema: &Schema| {
        let text = decode(&source.bytes, kind.name(), &options.dialect)?;
        let ids = ["id", "cast", "skill", "caster", "target"];
        EditableTable::open(&text, schema, &ids, &options.dialect)
    };
    let table = match kind {
        FileKind::Casts => open(&schemas::CASTS),
        FileKind::Walls => open(&schemas::WALLS),
        FileKind::Moves => columns.with_schema(&schemas::MOVES, open),
        _ => columns.with_schema(&schemas::CROWD, open),
    };
    table.map_err(|mistakes| in_file(&source.name, mistakes))
}
