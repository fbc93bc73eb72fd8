//! One zone: its bodies, its doors and its casts in flight.

mod bodies;
mod flights;
mod queries;
mod walls;

use crate::codes::{Restore, Status};
use crate::error::{Error, Result};
use crate::extras::Extras;
use crate::rows::{Counters, ZoneInfo, nanos};
use crate::skills::Table;
use crate::{Map, Results, Skills, check};
pub use bodies::Bodies;
use hitmask::{Handle, Snapshot};
use std::time::Duration;

/// Bodies, doors, history and casts in flight.
pub struct Zone {
    skills: Skills,
    zone: hitmask::Zone,
    // Scratch.
    handles: Vec<Handle>,
    events: Vec<hitmask::Event>,
    extras: Extras,
}

impl Zone {
    /// An empty zone that casts these skills, as they are at the time of each call.
    pub fn new(skills: &Skills) -> Self {
        Self::around(skills, hitmask::Zone::default())
    }

    fn around(skills: &Skills, zone: hitmask::Zone) -> Self {
        Self {
            skills: skills.clone(),
            zone,
            handles: Vec::new(),
            events: Vec::new(),
            extras: Extras::default(),
        }
    }

    /// Takes the skills that were loaded since the last call that changed the zone's casts.
    #[inline]
    fn follow_reload(zone: &mut hitmask::Zone, table: &Table) {
        if !zone.skills().is_same(&table.set) {
            zone.reload(table.set.clone());
        }
    }

    /// The zone's times and counts.
    pub fn info(&self) -> ZoneInfo {
        let (crowd, flights) = (self.zone.crowd(), self.zone.flights());
        ZoneInfo {
            last_tick_ns: nanos(self.zone.now()),
            next_due_ns: flights.next_due().map_or(u64::MAX, nanos),
            history_ns: nanos(crowd.history()),
            max_rewind_ns: nanos(crowd.real_lag(Duration::MAX)),
            bodies: crowd.len() as u32,
            casts: flights.len() as u32,
            reserved: [0; _],
        }
    }

    /// The zone's size, and its work in the last tick.
    pub fn counters(&self) -> Counters {
        let hitmask::Counters { bodies, casts, tests, events, bytes, .. } = self.zone.counters();
        let [bodies, casts, tests, events, bytes] =
            [bodies, casts, tests, events, bytes].map(|it| it as u64);
        Counters { bodies, casts, tests, events, bytes, reserved: [0; _] }
    }

    /// Sets how much history is kept for rewound casts.
    pub fn keep_history(&mut self, length_ns: u64) -> Result {
        Ok(self.zone.keep_history(Duration::from_nanos(length_ns))?)
    }

    /// Becomes a copy of `source`, with its handles.
    pub fn copy_from(&mut self, source: &Self) {
        self.skills.clone_from(&source.skills);
        self.zone.clone_from(&source.zone);
    }

    /// Sets how much of its life the zone keeps for [`recording`](Self::recording).
    pub fn record(&mut self, length_ns: u64) -> Result {
        Self::follow_reload(&mut self.zone, &*self.skills.read()?);
        self.zone.record(Duration::from_nanos(length_ns));
        Ok(())
    }

    /// A copy of what the zone has recorded.
    pub fn recording(&self) -> Result<Recording> {
        self.zone
            .recording()
            .map(Recording)
            .ok_or_else(|| Error::new(Status::Conflict, "the zone keeps no recording"))
    }

    /// Fills [`Results::bytes`] with a snapshot.
    pub fn save(&self, results: &mut Results) -> Result {
        results.bytes.clear();
        results.bytes = self.zone.save(&[])?;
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

        if has(Restore::NewClock) {
            snapshot = snapshot.resume_at(Duration::from_nanos(now_ns));
        } else if now_ns != 0 {
            return Err(Error::argument("now_ns is set, but the flag for a new clock is not"));
        }
        if has(Restore::CancelChangedSkills) {
            snapshot = snapshot.cancel_changed_skills();
        }
        if has(Restore::AllowOtherMap) {
            snapshot = snapshot.allow_other_map();
        }
        Ok(Self::around(
            skills,
            hitmask::Zone::restore(&snapshot, skills.read()?.set.clone(), &map.0)?,
        ))
    }
}

/// What a zone has recorded. It borrows nothing, so any thread may turn it into bytes.
#[derive(Clone, Debug)]
pub struct Recording(hitmask::Recording);

impl Recording {
    /// Fills [`Results::bytes`].
    pub fn to_bytes(&self, results: &mut Results) {
        results.bytes = self.0.to_bytes(&[]);
    }
}
