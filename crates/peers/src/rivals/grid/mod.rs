//! `scalar_grid`: two uniform grids, as a good engineer would write them for a map of known size.

mod bucketed;
mod layout;
mod sorted;

pub use bucketed::BucketedGrid;
pub use layout::GridLayout;
pub use sorted::SortedGrid;
