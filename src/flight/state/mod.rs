//! The state that lasts from one tick to the next.

mod casters;
mod casts;
mod flight;
mod hit_records;
mod shared_sets;
mod timetable;

use super::areas::Areas;
use super::shots::Shots;
use crate::time::{Epoch, Nanos};
use crate::{CastHandle, Crowd, Event, Handle};
pub(crate) use casts::{Casts, Entry};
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

impl Shared {
    /// Whether a cast must skip a body, because the caller left it out or another copy has hit it.
    #[inline]
    pub fn excludes(&self, flight: &Flight, body: Handle) -> bool {
        self.leaves_out(flight, body) || self.is_claimed(flight, body)
    }

    #[inline]
    pub fn leaves_out(&self, flight: &Flight, body: Handle) -> bool {
        self.sets
            .get(flight.request.left_out)
            .is_some_and(|set| self.hit_records.get(set, body).is_some())
    }

    #[inline]
    pub fn is_claimed(&self, flight: &Flight, body: Handle) -> bool {
        let claim = self.sets.get(flight.claims).and_then(|set| self.hit_records.get(set, body));
        claim.is_some_and(|claim| claim.body.id != u64::from(flight.copy))
    }

    /// Notes that a copy has hit a body, if the copies share their hits.
    #[inline]
    pub fn claim(&mut self, flight: &Flight, body: Handle, crowd: &Crowd) {
        self.mark(flight.claims, body, flight.copy);
        if let Some(claims) =
            self.sets.get_mut(flight.claims).filter(|claims| claims.have_doubled())
        {
            self.hit_records.retain(claims, |claim| crowd.contains(claim.body.handle));
        }
    }

    /// Adds a body to a shared set. The record's id field holds `copy`, the copy that claimed it.
    #[inline]
    pub fn mark(&mut self, set: SharedSet, body: Handle, copy: u32) {
        if let Some(records) = self.sets.get_mut(set) {
            let body = crate::Hit { handle: body, id: copy.into() };
            self.hit_records.set(
                records,
                Record { body, outcome: Outcome::Hit, time: 0, squared_distance: 0.0 },
            );
        }
    }
}
