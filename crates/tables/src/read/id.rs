//! Ids: any text, with whole numbers recognised however a spreadsheet wrote them.

use std::fmt;

use super::decimal::{is_digits, read_number, whole_number};
use super::notation::Notation;
use crate::{Decimal, Mistake};

/// An id from a cell. Two cells name the same thing if their ids are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Id<'a> {
    /// A whole number. `5` and `5.0` are the same id.
    Number(u64),
    /// Anything else, as written. `007` is text, so that it keeps its zeros and is not `7`.
    Text(&'a str),
}

impl Id<'_> {
    /// The number by which to order this id, if it has one: also 7 for `007`.
    pub fn as_number(self) -> Option<u64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Text(text) => text.parse().ok().filter(|_| is_digits(text)),
        }
    }
}

impl fmt::Display for Id<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

#[inline]
pub(crate) fn parse<'a>(text: &'a str, notation: &Notation) -> Result<Id<'a>, Mistake> {
    match text.as_bytes() {
        [b'1'..=b'9', ..] | [b'0'] => match text.parse() {
            Ok(number) => Ok(Id::Number(number)),
            Err(_) => parse_formatted(text, notation),
        },
        [b'0', b'.' | b',', ..] => parse_formatted(text, notation),
        _ => Ok(Id::Text(text)),
    }
}

fn parse_formatted<'a>(text: &'a str, notation: &Notation) -> Result<Id<'a>, Mistake> {
    // Without a mark or a sign, `12e3` is more likely hexadecimal than rounded.
    let is_formatted = text.contains(['.', ',', '+']) && !text.ends_with(['.', ',']);
    let Some(number) = read_number(text).filter(|_| is_formatted) else {
        return Ok(Id::Text(text));
    };
    if text.contains(['e', 'E']) {
        return Err(Mistake::new("looks like an id that a spreadsheet rounded, losing digits")
            .with_remedy("format the column as text, and enter or import the ids again"));
    }
    let number = match [Decimal::Point, Decimal::Comma].map(|mark| mark.read(text)) {
        [Some(_), Some(_)] => notation.read(text)?,
        // `1.100.200` is a dotted name, unless the file is known to group thousands that way.
        [None, _] if text.contains('.') && notation.mark() != Some(Decimal::Comma) => {
            return Ok(Id::Text(text));
        }
        _ => number,
    };
    Ok(whole_number(&number).map_or(Id::Text(text), Id::Number))
}
