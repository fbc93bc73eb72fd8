//! When a moving shape first touches a disc that stands or walks. A motion is a row of legs, and
//! nothing here knows which.

pub(crate) mod dash;
mod leg;

use super::Shape;
use crate::{Error, error};
pub(crate) use leg::{Leg, Sweeper, Walkers};

/// How a shape changes along a leg.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Course {
    /// It keeps its size.
    Rigid,
    /// A circle, whose radius goes from the first value to the second.
    Widening([f32; 2]),
    /// The front of a circle, ring or sector, likewise.
    Front([f32; 2]),
}

impl Course {
    pub fn widening(shape: &Shape, end_radius: f32) -> Result<Self, Error> {
        let not_round = Error::Conflict { name: "end_radius", needs: "a circle" };
        let radius = shape.circle_radius().ok_or(not_round)?;
        Ok(Self::Widening([radius, error::size("end_radius", end_radius)?]))
    }

    pub fn expanding(shape: &Shape) -> Result<Self, Error> {
        let not_round = Error::Conflict { name: "expand", needs: "a circle, ring or sector" };
        shape.radii().map(Self::Front).ok_or(not_round)
    }
}
