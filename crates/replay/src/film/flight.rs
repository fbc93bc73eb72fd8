//! One shape's life: a cast's own, a copy's, or that of a skill which another has started.

use super::figure::{FINE, Figure};
use super::geometry::{Bounds, Frame, Path, Point};
use super::track::{self, Waypoint};

pub struct Flight {
    /// An index into the looks.
    pub look: usize,
    pub launch: f64,
    /// After its last hop.
    pub end: f64,
    /// If not, it has no outline: its body was gone, or it would have been placed behind a wall.
    pub is_launched: bool,
    /// How it stood at its launch. The track, the outlines and the footprint are in this frame.
    pub frame: Frame,
    /// Not empty.
    pub track: Vec<Waypoint>,
    /// All the ground that the shape covered.
    pub footprint: Path,
    pub hops: Vec<Hop>,
    pub impacts: Vec<Impact>,
    /// Around all of the above, in the world.
    pub bounds: Bounds,
    pub(super) figure: Figure,
}

#[derive(Clone, Copy)]
pub struct Hop {
    /// When it leaves, and when it lands.
    pub span: [f64; 2],
    pub ends: [Point; 2],
}

/// Where a shot met a wall.
#[derive(Clone, Copy)]
pub struct Impact {
    pub time: f64,
    pub point: Point,
    /// The library's id.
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
        self.figure.at(at, FINE)
    }

    /// Whether the shape's origin goes anywhere.
    pub fn travels(&self) -> bool {
        self.track.iter().any(|at| at.point != [0.0; 2])
    }
}
