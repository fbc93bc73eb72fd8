//! The columns that a caller knows, and which headings are theirs.

use crate::spelling::{fold, has_other_unit};
use crate::{
    Dialect, LoadError, Mistake, Rename, Setting, is_same_heading, near_miss, nearest, printable,
};

/// The columns that a kind of table may have, named in `snake_case`.
///
/// Headings match in any case and with any marks between their words. Other columns are ignored,
/// except one that is nearly a known column which the table lacks. A heading that begins with
/// `note_` is always ignored.
#[derive(Clone, Copy, Debug, Default)]
pub struct Schema<'a> {
    numbers: &'a [&'a str],
    texts: &'a [&'a str],
    exact: &'a [&'a str],
    kind: &'a str,
    is_strict: bool,
}

/// What a column of the file turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role<'a> {
    Number(&'a str),
    Text(&'a str),
    Ignored,
    /// Known to be of no use: a column of markers, one that is to be left unread, or one whose name
    /// another has taken.
    Skipped,
    Unnamed,
}

impl<'a> Role<'a> {
    pub(crate) fn name(self) -> Option<&'a str> {
        match self {
            Self::Number(name) | Self::Text(name) => Some(name),
            Self::Ignored | Self::Skipped | Self::Unnamed => None,
        }
    }
}

impl<'a> Schema<'a> {
    /// A schema without columns.
    pub const fn new() -> Self {
        Self { numbers: &[], texts: &[], exact: &[], kind: "", is_strict: false }
    }

    /// Sets the columns that hold one number a cell.
    #[must_use]
    pub const fn numbers(mut self, names: &'a [&'a str]) -> Self {
        self.numbers = names;
        self
    }

    /// Sets the columns that hold anything else: ids, names, booleans, lists.
    #[must_use]
    pub const fn texts(mut self, names: &'a [&'a str]) -> Self {
        self.texts = names;
        self
    }

    /// Sets the columns for which a similar heading is not a misspelling: `weight` is a word of its
    /// own.
    #[must_use]
    pub const fn exact(mut self, names: &'a [&'a str]) -> Self {
        self.exact = names;
        self
    }

    /// Names the kind of table, such as `crowd`, to which a [`Rename`] can be confined.
    #[must_use]
    pub const fn kind(mut self, kind: &'a str) -> Self {
        self.kind = kind;
        self
    }

    /// The kind of table.
    pub fn get_kind(&self) -> &'a str {
        self.kind
    }

    /// Makes an unknown column an error, and likewise a value under no heading. If the dialect
    /// ignores other keys, that holds only for a column that is nearly a known one.
    #[must_use]
    pub const fn deny_unknown(mut self) -> Self {
        self.is_strict = true;
        self
    }

    pub(crate) fn denies_unknown(&self, dialect: &Dialect) -> bool {
        self.is_strict && !dialect.ignores_other_keys
    }

    /// All columns.
    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.texts.iter().chain(self.numbers).copied()
    }

    /// The columns that a near heading may have been meant for.
    fn inexact_names(&self) -> impl Iterator<Item = &'a str> {
        self.names().filter(|name| !self.exact.contains(name))
    }

    /// Whether a column holds one number a cell.
    pub fn is_number(&self, name: &str) -> bool {
        self.numbers.contains(&name)
    }
}

/// Gives headings their roles, by a schema and a dialect.
pub(crate) struct Matcher<'a, 'd> {
    schema: Schema<'a>,
    dialect: &'d Dialect,
    /// The schema's columns, by folded name.
    known: Vec<(String, Role<'a>)>,
    /// The renames to a column of this schema.
    renames: Vec<(&'d Rename, Role<'a>)>,
    /// The renames that leave a column unread.
    unread: Vec<&'d Rename>,
}

impl<'a, 'd> Matcher<'a, 'd> {
    pub(crate) fn new(schema: &Schema<'a>, dialect: &'d Dialect) -> Self {
        let role =
            |name| if schema.is_number(name) { Role::Number(name) } else { Role::Text(name) };
        let own = dialect.renames.iter().filter(|rename| rename.holds_for(schema.kind));
        let (unread, renames): (Vec<_>, Vec<_>) = own.partition(|it| it.heading.is_empty());
        let renames = renames.into_iter().filter_map(|rename| {
            let name = schema.names().find(|name| is_same_heading(name, &rename.name));
            Some((rename, role(name?)))
        });
        let known = schema.names().map(|name| (fold(name), role(name))).collect();
        Self { schema: *schema, dialect, known, renames: renames.collect(), unread }
    }

