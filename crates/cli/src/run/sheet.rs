//! Rows in the three formats, with users' text kept as text in each.

use crate::output;
use crate::table::{self, Column};
use anyhow::Result;
use clap::ValueEnum;
use hitmask_replay::report::push_without_formulas;
use hitmask_replay::time::Millis;
use hitmask_tables::{escape, steers_terminal};
use std::borrow::Cow;
use std::fmt::{self, Write as _};
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    /// Aligned and rounded, for reading
    #[default]
    Table,
    /// With every digit, for a spreadsheet or a script
    Csv,
    /// One object that holds the list of rows
    Json,
}

/// Rows of `N` cells.
pub trait Sheet<const N: usize> {
    /// The key of the rows in JSON.
    const NAME: &'static str;
    /// The message that replaces a table without rows.
    const IF_EMPTY: &'static str;
    const FIELDS: [Field; N];
    /// The fields that CSV has after all others, since scripts count its columns.
    const LAST_IN_CSV: &'static [&'static str] = &[];

    fn rows(&self) -> impl Iterator<Item = [Cell<'_>; N]>;
}

#[derive(Clone, Copy)]
pub struct Field {
    name: &'static str,
    is_number: bool,
    in_table: bool,
}

impl Field {
    pub const fn text(name: &'static str) -> Self {
        Self { name, is_number: false, in_table: true }
    }

    pub const fn number(name: &'static str) -> Self {
        Self { is_number: true, ..Self::text(name) }
    }

    pub const fn not_in_table(self) -> Self {
        Self { in_table: false, ..self }
    }
}

pub enum Cell<'a> {
    Empty,
    Text(Cow<'a, str>),
    Time(Duration),
    Number(f64),
    Size(f32),
    Count(u64),
}

impl<'a> Cell<'a> {
    pub fn text(text: &'a str) -> Self {
        Self::Text(text.into())
    }

    fn for_reading(self) -> Cow<'a, str> {
        match self {
            Self::Text(Cow::Borrowed(text)) => escape(text),
            Self::Text(text) => escape(&text).into_owned().into(),
            Self::Time(time) => format!("{:.1}", time.as_secs_f64() * 1e3).into(),
            Self::Number(number) => format!("{number:.3}").into(),
            _ => self.to_string().into(),
        }
    }
}

/// Numbers have the fewest digits that read back unchanged.
impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Text(text) => text.fmt(f),
            Self::Time(time) => Millis(*time).fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Size(size) => size.fmt(f),
            Self::Count(count) => count.fmt(f),
        }
    }
}

impl Format {
    pub fn print<const N: usize>(self, sheet: &impl Sheet<N>) -> Result<()> {
        output::print(|out| match self {
            Self::Table => aligned(sheet, out),
            Self::Csv => csv(sheet, io::stdout().is_terminal(), out),
            Self::Json => json(sheet, out),
        })
    }
}

fn aligned<const N: usize, S: Sheet<N>>(sheet: &S, out: &mut dyn Write) -> io::Result<()> {
    if sheet.rows().next().is_none() {
        return writeln!(out, "{}", S::IF_EMPTY);
    }
    let columns =
        S::FIELDS.map(|field| Column { heading: field.name, is_right_aligned: field.is_number });
    let rows = || {
        sheet.rows().map(|row| {
            let mut cells = row.into_iter();
            S::FIELDS.map(|field| {
                cells.next().filter(|_| field.in_table).map(Cell::for_reading).unwrap_or_default()
            })
        })
    };
    table::lines(columns, rows).try_for_each(|line| writeln!(out, "{line}"))
}

fn csv<const N: usize, S: Sheet<N>>(
    sheet: &S,
    is_terminal: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    // The writer quotes a cell that holds the mark of a comment, and so one with a semicolon.
    let mut writer = csv::WriterBuilder::new().comment(Some(b';')).from_writer(out);
    let mut record = csv::ByteRecord::new();
    let mut field = String::new();
    let mut places: Vec<_> = (0..N).collect();
    places.sort_by_key(|&place| S::LAST_IN_CSV.contains(&S::FIELDS[place].name));
    for row in std::iter::once(S::FIELDS.map(|field| Cell::text(field.name))).chain(sheet.rows()) {
        record.clear();
        for cell in places.iter().map(|&place| &row[place]) {
            field.clear();
            match cell {
                Cell::Text(text) if is_terminal => push_without_formulas(&mut field, &escape(text)),
                Cell::Text(text) => push_without_formulas(&mut field, text),
                number => write!(field, "{number}").map_err(io::Error::other)?,
            }
            record.push_field(field.as_bytes());
        }
        writer.write_byte_record(&record).map_err(|error| match error.into_kind() {
            // The I/O error keeps its kind, by which a closed pipe is recognised.
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
    }
    writer.flush()
}

fn json<const N: usize, S: Sheet<N>>(sheet: &S, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\"{}\": [", S::NAME)?;
    for (index, row) in sheet.rows().enumerate() {
        out.write_all(if index == 0 { b"\n  {" } else { b",\n  {" })?;
        let cells = row.iter().zip(S::FIELDS).filter(|(cell, _)| !matches!(cell, Cell::Empty));
        for (index, (cell, field)) in cells.enumerate() {
            write!(out, "{}\"{}\": ", if index == 0 { "" } else { ", " }, field.name)?;
            match cell {
                Cell::Text(text) => json_text(text, out)?,
                number => write!(out, "{number}")?,
            }
        }
        out.write_all(b"}")?;
    }
    out.write_all(b"\n]}\n")
}

/// Escapes more than JSON must, since it may be read on a terminal.
fn json_text(text: &str, out: &mut dyn Write) -> io::Result<()> {
    let quoted = serde_json::to_string(text)?;
    if !quoted.contains(steers_terminal) {
        return out.write_all(quoted.as_bytes());
    }
    quoted.chars().try_for_each(|c| match c {
        _ if steers_terminal(c) => write!(out, "\\u{:04x}", u32::from(c)),
        _ => write!(out, "{c}"),
    })
}
