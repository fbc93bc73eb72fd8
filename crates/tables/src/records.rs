//! Splits text into records of trimmed cells, and skips the empty ones.

use csv::StringRecord;

/// A cursor over the records of a text.
#[derive(Debug)]
pub(crate) struct Records<'a> {
    text: &'a str,
    reader: csv::Reader<&'a [u8]>,
    record: StringRecord,
    /// Where in the text the reader began, and where its current record does.
    origin: usize,
    start: usize,
}

impl<'a> Records<'a> {
    pub(crate) fn new(text: &'a str, origin: usize, delimiter: u8) -> Self {
        let reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(&text.as_bytes()[origin..]);
        Self { text, reader, record: StringRecord::new(), origin, start: origin }
    }

    /// Moves to the next record that holds anything.
    #[inline]
    pub(crate) fn advance(&mut self) -> bool {
        loop {
            self.start = self.end();
            // Reading cannot fail: the text is in memory, valid UTF-8, and split at ASCII bytes.
            if !self.reader.read_record(&mut self.record).unwrap_or(false) {
                return false;
            }
            if self.cells().any(|cell| !cell.is_empty()) {
                return true;
            }
        }
    }

    /// The offset of the record's first byte, after the blank lines that the reader skipped.
    pub(crate) fn start(&self) -> usize {
        let skipped = self.text.as_bytes()[self.start..].iter();
        self.start + skipped.take_while(|byte| matches!(byte, b'\r' | b'\n')).count()
    }

    #[inline]
    pub(crate) fn end(&self) -> usize {
        self.origin + self.reader.position().byte() as usize
    }

    /// The record as it stands in the text.
    pub(crate) fn source(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.start()..self.end()]
    }

    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.record.len()
    }

    /// The cell at `index`, which is empty beyond the record's end.
    #[inline]
    pub(crate) fn cell(&self, index: usize) -> &str {
        self.record.get(index).map_or("", trim)
    }

    #[inline]
    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(trim)
    }

    /// How many lines below the record's first the cell at `index` begins.
    pub(crate) fn lines_before(&self, index: usize) -> usize {
        let earlier = self.record.iter().take(index);
        earlier.map(|cell| crate::lines::count_line_ends(cell.as_bytes())).sum()
    }
}

pub(crate) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}

#[inline]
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
