//! Casts over time: the simulation behind [`Flights`].
//!
//! Start with `tick`, the main loop. `state` holds what lasts between ticks, `areas` handles still
//! shapes, and `shots` moving ones. Terms used throughout:
//!
//! - A *walk* is a body's straight move from one tick to the next.
//! - A *slot* is the array index of a body or a cast.
//! - A *test* is one overlap query of a still shape; a *sweep* is continuous collision over a time
//!   span.
//! - A cast's *anchor*, or *carrier*, is the body that it follows.
//! - A *family* is all the casts from one call of `start`: the *root*, its copies, and the child
//!   casts that `then` starts.

pub(crate) mod areas;
mod carry;
mod cast;
mod context;
mod control;
mod copies;
mod event;
mod explain;
mod hit;
mod hop;
mod inspect;
mod instant;
mod locked;
pub(crate) mod motion;
mod place;
mod reload;
mod resolve;
mod shots;
mod start;
pub(crate) mod state;
mod step_queue;
mod then;
mod tick;
mod trace;
mod trackers;

use crate::{Crowd, Error, limits};
pub use cast::{Cast, CastHandle};
use context::Judge;
pub use event::{Answer, Ending, Event, EventKind, ExitReason, Holder, Strike, Whereabouts};
use state::State;
use std::any::Any;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;
use tick::Scratch;

/// The casts under way in one zone: wind-ups, projectiles, waves, pulses, auras and chains.
///
/// Start casts, call [`tick`](Self::tick) once a tick after moving the bodies, and read the events.
/// A moving shape hits all that it touches, once, at the moment of first contact, however fast it
/// is and however long the tick. Time is yours: any clock that does not run backwards will do. Use
/// one `Flights` for one [`Crowd`].
///
/// ```
/// use hitmask::{Body, Crowd, EventKind, Flights, Shape, Skill, Targeting};
/// use std::time::Duration;
///
/// let mut crowd = Crowd::new();
/// crowd.insert(Body::new(7, [11.0, 0.0]).radius(0.5))?;
/// let arrow = Skill::straight(Shape::circle(0.5)?, 80.0, 60.0)
///     .targeting(Targeting::new().max_targets(1))
///     .build()?;
///
/// let (mut flights, mut events) = (Flights::new(), Vec::new());
/// flights.start(Duration::ZERO, arrow.at([0.0, 0.0]))?;
/// flights.tick(&mut crowd, Duration::from_millis(200), &mut events)?;
///
/// assert!(matches!(events[0].kind, EventKind::Hit { body, .. } if body.id == 7));
/// assert!((events[0].time.as_secs_f32() - 0.125).abs() < 1e-6);
/// assert!(matches!(events[1].kind, EventKind::End { .. }));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Flights {
    pub(crate) state: State,
    pub(crate) scratch: Scratch,
}

