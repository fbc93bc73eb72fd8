//! Files of skills, and the set that they give.

mod from_csv;
mod from_toml;
mod loader;
mod set;
mod value;
mod zeros;

use super::names::OnlyLayers;
use super::{LoadError, Mistake, Names, SkillSpec};
use crate::{Layers, limits};
use hitmask_tables::{Decimal, Dialect, Problem, Problems, Rename, nearest};
use loader::{Draft, Loader};
pub use set::SkillSet;
use std::fmt;
pub(super) use value::{Keyed, Slot};

/// The bytes of a file of skills, as the `hitmask` command reads them. It needs the feature `files`.
///
/// TOML has one table a skill. CSV has a column `skill` and one column a key, and may be as a
/// spreadsheet saved it. The keys are the fields of [`SkillSpec`].
///
/// ```
/// use hitmask::{Layers, SkillFile};
///
/// let text = r#"
///     [cleave]
///     shape = "sector"
///     radius = 5
///     angle_deg = 60
///     any_of = ["enemy"]
/// "#;
/// let layers = |name: &str| (name == "enemy").then_some(Layers::from_bits(1));
/// let skills = SkillFile::toml(text.as_bytes()).load(layers)?;
/// assert!(skills.get("cleave").is_some_and(|cleave| cleave.is_instant()));
///
/// let error = SkillFile::csv(b"skill,shape,radius\nnova,circle,-8").load(layers).unwrap_err();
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
    ignores_other_keys: bool,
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
            ignores_other_keys: false,
            dialect: None,
        }
    }

    /// A CSV file, split by commas, semicolons or tabs. A 0 that its skill would refuse counts as an
    /// empty cell, and so does a database's `NULL`.
    pub fn csv(bytes: &'a [u8]) -> Self {
        Self { is_csv: true, ..Self::toml(bytes) }
    }

    /// Names the encoding, such as `gbk` or `cp949`, of a file that does not show it. UTF-8,
    /// UTF-16, Windows-1252 and GBK are recognised without this, unless the bytes leave a doubt.
    pub fn encoding(self, label: &'a str) -> Self {
        Self { encoding: Some(label), ..self }
    }

    /// Says whether a CSV file writes `1,5` or `1.5`, where its own numbers do not settle that.
    pub fn decimal_comma(self, is_comma: bool) -> Self {
        Self { decimal: Some(if is_comma { Decimal::Comma } else { Decimal::Point }), ..self }
    }

    /// Reads the game's own headings as keys, like the command's `--column`. Each pair is a key, or
    /// `skill`, and the heading that stands for it wherever the file has that.
    ///
    /// ```
    /// # use hitmask::SkillFile;
    /// let sheet = b"Name,shape,AoE,damage\n// old_nova,circle,9,50\nnova,circle,8,40";
    /// let skills = SkillFile::csv(sheet)
    ///     .columns(&[("skill", "Name"), ("radius", "AoE")])
    ///     .comments(&["//"])
    ///     .ignore_other_keys()
    ///     .load(|_| None)?;
    /// assert_eq!((skills.len(), skills.spec("nova").unwrap().radius), (1, Some(8.0)));
    /// # Ok::<(), hitmask::LoadError>(())
    /// ```
    pub fn columns(self, columns: &'a [(&'a str, &'a str)]) -> Self {
        Self { columns, ..self }
    }

    /// Skips the rows of a CSV file that start with one of these, like `--comment`.
    pub fn comments(self, prefixes: &'a [&'a str]) -> Self {
        Self { comments: prefixes, ..self }
    }

    /// Lets skills have keys of the game's own, like `--other-keys ignore`. One that is nearly a
    /// known key is still refused.
    pub fn ignore_other_keys(self) -> Self {
        Self { ignores_other_keys: true, ..self }
    }

    /// Not promised: the command's way to give all settings at once.
    #[doc(hidden)]
    pub fn dialect(self, dialect: &'a Dialect) -> Self {
        Self { dialect: Some(dialect), ..self }
    }

    /// Not promised: the names that [`Self::columns`] takes.
    #[doc(hidden)]
    pub fn column_names() -> impl Iterator<Item = &'static str> {
        std::iter::once("skill").chain(SkillSpec::KEYS.iter().copied())
    }

    /// Reads and builds every skill. `layers` is as for [`SkillSpec::build`].
    ///
    /// # Errors
    /// Those of [`load_with`](Self::load_with), which a file with groups, values or wall layers
    /// needs.
    pub fn load(self, layers: impl FnMut(&str) -> Option<Layers>) -> Result<SkillSet, LoadError> {
        self.load_by(Loader::new(&mut OnlyLayers(layers), Some("SkillFile::load_with")))
    }

    /// [`load`](Self::load) with all of your tables.
    ///
    /// # Errors
    /// The file is past [`limits::SKILL_FILE`], is malformed or could mean two things; a key is
    /// unknown; a name is used twice; a setting is invalid; skills start each other in a cycle; or
    /// [`SkillSpec::build_with`] refuses a skill.
    pub fn load_with(self, mut names: impl Names) -> Result<SkillSet, LoadError> {
        self.load_by(Loader::new(&mut names, None))
    }

    fn load_by(self, mut loader: Loader) -> Result<SkillSet, LoadError> {
        if let Err(problems) = self.read(&mut loader) {
            problems.as_slice().iter().for_each(|problem| loader.errors.push(mistake(problem)));
            loader.errors.omitted += problems.omitted();
        }
        loader.finish()
    }

    fn read(self, loader: &mut Loader) -> Result<(), Problems> {
        if self.bytes.len() > limits::SKILL_FILE {
            let cause = format!("the file is larger than {} MiB", limits::SKILL_FILE >> 20);
            return Err(Problem::new(cause).with_remedy("split it").into());
        }
        let dialect = self.dialect.cloned().map_or_else(|| self.own_dialect(), Ok)?;
        let mut warnings = Vec::new();
        let text = hitmask_tables::decode(self.bytes, dialect.encoding, &mut warnings)?;
        loader.set.warnings.extend(warnings.iter().map(mistake));
        if self.is_csv {
            from_csv::read(&text, &dialect, loader)
        } else {
            from_toml::read(&text, &dialect, loader)
        }
    }

    fn own_dialect(self) -> Result<Dialect, Problem> {
        let rename = |&(key, heading): &(&str, &str)| {
            if Self::column_names().any(|name| name == key) {
                return Ok(Rename::new(key, heading));
            }
            let remedy = nearest(key, Self::column_names())
                .map_or("leave it out".into(), |meant| format!("did you mean `{meant}`?"));
            Err(Problem::new("is not a key that a heading can stand for")
                .with_value(key)
                .with_remedy(remedy))
        };
        if self.comments.iter().any(|prefix| prefix.trim().is_empty()) {
            return Err(
                Problem::new("a comment's prefix is empty").with_remedy("give one such as #")
            );
        }
        Ok(Dialect {
            encoding: self.encoding.map(str::parse).transpose()?,
            decimal: self.decimal,
            renames: self.columns.iter().map(rename).collect::<Result<_, _>>()?,
            comments: self.comments.iter().map(|prefix| prefix.trim_start().into()).collect(),
            ignores_other_keys: self.ignores_other_keys,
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

fn mistake(problem: &Problem) -> Mistake {
    // Without its place, which a mistake words in its own way.
    let mut bare = Problem::new(problem.cause());
    if let Some(remedy) = problem.remedy() {
        bare = bare.with_remedy(remedy);
    }
    let column = problem.column().map(|column| format!("in {column}, ")).unwrap_or_default();
    let value = problem.value().map(|value| format!("`{value}` ")).unwrap_or_default();
    Mistake { line: problem.line(), ..Mistake::new(None, format!("{column}{value}{bare}")) }
}
