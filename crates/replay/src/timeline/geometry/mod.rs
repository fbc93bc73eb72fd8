//! The geometry of pictures, on top of `kurbo`. It decides what is drawn where, never who is hit.

mod path;
mod plane;
mod simplify;
mod slice;
mod sweep;

pub use path::Path;
pub use plane::{
    Transform, bounding_box, contains, distance_to_rect, distance_to_segment, midpoint, to_point,
};
pub use simplify::douglas_peucker;
pub use slice::{cut, outline_between};
pub use sweep::swept;
