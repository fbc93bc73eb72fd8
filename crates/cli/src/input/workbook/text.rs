//! Cells as tab-separated text, in which each row is on the line of its number.

use anyhow::{Result, ensure};
use calamine::Data;
use hitmask_tables::Decimal;

/// The most columns that a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;

/// The header is among the first this many rows that are not empty.
const HEADER_ROWS: usize = 100;

/// Spreadsheets keep 15 digits of a number.
const MIN_ROUNDED: f64 = 1e15;

pub(super) struct SheetText {
    text: String,
    has_commas: bool,
    most_bytes: usize,
    /// The row and column of the last cell.
    last: Option<(usize, usize)>,
    last_column: usize,
    /// For each row that may be the header: its end in the text, and its last column.
    row_ends: Vec<(usize, usize)>,
}

impl SheetText {
    pub fn new(decimal: Option<Decimal>, most_bytes: usize) -> Self {
        // The byte-order mark keeps `--encoding`, which is for other files, off this one.
        let text = "\u{FEFF}".into();
        let has_commas = decimal == Some(Decimal::Comma);
        Self { text, has_commas, most_bytes, last: None, last_column: 0, row_ends: Vec::new() }
    }

    /// Adds a cell, which must come after all earlier ones. Rows and columns count from 0.
    pub fn put(&mut self, row: usize, column: usize, value: &Data) -> Result<()> {
        let cell = self.spell(value);
        if cell.is_empty() {
            return Ok(());
        }
        ensure!(
            self.last < Some((row, column)) && column < MAX_COLUMNS,
            "the workbook is damaged: a cell of row {} is out of place",
            row + 1
        );
        let (last_row, last_column) = self.last.unwrap_or_default();
        let lines = row - last_row;
        let tabs = if row == last_row { column - last_column } else { column };
        ensure!(
            self.text.len() + lines + tabs + cell.len() <= self.most_bytes,
            "as text, the sheet is larger than the limit of {} MiB",
            self.most_bytes >> 20
        );
        if lines > 0 && self.last.is_some() && self.row_ends.len() < HEADER_ROWS {
            self.row_ends.push((self.text.len(), last_column));
        }
        self.text.extend(["\n".repeat(lines), "\t".repeat(tabs), cell]);
        self.last = Some((row, column));
        self.last_column = self.last_column.max(column);
        Ok(())
    }

    /// Makes the header as wide as the widest row, as an export does: a remark in the margin is
    /// then under an empty heading, and not a cell too many.
    pub fn finish(self) -> String {
        let mut padded = String::with_capacity(self.text.len() + HEADER_ROWS * self.last_column);
        let mut start = 0;
        for (end, column) in self.row_ends {
            padded.extend([&self.text[start..end], &"\t".repeat(self.last_column - column)]);
            start = end;
        }
        padded + &self.text[start..]
    }

    fn spell(&self, value: &Data) -> String {
        match value {
            Data::Float(number) => {
                // Large numbers get an exponent, as in an export, so that an id that has lost
                // digits is refused.
                let is_rounded = number.abs() >= MIN_ROUNDED;
                let text = if is_rounded {
                    format!("{number:E}").replace('E', "E+")
                } else {
                    as_shown(*number).to_string()
                };
                if self.has_commas { text.replace('.', ",") } else { text }
            }
            // A date is not written as its count of days, which would pass for the number that was
            // typed.
            Data::DateTime(date) => {
                let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
            other => quoted(other.to_string()),
        }
    }
}

/// Rounds to 15 digits, as a spreadsheet shows and exports a number: `=0.07*100` is saved as
/// 7.000000000000001.
fn as_shown(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

fn quoted(cell: String) -> String {
    if !cell.contains(['\t', '"', '\r', '\n']) {
        return cell;
    }
    // A line break would put later rows off their lines. TOML takes no stand-in but a space.
    let line_break = if cell.trim_start().starts_with('[') { " " } else { "\u{2028}" };
    format!("\"{}\"", cell.replace('"', "\"\"").replace(['\r', '\n'], line_break))
}
