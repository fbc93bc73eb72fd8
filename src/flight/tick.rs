//! One tick: all that is due, in the order of time and then of the casts' starts.

use super::agenda::Agenda;
use super::areas::{Exits, Turns};
use super::hit::Moment;
use super::motion::Clock;
use super::place::Mishap;
use super::shots::Busy;
use super::start::{self, Start};
use super::state::{Active, Casts, Phase, Precedence, Shared, State};
use super::trace::Trace;
use crate::crowd::View;
use crate::search::{Marks, Search};
use crate::time::{Epoch, Nanos};
use crate::{
    Answer, CastHandle, Crowd, Ending, Event, EventKind, Groups, Handle, Skill, Strike, limits,
};

/// Past [`limits::STARTED_EVENTS`], a family may still do so much work in a tick.
const MODEST_WORK: usize = 1_000;

pub(super) type Judge<'a> = &'a mut dyn FnMut(&Strike) -> Answer;

/// Buffers that keep their size from tick to tick, and nothing else.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    search: Search,
    buffers: Buffers,
    pub is_parallel: bool,
    pub trace: Option<Box<Trace>>,
}

#[derive(Clone, Default)]
pub(super) struct Buffers {
    pub agenda: Agenda,
    pub busy: Vec<Busy>,
    /// The bodies that the shape being swept has touched so far, as a list and as a set.
    pub touched: Vec<u32>,
    pub is_touched: Marks,
    pub turns: Turns,
    pub exits: Exits,
    /// The skills that the cast in hand has started.
    pub starts: Vec<(Start, Skill, Groups, Vec<Handle>)>,
    /// By the slot of each root: the last tick in which its family has added to [`Tick::started_work`],
    /// and how much.
    work: Vec<(u64, usize)>,
    ticks: u64,
}

/// What a cast is worked off with. The other files of this folder give it its methods.
pub(super) struct Tick<'a> {
    pub crowd: &'a Crowd,
    pub clock: Clock,
    pub epoch: Epoch,
    pub shared: &'a mut Shared,
    pub buffers: &'a mut Buffers,
    pub events: &'a mut Vec<Event>,
    pub judge: Option<Judge<'a>>,
    /// The events of skills that others have started, and a few for each such start.
    started_work: usize,
}

impl State {
    pub(super) fn work_off(
        &mut self,
        scratch: &mut Scratch,
        crowd: &Crowd,
        now: Nanos,
        events: &mut Vec<Event>,
        judge: Option<Judge>,
    ) {
        let (
            Self { casts, shared, clock, epoch, .. },
            Scratch { search, buffers, is_parallel, trace },
        ) = (self, scratch);
        if let Some(trace) = trace {
            trace.points.clear();
        }
        buffers.ticks += 1;
        let last = clock.replace(now).unwrap_or_else(|| {
            // Casts that were cancelled before there was any time end at the first.
            let flights = casts.iter_mut().map(|entry| &mut entry.flight);
            let cancelled = flights.filter(|flight| matches!(flight.phase, Phase::Closing { .. }));
            cancelled.for_each(|flight| shared.timetable.add(flight, now));
            now
        });
        let (clock, judge) = (Clock { last, now }, judge.map(|judge| judge as Judge));
        let mut tick =
            Tick { crowd, clock, epoch: *epoch, shared, buffers, events, judge, started_work: 0 };

        // What can be known beforehand: nobody moves within a tick.
        tick.look_out(casts);
        tick.revise_plans();
        tick.buffers.agenda.clear();
        search.expect_probes(crowd.view());
        tick.settle_all(casts, search);
        tick.sweep_shots(casts, search);
        tick.collect_turns(casts, search, *is_parallel);
        tick.buffers.agenda.sort();

        loop {
            // The next of three queues.
            const NONE: (Nanos, Precedence) = (Nanos::MAX, Precedence::LAST);
            let step = tick.buffers.agenda.peek().map_or(NONE, |step| (step.time, step.precedence));
            let waiting = tick.shared.timetable.peek().unwrap_or(NONE);
            let test = if step.min(waiting).0 < now {
                NONE
            } else {
                tick.buffers.turns.peek(casts).map_or(NONE, |turn| (now, turn))
            };
            let (time, reported) = (step.min(waiting).min(test).0, tick.events.len());
            if time > now {
                break;
            }
            let mut cast;
            if step <= waiting.min(test) {
                let Some(step) = tick.buffers.agenda.pop() else { break };
                tick.buffers.agenda.upcoming().inspect(|&cast| casts.prefetch(crowd.cpu, cast));
                let Some(found) = casts.get_mut(step.cast) else { continue };
                cast = found;
                // Before and after, since a step may turn the shape or end it.
                tick.trace_flight(trace, &cast, time);
                tick.take(&mut cast, search, &step);
                tick.trace_flight(trace, &cast, time);
            } else {
                let found = if test < waiting {
                    tick.prefetch_turns(casts);
                    tick.buffers.turns.pop().and_then(|cast| casts.get_mut(cast))
                } else {
                    tick.shared.timetable.pop(casts)
                };
                let Some(found) = found else { continue };
                cast = found;
                let is_placed = matches!(cast.phase, Phase::Testing { .. } | Phase::Winding);
                tick.wake(&mut cast, search, time);
                if let Some(trace) = trace.as_mut().filter(|_| is_placed) {
                    tick.trace(trace, &cast, time);
                }
            }
            let (handle, root, has_ended) =
                (cast.handle, cast.root, matches!(cast.phase, Phase::Ended));
            let sets = [cast.request.left_out, cast.claims];
            let is_started = cast.precedence.generation() > 0;
            if is_started || !tick.buffers.starts.is_empty() {
                let work = if is_started { tick.events.len() - reported } else { 0 };
                tick.add_started(casts, [root, handle], time, work);
            }
            if has_ended {
                sets.into_iter()
                    .for_each(|set| tick.shared.sets.release(set, &mut tick.shared.memory));
                casts.remove(handle);
            }
        }
        tick.plan_shots(casts);
        if let Some(trace) = trace {
            tick.trace_end_of_tick(trace, casts);
        }
        tick.shared.timetable.weed(casts);
        tick.shared.starts.weed(casts);
    }
}

