//! Who is inside an area, and which areas hold a body.
//!
//! A shape that is tested at every tick keeps its members in a set, and is found through the BVH.
//! One that is tested at intervals cannot be, since its members may be anywhere by now. It keeps
//! them in its hit records, and `Shared::holders` maps each of those bodies back to the cast.

use super::tree::Bounds;
use crate::flight::state::{CastMut, Entry, Flight, Outcome, Record, Shared};
use crate::simd::with_lanes;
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

    /// Moves a restored area's members from its hit records into its member set.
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
        areas.members.iter(flight.slot()).map(move |slot| {
            let (body, squared_distance) = areas.body_cache.member(slot, from);
            Record { body, outcome: Outcome::Hit, time: 0, squared_distance }
        })
    }
}

impl Record {
    /// In a cast with reentry: whether the body was hit, and its exit is yet to be reported.
    pub fn awaits_exit(&self) -> bool {
        matches!(self.outcome, Outcome::Hit | Outcome::PutOut)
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
        let casts = &self.state.casts;
        let shared = &self.state.shared;
        let slot = body.slot();
        let mut add = |Entry { skill, flight, .. }: &Entry| {
            let request = &flight.request;
            areas.push(Holder {
                cast: flight.handle,
                tag: request.tag,
                skill: skill.number(),
                caster: request.filters.caster,
                caster_id: request.caster_id,
            });
        };
        if let Some(holders) = shared.holders.get(slot) {
            let is_this_body = |record: &Record| record.body.id == body.to_bits();
            shared.hit_records.each(holders, &mut |record| {
                casts
                    .get(CastHandle(record.body.handle))
                    .filter(|_| is_this_body(&record))
                    .into_iter()
                    .for_each(&mut add)
            });
        }
        let all = &shared.areas;
        if all.body_cache.hits.get(slot).is_none_or(|hit| hit.handle != body) {
            return;
        }
        let mut add_if_member = |cast: CastHandle| {
            if all.members.contains(cast.0.slot(), slot as u32) {
                casts.get(cast).into_iter().for_each(&mut add);
            }
        };
        let bounds =
            Bounds::around([all.body_cache.positions[slot]; 2], [all.body_cache.radii[slot]; 4]);
        with_lanes!(all.cpu, |lanes| all.tree.overlapping(lanes, bounds, |index| {
            let details = all.details[all.areas[index].cast as usize].iter();
            details
                .filter(|it| !all.outdated.contains(&it.cast))
                .for_each(|it| add_if_member(it.cast));
        }));
        all.outdated.iter().for_each(|&cast| add_if_member(cast));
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
            let (body, squared_distance) =
                shared.areas.body_cache.member(body.slot() as u32, flight.placement.position());
            Record { body, outcome: Outcome::Hit, time: 0, squared_distance }
        });
        shared.hit_records.set(&mut flight.records, Record { outcome: Outcome::PutOut, ..record });
        shared.hold(cast, body);
        Ok(true)
    }
}
