//! Casts over time.

use super::{Zone, handle, need_history, optional_body};
use crate::Results;
use crate::codes::{Answer, Status};
use crate::error::{self, Error, Result, answer_each, each_row};
use crate::rows::{Cast, Event, Extra, Flight, Holder, Options, Past, Point};
use hitmask::{CastHandle, Crowd, Layers, Skill, Strike};
use std::time::Duration;

impl Zone {
    /// Starts casts, each at its own time or else at the last tick, and gives their handles.
    pub fn start(&mut self, casts: &[Cast], extras: &[Extra], handles: &mut [u64]) -> Result {
        let table = self.skills.read()?;
        self.extras.read(casts, extras);
        let mut next = 0;
        answer_each(casts, handles, |row| {
            let index = next;
            next += 1;
            let mut cast = read_cast(&self.crowd, &table.get(row.skill)?.skill, row)?;
            if let Some((except, groups)) = self.extras.of(index, row)? {
                cast = cast.except(except).groups(groups);
            }
            let time = Duration::from_nanos(row.own_time_ns().unwrap_or(self.last_tick_ns));
            Ok(self.flights.start(time, cast)?.to_bits())
        })
    }

    /// Works off all that is due, and fills [`Results::events`].
    pub fn tick(&mut self, now_ns: u64, results: &mut Results) -> Result {
        let now = Duration::from_nanos(now_ns);
        let outcome = self.flights.tick(&mut self.crowd, now, &mut self.events);
        self.report(now_ns, outcome, results)
    }

    /// [`tick`](Self::tick) with a say on each hit: `judge` returns an [`Answer`].
    pub fn tick_with(
        &mut self,
        now_ns: u64,
        results: &mut Results,
        mut judge: impl FnMut(&Event) -> u32,
    ) -> Result {
        let mut answers = Ok(());
        let ask = |strike: &Strike| {
            match error::code("the judge's answer", judge(&Event::of_strike(strike))) {
                Ok(Answer::Hit) => {}
                Ok(Answer::Pass) => return hitmask::Answer::Pass,
                Ok(Answer::Stop) => return hitmask::Answer::Stop,
                Err(error) => answers = Err(error),
            }
            hitmask::Answer::Hit
        };
        let now = Duration::from_nanos(now_ns);
        let outcome = self.flights.tick_with(&mut self.crowd, now, &mut self.events, ask);
        self.report(now_ns, outcome, results).and(answers)
    }

    fn report(
        &mut self,
        now_ns: u64,
        outcome: std::result::Result<(), hitmask::Error>,
        results: &mut Results,
    ) -> Result {
        if outcome.is_ok() {
            self.last_tick_ns = now_ns;
        }
        results.events.clear();
        results.events.extend(self.events.iter().map(Event::of));
        Ok(outcome?)
    }

    /// Ends casts.
    pub fn cancel(&mut self, casts: &[u64]) -> Result {
        each_row(casts, |&cast| Ok(self.flights.cancel(cast_handle(cast)?)?))
    }

    /// Ends the casts of one caster, who may be gone, but for passive ones, and says how many.
    pub fn cancel_by(&mut self, caster: u64) -> Result<usize> {
        match self.flights.cancel_by(handle(caster)) {
            0 if !self.crowd.contains(handle(caster)) => Err(hitmask::Error::NoSuchBody.into()),
            count => Ok(count),
        }
    }

    /// Turns casts to face along these vectors.
    pub fn steer(&mut self, casts: &[u64], directions: &[Point]) -> Result {
        error::same_length(casts, directions)?;
        each_row(casts.iter().zip(directions), |(&cast, to)| {
            Ok(self.flights.steer(cast_handle(cast)?, [to.x, to.y])?)
        })
    }

    /// Makes a cast follow a body, or with 0 stay where it is.
    pub fn attach(&mut self, cast: u64, body: u64) -> Result {
        let body = optional_body(&self.crowd, "the body", body)?;
        Ok(self.flights.attach(cast_handle(cast)?, body)?)
    }

    /// Puts a body out of an aura, and says whether it was inside.
    pub fn put_out(&mut self, cast: u64, body: u64) -> Result<bool> {
        Ok(self.flights.put_out(cast_handle(cast)?, self.present(body)?)?)
    }

