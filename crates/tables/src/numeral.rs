//! The ways to write a number, whatever the rest of the file does.

use std::str::FromStr;

use crate::Decimal;

/// Marks that group digits and can mean nothing else.
const PLAIN_GROUP_MARKS: [char; 6] = [' ', '\u{A0}', '\u{2009}', '\u{202F}', '\'', '’'];

/// What a numeral tells about the decimal mark of its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// `12` or `1 234`.
    None,
    /// `1,234` or `1.234`: this mark is either the decimal one or groups thousands.
    Ambiguous(Decimal),
    /// `1,5` or `0.125`: this is the decimal mark.
    Fraction(Decimal),
    /// `1,234.5` or `1,234,567`: this is the decimal mark, and the other groups thousands.
    Grouped(Decimal),
}

/// A well-formed number, in parts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numeral<'a> {
    negative: bool,
    /// Digits, with the marks that group them.
    integer: &'a str,
    fraction: &'a str,
    /// Empty, or with its `e`.
    exponent: &'a str,
    pub(crate) evidence: Evidence,
}

impl<'a> Numeral<'a> {
    /// An ambiguous mark is taken as the decimal one, until [`Self::regrouped`].
    pub(crate) fn parse(text: &'a str) -> Option<Self> {
        let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
        let (digits, exponent) =
            unsigned.split_at(unsigned.find(['e', 'E']).unwrap_or(unsigned.len()));
        if let Some(power) = exponent.get(1..) {
            let power = power.strip_prefix(['-', '+']).unwrap_or(power);
            if power.is_empty() || !is_digits(power) {
                return None;
            }
        }
        let (integer, fraction, evidence) = split_digits(digits)?;
        let evidence = match evidence {
            Evidence::Ambiguous(mark) if !exponent.is_empty() => Evidence::Fraction(mark),
            other => other,
        };
        Some(Self {
            negative: text.starts_with(['-', '−']), integer, fraction, exponent, evidence
        })
    }

    /// The other reading of an ambiguous numeral, a thousand times as large.
    pub(crate) fn regrouped(self) -> Self {
        Self { exponent: "e3", ..self }
    }

    /// Rounds once, straight from the digits. `scratch` saves an allocation.
    pub(crate) fn to_float<F: FromStr>(self, scratch: &mut String) -> Option<F> {
        scratch.clear();
        scratch.push(if self.negative { '-' } else { '+' });
        scratch.extend(self.integer.chars().filter(char::is_ascii_digit));
        scratch.extend([".", self.fraction, self.exponent]);
        scratch.parse().ok()
    }

    /// The exact value, if it is a whole number that fits.
    pub(crate) fn to_whole(self) -> Option<u64> {
        let power: i64 = self.exponent.get(1..).map_or(Ok(0), str::parse).ok()?;
        let integer = self.integer.bytes().filter(u8::is_ascii_digit);
        let mut places = power.checked_add(integer.clone().count() as i64)?;
        let mut value = 0_u64;
        for digit in integer.chain(self.fraction.bytes()).map(|digit| u64::from(digit - b'0')) {
            if places > 0 {
                value = value.checked_mul(10)?.checked_add(digit)?;
                places -= 1;
            } else if digit != 0 {
                return None;
            }
        }
        if value == 0 {
            return Some(0);
        }
        let scale = 10_u64.checked_pow(places.try_into().ok()?)?;
        value.checked_mul(scale).filter(|_| !self.negative)
    }
}

fn split_digits(digits: &str) -> Option<(&str, &str, Evidence)> {
    let Some(last) = digits.rfind(['.', ',']) else {
        let valid =
            !digits.is_empty() && is_digits(digits) || is_grouped(digits, &PLAIN_GROUP_MARKS);
        return valid.then_some((digits, "", Evidence::None));
    };
    let mark = if digits.as_bytes()[last] == b'.' { Decimal::Point } else { Decimal::Comma };
    let (integer, fraction) = (&digits[..last], &digits[last + 1..]);
    if !is_digits(fraction) || digits.len() == 1 {
        return None;
    }
    let evidence = match (is_digits(integer), is_grouped(digits, &[mark.symbol()])) {
        (true, true) => Evidence::Ambiguous(mark),
        (true, false) => Evidence::Fraction(mark),
        (false, true) => return Some((digits, "", Evidence::Grouped(mark.other()))),
        _ if is_grouped(integer, &[mark.other().symbol()]) => Evidence::Grouped(mark),
        _ if is_grouped(integer, &PLAIN_GROUP_MARKS) => Evidence::Fraction(mark),
        _ => return None,
    };
    Some((integer, fraction, evidence))
}

pub(crate) fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// One to three digits without a leading zero, then groups of three.
fn is_grouped(text: &str, marks: &[char]) -> bool {
    text.split_once(marks).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && is_digits(first)
            && !first.starts_with('0')
            && rest.split(marks).all(|group| group.len() == 3 && is_digits(group))
    })
}
