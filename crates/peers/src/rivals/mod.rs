//! The engines that hitmask is held against. In the tick scenes they differ only in their
//! `Store`, which finds the candidates; the test and everything after it is the same for all.

mod area;
mod arithmetic;
mod collect;
mod disc;
mod grid;
mod naive;
mod peer;
mod polygon;
mod read_only;
mod rival;
mod store;
mod sweep;
mod template;
mod variants;

pub use naive::NaiveScan;
pub use read_only::ReadOnly;
pub use variants::{enter, untuned_grid};
