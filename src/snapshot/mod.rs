//! A zone's whole state as versioned bytes: no index, no scratch, and no copy of a skill or a map.

mod check_cast;
pub(crate) mod crowd;
pub(crate) mod envelope;
pub(crate) mod error;
mod fingerprint;
mod restore_casts;
mod save_casts;
mod skills;
pub(crate) mod stored;
mod version_1;

use crate::Handle;
use crate::time::{self, Epoch};
use crate::{Crowd, Flights, Map, Skill, limits};
pub use error::SnapshotError;
use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

/// A zone as it was saved: its bodies with their history, its doors, and its casts in flight with whom
/// they have hit. It needs the feature `snapshot`.
///
/// A restored zone gives the same events as the saved one would have, bit for bit, on any CPU and
/// back end. Only the handles are new: find your bodies and casts again by their ids and tags, with
/// [`Crowd::iter`] and [`Flights::iter`]. Slots stay. Skills and the map are named, not copied.
///
/// ```
/// use hitmask::{Body, Crowd, Flights, Map, Shape, Skill, Snapshot};
/// use std::time::Duration;
///
/// let arrow = Skill::straight(Shape::circle(0.5)?, 10.0, 60.0).build()?;
/// let (mut crowd, mut flights, mut events) = (Crowd::new(), Flights::new(), Vec::new());
/// crowd.insert(Body::new(7, [20.5, 0.0]))?;
/// flights.start(Duration::from_secs(100), arrow.at([0.0, 0.0]))?;
/// flights.tick(&mut crowd, Duration::from_secs(101), &mut events)?;
/// let bytes = Snapshot::save(&crowd, &flights, [("arrow", &arrow)], b"")?;
///
/// // After a restart, the server's clock is at zero again.
/// let snapshot = Snapshot::read(&bytes)?.resume_at(Duration::ZERO);
/// let (mut crowd, mut flights) = snapshot.restore(&Map::default(), [("arrow", &arrow)])?;
/// flights.tick(&mut crowd, Duration::from_secs(2), &mut events)?;
/// assert!((events[0].time.as_secs_f32() - 1.0).abs() < 1e-4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Snapshot {
    zone: stored::Zone,
    /// `None` for a snapshot of version 1.
    additions: Option<stored::Additions>,
    resumes_at: Option<Duration>,
    cancels_changed_skills: bool,
    allows_other_map: bool,
}

