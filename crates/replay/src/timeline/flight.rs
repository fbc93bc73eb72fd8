//! One shape's life: a cast's own, a copy's, or that of a skill which another has started.

use super::geometry::{Path, Transform};
use super::outliner::{OUTLINE_TOLERANCE, Outliner};
use super::track::{self, Waypoint};
use kurbo::{Point, Rect};

pub struct Flight {
    /// An index into the styles.
    pub style: usize,
    pub launch: f64,
    /// The end time, including a chain's hops.
    pub end: f64,
    /// False if its body was gone, or it would have been placed behind a wall. It then has no
    /// outline.
    pub is_launched: bool,
    /// The pose at the launch. The track, the outlines and the footprint are local to it.
    pub transform: Transform,
    /// Never empty.
    pub track: Vec<Waypoint>,
    /// The area that the shape swept.
    pub footprint: Path,
    pub hops: Vec<Hop>,
    pub impacts: Vec<Impact>,
    /// The world bounds of the track, the footprint, the hops and the impacts.
    pub bounds: Rect,
    pub(super) outliner: Outliner,
}

#[derive(Clone, Copy)]
pub struct Hop {
    /// The times of departure and arrival.
    pub span: [f64; 2],
    pub ends: [Point; 2],
}

/// Where a shot met a wall.
#[derive(Clone, Copy)]
pub struct Impact {
    pub time: f64,
    pub point: Point,
    /// The library's id of the wall.
    pub wall: u64,
}

impl Flight {
    pub fn at(&self, time: f64) -> Waypoint {
        track::at(&self.track, time)
    }

    /// From the launch until the shape stops. A chain goes on from there.
    pub fn span(&self) -> [f64; 2] {
        [self.launch, self.at(f64::INFINITY).time]
    }

    pub fn outline(&self, at: &Waypoint) -> Path {
        self.outliner.at(at, OUTLINE_TOLERANCE)
    }

    /// Whether the shape's origin goes anywhere.
    pub fn travels(&self) -> bool {
        self.track.iter().any(|at| at.point != Point::ZERO)
    }
}
