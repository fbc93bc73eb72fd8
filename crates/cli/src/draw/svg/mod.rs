//! Still pictures. They bring their own background, so they read the same on light and dark pages.

mod battle;
mod bodies;
mod flights;
mod labels;
mod legend;
mod marks;
mod mesh;
mod plot;
mod primitives;
mod sheet;
mod walls;

pub use battle::battle;
pub use sheet::{SHEET_NOTE, preview_image, sheet};
