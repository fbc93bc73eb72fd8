//! How a shape changes size along a leg.

use crate::{Error, Shape, error};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SizeChange {
    /// The shape keeps its size.
    Rigid,
    /// A circle, whose radius goes from the first value to the second.
    Widening([f32; 2]),
    /// The wave front of a circle, ring or sector, whose radius goes from the first value to the
    /// second.
    Front([f32; 2]),
}

impl SizeChange {
    pub fn widening(shape: &Shape, end_radius: f32) -> Result<Self, Error> {
        let not_round = Error::Conflict { name: "end_radius", needs: "a circle" };
        let radius = shape.circle_radius().ok_or(not_round)?;
        Ok(Self::Widening([radius, error::size("end_radius", end_radius)?]))
    }

    pub fn contracting(shape: &Shape) -> Result<Self, Error> {
        let not_round = Error::Conflict { name: "contract", needs: "a circle, ring or sector" };
        shape.radii().map(|[inner, outer]| Self::Front([outer, inner])).ok_or(not_round)
    }

    /// The radius of a disc or front after `fraction` of the motion.
    pub fn radius(self, fraction: f64) -> Option<f32> {
        let (Self::Widening([from, to]) | Self::Front([from, to])) = self else { return None };
        Some(from + (to - from) * fraction as f32)
    }

    /// The part of this change between two fractions of the motion.
    pub fn between(self, fractions: [f64; 2]) -> Self {
        let radii = fractions.map(|fraction| self.radius(fraction).unwrap_or(0.0));
        match self {
            Self::Rigid => self,
            Self::Widening(_) => Self::Widening(radii),
            Self::Front(_) => Self::Front(radii),
        }
    }

    /// The rest of a widening, from `fraction` of the motion on.
    pub fn rest_from(self, fraction: f64) -> Self {
        match (self, self.radius(fraction)) {
            (Self::Widening([_, end]), Some(radius)) => Self::Widening([radius, end]),
            _ => self,
        }
    }

    pub fn expanding(shape: &Shape) -> Result<Self, Error> {
        let not_round = Error::Conflict { name: "expand", needs: "a circle, ring or sector" };
        shape.radii().map(Self::Front).ok_or(not_round)
    }
}
