//! The ways to ask, and the forms of their answers. All but `columns` are fronts of one search.

mod batch;
mod columns;
mod explain;
mod hits;
mod key;
mod mask;
mod sweep;

pub use batch::Batch;
pub use columns::Columns;
pub(crate) use explain::outside;
pub use hits::Hits;
pub use key::Key;
pub use mask::Mask;
pub use sweep::{Contact, Contacts, Sweep};
