//! The geometry of pictures. It decides what is drawn where, and never who is hit.

mod footprint;
mod outline;
mod path;
mod plane;

pub use footprint::{swept, widened};
pub use outline::{Figure, Front};
pub use path::Path;
pub use plane::{
    Bounds, Frame, Point, between, cross, distance, minus, nearest_on_segment, plus, polar,
};
