//! Mistakes in a file, worded for the person who has to mend them.
//!
//! `hitmask` exports both types. The `doc(hidden)` methods are not part of its API.

use crate::{escape, printable};
use std::error::Error;
use std::fmt;

/// How many mistakes are shown. More would scroll the first ones away.
const MAX_MISTAKES: usize = 20;

/// One mistake. It displays as a line that names the place, the value and the remedy, and is safe for a
/// terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake(Box<Details>); // Boxed, so that the `Result` of every cell stays small.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    line: Option<usize>,
    skill: Option<String>,
    column: Option<String>,
    value: Option<String>,
    cause: String,
    remedy: Option<String>,
    key: Option<&'static str>,
    is_about_keys: bool,
    ends_table: bool,
}

impl Mistake {
    /// The line of the file, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The name of the skill in the file.
    pub fn skill(&self) -> Option<&str> {
        self.0.skill.as_deref()
    }
}

#[doc(hidden)]
impl Mistake {
    /// A mistake with only a cause. If a value is added, the cause continues the sentence that the
    /// value begins, as in "is negative".
    pub fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Details { cause: cause.into(), ..Details::default() }))
    }

    /// A mistake in the value of a skill's key. The cause names the key.
    pub fn of_key(key: &'static str, cause: impl Into<String>) -> Self {
        Self::new(cause).changed(|it| it.key = Some(key))
    }

    /// A mistake about a missing or surplus key, which may be just the result of a misspelt key.
    pub fn about_key(key: &'static str, cause: impl Into<String>) -> Self {
        Self::of_key(key, cause).changed(|it| it.is_about_keys = true)
    }

    fn changed(mut self, change: impl FnOnce(&mut Details)) -> Self {
        change(&mut self.0);
        self
    }

    pub fn at_line(self, line: usize) -> Self {
        self.changed(|it| it.line = Some(line))
    }

    pub fn in_skill(self, skill: &str) -> Self {
        self.changed(|it| it.skill = Some(skill.into()))
    }

    pub fn in_column(self, column: &str) -> Self {
        self.changed(|it| it.column = Some(printable(column)))
    }

    pub fn with_value(self, value: &str) -> Self {
        self.changed(|it| it.value = Some(printable(value)))
    }

    pub fn with_remedy(self, remedy: impl Into<String>) -> Self {
        self.changed(|it| it.remedy = Some(remedy.into()))
    }

    /// Moves the mistake to the enclosing `key`, and puts `place` before the cause.
    pub fn within(self, key: &'static str, place: &str) -> Self {
        self.changed(|it| {
            it.key = Some(key);
            it.cause.insert_str(0, place);
        })
    }

    /// Marks the mistake as one after which the rest of the table is not read.
    pub fn ending_table(self) -> Self {
        self.changed(|it| it.ends_table = true)
    }

    pub fn ends_table(&self) -> bool {
        self.0.ends_table
    }

    pub fn key(&self) -> Option<&'static str> {
        self.0.key
    }

    pub fn is_about_keys(&self) -> bool {
        self.0.is_about_keys
    }

    pub fn column(&self) -> Option<&str> {
        self.0.column.as_deref()
    }

    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { line, skill, column, value, cause, remedy, .. } = &*self.0;
        let places = [
            line.map(|line| format!("line {line}")),
            skill.as_ref().map(|skill| format!("skill `{}`", printable(skill))),
            column.as_ref().map(|column| format!("column `{column}`")),
        ];
        if places.iter().any(Option::is_some) {
            write!(f, "{}: ", Vec::from_iter(places.into_iter().flatten()).join(", "))?;
        }
        if let Some(value) = value {
            write!(f, "`{value}` ")?;
        }
        f.write_str(&escape(cause))?;
        remedy.iter().try_for_each(|remedy| write!(f, "; {}", escape(remedy)))
    }
}

impl Error for Mistake {}

/// The mistakes in a spec or a file. It displays as one line for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError {
    kept: Vec<Mistake>,
    omitted: usize,
}

impl LoadError {
    /// The first 20 mistakes; there is at least one.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.kept
    }
}

#[doc(hidden)]
impl LoadError {
    pub fn empty() -> Self {
        Self { kept: Vec::new(), omitted: 0 }
    }

    /// Whether further mistakes are only counted.
    pub fn is_full(&self) -> bool {
        self.kept.len() >= MAX_MISTAKES
    }

    pub fn push(&mut self, mistake: Mistake) {
        if self.is_full() { self.omitted += 1 } else { self.kept.push(mistake) }
    }

    /// Adds the mistakes of `other`, each mapped or dropped by `change`.
    pub fn append(&mut self, other: Self, change: impl FnMut(Mistake) -> Option<Mistake>) {
        self.omitted += other.omitted;
        other.kept.into_iter().filter_map(change).for_each(|mistake| self.push(mistake));
    }

    /// Returns the value, or records the mistake and returns `None`.
    pub fn note<T>(&mut self, result: Result<T, Mistake>) -> Option<T> {
        result.map_err(|mistake| self.push(mistake)).ok()
    }

    pub fn sort_by_line(&mut self) {
        self.kept.sort_by_key(Mistake::line);
    }

    pub fn into_result(self) -> Result<(), Self> {
        self.or_ok(Some(()))
    }

    /// Returns `built` if no mistake was recorded.
    pub fn or_ok<T>(self, built: Option<T>) -> Result<T, Self> {
        built.filter(|_| self.kept.is_empty()).ok_or(self)
    }
}

impl From<Mistake> for LoadError {
    fn from(mistake: Mistake) -> Self {
        Self { kept: vec![mistake], omitted: 0 }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = (self.omitted > 0).then(|| format!("and {} more", self.omitted));
        f.write_str(
            &Vec::from_iter(self.kept.iter().map(Mistake::to_string).chain(more)).join("\n"),
        )
    }
}

impl Error for LoadError {}
