//! A table: its columns, and the pass over its rows.

use crate::decimal::Notation;
use crate::header::Header;
use crate::numeral::is_digits;
use crate::records::Records;
use crate::schema::Role;
use crate::{Decimal, Problem, Problems, Row, Schema, nearest, printable};

/// A table whose header has been found and checked.
///
/// Commas, semicolons or tabs split its cells, or what a first line `sep=;` says. Lines may end in
/// any way, titles may stand above the header, and rows may be empty or short.
#[derive(Debug)]
pub struct Table<'a> {
    text: &'a str,
    header: Header,
    decimal: Option<Decimal>,
    denies_unknown: bool,
}

/// A known column of one table. The file need not have it: then all its cells are absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column {
    name: &'static str,
    pub(crate) index: Option<usize>,
}

impl Column {
    /// The column's name in the schema.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether the file has this column.
    pub fn is_present(self) -> bool {
        self.index.is_some()
    }
}

impl<'a> Table<'a> {
    /// Finds the header in text from [`decode`](crate::decode). Without `decimal`, the file's own
    /// numbers settle its decimal mark.
    ///
    /// # Errors
    /// None of the first 100 filled lines is a header, rows stand above it, or columns are
    /// repeated, misspelt, more than 16,384 or, if the schema denies that, unknown.
    pub fn open(
        text: &'a str,
        schema: &Schema,
        decimal: Option<Decimal>,
    ) -> Result<Self, Problems> {
        let header = Header::find(text, schema)?;
        Ok(Self { text, header, decimal, denies_unknown: schema.denies_unknown() })
    }

    /// The column that has this name in the schema.
    pub fn column(&self, name: &'static str) -> Column {
        Column { name, index: self.header.roles.iter().position(|role| role.name() == Some(name)) }
    }

    /// A column that the file must have.
    ///
    /// # Errors
    /// The file lacks it.
    pub fn require(&self, name: &'static str) -> Result<Column, Problem> {
        let column = self.column(name);
        if column.is_present() {
            return Ok(column);
        }
        let remedy = match nearest(name, self.ignored_columns()) {
            Some(heading) => {
                format!("add it, or rename `{}` if that is the one", printable(heading))
            }
            None => "add it".to_owned(),
        };
        Err(Problem::new(format!("the header has no column `{name}`"))
            .at_line(self.header.line)
            .with_remedy(remedy))
    }

    /// The headings of the columns that are not read, as written.
    pub fn ignored_columns(&self) -> impl Iterator<Item = &str> {
        let columns = self.header.headings.iter().zip(&self.header.roles);
        columns.filter(|(_, role)| **role == Role::Ignored).map(|(heading, _)| heading.as_str())
    }

    /// The physical line of the header, from 1.
    pub fn header_line(&self) -> usize {
        self.header.line
    }

    /// Calls `visit` with each row that is not empty, and goes on after a problem.
    ///
    /// # Errors
    /// What `visit` returned, and a problem for each row that it was not given because of a broken
    /// quote or a surplus cell, or because it is a last row of totals.
    pub fn read(
        &self,
        mut visit: impl FnMut(&Row<'_>) -> Result<(), Problem>,
    ) -> Result<(), Problems> {
        let Header { delimiter, end, ref roles, .. } = self.header;
        let first_unnamed =
            roles.iter().position(|&role| role == Role::Unnamed).unwrap_or(roles.len());
        let named_width =
            roles.iter().rposition(|&role| role != Role::Unnamed).map_or(0, |last| last + 1);
        let first_suspect = if self.denies_unknown { first_unnamed } else { named_width };

        let content_end = self
            .text
            .trim_end_matches(|c: char| c.is_whitespace() || c == char::from(delimiter))
            .len();

        let notation = Notation::new(self.text, &self.header, self.decimal);
        let mut row = Row {
            records: Records::new(self.text, end, delimiter),
            notation: &notation,
            number: 0,
            scratch: Default::default(),
        };
        let mut problems = Problems::new();
        while row.records.advance() {
            row.number += 1;
            let mut check_and_visit = || {
                row.records.check_quotes()?;
                (first_suspect..row.records.width())
                    .try_for_each(|index| self.refuse_surplus(&row, index))?;
                if row.records.source().end >= content_end {
                    refuse_totals(&row)?;
                }
                visit(&row)
            };
            if let Err(problem) = check_and_visit() {
                problems.push(problem);
            }
        }
        problems.into_result()
    }

    /// A cell under no heading usually means that a delimiter inside a value has shifted the row.
    fn refuse_surplus(&self, row: &Row<'_>, index: usize) -> Result<(), Problem> {
        let cell = row.records.cell(index);
        let splits_at_commas = self.header.delimiter == b',';
        let is_surplus = match self.header.roles.get(index) {
            None => true,
            // Remarks in the margin of a sheet are fine, but digits may be the rest of `5,5`.
            Some(Role::Unnamed) => self.denies_unknown || splits_at_commas && is_digits(cell),
            Some(_) => false,
        };
        if cell.is_empty() || !is_surplus {
            return Ok(());
        }
        let remedy = if splits_at_commas {
            "put quotes around values that hold commas, such as \"1,5\" or a list, or name the column"
        } else {
            "put quotes around values that hold the delimiter, or name the column"
        };
        Err(Problem::new(format!("is in cell {} of its row, which has no heading", index + 1))
            .at_line(row.records.line_of(index))
            .with_value(cell)
            .with_remedy(remedy))
    }
}

/// A sheet's closing row of sums would otherwise become a body with the id `Total`.
fn refuse_totals(last: &Row<'_>) -> Result<(), Problem> {
    const LABELS: &[&str] = &["total", "totals", "grand total", "sum", "summe", "合计", "总计"];
    let first = last.records.cells().find(|cell| !cell.is_empty()).unwrap_or_default();
    let is_label =
        LABELS.iter().any(|label| label.eq_ignore_ascii_case(first.trim_end_matches(':')));
    if last.number() == 1 || !is_label {
        return Ok(());
    }
    Err(Problem::new("looks like the start of a row of totals")
        .at_line(last.line())
        .with_value(first)
        .with_remedy("remove the row or, if it is data, do not put it last"))
}
