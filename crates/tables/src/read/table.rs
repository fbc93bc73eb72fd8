//! A table: its columns, and the pass over its rows.

use super::data_rows::DataRows;
use super::decimal::is_digits;
use super::header::Header;
use super::notation::Notation;
use super::schema::Role;
use crate::{
    Column, Dialect, LoadError, Mistake, Row, Schema, Setting, is_same_heading, nearest, printable,
};

/// A table whose header has been found and checked.
///
/// Commas, semicolons or tabs split its cells, or what a first line `sep=;` says. Lines may end in
/// any way, titles may stand above the header, and rows may be empty or short.
#[derive(Debug)]
pub struct Table<'a> {
    text: &'a str,
    header: Header<'a>,
    dialect: &'a Dialect,
    denies_unknown: bool,
    kind: &'a str,
}

impl<'a> Table<'a> {
    /// Finds the header in text from [`decode`](crate::decode).
    ///
    /// # Errors
    /// None of the first 100 filled lines is a header, rows stand above it, or columns are
    /// repeated, misspelt, more than 16,384 or, if the schema denies that, unknown.
    pub fn open(
        text: &'a str,
        schema: &Schema<'a>,
        dialect: &'a Dialect,
    ) -> Result<Self, LoadError> {
        let header = Header::find(text, schema, dialect)?;
        let denies_unknown = schema.denies_unknown(dialect);
        Ok(Self { text, header, dialect, denies_unknown, kind: schema.get_kind() })
    }

    /// The column that has this name in the schema.
    pub fn column(&self, name: &'a str) -> Column<'a> {
        Column { name, index: self.header.roles.iter().position(|role| role.name() == Some(name)) }
    }

    /// A column that the file must have.
    ///
    /// # Errors
    /// The file lacks it.
    pub fn require(&self, name: &'a str) -> Result<Column<'a>, Mistake> {
        let column = self.column(name);
        if column.is_present() {
            return Ok(column);
        }
        let numbering =
            Some("#").filter(|_| ["id", "skill"].contains(&name) && self.has_numbering());
        let remedy = match nearest(name, self.ignored_columns()).or(numbering) {
            Some(heading) => {
                let setting = self.dialect.advise(Setting::Column(name, heading));
                format!("add it, or {setting} if `{}` is the one", printable(heading))
            }
            None => {
                let setting = self.dialect.advise(Setting::Column(name, "HEADING"));
                format!("add it, or {setting} to name the one that serves")
            }
        };
        Err(Mistake::new(format!("the header has no column `{name}`"))
            .at_line(self.header.line)
            .with_remedy(remedy))
    }

    /// The headings of the columns that are not read, as written.
    pub fn ignored_columns(&self) -> impl Iterator<Item = &str> {
        let columns = self.header.headings.iter().zip(&self.header.roles);
        columns.filter(|(_, role)| **role == Role::Ignored).map(|(heading, _)| heading.as_str())
    }

    /// Whether there is a column `#` that is not read.
    pub fn has_numbering(&self) -> bool {
        let mut columns = self.header.headings.iter().zip(&self.header.roles);
        columns.any(|(heading, role)| heading == "#" && *role == Role::Unnamed)
    }

    /// The [kind](Schema::kind) of table that this is.
    pub fn kind(&self) -> &'a str {
        self.kind
    }

    /// Whether the user has said which heading stands for this column, or that none does.
    pub fn is_chosen(&self, name: &str) -> bool {
        let has =
            |heading: &str| self.header.headings.iter().any(|it| is_same_heading(it, heading));
        self.dialect.renames.iter().any(|rename| {
            rename.holds_for(self.kind)
                && is_same_heading(&rename.name, name)
                && (rename.heading.is_empty() || has(&rename.heading))
        })
    }

    pub(crate) fn header(&self) -> &Header<'a> {
        &self.header
    }

    /// The physical line of the header, from 1.
    pub fn header_line(&self) -> usize {
        self.header.line
    }

