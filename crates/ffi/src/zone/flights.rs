//! Casts over time.

use super::{Bodies, Zone};
use crate::Results;
use crate::check::{self, answer_each, each_row};
use crate::codes::{Answer, Status};
use crate::error::{Error, Result};
use crate::handles::{cast_handle, handle, no_such_cast, optional_body};
use crate::rows::{Cast, CastOptions, Event, Extra, Flight, Holder, Point, Rewind};
use hitmask::{Crowd, Layers, Skill, Strike};
use std::time::Duration;

impl Zone {
    /// Starts casts, each at its own time or else at the last tick, and gives their handles.
    pub fn start(&mut self, casts: &[Cast], extras: &[Extra], handles: &mut [u64]) -> Result {
        let table = self.skills.read()?;
        Self::follow_reload(&mut self.zone, &table);
        self.extras.read(casts, extras);
        let mut next = 0;
        answer_each(casts, handles, |row| {
            let index = next;
            next += 1;
            let mut cast = read_cast(self.zone.crowd(), &table.get(row.skill)?.skill, row)?;
            if let Some((except, groups)) = self.extras.of_cast(index, row)? {
                cast = cast.except(except).groups(groups);
            }
            let time = row.given_time_ns().map_or(self.zone.now(), Duration::from_nanos);
            Ok(self.zone.start_at(time, cast)?.to_bits())
        })
    }

    /// Runs everything that is due, and fills [`Results::events`].
    pub fn tick(&mut self, now_ns: u64, results: &mut Results) -> Result {
        Self::follow_reload(&mut self.zone, &*self.skills.read()?);
        let outcome = self.zone.tick(Duration::from_nanos(now_ns), &mut self.events);
        self.report_events(results);
        Ok(outcome?)
    }

    /// [`tick`](Self::tick) with a callback that decides each hit: `judge` returns an [`Answer`].
    pub fn tick_with(
        &mut self,
        now_ns: u64,
        results: &mut Results,
        mut judge: impl FnMut(&Event, Bodies) -> u32,
    ) -> Result {
        Self::follow_reload(&mut self.zone, &*self.skills.read()?);
        let mut answers = Ok(());
        let ask = |strike: &Strike, crowd: &Crowd| {
            match check::code(
                "the judge's answer",
                judge(&Event::from_strike(strike), Bodies(crowd)),
            ) {
                Ok(Answer::Hit) => {}
                Ok(Answer::Pass) => return hitmask::Answer::Pass,
                Ok(Answer::Stop) => return hitmask::Answer::Stop,
                Ok(Answer::HitAndStop) => return hitmask::Answer::HitAndStop,
                Err(error) => answers = Err(error),
            }
            hitmask::Answer::Hit
        };
        let outcome = self.zone.tick_with(Duration::from_nanos(now_ns), &mut self.events, ask);
        self.report_events(results);
        outcome?;
        answers
    }

    fn report_events(&self, results: &mut Results) {
        results.events.clear();
        results.events.extend(self.events.iter().map(Event::from_library));
    }

    /// Ends casts.
    pub fn cancel(&mut self, casts: &[u64]) -> Result {
        each_row(casts, |&cast| Ok(self.zone.cancel(cast_handle(cast)?)?))
    }

    /// Ends the casts of one caster, except passive ones, and returns their number. The caster may
    /// have been removed.
    pub fn cancel_by(&mut self, caster: u64) -> Result<usize> {
        match self.zone.cancel_by(handle(caster)) {
            0 if !self.zone.crowd().contains(handle(caster)) => {
                Err(hitmask::Error::NoSuchBody.into())
            }
            count => Ok(count),
        }
    }

    /// Turns casts to face along these vectors.
    pub fn steer(&mut self, casts: &[u64], directions: &[Point]) -> Result {
        check::same_length(casts, directions)?;
        each_row(casts.iter().zip(directions), |(&cast, to)| {
            Ok(self.zone.steer(cast_handle(cast)?, [to.x, to.y])?)
        })
    }

    /// Makes a cast follow a body, or with 0 stay where it is.
    pub fn attach(&mut self, cast: u64, body: u64) -> Result {
        let body = optional_body(self.zone.crowd(), "the body", body)?;
        Ok(self.zone.attach(cast_handle(cast)?, body)?)
    }

    /// Puts a body out of an aura, and says whether it was inside.
    pub fn put_out(&mut self, cast: u64, body: u64) -> Result<bool> {
        Ok(self.zone.put_out(cast_handle(cast)?, self.live_body(body)?)?)
    }

