//! The public query methods and their result types. All but `columns` and `sight` run the pipeline
//! in `search`.

mod batch;
mod columns;
mod explain;
mod hits;
mod key;
mod mask;
mod sight;
mod sweep;

pub(crate) use batch::AnswerChunk;
pub use batch::Batch;
pub use columns::Columns;
pub use hits::Hits;
pub use key::Key;
pub use mask::Mask;
pub use sight::{Line, Sights, WallHit};
pub use sweep::{Contact, Contacts, Sweep};
