//! What all motions share within a tick: offering a hit, landing, hopping and ending.

use super::memory::{Dealing, Memory, Record};
use super::skill::Motion;
use super::state::{Flight, Phase, Timetable};
use super::time::{self, Nanos};
use crate::query::{NO_CAP, Rank, Selection};
use crate::{
    Answer, CastHandle, Crowd, Ending, Event, EventKind, Hit, Rehit, Shape, Strike, Verdict,
};
use std::time::Duration;

/// What casts need while a tick is worked off, and between ticks.
#[derive(Clone, Default)]
pub(super) struct Desk {
    pub timetable: Timetable,
    /// Still shapes that wait for the next tick, whenever that comes.
    pub each_tick: Vec<CastHandle>,
    pub memory: Memory,
    pub selection: Selection,
    exits: Vec<(Rank, Hit, f64)>,
}

pub(super) struct Tick<'a> {
    pub crowd: &'a Crowd,
    pub desk: &'a mut Desk,
    /// The time of the tick before; `now` for the first.
    pub last: Nanos,
    pub now: Nanos,
    pub events: &'a mut Vec<Event>,
    pub judge: Option<&'a mut dyn FnMut(&Strike) -> Answer>,
}

/// When and where a hit would happen.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub time: Nanos,
    pub position: [f32; 2],
    pub from: [f32; 2],
    pub hop: u32,
}

impl Moment {
    pub fn new(time: Nanos, position: [f32; 2]) -> Self {
        Self { time, position, from: position, hop: 0 }
    }
}

