//! The user's settings for how files are written.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::spelling::fold;
use crate::{Decimal, Encoding, is_same_heading};

/// How the files of one run are written, as far as they do not show it.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// The values of `--encoding`, each for one [kind](crate::Schema::kind) of file or for all tables.
    pub encodings: Vec<(Option<&'static str>, Encoding)>,
    /// The value of `--decimal`.
    pub decimal: Option<Decimal>,
    /// The values of `--column`.
    pub renames: Vec<Rename>,
    /// The values of `--comment`: rows that start with one of these are skipped.
    pub comments: Vec<String>,
    /// Whether all other rows are data even if they look like comments: `--comment none`.
    pub has_no_other_comments: bool,
    /// Whether skills may have keys of the game's own: `--other-keys ignore`.
    pub ignores_other_keys: bool,
    /// Whether a 0 that changes a skill of a sheet is an empty cell: the value of `--skill-zero`.
    pub zero_is_empty: Option<bool>,
    /// Whether remedies name the library's methods, and not the command's flags.
    pub is_for_library: bool,
}

/// A heading that is to be read as a known column or key, or a column that is to be left unread.
#[derive(Clone, Debug)]
pub struct Rename {
    /// The known name, or that of the column to leave unread.
    pub name: String,
    /// The heading in the files, or empty to leave the column unread.
    pub heading: String,
    /// The [kind](crate::Schema::kind) of table that the rename applies to; `None` for all.
    pub kind: Option<&'static str>,
    /// Shared among clones, since any file of the run may be the one that has it.
    was_used: Arc<AtomicBool>,
}

impl Rename {
    /// Reads `heading` as `name`.
    pub fn new(name: &str, heading: &str) -> Self {
        let heading = heading.trim().into();
        Self { name: name.into(), heading, kind: None, was_used: Arc::default() }
    }

    /// Whether the rename applies to this kind of table.
    pub fn holds_for(&self, kind: &str) -> bool {
        self.kind.is_none_or(|own| own == kind)
    }

    /// Whether the rename leaves the column with this heading unread.
    pub fn leaves_unread(&self, heading: &str) -> bool {
        // A heading such as `#` folds to nothing, and so would match any other that does.
        let is_word = !fold(&self.name).is_empty();
        self.heading.is_empty()
            && (self.name == heading || is_word && is_same_heading(&self.name, heading))
    }

    /// Whether any file has had the heading. If none has, it is probably misspelt.
    pub fn was_used(&self) -> bool {
        self.was_used.load(Ordering::Relaxed)
    }

    /// Notes that a file has the heading.
    pub fn note_use(&self) {
        self.was_used.store(true, Ordering::Relaxed);
    }

    /// The indices of the matching headings: exact matches or, failing that, those that differ only
    /// in case and marks.
    pub(crate) fn indices(&self, headings: &[&str]) -> Vec<usize> {
        let indices = |is_meant: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..headings.len()).filter(|&index| is_meant(headings[index])).collect()
        };
        let exact = indices(&|heading| heading == self.heading);
        let folded = fold(&self.heading);
        if exact.is_empty() && !folded.is_empty() {
            return indices(&|heading| fold(heading) == folded);
        }
        exact
    }
}
