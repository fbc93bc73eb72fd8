//! Files of skills, and the set that they give.

mod draft;
mod extends;
mod from_csv;
mod from_toml;
mod loader;
mod noted_names;

mod zeros;

use super::{LoadError, Mistake, Names, SkillSpec};
use crate::{SkillSet, limits};
use hitmask_tables::{Decimal, Dialect, Rename, decode, decode_toml, suggestion};
use loader::Loader;
use noted_names::NotedNames;

use std::fmt;

/// The command's name for this kind of file.
const KIND: &str = "skills";

/// The bytes of a file of skills, as the `hitmask` command reads them. It needs the feature `files`.
///
/// TOML has one table a skill. CSV has a column `skill` and one column a key, and may be as a
/// spreadsheet saved it. The keys are the fields of [`SkillSpec`]. What could mean two things is
/// refused, with the method that settles it.
///
/// A name that starts with `_` is a template: others [extend](SkillSpec::extends) it, it need not be
/// a whole skill, and the set leaves it out.
///
/// ```
/// use hitmask::{Layers, NameTable, SkillFile};
///
/// let text = r#"
///     [cleave]
///     shape = "sector"
///     radius = 5
///     angle_deg = 60
///     any_of = ["enemy"]
/// "#;
/// let names = NameTable::new().layer("enemy", Layers::from_bits(1));
/// let skills = SkillFile::toml(text.as_bytes()).load_with(&names)?;
/// assert!(skills.get("cleave").is_some_and(|cleave| cleave.is_instant()));
///
/// let sheet = SkillFile::csv(b"skill,shape,radius\nnova,circle,-8");
/// let error = sheet.load_with(&names).unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "line 2, skill `nova`: radius is -8, but must be a number from 0 to 1e8",
/// );
/// # Ok::<(), hitmask::LoadError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct SkillFile<'a> {
    bytes: &'a [u8],
    is_csv: bool,
    encoding: Option<&'a str>,
    decimal: Option<Decimal>,
    columns: &'a [(&'a str, &'a str)],
    comments: &'a [&'a str],
    has_no_other_comments: bool,
    ignores_other_keys: bool,
    zero_is_empty: Option<bool>,
    dialect: Option<&'a Dialect>,
}

