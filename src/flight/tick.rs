//! One tick: all that is due, in the order of time and then of the casts' starts.

use super::context::{Buffers, Judge, Tick};
use super::hit::Moment;
use super::motion::Clock;
use super::place::PlacementError;
use super::state::{CastMut, Phase, Precedence, State};
use super::trace::Trace;
use crate::search::Search;
use crate::time::Nanos;
use crate::{Crowd, Ending, Event};

/// Buffers that keep their size from tick to tick, and nothing else.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    search: Search,
    buffers: Buffers,
    pub is_parallel: bool,
    pub trace: Option<Box<Trace>>,
}

impl State {
    pub(super) fn run_tick(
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
        tick.update_trackers(casts);
        tick.revise_plans();
        tick.buffers.step_queue.clear();
        search.fast_movers.load(crowd.view());
        tick.resolve_new_casts(casts, search);
        tick.sweep_shots(casts, search);
        tick.collect_due_areas(casts, search, *is_parallel);
        tick.buffers.step_queue.sort();

        loop {
            // The next of three queues.
            const NONE: (Nanos, Precedence) = (Nanos::MAX, Precedence::LAST);
            let step =
                tick.buffers.step_queue.peek().map_or(NONE, |step| (step.time, step.precedence));
            let waiting = tick.shared.timetable.peek().unwrap_or(NONE);
            let test = if step.min(waiting).0 < now {
                NONE
            } else {
                tick.buffers.area_queue.peek(casts).map_or(NONE, |turn| (now, turn))
            };
            let (time, reported) = (step.min(waiting).min(test).0, tick.events.len());
            if time > now {
                break;
            }
            let mut cast;
            if step <= waiting.min(test) {
                let Some(step) = tick.buffers.step_queue.pop() else { break };
                tick.buffers.step_queue.upcoming().inspect(|&cast| casts.prefetch(crowd.cpu, cast));
                let Some(found) = casts.get_mut(step.cast) else { continue };
                cast = found;
                // Before and after, since a step may turn the shape or end it.
                tick.trace_flight(trace, &cast, time);
                tick.run_step(&mut cast, search, &step);
                tick.trace_flight(trace, &cast, time);
            } else {
                let found = if test < waiting {
                    tick.prefetch_areas(casts);
                    tick.buffers.area_queue.pop().and_then(|cast| casts.get_mut(cast))
                } else {
                    tick.shared.timetable.pop(casts)
                };
                let Some(found) = found else { continue };
                cast = found;
                let is_placed = matches!(cast.phase, Phase::Testing { .. } | Phase::WindingUp);
                tick.run_cast(&mut cast, search, time);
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
                tick.start_child_casts(casts, [root, handle], time, work);
            }
            if has_ended {
                sets.into_iter()
                    .for_each(|set| tick.shared.sets.release(set, &mut tick.shared.hit_records));
                casts.remove(handle);
            }
        }
        tick.plan_shots(casts);
        if let Some(trace) = trace {
            tick.trace_end_of_tick(trace, casts);
        }
        tick.shared.timetable.prune(casts);
        tick.shared.starts.prune(casts);
    }
}

impl<'a> Tick<'a> {
    /// Works off a cast whose time has come.
    #[inline(always)]
    fn run_cast(&mut self, cast: &mut CastMut, search: &mut Search, time: Nanos) {
        match matches!(cast.phase, Phase::Testing { .. }).then(|| self.shared.areas.update(cast)) {
            Some(Some(filters)) => self.test_candidates(cast, search, filters),
            _ => self.run_phase(cast, search, time),
        }
    }

    #[inline(never)]
    fn run_phase(&mut self, cast: &mut CastMut, search: &mut Search, time: Nanos) {
        let view = self.view_at(cast, time);
        let placed = match cast.phase {
            Phase::Testing { .. } | Phase::WindingUp if !cast.is_launched => cast.launch(view),

            Phase::Testing { .. } | Phase::Expiring => {
                cast.follow_anchor(view).map(drop).map_err(PlacementError::Gone)
            }
            _ => Ok(()),
        };
        let moment = Moment::at_cast(cast, view, time);
        match (placed, cast.phase) {
            (Err(PlacementError::Gone(reason)), _) => self.end(cast, &moment, reason),
            (Err(PlacementError::Wall(line)), _) => self.fail_to_place(cast, &line, moment),
            (_, Phase::Testing { interval }) => self.test(cast, search, &moment, interval),
            (_, Phase::Expiring) => self.end(cast, &moment, Ending::Finished),
            (_, Phase::WindingUp) => self.launch_locked(cast, &moment),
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
}
