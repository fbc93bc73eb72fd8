//! What all motions share: offering a hit, letting a body go, and ending.

use super::state::{Active, Outcome, Phase, Record};
use super::tick::Tick;
use crate::query::NO_CAP;
use crate::search::Rank;
use crate::skill::Motion;
use crate::time::Nanos;
use crate::{Answer, Ending, Event, EventKind, Handle, Rehit, Strike};
use std::time::Duration;

/// When and where a hit would happen.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub time: Nanos,
    pub position: [f32; 2],
    pub from: [f32; 2],
    pub hop: u32,
}

impl Moment {
    #[inline]
    pub fn new(time: Nanos, position: [f32; 2]) -> Self {
        Self { time, position, from: position, hop: 0 }
    }
}

impl Tick<'_> {
    #[inline]
    pub fn report(&mut self, cast: &Active, time: Nanos, position: [f32; 2], kind: EventKind) {
        let time = Duration::from_nanos(time);
        self.events.push(Event { cast: cast.handle, tag: cast.tag, time, position, kind });
    }

    /// From when on the cast's shape may hit a body, if ever.
    #[inline]
    pub fn open_from(&self, cast: &Active, body: Handle) -> Option<Nanos> {
        let memory = &self.shared.memory;
        if memory.has(&cast.left_out, body) {
            return None;
        }
        let Some(record) = memory.get(&cast.records, body) else { return Some(0) };
        let Motion::Still(pulses) = &cast.skill.motion else { return None };
        match record.outcome {
            Outcome::Hit => {
                (pulses.rehit == Rehit::Always).then(|| record.time + pulses.rehit_after)
            }
            Outcome::Passed => Some(0),
        }
    }

    #[inline]
    pub fn may_hit(&self, cast: &Active, body: Handle, time: Nanos) -> bool {
        self.open_from(cast, body).is_some_and(|opens| opens <= time)
    }

    /// Asks the caller about a body, and hits it if the answer is so.
    pub fn offer(&mut self, cast: &mut Active, slot: u32, moment: Moment) -> Answer {
        let (Moment { time, position, from, hop }, view) = (moment, self.view);
        let (body, to) = (view.bodies.hits[slot as usize], view.position(slot));
        let answer = self.judge.as_mut().map_or(Answer::Hit, |judge| {
            let time = Duration::from_nanos(time);
            judge(&Strike { cast: cast.handle, tag: cast.tag, body, time, hop, from, to })
        });
        let squared_distance = cast.placement.squared_distance(to);
        if answer == Answer::Hit {
            let distance = squared_distance.sqrt();
            self.report(cast, time, position, EventKind::Hit { body, distance, hop });
            cast.hits_left = cast.hits_left.saturating_sub(u32::from(cast.hits_left != NO_CAP));
        }
        if must_remember(cast, answer) {
            let outcome = if answer == Answer::Hit { Outcome::Hit } else { Outcome::Passed };
            let (memory, records) = (&mut self.shared.memory, &mut cast.flight.records);
            memory.set(records, Record { body, outcome, time, squared_distance });
            // Only a still shape can last for ever, and exits forget the dead by themselves.
            let is_still = matches!(cast.skill.motion, Motion::Still(_));
            if records.have_doubled() && is_still && cast.skill.rehit() != Rehit::Reentry {
                memory.retain(records, |record| view.contains(record.body.handle));
            }
        }
        answer
    }

    /// Ends a cast that has hit its last body, or starts its chain from there.
    pub fn finish(&mut self, cast: &mut Active, last: u32, moment: Moment, reason: Ending) {
        if moment.hop == cast.skill.targeting.hops {
            return self.end(cast, moment.time, moment.position, reason);
        }
        let (from, at) = (self.view.bodies.handles[last as usize], self.view.position(last));
        cast.phase = Phase::Hopping { from, at, hop: moment.hop + 1, reason };
        self.shared.moving.stop_cruising(cast.handle);
        self.shared.timetable.add(cast.flight, moment.time + cast.skill.hop_delay);
    }

    pub fn end(&mut self, cast: &mut Active, time: Nanos, position: [f32; 2], reason: Ending) {
        if cast.skill.rehit() == Rehit::Reentry {
            self.let_go(cast, time, position);
        }
        self.shared.memory.clear(&mut cast.records);
        self.shared.memory.clear(&mut cast.left_out);
        self.shared.moving.stop_cruising(cast.handle);
        self.report(cast, time, position, EventKind::End { reason });
        cast.phase = Phase::Ended;
    }

    /// Reports the exits of the bodies that were hit and are not marked as inside, in the skill's
    /// order, forgets them, and says whether there were any.
    pub fn let_go(&mut self, cast: &mut Active, time: Nanos, position: [f32; 2]) -> bool {
        let (mut exits, inside) = (std::mem::take(&mut self.buffers.exits), &self.buffers.inside);
        let (view, query) = (self.view, cast.query());
        self.shared.memory.retain(&mut cast.records, |record| {
            let (Record { body, outcome, .. }, slot) = (*record, view.slot(record.body.handle));
            if outcome == Outcome::Passed || slot.is_some_and(|slot| inside.has(slot)) {
                return outcome == Outcome::Hit;
            }
            let now = slot.map(|slot| query.placement.squared_distance(view.position(slot)));
            let squared = now.unwrap_or(record.squared_distance);
            let rank = Rank::new(&query, squared, body.id, body.handle.slot() as u32);
            exits.push((rank, body, squared.sqrt()));
            false
        });
        exits.sort_unstable_by_key(|&(rank, ..)| rank);
        let any = !exits.is_empty();
        for (_, body, distance) in exits.drain(..) {
            self.report(cast, time, position, EventKind::Exit { body, distance });
        }
        self.buffers.exits = exits;
        any
    }
}

/// Whether anything will ask about this body again. Most shots end at their first hit, and most
/// blasts have one test, so most hits need no record.
#[inline]
fn must_remember(cast: &Active, answer: Answer) -> bool {
    let is_hit = answer == Answer::Hit;
    let meets_it_again = match &cast.skill.motion {
        Motion::Locked { .. } => false,
        Motion::Moving { .. } => cast.hits_left > 0,
        Motion::Still(pulses) => {
            is_hit
                && match pulses.rehit {
                    Rehit::Never => pulses.lasts > 0,
                    Rehit::Reentry => true,
                    Rehit::Always => pulses.rehit_after > 0,
                }
        }
    };
    meets_it_again || is_hit && cast.skill.targeting.hops > 0 || !cast.watched.is_empty()
}
