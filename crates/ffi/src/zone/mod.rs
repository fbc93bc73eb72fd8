//! One zone: its bodies, its doors and its casts in flight.

mod bodies;
mod extras;
mod flights;
mod queries;
mod walls;

use crate::codes::Restore;
use crate::error::{self, Error, Result};
use crate::rows::{ZoneInfo, nanos};
use crate::{Map, Results, Skills};
pub(crate) use extras::Extras;
use hitmask::{Crowd, Flights, Handle, Snapshot, limits};
use std::time::Duration;

/// Bodies, doors, history and casts in flight.
pub struct Zone {
    skills: Skills,
    crowd: Crowd,
    flights: Flights,
    last_tick_ns: u64,
    // Scratch.
    handles: Vec<Handle>,
    events: Vec<hitmask::Event>,
    extras: Extras,
}

impl Zone {
    /// An empty zone that casts these skills, as they are at the time of each call.
    pub fn new(skills: &Skills) -> Self {
        let (crowd, flights, last_tick_ns, handles, events, extras) = Default::default();
        Self { skills: skills.clone(), crowd, flights, last_tick_ns, handles, events, extras }
    }

    /// How it stands.
    pub fn info(&self) -> ZoneInfo {
        ZoneInfo {
            last_tick_ns: self.last_tick_ns,
            next_due_ns: self.flights.next_due().map_or(u64::MAX, nanos),
            history_ns: nanos(self.crowd.history()),
            max_rewind_ns: nanos(self.crowd.real_lag(Duration::MAX)),
            bodies: self.crowd.len() as u32,
            casts: self.flights.len() as u32,
            reserved: [0; _],
        }
    }

    /// Keeps so much of the past, for rewound casts.
    pub fn keep_history(&mut self, length_ns: u64) -> Result {
        Ok(self.crowd.keep_history(Duration::from_nanos(length_ns))?)
    }

    /// Fills [`Results::bytes`] with a snapshot.
    pub fn save(&self, results: &mut Results) -> Result {
        results.bytes.clear();
        let table = self.skills.read()?;
        // A cast keeps the skill that it started with, which a reload may have replaced.
        let in_flight = self.flights.skills();
        let in_flight =
            in_flight.filter_map(|skill| Some((table.get(skill.number()).ok()?.name(), skill)));
        let named = table.named().chain(in_flight);
        results.bytes = Snapshot::save(&self.crowd, &self.flights, named, &[])?;
        Ok(())
    }

    /// The zone of a snapshot. `flags` are those of [`Restore`].
    pub fn restore(
        skills: &Skills,
        map: &Map,
        bytes: &[u8],
        flags: u32,
        now_ns: u64,
    ) -> Result<Self> {
        error::known_flags("flags", flags, 2 * Restore::AllowOtherMap as u32 - 1)?;
        let has = |flag: Restore| flags & flag as u32 != 0;
        let mut snapshot = Snapshot::read(bytes)?;
        let mut last_tick_ns = snapshot.last_tick().map_or(0, nanos);
        if has(Restore::NewClock) {
            (snapshot, last_tick_ns) = (snapshot.resume_at(Duration::from_nanos(now_ns)), now_ns);
        } else if now_ns != 0 {
            return Err(Error::argument("now_ns is set, but the flag for a new clock is not"));
        }
        if has(Restore::CancelChangedSkills) {
            snapshot = snapshot.cancel_changed_skills();
        }
        if has(Restore::AllowOtherMap) {
            snapshot = snapshot.allow_other_map();
        }
        let (crowd, flights) = snapshot.restore(&map.0, skills.read()?.named())?;
        Ok(Self { crowd, flights, last_tick_ns, ..Self::new(skills) })
    }
}

/// A number that is no handle becomes one that nobody has, so the library refuses both alike.
#[inline]
fn handle(bits: u64) -> Handle {
    // The last slot, in a generation that is never given out.
    let nobody =
        Handle::from_bits(limits::BODIES as u64 - 1).expect("the slot is within the limit");
    Handle::from_bits(bits).unwrap_or(nobody)
}

/// The library would answer for the present, or in a debug build panic.
#[inline]
fn need_history(crowd: &Crowd) -> Result {
    if crowd.history().is_zero() { Err(Error::no_history()) } else { Ok(()) }
}

/// The body in a field that may be 0.
#[inline]
fn optional_body(crowd: &Crowd, field: &str, bits: u64) -> Result<Option<Handle>> {
    match (bits, handle(bits)) {
        (0, _) => Ok(None),
        (_, body) if crowd.contains(body) => Ok(Some(body)),
        _ => Err(Error::new(
            crate::codes::Status::NoSuchBody,
            format_args!("{field} was removed, or belongs to another zone"),
        )),
    }
}
