//! Rows in the three formats, with users' text kept as text in each.

use crate::output::{self, escape};
use crate::time::Millis;
use anyhow::Result;
use clap::ValueEnum;
use std::borrow::Cow;
use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

/// One long name should not push every other row apart.
const WIDEST_COLUMN: usize = 40;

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
    /// What stands for a table without rows.
    const IF_EMPTY: &'static str;
    const FIELDS: [Field; N];

    fn rows(&self) -> impl Iterator<Item = [Cell<'_>; N]>;
}

#[derive(Clone, Copy)]
pub struct Field {
    name: &'static str,
    is_number: bool,
    in_csv: bool,
    in_table: bool,
}

impl Field {
    pub const fn text(name: &'static str) -> Self {
        Self { name, is_number: false, in_csv: true, in_table: true }
    }

    pub const fn number(name: &'static str) -> Self {
        Self { is_number: true, ..Self::text(name) }
    }

    pub const fn not_in_csv(self) -> Self {
        Self { in_csv: false, ..self }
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

    fn for_reading(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => escape(text),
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
            Self::Table => table(sheet, out),
            Self::Csv => csv(sheet, io::stdout().is_terminal(), out),
            Self::Json => json(sheet, out),
        })
    }
}

fn table<const N: usize, S: Sheet<N>>(sheet: &S, out: &mut dyn Write) -> io::Result<()> {
    if sheet.rows().next().is_none() {
        return writeln!(out, "{}", S::IF_EMPTY);
    }
    // A column without a single value has no width, and is left out.
    let mut widths = [None; N];
    for row in sheet.rows() {
        for ((cell, field), width) in row.iter().zip(S::FIELDS).zip(&mut widths) {
            if field.in_table && !matches!(cell, Cell::Empty) {
                let needed = cell.for_reading().width().clamp(field.name.len(), WIDEST_COLUMN);
                *width = Some(needed).max(*width);
            }
        }
    }
    let mut line = String::new();
    for row in std::iter::once(S::FIELDS.map(|field| Cell::text(field.name))).chain(sheet.rows()) {
        line.clear();
        for ((cell, field), width) in row.iter().zip(S::FIELDS).zip(widths) {
            let Some(width) = width else { continue };
            let text = cell.for_reading();
            let padding = " ".repeat(width.saturating_sub(text.width()));
            let (left, right) =
                if field.is_number { (&*padding, &*text) } else { (&*text, &*padding) };
            line.extend([left, right, "  "]);
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn csv<const N: usize, S: Sheet<N>>(
    sheet: &S,
    is_terminal: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    for row in std::iter::once(S::FIELDS.map(|field| Cell::text(field.name))).chain(sheet.rows()) {
        let cells = row.iter().zip(S::FIELDS).filter(|(_, field)| field.in_csv);
        for (index, (cell, _)) in cells.enumerate() {
            out.write_all(if index == 0 { b"" } else { b"," })?;
            match cell {
                Cell::Text(text) if is_terminal => csv_text(&escape(text), out)?,
                Cell::Text(text) => csv_text(text, out)?,
                number => write!(out, "{number}")?,
            }
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}

fn csv_text(text: &str, out: &mut dyn Write) -> io::Result<()> {
    let is_digits = |rest: &str| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit());
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        && !text.strip_prefix('-').is_some_and(is_digits);
    let guard = if is_formula { "'" } else { "" };
    // Some spreadsheets split at semicolons and tabs, and what follows could start a formula.
    if text.contains([',', ';', '\t', '"', '\n', '\r']) {
        write!(out, "\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        write!(out, "{guard}{text}")
    }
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
    if !quoted.contains(output::steers_terminal) {
        return out.write_all(quoted.as_bytes());
    }
    quoted.chars().try_for_each(|c| match c {
        _ if output::steers_terminal(c) => write!(out, "\\u{:04x}", u32::from(c)),
        _ => write!(out, "{c}"),
    })
}