impl Tick<'_> {
    /// Works off a cast whose time in the timetable has come.
    pub fn wake(&mut self, flight: &mut Flight, time: Nanos) {
        match flight.phase {
            Phase::Testing { interval } => self.test(flight, time, interval),
            Phase::Expiring => {
                let reason = if flight.follow_owner(self.crowd) {
                    Ending::Finished
                } else {
                    Ending::OwnerGone
                };
                self.end(flight, time, flight.placement.position(), reason);
            }
            Phase::Aiming => self.launch_locked(flight, time),
            Phase::Landing { to } => self.land(flight, time, to),
            Phase::Hopping { .. } => self.hop(flight, time),
            Phase::Closing { at, reason } => self.end(flight, time, at, reason),
            Phase::Winding(_) | Phase::Flying(_) | Phase::Ended => {}
        }
    }

    #[inline]
    pub fn report(&mut self, flight: &Flight, time: Nanos, position: [f32; 2], kind: EventKind) {
        let time = Duration::from_nanos(time);
        self.events.push(Event { cast: flight.handle, tag: flight.tag, time, position, kind });
    }

    /// Asks the caller about a body, and hits it if the answer is so.
    pub fn offer(&mut self, flight: &mut Flight, body: Hit, moment: Moment) -> Answer {
        let Moment { time, position, from, hop } = moment;
        let to = self.crowd.bodies.positions[body.handle.slot()];
        let answer = self.judge.as_mut().map_or(Answer::Hit, |judge| {
            let time = Duration::from_nanos(time);
            judge(&Strike { cast: flight.handle, tag: flight.tag, body, time, hop, from, to })
        });
        let squared_distance = flight.placement.squared_distance(to);
        if answer == Answer::Hit {
            self.report(
                flight,
                time,
                position,
                EventKind::Hit { body, distance: squared_distance.sqrt(), hop },
            );
            let left = &mut flight.rules.targeting.max_targets;
            *left = left.saturating_sub(u32::from(*left != NO_CAP));
        }
        if must_remember(flight, answer) {
            let dealing = if answer == Answer::Hit { Dealing::Hit } else { Dealing::Passed };
            let record = Record { body, dealing, time, seen: time, squared_distance };
            self.desk.memory.set(&mut flight.records, record);
            if flight.records.have_doubled() && flight.skill.0.rehit() != Rehit::Reentry {
                self.desk
                    .memory
                    .retain(&mut flight.records, |record| self.crowd.contains(record.body.handle));
            }
        }
        answer
    }

    /// Ends a cast that has hit its last body, or starts its chain from there.
    pub fn finish(&mut self, flight: &mut Flight, last: Hit, moment: Moment, reason: Ending) {
        if moment.hop == flight.rules.targeting.hops {
            return self.end(flight, moment.time, moment.position, reason);
        }
        let at = self.crowd.bodies.positions[last.handle.slot()];
        flight.phase = Phase::Hopping { from: last.handle, at, hop: moment.hop + 1, reason };
        self.desk.timetable.add(flight, moment.time + flight.skill.0.hop_delay);
    }

    pub fn end(&mut self, flight: &mut Flight, time: Nanos, position: [f32; 2], reason: Ending) {
        if flight.skill.0.rehit() == Rehit::Reentry {
            self.let_go(flight, time, position, |_| true);
        }
        self.desk.memory.retain(&mut flight.records, |_| false);
        self.report(flight, time, position, EventKind::End { reason });
        flight.phase = Phase::Ended;
    }

    /// Reports the exits of the bodies inside that have `left`, in the skill's order, forgets them,
    /// and says whether there were any.
    pub fn let_go(
        &mut self,
        flight: &mut Flight,
        time: Nanos,
        position: [f32; 2],
        left: impl Fn(&Record) -> bool,
    ) -> bool {
        let mut exits = std::mem::take(&mut self.desk.exits);
        let (crowd, rules, placement) = (self.crowd, &flight.rules, &flight.placement);
        self.desk.memory.retain(&mut flight.records, |record| {
            let Record { body, dealing, squared_distance, .. } = *record;
            if dealing == Dealing::Hit && left(record) {
                let now =
                    crowd.get(body.handle).map(|body| placement.squared_distance(body.position));
                let squared = now.unwrap_or(squared_distance);
                let rank = Rank {
                    key: rules.key(squared, body.id),
                    id: body.id,
                    slot: body.handle.slot() as u32,
                };
                exits.push((rank, body, squared.sqrt()));
                return false;
            }
            dealing != Dealing::Passed
        });
        exits.sort_unstable_by_key(|&(rank, ..)| rank);
        let any = !exits.is_empty();
        for (_, body, distance) in exits.drain(..) {
            self.report(flight, time, position, EventKind::Exit { body, distance });
        }
        self.desk.exits = exits;
        any
    }

    fn launch_locked(&mut self, flight: &mut Flight, time: Nanos) {
        if !flight.follow_owner(self.crowd) {
            return self.end(flight, time, flight.placement.position(), Ending::OwnerGone);
        }
        let target = flight.target.and_then(|target| self.crowd.get(target));
        let (Some(target), &Motion::Locked { speed }) = (target, &flight.skill.0.motion) else {
            return self.end(flight, time, flight.placement.position(), Ending::TargetGone);
        };
        let lasts =
            time::to_cover(flight.placement.squared_distance(target.position).sqrt(), speed);
        flight.phase = Phase::Landing { to: target.position };
        self.desk.timetable.add(flight, time.saturating_add(lasts));
    }

    fn land(&mut self, flight: &mut Flight, time: Nanos, to: [f32; 2]) {
        let bodies = &self.crowd.bodies;
        let Some(slot) = flight.target.and_then(|target| bodies.slot(target).ok()) else {
            return self.end(flight, time, to, Ending::TargetGone);
        };
        let (body, position) = (bodies.hits[slot], bodies.positions[slot]);
        let moment = Moment { time, position, from: flight.placement.position(), hop: 0 };
        let is_allowed = flight.rules.objection(bodies, slot, flight.placement.elevation).is_none()
            && self.desk.memory.get(&flight.records, body.handle).is_none();
        let answer = if is_allowed { self.offer(flight, body, moment) } else { Answer::Pass };
        let verdict = |other| (other != slot).then_some(Verdict::NotTheTarget);
        self.explain(flight, moment, time, Verdict::Spared, verdict);
        match answer {
            Answer::Hit => self.finish(flight, body, moment, Ending::ReachedTarget),
            Answer::Pass => self.end(flight, time, position, Ending::Finished),
            Answer::Stop => self.end(flight, time, position, Ending::Stopped),
        }
    }

    fn hop(&mut self, flight: &mut Flight, time: Nanos) {
        let Phase::Hopping { from, at, hop, reason } = flight.phase else { return };
        let crowd = self.crowd;
        let from = crowd.get(from).map_or(at, |body| body.position);
        let circle = Shape::disc(flight.rules.targeting.hop_range);
        let query = flight.query().hop(&circle, from, &[]);
        let mut outcome = None;
        let mut selection = std::mem::take(&mut self.desk.selection);
        selection.in_order(crowd, &query, 1, &mut |body| {
            let record = self.desk.memory.get(&flight.records, body.handle);
            if record.is_none_or(|record| record.dealing == Dealing::Passed) {
                let moment = Moment {
                    time,
                    position: crowd.bodies.positions[body.handle.slot()],
                    from,
                    hop,
                };
                let answer = self.offer(flight, body, moment);
                outcome = (answer != Answer::Pass).then_some((answer, body, moment));
            }
            usize::from(outcome.is_none())
        });
        self.desk.selection = selection;
        let otherwise = if matches!(outcome, Some((Answer::Stop, ..))) {
            Verdict::Spared
        } else {
            Verdict::BeyondCap
        };
        self.explain(flight, Moment::new(time, from), time, otherwise, |slot| {
            crowd.outside(&query, slot)
        });
        match outcome {
            Some((Answer::Hit, body, moment)) => self.finish(flight, body, moment, reason),
            Some(_) => self.end(flight, time, from, Ending::Stopped),
            None => self.end(flight, time, from, reason),
        }
    }

    /// Reports a miss for each watched body that the cast has not hit from `since` on. `geometry`
    /// says why the shape does not get to a slot, if it does not. A body with nothing else against
    /// it gets `otherwise`.
    pub fn explain(
        &mut self,
        flight: &mut Flight,
        moment: Moment,
        since: Nanos,
        otherwise: Verdict,
        mut geometry: impl FnMut(usize) -> Option<Verdict>,
    ) {
        let bodies = &self.crowd.bodies;
        flight.watched.retain(|&body| bodies.slot(body).is_ok());
        for &handle in &flight.watched {
            let slot = handle.slot();
            let record = self.desk.memory.get(&flight.records, handle).copied();
            let remembered = match record.map(|record| (record.dealing, record.time >= since)) {
                Some((Dealing::Hit, true)) => continue,
                Some((Dealing::Hit, false)) if !may_hit(flight, record.as_ref(), moment.time) => {
                    Verdict::AlreadyHit
                }
                Some((Dealing::Passed, is_new))
                    if is_new || !may_hit(flight, record.as_ref(), moment.time) =>
                {
                    Verdict::Spared
                }
                Some((Dealing::LeftOut, _)) => Verdict::LeftOut,
                _ => otherwise,
            };
            let verdict = (flight.rules.objection(bodies, slot, flight.placement.elevation))
                .or((remembered == Verdict::LeftOut).then_some(remembered))
                .or_else(|| geometry(slot))
                .unwrap_or(remembered);
            let kind = EventKind::Miss { body: bodies.hits[slot], verdict };
            self.report(flight, moment.time, moment.position, kind);
        }
    }
}