impl Flights {
    /// No casts, and no tick yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many casts have started and not yet reported their end.
    pub fn len(&self) -> usize {
        let unread_ends =
            self.state.unread.iter().filter(|event| matches!(event.kind, EventKind::End { .. }));
        self.state.casts.len() + unread_ends.count()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether a cast has yet to end. The handle that [`start`](Self::start) gave also stands for its
    /// copies and for the skills that they start, so this says when all of those are over.
    pub fn contains(&self, cast: CastHandle) -> bool {
        self.state.casts.family_len(cast) > 0 || self.state.casts.get(cast).is_some()
    }

    /// Starts a cast at `time`; it launches after the skill's wind-up. What its pose leaves open, it takes
    /// from its caster and its target in the tick of that time.
    ///
    /// The time may lie ahead, and the cast costs nothing until then. It may also lie behind, such
    /// as the time of an event, for the blast of a fireball: the next tick catches up, and that may
    /// be a second one at the same time. Up to the last tick, a moving shape then meets the bodies
    /// standing where that tick left them.
    ///
    /// # Errors
    /// Those of [`Shape::at`](crate::Shape::at); [`Error::NoTarget`], [`Error::NoCaster`] and
    /// [`Error::NoAimPoint`], also for a skill that this one starts; [`Error::Value`] for a bad time,
    /// range, speed, scale or cap; [`Error::Conflict`] for a range or speed on a skill that has none,
    /// or a cap on a chain; and [`Error::TooMany`] past [`limits::CASTS`] or [`limits::FILTERS`].
    pub fn start(&mut self, time: Duration, cast: Cast) -> Result<CastHandle, Error> {
        self.state.start(time, &cast)
    }

    /// Runs everything that is due up to `now`, and replaces the contents of `events` with what
    /// happened. It also ends the crowd's tick, as [`Crowd::end_tick_at`] does, and changes nothing
    /// else of the crowd.
    ///
    /// Events come by time, then in the order in which their casts were started; the manual's page on
    /// time has the rest. Still shapes and hops see the bodies as they now stand; moving shapes see
    /// them walk there from where they stood at the last tick, or if no time has passed, stand there.
    ///
    /// A tick may come any time late. It then costs every pulse that hits, or that asks the
    /// callback; those at which nothing can happen are skipped.
    ///
    /// # Errors
    /// [`Error::TickRunsBackwards`], or [`Error::Value`] past [`limits::TIME`]. Nothing has happened
    /// then, and `events` is empty.
    pub fn tick(
        &mut self,
        crowd: &mut Crowd,
        now: Duration,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        self.run_tick(crowd, now, events, None)
    }

    /// Whether ticks split the search for bodies that have entered or left areas among the threads
    /// of the current `rayon` pool, if there are enough areas to pay for that. The events are the
    /// same. By default they do not.
    #[cfg(feature = "rayon")]
    pub fn set_parallel(&mut self, is_parallel: bool) {
        self.scratch.is_parallel = is_parallel;
    }

    /// [`tick`](Self::tick) with your say on each hit. `judge` is asked in the order of the events,
    /// so it can keep health up to date: a dodge uses up no place, a shield stops a shot, and thirty
    /// arrows are not spent on a body that the first one killed.
    ///
    /// # Errors
    /// Those of `tick`.
    ///
    /// # Panics
    /// Only if `judge` does. The tick is first finished without it, as by `tick`, and all its events
    /// come at the front of the next tick's.
    pub fn tick_with(
        &mut self,
        crowd: &mut Crowd,
        now: Duration,
        events: &mut Vec<Event>,
        mut judge: impl FnMut(&Strike) -> Answer,
    ) -> Result<(), Error> {
        let panic = self.tick_catching(crowd, now, events, |strike, _| judge(strike))?;
        self.resume(panic, events);
        Ok(())
    }

    /// Finishes the tick even if `judge` panics, and returns that panic for [`resume`](Self::resume).
    pub(crate) fn tick_catching(
        &mut self,
        crowd: &mut Crowd,
        now: Duration,
        events: &mut Vec<Event>,
        mut judge: impl FnMut(&Strike, &Crowd) -> Answer,
    ) -> Result<Option<Box<dyn Any + Send>>, Error> {
        let mut caught = None;
        let mut guarded = |strike: &Strike, crowd: &Crowd| match caught {
            Some(_) => Answer::Hit,
            None => panic::catch_unwind(AssertUnwindSafe(|| judge(strike, crowd))).unwrap_or_else(
                |payload| {
                    caught = Some(payload);
                    Answer::Hit
                },
            ),
        };
        self.run_tick(crowd, now, events, Some(&mut guarded))?;
        Ok(caught)
    }

    /// Goes on with a callback's panic, and keeps the tick's events for the next.
    pub(crate) fn resume(&mut self, panic: Option<Box<dyn Any + Send>>, events: &mut Vec<Event>) {
        if let Some(payload) = panic {
            self.state.unread.append(events);
            panic::resume_unwind(payload);
        }
    }

    /// Tells flights that were copied together with their crowd that the copy is their crowd now.
    /// Otherwise the next tick would test every area and plan every shot anew.
    pub(crate) fn adopt_copy(&mut self, original: &Crowd, copy: &Crowd) {
        let [original, copy] = [original, copy].map(|crowd| crowd.stamp().crowd);
        self.state.shared.areas.adopt_copy(original, copy);
        self.state.shared.shots.adopt_copy(original, copy);
    }

    fn run_tick(
        &mut self,
        crowd: &mut Crowd,
        now: Duration,
        events: &mut Vec<Event>,
        judge: Option<Judge>,
    ) -> Result<(), Error> {
        events.clear();
        let epoch = self.state.epoch;
        let now = self.state.epoch.to_zone_time(now)?;
        epoch.check_order(now, self.state.clock)?;
        crowd.close_tick(now, epoch)?;
        events.append(&mut self.state.unread);
        if crowd.cpu.is_reference() {
            // Without the change log, every area runs a full test, which is what the reference is
            // for.
            crowd.changes.invalidate();
        }
        self.state.run_tick(&mut self.scratch, crowd, now, events, judge);
        self.state.shared.areas.subscribe(&mut crowd.changes);
        Ok(())
    }

    /// When a cast next starts, launches, is tested, lands, hops or reaches the end of its range, if ever.
    ///
    /// While no body or door changes, ticks before that time can be left out: the events stay the same,
    /// though the contacts of moving shapes are then reported late. A replay uses this to skip idle
    /// hours. For a shape that is tested at every tick, it is just after the last tick.
    pub fn next_due(&self) -> Option<Duration> {
        let State { casts, shared, clock, unread, epoch } = &self.state;
        let waiting = [&shared.timetable, &shared.future_starts].map(|table| Some(table.peek()?.0));
        let just_started =
            shared.just_started.iter().filter_map(|&cast| casts.get(cast)?.flight.due);
        let next_tick = clock.map(|last| last + 1);
        let flying = shared.shots.iter().filter_map(|cast| {
            let entry = casts.get(cast)?;
            next_tick
                .filter(|_| entry.skill.0.needs.starts_auras)
                .or(Some(entry.flight.path.ahead.ends))
        });
        let at_once = next_tick.filter(|_| !(shared.areas.is_empty() && unread.is_empty()));
        let times = waiting.into_iter().flatten().chain(just_started).chain(at_once).chain(flying);
        let next = times.min().map(|next| epoch.to_caller_time(next));
        next.filter(|&next| next <= limits::TIME && !self.is_empty())
    }
}

impl fmt::Debug for Flights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last_tick = self.state.clock.map(|last| self.state.epoch.to_caller_time(last));
        f.debug_struct("Flights").field("len", &self.len()).field("last_tick", &last_tick).finish()
    }
}
