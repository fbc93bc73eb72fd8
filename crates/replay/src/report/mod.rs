//! Whole replays, summed up as rows.

mod hits;
mod verdicts;
mod wording;

pub use hits::{HitRow, RowKind, hits, hits_and_snapshot};
pub use verdicts::{VerdictRun, verdicts};
pub use wording::{blocking_wall, margin};
pub(crate) use wording::{describe_exit, describe_verdict};
