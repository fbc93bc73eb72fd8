//! Finds the quoting mistakes that `csv` forgives. A quote left open would otherwise
//! swallow the rows below it in silence.

use super::lines::count_line_ends;
use crate::Mistake;

/// Checks the source of one record, which begins on `first_line`.
pub(crate) fn check(record: &[u8], delimiter: u8, first_line: usize) -> Result<(), Mistake> {
    let Some((offset, mistake)) = first_mistake(record, delimiter) else {
        return Ok(());
    };
    let (cause, remedy) = match mistake {
        QuoteError::Unclosed => (
            "opens a quote that is not closed at the end of its cell",
            "put the whole cell in quotes, and double any quote inside it",
        ),
        QuoteError::AfterSpace => {
            ("is quoted after a space, which splits it", "remove the space before the quote")
        }
    };
    let rest_of_line = record[offset..].split(|byte| matches!(byte, b'\r' | b'\n')).next();
    Err(Mistake::new(cause)
        .at_line(first_line + count_line_ends(&record[..offset]))
        .with_value(&String::from_utf8_lossy(rest_of_line.unwrap_or_default()))
        .with_remedy(remedy))
}

enum QuoteError {
    Unclosed,
    AfterSpace,
}

fn first_mistake(record: &[u8], delimiter: u8) -> Option<(usize, QuoteError)> {
    let ends_cell = |byte: &u8| *byte == delimiter || matches!(byte, b'\r' | b'\n');
    let skip_spaces =
        |from: usize| from + record[from..].iter().take_while(|&&byte| byte == b' ').count();
    let mut start = 0;
    while start < record.len() {
        let open = skip_spaces(start);
        if record.get(open) != Some(&b'"') {
            start += record[start..].iter().position(ends_cell)? + 1;
            continue;
        }
        let close = closing_quote(record, open);
        if open > start && record[open..close.unwrap_or(record.len())].iter().any(ends_cell) {
            return Some((open, QuoteError::AfterSpace));
        }
        match close.map(|close| skip_spaces(close + 1)) {
            Some(end) if record.get(end).is_none_or(ends_cell) => start = end + 1,
            _ => return Some((open, QuoteError::Unclosed)),
        }
    }
    None
}

fn closing_quote(record: &[u8], open: usize) -> Option<usize> {
    let mut at = open + 1;
    loop {
        at += record[at..].iter().position(|&byte| byte == b'"')?;
        if record.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}
