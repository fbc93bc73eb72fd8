//! The flags that say how to read the files.

use super::groups::ZeroGroup;
use super::plane::Plane;
use hitmask_tables::Dialect;
use std::str::FromStr;
use std::time::Duration;

/// How to read all the files of a run.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// With `None`, each file's columns say which axes are the ground.
    pub plane: Option<Plane>,
    pub dialect: Dialect,
    /// How far casts may be rewound. With `None`, as far as they ask.
    pub history: Option<Duration>,
    /// The side of a tile.
    pub tile_size: Option<f32>,
    pub solid: Option<Solid>,
    pub zero_group: Option<ZeroGroup>,
    /// Whether a workbook's saved results hold even if it says that they were never calculated.
    pub trusts_formulas: bool,
}

/// The tiles that block: the value of `--solid`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solid {
    /// Every tile but the free one.
    All,
    Only(Vec<i64>),
}

impl FromStr for Solid {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "all" {
            return Ok(Self::All);
        }
        let numbers = text.split(',').map(|number| number.trim().parse()).collect::<Result<_, _>>();
        numbers.map(Self::Only).map_err(|_| "write `all`, or whole numbers such as 1,3")
    }
}
