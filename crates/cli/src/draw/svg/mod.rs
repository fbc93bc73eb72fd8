//! Still pictures. They bring their own background, so they read the same on light and dark pages.

mod battle;
mod bodies;
mod flights;
mod ink;
mod labels;
mod legend;
mod marks;
mod plot;
mod sheet;
mod walls;

pub use battle::battle;
pub use sheet::{SHEET_NOTE, figure, sheet};
