//! What is wrong with a skill's data.

use crate::Error;
use std::fmt;

/// More would only scroll the first ones away.
pub(super) const MOST_KEPT: usize = 20;

/// The mistakes in a spec or a file. It displays as one line for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError {
    pub(super) mistakes: Vec<Mistake>,
    pub(super) omitted: usize,
}

/// One mistake. It displays as a line that names the place, the value and the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub(super) line: Option<usize>,
    pub(super) skill: Option<String>,
    pub(super) key: Option<&'static str>,
    pub(super) message: String,
    /// Whether it is about which keys are there, and so may only follow from a misspelt one.
    pub(super) is_about_keys: bool,
}

impl LoadError {
    /// The first 20 mistakes; there is at least one.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    pub(super) fn empty() -> Self {
        Self { mistakes: Vec::new(), omitted: 0 }
    }

    pub(super) fn push(&mut self, mistake: Mistake) {
        if self.mistakes.len() < MOST_KEPT {
            self.mistakes.push(mistake);
        } else {
            self.omitted += 1;
        }
    }

    /// The value, or `None` once its error is noted.
    pub(super) fn note<T>(&mut self, result: Result<T, impl Into<Mistake>>) -> Option<T> {
        result.map_err(|mistake| self.push(mistake.into())).ok()
    }

    /// Notes the keys that `owner`, such as `shape = "ring"`, needs and lacks.
    pub(super) fn require(&mut self, owner: &str, needed: &[&'static str], given: &[&str]) {
        for key in needed.iter().filter(|key| !given.contains(key)) {
            self.push(Mistake::about_key(key, format!("{owner} needs {key}; add it")));
        }
    }

    /// `built`, if nothing is wrong.
    pub(super) fn or_ok<T>(self, built: Option<T>) -> Result<T, Self> {
        built.filter(|_| self.mistakes.is_empty()).ok_or(self)
    }
}

impl Mistake {
    /// The line of the file, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The name of the skill in the file.
    pub fn skill(&self) -> Option<&str> {
        self.skill.as_deref()
    }

    pub(super) fn new(key: Option<&'static str>, message: impl Into<String>) -> Self {
        Self { line: None, skill: None, key, message: message.into(), is_about_keys: false }
    }

    pub(super) fn about_key(key: &'static str, message: impl Into<String>) -> Self {
        Self { is_about_keys: true, ..Self::new(Some(key), message) }
    }
}

/// Keeps `From<Error>` out of the public API.
pub(super) struct Refusal(pub Error);

impl From<Refusal> for Mistake {
    fn from(Refusal(error): Refusal) -> Self {
        match error {
            Error::Conflict { name, .. } => Self::about_key(name, error.to_string()),
            Error::Value { name, .. } => Self::new(Some(name), error.to_string()),
            Error::StrayHole { .. } => Self::new(Some("holes"), error.to_string()),
            Error::TooFewCorners { .. } | Error::RingsCross { .. } => {
                Self::new(Some("points"), error.to_string())
            }
            _ => Self::new(None, error.to_string()),
        }
    }
}

/// Users' text in a message: cut short, and safe for a terminal.
pub(super) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = self.0.char_indices().nth(60).map_or(self.0.len(), |(end, _)| end);
        let shown = self.0[..end].escape_debug().to_string();
        let shown = shown.replace("\\\"", "\"").replace("\\'", "'");
        write!(f, "`{shown}{}`", if end < self.0.len() { "…" } else { "" })
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.skill().map(Quoted)) {
            (Some(line), Some(skill)) => write!(f, "line {line}, skill {skill}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, Some(skill)) => write!(f, "skill {skill}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, mistake) in self.mistakes.iter().enumerate() {
            write!(f, "{}{mistake}", if index == 0 { "" } else { "\n" })?;
        }
        if self.omitted > 0 {
            write!(f, "\nand {} more", self.omitted)?;
        }
        Ok(())
    }
}

impl std::error::Error for Mistake {}

impl std::error::Error for LoadError {}
