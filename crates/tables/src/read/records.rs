//! The non-empty records of a text, with their lines and their trimmed cells.

use std::io::{Read, Take};
use std::ops::Range;

use super::lines::{count_line_ends, line_at};
use super::quotes;
use crate::Mistake;
use crate::escape::is_padding;

/// A spreadsheet's own limit.
pub(crate) const MAX_COLUMNS: usize = 16_384;

/// A record takes up to 17 times its length in memory.
const MAX_RECORD_BYTES: usize = 16 << 20;

/// A cursor over the records of a text.
#[derive(Debug)]
pub(crate) struct Records<'a> {
    text: &'a str,
    delimiter: u8,
    /// Reads the text from `origin` on.
    reader: csv::Reader<Take<&'a [u8]>>,
    origin: usize,
    record: csv::StringRecord,
    /// The record's place in the text, without its line end, and its first line.
    source: Range<usize>,
    line: usize,
}

impl<'a> Records<'a> {
    /// `origin` is the start of a line, or the end of one before its CR or LF.
    pub(crate) fn new(text: &'a str, origin: usize, delimiter: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self {
            text,
            delimiter,
            reader: builder.from_reader(text.as_bytes()[origin..].take(0)),
            origin,
            record: csv::StringRecord::new(),
            source: origin..origin,
            line: line_at(text.as_bytes(), origin),
        }
    }

    /// Moves to the next non-empty record.
    #[inline]
    pub(crate) fn advance(&mut self) -> bool {
        self.advance_to(|record| record.cells().any(|cell| !cell.is_empty()))
    }

    /// Moves to the next record that `is_wanted`. A blank line is no record.
    #[inline]
    pub(crate) fn advance_to(&mut self, is_wanted: impl Fn(&Self) -> bool) -> bool {
        loop {
            let rest = self.text[self.source.end..].trim_start_matches(['\r', '\n']);
            let start = self.text.len() - rest.len();
            self.line += count_line_ends(&self.text.as_bytes()[self.source.start..start]);
            self.reader
                .get_mut()
                .set_limit((start - self.source.end + MAX_RECORD_BYTES + 4) as u64);
            let has_record = self.reader.read_record(&mut self.record).unwrap_or(true);
            let end = self
                .text
                .floor_char_boundary(self.origin + self.reader.position().byte() as usize)
                .max(start);
            self.source = start..start + self.text[start..end].trim_end_matches(['\r', '\n']).len();
            if !has_record || end - start > MAX_RECORD_BYTES {
                self.source.end = end;
                return has_record;
            } else if is_wanted(self) {
                return true;
            }
        }
    }

    /// Whether a quote, or the limit on its length, has kept the record from ending with its line.
    pub(crate) fn spans_lines(&self) -> bool {
        self.source.len() > MAX_RECORD_BYTES || self.text[self.source()].contains(['\r', '\n'])
    }

    /// Makes the next record begin on the line below this one's first.
    pub(crate) fn end_at_first_line(&mut self) {
        let below =
            self.text[self.source.start..].trim_start_matches(|c| !matches!(c, '\r' | '\n'));
        *self = Self::new(self.text, self.text.len() - below.len(), self.delimiter);
    }

    /// Refuses a record that is too long, or whose quotes do not enclose whole cells.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), Mistake> {
        let source = &self.text.as_bytes()[self.source()];
        if source.len() > MAX_RECORD_BYTES {
            let cause =
                format!("the row is longer than the limit of {} MiB", MAX_RECORD_BYTES >> 20);
            let mistake = Mistake::new(cause)
                .with_remedy("close its quotes, and put each row on its own line");
            return Err(mistake.at_line(self.line).ending_table());
        }
        if source.contains(&b'"') {
            quotes::check(source, self.delimiter, self.line)
        } else {
            Ok(())
        }
    }

    pub(crate) fn source(&self) -> Range<usize> {
        self.source.clone()
    }

    /// The physical line, from 1, on which the record begins.
    #[inline]
    pub(crate) fn line(&self) -> usize {
        self.line
    }

    /// The physical line on which the cell at `index` begins.
    pub(crate) fn line_of(&self, index: usize) -> usize {
        let earlier = self.record.as_byte_record().iter().take(index);
        self.line + earlier.map(count_line_ends).sum::<usize>()
    }

    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.record.len()
    }

    /// The cell at `index`, which is empty beyond the record's end.
    #[inline(always)]
    pub(crate) fn cell(&self, index: usize) -> &str {
        self.record.get(index).map_or("", trim)
    }

    #[inline]
    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(trim)
    }
}

#[inline(always)]
fn trim(cell: &str) -> &str {
    if let (Some(b'!'..=b'~'), Some(b'!'..=b'~')) = (cell.bytes().next(), cell.bytes().last()) {
        return cell;
    }
    let trimmed = cell.trim_matches(is_padding);
    // The reader takes quotes literally after a space, as in `1, "fire"`.
    match trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if cell.starts_with(' ') && !inner.contains('"') => {
            inner.trim_matches(is_padding)
        }
        _ => trimmed,
    }
}
