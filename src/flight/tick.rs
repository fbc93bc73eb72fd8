//! The main loop of a tick: runs everything that is due, by time and then by the casts' precedence.

use super::context::{Buffers, Judge, Tick};
use super::hit::Moment;
use super::motion::Clock;
use super::place::PlacementError;
use super::shots::PlanHints;
use super::state::{CastMut, Casts, Phase, Precedence, State};
use super::trace::Trace;
use crate::search::Search;
use crate::time::Nanos;
use crate::{Crowd, Ending, Event};

/// Buffers that are reused from tick to tick, and settings. Nothing here affects the events or goes
/// into a snapshot.
#[derive(Clone, Default)]
pub(crate) struct Scratch {
    search: Search,
    buffers: Buffers,
    /// Whether threads share the areas' search for crossings.
    pub is_parallel: bool,
    pub(super) trace: Option<Box<Trace>>,
    /// A playback's bound on a tick's events and tests. A tick that passes it is abandoned.
    pub max_work: Option<usize>,
}

impl Scratch {
    pub fn tests(&self) -> usize {
        self.buffers.tests
    }
}

/// The three queues that a tick merges.
#[derive(Clone, Copy)]
enum Queue {
    /// Contacts, walls and arrivals that sweeps have found.
    Steps,
    /// Launches, pulses, hops and ends.
    Timetable,
    /// The areas to test at the end of the tick.
    Areas,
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
        let Self { casts, shared, clock, epoch, .. } = self;
        let Scratch { search, buffers, is_parallel, trace, max_work } = scratch;
        let max_work = max_work.unwrap_or(usize::MAX);
        if let Some(trace) = trace {
            trace.points.clear();
        }
        buffers.ticks += 1;
        let last = clock.replace(now).unwrap_or_else(|| {
            // Casts that were cancelled before the first tick end at that tick.
            let flights = casts.iter_mut().map(|entry| &mut entry.flight);
            let cancelled = flights.filter(|flight| matches!(flight.phase, Phase::Closing { .. }));
            cancelled.for_each(|flight| shared.timetable.add(flight, now));
            now
        });
        let clock = Clock { last, now };
        let judge = judge.map(|judge| judge as Judge);
        let mut tick = Tick {
            crowd,
            clock,
            epoch: *epoch,
            shared,
            buffers,
            events,
            judge,
            child_work: 0,
            max_work,
        };

        // Bodies do not move while a tick runs, so contacts and candidates can be found up front.
        tick.update_trackers(casts);
        tick.expire_plans_near_new_walls(casts);
        tick.buffers.step_queue.clear();
        search.fast_movers.load(crowd.view());
        tick.resolve_new_casts(casts, search);
        tick.buffers.tests = tick.shared.shots.len();
        tick.sweep_shots(casts, search);
        tick.collect_due_areas(casts, search, *is_parallel);
        if tick.buffers.tests > max_work {
            return;
        }
        tick.buffers.step_queue.sort();

        while let Some((queue, time)) = tick.next_due(casts) {
            let events_before = tick.events.len();
            if events_before + tick.buffers.tests > max_work {
                return;
            }
            let cast = match queue {
                Queue::Steps => tick.run_next_step(casts, search, trace, time),
                Queue::Timetable | Queue::Areas => {
                    tick.buffers.tests += 1;
                    tick.run_next_cast(queue, casts, search, trace, time)
                }
            };
            // The entry was stale: its cast has ended or been rescheduled.
            let Some(cast) = cast else { continue };

            let handle = cast.handle;
            let root = cast.root;
            let has_ended = matches!(cast.phase, Phase::Ended);
            let sets = [cast.request.left_out, cast.claims, cast.marks];
            let is_child = cast.precedence.generation() > 0;
            if is_child || !tick.buffers.child_casts.is_empty() {
                let child_events = if is_child { tick.events.len() - events_before } else { 0 };
                tick.start_child_casts(casts, root, handle, time, child_events);
            }
            if has_ended {
                for set in sets {
                    tick.shared.sets.release(set, &mut tick.shared.hit_records);
                }
                casts.remove(handle);
            }
        }

        tick.plan_shots(casts);
        if let Some(trace) = trace {
            tick.trace_end_of_tick(trace, casts);
        }
        tick.shared.timetable.prune(casts);
        tick.shared.future_starts.prune(casts);
    }
}

