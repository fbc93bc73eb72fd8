//! Still pictures. They bring their own background, so they read the same on light and dark pages.

mod battle;
mod ink;
mod labels;
mod marks;
mod plot;
mod sheet;

pub use battle::battle;
pub use sheet::{SHEET_NOTE, figure, sheet};
