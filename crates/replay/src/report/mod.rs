//! Whole replays, summed up as rows.

mod hits;
mod verdicts;

pub use hits::{HitRow, hits};
pub use verdicts::{Stretch, margin, verdicts};
