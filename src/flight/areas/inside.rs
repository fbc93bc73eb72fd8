//! Who is inside an area, and which areas hold a body.
//!
//! A shape that is tested at every tick keeps its members in a set, and is found through the BVH.
//! One that is tested at intervals cannot be, since its members may be anywhere by now. It keeps
//! them in its hit records, and `Shared::holders` maps each of those bodies back to the cast.

use super::Areas;
use crate::flight::state::{CastMut, Entry, Flight, Outcome, Record, Request, Shared, State};
use crate::simd::with_lanes;
use crate::skill::Definition;
use crate::{CastHandle, Error, Flights, Handle, Hit, Holder, Rehit};

impl Shared {
    /// Whether a body that is still in the crowd is inside a cast with reentry: hit, and not yet
    /// exited.
    #[inline]
    pub fn holds(&self, flight: &Flight, body: Handle) -> bool {
        let is_member = self.areas.members.contains(flight.slot(), body.slot() as u32)
            && self.areas.body_cache.hits[body.slot()].handle == body;
        is_member
            || self
                .hit_records
                .get(&flight.records, body)
                .is_some_and(|record| record.outcome == Outcome::Hit)
    }

    /// Adds a cast to a body's `holders`. The record's handle is the cast's, and its id is the
    /// body's handle.
    pub fn hold(&mut self, cast: CastHandle, body: Handle) {
        self.holders.resize(self.holders.len().max(body.slot() + 1), Default::default());
        let record = Record {
            body: Hit { handle: cast.0, id: body.to_bits() },
            outcome: Outcome::Hit,
            time: 0,
            squared_distance: 0.0,
        };
        self.hit_records.set(&mut self.holders[body.slot()], record);
    }

    pub fn release(&mut self, cast: CastHandle, body: Handle) {
        if let Some(holders) = self.holders.get_mut(body.slot()) {
            self.hit_records.remove(holders, cast.0);
        }
    }

    /// Moves an area's members from its hit records into its member set.
    pub(super) fn adopt_records(&mut self, cast: &mut CastMut) {
        for Record { body, .. } in
            self.hit_records.all(&cast.records).into_iter().filter(|it| it.outcome == Outcome::Hit)
        {
            self.hit_records.remove(&mut cast.records, body.handle);
            self.release(cast.handle, body.handle);
            self.areas.members.insert(cast.slot(), body.handle.slot() as u32);
        }
    }

    /// A cast's members, as hit records.
    pub fn member_records(&self, flight: &Flight) -> impl Iterator<Item = Record> {
        let areas = &self.areas;
        let from = self.areas.placement_of(flight).position();
        let record = move |slot| Record::of_member(areas.body_cache.member(slot, from));
        areas.members.iter(flight.slot()).map(record)
    }
}

impl Record {
    /// The record of a body inside an area, at this squared distance.
    #[inline]
    pub fn of_member((body, squared_distance): (Hit, f64)) -> Self {
        Self { body, outcome: Outcome::Hit, time: 0, squared_distance }
    }

    /// In a cast with reentry: whether the body was hit, and its exit is yet to be reported.
    pub fn awaits_exit(&self) -> bool {
        matches!(self.outcome, Outcome::Hit | Outcome::PutOut)
    }
}

impl Areas {
    /// Fills an empty list with the areas that have a body among their members.
    fn list_holding(&self, body: Handle, holders: &mut Vec<Holder>) {
        let slot = body.slot() as u32;
        if self.body_cache.hits.get(body.slot()).is_none_or(|hit| hit.handle != body) {
            return;
        }
        // First list all areas nearby, so that the cache misses of their member sets overlap.
        with_lanes!(self.cpu, |lanes| self.tree.overlapping(
            lanes,
            self.body_cache.bounds(slot),
            |index| {
                let cast = self.areas[index].cast as usize;
                self.members.prefetch(lanes, cast, slot);
                if let Some(details) = &self.details[cast] {
                    // Unlike `push`, this does not copy it through the stack, which stalls.
                    holders.extend_from_slice(std::slice::from_ref(&details.holder));
                }
            }
        ));
        if !self.outdated.is_empty() {
            holders.retain(|it| !self.outdated.contains(&it.cast));
            holders.extend(self.outdated.iter().filter_map(|&it| Some(self.details(it)?.holder)));
        }
        // Which of them hold the body is unpredictable, so this keeps them without a branch.
        let mut kept = 0;
        for at in 0..holders.len() {
            let holder = holders[at];
            holders[kept] = holder;
            kept += usize::from(self.members.contains(holder.cast.0.slot(), slot));
        }
        holders.truncate(kept);
    }
}

