//! One row of a table.

use super::data_rows::DataRows;
use super::notation::Notation;
use crate::{Column, FromCell, Mistake};

/// The cell text for a workbook's formula that has no result. Reading it is an error.
pub const UNCALCULATED: &str = "(a formula that was never calculated)";

/// The cell text for a formula whose result is 0, in a workbook that is marked as not yet
/// calculated.
pub const PLACEHOLDER_ZERO: &str = "(a formula that was saved as 0, but never calculated)";

/// A row that is not empty, as [`Table::read`](crate::Table::read) lends it.
#[derive(Debug)]
pub struct Row<'a> {
    pub(crate) rows: DataRows<'a>,
    pub(crate) notation: &'a Notation<'a>,
    pub(crate) number: usize,
}

impl Row<'_> {
    /// The row's number from 1. The header, and rows that are skipped, do not count.
    #[inline]
    pub fn number(&self) -> usize {
        self.number
    }

    /// The physical line, from 1, on which the row begins.
    #[inline]
    pub fn line(&self) -> usize {
        self.rows.record().line()
    }

    /// Reads a cell: `None` if it is empty, or if the table has no such column.
    ///
    /// # Errors
    /// The cell does not hold a `T`, or could mean two different ones.
    #[inline(always)]
    pub fn get<'r, T: FromCell<'r>>(&'r self, column: Column) -> Result<Option<T>, Mistake> {
        match self.cell(column) {
            "" => Ok(None),
            UNCALCULATED => Err(self.uncalculated(column)),
            // The library has no setting that trusts formulas.
            PLACEHOLDER_ZERO if self.notation.dialect.is_for_library => {
                Err(self.uncalculated(column))
            }
            PLACEHOLDER_ZERO => Err(self.placeholder_zero(column)),
            text if !T::IS_TEXT && is_null(text) => Ok(None),
            text => T::parse(text, self.notation)
                .map(Some)
                .map_err(|mistake| self.locate(mistake, column)),
        }
    }

    /// Whether the cell holds a database's `NULL` or `\N`.
    pub fn is_null(&self, column: Column) -> bool {
        is_null(self.cell(column))
    }

    /// Reads a cell that must be there.
    ///
    /// # Errors
    /// As for [`Self::get`], or the cell is absent.
    #[inline]
    pub fn require<'r, T: FromCell<'r>>(&'r self, column: Column) -> Result<T, Mistake> {
        self.get(column)?.ok_or_else(|| self.missing(column))
    }

    /// Refuses a row past the limit, and ends the table there.
    ///
    /// # Errors
    /// The row's number is above `max_rows`.
    #[inline]
    pub fn refuse_past(&self, max_rows: usize) -> Result<(), Mistake> {
        if self.number <= max_rows {
            return Ok(());
        }
        let mistake = Mistake::new(format!("the file has more than the limit of {max_rows} rows"));
        Err(mistake.at_line(self.line()).with_remedy("split it").ending_table())
    }

    /// The mistake for an absent cell.
    #[cold]
    pub fn missing(&self, column: Column) -> Mistake {
        let cause = if self.is_null(column) {
            "means that a value is missing"
        } else {
            "a value is missing"
        };
        self.mistake(column, cause).with_remedy("fill in the cell")
    }

    /// A mistake that the caller found in a cell, complete with its line, column and value. The
    /// cause continues from the value, as in "is negative".
    #[cold]
    pub fn mistake(&self, column: Column, cause: impl Into<String>) -> Mistake {
        self.locate(Mistake::new(cause), column)
    }

    #[cold]
    fn uncalculated(&self, column: Column) -> Mistake {
        self.mistake(column, "has no value")
            .with_remedy("recalculate the workbook in a spreadsheet, and save it")
    }

    #[cold]
    fn placeholder_zero(&self, column: Column) -> Mistake {
        self.mistake(column, "has no value").with_remedy(
            "recalculate the workbook in a spreadsheet and save it, or pass --trust-formulas if \
             such a 0 is right",
        )
    }

    #[inline(always)]
    fn cell(&self, column: Column) -> &str {
        column.index.map_or("", |index| self.rows.record().cell(index))
    }

    #[cold]
    fn locate(&self, mistake: Mistake, column: Column) -> Mistake {
        let line = self.rows.record().line_of(column.index.unwrap_or(0));
        let mistake = mistake.at_line(line).in_column(column.name());
        match self.cell(column) {
            "" => mistake,
            text => mistake.with_value(text),
        }
    }
}

#[inline]
fn is_null(cell: &str) -> bool {
    cell == "\\N" || cell.eq_ignore_ascii_case("null")
}
