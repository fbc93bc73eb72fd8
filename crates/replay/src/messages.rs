//! Errors and warnings, as lines of text for the caller to show.

use anyhow::{Result, anyhow};
use hitmask_tables::printable;
use std::fmt::Display;
use std::hash::{DefaultHasher, Hasher};

/// What may be a mistake. Show them even after an error, whose cause may be among them.
#[derive(Debug, Default)]
pub struct Warnings(Vec<String>);

impl Warnings {
    pub fn push(&mut self, warning: impl Display) {
        self.0.push(warning.to_string());
    }

    pub fn push_in_file(&mut self, file: &str, warnings: impl IntoIterator<Item = impl Display>) {
        warnings.into_iter().for_each(|warning| self.push(format!("{file}: {warning}")));
    }

    pub fn lines(&self) -> &[String] {
        &self.0
    }

    /// Warns of the first two of `count` names that differ only by a slip of the keyboard. `what`
    /// they are is a plural, such as `layers`.
    pub(crate) fn push_twins<'a>(
        &mut self,
        what: &str,
        count: usize,
        name: impl Fn(usize) -> &'a str,
    ) {
        let letters = |index: usize| plain_letters(name(index));
        let hash = |index: usize| {
            let mut hasher = DefaultHasher::new();
            letters(index).for_each(|letter| hasher.write_u32(letter.into()));
            (hasher.finish(), index)
        };
        if count < 2 || (0..count).all(|index| letters(index).eq(name(index).chars())) {
            return;
        }
        let mut hashes: Vec<_> = (0..count).map(hash).collect();
        hashes.sort_unstable();
        let alike =
            hashes.windows(2).filter(|two| two[0].0 == two[1].0).map(|two| [two[0].1, two[1].1]);
        let mut twins: Vec<_> = alike.filter(|&[a, b]| letters(a).eq(letters(b))).collect();
        twins.sort_unstable();
        let mut warning = Repeated::default();
        for pair in twins {
            warning.note(|| {
                let [a, b] = pair.map(|index| printable(name(index)));
                format!("the {what} `{a}` and `{b}` differ only in letter case, width or a final point, but count as two")
            });
        }
        warning.warn(self);
    }
}

/// In lower case, without the full-width forms of East Asian keyboards, and without a final point.
fn plain_letters(name: &str) -> impl Iterator<Item = char> {
    let narrow = |letter: char| match letter {
        '！'..='～' => char::from((u32::from(letter) - u32::from('！')) as u8 + b'!'),
        _ => letter,
    };
    name.trim_end_matches('.').chars().map(narrow).flat_map(char::to_lowercase)
}

/// One warning for many rows: about the first of them, with a count of the others.
#[derive(Default)]
pub(crate) struct Repeated {
    first: Option<String>,
    more: usize,
}

impl Repeated {
    pub fn note(&mut self, message: impl FnOnce() -> String) {
        match self.first {
            None => self.first = Some(message()),
            Some(_) => self.more += 1,
        }
    }

    /// Gives the warning, if there is one.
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

pub(crate) fn suggestion(nearest: Option<&str>) -> Option<String> {
    nearest.map(|name| format!("did you mean `{}`?", printable(name)))
}
