//! One tick: all that is due, in the order of time and then of the casts' starts.

use super::agenda::Agenda;
use super::motion::Clock;
use super::state::{Active, Casts, EveryTick, Phase, Shared, State};
use crate::crowd::View;
use crate::search::{Marks, Rank, Search};
use crate::time::Nanos;
use crate::{Answer, Ending, Event, Hit, Strike};

pub(super) type Judge<'a> = &'a mut dyn FnMut(&Strike) -> Answer;

/// Buffers that keep their size from tick to tick, and nothing else.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    search: Search,
    buffers: Buffers,
    every_tick: Vec<EveryTick>,
}

#[derive(Clone, Default)]
pub(super) struct Buffers {
    pub agenda: Agenda,
    pub exits: Vec<(Rank, Hit, f64)>,
    /// The bodies that a test has found inside.
    pub inside: Marks,
}

/// What a cast is worked off with. The other files of this folder give it its methods.
pub(super) struct Tick<'a> {
    pub view: View<'a>,
    pub clock: Clock,
    pub shared: &'a mut Shared,
    pub buffers: &'a mut Buffers,
    pub events: &'a mut Vec<Event>,
    pub judge: Option<Judge<'a>>,
}

impl State {
    pub(super) fn work_off(
        &mut self,
        scratch: &mut Scratch,
        view: View,
        now: Nanos,
        events: &mut Vec<Event>,
        judge: Option<Judge>,
    ) {
        let (Self { casts, shared, clock }, Scratch { search, buffers, every_tick }) =
            (self, scratch);
        let last = clock.replace(now).unwrap_or_else(|| {
            // Casts that were cancelled before there was any time end at the first.
            let cancelled = casts.iter_mut().filter(|f| matches!(f.phase, Phase::Closing { .. }));
            cancelled.for_each(|flight| shared.timetable.add(flight, now));
            now
        });
        let judge = judge.map(|judge| judge as Judge);
        let mut tick = Tick { view, clock: Clock { last, now }, shared, buffers, events, judge };

        tick.sweep_all(casts, search);
        tick.call_up(casts, every_tick);
        let mut every_tick = every_tick.drain(..).peekable();
        loop {
            // The next of three queues.
            const NONE: (Nanos, u64) = (Nanos::MAX, u64::MAX);
            let step = tick.buffers.agenda.peek().map_or(NONE, |step| (step.time, step.serial));
            let waiting = tick.shared.timetable.peek().unwrap_or(NONE);
            let test = every_tick.peek().map_or(NONE, |test| (now, test.serial));
            let (time, _) = step.min(waiting).min(test);
            if time > now {
                break;
            }
            let mut cast;
            if step <= waiting.min(test) {
                let Some(step) = tick.buffers.agenda.pop() else { break };
                let Some(found) = casts.get_mut(step.cast) else { continue };
                cast = found;
                tick.take(&mut cast, step);
            } else {
                let found = match every_tick.next_if(|_| test < waiting) {
                    Some(test) => casts.get_mut(test.cast),
                    None => tick.shared.timetable.pop(casts),
                };
                let Some(found) = found else { continue };
                cast = found;
                tick.wake(&mut cast, search, time);
            }
            if let (Phase::Ended, handle) = (cast.phase, cast.handle) {
                casts.remove(handle);
            }
        }
        shared.timetable.weed(casts);
    }
}

impl Tick<'_> {
    /// Lists, in order, the shapes that are tested at this tick for being tested at every one.
    fn call_up(&mut self, casts: &mut Casts, due: &mut Vec<EveryTick>) {
        let Clock { last, now } = self.clock;
        if now == last {
            return;
        }
        std::mem::swap(due, &mut self.shared.every_tick);
        for over in due.extract_if(.., |test| test.ends < now) {
            if let Some(mut cast) = casts.get_mut(over.cast).filter(|cast| cast.due.is_none()) {
                cast.phase = Phase::Expiring;
                self.shared.timetable.add(&mut cast, over.ends);
            }
        }
        due.sort_unstable_by_key(|test| test.serial);
    }

    /// Works off a cast whose time has come.
    fn wake(&mut self, cast: &mut Active, search: &mut Search, time: Nanos) {
        let is_placed = match cast.phase {
            Phase::Testing { .. } | Phase::Expiring | Phase::Aiming | Phase::Winding(_) => {
                cast.follow_owner(self.view)
            }
            _ => true,
        };
        let position = cast.placement.position();
        match cast.phase {
            _ if !is_placed => self.end(cast, time, position, Ending::OwnerGone),
            Phase::Testing { interval } => self.test(cast, search, time, interval),
            Phase::Expiring => self.end(cast, time, position, Ending::Finished),
            Phase::Aiming => self.launch_locked(cast, time),
            Phase::Landing { to } => self.land(cast, time, to),
            Phase::Winding(path) => {
                cast.phase = Phase::Flying(path);
                self.sweep(cast, search);
            }
            Phase::Hopping { .. } => self.hop(cast, search, time),
            Phase::Closing { at, reason } => self.end(cast, time, at, reason),
            Phase::Flying(_) | Phase::Ended => {}
        }
    }
}
