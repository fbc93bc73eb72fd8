//! Where each copy of a cast stands, and how it is turned.

use super::state::CastMut;
use crate::geometry::plane::{turned, unit_vector};
use crate::hash::scramble;

/// What a random number is drawn for.
#[derive(Clone, Copy)]
enum Draw {
    Distance = 1,
    Bearing,
    Turn,
}

impl CastMut<'_> {
    /// The most that this copy is moved from the cast's position.
    #[inline]
    pub fn copy_offset(&self) -> f64 {
        let copies = &self.skill.copies;
        f64::from(copies.forward.abs()) * f64::from(self.copy) + f64::from(copies.scatter)
    }

    /// `point` moved by this copy's offset, in a frame with this facing.
    #[inline]
    pub fn with_copy_offset(&self, point: [f32; 2], facing: [f64; 2]) -> [f32; 2] {
        if self.copy_offset() == 0.0 {
            return point;
        }
        let copies = &self.skill.copies;
        let mut step = [f64::from(copies.forward) * f64::from(self.copy), 0.0];
        if copies.scatter > 0.0 {
            // The square root spreads the points evenly over the disc.
            let distance = f64::from(copies.scatter) * self.random(Draw::Distance).sqrt();
            let bearing = unit_vector(360.0 * self.random(Draw::Bearing));
            step = [0, 1].map(|axis| step[axis] + distance * bearing[axis]);
        }
        let step = turned(step, facing);
        [0, 1].map(|axis| (f64::from(point[axis]) + step[axis]) as f32)
    }

    /// `facing` rotated by this copy's angle.
    #[inline]
    pub(super) fn turned_as_copy(&self, facing: [f64; 2]) -> [f64; 2] {
        let copies = &self.skill.copies;
        let mut degrees =
            f64::from(copies.first_deg) + f64::from(copies.turn_deg) * f64::from(self.copy);
        if copies.spread_deg > 0.0 {
            degrees += f64::from(copies.spread_deg) * (self.random(Draw::Turn) - 0.5);
        }
        if degrees == 0.0 { facing } else { turned(facing, unit_vector(degrees)) }
    }

    /// A number from 0 to 1, fixed by this copy's seed.
    fn random(&self, draw: Draw) -> f64 {
        let bits = scramble(scramble(self.request.filters.seed).wrapping_sub(draw as u64));
        (bits >> 11) as f64 / (1_u64 << 53) as f64
    }
}
