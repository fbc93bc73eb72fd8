//! What the user says of how the files are written.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::spelling::fold;
use crate::{Decimal, Encoding, is_same_heading, printable};

/// How the files of one run are written, as far as they do not show it.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// The value of `--encoding`.
    pub encoding: Option<Encoding>,
    /// The value of `--decimal`. Without it, a file's own numbers settle its decimal mark.
    pub decimal: Option<Decimal>,
    /// The values of `--column`.
    pub renames: Vec<Rename>,
    /// The values of `--comment`: rows that start with one of these are skipped.
    pub comments: Vec<String>,
    /// Whether skills may have keys of the game's own: `--other-keys ignore`.
    pub ignores_other_keys: bool,
}

impl Dialect {
    /// Whether `--column` names this column, under whatever heading.
    pub fn asks_for(&self, name: &str) -> bool {
        self.renames.iter().any(|rename| is_same_heading(&rename.name, name))
    }
}

/// A heading that is to be read as a known column or key.
#[derive(Clone, Debug)]
pub struct Rename {
    /// The known name.
    pub name: String,
    /// What files call it.
    pub heading: String,
    /// Shared among clones, since any file of the run may be the one that has it.
    was_used: Arc<AtomicBool>,
}

impl Rename {
    /// Reads `heading` as `name`.
    pub fn new(name: &str, heading: &str) -> Self {
        Self { name: name.into(), heading: heading.trim().into(), was_used: Arc::default() }
    }

    /// Whether any file has had the heading. If none has, it is probably misspelt.
    pub fn was_used(&self) -> bool {
        self.was_used.load(Ordering::Relaxed)
    }

    /// Notes that a file has the heading.
    pub fn note_use(&self) {
        self.was_used.store(true, Ordering::Relaxed);
    }

    /// The places of the headings that are meant: those spelt just so, or failing that, those
    /// that differ in case and marks.
    pub(crate) fn places(&self, headings: &[&str]) -> Vec<usize> {
        let places = |is_meant: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..headings.len()).filter(|&place| is_meant(headings[place])).collect()
        };
        let (exact, folded) = (places(&|heading| heading == self.heading), fold(&self.heading));
        if exact.is_empty() && !folded.is_empty() {
            return places(&|heading| fold(heading) == folded);
        }
        exact
    }
}

/// The flag that reads `heading` as `name`, as it is typed in a shell.
pub fn column_flag(name: &str, heading: &str) -> String {
    let value = format!("{name}={}", printable(heading));
    if heading.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return format!("--column {value}");
    }
    format!("--column '{}'", value.replace('\'', r"'\''"))
}
