//! Splits text into records of trimmed cells, and skips the empty ones.

use std::ops::Range;

use csv_core::ReadRecordResult;

use crate::lines::{count_line_ends, line_at};
use crate::{Problem, quotes};

/// As many as a spreadsheet has. All further cells of a record are run together as one more, so a
/// record takes no more memory than its text.
pub(crate) const MAX_COLUMNS: usize = 16_384;

/// A cursor over the records of a text.
#[derive(Debug)]
pub(crate) struct Records<'a> {
    text: &'a str,
    delimiter: u8,
    /// The record's place in the text, and its first line.
    source: Range<usize>,
    line: usize,
    has_quotes: bool,
    /// The cells without their quotes, end to end.
    cells: String,
    /// Where each cell ends. Those from `width` on are room for the reader.
    ends: Vec<usize>,
    width: usize,
    reader: csv_core::Reader,
}

impl<'a> Records<'a> {
    /// `origin` is the start of a line, or the end of one before its CR or LF.
    pub(crate) fn new(text: &'a str, origin: usize, delimiter: u8) -> Self {
        let mut records = Self {
            text,
            delimiter,
            source: origin..origin,
            line: line_at(text.as_bytes(), origin),
            has_quotes: false,
            cells: String::new(),
            ends: vec![0; 16],
            width: 0,
            reader: csv_core::ReaderBuilder::new().delimiter(delimiter).build(),
        };
        records.restart_reader();
        records
    }

    fn restart_reader(&mut self) {
        self.reader.reset();
        // A blank line first, or the reader would drop a U+FEFF here as a byte-order mark.
        self.reader.read_record(b"\n", &mut [0], &mut [0]);
    }

    /// Moves to the next record that holds anything.
    #[inline]
    pub(crate) fn advance(&mut self) -> bool {
        while let Some(start) = self.next_start() {
            self.source = start..self.split(start);
            self.has_quotes = memchr::memchr(b'"', self.source_bytes()).is_some();
            if self.cells().any(|cell| !cell.is_empty()) {
                return true;
            }
        }
        false
    }

    /// Passes the current record and the line ends after it.
    #[inline]
    fn next_start(&mut self) -> Option<usize> {
        let bytes = self.text.as_bytes();
        if self.has_quotes {
            self.line += count_line_ends(self.source_bytes());
        }
        let mut at = self.source.end;
        loop {
            match bytes.get(at)? {
                b'\n' => self.line += 1,
                b'\r' => self.line += usize::from(bytes.get(at + 1) != Some(&b'\n')),
                _ => return Some(at),
            }
            at += 1;
        }
    }

    /// Returns the record's end.
    fn split(&mut self, start: usize) -> usize {
        let mut cells = std::mem::take(&mut self.cells).into_bytes();
        cells.resize(cells.len() + 16, 0);
        let (mut end, mut written, mut width) = (start, 0, 0);
        loop {
            let input = &self.text.as_bytes()[end..];
            let (result, read, wrote, ended) =
                self.reader.read_record(input, &mut cells[written..], &mut self.ends[width..]);
            (end, written) = (end + read, written + wrote);
            width = (width + ended).min(MAX_COLUMNS + 1);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => {
                    let more = written.min(input.len()) + 16;
                    cells.reserve_exact(more);
                    cells.resize(written + more, 0);
                }
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * width, 0),
                ReadRecordResult::Record | ReadRecordResult::End => {
                    // Leave the line end, which the reader took, to be counted.
                    end -= usize::from(read > 0);
                    break;
                }
            }
        }
        if width > MAX_COLUMNS {
            self.ends[MAX_COLUMNS] = written;
        }
        cells.truncate(written);
        self.cells = String::from_utf8(cells).expect("only ASCII was taken out of the text");
        self.width = width;
        end
    }

    /// Whether a quote has carried the record past the end of its first line.
    pub(crate) fn spans_lines(&self) -> bool {
        count_line_ends(self.source_bytes()) > 0
    }

    /// Makes the next record begin on the line below this one's first.
    pub(crate) fn end_at_first_line(&mut self) {
        if let Some(length) = memchr::memchr2(b'\r', b'\n', self.source_bytes()) {
            self.source.end = self.source.start + length;
            self.restart_reader();
        }
    }

    /// Refuses a record whose quotes do not enclose whole cells.
    #[inline]
    pub(crate) fn check_quotes(&self) -> Result<(), Problem> {
        if !self.has_quotes {
            return Ok(());
        }
        quotes::check(self.source_bytes(), self.delimiter, self.line)
    }

    /// The record's place in the text, without its line end.
    pub(crate) fn source(&self) -> Range<usize> {
        self.source.clone()
    }

    #[inline]
    fn source_bytes(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.source()]
    }

    /// The physical line, from 1, on which the record begins.
    #[inline]
    pub(crate) fn line(&self) -> usize {
        self.line
    }

    /// The physical line on which the cell at `index` begins.
    pub(crate) fn line_of(&self, index: usize) -> usize {
        let earlier = (0..index.min(self.width)).map(|index| self.untrimmed(index).as_bytes());
        self.line + earlier.map(count_line_ends).sum::<usize>()
    }

    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// The cell at `index`, which is empty beyond the record's end.
    #[inline(always)]
    pub(crate) fn cell(&self, index: usize) -> &str {
        if index < self.width { trim(self.untrimmed(index)) } else { "" }
    }

    #[inline]
    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width).map(|index| self.cell(index))
    }

    #[inline(always)]
    fn untrimmed(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.cells[start..self.ends[index]]
    }
}

pub(crate) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}

#[inline(always)]
fn trim(cell: &str) -> &str {
    let bytes = cell.as_bytes();
    match (bytes.first(), bytes.last()) {
        (Some(b'!'..=b'~'), Some(b'!'..=b'~')) | (None, _) => cell,
        _ => trim_padded(cell),
    }
}

fn trim_padded(cell: &str) -> &str {
    let trimmed = cell.trim_matches(is_padding);
    // The reader takes quotes literally after a space, as in `1, "fire"`.
    match trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if cell.starts_with(' ') && !inner.contains('"') => {
            inner.trim_matches(is_padding)
        }
        _ => trimmed,
    }
}
