//! A zone's casts in flight, and its tick.

use super::Zone;
#[cfg(feature = "snapshot")]
use super::recording::{Call, body_ref};
use crate::time::Rewind;
use crate::{Answer, Cast, CastHandle, Crowd, Error, Event, Handle, SkillSet, Strike};
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

/// What [`Zone::reload`] has done with the lasting areas.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reloaded {
    /// How many have the new skill.
    pub moved: usize,
    /// Those that keep the old one. Cancel them, and start them anew, if they must not.
    pub kept: Vec<CastHandle>,
}

impl Zone {
    /// Starts a cast [now](Self::now), so that the next tick runs it.
    ///
    /// # Errors
    /// Those of [`Flights::start`](crate::Flights::start), and [`Error::NoHistory`].
    #[inline]
    pub fn start(&mut self, cast: Cast) -> Result<CastHandle, Error> {
        self.start_at(self.now, cast)
    }

    /// [`start`](Self::start) at another time, before or after now.
    #[inline]
    pub fn start_at(&mut self, time: Duration, cast: Cast) -> Result<CastHandle, Error> {
        if cast.rewind != Rewind::NONE && self.crowd.history.is_none() {
            return Err(Error::NoHistory);
        }
        let handle = self.flights.start(time, cast)?;
        record!(self, |log| log.start(time, &cast, &self.crowd));
        Ok(handle)
    }

    /// As [`Flights::tick`](crate::Flights::tick).
    pub fn tick(&mut self, now: Duration, events: &mut Vec<Event>) -> Result<(), Error> {
        let unread = self.flights.state.unread.len();
        self.flights.tick(&mut self.crowd, now, events)?;
        self.finish_tick(now, &events[unread..], false);
        Ok(())
    }

    /// As [`Flights::tick_with`](crate::Flights::tick_with), and `judge` can read the crowd.
    pub fn tick_with(
        &mut self,
        now: Duration,
        events: &mut Vec<Event>,
        mut judge: impl FnMut(&Strike, &Crowd) -> Answer,
    ) -> Result<(), Error> {
        let unread = self.flights.state.unread.len();
        let panic = self.flights.tick_catching(&mut self.crowd, now, events, |strike, crowd| {
            let answer = judge(strike, crowd);
            record!(self, |log| log.answer(answer));
            answer
        })?;
        self.finish_tick(now, &events[unread..], true);
        self.flights.resume(panic, events);
        Ok(())
    }

    #[cfg_attr(not(feature = "snapshot"), expect(unused_variables))]
    fn finish_tick(&mut self, now: Duration, events: &[Event], is_judged: bool) {
        self.now = now;
        self.last_tests = std::mem::take(self.asked.get_mut()) + self.flights.scratch.tests();
        self.last_events = events.len();
        record!(self, |log| log.tick(
            now,
            events,
            is_judged,
            &self.crowd,
            &self.flights,
            &self.skills
        ));
    }

    /// Goes on with other skills, such as those of a file that was loaded again.
    ///
    /// Shots fly on as they were cast. A still shape that lasts takes the new skill of its name, as
    /// if it had always had that, so only a body that is in one of the two gets an event. It keeps
    /// the old skill if the new one is missing or does not last; needs a caster, a target or an aim
    /// point that the cast lacks; gains or loses [reentry](crate::Rehit::Reentry); or has no room
    /// for its copy, or for the bodies inside.
    pub fn reload(&mut self, skills: SkillSet) -> Reloaded {
        let old_skills = std::mem::replace(&mut self.skills, skills);
        record!(self, |log| log.add_skills(&self.skills));
        let areas = self.flights.state.casts.iter().filter(|entry| entry.is_lasting_area());
        let areas = Vec::from_iter(areas.map(|entry| (entry.flight.handle, entry.skill.clone())));
        let mut successors = HashMap::new();
        let mut reloaded = Reloaded::default();
        for (cast, old) in &areas {
            let successor = || self.skills.get(old_skills.name_of_skill(old)?);
            match *successors.entry(Arc::as_ptr(&old.0)).or_insert_with(successor) {
                Some(new) if new.is_same(old) => reloaded.moved += 1,
                Some(new) if self.flights.replace_skill(*cast, new, &self.crowd) => {
                    record!(self, |log| log.replace_skill(serial(&self.flights, *cast), new));
                    reloaded.moved += 1;
                }
                _ => reloaded.kept.push(*cast),
            }
        }
        reloaded
    }

    /// As [`Flights::cancel`](crate::Flights::cancel).
    pub fn cancel(&mut self, cast: CastHandle) -> Result<(), Error> {
        self.flights.cancel(cast)?;
        record!(self, |log| log.push(&Call::Cancel(serial(&self.flights, cast))));
        Ok(())
    }

    /// As [`Flights::cancel_by`](crate::Flights::cancel_by).
    #[cfg_attr(not(feature = "snapshot"), expect(unused_variables))]
    pub fn cancel_by(&mut self, caster: Handle) -> usize {
        // The caster may be long gone, so a recording names the casts.
        self.flights.cancel_each_of(caster, |flight| {
            record!(self, |log| log.push(&Call::CancelOne(flight.serial())));
        })
    }

    /// As [`Flights::steer`](crate::Flights::steer).
    pub fn steer(&mut self, cast: CastHandle, direction: impl Into<[f32; 2]>) -> Result<(), Error> {
        let direction = direction.into();
        self.flights.steer(cast, direction)?;
        record!(self, |log| log.push(&Call::Steer(serial(&self.flights, cast), direction)));
        Ok(())
    }

    /// As [`Flights::attach`](crate::Flights::attach).
    pub fn attach(
        &mut self,
        cast: CastHandle,
        owner: impl Into<Option<Handle>>,
    ) -> Result<(), Error> {
        let owner = owner.into();
        self.flights.attach(cast, owner)?;
        record!(self, |log| {
            let owner = owner.map(|owner| body_ref(&self.crowd, owner));
            log.push(&Call::Attach(serial(&self.flights, cast), owner))
        });
        Ok(())
    }

    /// As [`Flights::put_out`](crate::Flights::put_out).
    pub fn put_out(&mut self, cast: CastHandle, body: Handle) -> Result<bool, Error> {
        let was_inside = self.flights.put_out(cast, body)?;
        if was_inside {
            record!(self, |log| log
                .push(&Call::PutOut(serial(&self.flights, cast), body_ref(&self.crowd, body))));
        }
        Ok(was_inside)
    }

    /// As [`Flights::explain`](crate::Flights::explain). A recording leaves it out, since its
    /// playback can explain anyone.
    pub fn watch(&mut self, cast: CastHandle, bodies: &[Handle]) -> Result<(), Error> {
        self.flights.explain(cast, bodies)
    }
}

#[cfg(feature = "snapshot")]
fn serial(flights: &crate::Flights, cast: CastHandle) -> u64 {
    flights.state.casts.serial_of(cast).expect("a call on this cast has just succeeded")
}
