//! Casts over time: clocks, paths, and who was hit already.

mod builder;
mod cast;
mod clock;
mod control;
mod curve;
mod event;
mod memory;
mod path;
mod pulse;
mod skill;
mod state;
mod step;
mod tick;
mod time;
mod touches;
mod traffic;
mod travel;

use crate::{Crowd, Error, Hit, error, limits};
pub use builder::SkillBuilder;
pub use cast::{Cast, CastHandle};
use clock::Clock;
pub use event::{Answer, Ending, Event, EventKind, Strike, Whereabouts};
use memory::{Dealing, Record, Records};
use path::{Path, Stretch};
use skill::{Motion, Route};
pub use skill::{Rehit, Skill};
use state::{Flight, Phase, Roster, Timetable};
use std::fmt;
use std::time::Duration;
use step::Steps;
use tick::{Desk, Tick};
use time::Nanos;
use traffic::Traffic;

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
    roster: Roster,
    /// Moving shapes in their wind-up.
    launches: Timetable,
    traffic: Traffic,
    steps: Steps,
    desk: Desk,
    /// The time of the last tick.
    clock: Option<Nanos>,
}

impl Flights {
    /// No casts, and no tick yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many casts have started and not yet reported their end.
    pub fn len(&self) -> usize {
        self.roster.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Starts a cast at `time`; it launches after the skill's wind-up.
    ///
    /// The time may lie ahead, and the cast costs nothing until then. It may also lie behind, such
    /// as the time of an event, for the blast of a fireball: the next tick catches up, and that may
    /// be a second one at the same time. Up to the last tick, a moving shape then meets the bodies
    /// standing where that tick left them.
    ///
    /// # Errors
    /// Those of [`Shape::at`](crate::Shape::at); [`Error::NoTarget`]; [`Error::Value`] for a bad
    /// time, range or cap; [`Error::Conflict`] for a range on a skill that has none, or a cap on a
    /// chain; and [`Error::TooMany`] past [`limits::CASTS`].
    pub fn start(&mut self, time: Duration, cast: Cast) -> Result<CastHandle, Error> {
        let Cast { skill, pose, rules, except, target, owner, range, tag } = cast;
        let placement = pose.check(skill.0.shape.needs_aim())?;
        let launch = time::instant(time)? + skill.0.windup;
        builder::at_least_one("max_targets", rules.targeting.max_targets)?;
        if rules.targeting.hops > 0 && rules.targeting.max_targets != skill.targeting().max_targets
        {
            return Err(Error::Conflict { name: "max_targets", needs: "a skill without hops" });
        }
        if skill.needs_target() && target.is_none() {
            return Err(Error::NoTarget);
        }
        let is_due = owner.is_none() && Some(launch) <= self.clock;
        let phase = first_phase(&skill.0.motion, launch, range, is_due)?;

        let flight = self.roster.insert(|handle, serial| Flight {
            handle,
            serial,
            phase,
            skill: skill.clone(),
            placement,
            rules,
            launch,
            target,
            owner,
            tag,
            records: Records::new(handle),
            watched: Vec::new(),
            due: None,
        })?;
        for &handle in except {
            let (body, dealing) = (Hit { handle, id: 0 }, Dealing::LeftOut);
            let record = Record { body, dealing, time: 0, seen: 0, squared_distance: 0.0 };
            self.desk.memory.set(&mut flight.records, record);
        }
        match flight.phase {
            Phase::Flying(ref path) => self.traffic.launch(flight, &path.ahead),
            Phase::Winding(_) => self.launches.add(flight, launch),
            _ => self.desk.timetable.add(flight, launch),
        }
        Ok(flight.handle)
    }

    /// Works off all that is due up to `now`, and replaces the contents of `events` with what
    /// happened. It then calls [`Crowd::end_tick`], and changes nothing else of the crowd.
    ///
    /// Events come by time, then in the order in which their casts were started, then in the
    /// skill's order. At one time, a test's exits come before its hits, and the exits of an end
    /// come last. Still shapes and hops see the bodies as they now stand; moving shapes see them
    /// walk there from where they stood at the last tick, or if no time has passed, stand there.
    ///
    /// A tick may come any time late. It then costs every pulse that hits, or that asks the
    /// callback; those at which nothing can happen are skipped.
    ///
    /// # Errors
    /// [`Error::TickRunsBackwards`], or [`Error::Value`] past [`limits::TIME`].
    pub fn tick(
        &mut self,
        crowd: &mut Crowd,
        now: Duration,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        self.work_off(crowd, now, events, None)
    }

    /// [`tick`](Self::tick) with your say on each hit. `judge` is asked in the order of the events,
    /// so it can keep health up to date: a dodge uses up no place, a wall stops a shot, and thirty
    /// arrows are not spent on a body that the first one killed.
    ///
    /// # Errors
    /// Those of `tick`.
    ///
    /// # Panics
    /// Only if `judge` does. The rest of that tick's hits are then lost, so start anew.
    pub fn tick_with(
        &mut self,
        crowd: &mut Crowd,
        now: Duration,
        events: &mut Vec<Event>,
        mut judge: impl FnMut(&Strike) -> Answer,
    ) -> Result<(), Error> {
        self.work_off(crowd, now, events, Some(&mut judge))
    }

    fn work_off<'a>(
        &'a mut self,
        crowd: &'a mut Crowd,
        now: Duration,
        events: &'a mut Vec<Event>,
        judge: Option<&'a mut dyn FnMut(&Strike) -> Answer>,
    ) -> Result<(), Error> {
        let Self { roster, launches, traffic, steps, desk, clock } = self;
        let (asked, now) = (now, time::instant(now)?);
        let last = clock.unwrap_or(now);
        if now < last {
            return Err(Error::TickRunsBackwards { now: asked, last: Duration::from_nanos(last) });
        }
        if clock.replace(now).is_none() {
            // Casts that were cancelled before there was any time end at the first.
            let cancelled = roster.iter_mut().filter(|f| matches!(f.phase, Phase::Closing { .. }));
            cancelled.for_each(|flight| desk.timetable.add(flight, now));
        }
        events.clear();

        while let Some((time, _)) = launches.peek().filter(|&(time, _)| time <= now) {
            let Some(flight) = launches.pop(roster) else { continue };
            let Phase::Winding(path) = flight.phase else {
                // Cancelled at its very launch: its entry in the other timetable must stay valid.
                flight.due = Some(time);
                continue;
            };
            if flight.follow_owner(crowd) {
                flight.phase = Phase::Flying(path);
                traffic.launch(flight, &path.ahead);
            } else {
                flight.phase =
                    Phase::Closing { at: flight.placement.position(), reason: Ending::OwnerGone };
                desk.timetable.add(flight, flight.launch);
            }
        }
        traffic.sweep(crowd, roster, Clock { last, now }, steps);

        let judge = judge.map(|judge| judge as &mut dyn FnMut(&Strike) -> Answer);
        let mut tick = Tick { crowd, desk, last, now, events, judge };
        while let Some(cast) = tick.desk.each_tick.pop_if(|_| now > last) {
            if let Some(flight) = roster.get_mut(cast).filter(|flight| flight.due.is_none()) {
                tick.schedule_test(flight, last, 0, last);
            }
        }
        let mut next_steps = steps.sorted().peekable();
        loop {
            let waiting = tick.desk.timetable.peek().filter(|&(time, _)| time <= now);
            let step = next_steps
                .next_if(|step| waiting.is_none_or(|next| (step.time, step.serial) <= next));
            let flight = match (step, waiting) {
                (Some(&step), _) => {
                    let Some(flight) = roster.get_mut(step.cast) else { continue };
                    tick.take(flight, step);
                    flight
                }
                (None, Some((time, _))) => {
                    let Some(flight) = tick.desk.timetable.pop(roster) else { continue };
                    tick.wake(flight, time);
                    flight
                }
                (None, None) => break,
            };
            let handle = flight.handle;
            if !matches!(flight.phase, Phase::Flying(_)) {
                traffic.ground(handle);
            }
            if matches!(flight.phase, Phase::Ended) {
                roster.remove(handle);
            }
        }
        desk.timetable.weed(roster);
        launches.weed(roster);
        crowd.end_tick();
        Ok(())
    }