impl Flight {
    pub(super) fn as_holder(&self, skill: &Definition) -> Holder {
        let Request { tag, filters, caster_id, .. } = self.request;
        Holder { cast: self.handle, tag, skill: skill.number, caster: filters.caster, caster_id }
    }
}

impl Entry {
    fn with_reentry(&self, name: &'static str) -> Result<&Self, Error> {
        (self.skill.0.rehit() == Rehit::Reentry)
            .then_some(self)
            .ok_or(Error::Conflict { name, needs: "rehit = \"reentry\"" })
    }
}

impl Flights {
    /// Replaces the contents of `bodies` with those inside a cast with [`Rehit::Reentry`], in no order: all
    /// that its events have hit and not let go. So it may have some that were removed since the last tick.
    ///
    /// # Errors
    /// [`Error::NoSuchCast`], or [`Error::Conflict`] for any other cast. `bodies` is then empty.
    pub fn inside(&self, cast: CastHandle, bodies: &mut Vec<Hit>) -> Result<(), Error> {
        bodies.clear();
        let Entry { flight, .. } = self
            .state
            .casts
            .get(cast)
            .ok_or(Error::NoSuchCast)?
            .with_reentry("asking who is inside")?;
        let Shared { areas, hit_records, .. } = &self.state.shared;
        bodies.extend(
            areas.members.iter(flight.slot()).map(|slot| areas.body_cache.hits[slot as usize]),
        );
        hit_records.each(&flight.records, &mut |record| {
            bodies.extend(record.awaits_exit().then_some(record.body))
        });
        Ok(())
    }

    /// Replaces the contents of `areas` with the casts that have a body [inside](Self::inside), in no
    /// order. With views, that is who sees it, for a broadcast.
    ///
    /// ```
    /// use hitmask::{Body, Crowd, Flights, Rehit, Shape, Skill};
    /// use std::time::Duration;
    ///
    /// let view = Skill::still(Shape::circle(90.0)?).until_cancelled().rehit(Rehit::Reentry).build()?;
    /// let (mut crowd, mut flights) = (Crowd::new(), Flights::new());
    /// let player = crowd.insert(Body::new(1, [0.0, 0.0]))?;
    /// let wolf = crowd.insert(Body::new(2, [50.0, 0.0]))?;
    /// flights.start(Duration::ZERO, view.at([0.0, 0.0]).carried_by(player))?;
    /// flights.tick(&mut crowd, Duration::ZERO, &mut Vec::new())?;
    ///
    /// let mut watchers = Vec::new();
    /// flights.areas_holding(wolf, &mut watchers);
    /// assert_eq!(watchers[0].caster_id, Some(1));
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    pub fn areas_holding(&self, body: Handle, areas: &mut Vec<Holder>) {
        areas.clear();
        let State { casts, shared, .. } = &self.state;
        shared.areas.list_holding(body, areas);
        if let Some(holders) = shared.holders.get(body.slot()) {
            shared.hit_records.each(holders, &mut |Record { body: Hit { handle, id }, .. }| {
                let entry = casts.get(CastHandle(handle)).filter(|_| id == body.to_bits());
                areas.extend(entry.map(|it| it.flight.as_holder(&it.skill.0)));
            });
        }
    }

    /// Puts a body out of a shape with [`Rehit::Reentry`]: the next test reports its exit. If it is still
    /// inside, it is then a newcomer, about which the callback of [`tick_with`](Self::tick_with) is asked
    /// again. It says whether the body was inside.
    ///
    /// # Errors
    /// [`Error::NoSuchCast`], or [`Error::Conflict`] for any other cast.
    pub fn put_out(&mut self, cast: CastHandle, body: Handle) -> Result<bool, Error> {
        let entry = self.state.casts.entry_mut(cast).ok_or(Error::NoSuchCast)?;
        let shared = &mut self.state.shared;
        entry.with_reentry("putting a body out")?;
        let flight = &mut entry.flight;
        if !shared.holds(flight, body) {
            return Ok(false);
        }
        shared.areas.invalidate(flight);
        let record = shared.hit_records.get(&flight.records, body).unwrap_or_else(|| {
            shared.areas.members.remove(flight.slot(), body.slot() as u32);
            Record::of_member(
                shared.areas.body_cache.member(body.slot() as u32, flight.placement.position()),
            )
        });
        shared.hit_records.set(&mut flight.records, Record { outcome: Outcome::PutOut, ..record });
        shared.hold(cast, body);
        Ok(true)
    }
}
