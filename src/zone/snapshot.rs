//! A zone as a snapshot.

use super::Zone;
use crate::{Map, SkillSet, Snapshot, SnapshotError};

impl Zone {
    /// [`Snapshot::save`] with the zone's skills. It needs the feature `snapshot`.
    pub fn save(&self, note: &[u8]) -> Result<Vec<u8>, SnapshotError> {
        let named = Vec::from_iter(self.skills.named());
        Snapshot::save_with(&self.crowd, &self.flights, &named, &self.skills, &[], note)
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
