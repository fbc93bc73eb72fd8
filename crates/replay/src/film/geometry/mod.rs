//! The geometry of pictures. It decides what is drawn where, and never who is hit.

mod footprint;
mod path;
mod plane;
mod thinning;

pub use footprint::swept;
pub use path::Path;
pub use plane::{
    Bounds, Frame, Point, between, cross, distance, gap_to_segment, minus, plus, polar, widened,
};
pub use thinning::{thinned, thinned_line};
