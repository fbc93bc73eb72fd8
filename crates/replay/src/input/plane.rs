//! Which two of a file's axes are the ground.

use super::cells;
use hitmask_tables::{Column, Mistake, Row, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plane {
    /// z is the elevation
    Xy,
    /// y is the elevation
    Xz,
}

impl Plane {
    /// The name of the plane's second axis.
    pub fn second(self) -> &'static str {
        if self == Self::Xy { "y" } else { "z" }
    }

    /// The name of the elevation's axis.
    pub fn up(self) -> &'static str {
        if self == Self::Xy { "z" } else { "y" }
    }

    /// The remedy for a table that lacks a column of the second axis, but has one of the third.
    pub(super) fn remedy_for_missing(self, missing: &str, present: &str) -> String {
        format!(
            "--plane x{} holds for every file and makes `{present}` the elevation, \
             so add `{missing}`, or rename `{present}` if that is the one",
            self.second()
        )
    }

    /// The plane of a table: what the flag says, or else what its columns do.
    pub(super) fn of(table: &Table, flag: Option<Self>) -> Result<Self, Mistake> {
        let has = |name| table.column(name).is_present();
        match flag {
            Some(plane) => Ok(plane),
            None if has("y") && has("z") => Err(undecided(table, "there are columns x, y and z")),
            None if has("z") => Ok(Self::Xz),
            None => Ok(Self::Xy),
        }
    }
}

pub(super) fn undecided(table: &Table, cause: &str) -> Mistake {
    Mistake::new(cause).at_line(table.header_line()).with_remedy(
        "say which axes are the ground with --plane xy or --plane xz; the third is the elevation",
    )
}

/// The columns of a position.
#[derive(Clone, Copy)]
pub(super) struct Axes<'a> {
    pub plane: Plane,
    pub ground: [Column<'a>; 2],
    pub up: Column<'a>,
}

impl<'a> Axes<'a> {
    /// For a table that need not have a position.
    pub fn optional(table: &Table<'a>, plane: Plane) -> Self {
        let ground = [table.column("x"), table.column(plane.second())];
        Self { plane, ground, up: table.column(plane.up()) }
    }

    pub fn required(table: &Table<'a>, flag: Option<Plane>) -> Result<Self, Mistake> {
        let axes = Self::optional(table, Plane::of(table, flag)?);
        table.require("x")?;
        axes.require_second(table)?;
        Ok(axes)
    }

    pub fn require_second(self, table: &Table) -> Result<(), Mistake> {
        let (second, up) = (self.plane.second(), self.plane.up());
        table.require(second).map(drop).map_err(|mistake| {
            if !self.up.is_present() {
                return mistake;
            }
            mistake.with_remedy(self.plane.remedy_for_missing(second, up))
        })
    }

    #[inline(always)]
    pub fn position(self, row: &Row) -> Result<[f32; 2], Mistake> {
        let read = |column| cells::required_coordinate(row, column);
        Ok([read(self.ground[0])?, read(self.ground[1])?])
    }

    #[inline(always)]
    pub fn elevation(self, row: &Row) -> Result<Option<f32>, Mistake> {
        cells::coordinate(row, self.up)
    }
}
