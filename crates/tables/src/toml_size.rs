//! Refuses TOML that would exhaust the memory when parsed. The two bytes `.a` make a table, and a
//! table takes a kilobyte, so a limit on the file's size is not enough.

use toml_parser::parser::{self, Event, EventKind, EventReceiver, RecursionGuard};
use toml_parser::{ErrorSink, Source, lexer::Token};

use crate::Problem;
use crate::lines::line_at;

/// Rough sizes in the parser's tree.
const TABLE_BYTES: usize = 1000;
const LIST_BYTES: usize = 224;
const VALUE_BYTES: usize = 48;

/// Enough for 16 MiB of the shortest skills, parts or corners that are valid.
const MAX_BYTES: usize = 900_000_000;

/// As deep as the parser itself goes.
const MAX_DEPTH: u32 = 80;

/// Checks a file before it is parsed.
///
/// # Errors
/// It has too many tables, lists and values.
pub fn check_toml_document(text: &str) -> Result<(), Problem> {
    let offset = offset_past_limit(text, parser::parse_document);
    offset.map_or(Ok(()), |offset| Err(too_many().at_line(line_at(text.as_bytes(), offset))))
}

/// Checks one value, such as a list in a cell, before it is parsed.
///
/// # Errors
/// As for [`check_toml_document`].
pub fn check_toml_value(text: &str) -> Result<(), Problem> {
    offset_past_limit(text, parser::parse_value).map_or(Ok(()), |_| Err(too_many()))
}

fn offset_past_limit(
    text: &str,
    parse: fn(&[Token], &mut dyn EventReceiver, &mut dyn ErrorSink),
) -> Option<usize> {
    if text.len() < MAX_BYTES / TABLE_BYTES {
        return None;
    }
    let (mut scales, mut bytes, mut offset) =
        (Scales { text, key_start: None, last_table: "" }, 0, None);
    let mut weigh = |event: Event| {
        if offset.is_none() {
            bytes += scales.weigh(event);
            offset = (bytes > MAX_BYTES).then(|| event.span().start());
        }
    };
    let tokens = Source::new(text).lex().into_vec();
    parse(&tokens, &mut RecursionGuard::new(&mut weigh, MAX_DEPTH), &mut ());
    offset
}

struct Scales<'a> {
    text: &'a str,
    /// Of the dotted key that is being read.
    key_start: Option<usize>,
    /// What stood before the last dot. `cleave.radius` after `cleave.shape` makes no new table.
    last_table: &'a str,
}

impl Scales<'_> {
    /// The bytes that an event adds to the tree.
    fn weigh(&mut self, event: Event) -> usize {
        let (start, key_start) = (event.span().start(), self.key_start.take());
        match event.kind() {
            EventKind::SimpleKey => self.key_start = key_start.or(Some(start)),
            EventKind::Whitespace => self.key_start = key_start,
            EventKind::KeySep => {
                self.key_start = key_start;
                let table = self.text.get(key_start.unwrap_or(0)..start).unwrap_or_default();
                if std::mem::replace(&mut self.last_table, table) != table {
                    return TABLE_BYTES;
                }
            }
            EventKind::StdTableOpen | EventKind::ArrayTableOpen | EventKind::InlineTableOpen => {
                self.last_table = "";
                return TABLE_BYTES;
            }
            EventKind::ArrayOpen => return LIST_BYTES,
            EventKind::Scalar => return VALUE_BYTES,
            _ => {}
        }
        0
    }
}

fn too_many() -> Problem {
    let cause = "there are so many tables, dotted keys and lists that to read them would take more \
                 than the limit of 900 MB";
    Problem::new(cause).with_remedy("split the file")
}
