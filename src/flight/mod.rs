//! Casts over time: clocks, paths, and who was hit already.

mod agenda;
mod cast;
mod control;
mod event;
mod explain;
mod hit;
mod hop;
mod locked;
mod motion;
mod pulse;
mod state;
mod tick;
mod travel;

use crate::skill::{Motion, Route};
use crate::time::{self, Nanos};
use crate::{Crowd, Error, error, limits};
pub use cast::{Cast, CastHandle};
pub use event::{Answer, Ending, Event, EventKind, Strike, Whereabouts};
use motion::{Path, Stretch};
use state::{Flight, Phase, Records, State};
use std::fmt;
use std::time::Duration;
use tick::{Judge, Scratch};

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
    state: State,
    scratch: Scratch,
}

impl Flights {
    /// No casts, and no tick yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many casts have started and not yet reported their end.
    pub fn len(&self) -> usize {
        self.state.casts.len()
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
        let Cast { skill, pose, rules, max_targets, except, target, owner, range, tag } = cast;
        let State { casts, shared, clock } = &mut self.state;
        let placement = pose.check(skill.0.shape.needs_aim())?;
        let launch = time::instant(time)? + skill.0.windup;
        error::at_least_one("max_targets", max_targets)?;
        if skill.0.targeting.hops > 0 && max_targets != skill.0.targeting.max_targets {
            return Err(Error::Conflict { name: "max_targets", needs: "a skill without hops" });
        }
        if skill.needs_target() && target.is_none() {
            return Err(Error::NoTarget);
        }
        let phase = first_phase(&skill.0.motion, launch, range)?;

        let mut cast = casts.insert(skill, |handle, serial| Flight {
            handle,
            serial,
            phase,
            placement,
            rules,
            hits_left: max_targets,
            launch,
            target,
            owner,
            tag,
            records: Records::default(),
            left_out: Records::default(),
            watched: Vec::new(),
            due: None,
        })?;
        except.iter().for_each(|&body| shared.memory.mark(&mut cast.left_out, body));
        match phase {
            // A shape that is due needs no tick to launch it.
            Phase::Winding(path) if owner.is_none() && Some(launch) <= *clock => {
                let path = Path { is_under_way: Some(launch) == *clock, ..path };
                cast.phase = Phase::Flying(path);
                match path.is_under_way {
                    true => cast.fly_on(&path, &mut shared.moving),
                    false => shared.moving.others.push(cast.handle),
                }
            }
            _ => shared.timetable.add(&mut cast, launch),
        }
        Ok(cast.handle)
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

    fn work_off(
        &mut self,
        crowd: &mut Crowd,
        now: Duration,
        events: &mut Vec<Event>,
        judge: Option<Judge>,
    ) -> Result<(), Error> {
        let (asked, now) = (now, time::instant(now)?);
        if let Some(last) = self.state.clock.filter(|&last| now < last) {
            return Err(Error::TickRunsBackwards { now: asked, last: Duration::from_nanos(last) });
        }
        events.clear();
        self.state.work_off(&mut self.scratch, crowd.view(), now, events, judge);
        crowd.end_tick();
        Ok(())
    }

    /// When a cast next launches, is tested, lands, hops or reaches the end of its range, if ever.
    ///
    /// While no body changes, ticks before that time can be left out: the events stay the same,
    /// though the contacts of moving shapes are then reported late. A replay uses this to skip idle
    /// hours. For a shape that is tested at every tick, it is just after the last tick.
    pub fn next_due(&self) -> Option<Duration> {
        let State { casts, shared, clock } = &self.state;
        let waiting = shared.timetable.peek().map(|(time, _)| time);
        let next_tick = shared.every_tick.first().and(*clock).map(|last| last + 1);
        let cruising = shared.moving.cruisers.iter().map(|cruiser| cruiser.arrives);
        let flying =
            shared.moving.others.iter().filter_map(|&cast| match casts.get(cast)?.1.phase {
                Phase::Flying(path) => Some(path.ahead.ends),
                _ => None,
            });
        let times = waiting.into_iter().chain(next_tick).chain(cruising).chain(flying);
        let next = times.min().map(Duration::from_nanos);
        next.filter(|&next| next <= limits::TIME && !self.is_empty())
    }
}

#[inline(always)]
fn first_phase(motion: &Motion, launch: Nanos, own_range: Option<f32>) -> Result<Phase, Error> {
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
    Ok(Phase::Winding(Path { ahead, course, is_under_way: false, since: launch, aimed_at: None }))
}

impl fmt::Debug for Flights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last_tick = self.state.clock.map(Duration::from_nanos);
        f.debug_struct("Flights").field("len", &self.len()).field("last_tick", &last_tick).finish()
    }
}
