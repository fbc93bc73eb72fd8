//! Finds the header and, with it, the delimiter.
//!
//! The delimiter is the one that splits a line into the most known columns. Counting commas would
//! be misled by titles, decimal commas and lists such as `[[0,0],[1,2]]`.

use std::cmp::Reverse;

use super::decimal::read_number;
use super::lines::line_at;
use super::records::{MAX_COLUMNS, Records};
use super::schema::{Matcher, Role};
use crate::{Dialect, LoadError, Mistake, Schema, Setting};

pub(crate) const DELIMITERS: [u8; 3] = *b",;\t";

/// The header must be among this many records that are not empty.
const SEARCHED_RECORDS: usize = 100;

/// A longer list of columns would bury the message that it is in.
const MAX_LISTED_NAMES: usize = 20;

#[derive(Debug)]
pub(crate) struct Header<'a> {
    pub(crate) delimiter: u8,
    pub(crate) line: usize,
    /// The offset at which the header begins.
    pub(crate) start: usize,
    /// The offset at which the rows begin.
    pub(crate) end: usize,
    pub(crate) headings: Vec<String>,
    pub(crate) roles: Vec<Role<'a>>,
    /// Whether the first column marks rows, as in `##var`, `##type` and `##`.
    pub(crate) has_markers: bool,
}

/// A record that may be the header.
#[derive(Clone, Copy)]
struct Candidate {
    delimiter: u8,
    start: usize,
    known: usize,
    filled: usize,
}

impl<'a> Header<'a> {
    pub(crate) fn find(
        text: &str,
        schema: &Schema<'a>,
        dialect: &Dialect,
    ) -> Result<Self, LoadError> {
        let matcher = Matcher::new(schema, dialect);
        let (declared, origin) = sep_line(text).unzip();
        let origin = origin.unwrap_or(0);
        let delimiters = declared.as_ref().map_or(&DELIMITERS[..], std::slice::from_ref);
        let Candidate { delimiter, start, .. } = delimiters
            .iter()
            .filter_map(|&delimiter| best_candidate(text, origin, delimiter, &matcher))
            .min_by_key(|candidate| Reverse((candidate.known, candidate.filled)))
            .ok_or_else(|| no_header(text, origin, schema, dialect))?;

        let mut records = Records::new(text, start, delimiter);
        records.advance();
        let line = records.line();
        records.check()?;
        if records.width() > MAX_COLUMNS {
            let cause = format!("the header has more than {MAX_COLUMNS} columns");
            return Err(Mistake::new(cause)
                .at_line(line)
                .with_remedy("put each row on its own line")
                .into());
        }
        let headings: Vec<_> = records.cells().collect();
        let end = records.source().end;
        let mut roles = matcher.roles(&headings);
        let has_markers = is_marked(headings[0], "##var") && has_type_row(text, end, delimiter);
        if has_markers {
            roles[0] = Role::Skipped;
        }
        matcher.check(&headings, &roles, line)?;
        let headings = headings.into_iter().map(str::to_owned).collect();
        let header = Self { delimiter, line, start, end, headings, roles, has_markers };
        header.refuse_data_in_title(&text[..start], origin)?;
        Ok(header)
    }

    /// Sorting a sheet can move its header down, and the rows above must not pass for a title.
    fn refuse_data_in_title(&self, title: &str, origin: usize) -> Result<(), Mistake> {
        let mut records = Records::new(title, origin, self.delimiter);
        while records.advance() {
            let numbers = records.cells().zip(&self.roles).filter(|(cell, role)| {
                matches!(role, Role::Number(_)) && read_number(cell).is_some()
            });
            if numbers.count() >= 2 {
                return Err(Mistake::new(format!(
                    "this looks like a row, but the header is on line {}",
                    self.line
                ))
                .at_line(records.line())
                .with_remedy("move the header above all rows, or remove this line"));
            }
        }
        Ok(())
    }
}

pub(crate) fn is_marked(cell: &str, marker: &str) -> bool {
    cell.get(..marker.len()).is_some_and(|start| start.eq_ignore_ascii_case(marker))
}

fn has_type_row(text: &str, origin: usize, delimiter: u8) -> bool {
    let mut records = Records::new(text, origin, delimiter);
    std::iter::from_fn(|| records.advance().then(|| is_marked(records.cell(0), "##type")))
        .any(|is_types| is_types)
}

/// The delimiter that a first line such as `sep=;` declares, and the offset of that line's end.
pub(crate) fn sep_line(text: &str) -> Option<(u8, usize)> {
    let line = text.split(['\r', '\n']).next()?;
    let (key, value) = line.strip_prefix('"').unwrap_or(line).split_once('=')?;
    let delimiter = *value.as_bytes().first()?;
    let is_declaration = key.eq_ignore_ascii_case("sep")
        && (delimiter == b'\t' || delimiter.is_ascii_punctuation() && delimiter != b'"');
    is_declaration.then_some((delimiter, line.len()))
}

/// The first record that names two known columns or, failing that, one. The next record wins if it
/// names more, since a row of group headings may stand above the real header.
fn best_candidate(
    text: &str,
    origin: usize,
    delimiter: u8,
    matcher: &Matcher,
) -> Option<Candidate> {
    let mut records = Records::new(text, origin, delimiter);
    let mut best: Option<Candidate> = None;
    for _ in 0..SEARCHED_RECORDS {
        if !records.advance() {
            break;
        }
        let cells: Vec<_> = records.cells().take(MAX_COLUMNS).collect();
        let mut names: Vec<_> = matcher.roles(&cells).into_iter().filter_map(Role::name).collect();
        names.sort_unstable();
        names.dedup();
        let known = names.len();
        let filled = records.cells().filter(|cell| !cell.is_empty()).count();
        match best {
            Some(best) if best.known >= 2 && known <= best.known => break,
            Some(best) if (known, filled) <= (best.known, best.filled) => {}
            _ if known > 0 => {
                best = Some(Candidate { delimiter, start: records.source().start, known, filled })
            }
            _ => {}
        }
    }
    best
}

fn no_header(text: &str, origin: usize, schema: &Schema, dialect: &Dialect) -> Mistake {
    let mut names: Vec<_> = schema.names().collect();
    if names.len() > MAX_LISTED_NAMES {
        names.splice(MAX_LISTED_NAMES / 2.., ["…"]);
    }
    let names = names.join(", ");
    let remedy = format!(
        "begin with a line of column names, split by commas, semicolons or tabs (known: {names}), \
         or {} to say what yours mean",
        dialect.advise(Setting::Column("NAME", "HEADING"))
    );
    let content = text[origin..].trim_start();
    match content.split(['\r', '\n']).next().filter(|line| !line.is_empty()) {
        Some(line) => Mistake::new("names no known column, and no header follows it")
            .at_line(line_at(text.as_bytes(), text.len() - content.len()))
            .with_value(line),
        None => Mistake::new("the file is empty, without even a header"),
    }
    .with_remedy(remedy)
}