    /// Calls `visit` with each row of data, and goes on after a mistake that does not end the table.
    ///
    /// # Errors
    /// What `visit` returned, and a mistake for each row that it was not given because of a broken
    /// quote or a surplus cell, or because it looks like a comment or a last row of totals.
    pub fn read(
        &self,
        mut visit: impl FnMut(&Row<'_>) -> Result<(), Mistake>,
    ) -> Result<(), LoadError> {
        let Header { delimiter, ref roles, .. } = self.header;
        let first_unnamed =
            roles.iter().position(|&role| role == Role::Unnamed).unwrap_or(roles.len());
        let named_width =
            roles.iter().rposition(|&role| role != Role::Unnamed).map_or(0, |last| last + 1);
        let first_checked = if self.denies_unknown { first_unnamed } else { named_width };

        let content_end = self
            .text
            .trim_end_matches(|c: char| c.is_whitespace() || c == char::from(delimiter))
            .len();

        let notation = Notation::new(self.text, &self.header, self.dialect);
        let mut row = Row {
            rows: DataRows::new(self.text, &self.header, &self.dialect.comments),
            notation: &notation,
            number: 0,
        };
        let mut mistakes = LoadError::empty();
        while row.rows.advance() {
            row.number += 1;
            let record = row.rows.record();
            let mut check_and_visit = || {
                self.refuse_likely_comment(&row)?;
                record.check()?;
                (first_checked..record.width())
                    .try_for_each(|index| self.refuse_surplus(&row, index))?;
                if record.source().end >= content_end {
                    refuse_totals(&row)?;
                }
                visit(&row)
            };
            if let Err(mistake) = check_and_visit() {
                let is_last = mistake.ends_table();
                mistakes.push(mistake);
                if is_last {
                    break;
                }
            }
        }
        mistakes.into_result()
    }

    #[inline]
    fn refuse_likely_comment(&self, row: &Row<'_>) -> Result<(), Mistake> {
        let prefix = row.rows.likely_comment().filter(|_| !self.dialect.has_no_other_comments);
        let Some(prefix) = prefix else { return Ok(()) };
        let skip = self.dialect.advise(Setting::Comment(prefix));
        let read = self.dialect.advise(Setting::NoOtherComments);
        Err(Mistake::new(format!("the row starts with `{prefix}`, and may be a comment or data"))
            .at_line(row.line())
            .with_remedy(format!("{skip} to skip such rows, or {read} to read them")))
    }

    /// A cell under no heading usually means that a delimiter inside a value has shifted the row.
    fn refuse_surplus(&self, row: &Row<'_>, index: usize) -> Result<(), Mistake> {
        let cell = row.rows.record().cell(index);
        let splits_at_commas = self.header.delimiter == b',';
        // A heading such as `#`, which is only marks and so names no column.
        let symbol = self.header.headings.get(index).filter(|heading| !heading.is_empty());
        let is_surplus = match self.header.roles.get(index) {
            None => true,
            // Remarks in the margin of a sheet are fine, but digits may be the rest of `5,5`.
            Some(Role::Unnamed) => {
                self.denies_unknown || symbol.is_none() && splits_at_commas && is_digits(cell)
            }
            Some(_) => false,
        };
        if cell.is_empty() || !is_surplus {
            return Ok(());
        }
        if let Some(symbol) = symbol {
            let ignore = self.dialect.advise(Setting::IgnoreOtherKeys);
            return Err(row
                .mistake(
                    Column { name: symbol, index: Some(index) },
                    "is under a heading that is not known",
                )
                .with_remedy(format!("remove the column, or {ignore}")));
        }
        let remedy = if splits_at_commas {
            "put quotes around values that hold commas, such as \"1,5\" or a list, or name the column"
        } else {
            "put quotes around values that hold the delimiter, or name the column"
        };
        Err(Mistake::new(format!("is in cell {} of its row, which has no heading", index + 1))
            .at_line(row.rows.record().line_of(index))
            .with_value(cell)
            .with_remedy(remedy))
    }
}

/// A sheet's closing row of sums would otherwise become a body with the id `Total`.
fn refuse_totals(last: &Row<'_>) -> Result<(), Mistake> {
    const LABELS: &[&str] = &["total", "totals", "grand total", "sum", "summe", "合计", "总计"];
    let first = last.rows.record().cells().find(|cell| !cell.is_empty()).unwrap_or_default();
    let is_label =
        LABELS.iter().any(|label| label.eq_ignore_ascii_case(first.trim_end_matches(':')));
    if last.number() == 1 || !is_label {
        return Ok(());
    }
    Err(Mistake::new("looks like the start of a row of totals")
        .at_line(last.line())
        .with_value(first)
        .with_remedy("remove the row or, if it is data, do not put it last"))
}
