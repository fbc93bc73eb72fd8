//! Physical line numbers. The CSV reader's own count only knows LF.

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
