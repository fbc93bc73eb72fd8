//! Mistakes in a file, worded for the person who has to mend them.

use std::error::Error;
use std::fmt;

use crate::escape::{abridged, printable};

const MAX_SENTENCE_CHARS: usize = 1000;
const MAX_PROBLEMS: usize = 20;

/// One mistake in a file. The caller adds the file's name.
///
/// It displays as one line that is safe for a terminal:
///
/// ```
/// # use hitmask_tables::Problem;
/// let problem = Problem::new("is negative")
///     .at_line(3)
///     .in_column("radius")
///     .with_value("-5")
///     .with_remedy("write 0 or more");
/// assert_eq!(problem.to_string(), "line 3, column `radius`: `-5` is negative; write 0 or more");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem(Box<Details>); // Boxed, so that the `Result` of every cell stays small.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    line: Option<usize>,
    column: Option<String>,
    value: Option<String>,
    cause: String,
    remedy: Option<String>,
    ends_table: bool,
}

impl Problem {
    /// A problem with this cause. If it gets a value, the cause continues the sentence that the
    /// value begins, as in "is negative".
    pub fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Details { cause: cause.into(), ..Details::default() }))
    }

    /// Names the physical line, counted from 1.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Names the column.
    #[must_use]
    pub fn in_column(mut self, column: &str) -> Self {
        self.0.column = Some(printable(column));
        self
    }

    /// Names the offending text.
    #[must_use]
    pub fn with_value(mut self, value: &str) -> Self {
        self.0.value = Some(printable(value));
        self
    }

    /// Says what to do about it.
    #[must_use]
    pub fn with_remedy(mut self, remedy: impl Into<String>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    /// Has the rest of the table left unread.
    #[must_use]
    pub fn ending_table(mut self) -> Self {
        self.0.ends_table = true;
        self
    }

    pub(crate) fn ends_table(&self) -> bool {
        self.0.ends_table
    }

    /// The physical line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The column's name, made [`printable`].
    pub fn column(&self) -> Option<&str> {
        self.0.column.as_deref()
    }

    /// The offending text, made [`printable`].
    pub fn value(&self) -> Option<&str> {
        self.0.value.as_deref()
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// What to do about it.
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line(), self.column()) {
            (Some(line), Some(column)) => write!(f, "line {line}, column `{column}`: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, Some(column)) => write!(f, "column `{column}`: ")?,
            (None, None) => {}
        }
        if let Some(value) = self.value() {
            write!(f, "`{value}` ")?;
        }
        // Callers may have put users' text into these, too.
        f.write_str(&abridged(self.cause(), MAX_SENTENCE_CHARS))?;
        if let Some(remedy) = self.remedy() {
            write!(f, "; {}", abridged(remedy, MAX_SENTENCE_CHARS))?;
        }
        Ok(())
    }
}

impl Error for Problem {}

/// The first 20 problems of a file, and a count of the rest. It displays as one line each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems {
    kept: Vec<Problem>,
    omitted: usize,
}

impl Problems {
    /// An empty collection.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a problem, or only counts it once the collection is full.
    pub fn push(&mut self, problem: Problem) {
        if self.kept.len() < MAX_PROBLEMS {
            self.kept.push(problem);
        } else {
            self.omitted += 1;
        }
    }

    /// Adds the problems of another collection, with its count of the rest.
    pub fn merge(&mut self, other: Self) {
        self.omitted += other.omitted;
        other.kept.into_iter().for_each(|problem| self.push(problem));
    }

    /// The problems that were kept, in the order in which they came.
    pub fn as_slice(&self) -> &[Problem] {
        &self.kept
    }

    /// How many more there were.
    pub fn omitted(&self) -> usize {
        self.omitted
    }

    /// Ends the collecting.
    ///
    /// # Errors
    /// The collection itself, unless it is empty.
    pub fn into_result(self) -> Result<(), Self> {
        if self.kept.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self { kept: vec![problem], omitted: 0 }
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.kept.iter().enumerate() {
            write!(f, "{}{problem}", if index == 0 { "" } else { "\n" })?;
        }
        if self.omitted > 0 {
            write!(f, "\nand {} more", self.omitted)?;
        }
        Ok(())
    }
}

impl Error for Problems {}
