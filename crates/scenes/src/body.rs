//! A body of a scene.

use crate::Point;

/// A disc that can be hit. Frames name a body by its number: its index in the crowd's list.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// What a hit reports. Unique, and unrelated to the body's number or position.
    pub id: u64,
    /// The centre.
    pub position: Point,
    /// The radius.
    pub radius: f32,
    /// The height above the plane.
    pub elevation: f32,
    /// One bit for each layer that the body is in. A plain scene has one layer a body.
    pub layers: u64,
    /// Its guild, in a zone with [`Parties`](crate::Parties); else 0, which is none.
    pub guild: u32,
    /// Its party, in such a zone; else 0.
    pub party: u32,
    /// Its health, which is never negative.
    pub health: f32,
}

/// The id of the body that spawns after `births` others. Both steps are invertible, so no two
/// bodies share an id.
pub(crate) fn id_of_birth(births: u64) -> u64 {
    let spread = (births + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread ^ (spread >> 32)
}
