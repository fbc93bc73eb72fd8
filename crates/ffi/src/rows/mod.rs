//! Flat rows with no padding and no pointers, laid out alike on every target.
//!
//! Deriving `Pod` proves that there is no padding. Rows that are read from bytes must be aligned.

mod body;
mod cast;
mod event;
mod shape;
mod wall;

use crate::codes::Given;
use crate::error::{self, Error, Result};
pub use body::{Body, BodyPart, Hit};
use bytemuck::{Pod, Zeroable};
pub use cast::{Cast, Extra};
pub(crate) use cast::{Options, Past};
pub use event::{Event, Flight, Holder, Verdict};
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
    /// Its place, from 0.
    pub index: u32,
    /// A `HitmaskStatus` that says why.
    pub status: u32,
}

/// How a zone stands. 64 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ZoneInfo {
    /// The time of its last tick, or 0.
    pub last_tick_ns: u64,
    /// When a cast next has something to do, or UINT64_MAX for never. While no body or door
    /// changes, ticks before then can be left out.
    pub next_due_ns: u64,
    /// How much of the past it keeps.
    pub history_ns: u64,
    /// How far back a cast can go just now.
    pub max_rewind_ns: u64,
    /// How many bodies it has.
    pub bodies: u32,
    /// How many casts have yet to report their end.
    pub casts: u32,
    /// 0.
    pub reserved: [u32; 6],
}

/// Every time that the library gives out fits.
#[inline]
pub(crate) fn nanos(time: Duration) -> u64 {
    time.as_nanos() as u64
}

/// Refuses flags that the row has no field for.
#[inline(always)]
pub(crate) fn only(flags: u32, fields: &[Given]) -> Result {
    error::known_flags("given", flags, fields.iter().fold(0, |all, &field| all | field as u32))
}

/// An optional field. One that is set without its flag is a mistake, not an absent one.
#[inline(always)]
pub(crate) fn given<T: Default + PartialEq>(
    flags: u32,
    flag: Given,
    name: &str,
    value: T,
) -> Result<Option<T>> {
    if flags & flag as u32 != 0 {
        Ok(Some(value))
    } else if value == T::default() {
        Ok(None)
    } else {
        Err(Error::argument(format_args!("{name} is set, but `given` lacks its flag")))
    }
}

/// An optional field that needs its flag only to be 0.
#[inline(always)]
pub(crate) fn nonzero_or_given<T: Default + PartialEq>(
    flags: u32,
    flag: Given,
    value: T,
) -> Option<T> {
    (flags & flag as u32 != 0 || value != T::default()).then_some(value)
}
