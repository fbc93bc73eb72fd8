//! Whole replays, summed up as rows.

mod hits;
mod verdicts;
mod words;

pub use hits::{HitRow, RowKind, hits, hits_and_snapshot};
pub use verdicts::{Stretch, verdicts};
pub use words::{hidden_by, margin, verdict_in_words};
