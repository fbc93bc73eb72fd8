//! The library through its public API. One binary, so that it is linked once.

mod chance;
mod control;
mod crowd;
mod flights;
mod golden;
mod masks;
mod model;
mod polygons;
mod pulses;
mod shapes;
mod stage;
mod sweeps;
mod targeting;
#[cfg(feature = "rayon")]
mod threads;
mod ticks;
mod traffic;
