//! The casts in flight, and the timetable on which they wait.

use super::cast::CastHandle;
use super::memory::Records;
use super::path::Path;
use super::skill::{Motion, Route};
use super::time::Nanos;
use crate::crowd::reserve_generations;
use crate::lanes::Lanes;
use crate::pose::Placement;
use crate::query::{Query, Rules};
use crate::{Crowd, Ending, Error, Handle, Skill, error, limits};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Debug)]
pub(super) struct Flight {
    pub handle: CastHandle,
    /// Rises from one start to the next, and orders events of the same time.
    pub serial: u64,
    pub phase: Phase,
    pub skill: Skill,
    pub placement: Placement,
    /// Its `max_targets` counts down.
    pub rules: Rules,
    pub launch: Nanos,
    pub target: Option<Handle>,
    pub owner: Option<Handle>,
    pub tag: u64,
    pub records: Records,
    /// The bodies whose misses are explained.
    pub watched: Vec<Handle>,
    /// The time of its entry in a timetable; others there are out of date.
    pub due: Option<Nanos>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Phase {
    /// A still shape, due for a test. `interval` is the number of the one that follows it.
    Testing {
        interval: usize,
    },
    /// A still shape whose tests are over, but not its duration.
    Expiring,
    /// A locked shot before its launch.
    Aiming,
    /// A locked shot on its way to where the target stood.
    Landing {
        to: [f32; 2],
    },
    /// A moving shape before its launch.
    Winding(Path),
    Flying(Path),
    /// A chain, due for jump number `hop` from a body last seen `at`.
    Hopping {
        from: Handle,
        at: [f32; 2],
        hop: u32,
        reason: Ending,
    },
    /// Only the last events are left to report.
    Closing {
        at: [f32; 2],
        reason: Ending,
    },
    Ended,
}

impl Flight {
    pub fn query(&self) -> Query<'_> {
        Query {
            shape: &self.skill.0.shape,
            placement: self.placement,
            rules: self.rules,
            except: &[],
        }
    }

    #[inline(always)]
    pub fn route(&self) -> &Route {
        match &self.skill.0.motion {
            Motion::Moving { route, .. } => route,
            _ => &Route::InPlace,
        }
    }

    /// Moves an attached cast to its owner, unless that is gone.
    #[must_use]
    pub fn follow_owner(&mut self, crowd: &Crowd) -> bool {
        let Some(owner) = self.owner else { return true };
        let Some(body) = crowd.get(owner) else { return false };
        self.placement =
            Placement { elevation: body.elevation, ..self.placement.moved_to(body.position) };
        true
    }

    /// Where the cast is at a time that it has been worked off to.
    pub fn position(&self, time: Nanos) -> [f32; 2] {
        let origin = self.placement.position();
        match self.phase {
            Phase::Flying(path) => self.placement.in_world(path.point(self.route(), time)),
            Phase::Hopping { at, .. } | Phase::Closing { at, .. } => at,
            Phase::Landing { to } => {
                let lasts = self.due.unwrap_or(time).saturating_sub(self.launch).max(1);
                let share = (time.saturating_sub(self.launch) as f64 / lasts as f64) as f32;
                [0, 1].map(|axis| origin[axis] + (to[axis] - origin[axis]) * share)
            }
            _ => origin,
        }
    }
}

/// The flights, by slot.
#[derive(Clone, Default)]
pub(super) struct Roster {
    flights: Vec<Option<Flight>>,
    vacant: Vec<u32>,
    serials: Serials,
}

/// Reserved in bulk, so that zones on different threads seldom meet at the counter.
#[derive(Default)]
struct Serials(std::ops::Range<u64>);

/// A clone reserves its own, or its next cast would have the handle of another.
impl Clone for Serials {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Serials {
    #[inline]
    fn take(&mut self) -> u64 {
        const BULK: u64 = 256;
        self.0.next().unwrap_or_else(|| {
            let first = reserve_generations(BULK as usize);
            self.0 = first + 1..first + BULK;
            first
        })
    }
}

impl Roster {
    pub fn len(&self) -> usize {
        self.flights.len() - self.vacant.len()
    }

