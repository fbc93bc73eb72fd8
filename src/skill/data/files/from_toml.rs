//! Skills from TOML. The document is walked by hand, so that one mistake does not hide the next.

use super::{Draft, Keyed, Loader, mistake};
use crate::skill::data::mistake::MOST_KEPT;
use crate::{LoadError, SkillSpec};
use hitmask_tables::{Problem, Problems, nearest};
use std::borrow::Cow;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(in crate::skill::data) type Node<'a> = Spanned<DeValue<'a>>;

/// The text that nodes were parsed from, and how deep in it the reading is.
#[derive(Clone, Copy)]
pub(in crate::skill::data) struct Source<'a> {
    pub(super) text: &'a str,
    /// Where each line starts. A cell has none, and leaves the line to its row.
    pub(super) line_starts: &'a [usize],
    pub(super) unions: usize,
}

pub(super) fn read(text: &str, loader: &mut Loader) -> Result<(), Problems> {
    // TOML knows LF and CRLF, but not the lone CR of old editors.
    let text = if text.contains('\n') { text.into() } else { Cow::from(text.replace('\r', "\n")) };
    let later_starts = text.match_indices('\n').map(|(end, _)| end + 1);
    let line_starts: Vec<_> = std::iter::once(0).chain(later_starts).collect();
    let source = Source { text: &text, line_starts: &line_starts, unions: 0 };

    let document = DeTable::parse(&text).map_err(|error| source.malformed(&error))?;
    let mut problems = Problems::new();
    for (name, node) in in_file_order(document.get_ref()) {
        let Some(table) = node.get_ref().as_table() else {
            let problem = Problem::new("is not a skill's table")
                .with_value(name.get_ref())
                .with_remedy("start each skill with its name in single brackets, as in [cleave]");
            problems.push(source.place(problem, name.span()));
            continue;
        };
        let (mut key_lines, mut errors) = (Vec::new(), LoadError::empty());
        let spec: SkillSpec = source.read_keys(table, |line, read| match read {
            Ok(key) => key_lines.push((key, line)),
            Err(problem) => errors.push(mistake(&problem)),
        });
        let (name, line) = (name.get_ref().to_string(), source.line(name.span().start));
        loader.add(Draft { name, line, spec, key_lines, errors });
    }
    problems.into_result()
}

fn in_file_order<'t, 'i>(table: &'t DeTable<'i>) -> Vec<(&'t Spanned<Cow<'i, str>>, &'t Node<'i>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

impl<'a> Source<'a> {
    pub(super) fn cell(text: &'a str) -> Self {
        Self { text, line_starts: &[], unions: 0 }
    }

    /// Fills a spec, and reports the line of each key with its name or its problem.
    pub(super) fn read_keys<S: Keyed>(
        self,
        table: &DeTable,
        mut report: impl FnMut(usize, Result<&'static str, Problem>),
    ) -> S {
        let (mut spec, mut unknown) = (S::default(), 0);
        for (key, node) in in_file_order(table) {
            let read = match spec.slot(key.get_ref()) {
                Some((name, slot)) => match slot.read_node(node, self) {
                    Ok(()) => Ok(name),
                    Err(problem) if problem.column().is_some() => Err(problem),
                    Err(problem) => Err(problem.in_column(name)),
                },
                None => {
                    // To look for the nearest key takes time, and only so many mistakes are shown.
                    unknown += 1;
                    let known = if unknown <= MOST_KEPT { S::KEYS } else { &[] };
                    Err(self.place(self.unknown_key(key.get_ref(), node, known), key.span()))
                }
            };
            report(self.line(key.span().start), read);
        }
        spec
    }

    fn unknown_key(self, key: &str, node: &Node, known: &[&str]) -> Problem {
        let remedy = match nearest(key, known.iter().copied()) {
            _ if node.get_ref().is_table() && self.unions == 0 => {
                "tables do not nest; write [cleave], or [\"fire.ball\"] for a name with a dot"
                    .to_owned()
            }
            _ if SkillSpec::KEYS.contains(&key) => "move it from the part to the skill".to_owned(),
            Some(key) => format!("did you mean `{key}`?"),
            None => format!("remove it, or use one of {}", known.join(", ")),
        };
        Problem::new("is not a known key").with_value(key).with_remedy(remedy)
    }

    /// A value is not `what` it should be.
    pub(super) fn refuse(self, node: &Node, what: &str, write: &str) -> Problem {
        let problem = Problem::new(format!("is not {what}"))
            .with_value(self.text.get(node.span()).unwrap_or_default())
            .with_remedy(format!("write {write}"));
        self.place(problem, node.span())
    }

    pub(super) fn place(self, problem: Problem, span: Range<usize>) -> Problem {
        match self.line(span.start) {
            0 => problem,
            line => problem.at_line(line),
        }
    }

    fn line(self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    fn malformed(self, error: &toml::de::Error) -> Problem {
        let Some(span) = error.span() else {
            return Problem::new(format!("the file is not valid TOML: {}", error.message()));
        };
        let line = self.text.lines().nth(self.line(span.start) - 1).unwrap_or_default();
        let problem = Problem::new(format!("is not valid TOML: {}", error.message()));
        self.place(problem.with_value(line.trim()), span)
    }
}
