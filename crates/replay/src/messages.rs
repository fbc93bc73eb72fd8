//! Errors and warnings, as lines of text for the caller to show.

use anyhow::{Result, anyhow};

use std::fmt::Display;

/// Remarks on input that has only one meaning, but may be a slip: a filter that no body meets, say.
/// What could mean two things is an error instead.
#[derive(Debug, Default)]
pub struct Warnings(Vec<String>);

impl Warnings {
    pub fn push(&mut self, warning: impl Display) {
        self.0.push(warning.to_string());
    }

    pub fn lines(&self) -> &[String] {
        &self.0
    }
}

/// One warning for many rows: the first row's message, with a count of the others.
#[derive(Default)]
pub(crate) struct RepeatedWarning {
    first: Option<String>,
    more: usize,
}

impl RepeatedWarning {
    pub fn note(&mut self, message: impl FnOnce() -> String) {
        match self.first {
            None => self.first = Some(message()),
            Some(_) => self.more += 1,
        }
    }

    pub fn warn(&self, warnings: &mut Warnings) {
        match (&self.first, self.more) {
            (None, _) => {}
            (Some(first), 0) => warnings.push(first),
            (Some(first), more) => warnings.push(format!("{first} (and {more} more like it)")),
        }
    }
}

/// An error whose every line names the file.
pub fn in_file(name: &str, mistakes: impl Display) -> anyhow::Error {
    let mistakes = mistakes.to_string();
    anyhow!(mistakes.lines().map(|line| format!("{name}: {line}")).collect::<Vec<_>>().join("\n"))
}

/// Both values, or the mistakes of both.
pub(crate) fn both<A, B>(a: Result<A>, b: Result<B>) -> Result<(A, B)> {
    match (a, b) {
        (Err(a), Err(b)) => Err(anyhow!("{a:#}\n{b:#}")),
        (a, b) => Ok((a?, b?)),
    }
}
