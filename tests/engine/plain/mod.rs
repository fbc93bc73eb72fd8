//! What the library should answer, worked out slowly, and with none of its code.

pub mod figure;
pub mod priorities;
pub mod sight;
pub mod wish;

use figure::{Point, turned};
use hitmask::{Body, Crowd, Handle};

/// A body at one moment.
#[derive(Clone, Debug)]
pub struct Actor {
    pub handle: Handle,
    pub body: Body,
    /// In its own frame.
    pub parts: Vec<[f32; 3]>,
    /// The facing that its parts are walking from, and how much of that walk is left.
    pub turning: (f32, f64),
}

impl Actor {
    pub fn insert(crowd: &mut Crowd, body: Body, parts: Vec<[f32; 3]>) -> Self {
        let handle = crowd.insert(body).unwrap();
        crowd.set_parts(handle, &parts).unwrap();
        Self { handle, body, parts, turning: (0.0, 0.0) }
    }

    pub fn centre(&self) -> Point {
        self.body.position.map(f64::from)
    }

    /// Its own disc, and then those of its parts.
    pub fn discs(&self) -> impl Iterator<Item = (Point, f64)> {
        let (centre, (from_deg, left)) = (self.centre(), self.turning);
        let parts = self.parts.iter().map(move |&[forward, side, radius]| {
            let [from, to] = [from_deg, self.body.facing_deg]
                .map(|degrees| turned([forward.into(), side.into()], degrees.into()));
            ([0, 1].map(|i| centre[i] + to[i] + (from[i] - to[i]) * left), radius.into())
        });
        [(centre, self.body.radius.into())].into_iter().chain(parts)
    }
}
