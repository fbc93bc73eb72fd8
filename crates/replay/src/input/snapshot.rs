//! Reads a snapshot in place of the crowd, and checks that the other inputs still fit it.

use super::attributes::AttributeColumns;
use super::casts::CastRow;
use super::groups::GroupTable;
use super::layers::LayerTable;
use super::name_registry::NameRegistry;
use super::note::Note;
use super::options::ReadOptions;
use super::plane::Plane;
use super::recording::is_recording;
use super::resumed::{Resumed, check_same};
use super::source::Source;
use super::used_skills::UsedSkills;
use super::walls::Walls;
use crate::messages::in_file;
use crate::time::Millis;
use anyhow::{Context, Result, bail, ensure};
use hitmask::{Layers, Snapshot, SnapshotError, Zone, limits};
use hitmask_tables::printable;

use std::time::Duration;

/// A snapshot that has been read but not restored, which takes the skills and the walls.
pub(super) struct OpenSnapshot {
    file: String,
    snapshot: Snapshot,
    note: Note,
}

impl OpenSnapshot {
    pub fn open(source: Source, options: &ReadOptions) -> Result<Self> {
        let open = || {
            ensure!(
                !is_recording(&source.bytes),
                "this is a recording, and not a snapshot; give it to --recording"
            );
            let snapshot = Snapshot::read(&source.bytes)?;
            let note = Note::from_bytes(snapshot.note())?;
            let then = from_nanos(note.history_ns);
            match options.history {
                Some(history) => check_same("--history-ms", then, Millis(history))?,
                None if note.history_is_derived || note.history_ns == 0 => {}
                None => check_same("--history-ms", then, "left out")?,
            }
            let flag = |plane: Option<Plane>| {
                plane.map_or("left out".into(), |plane| format!("x{}", plane.second()))
            };
            let plane = note.has_plane_flag.then_some(note.plane());
            check_same("--plane", flag(plane), flag(options.plane))?;
            anyhow::Ok((snapshot, note))
        };
        let (snapshot, note) = open().with_context(|| source.name.clone())?;
        Ok(Self { file: source.name, snapshot, note })
    }

    /// The name tables as they were saved, so that every name keeps its number whatever the order
    /// of the skills.
    pub fn registry(&self) -> Result<NameRegistry> {
        let Note { layers, layers_in_use, wall_layers, kinds, values, .. } = &self.note;
        ensure!(
            layers.len().max(wall_layers.len()) <= limits::LAYERS
                && kinds.len() <= limits::GROUP_KINDS
                && values.len() <= limits::VALUES,
            "{}: the snapshot's note is inconsistent: it has too many names",
            self.file
        );
        let mut columns = AttributeColumns::default();
        columns.kinds = kinds.iter().map(|(kind, _)| kind.clone()).collect();
        columns.values = values.clone();
        Ok(NameRegistry {
            layers: LayerTable::with_names(layers, Layers::from_bits(*layers_in_use)),
            wall_layers: LayerTable::with_names(wall_layers, Layers::NONE),
            groups: GroupTable::with_names(kinds.iter().map(|(_, groups)| groups)),
            columns,
        })
    }

    pub fn restore(
        self,
        skills: &UsedSkills,
        casts: &[CastRow],
        walls: &Walls,
        registry: &NameRegistry,
    ) -> Result<Resumed> {
        let Self { file, snapshot, note } = self;
        let restore = || {
            let time =
                snapshot.last_tick().context("the snapshot is inconsistent: it has no tick")?;
            ensure!(walls.fingerprint() == note.walls, SnapshotError::OtherMap);
            note.check_casts(skills, casts, time)?;
            note.check_rewinds(casts, time)?;
            let zone = Zone::restore(&snapshot, skills.to_set(registry), &walls.map)?;
            let is_noted = |tag| note.casts.binary_search_by_key(&tag, |it| it.0 as u64).is_ok();
            ensure!(
                zone.flights().iter().all(|cast| is_noted(cast.tag)),
                "the snapshot's note is inconsistent: it lacks a cast in flight"
            );
            note.check_columns(&registry.columns)?;
            Ok((time, zone))
        };
        let (time, zone) = restore().map_err(|error| in_file(&file, error))?;
        Ok(Resumed { file, zone, time, note })
    }
}

impl Note {
    fn check_casts(&self, skills: &UsedSkills, casts: &[CastRow], time: Duration) -> Result<()> {
        for (row, label, skill) in &self.casts {
            let is_same = |cast: &CastRow| {
                cast.label == *label && skills[cast.skill].name == *skill && cast.time <= time
            };
            ensure!(
                casts.get(*row).is_some_and(is_same),
                "the cast `{}` of the skill `{}` is in flight in the snapshot, but is no longer row \
                 {} of the casts; keep the rows that were there, and add new ones below",
                printable(label),
                printable(skill),
                row.saturating_add(1)
            );
        }
        Ok(())
    }

    fn check_rewinds(&self, casts: &[CastRow], time: Duration) -> Result<()> {
        let kept = from_nanos(self.history_ns);
        match casts.iter().find(|cast| cast.time > time && cast.rewind > kept.0) {
            None => Ok(()),
            Some(cast) => bail!(
                "the snapshot keeps {kept} ms of history, and the cast `{}` is rewound by {}; pass \
                 --history-ms {kept} to cut it to that",
                printable(&cast.label),
                Millis(cast.rewind)
            ),
        }
    }

    fn check_columns(&self, columns: &AttributeColumns) -> Result<()> {
        let new = columns.kinds.get(self.kinds.len()).or(columns.values.get(self.values.len()));
        match new.map(|name| printable(name)) {
            None => Ok(()),
            Some(name) => bail!(
                "the snapshot lacks the column `{name}`, since no skill named it when this was saved"
            ),
        }
    }
}

fn from_nanos(nanos: u64) -> Millis {
    Millis(Duration::from_nanos(nanos))
}