    #[inline(always)]
    pub fn get(&self, cast: CastHandle) -> Option<&Flight> {
        self.flights.get(cast.0.slot())?.as_ref().filter(|flight| flight.handle == cast)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, cast: CastHandle) -> Option<&mut Flight> {
        self.flights.get_mut(cast.0.slot())?.as_mut().filter(|flight| flight.handle == cast)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Flight> {
        self.flights.iter_mut().flatten()
    }

    #[inline(always)]
    pub fn prefetch(&self, lanes: impl Lanes, cast: CastHandle) {
        lanes.prefetch_whole(&self.flights, cast.0.slot());
    }

    /// Adds the flight that `make` builds from its handle and serial number.
    #[inline]
    pub fn insert(
        &mut self,
        make: impl FnOnce(CastHandle, u64) -> Flight,
    ) -> Result<&mut Flight, Error> {
        error::at_most("casts in flight", self.len() + 1, limits::CASTS)?;
        let serial = self.serials.take();
        let slot = self.vacant.pop().map_or(self.flights.len(), |slot| slot as usize);
        if slot == self.flights.len() {
            self.flights.push(None);
            self.vacant.reserve(self.flights.capacity());
        }
        Ok(self.flights[slot].insert(make(CastHandle(Handle::new(slot, serial)), serial)))
    }

    #[inline]
    pub fn remove(&mut self, cast: CastHandle) {
        self.flights[cast.0.slot()] = None;
        self.vacant.push(cast.0.slot() as u32);
    }
}

/// Casts by the time that they are due, and then by the order of their starts. One that waits here
/// costs a tick nothing.
#[derive(Clone, Default)]
pub(super) struct Timetable(BinaryHeap<Reverse<(Nanos, u64, u64)>>);

impl Timetable {
    pub fn add(&mut self, flight: &mut Flight, time: Nanos) {
        flight.due = Some(time);
        self.0.push(Reverse((time, flight.serial, flight.handle.to_bits())));
    }

    /// The time and serial number of the first entry.
    #[inline]
    pub fn peek(&self) -> Option<(Nanos, u64)> {
        self.0.peek().map(|&Reverse((time, serial, _))| (time, serial))
    }

    /// Takes the first entry, and returns its flight unless it is out of date.
    pub fn pop<'a>(&mut self, roster: &'a mut Roster) -> Option<&'a mut Flight> {
        let Reverse((time, _, bits)) = self.0.pop()?;
        let flight = roster.get_mut(CastHandle::from_bits(bits)?)?;
        flight.due.take_if(|due| *due == time).map(|_| flight)
    }

    /// Drops entries that are out of date, once they are most of the table. Otherwise those of
    /// cancelled casts would pile up until their time came.
    pub fn weed(&mut self, roster: &Roster) {
        if self.0.len() > 2 * roster.len() + 64 {
            self.0.retain(|&Reverse((time, _, bits))| {
                let flight = CastHandle::from_bits(bits).and_then(|cast| roster.get(cast));
                flight.is_some_and(|flight| flight.due == Some(time))
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Crowd, Flights, Shape, Skill};
    use std::time::Duration;

    #[test]
    fn cancelled_casts_do_not_pile_up_in_the_timetable() {
        let (mut crowd, mut flights, mut events) = (Crowd::new(), Flights::new(), Vec::new());
        let blast = Skill::still(Shape::circle(1.0).unwrap()).build().unwrap();
        for tick in 0..1_000 {
            let cast = flights.start(Duration::from_secs(99), blast.at([0.0, 0.0])).unwrap();
            flights.cancel(cast).unwrap();
            flights.tick(&mut crowd, Duration::from_millis(tick), &mut events).unwrap();
            assert!(flights.desk.timetable.0.len() < 100);
        }
    }
}
