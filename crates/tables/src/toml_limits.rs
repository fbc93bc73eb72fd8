//! Refuses TOML that would exhaust the stack or the memory when parsed.
//!
//! The parser limits brackets and dotted keys each on their own, so that their depths multiply. And
//! the two bytes `.a` make a table of a kilobyte, so a limit on the file's size is not enough.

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

/// Brackets and dots together. The deepest valid skill needs 37, and this fits a stack of 320 KiB.
const MAX_DEPTH: usize = 48;

/// Checks a file before it is parsed.
///
/// # Errors
/// It is nested too deeply, or has too many tables, lists and values.
pub fn check_toml_document(text: &str) -> Result<(), Problem> {
    check(text, parser::parse_document)
        .map_err(|(problem, offset)| problem.at_line(line_at(text.as_bytes(), offset)))
}

/// Checks one value, such as a list in a cell, before it is parsed.
///
/// # Errors
/// As for [`check_toml_document`].
pub fn check_toml_value(text: &str) -> Result<(), Problem> {
    check(text, parser::parse_value).map_err(|(problem, _)| problem)
}

/// An error has the offset at which a limit is passed.
fn check(
    text: &str,
    parse: fn(&[Token], &mut dyn EventReceiver, &mut dyn ErrorSink),
) -> Result<(), (Problem, usize)> {
    let mut scales = Scales { text, key_start: None, last_table: "" };
    let mut nesting = Nesting::default();
    let mut bytes = 0;
    let mut outcome = Ok(());
    let mut measure = |event: Event| {
        if outcome.is_err() {
            return;
        }
        bytes += scales.weigh(event);
        if nesting.depth_after(event) > MAX_DEPTH {
            outcome = Err((too_deep(), event.span().start()));
        } else if bytes > MAX_BYTES {
            outcome = Err((too_many(), event.span().start()));
        }
    };
    let tokens = Source::new(text).lex().into_vec();
    parse(&tokens, &mut RecursionGuard::new(&mut measure, MAX_DEPTH as u32 + 1), &mut ());
    outcome
}

/// How deep in the tree the parser is.
#[derive(Default)]
struct Nesting {
    /// Of the present table or list.
    depth: usize,
    /// Of those around it, for each bracket that is open.
    outer: Vec<usize>,
    /// In the key whose value is yet to come.
    dots: usize,
}

impl Nesting {
    fn depth_after(&mut self, event: Event) -> usize {
        match event.kind() {
            EventKind::KeySep => self.dots += 1,
            EventKind::StdTableOpen | EventKind::ArrayTableOpen => *self = Self::default(),
            EventKind::StdTableClose | EventKind::ArrayTableClose => self.descend(),
            EventKind::InlineTableOpen | EventKind::ArrayOpen => {
                self.outer.push(self.depth);
                self.descend();
            }
            EventKind::InlineTableClose | EventKind::ArrayClose => {
                self.depth = self.outer.pop().unwrap_or(self.depth);
                self.dots = 0;
            }
            EventKind::Scalar => self.dots = 0,
            EventKind::Newline if self.outer.is_empty() => self.dots = 0,
            _ => {}
        }
        self.depth + self.dots
    }

    fn descend(&mut self) {
        self.depth += std::mem::take(&mut self.dots) + 1;
    }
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

fn too_deep() -> Problem {
    let cause = format!("tables, lists and dotted keys are nested more than {MAX_DEPTH} deep");
    Problem::new(cause).with_remedy("flatten them")
}

fn too_many() -> Problem {
    let cause = "there are so many tables, dotted keys and lists that to read them would take more \
                 than the limit of 900 MB";
    Problem::new(cause).with_remedy("split the file")
}
