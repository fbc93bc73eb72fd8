//! The main object: a crowd, its flights, its skills and its clock.

/// Adds to the zone's recording, if it keeps one. `$log` is its recorder.
macro_rules! record {
    ($zone:expr, |$log:ident| $write:expr) => {
        #[cfg(feature = "snapshot")]
        if let Some($log) = $zone.recorder.for_write() {
            $write;
        }
    };
}

mod ask;
mod bodies;
mod casts;
#[cfg(feature = "snapshot")]
mod recording;
#[cfg(feature = "snapshot")]
mod snapshot;

use crate::storage::Storage;
use crate::{Backend, Crowd, Error, Flights, Skill, SkillSet};
pub use casts::Reloaded;
#[cfg(feature = "snapshot")]
pub use recording::{Divergence, Playback, RecordedCast, Recording, RecordingError, Step};
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// All that one zone of a server needs: its bodies, its casts in flight, its skills by name and
/// its clock.
///
/// Write through the zone, and read through [`crowd`](Self::crowd) and [`flights`](Self::flights).
/// A call that has a namesake in [`Crowd`] or [`Flights`] does what that does, and fails as that
/// does. Asking takes `&self`, so threads can share a zone.
///
/// ```
/// use hitmask::{Body, EventKind, Hits, Shape, Skill, SkillSet, Zone};
/// use std::time::Duration;
///
/// let mut zone = Zone::new(SkillSet::from_iter([
///     ("nova", Skill::still(Shape::circle(5.0)?).number(1).build()?),
///     ("arrow", Skill::straight(Shape::circle(0.2)?, 40.0, 30.0).number(2).build()?),
/// ]));
/// zone.insert(Body::new(7, [3.0, 0.0]).radius(0.5))?;
///
/// let nova = zone.skill("nova")?;
/// assert_eq!(zone.hits(nova.at([0.0, 0.0]), &mut Hits::new())?[0].id, 7);
///
/// let mut events = Vec::new();
/// zone.start(zone.skill("arrow")?.at([0.0, 0.0]))?;
/// zone.tick(Duration::from_millis(100), &mut events)?;
/// assert!(matches!(events[0].kind, EventKind::Hit { body, .. } if body.id == 7));
/// # Ok::<(), hitmask::Error>(())
/// ```
///
/// # Rollback
///
/// [`clone_from`](Self::clone_from) copies a zone into another in place. Handles stay valid, the
/// same calls then give the same handles, and once the buffers have grown it allocates nothing.
///
/// ```
/// # use hitmask::{Body, SkillSet, Zone};
/// let mut zone = Zone::new(SkillSet::new());
/// let saved = zone.clone();
/// let wolf = zone.insert(Body::new(1, [0.0, 0.0]))?;
///
/// zone.clone_from(&saved);
/// assert!(zone.crowd().is_empty());
/// assert_eq!(zone.insert(Body::new(1, [0.0, 0.0]))?, wolf);
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Default)]
pub struct Zone {
    crowd: Crowd,
    flights: Flights,
    skills: SkillSet,
    now: Duration,
    /// How many casts were asked since the last tick.
    asked: AtomicUsize,
    /// The tests and the events of the last tick.
    last_tests: usize,
    last_events: usize,
    #[cfg(feature = "snapshot")]
    recorder: recording::RecorderSlot,
}

/// A zone's size and its work in the last tick, for a server's metrics.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// The bodies.
    pub bodies: usize,
    /// The casts in flight.
    pub casts: usize,
    /// The shapes that were tested: the casts asked since the tick before, the shots in flight, the
    /// pulses and hops, each step of a turn, and the areas that somebody may have entered or left.
    pub tests: usize,
    /// The events.
    pub events: usize,
    /// The memory of its state and of its recording. Scratch, skills and the map are left out.
    pub bytes: usize,
}

impl Zone {
    /// An empty zone, whose clock stands at zero. If yours starts later, tick once before casting.
    pub fn new(skills: SkillSet) -> Self {
        Self { skills, ..Self::default() }
    }

    /// Its bodies, walls and history.
    #[inline]
    pub fn crowd(&self) -> &Crowd {
        &self.crowd
    }

    /// Its casts in flight.
    #[inline]
    pub fn flights(&self) -> &Flights {
        &self.flights
    }

    /// Its skills.
    #[inline]
    pub fn skills(&self) -> &SkillSet {
        &self.skills
    }

    /// The skill of this name. It does not borrow the zone, so it can go straight into
    /// [`start`](Self::start).
    ///
    /// # Errors
    /// [`Error::NoSuchSkill`].
    pub fn skill(&self, name: &str) -> Result<Skill, Error> {
        self.skills.get(name).cloned().ok_or_else(|| Error::NoSuchSkill { name: name.into() })
    }

    /// The time of the last tick.
    #[inline]
    pub fn now(&self) -> Duration {
        self.now
    }

    /// Its size now, and its work in the last tick.
    pub fn counters(&self) -> Counters {
        let bytes = self.crowd.heap_bytes() + self.flights.state.heap_bytes();
        #[cfg(feature = "snapshot")]
        let bytes = bytes + self.recorder.heap_bytes();
        Counters {
            bodies: self.crowd.len(),
            casts: self.flights.len(),
            tests: self.last_tests,
            events: self.last_events,
            bytes,
        }
    }

    /// As [`Crowd::set_backend`].
    pub fn set_backend(&mut self, backend: Backend) -> Result<(), Error> {
        self.crowd.set_backend(backend)
    }

    /// As [`Flights::set_parallel`].
    #[cfg(feature = "rayon")]
    pub fn set_parallel(&mut self, is_parallel: bool) {
        self.flights.set_parallel(is_parallel);
    }

    /// As [`Flights::set_tracing`].
    pub fn set_tracing(&mut self, is_on: bool) {
        self.flights.set_tracing(is_on);
    }
}

/// A copy keeps no recording of its own.
impl Clone for Zone {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.flights.scratch.is_parallel = self.flights.scratch.is_parallel;
        copy.clone_from(self);
        copy
    }

    /// Rolls the zone back, or forward, to `source`. A zone that records goes on doing so. If
    /// `source` is an unchanged copy of it, the recording forgets what came since; otherwise it
    /// starts anew.
    fn clone_from(&mut self, source: &Self) {
        self.crowd.copy_from(&source.crowd);
        self.flights.state.copy_from(&source.flights.state);
        self.flights.adopt_copy(&source.crowd, &self.crowd);
        self.skills.clone_from(&source.skills);
        self.now = source.now;
        *self.asked.get_mut() = source.asked.load(Ordering::Relaxed);
        self.last_tests = source.last_tests;
        self.last_events = source.last_events;
        #[cfg(feature = "snapshot")]
        self.follow_copy(source);
    }
}

impl fmt::Debug for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { crowd, flights, now, .. } = self;
        let mut zone = f.debug_struct("Zone");
        zone.field("now", now).field("bodies", &crowd.len()).field("casts", &flights.len()).finish()
    }
}
