//! A grid of whole numbers without a header, such as the tiles of a map.

use crate::header::{DELIMITERS, sep_line};
use crate::numeral::Numeral;
use crate::records::{MAX_COLUMNS, Records};
use crate::{Dialect, Problem, Problems};

/// Rows of equal length. Commas, semicolons, tabs or else spaces split their cells.
///
/// ```
/// # use hitmask_tables::{Dialect, Grid};
/// let grid = Grid::read("0,0,7,\n-1,0,0", &Dialect::default(), 100)?;
/// assert_eq!((grid.columns, &grid.signs[..]), (3, &[0, 0, 1, -1, 0, 0][..]));
/// # Ok::<(), hitmask_tables::Problems>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// The length of a row.
    pub columns: usize,
    /// The sign of each number, row after row.
    pub signs: Vec<i8>,
}

impl Grid {
    /// Reads text from [`decode`](crate::decode). Empty rows and columns around the grid are skipped.
    ///
    /// # Errors
    /// There is no row, a cell is not a whole number, a row has another length than the first, or
    /// there are more than 16,384 columns or `most_cells` cells.
    pub fn read(text: &str, dialect: &Dialect, most_cells: usize) -> Result<Self, Problems> {
        let (delimiter, origin) = sep_line(text).unwrap_or_else(|| (delimiter(text, dialect), 0));
        let mut records = Records::new(text, origin, delimiter);
        let (mut grid, mut problems, mut margin) = (Self::default(), Problems::new(), None);
        while records.advance() {
            if !is_comment(records.cell(0), dialect) {
                let outcome = grid.add_row(&records, delimiter == b' ', &mut margin);
                outcome.unwrap_or_else(|problem| problems.push(problem.at_line(records.line())));
            }
            if grid.signs.len() > most_cells {
                let cause = format!("the grid has more than the limit of {most_cells} cells");
                return Err(Problem::new(cause).at_line(records.line()).into());
            }
        }
        if margin.is_none() {
            problems.push(Problem::new("the file is empty").with_remedy("write rows of numbers"));
        }
        problems.into_result().map(|()| grid)
    }

    /// `margin` is the number of empty cells before the first row.
    fn add_row(
        &mut self,
        record: &Records,
        is_spaced: bool,
        margin: &mut Option<usize>,
    ) -> Result<(), Problem> {
        // Spaces that line up the numbers make no cells.
        let mut cells: Vec<_> = record.cells().filter(|it| !is_spaced || !it.is_empty()).collect();
        let indent = cells.iter().take_while(|cell| cell.is_empty()).count();
        let margin = indent.min(*margin.get_or_insert(indent));
        record.check_quotes()?;
        if record.width() > MAX_COLUMNS {
            return Err(Problem::new(format!("the row has more than {MAX_COLUMNS} cells")));
        }
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let signs = cells[margin..].iter().map(|cell| sign(cell)).collect::<Result<Vec<_>, _>>()?;
        if self.columns == 0 {
            self.columns = signs.len();
        }
        if signs.len() != self.columns {
            let cause =
                format!("the row has {} cells, and the first {}", signs.len(), self.columns);
            return Err(Problem::new(cause).with_remedy("make all rows equally long"));
        }
        self.signs.extend(signs);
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

fn sign(cell: &str) -> Result<i8, Problem> {
    if cell.is_empty() {
        return Err(Problem::new("a cell is empty").with_remedy("write a number, such as 0"));
    }
    let digits = cell.strip_prefix(['-', '−']).unwrap_or(cell);
    // `1 110` is more likely two numbers with another delimiter than one with its thousands marked.
    match Numeral::parse(digits).filter(|_| !digits.contains(' ')).and_then(Numeral::to_whole) {
        Some(0) => Ok(0),
        Some(_) => Ok(if digits.len() < cell.len() { -1 } else { 1 }),
        None => Err(Problem::new("is not a whole number").with_value(cell).with_remedy(
            "write only numbers, without a header, and with one kind of delimiter between them",
        )),
    }
}