    fn is_unread(&self, heading: &str) -> bool {
        self.unread.iter().any(|rename| rename.leaves_unread(heading))
    }

    pub(crate) fn roles(&self, headings: &[&str]) -> Vec<Role<'a>> {
        let own_role = |heading: &&str| {
            if self.is_unread(heading) {
                return Role::Skipped;
            }
            let heading = fold(heading);
            let known = self.known.iter().find(|(name, _)| *name == heading);
            if heading.is_empty() { Role::Unnamed } else { known.map_or(Role::Ignored, |it| it.1) }
        };
        let mut roles: Vec<_> = headings.iter().map(own_role).collect();
        let renamed = self.renamed(headings);
        for role in roles.iter_mut() {
            if renamed.iter().any(|(_, _, taken)| taken == role) {
                *role = Role::Skipped;
            }
        }
        renamed.into_iter().for_each(|(index, _, role)| roles[index] = role);
        roles
    }

    /// The index of each renamed heading, with its rename and its new role.
    fn renamed(&self, headings: &[&str]) -> Vec<(usize, &'d Rename, Role<'a>)> {
        let each = self.renames.iter().flat_map(|&(rename, role)| {
            rename.indices(headings).into_iter().map(move |index| (index, rename, role))
        });
        each.collect()
    }

    /// Refuses duplicate, misspelt and, if so asked, unknown columns of the header.
    pub(crate) fn check(
        &self,
        headings: &[&str],
        roles: &[Role<'a>],
        line: usize,
    ) -> Result<(), LoadError> {
        let mut mistakes = LoadError::empty();
        let mut refuse = |index: usize, mistake: Mistake| {
            mistakes.push(mistake.at_line(line).with_value(headings[index]));
        };
        let renamed = self.renamed(headings);
        for &(index, rename, role) in &renamed {
            rename.note_use();
            if let Some(other) = roles[index].name().filter(|_| roles[index] != role) {
                let cause = format!("cannot be both `{}` and `{other}`", rename.name);
                refuse(index, Mistake::new(cause).with_remedy("read it as only one of them"));
            }
        }

        // A strict schema also looks for misspellings of columns that the table has. Among a game's
        // own keys, nothing else would reveal them.
        let is_resolved = |name: &str| {
            if self.schema.is_strict {
                renamed.iter().any(|(_, rename, _)| rename.name == name)
            } else {
                roles.iter().any(|role| role.name() == Some(name))
            }
        };
        let unresolved: Vec<_> = (self.schema.inexact_names())
            .filter(|name| !is_resolved(name) && !self.is_unread(name))
            .collect();
        let mut seen = Vec::new();
        for (index, (&heading, &role)) in headings.iter().zip(roles).enumerate() {
            match role.name() {
                Some(name) if seen.contains(&name) => {
                    let mistake = Mistake::new(format!("repeats the column `{name}`"));
                    refuse(index, mistake.with_remedy("remove or rename one of the two"));
                }
                Some(name) => seen.push(name),
                None if role != Role::Ignored || is_note(heading) => {}
                None => {
                    if let Some(remedy) = self.remedy_for_unknown(heading, &unresolved) {
                        refuse(index, Mistake::new("is not a known column").with_remedy(remedy));
                    }
                }
            }
        }
        mistakes.into_result()
    }

    /// The remedy for an unknown heading, or `None` if it can be ignored.
    fn remedy_for_unknown(&self, heading: &str, unresolved: &[&str]) -> Option<String> {
        let missed = near_miss(heading, unresolved.iter().copied());
        if missed.is_none() && !self.schema.denies_unknown(self.dialect) {
            return None;
        }
        let mut how_to_ignore = format!("rename it `note_{}`", printable(heading));
        if missed.is_none() {
            how_to_ignore += &format!(" or {}", self.dialect.advise(Setting::IgnoreOtherKeys));
        }
        how_to_ignore += " to have it ignored";
        Some(match missed.or_else(|| nearest(heading, self.schema.names())) {
            Some(name) if has_other_unit(heading, name) => {
                format!("did you mean `{name}`, in that unit? If not, {how_to_ignore}")
            }
            Some(name) => {
                let setting = self.dialect.advise(Setting::Column(name, heading));
                format!(
                    "did you mean `{name}`? Then rename it, or {setting}. If not, {how_to_ignore}"
                )
            }
            None => format!("remove it, or {how_to_ignore}"),
        })
    }
}

fn is_note(heading: &str) -> bool {
    heading.split_once(['_', ' ', '-']).is_some_and(|(first, _)| first.eq_ignore_ascii_case("note"))
}
