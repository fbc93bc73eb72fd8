//! The state that lasts from one tick to the next.

mod casters;
mod casts;
mod claims;
mod flight;
mod hit_records;
mod shared_sets;
mod timetable;

use super::areas::Areas;
use super::shots::Shots;
use crate::storage::storage;
use crate::time::{Epoch, Nanos};
use crate::{CastHandle, Crowd, Event, Handle};
pub(crate) use casts::{Casts, Entry};
pub(crate) use claims::Claim;
pub(crate) use flight::{CastMut, Flight, Hop, Phase, Precedence, Request, Unresolved};
pub(crate) use hit_records::{HitRecords, Outcome, Record, Records};
pub(crate) use shared_sets::{SharedSet, SharedSets};
pub(crate) use timetable::Timetable;

#[derive(Clone, Default)]
pub(crate) struct State {
    pub casts: Casts,
    pub shared: Shared,
    /// The time of the last tick.
    pub clock: Option<Nanos>,
    pub epoch: Epoch,
    /// The events of a tick whose callback panicked.
    pub unread: Vec<Event>,
}

storage!(State {
    buffers: casts, shared, unread;
    plain: clock, epoch;
});

/// The structures that all casts share. Every live cast is scheduled in one of the first five
/// fields.
#[derive(Clone, Default)]
pub(crate) struct Shared {
    /// The casts that wait for a launch, pulse, hop or end.
    pub timetable: Timetable,
    /// The casts that the caller has started since the last tick.
    pub just_started: Vec<CastHandle>,
    /// The casts whose start time was still in the future at the last tick.
    pub future_starts: Timetable,
    pub areas: Areas,
    pub shots: Shots,
    pub hit_records: HitRecords,
    /// By body slot: the casts with reentry whose hit records have that body inside.
    pub holders: Vec<Records>,
    pub sets: SharedSets,
    pub trackers: Trackers,
}

storage!(Shared {
    buffers: timetable, just_started, future_starts, areas, shots, hit_records, holders, sets, trackers;
});

/// The casts that cache something of a body at each tick. The lists may include ended casts.
#[derive(Clone, Default)]
pub(crate) struct Trackers {
    /// The casts that use their caster's groups.
    pub groups: Vec<CastHandle>,
    /// How many of `groups` were updated when the crowd's count of group changes was `regroupings`.
    pub up_to_date: usize,
    pub regroupings: u64,
    /// The homing shots with `flies_on`, which need their target's last position.
    pub targets: Vec<CastHandle>,
}

storage!(Trackers {
    buffers: groups, targets;
    plain: up_to_date, regroupings;
});

impl Shared {
    #[inline]
    pub fn leaves_out(&self, flight: &Flight, body: Handle) -> bool {
        self.mark_of(flight.request.left_out, body).is_some()
    }

    /// The kind and the time that a body has in a set.
    #[inline]
    pub fn mark_of(&self, set: SharedSet, body: Handle) -> Option<(u32, Nanos)> {
        let record = self.hit_records.get(self.sets.get(set)?, body)?;
        Some((record.body.id as u32, record.time))
    }

    /// Adds a body to a set. The record's id field holds `kind`.
    #[inline]
    pub fn mark(&mut self, set: SharedSet, body: Handle, kind: u32, time: Nanos) {
        if let Some(records) = self.sets.get_mut(set) {
            let body = crate::Hit { handle: body, id: kind.into() };
            self.hit_records
                .set(records, Record { body, outcome: Outcome::Hit, time, squared_distance: 0.0 });
        }
    }

    /// Takes a body out of a set, and returns whether it was there.
    pub fn unmark(&mut self, set: SharedSet, body: Handle) -> bool {
        let was_marked = self.mark_of(set, body).is_some();
        if let Some(records) = self.sets.get_mut(set) {
            self.hit_records.remove(records, body);
        }
        was_marked
    }

    /// Drops the removed bodies from a set, once it has grown enough to pay for that.
    #[inline]
    pub fn forget_removed(&mut self, set: SharedSet, crowd: &Crowd) {
        if let Some(records) = self.sets.get_mut(set).filter(|records| records.have_doubled()) {
            self.hit_records.retain(records, |record| crowd.contains(record.body.handle));
        }
    }
}