    /// Fills [`Results::inside`] with the bodies that an area holds.
    pub fn inside(&self, cast: u64, results: &mut Results) -> Result {
        results.inside.clear();
        Ok(self.zone.flights().inside(cast_handle(cast)?, &mut results.inside)?)
    }

    /// Fills [`Results::holders`] and [`Results::holder_offsets`]. A bad row has no areas.
    pub fn areas_holding(&self, bodies: &[u64], results: &mut Results) -> Result {
        let Results { holders, holder_offsets: offsets, areas, .. } = results;
        holders.clear();
        offsets.clear();
        offsets.push(0);
        let outcome = each_row(bodies, |&body| {
            self.zone.flights().areas_holding(handle(body), areas);
            holders.extend(areas.iter().map(Holder::from_library));
            offsets.push(holders.len() as u32);
            // Areas hold a removed body until they have reported its exit.
            if areas.is_empty() { self.live_body(body).map(drop) } else { Ok(()) }
        });
        if u32::try_from(holders.len()).is_err() {
            holders.clear();
            offsets.clear();
            return Err(Error::new(Status::TooMany, "a batch must have fewer than 2^32 holders"));
        }
        outcome
    }

    /// Makes a cast's events report why it misses these bodies.
    pub fn watch(&mut self, cast: u64, bodies: &[u64]) -> Result {
        let mut watched = Vec::new();
        let outcome = each_row(bodies, |&body| self.live_body(body).map(|body| watched.push(body)));
        self.zone.watch(cast_handle(cast)?, &watched)?;
        outcome
    }

    /// Says where casts are.
    pub fn get_flights(&self, casts: &[u64], flights: &mut [Flight]) -> Result {
        answer_each(casts, flights, |&cast| {
            self.zone
                .flights()
                .locate(cast_handle(cast)?)
                .map(Flight::from_library)
                .ok_or_else(no_such_cast)
        })
    }

    /// Fills [`Results::flights`] with every cast that has not ended.
    pub fn list_flights(&self, results: &mut Results) {
        results.flights.clear();
        results.flights.extend(self.zone.flights().iter().map(Flight::from_library));
    }

    /// [`outline`](Self::outline) for a cast in flight, as it stands.
    pub fn outline_flight(&self, cast: u64, tolerance: f32, results: &mut Results) -> Result {
        results.set_outline(cast_handle(cast).and_then(|cast| {
            let found = self.zone.flights().skill(cast).zip(self.zone.flights().locate(cast));
            let (skill, whereabouts) = found.ok_or_else(no_such_cast)?;
            Ok(skill.outline(&whereabouts, tolerance)?)
        }))
    }

    fn live_body(&self, body: u64) -> Result<hitmask::Handle> {
        let body = Some(handle(body)).filter(|&body| self.zone.crowd().contains(body));
        Ok(body.ok_or(hitmask::Error::NoSuchBody)?)
    }
}

#[inline(always)]
pub(super) fn read_cast<'a>(
    crowd: &Crowd,
    skill: &'a Skill,
    row: &Cast,
) -> Result<hitmask::Cast<'a>> {
    let CastOptions { pose, any_of, max_targets, range, scale, speed, seed, rewind } =
        row.options(crowd, skill)?;
    let mut cast = skill
        .at(pose)
        .tag(row.tag)
        .all_of(Layers::from_bits(row.all_of))
        .none_of(Layers::from_bits(row.none_of));
    cast = any_of.map_or(cast, |layers| cast.any_of(Layers::from_bits(layers)));
    cast = max_targets.map_or(cast, |limit| cast.max_targets(limit));
    cast = range.map_or(cast, |range| cast.range(range));
    cast = scale.map_or(cast, |scale| cast.scale(scale));
    cast = speed.map_or(cast, |speed| cast.speed(speed));
    cast = seed.map_or(cast, |seed| cast.seed(seed));
    if let Some(rewind) = rewind {
        cast = match rewind {
            Rewind::Lag(lag) => cast.rewind(lag),
            Rewind::SeenAt(time) => cast.seen_at(time),
        };
    }
    cast = optional_body(crowd, "the caster", row.caster)?.map_or(cast, |body| cast.caster(body));
    cast = optional_body(crowd, "the target", row.target)?.map_or(cast, |body| cast.target(body));
    let owner = optional_body(crowd, "attached_to", row.attached_to)?;
    Ok(owner.map_or(cast, |body| cast.attached_to(body)))
}