impl Snapshot {
    /// The bytes of a zone, at any point between two calls. `note` is yours, and comes back as it is.
    ///
    /// `skills` names the skills in flight; those that they start, and those of cancelled casts, need no
    /// name of their own. If you
    /// have reloaded your skills while casts fly, give the old ones too: a name may come twice.
    ///
    /// # Errors
    /// [`SnapshotError::UnnamedSkill`] and [`SnapshotError::UnreadEvents`].
    pub fn save<'a>(
        crowd: &Crowd,
        flights: &Flights,
        skills: impl IntoIterator<Item = (&'a str, &'a Skill)>,
        note: &[u8],
    ) -> Result<Vec<u8>, SnapshotError> {
        Self::save_with(crowd, flights, &Vec::from_iter(skills), &[], note)
    }

    /// Also stores these `removed` bodies, even if no cast names them.
    pub(crate) fn save_with(
        crowd: &Crowd,
        flights: &Flights,
        skills: &skills::Table,
        removed: &[Handle],
        note: &[u8],
    ) -> Result<Vec<u8>, SnapshotError> {
        let state = &flights.state;
        if !state.unread.is_empty() {
            return Err(SnapshotError::UnreadEvents);
        }
        // Flights that have never ticked have no epoch yet, so take the history's.
        let history =
            crowd.recorded_history().filter(|_| state.clock.is_none() && flights.is_empty());
        let epoch = history.map_or(state.epoch, |history| history.epoch);
        let (stored_crowd, doors, mut additions) = crowd::save(crowd, epoch, state.clock);
        let zone = stored::Zone {
            note: note.to_vec(),
            epoch: epoch.0,
            map: fingerprint::of_map(crowd.map()),
            doors,
            flights: save_casts::save(crowd, state, skills, removed, &mut additions)?,
            crowd: stored_crowd,
        };
        Ok(envelope::SNAPSHOT.seal(&(&zone, &additions), zone.likely_size()))
    }

    /// Opens the bytes of any release. Time and memory follow their length, whatever they claim.
    ///
    /// # Errors
    /// They are no snapshot, or are cut short, damaged, of a later version or inconsistent.
    pub fn read(bytes: &[u8]) -> Result<Self, SnapshotError> {
        let (zone, additions) = match envelope::SNAPSHOT.open(bytes)? {
            (1, contents) => (envelope::decode::<stored::Zone>(contents)?, None),
            (_, contents) => envelope::decode(contents).map(|(zone, more)| (zone, Some(more)))?,
        };
        error::ensure(
            zone.epoch.unsigned_abs() <= time::saturated(limits::TIME),
            "its time is out of range",
        )?;
        Ok(Self {
            zone,
            additions,
            resumes_at: None,
            cancels_changed_skills: false,
            allows_other_map: false,
        })
    }

    /// The bytes that were given to [`save`](Self::save).
    pub fn note(&self) -> &[u8] {
        &self.zone.note
    }

    /// The time of the last tick before it was saved, by the clock of then.
    pub fn last_tick(&self) -> Option<Duration> {
        self.zone.last_tick().map(|time| Epoch(self.zone.epoch).to_caller_time(time))
    }

    /// Shifts all times, so that the last tick, or without one the zero, was at `now` of a new clock.
    /// Casts may have been launched before that clock began: their events from then are at its zero.
    pub fn resume_at(self, now: Duration) -> Self {
        Self { resumes_at: Some(now), ..self }
    }

    /// Cancels the casts whose skills have changed or are missing, in place of refusing them. The
    /// next tick reports their exits and their ends.
    pub fn cancel_changed_skills(self) -> Self {
        Self { cancels_changed_skills: true, ..self }
    }

    /// Accepts a map with other walls than the zone was saved with.
    pub fn allow_other_map(self) -> Self {
        Self { allows_other_map: true, ..self }
    }

    /// Builds the zone, on the default back end. Skills are found by their names, and must have the
    /// keys that they had, in the same layers and kinds; their numbers may differ.
    ///
    /// # Errors
    /// The map or a skill in flight differs, the snapshot is inconsistent, or the time to resume at is
    /// out of range.
    pub fn restore<'a>(
        &self,
        map: &Map,
        skills: impl IntoIterator<Item = (&'a str, &'a Skill)>,
    ) -> Result<(Crowd, Flights), SnapshotError> {
        self.restore_with(map, &Vec::from_iter(skills)).map(|(crowd, flights, _)| (crowd, flights))
    }

    /// The time at which the restored zone goes on.
    pub(crate) fn now(&self) -> Duration {
        self.resumes_at.or(self.last_tick()).unwrap_or_default()
    }

    /// Also gives the removed bodies, starting with those named to [`save_with`](Self::save_with).
    pub(crate) fn restore_with(
        &self,
        map: &Map,
        skills: &skills::Table,
    ) -> Result<(Crowd, Flights, Vec<Handle>), SnapshotError> {
        let zone = &self.zone;
        if !self.allows_other_map && fingerprint::of_map(map) != zone.map {
            return Err(SnapshotError::OtherMap);
        }
        let is_version_1 = self.additions.is_none();
        let found = skills::find(&zone.flights.skills, skills, is_version_1).into_iter();
        let or_cancelled = |skill: Result<_, _>| {
            skill.or_else(|error| if self.cancels_changed_skills { Ok(None) } else { Err(error) })
        };
        let skills = found.map(or_cancelled).collect::<Result<_, _>>()?;
        let epoch = self.epoch()?;
        let additions = self
            .additions
            .as_ref()
            .map_or_else(|| Cow::Owned(version_1::additions(zone)), Cow::Borrowed);
        let mut crowd = crowd::restore(&zone.crowd, &additions, epoch)?;
        crowd.set_map(map.clone());
        crowd::restore_doors(&mut crowd, &zone.doors, &additions.door_lives)?;
        let gone = crowd::restore_gone(&mut crowd, &zone.flights.gone, &additions.removed)?;

        let mut flights = Flights::new();
        flights.state = restore_casts::restore(
            &zone.flights,
            self.additions.as_ref(),
            skills,
            &crowd,
            gone.clone(),
        )?;
        flights.state.epoch = epoch;
        flights.state.shared.areas.subscribe(&mut crowd.changes);
        Ok((crowd, flights, gone))
    }

    fn epoch(&self) -> Result<Epoch, SnapshotError> {
        let Some(now) = self.resumes_at else { return Ok(Epoch(self.zone.epoch)) };
        let now = time::instant(now).map_err(|_| SnapshotError::BadTime)?;
        let then = self.zone.last_tick().unwrap_or(self.zone.epoch.max(0) as u64);
        Ok(Epoch(then.min(time::saturated(limits::TIME)) as i64 - now as i64))
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bodies = self.zone.crowd.bodies.len();
        f.debug_struct("Snapshot")
            .field("bodies", &bodies)
            .field("last_tick", &self.last_tick())
            .finish()
    }
}
