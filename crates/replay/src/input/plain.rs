//! A table freed of its dialect, for a caller that edits it and writes it out again.

use super::options::ReadOptions;
use super::plane::{Plane, undecided};
use super::source::{FileKind, Source};
use super::{AttributeColumns, ignored, schemas};
use crate::messages::in_file;
use anyhow::Result;
use hitmask_tables::{Column, Id, LoadError, Mistake, Row, Schema, Table, decode, is_same_heading};

/// Known columns are under hitmask's names, and numbers have a decimal point. Titles, comments and
/// rows of types are gone. The cells' values are not checked.
pub struct PlainTable {
    pub headings: Vec<String>,
    /// Each row, with the line on which it began.
    pub rows: Vec<(usize, Vec<String>)>,
    pub header_line: usize,
    /// `None` if the table has no column of a second axis.
    pub plane: Option<Plane>,
}

impl PlainTable {
    /// Reads a crowd, casts, moves or walls, and refuses more than `most_cells`.
    pub fn read(
        source: &Source,
        kind: FileKind,
        options: &ReadOptions,
        columns: &AttributeColumns,
        most_cells: usize,
    ) -> Result<Self> {
        let read = |schema: &Schema| {
            let text = decode(&source.bytes, kind.name(), &options.dialect)?;
            Self::parse(&text, schema, options, most_cells)
        };
        let table = match kind {
            FileKind::Casts => read(&schemas::CASTS),
            FileKind::Walls => read(&schemas::WALLS),
            FileKind::Moves => columns.with_schema(&schemas::MOVES, read),
            _ => columns.with_schema(&schemas::CROWD, read),
        };
        table.map_err(|mistakes| in_file(&source.name, mistakes))
    }

    fn parse(
        text: &str,
        schema: &Schema,
        options: &ReadOptions,
        most_cells: usize,
    ) -> Result<Self, LoadError> {
        // The table is opened twice: to learn the headings, and then with all of them as known
        // columns.
        let first_pass = Table::open(text, schema, &options.dialect)?;
        if [FileKind::Crowd, FileKind::Walls].iter().any(|it| it.name() == first_pass.kind()) {
            ignored::refuse_numbering(&first_pass)?;
        }
        let known = schema.names().filter(|name| first_pass.column(name).is_present());
        let mut headings: Vec<&str> = known.collect();
        let others: Vec<_> = first_pass.ignored_columns().take(MAX_OTHER_COLUMNS).collect();
        let is_lone = |a: &&str| others.iter().filter(|b| is_same_heading(a, b)).count() == 1;
        let known = headings.len();
        headings.extend(others.iter().copied().filter(is_lone));
        let is_number = |name: &str| headings[..known].contains(&name) && schema.is_number(name);
        let (numbers, texts): (Vec<&str>, Vec<&str>) =
            headings.iter().partition(|it| is_number(it));
        let whole = schema.numbers(&numbers).texts(&texts);
        let table = Table::open(text, &whole, &options.dialect)?;

        let columns: Vec<_> = headings.iter().map(|it| (table.column(it), is_number(it))).collect();
        let mut rows = Vec::new();
        table.read(|row| {
            let cells = row.number() * columns.len();
            if cells <= most_cells {
                let plain = columns.iter().enumerate().map(|(place, &(column, is_number))| {
                    if is_number || place >= known {
                        number(row, column, is_number)
                    } else {
                        name(row, column)
                    }
                });
                rows.push((row.line(), plain.collect::<Result<_, _>>()?));
            } else if cells - columns.len() <= most_cells {
                let cause = format!("the table has more than the limit of {most_cells} cells");
                return Err(Mistake::new(cause).at_line(row.line()));
            }
            Ok(())
        })?;
        let plane = plane(&first_pass, options.plane)?;
        let headings = headings.iter().map(|&heading| heading.into()).collect();
        Ok(Self { headings, rows, header_line: table.header_line(), plane })
    }
}

/// Unknown columns beyond this many are left out.
const MAX_OTHER_COLUMNS: usize = 256;

/// A column that nothing reads yet may hold numbers, since a skill may come to name it as a value.
fn number(row: &Row, column: Column, must_be_one: bool) -> Result<String, Mistake> {
    let text = row.get::<&str>(column)?.unwrap_or_default();
    match row.get::<f64>(column) {
        Ok(Some(number)) if text.parse() != Ok(number) => Ok(number.to_string()),
        Err(mistake) if must_be_one => Err(mistake),
        _ => Ok(text.into()),
    }
}

fn name(row: &Row, column: Column) -> Result<String, Mistake> {
    if ["id", "cast", "caster", "target"].contains(&column.name()) {
        return Ok(row.get::<Id>(column)?.map(|id| id.to_string()).unwrap_or_default());
    }
    Ok(row.get::<&str>(column)?.unwrap_or_default().into())
}

fn plane(table: &Table, flag: Option<Plane>) -> Result<Option<Plane>, Mistake> {
    let has = |names: [&'static str; 3]| names.into_iter().any(|it| table.column(it).is_present());
    match (has(["y", "y1", "toward_y"]), has(["z", "z1", "toward_z"])) {
        _ if flag.is_some() => Ok(flag),
        (true, true) => Err(undecided(table, "there are columns x, y and z")),
        (true, false) => Ok(Some(Plane::Xy)),
        (false, has_z) => Ok(has_z.then_some(Plane::Xz)),
    }
}
