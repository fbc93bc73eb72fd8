//! The casts that are under way, by slot.

use super::Records;
use crate::crowd::{View, reserve_generations};
use crate::flight::cast::CastHandle;
use crate::flight::motion::Path;
use crate::geometry::Placement;
use crate::query::CastRules;
use crate::skill::Definition;
use crate::time::Nanos;
use crate::{Ending, Error, Handle, Query, Skill, error, limits};
use std::ops::{Deref, DerefMut};

#[derive(Clone, Debug)]
pub(crate) struct Flight {
    pub handle: CastHandle,
    /// Rises from one start to the next, and orders events of the same time.
    pub serial: u64,
    pub phase: Phase,
    pub placement: Placement,
    pub rules: CastRules,
    /// What is left of its cap.
    pub hits_left: u32,
    pub launch: Nanos,
    pub target: Option<Handle>,
    pub owner: Option<Handle>,
    pub tag: u64,
    /// The bodies that it has hit or spared, and those that the caller has left out.
    pub records: Records,
    pub left_out: Records,
    /// The bodies whose misses are explained.
    pub watched: Vec<Handle>,
    /// The time of its entry in the timetable; others there are out of date.
    pub due: Option<Nanos>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Phase {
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
    /// Its shape where it stands, and its filters.
    #[inline]
    pub fn query<'a>(&self, skill: &'a Definition) -> Query<'a> {
        let (shape, targeting) = (&skill.shape, skill.targeting);
        Query { shape, placement: self.placement, targeting, cast: self.rules, except: &[] }
    }

    /// Moves an attached cast to its owner, unless that is gone.
    #[must_use]
    #[inline]
    pub fn follow_owner(&mut self, view: View) -> bool {
        let Some(owner) = self.owner else { return true };
        let Some(slot) = view.slot(owner) else { return false };
        let placement = self.placement.moved_to(view.position(slot));
        self.placement = Placement { elevation: view.elevation(slot), ..placement };
        true
    }

    /// Where the cast is at a time that it has been worked off to.
    pub fn position(&self, skill: &Definition, time: Nanos) -> [f32; 2] {
        let origin = self.placement.position();
        match self.phase {
            Phase::Flying(path) => self.placement.in_world(path.point(skill.route(), time)),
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

/// A flight that is being worked on, beside its skill.
pub(crate) struct Active<'a> {
    pub skill: &'a Definition,
    pub flight: &'a mut Flight,
}

impl<'a> Active<'a> {
    #[inline]
    pub fn query(&self) -> Query<'a> {
        self.flight.query(self.skill)
    }
}

impl Deref for Active<'_> {
    type Target = Flight;

    #[inline]
    fn deref(&self) -> &Flight {
        self.flight
    }
}

impl DerefMut for Active<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Flight {
        self.flight
    }
}

#[derive(Clone, Default)]
pub(crate) struct Casts {
    flights: Vec<Option<(Skill, Flight)>>,
    vacant: Vec<u32>,
    /// How many have been started.
    started: u64,
    generations: Generations,
}

/// Reserved in bulk, so that zones on different threads seldom meet at the counter.
#[derive(Default)]
struct Generations(std::ops::Range<u64>);

/// A clone reserves its own, or its next cast would have the handle of another.
impl Clone for Generations {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Generations {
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

impl Casts {
    pub fn len(&self) -> usize {
        self.flights.len() - self.vacant.len()
    }

    #[inline(always)]
    pub fn get(&self, cast: CastHandle) -> Option<(&Definition, &Flight)> {
        let (skill, flight) = self.flights.get(cast.0.slot())?.as_ref()?;
        (flight.handle == cast).then_some((&skill.0, flight))
    }

    #[inline(always)]
    pub fn get_mut(&mut self, cast: CastHandle) -> Option<Active<'_>> {
        let (skill, flight) = self.flights.get_mut(cast.0.slot())?.as_mut()?;
        (flight.handle == cast).then_some(Active { skill: &skill.0, flight })
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Flight> {
        self.flights.iter_mut().flatten().map(|(_, flight)| flight)
    }

    /// Adds the flight that `make` builds from its handle and serial number.
    #[inline]
    pub fn insert(
        &mut self,
        skill: &Skill,
        make: impl FnOnce(CastHandle, u64) -> Flight,
    ) -> Result<Active<'_>, Error> {
        error::at_most("casts in flight", self.len() + 1, limits::CASTS)?;
        let slot = self.vacant.pop().map_or(self.flights.len(), |slot| slot as usize);
        if slot == self.flights.len() {
            self.flights.push(None);
            self.vacant.reserve(self.flights.capacity());
        }
        self.started += 1;
        let handle = CastHandle(Handle::new(slot, self.generations.take()));
        let (skill, flight) =
            self.flights[slot].insert((skill.clone(), make(handle, self.started)));
        Ok(Active { skill: &skill.0, flight })
    }

    #[inline]
    pub fn remove(&mut self, cast: CastHandle) {
        self.flights[cast.0.slot()] = None;
        self.vacant.push(cast.0.slot() as u32);
    }
}
