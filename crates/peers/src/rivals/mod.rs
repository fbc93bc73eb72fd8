//! The engines that hitmask is compared with. In the tick scenes they differ only in their `Store`,
//! which finds the candidates; the test and everything after it is the same for all: `plain` in a
//! plain scene, and `real_zone` in a real zone.

mod area;
mod arithmetic;
mod attributes;
mod changes;
mod collect;
mod disc;
mod floors;
mod grid;
mod hit_list;
mod lagged;
mod lasting_areas;
mod members;
mod naive;
mod peer;
mod plain;
mod polygon;
mod projectiles;
mod read_only;
mod real_zone;
mod sight;
mod store;
mod sweep;
mod template;
mod variants;

pub use floors::enter as enter_floors;
pub use naive::NaiveScan;
pub use read_only::ReadOnly;
pub use sight::enter as enter_sight;
pub use variants::{enter, untuned_grid};
