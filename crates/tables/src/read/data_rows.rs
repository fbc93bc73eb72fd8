//! Tells the rows of data from the others below a header: comments, types and marked rows.

use super::header::{Header, is_marked};
use super::records::Records;
use super::schema::Role;

const NUMBER_TYPES: [&str; 9] =
    ["int", "uint", "long", "short", "byte", "float", "single", "double", "number"];

/// Limits the time spent: finding each quote that a comment leaves open may take a pass over the
/// rest of the file.
const MAX_OPEN_QUOTES: usize = 20;

/// A cursor over the rows of data.
#[derive(Debug)]
pub(crate) struct DataRows<'a> {
    records: Records<'a>,
    header: &'a Header<'a>,
    comments: &'a [String],
    /// The column in which the table begins, after any empty ones.
    first_column: usize,
    has_begun: bool,
    open_quotes: usize,
}

impl<'a> DataRows<'a> {
    pub(crate) fn new(text: &'a str, header: &'a Header<'a>, comments: &'a [String]) -> Self {
        let records = Records::new(text, header.end, header.delimiter);
        let margin = header.headings.iter().take_while(|heading| heading.is_empty()).count();
        let first_column = margin + usize::from(header.has_markers);
        Self { records, header, comments, first_column, has_begun: false, open_quotes: 0 }
    }

    /// Moves to the next row of data.
    #[inline]
    pub(crate) fn advance(&mut self) -> bool {
        while self.records.advance() {
            if !(self.is_comment() && self.skip_comment()
                || !self.has_begun && holds_types(&self.records, self.header))
            {
                self.has_begun = true;
                return true;
            }
        }
        false
    }

    #[inline]
    pub(crate) fn record(&self) -> &Records<'a> {
        &self.records
    }

    /// The usual mark of a comment with which this row of data starts, if any.
    #[inline]
    pub(crate) fn likely_comment(&self) -> Option<&'static str> {
        let start = self.start();
        // `#N/A` is how a spreadsheet saves a failed look-up.
        ["#", "//"].into_iter().find(|&prefix| start.starts_with(prefix) && start != "#N/A")
    }

    #[inline]
    fn start(&self) -> &str {
        let mut cells = self.records.cells().take(self.first_column + 1);
        cells.find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    #[inline]
    fn is_comment(&self) -> bool {
        let is_marked = || {
            self.records.cell(0).starts_with("##")
                || self.records.cells().skip(1).all(str::is_empty)
        };
        // Cells are trimmed, so a row that is just the prefix `# ` has lost its space.
        let starts_with = |prefix: &String| {
            self.start().starts_with(prefix.as_str()) || self.start() == prefix.trim_end()
        };
        self.header.has_markers && is_marked() || self.comments.iter().any(starts_with)
    }

    /// Skips a comment, so that a quote that it leaves open does not swallow the rows below.
    /// Returns `false` after too many open quotes, and the row is then refused for its quote.
    fn skip_comment(&mut self) -> bool {
        if self.records.spans_lines() && self.records.check().is_err() {
            self.open_quotes += 1;
            if self.open_quotes > MAX_OPEN_QUOTES {
                return false;
            }
            self.records.end_at_first_line();
        }
        true
    }
}

/// Whether a record above the first row of data gives the columns' types.
pub(crate) fn holds_types(record: &Records, header: &Header) -> bool {
    let roles = header.roles.iter().enumerate();
    let mut numbers = roles.filter(|(_, role)| matches!(role, Role::Number(_))).peekable();
    header.has_markers && is_marked(record.cell(0), "##type")
        || numbers.peek().is_some()
            && numbers.all(|(index, _)| is_number_type(record.cell(index)))
            && record.check().is_ok()
}

/// Whether a cell names a numeric type, with or without a width, as in `Int32`, `int(11)` or
/// `float(10,2)`.
fn is_number_type(cell: &str) -> bool {
    let name = cell.trim_end_matches(|c: char| c.is_ascii_digit() || "(), _".contains(c));
    NUMBER_TYPES.iter().any(|known| known.eq_ignore_ascii_case(name))
}
