//! Whole replays, summed up as rows.

mod absence;
mod formulas;
mod hits;
mod verdicts;
mod wording;

pub use absence::Absence;
pub(crate) use absence::Absences;
pub use formulas::push_without_formulas;
pub use hits::{HitRow, RowKind, hits, hits_and_recording, hits_and_snapshot};
pub use verdicts::{VerdictRun, verdicts};
pub use wording::{blocking_wall, margin};
pub(crate) use wording::{describe_exit, describe_verdict, wall_title};
