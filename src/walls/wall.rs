//! A wall, and the ways to make many.

use crate::{Error, Layers, error, limits};

/// A segment with two sides. It blocks a line whose ends lie strictly on its two sides and that
/// touches it, its own ends included. So nothing leaks through a seam, a corner or a diagonal gap,
/// sight is mutual, and looking along a wall is free. This is exact for the `f32` inputs.
///
/// It is checked when it enters a [`Map`](crate::Map), or a crowd as a
/// [door](crate::Crowd::add_door).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// Your name for it, which several may share. Of those met at one point, the lowest is named.
    pub id: u64,
    /// One end.
    pub from: [f32; 2],
    /// The other.
    pub to: [f32; 2],
    /// What [`Targeting::wall_layers`](crate::Targeting::wall_layers) looks at. They have nothing
    /// to do with the layers of bodies. A wall without any always counts.
    pub layers: Layers,
    /// It blocks only from this elevation up.
    pub bottom: f32,
    /// It blocks only up to this elevation.
    pub top: f32,
}

impl Wall {
    /// A wall in no layer, with no bottom and no top. One of no length blocks nothing.
    pub fn new(id: u64, from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Self {
        let from = from.into();
        let to = to.into();
        let layers = Layers::NONE;
        Self { id, from, to, layers, bottom: f32::NEG_INFINITY, top: f32::INFINITY }
    }

    /// Sets the layers.
    #[must_use]
    pub fn layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Sets the bottom.
    #[must_use]
    pub fn bottom(self, bottom: f32) -> Self {
        Self { bottom, ..self }
    }

    /// Sets the top.
    #[must_use]
    pub fn top(self, top: f32) -> Self {
        Self { top, ..self }
    }

    /// The walls from each point to the next. To close them, repeat the first point.
    pub fn polyline(
        id: u64,
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
    ) -> impl Iterator<Item = Self> {
        let pairs =
            points.into_iter().map(Into::into).scan(None, |last, to| Some((last.replace(to), to)));
        pairs.filter_map(move |(from, to)| Some(Self::new(id, from?, to)))
    }

    /// The edges between the solid and the free tiles of a grid, with those in line merged. Their
    /// ids count from 1.
    ///
    /// `is_solid` holds rows of `columns` tiles, from `origin` on toward +x and then +y. All around
    /// the grid is free.
    ///
    /// ```
    /// # use hitmask::Wall;
    /// let tiles = [0, 0, 0, 0, 1, 1].map(|tile| tile != 0);
    /// assert_eq!(Wall::around_tiles(&tiles, 3, 2.0, [0.0, 0.0])?.len(), 4);
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Value`] for a bad size or origin, or for a last row that is not whole, and
    /// [`Error::TooMany`] past [`limits::WALLS`].
    pub fn around_tiles(
        is_solid: &[bool],
        columns: usize,
        tile_size: f32,
        origin: impl Into<[f32; 2]>,
    ) -> Result<Vec<Self>, Error> {
        let origin = error::position(origin.into())?;
        let size = error::size("the tile size", tile_size)?;
        error::require(size > 0.0, "the tile size", size, "above 0")?;
        let is_whole = is_solid.len().is_multiple_of(columns);
        error::require(is_whole, "the number of tiles", is_solid.len() as f64, "whole rows")?;
        let counts = [columns, is_solid.len() / columns.max(1)];
        let mut walls = Vec::new();
        for axis in (0..2).filter(|_| !is_solid.is_empty()) {
            let tile = |along: usize, across: usize| {
                if axis == 0 { [along, across] } else { [across, along] }
            };
            let solid =
                |[x, y]: [usize; 2]| x < counts[0] && y < counts[1] && is_solid[y * columns + x];
            let corner = |tile: [usize; 2]| {
                [0, 1].map(|i| (f64::from(origin[i]) + tile[i] as f64 * f64::from(size)) as f32)
            };
            for across in 0..=counts[1 - axis] {
                let mut start = None;
                for along in 0..=counts[axis] {
                    let is_edge =
                        solid(tile(along, across)) != solid(tile(along, across.wrapping_sub(1)));
                    if is_edge {
                        start.get_or_insert(along);
                    } else if let Some(start) = start.take() {
                        let [from, to] = [start, along].map(|along| corner(tile(along, across)));
                        walls.push(Self::new(walls.len() as u64 + 1, from, to));
                        error::at_most("walls", walls.len(), limits::WALLS)?;
                    }
                }
            }
        }
        Ok(walls)
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        let [x1, y1] = self.from;
        let [x2, y2] = self.to;
        for (name, value) in [("x1", x1), ("y1", y1), ("x2", x2), ("y2", y2)] {
            error::coordinate(name, value)?;
        }
        if self.bottom != f32::NEG_INFINITY {
            error::coordinate("bottom", self.bottom)?;
        }
        if self.top != f32::INFINITY {
            error::coordinate("top", self.top)?;
        }
        error::require(self.bottom <= self.top, "bottom", self.bottom, "at most the top")?;
        Ok(self)
    }

    pub(super) fn has_height_limits(&self) -> bool {
        self.bottom > f32::NEG_INFINITY || self.top < f32::INFINITY
    }
}