/// Whether the cast's shape may hit a body of which it has this record.
#[inline]
pub(super) fn may_hit(flight: &Flight, record: Option<&Record>, time: Nanos) -> bool {
    let Some(record) = record else { return true };
    let Motion::Still(pulses) = &flight.skill.0.motion else { return false };
    match record.dealing {
        Dealing::Hit => pulses.rehit == Rehit::Always && time - record.time >= pulses.rehit_after,
        Dealing::Passed => true,
        Dealing::LeftOut => false,
    }
}

/// Whether anything will ask about this body again. Most shots end at their first hit, and most
/// blasts have one test, so most hits need no record.
fn must_remember(flight: &Flight, answer: Answer) -> bool {
    let (targeting, is_hit) = (&flight.rules.targeting, answer == Answer::Hit);
    let meets_it_again = match &flight.skill.0.motion {
        Motion::Locked { .. } => false,
        Motion::Moving { .. } => targeting.max_targets > 0,
        Motion::Still(pulses) => {
            is_hit
                && match pulses.rehit {
                    Rehit::Never => pulses.lasts > 0,
                    Rehit::Reentry => true,
                    Rehit::Always => pulses.rehit_after > 0,
                }
        }
    };
    meets_it_again || is_hit && targeting.hops > 0 || !flight.watched.is_empty()
}
