//! Columns aligned for a terminal.
//!
//! Table crates keep all rows in memory. This goes through the rows twice instead, since a replay
//! may print twenty million.

use std::borrow::Cow;
use unicode_width::UnicodeWidthStr;

/// One long name should not push every other row apart.
const WIDEST_COLUMN: usize = 40;

#[derive(Clone, Copy)]
pub struct Column {
    pub heading: &'static str,
    pub is_right_aligned: bool,
}

/// The headings, and a line for each row. A column whose cells are all empty is left out.
pub fn lines<'a, const N: usize, Rows: Iterator<Item = [Cow<'a, str>; N]>>(
    columns: [Column; N],
    rows: impl Fn() -> Rows,
) -> impl Iterator<Item = String> {
    let mut widths = [0; N];
    for row in rows() {
        for index in (0..N).filter(|&index| !row[index].is_empty()) {
            let needed = row[index].width().clamp(columns[index].heading.len(), WIDEST_COLUMN);
            widths[index] = widths[index].max(needed);
        }
    }
    std::iter::once(columns.map(|column| column.heading.into())).chain(rows()).map(move |row| {
        let mut line = String::new();
        for index in (0..N).filter(|&index| widths[index] > 0) {
            let cell = &*row[index];
            let padding = &*" ".repeat(widths[index].saturating_sub(cell.width()));
            line.extend(if columns[index].is_right_aligned {
                [padding, cell, "  "]
            } else {
                [cell, padding, "  "]
            });
        }
        line.truncate(line.trim_end().len());
        line
    })
}
