//! A table that is edited in place: only the cells that change are written anew.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cell_text::{cell_spans, number_text, quoted};
use super::data_rows::holds_types;
use super::notation::Notation;
use super::records::Records;
use super::schema::Role;
use crate::{Column, Decimal, Dialect, Id, LoadError, Patch, Row, Schema, Table, is_same_heading};

/// The rows of a table, and the changes to them.
///
/// A known column goes by its name in the schema, and any other by its heading. Known columns have
/// plain values both ways: numbers with a decimal point, and ids as they are compared.
#[derive(Debug)]
pub struct EditableTable {
    text: String,
    delimiter: u8,
    decimal: Decimal,
    /// Whether a number such as `1,125` could be taken for thousands.
    may_group_thousands: bool,
    number_names: Vec<String>,
    /// By column. Empty for a column that is left unread or has no heading.
    names: Vec<String>,
    headings: Vec<String>,
    header_width: usize,
    header: Record,
    /// The rows of types, in which a new column needs a type too.
    type_rows: Vec<Record>,
    rows: Vec<Record>,
    removed: Vec<Range<usize>>,
    /// Where new rows go.
    rows_end: usize,
}

#[derive(Clone, Debug, Default)]
struct Record {
    /// The record's place in the text, or that of the record which it copies.
    source: Range<usize>,
    /// `None` for a new row.
    line: Option<usize>,
    values: Vec<String>,
    /// By column, as they are to be written, but without quotes.
    edits: BTreeMap<usize, String>,
}

impl Record {
    fn at(records: &Records) -> Self {
        Self { source: records.source(), line: Some(records.line()), ..Self::default() }
    }
}

impl EditableTable {
    /// Opens text from [`decode`](crate::decode). `ids` are the columns that hold ids. The values
    /// are not checked, and one that cannot be read stays as it is written.
    ///
    /// # Errors
    /// As for [`Table::open`] and [`Table::read`].
    pub fn open(
        text: &str,
        schema: &Schema,
        ids: &[&str],
        dialect: &Dialect,
    ) -> Result<Self, LoadError> {
        let table = Table::open(text, schema, dialect)?;
        let header = table.header();
        let mut rows = Vec::new();
        table.read(|row| {
            let roles = header.roles.iter().enumerate();
            let values = roles.map(|(index, &role)| plain_value(row, index, role, ids)).collect();
            rows.push(Record { values, ..Record::at(row.rows.record()) });
            Ok(())
        })?;

        let first_row = rows.first().map_or(text.len(), |row| row.source.start);
        let mut above_rows = Records::new(&text[..first_row], header.start, header.delimiter);
        above_rows.advance();
        let header_record = Record::at(&above_rows);
        let mut type_rows = Vec::new();
        while above_rows.advance() {
            type_rows.extend(holds_types(&above_rows, header).then(|| Record::at(&above_rows)));
        }

        let usual = if header.delimiter == b';' { Decimal::Comma } else { Decimal::Point };
        let decimal = Notation::new(text, header, dialect).mark().unwrap_or(usual);
        let name = |(heading, role): (&String, &Role)| match role {
            Role::Ignored => heading.clone(),
            _ => role.name().unwrap_or_default().into(),
        };
        Ok(Self {
            text: text.into(),
            delimiter: header.delimiter,
            decimal,
            may_group_thousands: dialect.decimal.is_none()
                && (header.delimiter != b',' || decimal == Decimal::Comma),
            number_names: schema
                .names()
                .filter(|it| schema.is_number(it))
                .map(Into::into)
                .collect(),
            names: header.headings.iter().zip(&header.roles).map(name).collect(),
            headings: header.headings.clone(),
            header_width: header.headings.len(),
            rows_end: rows.last().or(type_rows.last()).unwrap_or(&header_record).source.end,
            header: header_record,
            type_rows,
            rows,
            removed: Vec::new(),
        })
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The line on which a row begins, unless the row is new.
    pub fn line(&self, row: usize) -> Option<usize> {
        self.rows[row].line
    }

    /// The names of the columns, in the file's order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str).filter(|name| !name.is_empty())
    }

    /// Whether there is a column of this name.
    pub fn has(&self, name: &str) -> bool {
        self.column(name).is_some()
    }

    /// Whether the file has a heading of this name that the dialect leaves unread.
    pub fn leaves_unread(&self, name: &str) -> bool {
        let mut columns = self.names.iter().zip(&self.headings);
        !self.has(name) && columns.any(|(own, it)| own.is_empty() && is_same_heading(it, name))
    }

