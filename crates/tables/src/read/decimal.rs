//! Numbers with a decimal point or a decimal comma.

use std::str::FromStr;

use crate::Mistake;

/// The decimal mark of a file. The other mark may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// `1,234.5`, parsed from `point`.
    Point,
    /// `1.234,5`, parsed from `comma`.
    Comma,
}

impl Decimal {
    /// As the setting spells it.
    pub fn name(self) -> &'static str {
        if self == Self::Point { "point" } else { "comma" }
    }

    /// The decimal mark and the thousands separator.
    pub(crate) fn marks(self) -> [char; 2] {
        if self == Self::Point { ['.', ','] } else { [',', '.'] }
    }

    /// Rewrites a number with this mark in Rust's syntax.
    pub(crate) fn read(self, text: &str) -> Option<String> {
        let [mark, thousands] = self.marks();
        let text = text.replacen('−', "-", 1);
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(&text);
        let (whole, rest) =
            unsigned.split_at(unsigned.find([mark, 'e', 'E']).unwrap_or(unsigned.len()));
        let groups: Vec<_> =
            whole.split([thousands, ' ', '\u{A0}', '\u{2009}', '\u{202F}', '\'', '’']).collect();
        let is_grouped = (1..=3).contains(&groups[0].len())
            && !whole.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3)
            && !rest.contains(['e', 'E']);
        let sign = if text.starts_with('-') { "-" } else { "" };
        let plain = format!("{sign}{}{}", groups.concat(), rest.replacen(mark, ".", 1));
        let is_number = is_digits(&groups.concat())
            && !rest.contains(thousands)
            && plain.parse::<f64>().is_ok();
        (is_number && (groups.len() == 1 || is_grouped)).then_some(plain)
    }

    /// The decimal mark of a number that can be read in only one way.
    pub(crate) fn shown_by(text: &str) -> Option<Self> {
        match [Self::Point, Self::Comma]
            .map(|mark| text.contains(['.', ',']).then(|| mark.read(text)).flatten())
        {
            [Some(_), None] => Some(Self::Point),
            [None, Some(_)] => Some(Self::Comma),
            _ => None,
        }
    }
}

impl FromStr for Decimal {
    type Err = Mistake;

    fn from_str(name: &str) -> Result<Self, Mistake> {
        let mark =
            [Self::Point, Self::Comma].into_iter().find(|it| it.name().eq_ignore_ascii_case(name));
        mark.ok_or_else(|| Mistake::new("is neither point nor comma").with_value(name))
    }
}

pub(crate) fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Rewrites a number with either mark in Rust's syntax.
pub(crate) fn read_number(text: &str) -> Option<String> {
    Decimal::Point.read(text).or_else(|| Decimal::Comma.read(text))
}

/// The exact value of a number in Rust's syntax, if it is whole, as `5.0` and `1e3` are.
pub(crate) fn whole_number(plain: &str) -> Option<u64> {
    if plain.contains(['e', 'E']) {
        let is_exact = |value: &f64| value.fract() == 0.0 && (0.0..=2_f64.powi(53)).contains(value);
        return plain.parse().ok().filter(is_exact).map(|value| value as u64);
    }
    let (whole, fraction) = plain.split_once('.').unwrap_or((plain, ""));
    let whole = if whole.trim_matches(['-', '0']).is_empty() { "0" } else { whole };
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}
