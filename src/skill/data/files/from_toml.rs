//! Skills from TOML. The document is walked by hand, so that one mistake does not hide the next.

use super::{Draft, Keyed, Loader, mistake};
use crate::skill::data::mistake::MOST_KEPT;
use crate::{LoadError, SkillSpec};
use hitmask_tables::{
    Dialect, Problem, Problems, Rename, Setting, check_toml_document, near_miss, nearest,
};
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
    pub(super) renames: &'a [Rename],
    pub(super) ignores_other_keys: bool,
    /// Where the game's own keys can be ignored, how the user has that done.
    pub(super) how_to_ignore: Option<&'a str>,
}

pub(super) fn read(text: &str, dialect: &Dialect, loader: &mut Loader) -> Result<(), Problems> {
    // TOML knows LF and CRLF, but not the lone CR of old editors.
    let text = if text.contains('\n') { text.into() } else { Cow::from(text.replace('\r', "\n")) };
    check_toml_document(&text)?;
    let later_starts = text.match_indices('\n').map(|(end, _)| end + 1);
    let line_starts: Vec<_> = std::iter::once(0).chain(later_starts).collect();
    let how_to_ignore = dialect.advise(Setting::IgnoreOtherKeys);
    let source = Source {
        how_to_ignore: Some(&how_to_ignore),
        line_starts: &line_starts,
        renames: &dialect.renames,
        ignores_other_keys: dialect.ignores_other_keys,
        ..Source::cell(&text)
    };

    let document = DeTable::parse(&text).map_err(|error| source.malformed(&error))?;
    let mut problems = Problems::new();
    for (name, node) in in_file_order(document.get_ref()) {
        let Some(table) = node.get_ref().as_table() else {
            // A list of tables is `[[cleave]]`, and was meant as a skill.
            let is_tables = node
                .get_ref()
                .as_array()
                .is_some_and(|items| items.iter().any(|item| item.get_ref().is_table()));
            if !is_tables && source.ignores(name.get_ref(), &[]) {
                continue;
            }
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
        let built = loader.try_out(&name, &spec);
        loader.add(Draft { name, line, spec, built, key_lines, errors });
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
        Self {
            text,
            line_starts: &[],
            unions: 0,
            renames: &[],
            ignores_other_keys: false,
            how_to_ignore: None,
        }
    }

    /// Fills a spec, and reports the line of each key with its name or its problem.
    pub(super) fn read_keys<S: Keyed>(
        self,
        table: &DeTable,
        mut report: impl FnMut(usize, Result<&'static str, Problem>),
    ) -> S {
        let (mut spec, mut unknown) = (S::default(), 0);
        let renames = self.renames.iter().filter(|rename| match rename.heading.as_str() {
            "" => table.contains_key(rename.name.as_str()),
            heading => S::KEYS.contains(&rename.name.as_str()) && table.contains_key(heading),
        });
        let renames: Vec<_> = renames.inspect(|rename| rename.note_use()).collect();
        let mut given = Vec::new();
        for (key, node) in in_file_order(table) {
            let written: &str = key.get_ref();
            let meant = match renames.iter().find(|rename| rename.heading == written) {
                Some(rename) => &rename.name,
                None if renames.iter().any(|rename| rename.name == written) => continue,
                None => written,
            };
            let read = match spec.slot(meant) {
                Some((name, _)) if given.contains(&name) => {
                    let problem =
                        Problem::new(format!("repeats the key `{name}`")).with_value(written);
                    Err(self.place(problem.with_remedy("remove one of the two"), key.span()))
                }
                Some((name, slot)) => match slot.read_node(node, self) {
                    Ok(()) => Ok(name),
                    Err(problem) if problem.column().is_some() => Err(problem),
                    Err(problem) => Err(problem.in_column(name)),
                },
                None if self.ignores(written, &renames) => continue,
                None => {
                    // To look for the nearest key takes time, and only so many mistakes are shown.
                    unknown += 1;
                    let known = if unknown <= MOST_KEPT { S::KEYS } else { &[] };
                    Err(self.place(self.unknown_key(key.get_ref(), node, known), key.span()))
                }
            };
            given.extend(read.as_ref().ok().copied());
            report(self.line(key.span().start), read);
        }
        spec
    }

    /// Fills a spec within a skill, or gives its first problem.
    pub(super) fn read_all_keys<S: Keyed>(self, table: &DeTable) -> Result<S, Problem> {
        let mut first = None;
        let spec = self.read_keys(table, |_, read| first = first.take().or(read.err()));
        first.map_or(Ok(spec), Err)
    }

    /// Whether an unknown key passes as one of the game's own, in a table with these renames.
    fn ignores(self, key: &str, renames: &[&Rename]) -> bool {
        let is_open = |name: &&str| renames.iter().all(|rename| rename.name != *name);
        self.ignores_other_keys
            && near_miss(key, SkillSpec::KEYS.iter().copied().filter(is_open)).is_none()
    }

    fn unknown_key(self, key: &str, node: &Node, known: &[&str]) -> Problem {
        let meant = near_miss(key, known.iter().copied());
        let remedy = match meant.or_else(|| nearest(key, known.iter().copied())) {
            _ if node.get_ref().is_table() && self.unions == 0 => {
                "tables do not nest; write [cleave], or [\"fire.ball\"] for a name with a dot"
                    .to_owned()
            }
            _ if SkillSpec::KEYS.contains(&key) => "move it out to the skill".to_owned(),
            Some(key) => format!("did you mean `{key}`?"),
            None => {
                let ignore = self.how_to_ignore.map(|how| format!(" {how},")).unwrap_or_default();
                format!("remove it,{ignore} or use one of {}", known.join(", "))
            }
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
