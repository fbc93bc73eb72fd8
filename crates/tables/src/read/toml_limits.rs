//! Refuses TOML that would exhaust the stack or the memory when parsed.
//!
//! The parser limits brackets and dotted keys each on their own, so that their depths multiply. And
//! the two bytes `.a` make a table of a kilobyte, so a limit on the file's size is not enough.

use toml_parser::parser::{self, Event, EventKind, EventReceiver, RecursionGuard};
use toml_parser::{ErrorSink, Source, lexer::Token};

use super::lines::line_at;
use crate::Mistake;

/// In the parser's tree, a table takes about 1,000 bytes, and a list 220. Each dot in a key may make a table.
const MAX_TABLES: usize = 250_000;
const MAX_LISTS: usize = 1_000_000;

/// The limit for brackets and dots together. The deepest valid skill needs 37, and this fits a
/// stack of 320 KiB.
const MAX_DEPTH: usize = 48;

/// Checks a file before it is parsed.
///
/// # Errors
/// The file is nested too deeply, or has too many tables or lists.
pub fn check_toml_document(text: &str) -> Result<(), Mistake> {
    check(text, parser::parse_document)
        .map_err(|(mistake, offset)| mistake.at_line(line_at(text.as_bytes(), offset)))
}

/// Checks one value, such as a list in a cell, before it is parsed.
///
/// # Errors
/// As for [`check_toml_document`].
pub fn check_toml_value(text: &str) -> Result<(), Mistake> {
    check(text, parser::parse_value).map_err(|(mistake, _)| mistake)
}

/// An error has the offset at which a limit is passed.
fn check(
    text: &str,
    parse: fn(&[Token], &mut dyn EventReceiver, &mut dyn ErrorSink),
) -> Result<(), (Mistake, usize)> {
    let mut nesting = Nesting::default();
    let mut tables = 0;
    let mut lists = 0;
    let mut outcome = Ok(());
    let mut measure = |event: Event| {
        if outcome.is_err() {
            return;
        }
        use EventKind::{ArrayOpen, ArrayTableOpen, InlineTableOpen, KeySep, StdTableOpen};
        tables += usize::from(matches!(
            event.kind(),
            KeySep | StdTableOpen | ArrayTableOpen | InlineTableOpen
        ));
        lists += usize::from(event.kind() == ArrayOpen);
        if nesting.depth_after(event) > MAX_DEPTH {
            outcome = Err((too_deep(), event.span().start()));
        } else if tables > MAX_TABLES || lists > MAX_LISTS {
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
    /// The depth of the current table or list.
    depth: usize,
    /// The enclosing depths, one for each open bracket.
    outer: Vec<usize>,
    /// The dots in the key whose value is yet to come.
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

fn too_deep() -> Mistake {
    let cause = format!("tables, lists and dotted keys are nested more than {MAX_DEPTH} deep");
    Mistake::new(cause).with_remedy("flatten them")
}

fn too_many() -> Mistake {
    let cause = format!(
        "the file is past the limit of {MAX_TABLES} tables and dotted keys, or {MAX_LISTS} lists"
    );
    Mistake::new(cause).with_remedy("split the file")
}
