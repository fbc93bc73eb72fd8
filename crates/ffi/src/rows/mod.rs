//! Flat rows with no padding and no pointers, laid out alike on every target.
//!
//! Deriving `Pod` proves that there is no padding. Rows that are read from bytes must be aligned.

mod body;
mod cast;
mod event;
mod ground;
mod shape;
mod wall;

pub use body::{Body, BodyPart, Hit};
use bytemuck::{Pod, Zeroable};
pub use cast::{Cast, Extra};
pub(crate) use cast::{CastOptions, Rewind};
pub use event::{Event, Flight, Holder, Verdict};
pub use ground::{Ground, Point3};
pub use shape::{ShapePart, Targeting};
use std::time::Duration;
pub use wall::{Line, Wall, WallHit};

/// A point in the plane. 8 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Point {
    /// Along the first axis.
    pub x: f32,
    /// Along the second.
    pub y: f32,
}

/// A row of a batch that was skipped. 8 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BadRow {
    /// The row's index, from 0.
    pub index: u32,
    /// A `HitmaskStatus` that says why.
    pub status: u32,
}

/// A zone's times and counts. 64 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ZoneInfo {
    /// The time of its last tick, or 0.
    pub last_tick_ns: u64,
    /// When a cast next has something to do, or UINT64_MAX for never. While no body or door
    /// changes, ticks before then can be left out.
    pub next_due_ns: u64,
    /// How much history the zone keeps.
    pub history_ns: u64,
    /// How far back a cast can go just now.
    pub max_rewind_ns: u64,
    /// How many bodies the zone has.
    pub bodies: u32,
    /// How many casts have yet to report their end.
    pub casts: u32,
    /// Always 0.
    pub reserved: [u32; 6],
}

/// A zone's size and its work in the last tick, for a server's metrics. 64 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Counters {
    /// How many bodies the zone has.
    pub bodies: u64,
    /// How many casts are in flight.
    pub casts: u64,
    /// The shapes that were tested: the queries since the tick before, the shots in flight, the
    /// pulses and hops, each step of a turn, and the areas that somebody may have entered or left.
    pub tests: u64,
    /// The events of the last tick.
    pub events: u64,
    /// The memory of the zone's state and of its recording, without scratch, skills and the map.
    pub bytes: u64,
    /// Always 0.
    pub reserved: [u32; 6],
}

/// The cast to `u64` loses nothing: every time that the library gives out fits.
#[inline]
pub(crate) fn nanos(time: Duration) -> u64 {
    time.as_nanos() as u64
}
