//! A grid of whole numbers, of which some are solid tiles.

use super::limits;
use crate::{Error, LoadError, Wall};
use hitmask_tables::{Dialect, Grid};

/// Rows of whole numbers without a header, split by commas, semicolons, tabs or spaces. A row runs
/// along the first axis, and the rows follow each other along the second.
///
/// ```
/// use hitmask::{Map, maps::TileGrid};
///
/// let grid = TileGrid::read(b"0,0,0\n0,1,2\n")?;
/// assert!(grid.kinds().eq([1, 2]));
/// let map = Map::new(grid.walls(|kind| kind == 1, 2.0, [0.0, 0.0])?)?;
/// assert_eq!(map.walls().len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileGrid(Grid);

impl TileGrid {
    /// Reads UTF-8, or UTF-16 with a byte order mark. An empty cell is free, and a row of them is
    /// a row.
    ///
    /// # Errors
    /// There is no number, a cell is not a whole number, the rows differ in length, or there are
    /// more than [`limits::TILES`].
    pub fn read(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::from_text(&encoding_rs::UTF_8.decode(bytes).0, &Dialect::default())
    }

    /// Not part of the API: the command has decoded the text, and knows its comments.
    #[doc(hidden)]
    pub fn from_text(text: &str, dialect: &Dialect) -> Result<Self, LoadError> {
        Grid::read(text, dialect, limits::TILES).map(Self)
    }

    /// Not part of the API: the same for a workbook's sheet.
    #[doc(hidden)]
    pub fn from_sheet(text: &str, dialect: &Dialect) -> Result<Self, LoadError> {
        Grid::read_sheet(text, dialect, limits::TILES).map(Self)
    }

    /// The number that stands for no tile: -1 if the grid has one, as editors that count their tiles
    /// from 0 write it, and otherwise 0.
    pub fn free(&self) -> i64 {
        if self.0.numbers().any(|number| number == -1) { -1 } else { 0 }
    }

    /// The other numbers that occur, from the lowest.
    pub fn kinds(&self) -> impl Iterator<Item = i64> {
        let free = self.free();
        self.0.numbers().filter(move |&number| number != free)
    }

    /// The walls [around the tiles](Wall::around_tiles) whose number `is_solid`, with ids from 1.
    /// `origin` is the first tile's corner.
    ///
    /// # Errors
    /// Those of [`Wall::around_tiles`].
    pub fn walls(
        &self,
        is_solid: impl Fn(i64) -> bool,
        tile_size: f32,
        origin: impl Into<[f32; 2]>,
    ) -> Result<Vec<Wall>, Error> {
        Wall::around_tiles(&self.0.mask(is_solid), self.0.columns, tile_size, origin)
    }
}
