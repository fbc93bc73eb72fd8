//! The library through its public API. One binary, so that it is linked once.

mod areas;
mod chains;
mod chance;
mod composed;
mod control;
mod crowd;
mod defaults;
mod families;
mod flights;
mod floors;
mod golden;
mod locating;
mod masks;
mod model;
mod motions;
mod plain;
mod polygons;
mod priorities;
mod pulses;
mod refusals;
mod repeats;
mod rewind;
mod rules;
mod serving;
mod shapes;
mod sight;
mod stage;
mod sweeps;
mod targeting;
#[cfg(feature = "rayon")]
mod threads;
mod ticks;
mod traffic;
mod triangles;
mod walls;
