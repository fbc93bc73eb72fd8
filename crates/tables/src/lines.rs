//! Physical line numbers. The `csv` crate's own count only knows LF.

use std::cell::Cell;

/// How many lines end in `bytes`, by LF, CRLF or CR.
pub(crate) fn count_line_ends(bytes: &[u8]) -> usize {
    let Some((&last, rest)) = bytes.split_last() else {
        return 0;
    };
    let ends_line =
        |(&byte, &next): (&u8, &u8)| (byte == b'\n') | (byte == b'\r') & (next != b'\n');
    rest.iter().zip(&bytes[1..]).filter(|&pair| ends_line(pair)).count()
        + usize::from(matches!(last, b'\n' | b'\r'))
}

/// The line, from 1, of the byte at `offset`.
pub(crate) fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + count_line_ends(&bytes[..offset])
}

/// Counts only when asked, and from where it last stopped: free for a caller who never asks, and
/// linear for one who asks at every row.
#[derive(Debug, Default)]
pub(crate) struct LineCounter {
    offset: Cell<usize>,
    line_ends: Cell<usize>,
}

impl LineCounter {
    /// Offsets must not decrease, nor split a CRLF.
    pub(crate) fn line_at(&self, bytes: &[u8], offset: usize) -> usize {
        let passed = &bytes[self.offset.replace(offset)..offset];
        self.line_ends.set(self.line_ends.get() + count_line_ends(passed));
        self.line_ends.get() + 1
    }
}
