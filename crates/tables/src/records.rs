//! Splits text into records of trimmed cells, and skips the empty ones.
//!
//! A plain line is cut where it stands, with no copy and no second check of its UTF-8. A record is
//! *escaped* if a cell holds a quote or a line end, and then it goes through `csv_core`.

use std::ops::Range;

use csv_core::ReadFieldResult;
use wide::u8x16;

use crate::lines::{count_line_ends, line_at};
use crate::{Problem, quotes};

/// A cursor over the records of a text.
#[derive(Debug)]
pub(crate) struct Records<'a> {
    text: &'a str,
    delimiter: u8,
    /// The record's place in the text, and its first line.
    source: Range<usize>,
    line: usize,
    /// The cells' places: in `unescaped` if the record is escaped, else in the text.
    cells: Vec<Range<usize>>,
    is_escaped: bool,
    unescaped: String,
    reader: csv_core::Reader,
    buffer: Vec<u8>,
}

impl<'a> Records<'a> {
    /// `origin` is the start of a line, or the end of one before its CR or LF.
    pub(crate) fn new(text: &'a str, origin: usize, delimiter: u8) -> Self {
        Self {
            text,
            delimiter,
            source: origin..origin,
            line: line_at(text.as_bytes(), origin),
            cells: Vec::new(),
            is_escaped: false,
            unescaped: String::new(),
            reader: csv_core::ReaderBuilder::new().delimiter(delimiter).build(),
            buffer: vec![0; 256],
        }
    }

    /// Moves to the next record that holds anything.
    #[inline]
    pub(crate) fn advance(&mut self) -> bool {
        while let Some(start) = self.next_start() {
            let plain_end = self.split_unquoted(start).or_else(|| self.split_plain(start));
            self.is_escaped = plain_end.is_none();
            self.source = start..plain_end.unwrap_or_else(|| self.split_escaped(start));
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
        if self.is_escaped {
            self.line += count_line_ends(&bytes[self.source.clone()]);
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

    /// Returns the record's end, or gives up at a quote or near the end of the text. It finds all
    /// delimiters in a window at once, so that cells of varying lengths mispredict no branch.
    #[inline]
    fn split_unquoted(&mut self, start: usize) -> Option<usize> {
        let bytes = self.text.as_bytes();
        self.cells.clear();
        let (mut at, mut first) = (start, start);
        loop {
            let window: &[u8; 64] = bytes[at..].first_chunk()?;
            let (mut delimiters, mut stops) = (0, 0);
            for (index, &lanes) in window.as_chunks().0.iter().enumerate() {
                let is = |byte| u8x16::from_array(lanes).simd_eq(u8x16::splat(byte));
                let bits = |found: u8x16| u64::from(found.to_bitmask()) << (16 * index);
                delimiters |= bits(is(self.delimiter));
                stops |= bits(is(b'\n') | is(b'\r') | is(b'"'));
            }
            delimiters &= stops.wrapping_sub(1) & !stops;
            while delimiters != 0 {
                let end = at + delimiters.trailing_zeros() as usize;
                self.cells.push(first..end);
                (first, delimiters) = (end + 1, delimiters & (delimiters - 1));
            }
            at += stops.trailing_zeros() as usize;
            if stops != 0 {
                self.cells.push(first..at);
                return (bytes[at] != b'"').then_some(at);
            }
        }
    }

    /// Returns the record's end, or gives up at a quote that does not simply enclose a cell.
    #[inline]
    fn split_plain(&mut self, start: usize) -> Option<usize> {
        let (bytes, delimiter) = (self.text.as_bytes(), self.delimiter);
        let is_special = |byte| byte <= b'"' && matches!(byte, b'"' | b'\r' | b'\n');
        self.cells.clear();
        let mut at = start;
        loop {
            let quoted = bytes.get(at) == Some(&b'"');
            let first = at + usize::from(quoted);
            let rest = &bytes[first..];
            let length =
                rest.iter().position(|&byte| is_special(byte) || byte == delimiter && !quoted);
            at = first + length.unwrap_or(rest.len());
            self.cells.push(first..at);
            if quoted {
                bytes.get(at).filter(|&&byte| byte == b'"')?;
                at += 1;
            }
            match bytes.get(at) {
                Some(&byte) if byte == delimiter => at += 1,
                None | Some(b'\r' | b'\n') => return Some(at),
                Some(_) => return None,
            }
        }
    }

    /// Returns the record's end.
    fn split_escaped(&mut self, start: usize) -> usize {
        self.cells.clear();
        let (mut end, mut cell_start, mut written) = (start, 0, 0);
        // A blank line first, or the reader would drop a U+FEFF here as a byte-order mark.
        self.reader.reset();
        self.reader.read_field(b"\n", &mut self.buffer);
        loop {
            let input = &self.text.as_bytes()[end..];
            let (result, read, wrote) = self.reader.read_field(input, &mut self.buffer[written..]);
            (end, written) = (end + read, written + wrote);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull => self.buffer.resize(2 * self.buffer.len(), 0),
                ReadFieldResult::End => break,
                ReadFieldResult::Field { record_end } => {
                    self.cells.push(cell_start..written);
                    cell_start = written;
                    if record_end {
                        // Leave the line end, which the reader took, to be counted.
                        end -= usize::from(read > 0);
                        break;
                    }
                }
            }
        }
        self.unescaped.clear();
        // Only ASCII was removed, so nothing is lost.
        self.unescaped.push_str(&String::from_utf8_lossy(&self.buffer[..written]));
        end
    }

    /// Refuses a record whose quotes do not enclose whole cells.
    #[inline]
    pub(crate) fn check_quotes(&self) -> Result<(), Problem> {
        if !self.is_escaped {
            return Ok(());
        }
        quotes::check(&self.text.as_bytes()[self.source.clone()], self.delimiter, self.line)
    }

    /// The record's place in the text, without its line end.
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
        let earlier = self.cells.iter().take(index).map(|cell| self.untrimmed(cell).as_bytes());
        self.line + earlier.map(count_line_ends).sum::<usize>()
    }

    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.cells.len()
    }

    /// The cell at `index`, which is empty beyond the record's end.
    #[inline(always)]
    pub(crate) fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", |cell| trim(self.untrimmed(cell)))
    }

    #[inline]
    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|index| self.cell(index))
    }

    #[inline(always)]
    fn untrimmed(&self, cell: &Range<usize>) -> &str {
        let holder = if self.is_escaped { &self.unescaped } else { self.text };
        &holder[cell.clone()]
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