    /// Fills [`Results::inside`] with the bodies that an area holds.
    pub fn inside(&self, cast: u64, results: &mut Results) -> Result {
        results.inside.clear();
        Ok(self.flights.inside(cast_handle(cast)?, &mut results.inside)?)
    }

    /// Fills [`Results::holders`] and [`Results::holder_offsets`]. A bad row has no areas.
    pub fn areas_holding(&self, bodies: &[u64], results: &mut Results) -> Result {
        let Results { holders, holder_offsets: offsets, areas, .. } = results;
        holders.clear();
        offsets.clear();
        offsets.push(0);
        let outcome = each_row(bodies, |&body| {
            self.flights.areas_holding(handle(body), areas);
            holders.extend(areas.iter().map(Holder::of));
            offsets.push(holders.len() as u32);
            // Areas hold a removed body until they have reported its exit.
            if areas.is_empty() { self.present(body).map(drop) } else { Ok(()) }
        });
        if u32::try_from(holders.len()).is_err() {
            holders.clear();
            offsets.clear();
            return Err(Error::new(Status::TooMany, "a batch must have fewer than 2^32 holders"));
        }
        outcome
    }

    /// Asks why a cast misses these bodies, which its events then say.
    pub fn watch(&mut self, cast: u64, bodies: &[u64]) -> Result {
        let mut watched = Vec::new();
        let outcome = each_row(bodies, |&body| self.present(body).map(|body| watched.push(body)));
        self.flights.explain(cast_handle(cast)?, &watched)?;
        outcome
    }

    /// Says where casts are.
    pub fn get_flights(&self, casts: &[u64], flights: &mut [Flight]) -> Result {
        answer_each(casts, flights, |&cast| {
            self.flights.locate(cast_handle(cast)?).map(Flight::of).ok_or_else(no_such_cast)
        })
    }

    /// Fills [`Results::flights`] with every cast that has not ended.
    pub fn list_flights(&self, results: &mut Results) {
        results.flights.clear();
        results.flights.extend(self.flights.iter().map(Flight::of));
    }

    /// [`outline`](Self::outline) for a cast in flight, as it stands.
    pub fn outline_flight(&self, cast: u64, tolerance: f32, results: &mut Results) -> Result {
        results.set_outline(cast_handle(cast).and_then(|cast| {
            let found = self.flights.skill(cast).zip(self.flights.locate(cast));
            let (skill, whereabouts) = found.ok_or_else(no_such_cast)?;
            Ok(skill.outline(&whereabouts, tolerance)?)
        }))
    }

    fn present(&self, body: u64) -> Result<hitmask::Handle> {
        let body = Some(handle(body)).filter(|&body| self.crowd.contains(body));
        Ok(body.ok_or(hitmask::Error::NoSuchBody)?)
    }
}

#[inline]
fn read_cast<'a>(crowd: &Crowd, skill: &'a Skill, row: &Cast) -> Result<hitmask::Cast<'a>> {
    let Options { pose, any_of, max_targets, range, scale, speed, seed, past } = row.options()?;
    let mut cast = skill
        .at(pose)
        .tag(row.tag)
        .all_of(Layers::from_bits(row.all_of))
        .none_of(Layers::from_bits(row.none_of));
    cast = any_of.map_or(cast, |layers| cast.any_of(Layers::from_bits(layers)));
    cast = max_targets.map_or(cast, |most| cast.max_targets(most));
    cast = range.map_or(cast, |range| cast.range(range));
    cast = scale.map_or(cast, |scale| cast.scale(scale));
    cast = speed.map_or(cast, |speed| cast.speed(speed));
    cast = seed.map_or(cast, |seed| cast.seed(seed));
    if let Some(past) = past {
        need_history(crowd)?;
        cast = match past {
            Past::Lag(lag) => cast.rewind(lag),
            Past::SeenAt(time) => cast.seen_at(time),
        };
    }
    cast = optional_body(crowd, "the caster", row.caster)?.map_or(cast, |body| cast.caster(body));
    cast = optional_body(crowd, "the target", row.target)?.map_or(cast, |body| cast.target(body));
    let owner = optional_body(crowd, "attached_to", row.attached_to)?;
    Ok(owner.map_or(cast, |body| cast.attached_to(body)))
}

fn cast_handle(bits: u64) -> Result<CastHandle> {
    CastHandle::from_bits(bits).ok_or_else(no_such_cast)
}

fn no_such_cast() -> Error {
    hitmask::Error::NoSuchCast.into()
}
