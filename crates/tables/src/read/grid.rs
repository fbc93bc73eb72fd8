//! A grid of whole numbers without a header, such as the tiles of a map.

use super::decimal::{read_number, whole_number};
use super::header::{DELIMITERS, sep_line};
use super::records::{MAX_COLUMNS, Records};
use crate::{Dialect, LoadError, Mistake};
use std::collections::BTreeMap;

/// Rows of equal length. Commas, semicolons, tabs or else spaces split their cells.
///
/// ```
/// # use hitmask_tables::{Dialect, Grid};
/// let grid = Grid::read("0,0,7,\n-1,0,0", &Dialect::default(), 100)?;
/// assert_eq!(grid.columns, 3);
/// assert!(grid.numbers().eq([-1, 0, 7]));
/// assert_eq!(grid.mask(|number| number > 0), [false, false, true, false, false, false]);
/// # Ok::<(), hitmask_tables::LoadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// The length of a row.
    pub columns: usize,
    /// Row after row, as codes, since a grid has many cells and few numbers.
    cells: Vec<u16>,
    codes: BTreeMap<i64, u16>,
    /// Whether some cell could be a row of digits without delimiters.
    has_long_cell: bool,
}

impl Grid {
    /// Reads text from [`decode`](crate::decode). Empty rows and columns around the grid are skipped.
    ///
    /// # Errors
    /// There is no row, a cell is not a whole number, a row has another length than the first, or
    /// there are more than 16,384 columns or `max_cells` cells.
    pub fn read(text: &str, dialect: &Dialect, max_cells: usize) -> Result<Self, LoadError> {
        let (delimiter, origin) = sep_line(text).unwrap_or_else(|| (delimiter(text, dialect), 0));
        let mut records = Records::new(text, origin, delimiter);
        let mut grid = Self::default();
        let mut mistakes = LoadError::empty();
        let mut margin = None;
        while records.advance() {
            if !is_comment(records.cell(0), dialect) {
                let outcome = grid.add_row(&records, delimiter == b' ', &mut margin);
                outcome.unwrap_or_else(|mistake| mistakes.push(mistake.at_line(records.line())));
            }
            if grid.cells.len() > max_cells {
                let cause = format!("the grid has more than the limit of {max_cells} cells");
                return Err(Mistake::new(cause).at_line(records.line()).into());
            }
        }
        if margin.is_none() {
            mistakes.push(Mistake::new("the file is empty").with_remedy("write rows of numbers"));
        }
        if delimiter == b' ' && grid.columns == 1 && grid.cells.len() > 1 && grid.has_long_cell {
            mistakes.push(Mistake::new("each row may be one number, or a tile for each digit").with_remedy(
                "put commas between the tiles of a row, or one after a tile that is alone in it",
            ));
        }
        mistakes.into_result().map(|()| grid)
    }

    /// The numbers that occur, from the lowest.
    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.codes.keys().copied()
    }

    /// For each cell, row after row, whether its number is among those chosen.
    pub fn mask(&self, is_chosen: impl Fn(i64) -> bool) -> Vec<bool> {
        let mut by_code = vec![false; self.codes.len()];
        for (&number, &code) in &self.codes {
            by_code[usize::from(code)] = is_chosen(number);
        }
        self.cells.iter().map(|&code| by_code[usize::from(code)]).collect()
    }

    fn code(&mut self, cell: &str) -> Result<u16, Mistake> {
        let number = number(cell)?;
        self.has_long_cell |= number >= 0 && cell.len() > 1;
        if let Some(&code) = self.codes.get(&number) {
            return Ok(code);
        }
        let code = u16::try_from(self.codes.len())
            .map_err(|_| Mistake::new("the grid has more than the limit of 65536 kinds of tile"))?;
        self.codes.insert(number, code);
        Ok(code)
    }

    /// `margin` is the number of empty cells before the first row.
    fn add_row(
        &mut self,
        record: &Records,
        is_spaced: bool,
        margin: &mut Option<usize>,
    ) -> Result<(), Mistake> {
        record.check()?;
        if record.width() > MAX_COLUMNS {
            return Err(Mistake::new(format!("the row has more than {MAX_COLUMNS} cells")));
        }
        // Spaces that line up the numbers make no cells.
        let mut cells: Vec<_> = record.cells().filter(|it| !is_spaced || !it.is_empty()).collect();
        let indent = cells.iter().take_while(|cell| cell.is_empty()).count();
        let margin = indent.min(*margin.get_or_insert(indent));

        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let codes =
            cells[margin..].iter().map(|cell| self.code(cell)).collect::<Result<Vec<_>, _>>()?;
        if self.columns == 0 {
            self.columns = codes.len();
        }
        if codes.len() != self.columns {
            let cause =
                format!("the row has {} cells, and the first {}", codes.len(), self.columns);
            return Err(Mistake::new(cause).with_remedy("make all rows equally long"));
        }
        self.cells.extend(codes);
        Ok(())
    }
}

fn is_comment(start: &str, dialect: &Dialect) -> bool {
    dialect.comments.iter().any(|prefix| start.starts_with(prefix.trim_end()))
}

/// Tabs and semicolons come before commas, which may then be decimal marks.
fn delimiter(text: &str, dialect: &Dialect) -> u8 {
    let mut lines = text.split(['\r', '\n']).map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !is_comment(line, dialect)).unwrap_or("");
    DELIMITERS.into_iter().rfind(|mark| first.as_bytes().contains(mark)).unwrap_or(b' ')
}

fn number(cell: &str) -> Result<i64, Mistake> {
    if cell.is_empty() {
        return Err(Mistake::new("a cell is empty").with_remedy("write a number, such as 0"));
    }
    let digits = cell.strip_prefix(['-', '−']).unwrap_or(cell);
    // `1 110` is more likely two numbers with another delimiter than one with its thousands marked.
    let whole = digits
        .parse()
        .ok()
        .or_else(|| whole_number(&read_number(digits).filter(|_| !digits.contains(' '))?));
    match whole.and_then(|whole| i64::try_from(whole).ok()) {
        Some(whole) => Ok(if digits.len() < cell.len() { -whole } else { whole }),
        None => Err(Mistake::new("is not a whole number").with_value(cell).with_remedy(
            "write only numbers, without a header, and with one kind of delimiter between them",
        )),
    }
}
