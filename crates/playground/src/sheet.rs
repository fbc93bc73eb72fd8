//! A table of a scene, opened to be edited. Columns that no edit knows go along untouched.

use crate::geometry::Point;
use crate::limits;
use anyhow::{Context, Result};
use hitmask_tables::is_same_heading;

#[derive(Clone, Default)]
pub struct Sheet {
    pub headings: Vec<String>,
    /// Each row has as many cells as there are headings.
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    /// Opens what [`Self::text`] wrote.
    pub fn parse(text: &str) -> Result<Self> {
        limits::check("bytes of a table", text.len(), limits::TABLE_BYTES)?;
        let cells = |record: &csv::StringRecord| record.iter().map(String::from).collect();
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let mut sheet = Self { headings: cells(reader.headers()?), rows: Vec::new() };
        for record in reader.records() {
            sheet.rows.push(cells(&record?));
        }
        Ok(sheet)
    }

    /// Changes the table in `text`.
    pub fn edit<T>(text: &mut String, change: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut sheet = Self::parse(text)?;
        let outcome = change(&mut sheet)?;
        *text = sheet.text();
        Ok(outcome)
    }

    pub fn text(&self) -> String {
        self.text_at_lines(&[])
    }

    /// The text, padded with empty lines so that the header and the rows begin on these lines.
    /// Messages then point into the file that the rows came from.
    pub fn text_at_lines(&self, lines: &[usize]) -> String {
        let mut text = String::new();
        let mut line = 1;
        for (place, cells) in std::iter::once(&self.headings).chain(&self.rows).enumerate() {
            let gap = lines.get(place).map_or(0, |wanted| wanted.saturating_sub(line));
            text.extend(std::iter::repeat_n('\n', gap));
            line += gap + 1 + cells.iter().map(|cell| cell.matches('\n').count()).sum::<usize>();
            for (place, cell) in cells.iter().enumerate() {
                text.extend((place > 0).then_some(','));
                push_cell(&mut text, cell);
            }
            text.push('\n');
        }
        text
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        let exact = self.headings.iter().position(|heading| heading == name);
        exact.or_else(|| self.headings.iter().position(|heading| is_same_heading(heading, name)))
    }

    pub fn column_or_new(&mut self, name: &str) -> usize {
        self.column(name).unwrap_or_else(|| {
            self.headings.push(name.into());
            self.rows.iter_mut().for_each(|row| row.push(String::new()));
            self.headings.len() - 1
        })
    }

    /// Refuses a row that does not exist. The methods below expect one that does.
    pub fn checked(&self, row: usize) -> Result<usize> {
        (row < self.rows.len()).then_some(row).context("that is no longer in the scene")
    }

    /// Adds an empty row, or a copy of one.
    pub fn push(&mut self, like: Option<usize>) -> usize {
        let model = like.and_then(|row| self.rows.get(row)).cloned();
        self.rows.push(model.unwrap_or_else(|| vec![String::new(); self.headings.len()]));
        self.rows.len() - 1
    }

    pub fn cells<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let column = self.column(name);
        self.rows.iter().map(move |row| column.map_or("", |column| &row[column]))
    }

    /// The rows that have this text in a column.
    pub fn find(&self, name: &str, text: &str) -> Vec<usize> {
        self.cells(name).zip(0..).filter(|&(cell, _)| cell == text).map(|(_, row)| row).collect()
    }

    pub fn remove_where(&mut self, name: &str, is_unwanted: impl Fn(&str) -> bool) {
        if let Some(column) = self.column(name) {
            self.rows.retain(|row| !is_unwanted(&row[column]));
        }
    }

    pub fn get(&self, row: usize, name: &str) -> &str {
        self.column(name).map_or("", |column| &self.rows[row][column])
    }

    pub fn set(&mut self, row: usize, name: &str, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() || self.column(name).is_some() {
            let column = self.column_or_new(name);
            self.rows[row][column] = text;
        }
    }

    pub fn number(&self, row: usize, name: &str) -> Option<f64> {
        self.get(row, name).parse().ok()
    }

    pub fn point(&self, row: usize, [x, y]: [&str; 2]) -> Option<Point> {
        Some([self.number(row, x)?, self.number(row, y)?])
    }

    pub fn set_point(&mut self, row: usize, names: [&str; 2], point: Point) {
        (0..2).for_each(|axis| self.set(row, names[axis], number_text(point[axis])));
    }

    /// Moves the point in two columns. An empty cell stays empty.
    pub fn shift(&mut self, row: usize, names: [&str; 2], by: Point) {
        for (name, by) in names.into_iter().zip(by) {
            if let Some(value) = self.number(row, name).filter(|_| by != 0.0) {
                self.set(row, name, number_text(value + by));
            }
        }
    }

    /// The number after the highest that follows `stem` in a column.
    pub fn next_number(&self, name: &str, stem: &str) -> u128 {
        let numbers = self.cells(name).filter_map(|id| id.strip_prefix(stem)?.parse::<u64>().ok());
        numbers.max().map_or(1, |highest| u128::from(highest) + 1)
    }
}

/// Writes a number without the rounding error that sums of decimal fractions leave.
pub fn number_text(value: f64) -> String {
    ((value * 1e6).round() / 1e6 + 0.0).to_string()
}

fn push_cell(text: &mut String, cell: &str) {
    if cell.contains([',', ';', '\t', '"', '\n', '\r']) {
        text.extend(["\"", &cell.replace('"', "\"\""), "\""]);
    } else {
        text.push_str(cell);
    }
}