impl<'a> SkillFile<'a> {
    /// A TOML file.
    pub fn toml(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            is_csv: false,
            encoding: None,
            decimal: None,
            columns: &[],
            comments: &[],
            has_no_other_comments: false,
            ignores_other_keys: false,
            zero_is_empty: None,
            dialect: None,
        }
    }

    /// A CSV file, split by commas, semicolons or tabs. A 0 that its skill would refuse counts as an
    /// empty cell, and so does a database's `NULL`.
    pub fn csv(bytes: &'a [u8]) -> Self {
        Self { is_csv: true, ..Self::toml(bytes) }
    }

    /// Names the encoding, such as `gbk` or `cp949`, for a file that is not UTF-8 and has no byte
    /// order mark.
    pub fn encoding(self, label: &'a str) -> Self {
        Self { encoding: Some(label), ..self }
    }

    /// Says whether a CSV file writes `1,5` or `1.5`, and so what its `1,234` means.
    pub fn decimal_comma(self, is_comma: bool) -> Self {
        Self { decimal: Some(if is_comma { Decimal::Comma } else { Decimal::Point }), ..self }
    }

    /// Reads the game's own headings as keys. Each pair is a key, or `skill`, and the heading that
    /// stands for it wherever the file has that. With an empty heading, the column or key of that
    /// name is left unread.
    ///
    /// ```
    /// # use hitmask::{NameTable, SkillFile};
    /// let sheet = b"Name,shape,AoE,damage\n// old_nova,circle,9,50\nnova,circle,8,40";
    /// let skills = SkillFile::csv(sheet)
    ///     .columns(&[("skill", "Name"), ("radius", "AoE")])
    ///     .comments(&["//"])
    ///     .ignore_other_keys()
    ///     .load_with(&NameTable::new())?;
    /// assert_eq!((skills.len(), skills.spec("nova").unwrap().radius), (1, Some(8.0)));
    /// # Ok::<(), hitmask::LoadError>(())
    /// ```
    pub fn columns(self, columns: &'a [(&'a str, &'a str)]) -> Self {
        Self { columns, ..self }
    }

    /// Skips the rows of a CSV file that start with one of these.
    pub fn comments(self, prefixes: &'a [&'a str]) -> Self {
        Self { comments: prefixes, ..self }
    }

    /// Reads the rows of a CSV file that start with `#` or `//` as data, unless they are among the
    /// [`comments`](Self::comments).
    pub fn no_other_comments(self) -> Self {
        Self { has_no_other_comments: true, ..self }
    }

    /// Says what a 0 is that changes a skill, such as one under `above`: an empty cell, or a value.
    /// A CSV file needs this if it also has zeros that can only be empty cells.
    pub fn zero_is_empty(self, is_empty: bool) -> Self {
        Self { zero_is_empty: Some(is_empty), ..self }
    }

    /// Lets skills have keys of the game's own. One that is nearly a known key is still refused.
    pub fn ignore_other_keys(self) -> Self {
        Self { ignores_other_keys: true, ..self }
    }

    /// Not promised: the command's way to give all settings at once, and have its flags named.
    #[doc(hidden)]
    pub fn dialect(self, dialect: &'a Dialect) -> Self {
        Self { dialect: Some(dialect), ..self }
    }

    /// Not promised: the names that [`Self::columns`] takes.
    #[doc(hidden)]
    pub fn column_names() -> impl Iterator<Item = &'static str> {
        std::iter::once("skill").chain(SkillSpec::KEYS.iter().copied())
    }

    /// Reads and builds every skill, with the names in it looked up in your tables.
    ///
    /// # Errors
    /// The file is past [`limits::SKILL_FILE`], is malformed or could mean two things; a key is
    /// unknown; a name or a number is used twice; a setting is invalid; skills start or extend
    /// each other in a cycle; or [`SkillSpec::build_with`] refuses a skill.
    pub fn load_with(self, names: impl Names) -> Result<SkillSet, LoadError> {
        let mut names = NotedNames::new(names);
        let mut loader = Loader::new(&mut names);
        if let Err(mistakes) = self.read(&mut loader) {
            loader.errors.append(mistakes, Some);
        }
        let mut set = loader.finish()?;
        names.noted.into_iter().for_each(|(meaning, name)| set.set_name(meaning, name));
        Ok(set)
    }

    fn read(self, loader: &mut Loader) -> Result<(), LoadError> {
        if self.bytes.len() > limits::SKILL_FILE {
            let cause = format!("the file is larger than {} MiB", limits::SKILL_FILE >> 20);
            return Err(Mistake::new(cause).with_remedy("split it").into());
        }
        let mut dialect = self.dialect.cloned().map_or_else(|| self.dialect_from_settings(), Ok)?;
        dialect.renames.retain(|rename| rename.holds_for(KIND));
        if self.is_csv {
            from_csv::read(&decode(self.bytes, KIND, &dialect)?, &dialect, loader)
        } else {
            from_toml::read(&decode_toml(self.bytes, KIND, &dialect)?, &dialect, loader)
        }
    }

    fn dialect_from_settings(self) -> Result<Dialect, Mistake> {
        let rename = |&(key, heading): &(&str, &str)| {
            if heading.trim().is_empty() || Self::column_names().any(|name| name == key) {
                return Ok(Rename::new(key, heading));
            }
            let remedy = suggestion(key, Self::column_names()).unwrap_or("leave it out".into());
            Err(Mistake::new("is not a key that a heading can stand for")
                .with_value(key)
                .with_remedy(remedy))
        };
        if self.comments.iter().any(|prefix| prefix.trim().is_empty()) {
            return Err(
                Mistake::new("a comment's prefix is empty").with_remedy("give one such as #")
            );
        }
        let encoding = self.encoding.map(str::parse).transpose()?;
        Ok(Dialect {
            encodings: Vec::from_iter(encoding.map(|encoding| (Some(KIND), encoding))),
            decimal: self.decimal,
            renames: self.columns.iter().map(rename).collect::<Result<_, _>>()?,
            comments: self.comments.iter().map(|prefix| prefix.trim_start().into()).collect(),
            has_no_other_comments: self.has_no_other_comments,
            ignores_other_keys: self.ignores_other_keys,
            zero_is_empty: self.zero_is_empty,
            is_for_library: true,
        })
    }
}

impl fmt::Debug for SkillFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let format = if self.is_csv { "csv" } else { "toml" };
        f.debug_struct("SkillFile")
            .field("format", &format)
            .field("len", &self.bytes.len())
            .finish()
    }
}