    /// When a cast next launches, is tested, lands, hops or reaches the end of its range, if ever.
    ///
    /// While no body changes, ticks before that time can be left out: the events stay the same,
    /// though the contacts of moving shapes are then reported late. A replay uses this to skip idle
    /// hours. For a shape that is tested at every tick, it is just after the last tick.
    pub fn next_due(&self) -> Option<Duration> {
        let waiting = [&self.launches, &self.desk.timetable].map(|table| Some(table.peek()?.0));
        let next_tick = self.desk.each_tick.first().and(self.clock).map(|last| last + 1);
        let times = waiting.into_iter().chain([next_tick, self.traffic.next_arrival()]);
        let next = times.flatten().min().map(Duration::from_nanos);
        next.filter(|&next| next <= limits::TIME && !self.is_empty())
    }
}

/// A moving shape that `is_due` needs no tick to launch it.
#[inline(always)]
fn first_phase(
    motion: &Motion,
    launch: Nanos,
    own_range: Option<f32>,
    is_due: bool,
) -> Result<Phase, Error> {
    const NO_RANGE: Error = Error::Conflict { name: "range", needs: "a straight or homing motion" };
    let (speed, mut lasts, course, route) = match *motion {
        Motion::Moving { speed, lasts, course, ref route } => (speed, lasts, course, route),
        _ if own_range.is_some() => return Err(NO_RANGE),
        Motion::Still(_) => return Ok(Phase::Testing { interval: 0 }),
        Motion::Locked { .. } => return Ok(Phase::Aiming),
    };
    let range = match (route, own_range) {
        (Route::Straight { range } | Route::Homing { range, .. }, None) => *range,
        (Route::Straight { .. } | Route::Homing { .. }, Some(range)) => {
            lasts = time::of_flight(error::size("range", range)?.into(), speed)?;
            range
        }
        (_, Some(_)) => return Err(NO_RANGE),
        (_, None) => 0.0,
    };
    let ahead = Stretch {
        number: 0,
        start: [0.0; 2],
        travel: [range, 0.0],
        begins: launch,
        ends: launch + lasts,
    };
    let path = Path { ahead, course, is_under_way: false, aimed_at: None };
    Ok(if is_due { Phase::Flying(path) } else { Phase::Winding(path) })
}

impl fmt::Debug for Flights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last_tick = self.clock.map(Duration::from_nanos);
        f.debug_struct("Flights").field("len", &self.len()).field("last_tick", &last_tick).finish()
    }
}
