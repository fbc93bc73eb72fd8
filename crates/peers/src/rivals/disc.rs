//! A body as the rivals keep it.

use super::area::{Circle, Region};
use hitmask_scenes::{Body, Point};

/// What the test needs of a body, in a quarter of a cache line.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Disc {
    pub position: Point,
    pub radius: f32,
    pub body: u32,
}

impl Disc {
    #[inline(always)]
    pub fn bounds(&self) -> [Point; 2] {
        Circle { centre: self.position, radius: self.radius }.bounds(0.0)
    }
}

pub fn discs_of(bodies: &[Body]) -> impl Iterator<Item = Disc> {
    (0..).zip(bodies).map(|(number, body)| Disc {
        position: body.position,
        radius: body.radius,
        body: number,
    })
}
