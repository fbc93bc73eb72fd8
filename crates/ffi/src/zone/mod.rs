//! One zone: its bodies, its doors and its casts in flight.

mod bodies;
mod flights;
mod queries;
mod walls;

use crate::codes::Restore;
use crate::error::{Error, Result};
use crate::extras::Extras;
use crate::rows::{ZoneInfo, nanos};
use crate::{Map, Results, Skills, check};
use hitmask::{Crowd, Flights, Handle, Snapshot};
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
        Self {
            skills: skills.clone(),
            crowd: Crowd::default(),
            flights: Flights::default(),
            last_tick_ns: 0,
            handles: Vec::new(),
            events: Vec::new(),
            extras: Extras::default(),
        }
    }

    /// The zone's times and counts.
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

    /// Sets how much history is kept for rewound casts.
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
        check::known_flags("flags", flags, 2 * Restore::AllowOtherMap as u32 - 1)?;
        let has = |flag: Restore| flags & flag as u32 != 0;
        let mut snapshot = Snapshot::read(bytes)?;
        let mut last_tick_ns = snapshot.last_tick().map_or(0, nanos);
        if has(Restore::NewClock) {
            snapshot = snapshot.resume_at(Duration::from_nanos(now_ns));
            last_tick_ns = now_ns;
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

/// Refuses a rewind without a history. The library would answer for the present, or panic in a
/// debug build.
#[inline]
fn require_history(crowd: &Crowd) -> Result {
    if crowd.history().is_zero() { Err(Error::no_history()) } else { Ok(()) }
}
