//! One row of a table.

use std::cell::RefCell;

use crate::decimal::Notation;
use crate::rows::Rows;
use crate::{Column, FromCell, Problem};

/// What stands in a table for a workbook's formula that has no result. To read it is an error.
pub const UNCALCULATED: &str = "(a formula that was never calculated)";

/// The same for a formula whose result is 0, in a workbook that says it has yet to be calculated.
pub const PLACEHOLDER_ZERO: &str = "(a formula that was saved as 0, but never calculated)";

/// A row that is not empty, as [`Table::read`](crate::Table::read) lends it.
#[derive(Debug)]
pub struct Row<'a> {
    pub(crate) rows: Rows<'a>,
    pub(crate) notation: &'a Notation<'a>,
    pub(crate) number: usize,
    /// Room to rewrite a numeral in, kept from row to row.
    pub(crate) scratch: RefCell<String>,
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
    pub fn get<'r, T: FromCell<'r>>(&'r self, column: Column) -> Result<Option<T>, Problem> {
        match self.cell(column) {
            "" => Ok(None),
            UNCALCULATED => Err(self.uncalculated(column)),
            PLACEHOLDER_ZERO => Err(self.placeholder_zero(column)),
            text if !T::IS_TEXT && is_null(text) => Ok(None),
            text => T::parse(text, self).map(Some).map_err(|problem| self.place(problem, column)),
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
    pub fn require<'r, T: FromCell<'r>>(&'r self, column: Column) -> Result<T, Problem> {
        self.get(column)?.ok_or_else(|| self.missing(column))
    }

    /// The problem that a cell is absent.
    #[cold]
    pub fn missing(&self, column: Column) -> Problem {
        let cause = if self.is_null(column) {
            "means that a value is missing"
        } else {
            "a value is missing"
        };
        self.problem(column, cause).with_remedy("fill in the cell")
    }

    /// A problem of the caller's own with a cell, complete with its line, column and value.
    /// The cause continues from the value, as in "is negative".
    #[cold]
    pub fn problem(&self, column: Column, cause: impl Into<String>) -> Problem {
        self.place(Problem::new(cause), column)
    }

    #[cold]
    fn uncalculated(&self, column: Column) -> Problem {
        self.problem(column, "has no value")
            .with_remedy("recalculate the workbook in a spreadsheet, and save it")
    }

    #[cold]
    fn placeholder_zero(&self, column: Column) -> Problem {
        self.problem(column, "has no value").with_remedy(
            "recalculate the workbook in a spreadsheet and save it, or pass --trust-formulas if \
             such a 0 is right",
        )
    }

    #[inline(always)]
    fn cell(&self, column: Column) -> &str {
        column.index.map_or("", |index| self.rows.record().cell(index))
    }

    #[cold]
    fn place(&self, problem: Problem, column: Column) -> Problem {
        let line = self.rows.record().line_of(column.index.unwrap_or(0));
        let problem = problem.at_line(line).in_column(column.name());
        match self.cell(column) {
            "" => problem,
            text => problem.with_value(text),
        }
    }
}

#[inline]
fn is_null(cell: &str) -> bool {
    cell == "\\N" || cell.eq_ignore_ascii_case("null")
}
