//! The types that a cell can be read as.

use std::str::FromStr;

use super::decimal::{read_number, whole_number};
use super::notation::Notation;
use crate::escape::is_padding;
use crate::{Decimal, Id, Mistake};

/// A type that [`Row::get`](crate::Row::get) can read.
///
/// | type | cells |
/// |---|---|
/// | `f32`, `f64` | finite numbers, rounded correctly from the text |
/// | `u32`, `u64` | whole numbers, also written as `5.0` or `1e3` |
/// | `bool` | `true`, `yes`, `on`, `1` and their opposites, and some translations, in any case |
/// | `&str` | any text, trimmed |
/// | [`Names`] | names joined by `\|` |
/// | [`Id`] | any text, except a number that was rounded to the likes of `1.23E+17` |
///
/// A database's `NULL` or `\N` is an absent number or boolean, but stays text in the other types.
pub trait FromCell<'a>: Sized {
    /// Whether `NULL` is a value like any other, not an absent one.
    const IS_TEXT: bool = false;

    /// Reads a cell that is not empty. The row adds the place and the value to a mistake.
    fn parse(text: &'a str, notation: &Notation<'_>) -> Result<Self, Mistake>;
}

impl FromCell<'_> for f32 {
    #[inline]
    fn parse(text: &str, notation: &Notation<'_>) -> Result<Self, Mistake> {
        float(text, notation)
    }
}

impl FromCell<'_> for f64 {
    #[inline]
    fn parse(text: &str, notation: &Notation<'_>) -> Result<Self, Mistake> {
        float(text, notation)
    }
}

impl FromCell<'_> for u64 {
    #[inline]
    fn parse(text: &str, notation: &Notation<'_>) -> Result<Self, Mistake> {
        text.parse().or_else(|_| whole(text, notation, Self::MAX))
    }
}

impl FromCell<'_> for u32 {
    #[inline]
    fn parse(text: &str, notation: &Notation<'_>) -> Result<Self, Mistake> {
        text.parse().or_else(|_| whole(text, notation, Self::MAX))
    }
}

#[inline]
fn float<F: FromStr + Into<f64> + Copy>(text: &str, notation: &Notation<'_>) -> Result<F, Mistake> {
    let is_finite = |value: &F| (*value).into().is_finite();
    // Numbers as programs print them need no check of their notation.
    if (notation.mark() == Some(Decimal::Point) || !text.contains('.'))
        && let Some(value) = text.parse().ok().filter(is_finite)
    {
        return Ok(value);
    }
    notation.read(text)?.parse().ok().filter(is_finite).ok_or_else(|| {
        Mistake::new(format!("is too large for a {}-bit number", 8 * size_of::<F>()))
            .with_remedy("write a smaller one")
    })
}

fn whole<T: TryFrom<u64> + Into<u64>>(
    text: &str,
    notation: &Notation<'_>,
    max: T,
) -> Result<T, Mistake> {
    whole_number(&notation.read(text)?).and_then(|value| value.try_into().ok()).ok_or_else(|| {
        Mistake::new("is not a whole number in range")
            .with_remedy(format!("write one from 0 to {}", max.into()))
    })
}

/// Spreadsheets save `TRUE` and `FALSE` in the language of their user.
const TRUE_WORDS: &[&str] = &[
    "true",
    "yes",
    "y",
    "t",
    "on",
    "wahr",
    "vrai",
    "verdadero",
    "verdadeiro",
    "vero",
    "waar",
    "是",
];
const FALSE_WORDS: &[&str] =
    &["false", "no", "n", "f", "off", "falsch", "faux", "falso", "onwaar", "否"];

impl FromCell<'_> for bool {
    fn parse(text: &str, _: &Notation<'_>) -> Result<Self, Mistake> {
        let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        if is_among(TRUE_WORDS) {
            return Ok(true);
        }
        if is_among(FALSE_WORDS) {
            return Ok(false);
        }
        match read_number(text).as_deref().and_then(whole_number) {
            Some(number @ (0 | 1)) => Ok(number == 1),
            _ => Err(Mistake::new("is neither true nor false").with_remedy("write true or false")),
        }
    }
}

impl<'a> FromCell<'a> for &'a str {
    const IS_TEXT: bool = true;

    #[inline]
    fn parse(text: &'a str, _: &Notation<'_>) -> Result<Self, Mistake> {
        Ok(text)
    }
}

impl<'a> FromCell<'a> for Id<'a> {
    const IS_TEXT: bool = true;

    #[inline]
    fn parse(text: &'a str, notation: &Notation<'_>) -> Result<Self, Mistake> {
        super::id::parse(text, notation)
    }
}

/// The names in a cell such as `enemy | flying`, trimmed, without empty ones. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Names<'a> {
    rest: &'a str,
}

impl<'a> Iterator for Names<'a> {
    type Item = &'a str;

    #[inline]
    fn next(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            let end = self.rest.bytes().position(|byte| byte == b'|').unwrap_or(self.rest.len());
            let name = self.rest[..end].trim_matches(is_padding);
            self.rest = self.rest.get(end + 1..).unwrap_or_default();
            if !name.is_empty() {
                return Some(name);
            }
        }
        None
    }
}

impl<'a> FromCell<'a> for Names<'a> {
    const IS_TEXT: bool = true;

    #[inline]
    fn parse(text: &'a str, _: &Notation<'_>) -> Result<Self, Mistake> {
        // Taken as one name, `enemy, flying` would match no filter, and nobody would be told.
        if text.contains([',', ';', '\n', '\r', '\u{2028}']) {
            return Err(Mistake::new("has a comma, a semicolon or a line break in a name")
                .with_remedy("join names with `|`"));
        }
        Ok(Self { rest: text })
    }
}
