//! Files of skills, and the set that they give.

mod from_csv;
mod from_toml;
mod value;

use super::{LoadError, Mistake, SkillSpec};
use crate::{Layers, Skill, limits};
use hitmask_tables::{Decimal, Problem, Problems};
use std::collections::HashMap;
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
}

impl<'a> SkillFile<'a> {
    /// A TOML file.
    pub fn toml(bytes: &'a [u8]) -> Self {
        Self { bytes, is_csv: false, encoding: None, decimal: None }
    }

    /// A CSV file, split by commas, semicolons or tabs.
    pub fn csv(bytes: &'a [u8]) -> Self {
        Self { is_csv: true, ..Self::toml(bytes) }
    }

    /// Names the encoding, such as `gbk` or `shift_jis`, of a file that does not show it. UTF-8,
    /// UTF-16, Windows-1252 and GBK are recognised without this, unless the bytes leave a doubt.
    pub fn encoding(self, label: &'a str) -> Self {
        Self { encoding: Some(label), ..self }
    }

    /// Says whether a CSV file writes `1,5` or `1.5`, where its own numbers do not settle that.
    pub fn decimal_comma(self, is_comma: bool) -> Self {
        Self { decimal: Some(if is_comma { Decimal::Comma } else { Decimal::Point }), ..self }
    }

    /// Reads and builds every skill. `layers` is as for [`SkillSpec::build`].
    ///
    /// # Errors
    /// The file is past [`limits::SKILL_FILE`], is malformed or could mean two things; a key is
    /// unknown; a name is used twice; or `SkillSpec::build` refuses a skill.
    pub fn load(
        self,
        mut layers: impl FnMut(&str) -> Option<Layers>,
    ) -> Result<SkillSet, LoadError> {
        let mut loader =
            Loader { set: SkillSet::default(), errors: LoadError::empty(), layers: &mut layers };
        if let Err(problems) = self.read(&mut loader) {
            problems.as_slice().iter().for_each(|problem| loader.errors.push(mistake(problem)));
            loader.errors.omitted += problems.omitted();
        }
        loader.errors.mistakes.sort_by_key(|mistake| mistake.line);
        loader.errors.or_ok(Some(loader.set))
    }

    fn read(self, loader: &mut Loader) -> Result<(), Problems> {
        if self.bytes.len() > limits::SKILL_FILE {
            let cause = format!("the file is larger than {} MiB", limits::SKILL_FILE >> 20);
            return Err(Problem::new(cause).with_remedy("split it").into());
        }
        let encoding = self.encoding.map(str::parse).transpose()?;
        let text = hitmask_tables::decode(self.bytes, encoding)?;
        if self.is_csv {
            from_csv::read(&text, self.decimal, loader)
        } else {
            from_toml::read(&text, loader)
        }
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

/// The skills of a [`SkillFile`], by name and in the file's order.
///
/// To reload, load a new set and drop this one. Casts in flight keep the skills they started with.
#[derive(Clone, Debug, Default)]
pub struct SkillSet {
    entries: Vec<(String, Skill, SkillSpec)>,
    places: HashMap<String, usize>,
}

impl SkillSet {
    /// How many skills there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The skill of this name.
    pub fn get(&self, name: &str) -> Option<&Skill> {
        self.places.get(name).map(|&place| &self.entries[place].1)
    }

    /// The keys that the skill of this name was built from.
    pub fn spec(&self, name: &str) -> Option<&SkillSpec> {
        self.places.get(name).map(|&place| &self.entries[place].2)
    }

    /// The name, skill and spec of each, in the file's order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Skill, &SkillSpec)> {
        self.entries.iter().map(|(name, skill, spec)| (name.as_str(), skill, spec))
    }
}

/// One skill as a reader found it.
struct Draft {
    name: String,
    line: usize,
    spec: SkillSpec,
    /// The lines of its keys, where they have their own.
    key_lines: Vec<(&'static str, usize)>,
    /// The keys that could not be read.
    errors: LoadError,
}

struct Loader<'a> {
    set: SkillSet,
    errors: LoadError,
    layers: &'a mut dyn FnMut(&str) -> Option<Layers>,
}

impl Loader<'_> {
    fn add(&mut self, Draft { name, line, spec, key_lines, mut errors }: Draft) {
        let was_read = errors.mistakes.is_empty();
        match spec.build(&mut *self.layers) {
            Ok(skill) => {
                self.set.places.insert(name.clone(), self.set.entries.len());
                self.set.entries.push((name.clone(), skill, spec));
            }
            Err(refused) => {
                errors.omitted += refused.omitted;
                let stands = |mistake: &Mistake| was_read || !mistake.is_about_keys;
                errors.mistakes.extend(refused.mistakes.into_iter().filter(stands));
            }
        }
        self.errors.omitted += errors.omitted;
        for mistake in errors.mistakes {
            let key_line = key_lines.iter().find(|&&(key, _)| Some(key) == mistake.key);
            let line = mistake.line.or(key_line.map(|&(_, line)| line)).or(Some(line));
            self.errors.push(Mistake { line, skill: Some(name.clone()), ..mistake });
        }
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
