//! What lasts from one tick to the next.

mod casts;
mod memory;
mod moving;
mod timetable;

use crate::time::Nanos;
pub(super) use casts::{Active, Casts, Flight, Phase};
pub(super) use memory::{Memory, Outcome, Record, Records};
pub(super) use moving::{Cruiser, MovingCasts};
pub(super) use timetable::{EveryTick, Timetable};

#[derive(Clone, Default)]
pub(super) struct State {
    pub casts: Casts,
    pub shared: Shared,
    /// The time of the last tick.
    pub clock: Option<Nanos>,
}

/// What all casts share. Each cast that has not ended waits in one of the first three.
#[derive(Clone, Default)]
pub(super) struct Shared {
    pub timetable: Timetable,
    /// Still shapes that wait for the next tick, whenever that comes.
    pub every_tick: Vec<EveryTick>,
    pub moving: MovingCasts,
    pub memory: Memory,
}
