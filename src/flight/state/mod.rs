//! What lasts from one tick to the next.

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

/// What all casts share. Each cast that has not ended waits in one of the first five.
#[derive(Clone, Default)]
pub(crate) struct Shared {
    pub timetable: Timetable,
    /// The casts that the caller has started since the last tick.
    pub fresh: Vec<CastHandle>,
    /// Those whose own time lay beyond it.
    pub starts: Timetable,
    pub areas: Areas,
    pub shots: Shots,
    pub hit_records: HitRecords,
    /// By the slot of a body: the casts with reentry that have it among their records.
    pub holders: Vec<Records>,
    pub sets: SharedSets,
    pub trackers: Trackers,
}

/// The casts that must note something of a body while it is there. Some may have ended.
#[derive(Clone, Default)]
pub(crate) struct Trackers {
    /// For their casters' groups. So many of them have noted those as of so many regroupings.
    pub groups: Vec<CastHandle>,
    pub noted: (usize, u64),
    /// Shots that fly on, for where their targets stand.
    pub targets: Vec<CastHandle>,
}

impl Shared {
    /// Whether the caller, or a fellow copy's hit, has put a body out of a cast's reach.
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

    /// Adds a body to a set, with a number in place of its id.
    #[inline]
    pub fn mark(&mut self, set: SharedSet, body: Handle, number: u32) {
        if let Some(records) = self.sets.get_mut(set) {
            let body = crate::Hit { handle: body, id: number.into() };
            self.hit_records.set(
                records,
                Record { body, outcome: Outcome::Hit, time: 0, squared_distance: 0.0 },
            );
        }
    }
}
