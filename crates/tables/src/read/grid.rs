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
    /// Row after row, as codes, since a grid has many cells and few numbers. The empty cells at the
    /// end of a row are left out.
    cells: Vec<u16>,
    rows: Vec<GridRow>,
    /// An empty cell is `None`.
    codes: BTreeMap<Option<i64>, u16>,
    /// Whether some cell could be a row of digits without delimiters.
    has_long_cell: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct GridRow {
    /// From 0.
    number: usize,
    /// The row's end among the cells.
    end: usize,
}

impl Grid {
    /// Reads text from [`decode`](crate::decode). A row of empty cells is a row. A blank line is
    /// none, unless the grid has a single column.
    ///
    /// # Errors
    /// There is no number, a cell is not a whole number, a row ends before another's last number,
    /// or there are more than 16,384 columns or `max_cells` cells.
    pub fn read(text: &str, dialect: &Dialect, max_cells: usize) -> Result<Self, LoadError> {
        let (delimiter, origin) = sep_line(text).unwrap_or_else(|| (delimiter(text, dialect), 0));
        Self::from_records(
            Records::new(text, origin, delimiter),
            delimiter,
            false,
            dialect,
            max_cells,
        )
    }

    /// Reads a workbook's sheet as tab-separated text, in which each line is a row, and may end at
    /// its last number.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_sheet(text: &str, dialect: &Dialect, max_cells: usize) -> Result<Self, LoadError> {
        Self::from_records(Records::new(text, 0, b'\t'), b'\t', true, dialect, max_cells)
    }

    fn from_records(
        mut records: Records,
        delimiter: u8,
        is_sheet: bool,
        dialect: &Dialect,
        max_cells: usize,
    ) -> Result<Self, LoadError> {
        let too_large =
            || Mistake::new(format!("the grid has more than the limit of {max_cells} cells"));
        let is_spaced = delimiter == b' ';
        let mut grid = Self::default();
        let mut mistakes = LoadError::empty();
        // The lines that are no rows: the comments, and a `sep=`.
        let mut other_lines = usize::from(records.source().start > 0);
        let mut shortest = usize::MAX;
        let has_cells =
            |it: &Records| !is_spaced && it.width() > 1 || it.cells().any(|it| !it.is_empty());
        while records.advance_to(has_cells) {
            if is_comment(records.cell(0), dialect) {
                other_lines += 1;
                continue;
            }
            let number = records.line().saturating_sub(1 + other_lines);
            let outcome = grid.add_row(&records, number, is_spaced).and_then(|width| {
                if is_sheet { Ok(()) } else { grid.check_width(width, &mut shortest) }
            });
            outcome.unwrap_or_else(|mistake| mistakes.push(mistake.at_line(records.line())));
            if grid.rows.len().saturating_mul(grid.columns.max(1)) > max_cells {
                return Err(too_large().at_line(records.line()).into());
            }
        }
        if !is_sheet && grid.columns > 1 {
            grid.rows.iter_mut().zip(0..).for_each(|(row, number)| row.number = number);
        }
        if grid.height().saturating_mul(grid.columns) > max_cells {
            return Err(too_large().into());
        }
        if grid.columns == 0 && mistakes.mistakes().is_empty() {
            mistakes.push(Mistake::new("the file is empty").with_remedy("write rows of numbers"));
        }
        if is_spaced && grid.columns == 1 && grid.cells.len() > 1 && grid.has_long_cell {
            mistakes.push(Mistake::new("each row may be one number, or a tile for each digit").with_remedy(
                "put commas between the tiles of a row, or one after a tile that is alone in it",
            ));
        }
        mistakes.into_result().map(|()| grid)
    }

    fn height(&self) -> usize {
        self.rows.last().map_or(0, |row| row.number + 1)
    }

    /// The numbers that occur, from the lowest.
    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.codes.keys().flatten().copied()
    }

    /// For each cell, row after row, whether it has a number that is among those chosen.
    pub fn mask(&self, is_chosen: impl Fn(i64) -> bool) -> Vec<bool> {
        let mut by_code = vec![false; self.codes.len()];
        for (&number, &code) in &self.codes {
            by_code[usize::from(code)] = number.is_some_and(&is_chosen);
        }
        let mut mask = Vec::with_capacity(self.height() * self.columns);
        let mut start = 0;
        for &GridRow { number, end } in &self.rows {
            mask.resize(number * self.columns, false);
            mask.extend(self.cells[start..end].iter().map(|&code| by_code[usize::from(code)]));
            start = end;
        }
        mask.resize(self.height() * self.columns, false);
        mask
    }

    fn code(&mut self, cell: &str) -> Result<u16, Mistake> {
        let number = (!cell.is_empty()).then(|| number(cell)).transpose()?;
        self.has_long_cell |= number >= Some(0) && cell.len() > 1;
        if let Some(&code) = self.codes.get(&number) {
            return Ok(code);
        }
        let code = u16::try_from(self.codes.len())
            .map_err(|_| Mistake::new("the grid has more than the limit of 65536 kinds of tile"))?;
        self.codes.insert(number, code);
        Ok(code)
    }

    /// Returns how many cells the row has, unless all are empty.
    fn add_row(
        &mut self,
        record: &Records,
        number: usize,
        is_spaced: bool,
    ) -> Result<Option<usize>, Mistake> {
        record.check()?;
        if record.width() > MAX_COLUMNS {
            return Err(Mistake::new(format!("the row has more than {MAX_COLUMNS} cells")));
        }
        // Spaces that line up the numbers make no cells.
        let mut cells: Vec<_> = record.cells().filter(|it| !is_spaced || !it.is_empty()).collect();
        let width = cells.len();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        let codes = cells.iter().map(|cell| self.code(cell)).collect::<Result<Vec<_>, _>>()?;
        self.columns = self.columns.max(codes.len());
        self.cells.extend(codes);
        self.rows.push(GridRow { number, end: self.cells.len() });
        Ok((!cells.is_empty()).then_some(width))
    }

    /// Refuses the row that makes one row end before another's last number. `shortest` is the least
    /// width so far.
    fn check_width(&self, width: Option<usize>, shortest: &mut usize) -> Result<(), Mistake> {
        let Some(width) = width else { return Ok(()) };
        let other = if width < self.columns { self.columns } else { *shortest };
        if width.min(*shortest) < self.columns {
            // One mistake is enough for all rows above.
            *shortest = self.columns.max(*shortest);
            let cause = format!("the row has {width} cells, and an earlier one {other}");
            return Err(Mistake::new(cause).with_remedy("make all rows equally long"));
        }
        *shortest = width.min(*shortest);
        Ok(())
    }
}

fn is_comment(start: &str, dialect: &Dialect) -> bool {
    dialect.comments.iter().any(|prefix| start.starts_with(prefix.trim_end()))
}

/// Tabs and semicolons come before commas, which may then be decimal marks.
fn delimiter(text: &str, dialect: &Dialect) -> u8 {
    let mut lines = text.split(['\r', '\n']);
    let is_row = |line: &&str| !line.trim().is_empty() && !is_comment(line.trim(), dialect);
    let first = lines.find(is_row).unwrap_or("");
    // Tabs around numbers that spaces split are padding, and around a single number, empty cells.
    let first = if first.trim().contains([' ', ',', ';']) { first.trim() } else { first };
    DELIMITERS.into_iter().rfind(|mark| first.as_bytes().contains(mark)).unwrap_or(b' ')
}

fn number(cell: &str) -> Result<i64, Mistake> {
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