    fn column(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| own == name).filter(|_| !name.is_empty())
    }

    /// A cell's value, which is empty if there is no such column.
    pub fn get(&self, row: usize, name: &str) -> &str {
        self.column(name).and_then(|column| self.rows[row].values.get(column)).map_or("", |it| it)
    }

    /// Changes a cell, and adds its column if need be. A cell that has the value already is left as
    /// it is written.
    pub fn set(&mut self, row: usize, name: &str, value: &str) {
        let is_number = self.number_names.iter().any(|own| own == name);
        let number = |text: &str| text.parse::<f64>().ok().filter(|_| is_number);
        let old = self.get(row, name);
        if old == value || number(old).is_some_and(|old| number(value) == Some(old)) {
            return;
        }
        let written = match number(value) {
            Some(_) => number_text(value, self.decimal, self.may_group_thousands),
            None => value.into(),
        };
        let column = self.add_column(name);
        let record = &mut self.rows[row];
        record.values.resize(record.values.len().max(column + 1), String::new());
        record.values[column] = value.into();
        record.edits.insert(column, written);
    }

    /// Adds an empty column after the others, unless there is one of this name. Returns its index.
    pub fn add_column(&mut self, name: &str) -> usize {
        self.column(name).unwrap_or_else(|| {
            let column = self.names.len();
            let kind =
                if self.number_names.iter().any(|it| it == name) { "float" } else { "string" };
            self.names.push(name.into());
            self.header.edits.insert(column, name.into());
            self.type_rows.iter_mut().for_each(|row| _ = row.edits.insert(column, kind.into()));
            column
        })
    }

    /// Adds an empty row, or a copy of one, after the others. Returns its index.
    pub fn push(&mut self, like: Option<usize>) -> usize {
        let model = like.and_then(|row| self.rows.get(row)).cloned().unwrap_or_default();
        self.rows.push(Record { line: None, ..model });
        self.rows.len() - 1
    }

    /// Removes the rows with these indexes, which must be sorted.
    pub fn remove(&mut self, rows: &[usize]) {
        for (index, record) in std::mem::take(&mut self.rows).into_iter().enumerate() {
            if rows.binary_search(&index).is_err() {
                self.rows.push(record);
            } else if record.line.is_some() {
                // With the line end before it, so that the file's last line keeps its ending.
                let before = &self.text[..record.source.start];
                let line_end = if before.ends_with("\r\n") { 2 } else { 1 };
                self.removed.push(before.len() - line_end..record.source.end);
            }
        }
    }

    /// The changes to the text, for [`splice`](crate::splice).
    pub fn patches(&self) -> Vec<Patch> {
        let line_end = match &self.text[self.header.source.end..] {
            rest if rest.starts_with("\r\n") => "\r\n",
            rest if rest.starts_with('\r') => "\r",
            _ => "\n",
        };
        let mut patches: Vec<_> =
            self.removed.iter().map(|it| (it.clone(), String::new())).collect();
        let mut new_rows = String::new();
        for record in [&self.header].into_iter().chain(&self.type_rows).chain(&self.rows) {
            if record.line.is_some() {
                patches.extend(self.cell_patches(record));
                continue;
            }
            new_rows += line_end;
            let mut copied = record.source.start;
            for (range, cell) in self.cell_patches(record) {
                new_rows.extend([&self.text[copied..range.start], &cell]);
                copied = range.end;
            }
            new_rows += &self.text[copied..record.source.end];
        }
        patches.extend((!new_rows.is_empty()).then_some((self.rows_end..self.rows_end, new_rows)));
        patches.sort_by_key(|(range, _)| (range.start, range.end));
        patches
    }

    fn cell_patches(&self, Record { source, edits, .. }: &Record) -> Vec<Patch> {
        if edits.is_empty() && self.names.len() == self.header_width {
            return Vec::new();
        }
        let spans = cell_spans(&self.text, source.clone(), self.delimiter);
        let mut patches = Vec::new();
        for (&column, value) in edits.range(..spans.len()) {
            let span = spans[column].clone();
            let old = &self.text[span.clone()];
            let cell = quoted(value, self.delimiter, old.starts_with('"'));
            // Spaces that align a column stay, but a quote must not come after one.
            let padding = old.len() - old.trim_start_matches(' ').len();
            let start = span.start + if cell.starts_with('"') { 0 } else { padding };
            patches.push((start..span.end, cell));
        }
        // A row that the file has cut short stays as short as it can.
        let is_short = !source.is_empty() && spans.len() < self.header_width;
        let last_edit = edits.last_key_value().map_or(0, |(column, _)| column + 1);
        let mut tail = String::new();
        for column in spans.len()..if is_short { last_edit } else { self.names.len() } {
            tail.push(self.delimiter.into());
            tail.extend(edits.get(&column).map(|value| quoted(value, self.delimiter, false)));
        }
        patches.extend((!tail.is_empty()).then_some((source.end..source.end, tail)));
        patches
    }
}

fn plain_value(row: &Row, index: usize, role: Role, ids: &[&str]) -> String {
    let cell = row.rows.record().cell(index);
    let column = Column { name: "", index: Some(index) };
    let plain = match role {
        Role::Number(_) if cell.parse::<f64>().is_ok() && !cell.contains('.') => None,
        Role::Number(_) => row.get(column).ok().map(|number: Option<f64>| match number {
            Some(number) if cell.parse() == Ok(number) => cell.into(),
            _ => number.map(|it| it.to_string()).unwrap_or_default(),
        }),
        Role::Text(name) if ids.contains(&name) => {
            row.get::<Id>(column).ok().flatten().map(|id| id.to_string())
        }
        _ => None,
    };
    plain.unwrap_or_else(|| cell.into())
}
