//! The columns that a caller knows, and which headings are theirs.

use crate::spelling::{fold, is_near_miss};
use crate::{Problem, Problems, nearest, printable};

/// The columns that a kind of table may have, named in `snake_case`.
///
/// Headings match in any case and with any marks between their words. Other columns are ignored,
/// except one that is nearly a known column which the table lacks. A heading that begins with
/// `note_` is always ignored.
#[derive(Clone, Copy, Debug, Default)]
pub struct Schema<'a> {
    numbers: &'a [&'static str],
    texts: &'a [&'static str],
    denies_unknown: bool,
}

/// What a column of the file turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Number(&'static str),
    Text(&'static str),
    Ignored,
    Unnamed,
}

impl Role {
    pub(crate) fn name(self) -> Option<&'static str> {
        match self {
            Self::Number(name) | Self::Text(name) => Some(name),
            Self::Ignored | Self::Unnamed => None,
        }
    }
}

impl<'a> Schema<'a> {
    /// A schema without columns.
    pub const fn new() -> Self {
        Self { numbers: &[], texts: &[], denies_unknown: false }
    }

    /// Sets the columns that hold one number a cell. They settle the file's decimal mark.
    #[must_use]
    pub const fn numbers(mut self, names: &'a [&'static str]) -> Self {
        self.numbers = names;
        self
    }

    /// Sets the columns that hold anything else: ids, names, booleans, lists.
    #[must_use]
    pub const fn texts(mut self, names: &'a [&'static str]) -> Self {
        self.texts = names;
        self
    }

    /// Makes an unknown column an error, and likewise a value under no heading.
    #[must_use]
    pub const fn deny_unknown(mut self) -> Self {
        self.denies_unknown = true;
        self
    }

    pub(crate) fn denies_unknown(&self) -> bool {
        self.denies_unknown
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.texts.iter().chain(self.numbers).copied()
    }

    /// A function from a heading to its role.
    pub(crate) fn matcher(&self) -> impl Fn(&str) -> Role {
        let numbers = self.numbers.iter().map(|name| (fold(name), Role::Number(name)));
        let texts = self.texts.iter().map(|name| (fold(name), Role::Text(name)));
        let known: Vec<_> = numbers.chain(texts).collect();
        move |heading| {
            let heading = fold(heading);
            let unknown = if heading.is_empty() { Role::Unnamed } else { Role::Ignored };
            known.iter().find(|(name, _)| *name == heading).map_or(unknown, |&(_, role)| role)
        }
    }

    /// Refuses duplicate, misspelt and, if so asked, unknown columns.
    pub(crate) fn check(
        &self,
        headings: &[String],
        roles: &[Role],
        line: usize,
    ) -> Result<(), Problems> {
        let absent: Vec<_> = self
            .names()
            .filter(|&name| roles.iter().all(|role| role.name() != Some(name)))
            .collect();
        let mut seen = Vec::new();
        let mut problems = Problems::new();
        for (heading, role) in headings.iter().zip(roles) {
            let problem = match role.name() {
                Some(name) if seen.contains(&name) => Some(
                    Problem::new(format!("repeats the column `{name}`"))
                        .with_remedy("remove or rename one of the two"),
                ),
                Some(name) => {
                    seen.push(name);
                    None
                }
                None if *role == Role::Unnamed || is_note(heading) => None,
                None => self.refuse_unknown(heading, &absent),
            };
            if let Some(problem) = problem {
                problems.push(problem.at_line(line).with_value(heading));
            }
        }
        problems.into_result()
    }

    fn refuse_unknown(&self, heading: &str, absent: &[&'static str]) -> Option<Problem> {
        let near_miss = absent
            .iter()
            .copied()
            .filter(|name| is_near_miss(heading, name))
            .min_by_key(|name| strsim::osa_distance(&fold(heading), &fold(name)));
        if near_miss.is_none() && !self.denies_unknown {
            return None;
        }
        let way_out = format!("rename it `note_{}` to have it ignored", printable(heading));
        let remedy = match near_miss.or_else(|| nearest(heading, self.names())) {
            Some(name) => format!("did you mean `{name}`? If not, {way_out}"),
            None => format!("remove it, or {way_out}"),
        };
        Some(Problem::new("is not a known column").with_remedy(remedy))
    }
}

fn is_note(heading: &str) -> bool {
    heading.split_once(['_', ' ', '-']).is_some_and(|(first, _)| first.eq_ignore_ascii_case("note"))
}
