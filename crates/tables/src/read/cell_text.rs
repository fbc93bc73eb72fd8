//! Cells as they stand in a file's text: where they are, and how a new one is written. The `csv`
//! crate reads and writes whole records only.

use std::ops::Range;

use crate::Decimal;

/// The place of each cell of a record, with its quotes and spaces.
pub(crate) fn cell_spans(text: &str, record: Range<usize>, delimiter: u8) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let mut spans = Vec::new();
    let (mut start, mut is_in_quotes) = (record.start, false);
    for at in record.clone() {
        if bytes[at] == b'"' && bytes[start] == b'"' {
            is_in_quotes = !is_in_quotes;
        } else if bytes[at] == delimiter && !is_in_quotes {
            spans.push(start..at);
            start = at + 1;
        }
    }
    spans.push(start..record.end);
    spans
}

/// A cell's text, in quotes if it needs them or had them.
pub(crate) fn quoted(value: &str, delimiter: u8, had_quotes: bool) -> String {
    if had_quotes || value.contains([delimiter.into(), '"', '\r', '\n']) {
        format!("\"{}\"", value.replace('"', "\"\""))
    } else {
        value.into()
    }
}

/// Rewrites a number from Rust's syntax with a file's decimal mark.
pub(crate) fn number_text(plain: &str, decimal: Decimal, may_group_thousands: bool) -> String {
    let text = plain.replace('.', &decimal.marks()[0].to_string());
    // `1,1250` can be read in only one way, and `1,125` in two.
    let is_ambiguous = plain.contains('.') && Decimal::shown_by(&text).is_none();
    if may_group_thousands && is_ambiguous { text + "0" } else { text }
}
