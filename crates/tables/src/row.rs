//! One row of a table.

use std::cell::RefCell;

use crate::decimal::Notation;
use crate::records::Records;
use crate::{Column, FromCell, Problem};

/// A row that is not empty, as [`Table::read`](crate::Table::read) lends it.
#[derive(Debug)]
pub struct Row<'a> {
    pub(crate) records: Records<'a>,
    pub(crate) notation: &'a Notation<'a>,
    pub(crate) number: usize,
    /// Room to rewrite a numeral in, kept from row to row.
    pub(crate) scratch: RefCell<String>,
}

impl Row<'_> {
    /// The row's number from 1. The header, titles and empty rows do not count.
    #[inline]
    pub fn number(&self) -> usize {
        self.number
    }

    /// The physical line, from 1, on which the row begins.
    #[inline]
    pub fn line(&self) -> usize {
        self.records.line()
    }

    /// Reads a cell: `None` if it is empty, or if the table has no such column.
    ///
    /// # Errors
    /// The cell does not hold a `T`, or could mean two different ones.
    #[inline(always)]
    pub fn get<'r, T: FromCell<'r>>(&'r self, column: Column) -> Result<Option<T>, Problem> {
        match self.cell(column) {
            "" => Ok(None),
            text => T::parse(text, self).map(Some).map_err(|problem| self.place(problem, column)),
        }
    }

    /// Reads a cell that must be there.
    ///
    /// # Errors
    /// As for [`Self::get`], or the cell is absent.
    #[inline]
    pub fn require<'r, T: FromCell<'r>>(&'r self, column: Column) -> Result<T, Problem> {
        self.get(column)?.ok_or_else(|| {
            self.problem(column, "a value is missing").with_remedy("fill in the cell")
        })
    }

    /// A problem of the caller's own with a cell, complete with its line, column and value.
    /// The cause continues from the value, as in "is negative".
    #[cold]
    pub fn problem(&self, column: Column, cause: impl Into<String>) -> Problem {
        self.place(Problem::new(cause), column)
    }

    #[inline(always)]
    fn cell(&self, column: Column) -> &str {
        column.index.map_or("", |index| self.records.cell(index))
    }

    #[cold]
    fn place(&self, problem: Problem, column: Column) -> Problem {
        let line = self.records.line_of(column.index.unwrap_or(0));
        let problem = problem.at_line(line).in_column(column.name());
        match self.cell(column) {
            "" => problem,
            text => problem.with_value(text),
        }
    }
}
