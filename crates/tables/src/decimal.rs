//! Settles whether a file writes `1.5` or `1,5`, and so what its `1,234` means.

use std::cell::OnceCell;
use std::str::FromStr;

use crate::header::Header;
use crate::numeral::{Evidence, Numeral};
use crate::rows::Rows;
use crate::schema::Role;
use crate::{Dialect, Problem, Setting, printable};

/// The decimal mark of a file: the value of `--decimal`. The other mark may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// `1,234.5`, parsed from `point`.
    Point,
    /// `1.234,5`, parsed from `comma`.
    Comma,
}

impl Decimal {
    #[inline]
    pub(crate) fn symbol(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Point => "point",
            Self::Comma => "comma",
        }
    }
}

impl FromStr for Decimal {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        [Self::Point, Self::Comma]
            .into_iter()
            .find(|mark| mark.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                Problem::new("is not a decimal mark")
                    .with_value(name)
                    .with_remedy("use point or comma")
            })
    }
}

/// How one file writes its numbers.
///
/// Each question is answered at most once, when a cell first raises it, by reading ahead to the
/// first cell that settles it. That is usually in the first row, and the order of the rows never
/// changes a value.
#[derive(Debug)]
pub(crate) struct Notation<'a> {
    text: &'a str,
    header: &'a Header<'a>,
    dialect: &'a Dialect,
    /// True of most files, which then raise no question.
    cells_lack_commas: bool,
    first_clear_mark: OnceCell<Option<Witness>>,
    first_grouping: OnceCell<Option<Witness>>,
    points_are_safe: OnceCell<bool>,
}

/// A cell that shows the decimal mark.
#[derive(Debug)]
struct Witness {
    mark: Decimal,
    line: usize,
    value: String,
}

impl<'a> Notation<'a> {
    pub(crate) fn new(text: &'a str, header: &'a Header<'a>, dialect: &'a Dialect) -> Self {
        let rows = &text[header.end..];
        Self {
            text,
            header,
            dialect,
            cells_lack_commas: !rows.contains(if header.delimiter == b',' { '"' } else { ',' }),
            first_clear_mark: OnceCell::new(),
            first_grouping: OnceCell::new(),
            points_are_safe: OnceCell::new(),
        }
    }

    #[inline]
    fn given(&self) -> Option<Decimal> {
        self.dialect.decimal.or(self.cells_lack_commas.then_some(Decimal::Point))
    }

    /// Whether a point is a decimal point, with no more to check.
    #[inline]
    pub(crate) fn has_plain_points(&self) -> bool {
        self.proven() == Some(Decimal::Point) && !self.leaves_points_in_doubt()
    }

    /// Semicolons come from the countries that write decimal commas.
    #[inline]
    fn leaves_points_in_doubt(&self) -> bool {
        self.header.delimiter == b';' && self.dialect.decimal.is_none() && self.witness().is_none()
    }

    /// The mark that the option or the file's numbers prove.
    #[inline]
    pub(crate) fn proven(&self) -> Option<Decimal> {
        self.given().or_else(|| Some(self.witness()?.mark))
    }

    /// What a numeral means in this file.
    pub(crate) fn resolve<'n>(&self, numeral: Numeral<'n>) -> Result<Numeral<'n>, Problem> {
        match numeral.evidence {
            Evidence::None => Ok(numeral),
            Evidence::Fraction(mark) | Evidence::Grouped(mark) => {
                if self.proven() == Some(mark.other()) {
                    Err(self.mixed(mark))
                } else {
                    Ok(numeral)
                }
            }
            Evidence::Ambiguous(mark) if self.leaves_points_in_doubt() => Err(self.ambiguous(mark)),
            Evidence::Ambiguous(mark) => match self.proven() {
                Some(proven) if proven == mark => Ok(numeral),
                Some(proven) if self.groups_thousands(proven) => Ok(numeral.regrouped()),
                None if mark == Decimal::Point && self.points_are_safe() => Ok(numeral),
                _ => Err(self.ambiguous(mark)),
            },
        }
    }

    fn witness(&self) -> Option<&Witness> {
        let find = || {
            self.find(is_number, |evidence| match evidence {
                Evidence::Fraction(mark) | Evidence::Grouped(mark) => Some(mark),
                Evidence::None | Evidence::Ambiguous(_) => None,
            })
        };
        self.first_clear_mark.get_or_init(find).as_ref()
    }

    fn groups_thousands(&self, decimal: Decimal) -> bool {
        let find = || {
            self.find(is_number, |evidence| {
                (evidence == Evidence::Grouped(decimal)).then_some(decimal)
            })
        };
        self.dialect.decimal.is_some() || self.first_grouping.get_or_init(find).is_some()
    }

    /// Whether `1.234` is just a number although no cell proves it. An ignored column may raise
    /// doubt, but never settles it: its `1,5` could be a list.
    fn points_are_safe(&self) -> bool {
        *self.points_are_safe.get_or_init(|| {
            let has_comma = |evidence| {
                matches!(
                    evidence,
                    Evidence::Fraction(Decimal::Comma) | Evidence::Grouped(Decimal::Comma)
                )
                .then_some(Decimal::Comma)
            };
            self.header.delimiter == b','
                || self.find(|role| role == Role::Ignored, has_comma).is_none()
        })
    }

    fn find(
        &self,
        searched: impl Fn(Role) -> bool,
        shows: impl Fn(Evidence) -> Option<Decimal>,
    ) -> Option<Witness> {
        let mut rows = Rows::new(self.text, self.header, &self.dialect.comments);
        while rows.advance() {
            let records = rows.record();
            for (index, (cell, &role)) in records.cells().zip(&self.header.roles).enumerate() {
                if searched(role)
                    && let Some(mark) =
                        Numeral::parse(cell).and_then(|numeral| shows(numeral.evidence))
                {
                    let line = records.line_of(index);
                    return Some(Witness { mark, line, value: printable(cell) });
                }
            }
        }
        None
    }

    /// Why the file's decimal mark is taken to be what it is.
    fn reason(&self) -> Option<String> {
        Some(match self.dialect.decimal {
            Some(asked) => format!("decimal {}s were asked for", asked.name()),
            None => {
                let Witness { mark, line, value } = self.witness()?;
                format!("`{value}` on line {line} is written with decimal {}s", mark.name())
            }
        })
    }

    fn mixed(&self, mark: Decimal) -> Problem {
        let Some(reason) =
            self.reason().filter(|_| self.dialect.decimal.is_some() || !self.cells_lack_commas)
        else {
            let comma = self.dialect.advise(Setting::Decimal(Decimal::Comma));
            return Problem::new("has several points")
                .with_remedy(format!("remove them, or {comma} if they mark thousands"));
        };
        Problem::new(format!("is written with decimal {}s, but {reason}", mark.name()))
            .with_remedy("use one decimal mark throughout the file")
    }

    fn ambiguous(&self, mark: Decimal) -> Problem {
        let cause = format!("is ambiguous: its {} may mark decimals or thousands", mark.name());
        let [decimals, thousands] =
            [mark, mark.other()].map(|it| self.dialect.advise(Setting::Decimal(it)));
        match self.reason() {
            Some(reason) => Problem::new(format!("{cause}, and {reason}")).with_remedy(format!(
                "use one decimal mark throughout the file, or {thousands} if it marks thousands"
            )),
            None => Problem::new(cause)
                .with_remedy(format!("{decimals} for decimals, or {thousands} for thousands")),
        }
    }
}

fn is_number(role: Role) -> bool {
    matches!(role, Role::Number(_))
}