impl<'a> Tick<'a> {
    /// The bodies as a cast sees them at a time.
    #[inline]
    pub fn view_at(&self, cast: &Active, time: Nanos) -> View<'a> {
        if time < cast.request.rewound_until { self.crowd.view_at(time) } else { self.crowd.view() }
    }

    /// Works off a cast whose time has come.
    #[inline(always)]
    fn wake(&mut self, cast: &mut Active, search: &mut Search, time: Nanos) {
        match matches!(cast.phase, Phase::Testing { .. }).then(|| self.shared.areas.update(cast)) {
            Some(Some(rules)) => self.test_candidates(cast, search, rules),
            _ => self.place_and_go_on(cast, search, time),
        }
    }

    #[inline(never)]
    fn place_and_go_on(&mut self, cast: &mut Active, search: &mut Search, time: Nanos) {
        let view = self.view_at(cast, time);
        let placed = match cast.phase {
            Phase::Testing { .. } | Phase::Winding if !cast.is_launched => cast.launch(view),

            Phase::Testing { .. } | Phase::Expiring => {
                cast.keep_to_anchor(view).map(drop).map_err(Mishap::Gone)
            }
            _ => Ok(()),
        };
        let moment = Moment::at_cast(cast, view, time);
        match (placed, cast.phase) {
            (Err(Mishap::Gone(reason)), _) => self.end(cast, &moment, reason),
            (Err(Mishap::Wall(line)), _) => self.fail_to_place(cast, &line, moment),
            (_, Phase::Testing { interval }) => self.test(cast, search, &moment, interval),
            (_, Phase::Expiring) => self.end(cast, &moment, Ending::Finished),
            (_, Phase::Winding) => self.launch_locked(cast, &moment),
            (_, Phase::Landing { to }) => self.land(cast, moment, to),
            (_, Phase::Flying) => self.sweep(cast, search, time, Default::default()),
            (_, Phase::Hopping(hop)) => self.hop(cast, search, moment, hop),
            (_, Phase::Leaping { hop, to, toward, .. }) => {
                self.end_leap(cast, moment, hop, (to, toward))
            }
            (_, Phase::Closing { at, reason }) => self.end(cast, &moment.moved_to(at), reason),
            (_, Phase::Ended) => {}
        }
    }

    /// Adds the skills that the cast in hand has started. Past a limit, its whole family ends.
    #[inline(never)]
    fn add_started(
        &mut self,
        casts: &mut Casts,
        [root, cast]: [CastHandle; 2],
        time: Nanos,
        events: usize,
    ) {
        if casts.is_doomed(root) {
            return self.buffers.starts.clear();
        }
        let mut starts = std::mem::take(&mut self.buffers.starts);
        let count: usize = starts.iter().map(|(_, skill, ..)| skill.0.copies.count as usize).sum();
        // A cast takes as much memory as a few events.
        if self.is_too_much_work(root, events + 4 * count)
            || casts.family_len(root) + count > limits::FAMILY
            || casts.slots_in_use() + count > limits::CASTS
        {
            starts.clear();
            self.shared.end_family(casts, root, time, Ending::Limit);
            // It may be the last of its family, and have just ended.
            if let Some(Event { kind: EventKind::End { reason }, .. }) =
                self.events.last_mut().filter(|event| event.cast == cast)
            {
                *reason = Ending::Limit;
            }
        }
        let lookouts = self.shared.lookouts.targets.len();
        for (start, skill, groups, watched) in starts.drain(..) {
            start::add(casts, self.shared, &start, (&skill, &groups, &watched));
        }
        self.look_out_for_targets(casts, lookouts);
        self.buffers.starts = starts;
    }

    fn is_too_much_work(&mut self, root: CastHandle, more: usize) -> bool {
        let (Buffers { work, ticks, .. }, slot) = (&mut *self.buffers, root.0.slot());
        work.resize(work.len().max(slot + 1), (0, 0));
        let own = more + if work[slot].0 == *ticks { work[slot].1 } else { 0 };
        work[slot] = (*ticks, own);
        self.started_work += more;
        self.started_work > limits::STARTED_EVENTS && own > MODEST_WORK
    }
}
