//! `scalar_grid`: two uniform grids, as a good engineer would write them for a map of known size.

mod bucketed;
mod lattice;
mod sorted;

pub use bucketed::BucketedGrid;
pub use lattice::Lattice;
pub use sorted::SortedGrid;
