//! Whether a file writes `1.5` or `1,5`.
//!
//! The first number that can be read in only one way shows the file's mark. A number such as `1,234`
//! can be read in two, and needs the setting unless other numbers of the file settle it.

use std::cell::OnceCell;
use std::str::FromStr;

use super::header::Header;
use super::rows::Rows;
use super::schema::Role;
use crate::{Dialect, Mistake, Setting, printable};

/// The decimal mark of a file. The other mark may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// `1,234.5`, parsed from `point`.
    Point,
    /// `1.234,5`, parsed from `comma`.
    Comma,
}

impl Decimal {
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Point { "point" } else { "comma" }
    }

    /// The decimal mark, and that of thousands.
    fn marks(self) -> [char; 2] {
        if self == Self::Point { ['.', ','] } else { [',', '.'] }
    }

    /// A number that is written with this mark, as Rust writes it.
    pub(crate) fn read(self, text: &str) -> Option<String> {
        let ([mark, thousands], text) = (self.marks(), text.replacen('−', "-", 1));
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

    /// The mark, if a number can be read with only one.
    fn shown_by(text: &str) -> Option<Self> {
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

/// A number with either mark, as Rust writes it.
pub(crate) fn read_number(text: &str) -> Option<String> {
    Decimal::Point.read(text).or_else(|| Decimal::Comma.read(text))
}

/// The exact value of a number as Rust writes it, if that is whole: also of `5.0` or `1e3`.
pub(crate) fn whole_number(plain: &str) -> Option<u64> {
    if plain.contains(['e', 'E']) {
        let is_exact = |value: &f64| value.fract() == 0.0 && (0.0..=2_f64.powi(53)).contains(value);
        return plain.parse().ok().filter(is_exact).map(|value| value as u64);
    }
    let (whole, fraction) = plain.split_once('.').unwrap_or((plain, ""));
    let whole = if whole.trim_matches(['-', '0']).is_empty() { "0" } else { whole };
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

/// How one file writes its numbers. It reads ahead when a cell first raises a question, so the order
/// of the rows never changes a value.
#[derive(Debug)]
pub(crate) struct Notation<'a> {
    text: &'a str,
    header: &'a Header<'a>,
    dialect: &'a Dialect,
    /// True of most files, which then raise no question.
    is_plain: bool,
    /// The first cell that shows the mark, with its line.
    first_sample: OnceCell<Option<(Decimal, usize, String)>>,
    groups_thousands: OnceCell<bool>,
    may_have_commas: OnceCell<bool>,
}

impl<'a> Notation<'a> {
    pub(crate) fn new(text: &'a str, header: &'a Header<'a>, dialect: &'a Dialect) -> Self {
        let lacks_commas =
            !text[header.end..].contains(if header.delimiter == b',' { '"' } else { ',' });
        let is_plain = lacks_commas && header.delimiter != b';';
        let (first_sample, groups_thousands, may_have_commas) = Default::default();
        Self { text, header, dialect, is_plain, first_sample, groups_thousands, may_have_commas }
    }

    /// The mark that the setting or the file's numbers prove.
    #[inline]
    pub(crate) fn mark(&self) -> Option<Decimal> {
        let plain = self.is_plain.then_some(Decimal::Point);
        self.dialect.decimal.or(plain).or_else(|| Some(self.first_sample()?.0))
    }

    /// A number of this file, as Rust writes it.
    pub(crate) fn read(&self, text: &str) -> Result<String, Mistake> {
        let is_given = self.dialect.decimal.is_some();
        match (Decimal::Point.read(text), Decimal::Comma.read(text), self.mark()) {
            (None, None, _) => Err(Mistake::new("is not a finite number")
                .with_remedy("write a number such as 12 or -0.5, without a unit")),
            (Some(one), Some(other), _) if one == other => Ok(one),
            (Some(_), Some(_), Some(mark))
                if !is_given && !text.contains(mark.marks()[0]) && !self.groups_thousands() =>
            {
                Err(self.doubt("may have decimals or thousands"))
            }
            (Some(point), Some(_), None) if text.contains('.') && !self.may_have_commas() => {
                Ok(point)
            }
            (Some(_), Some(_), None) => Err(self.doubt("may have decimals or thousands")),
            (Some(number), _, Some(Decimal::Point) | None)
            | (_, Some(number), Some(Decimal::Comma) | None) => Ok(number),
            _ => Err(self.doubt("has another decimal mark than its file")),
        }
    }

    fn first_sample(&self) -> Option<&(Decimal, usize, String)> {
        self.first_sample.get_or_init(|| self.find(false, |_, _| true)).as_ref()
    }

    /// Whether a number such as `1,234.5` shows that.
    fn groups_thousands(&self) -> bool {
        let is_grouped =
            |mark: Decimal, cell: &str| Some(mark) == self.mark() && cell.contains(mark.marks()[1]);
        *self.groups_thousands.get_or_init(|| self.find(false, is_grouped).is_some())
    }

    /// Semicolons come from the countries that write decimal commas. A column that is not read raises a
    /// doubt too, but settles none: its `1,5` could be a list.
    fn may_have_commas(&self) -> bool {
        *self.may_have_commas.get_or_init(|| match self.header.delimiter {
            b',' => false,
            b';' => true,
            _ => self.find(true, |mark, _| mark == Decimal::Comma).is_some(),
        })
    }

    /// The first cell of a column of numbers, or else of one that is ignored, that shows a mark and is wanted.
    fn find(
        &self,
        is_ignored: bool,
        is_wanted: impl Fn(Decimal, &str) -> bool,
    ) -> Option<(Decimal, usize, String)> {
        let is_searched = |role: Role| {
            if is_ignored { role == Role::Ignored } else { matches!(role, Role::Number(_)) }
        };
        let mut rows = Rows::new(self.text, self.header, &self.dialect.comments);
        while rows.advance() {
            let cells = rows.record().cells().zip(&self.header.roles);
            for (cell, _) in cells.filter(|(_, role)| is_searched(**role)) {
                if let Some(mark) = Decimal::shown_by(cell).filter(|&mark| is_wanted(mark, cell)) {
                    return Some((mark, rows.record().line(), printable(cell)));
                }
            }
        }
        None
    }

    fn doubt(&self, cause: &str) -> Mistake {
        let [point, comma] =
            [Decimal::Point, Decimal::Comma].map(|it| self.dialect.advise(Setting::Decimal(it)));
        let reason = match (self.dialect.decimal, self.first_sample().filter(|_| !self.is_plain)) {
            (Some(mark), _) => format!(", and decimal {}s were asked for", mark.name()),
            (None, Some((mark, line, cell))) => {
                format!(", and `{cell}` on line {line} has a decimal {}", mark.name())
            }
            (None, None) => String::new(),
        };
        Mistake::new(format!("{cause}{reason}")).with_remedy(format!(
            "use one decimal mark throughout, and {point} for 1.5, or {comma} for 1,5"
        ))
    }
}
