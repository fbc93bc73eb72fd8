//! The types that a cell can be read as.

use std::str::FromStr;

use crate::numeral::Numeral;
use crate::records::is_padding;
use crate::{Id, Problem, Row, id};

/// A type that [`Row::get`] can read. The trait is sealed.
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
pub trait FromCell<'a>: Parse<'a> {}

impl<'a, T: Parse<'a>> FromCell<'a> for T {}

/// The part of [`FromCell`] that other crates cannot name.
pub trait Parse<'a>: Sized {
    /// Whether `NULL` is a value like any other, not an absent one.
    const IS_TEXT: bool = false;

    /// Reads a cell that is not empty. The row adds the place and the value to a problem.
    fn parse(text: &'a str, row: &Row<'_>) -> Result<Self, Problem>;
}

impl Parse<'_> for f32 {
    #[inline]
    fn parse(text: &str, row: &Row<'_>) -> Result<Self, Problem> {
        float(text, row)
    }
}

impl Parse<'_> for f64 {
    #[inline]
    fn parse(text: &str, row: &Row<'_>) -> Result<Self, Problem> {
        float(text, row)
    }
}

impl Parse<'_> for u64 {
    #[inline]
    fn parse(text: &str, row: &Row<'_>) -> Result<Self, Problem> {
        text.parse().or_else(|_| whole(text, row, Self::MAX))
    }
}

impl Parse<'_> for u32 {
    #[inline]
    fn parse(text: &str, row: &Row<'_>) -> Result<Self, Problem> {
        text.parse().or_else(|_| whole(text, row, Self::MAX))
    }
}

fn numeral<'a>(text: &'a str, row: &Row<'_>) -> Result<Numeral<'a>, Problem> {
    let numeral = Numeral::parse(text).ok_or_else(|| {
        Problem::new("is not a finite number")
            .with_remedy("write a number such as 12 or -0.5, without a unit")
    })?;
    row.notation.resolve(numeral)
}

#[inline]
fn float<F: FromStr + Into<f64> + Copy>(text: &str, row: &Row<'_>) -> Result<F, Problem> {
    let is_finite = |value: &F| (*value).into().is_finite();
    // Numerals as programs print them need no taking apart.
    if (row.notation.has_plain_points() || !text.contains('.'))
        && let Some(value) = text.parse().ok().filter(is_finite)
    {
        return Ok(value);
    }
    numeral(text, row)?.to_float(&mut row.scratch.borrow_mut()).filter(is_finite).ok_or_else(|| {
        Problem::new(format!("is too large for a {}-bit number", 8 * size_of::<F>()))
            .with_remedy("write a smaller one")
    })
}

fn whole<T: TryFrom<u64> + Into<u64>>(text: &str, row: &Row<'_>, max: T) -> Result<T, Problem> {
    numeral(text, row)?.to_whole().and_then(|value| value.try_into().ok()).ok_or_else(|| {
        Problem::new("is not a whole number in range")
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

impl Parse<'_> for bool {
    fn parse(text: &str, _: &Row<'_>) -> Result<Self, Problem> {
        let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        if is_among(TRUE_WORDS) {
            return Ok(true);
        }
        if is_among(FALSE_WORDS) {
            return Ok(false);
        }
        match Numeral::parse(text).and_then(Numeral::to_whole) {
            Some(number @ (0 | 1)) => Ok(number == 1),
            _ => Err(Problem::new("is neither true nor false").with_remedy("write true or false")),
        }
    }
}

impl<'a> Parse<'a> for &'a str {
    const IS_TEXT: bool = true;

    #[inline]
    fn parse(text: &'a str, _: &Row<'_>) -> Result<Self, Problem> {
        Ok(text)
    }
}

impl<'a> Parse<'a> for Id<'a> {
    const IS_TEXT: bool = true;

    #[inline]
    fn parse(text: &'a str, row: &Row<'_>) -> Result<Self, Problem> {
        id::parse(text, row)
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

impl<'a> Parse<'a> for Names<'a> {
    const IS_TEXT: bool = true;

    #[inline]
    fn parse(text: &'a str, _: &Row<'_>) -> Result<Self, Problem> {
        // Taken as one name, `enemy, flying` would match no filter, and nobody would be told.
        if text.contains([',', ';', '\n', '\r', '\u{2028}']) {
            return Err(Problem::new("has a comma, a semicolon or a line break in a name")
                .with_remedy("join names with `|`"));
        }
        Ok(Self { rest: text })
    }
}
