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

    /// Says of which columns a near heading is no misspelling: `weight` is a word of its own.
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
    /// By their folded names.
    known: Vec<(String, Role<'a>)>,
    /// Those that name a column of this schema.
    renames: Vec<(&'d Rename, Role<'a>)>,
    /// Those that leave a column unread.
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
        renamed.into_iter().for_each(|(place, _, role)| roles[place] = role);
        roles
    }

    /// The place of each heading that is renamed, and how.
    fn renamed(&self, headings: &[&str]) -> Vec<(usize, &'d Rename, Role<'a>)> {
        let each = self.renames.iter().flat_map(|&(rename, role)| {
            rename.places(headings).into_iter().map(move |place| (place, rename, role))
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
        let mut refuse = |place: usize, mistake: Mistake| {
            mistakes.push(mistake.at_line(line).with_value(headings[place]));
        };
        let renamed = self.renamed(headings);
        for &(place, rename, role) in &renamed {
            rename.note_use();
            if let Some(other) = roles[place].name().filter(|_| roles[place] != role) {
                let cause = format!("cannot be both `{}` and `{other}`", rename.name);
                refuse(place, Mistake::new(cause).with_remedy("read it as only one of them"));
            }
        }

        // Among a game's own keys, nothing else would show a second column that misspells a first.
        let is_settled = |name: &str| match self.schema.is_strict {
            true => renamed.iter().any(|(_, rename, _)| rename.name == name),
            false => roles.iter().any(|role| role.name() == Some(name)),
        };
        let unsettled: Vec<_> = (self.schema.inexact_names())
            .filter(|name| !is_settled(name) && !self.is_unread(name))
            .collect();
        let mut seen = Vec::new();
        for (place, (&heading, &role)) in headings.iter().zip(roles).enumerate() {
            match role.name() {
                Some(name) if seen.contains(&name) => {
                    let mistake = Mistake::new(format!("repeats the column `{name}`"));
                    refuse(place, mistake.with_remedy("remove or rename one of the two"));
                }
                Some(name) => seen.push(name),
                None if role != Role::Ignored || is_note(heading) => {}
                None => {
                    if let Some(remedy) = self.remedy_for_unknown(heading, &unsettled) {
                        refuse(place, Mistake::new("is not a known column").with_remedy(remedy));
                    }
                }
            }
        }
        mistakes.into_result()
    }

    /// What to do about a heading, unless it can be ignored.
    fn remedy_for_unknown(&self, heading: &str, unsettled: &[&str]) -> Option<String> {
        let missed = near_miss(heading, unsettled.iter().copied());
        if missed.is_none() && !self.schema.denies_unknown(self.dialect) {
            return None;
        }
        let mut way_out = format!("rename it `note_{}`", printable(heading));
        if missed.is_none() {
            way_out += &format!(" or {}", self.dialect.advise(Setting::IgnoreOtherKeys));
        }
        way_out += " to have it ignored";
        Some(match missed.or_else(|| nearest(heading, self.schema.names())) {
            Some(name) if has_other_unit(heading, name) => {
                format!("did you mean `{name}`, in that unit? If not, {way_out}")
            }
            Some(name) => {
                let setting = self.dialect.advise(Setting::Column(name, heading));
                format!("did you mean `{name}`? Then rename it, or {setting}. If not, {way_out}")
            }
            None => format!("remove it, or {way_out}"),
        })
    }
}

fn is_note(heading: &str) -> bool {
    heading.split_once(['_', ' ', '-']).is_some_and(|(first, _)| first.eq_ignore_ascii_case("note"))
}
