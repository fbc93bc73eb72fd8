//! The peers: another crate's index for each class of bodies, used as well as we know how.

pub mod box2d;
pub mod flat_spatial;
mod index;
pub mod kiddo;
pub mod packed;
pub mod parry;
mod per_class;
pub mod rstar;
pub mod sprk;
pub mod static_aabb;

pub use index::Index;
pub use per_class::Peer;
