//! A body of a planned zone.

use hitmask::Body;
use hitmask_replay::input::Parts;

/// A body with its parts, which the library keeps apart from it.
#[derive(Clone)]
pub struct ZoneBody {
    pub body: Body,
    pub parts: Option<Parts>,
}

impl From<Body> for ZoneBody {
    fn from(body: Body) -> Self {
        Self { body, parts: None }
    }
}

impl ZoneBody {
    /// The fields that a simulation needs to move the body and to cast from it.
    pub fn simulated(&self) -> hitmask_scenes::Body {
        let Body { id, position, radius, elevation, layers, .. } = self.body;
        let layers = layers.bits();
        hitmask_scenes::Body { id, position, radius, elevation, layers, ..Default::default() }
    }
}
