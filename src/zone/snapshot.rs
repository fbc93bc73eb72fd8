//! A zone as a snapshot.

use super::Zone;
use crate::{Map, SkillSet, Snapshot, SnapshotError};

impl Zone {
    /// [`Snapshot::save`] with the zone's skills. It needs the feature `snapshot`.
    pub fn save(&self, note: &[u8]) -> Result<Vec<u8>, SnapshotError> {
        // A shot keeps the skill that it started with, which a reload may have replaced.
        let in_flight = self.flights.skills();
        let in_flight = in_flight.filter_map(|it| Some((self.skills.name_of(it.number())?, it)));
        Snapshot::save(&self.crowd, &self.flights, self.skills.named().chain(in_flight), note)
    }

    /// [`Snapshot::restore`], as a zone with these skills. It needs the feature `snapshot`.
    pub fn restore(
        snapshot: &Snapshot,
        skills: SkillSet,
        map: &Map,
    ) -> Result<Self, SnapshotError> {
        let (crowd, flights) = snapshot.restore(map, skills.named())?;
        Ok(Self { crowd, flights, now: snapshot.now(), ..Self::new(skills) })
    }
}