impl<'a> Tick<'a> {
    /// The queue whose first entry comes next, and that entry's time; `None` once nothing is due.
    #[inline(always)]
    fn next_due(&mut self, casts: &Casts) -> Option<(Queue, Nanos)> {
        const EMPTY: (Nanos, Precedence) = (Nanos::MAX, Precedence::LAST);
        let now = self.clock.now;
        let step =
            self.buffers.step_queue.peek().map_or(EMPTY, |step| (step.time, step.precedence));
        let timetable = self.shared.timetable.peek().unwrap_or(EMPTY);
        // Areas are tested at `now`, so they cannot be next while anything is due before it.
        let area = if step.min(timetable).0 < now {
            EMPTY
        } else {
            self.buffers.area_queue.peek(casts).map_or(EMPTY, |precedence| (now, precedence))
        };
        let (time, _) = step.min(timetable).min(area);
        if time > now {
            None
        } else if step <= timetable.min(area) {
            Some((Queue::Steps, time))
        } else if area < timetable {
            Some((Queue::Areas, time))
        } else {
            Some((Queue::Timetable, time))
        }
    }

    /// Pops and runs the first step, and returns its cast unless that had already ended.
    #[inline(always)]
    fn run_next_step<'c>(
        &mut self,
        casts: &'c mut Casts,
        search: &mut Search,
        trace: &mut Option<Box<Trace>>,
        time: Nanos,
    ) -> Option<CastMut<'c>> {
        let step = self.buffers.step_queue.pop()?;
        if let Some(upcoming) = self.buffers.step_queue.upcoming() {
            casts.prefetch(self.crowd.cpu, upcoming);
        }
        let mut cast = casts.get_mut(step.cast)?;
        // Trace before and after, since a step may turn the shape or end it.
        self.trace_flight(trace, &cast, time);
        self.run_step(&mut cast, search, &step);
        self.trace_flight(trace, &cast, time);
        Some(cast)
    }

    /// Pops and runs the first cast of the timetable or the area queue, and returns it unless the
    /// entry was stale.
    #[inline(always)]
    fn run_next_cast<'c>(
        &mut self,
        queue: Queue,
        casts: &'c mut Casts,
        search: &mut Search,
        trace: &mut Option<Box<Trace>>,
        time: Nanos,
    ) -> Option<CastMut<'c>> {
        let mut cast = if matches!(queue, Queue::Areas) {
            self.prefetch_areas(casts);
            casts.get_mut(self.buffers.area_queue.pop()?)?
        } else {
            self.shared.timetable.pop(casts)?
        };
        let is_test_or_launch = matches!(cast.phase, Phase::Testing { .. } | Phase::WindingUp);
        self.run_cast(&mut cast, search, time);
        if let Some(trace) = trace.as_mut().filter(|_| is_test_or_launch) {
            self.trace(trace, &cast, time);
        }
        Some(cast)
    }

    /// Runs a cast that is due. A clean area needs only its candidates tested.
    #[inline(always)]
    fn run_cast(&mut self, cast: &mut CastMut, search: &mut Search, time: Nanos) {
        if matches!(cast.phase, Phase::Testing { .. })
            && let Some(filters) = self.shared.areas.sync_flight(cast)
        {
            self.incremental_test(cast, search, filters);
        } else {
            self.run_phase(cast, search, time);
        }
    }

    /// Places a cast that is due, and does what its phase calls for.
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
            (_, Phase::Testing { interval }) => self.full_test(cast, search, &moment, interval),
            (_, Phase::Expiring) => self.end(cast, &moment, Ending::Finished),
            (_, Phase::WindingUp) => self.launch_locked(cast, &moment),
            (_, Phase::Landing { to }) => self.land(cast, moment, to),
            (_, Phase::Flying) => self.sweep(cast, search, time, PlanHints::default()),
            (_, Phase::Hopping(hop)) => self.hop(cast, search, moment, hop),
            (_, Phase::Leaping { hop, to, toward, .. }) => {
                self.end_leap(cast, moment, hop, to, toward)
            }
            (_, Phase::Closing { at, reason }) => self.end(cast, &moment.moved_to(at), reason),
            (_, Phase::Ended) => {}
        }
    }
}
