//! Line-of-sight tests and ray casts against the walls alone, such as for aggro and blinks.

use crate::Ground;
use crate::geometry::plane::{difference, length};
use crate::walls::{Eye, MAX_POINTS, Segment};
use crate::{Crowd, Error, Layers, error};
use arrayvec::ArrayVec;
use std::fmt;
use std::ops::Deref;

/// A straight line from one point to another, to test against the walls.
///
/// ```
/// use hitmask::{Crowd, Line, Wall};
///
/// let mut crowd = Crowd::new();
/// crowd.add_door(Wall::new(9, [4.0, -1.0], [4.0, 1.0]))?;
/// let blink = Line::new([0.0, 0.0], [10.0, 0.0])?;
/// assert!(!crowd.sees(&blink));
/// let stop = crowd.first_wall(&blink).unwrap();
/// assert!(stop.wall == 9 && (3.999..4.0).contains(&stop.position[0]));
///
/// crowd.remove_door(9)?;
/// assert!(crowd.sees(&blink));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Line {
    eye: Eye,
    to: [f32; 3],
}

impl Line {
    /// At elevation 0, and against all walls.
    ///
    /// # Errors
    /// [`Error::Value`] for a coordinate that is NaN or out of range.
    #[inline]
    pub fn new(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>) -> Result<Self, Error> {
        let position = error::position(from.into())?;
        let [x, y] = error::position(to.into())?;
        Ok(Self { eye: Eye { position, elevation: 0.0, layers: None }, to: [x, y, 0.0] })
    }

    /// The elevations of its two ends, for triangles and for walls with a bottom or a top. They count as
    /// they are given: a map's clearance does not raise them.
    ///
    /// # Errors
    /// Those of [`new`](Self::new).
    #[inline]
    pub fn elevations(mut self, from: f32, to: f32) -> Result<Self, Error> {
        self.eye.elevation = error::coordinate("elevation", from)?;
        self.to[2] = error::coordinate("elevation", to)?;
        Ok(self)
    }

    /// As [`Targeting::wall_layers`](crate::Targeting::wall_layers).
    #[inline]
    pub fn wall_layers(mut self, layers: Layers) -> Self {
        self.eye.layers = Some(self.eye.layers.unwrap_or_default() | layers);
        self
    }

    fn segment(&self) -> Segment {
        self.eye.line_to(self.to)
    }
}

/// Where a line first meets a wall.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallHit {
    /// The wall's id: the lowest of those met at that point.
    pub wall: u64,
    /// A point just before it, strictly on the near side, where a body can be put.
    pub position: [f32; 2],
    /// The line's elevation at that point.
    pub elevation: f32,
    /// From the line's start to the wall, in the plane.
    pub distance: f64,
}

/// For each of many lines, whether it is free. Keep one and use it again, and asking allocates
/// nothing.
#[derive(Clone, Default)]
pub struct Sights {
    seen: Vec<bool>,
}

impl Sights {
    /// The answer for no lines.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Deref for Sights {
    type Target = [bool];

    fn deref(&self) -> &[bool] {
        &self.seen
    }
}

impl fmt::Debug for Sights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.seen.fmt(f)
    }
}

impl Crowd {
    /// Whether no wall, triangle or door blocks the line. The answer is the same in both directions.
    pub fn sees(&self, line: &Line) -> bool {
        self.view().walls().is_clear(&line.segment())
    }

    /// [`sees`](Self::sees) for each line. Lines in a row that start at one point are judged
    /// together, several times as fast.
    pub fn sees_many<'s>(&self, lines: &[Line], sights: &'s mut Sights) -> &'s [bool] {
        sights.seen.clear();
        for lines in lines
            .chunk_by(|one, other| one.eye == other.eye)
            .flat_map(|lines| lines.chunks(MAX_POINTS))
        {
            let points: ArrayVec<_, MAX_POINTS> = lines.iter().map(|line| line.to).collect();
            let seen = self.view().walls().visible(&lines[0].eye, &points);
            sights.seen.extend((0..lines.len()).map(|line| seen >> line & 1 != 0));
        }
        &sights.seen
    }

    /// Where something that goes along the line first meets a wall or a door, as a shot would: from
    /// strictly one side, and even at the line's very end.
    pub fn first_wall(&self, line: &Line) -> Option<WallHit> {
        let ray = line.segment();
        let contact = self.view().walls().ray_cast(&ray, [0.0, 1.0])?;
        let elevation_at = |fraction: f64| ray.elevation_at(fraction) as f32;
        let (position, reached) =
            self.view()
                .walls()
                .stop_short(&ray, 0.0, contact.fraction, |it| elevation_at(it).into());
        Some(WallHit {
            wall: contact.id,
            position,
            elevation: elevation_at(reached),
            distance: contact.fraction
                * length(difference([line.to[0], line.to[1]], line.eye.position)),
        })
    }

    /// Replaces the contents of `walls` with the [`first_wall`](Self::first_wall) of each line.
    pub fn first_walls(&self, lines: &[Line], walls: &mut Vec<Option<WallHit>>) {
        walls.clear();
        walls.extend(lines.iter().map(|line| self.first_wall(line)));
    }

    /// The highest triangle at a position that is at most the map's [clearance](crate::Map::with_mesh)
    /// above `elevation`: the floor that a body there stands on, or would fall to. With an elevation of
    /// infinity it is the highest of all. Triangles of every layer count, but not upright ones.
    ///
    /// ```
    /// use hitmask::{Crowd, Map, Triangle};
    ///
    /// let ramp = Triangle::new(4, [[0.0, -9.0, 0.0], [0.0, 9.0, 0.0], [8.0, 0.0, 2.0]]);
    /// let mut crowd = Crowd::new();
    /// crowd.set_map(Map::default().with_mesh([ramp], 0.5)?);
    /// assert_eq!(crowd.ground([4.0, 0.0], 0.6)?.map(|ground| ground.elevation), Some(1.0));
    /// assert_eq!(crowd.ground([4.0, 0.0], 0.4)?, None);
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Value`] for a position that is out of range, or for NaN.
    pub fn ground(
        &self,
        position: impl Into<[f32; 2]>,
        elevation: f32,
    ) -> Result<Option<Ground>, Error> {
        let position = error::position(position.into())?;
        error::require(!elevation.is_nan(), "elevation", elevation, "a number")?;
        Ok(self.view().walls().ground(position, elevation + self.map().clearance()))
    }

    /// Replaces the contents of `grounds` with the [`ground`](Self::ground) at each `[x, y, elevation]`.
    ///
    /// # Errors
    /// That of `ground` for the first bad point. `grounds` is then empty.
    pub fn grounds(
        &self,
        points: &[[f32; 3]],
        grounds: &mut Vec<Option<Ground>>,
    ) -> Result<(), Error> {
        grounds.clear();
        for &[x, y, elevation] in points {
            let ground = self.ground([x, y], elevation).inspect_err(|_| grounds.clear())?;
            grounds.push(ground);
        }
        Ok(())
    }
}
