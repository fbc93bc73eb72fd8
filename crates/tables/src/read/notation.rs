//! Finds out whether a file writes `1.5` or `1,5`.
//!
//! The first number that can be read in only one way shows the file's mark. A number such as `1,234`
//! can be read in two, and needs the setting unless other numbers of the file settle it.

use std::cell::OnceCell;

use super::data_rows::DataRows;
use super::header::Header;
use super::schema::Role;
use crate::{Decimal, Dialect, Mistake, Setting, printable};

/// How one file writes its numbers. The whole file is searched when a cell is first ambiguous, so
/// the order of the rows never changes a value.
#[derive(Debug)]
pub struct Notation<'a> {
    text: &'a str,
    header: &'a Header<'a>,
    pub(crate) dialect: &'a Dialect,
    /// Whether no cell can hold a decimal comma. That is true of most files, which then need no
    /// search.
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
        Self {
            text,
            header,
            dialect,
            is_plain,
            first_sample: OnceCell::new(),
            groups_thousands: OnceCell::new(),
            may_have_commas: OnceCell::new(),
        }
    }

    /// The mark that the setting or the file's numbers prove.
    #[inline]
    pub(crate) fn mark(&self) -> Option<Decimal> {
        let plain = self.is_plain.then_some(Decimal::Point);
        self.dialect.decimal.or(plain).or_else(|| Some(self.first_sample()?.0))
    }

    /// Rewrites a number of this file in Rust's syntax.
    pub(crate) fn read(&self, text: &str) -> Result<String, Mistake> {
        let is_given = self.dialect.decimal.is_some();
        match (Decimal::Point.read(text), Decimal::Comma.read(text), self.mark()) {
            (None, None, _) => Err(Mistake::new("is not a finite number")
                .with_remedy("write a number such as 12 or -0.5, without a unit")),
            (Some(one), Some(other), _) if one == other => Ok(one),
            (Some(_), Some(_), Some(mark))
                if !is_given && !text.contains(mark.marks()[0]) && !self.groups_thousands() =>
            {
                Err(self.ambiguity("may have decimals or thousands"))
            }
            (Some(point), Some(_), None) if text.contains('.') && !self.may_have_commas() => {
                Ok(point)
            }
            (Some(_), Some(_), None) => Err(self.ambiguity("may have decimals or thousands")),
            (Some(number), _, Some(Decimal::Point) | None)
            | (_, Some(number), Some(Decimal::Comma) | None) => Ok(number),
            _ => Err(self.ambiguity("has another decimal mark than its file")),
        }
    }

    fn first_sample(&self) -> Option<&(Decimal, usize, String)> {
        self.first_sample.get_or_init(|| self.find(false, |_, _| true)).as_ref()
    }

    /// Whether some number, such as `1,234.5`, shows that the file groups thousands.
    fn groups_thousands(&self) -> bool {
        let is_grouped =
            |mark: Decimal, cell: &str| Some(mark) == self.mark() && cell.contains(mark.marks()[1]);
        *self.groups_thousands.get_or_init(|| self.find(false, is_grouped).is_some())
    }

    /// Whether the file may use decimal commas. Semicolons come from the countries that write them.
    /// A `1,5` in an ignored column makes commas possible, but does not prove them: it could be a
    /// list.
    fn may_have_commas(&self) -> bool {
        *self.may_have_commas.get_or_init(|| match self.header.delimiter {
            b',' => false,
            b';' => true,
            _ => self.find(true, |mark, _| mark == Decimal::Comma).is_some(),
        })
    }

    /// The first cell that shows a mark and passes `is_wanted`, with its line. The search covers
    /// the ignored columns if `is_ignored`, and else the columns of numbers.
    fn find(
        &self,
        is_ignored: bool,
        is_wanted: impl Fn(Decimal, &str) -> bool,
    ) -> Option<(Decimal, usize, String)> {
        let is_searched = |role: Role| {
            if is_ignored { role == Role::Ignored } else { matches!(role, Role::Number(_)) }
        };
        let mut rows = DataRows::new(self.text, self.header, &self.dialect.comments);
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

    fn ambiguity(&self, cause: &str) -> Mistake {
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
