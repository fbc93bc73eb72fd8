//! A snapshot as an input, in place of the crowd, and the note that makes that possible.

use super::attributes::AttributeColumns;
use super::casts::CastRow;
use super::groups::GroupTable;
use super::inputs::Inputs;
use super::layers::LayerTable;
use super::note::Note;
use super::plane::Plane;
use super::repertoire::Repertoire;
use super::source::{ReadOptions, Source};
use super::vocabulary::Vocabulary;
use super::walls::Walls;
use crate::messages::in_file;
use crate::time::Millis;
use anyhow::{Context, Result, bail, ensure};
use hitmask::{Crowd, Flights, Layers, Snapshot, SnapshotError, limits};
use hitmask_tables::printable;
use std::fmt::Display;
use std::time::Duration;

/// A snapshot that has been opened. To restore it takes the skills and the walls.
pub(super) struct Saved {
    file: String,
    snapshot: Snapshot,
    note: Note,
}

/// The zone from which a replay goes on.
#[derive(Debug)]
pub struct Resumed {
    pub(crate) file: String,
    pub(crate) crowd: Crowd,
    pub(crate) flights: Flights,
    /// That of the last tick before it was saved.
    pub time: Duration,
    pub(crate) note: Note,
}

impl Saved {
    pub fn open(source: Source, options: &ReadOptions) -> Result<Self> {
        let open = || {
            let snapshot = Snapshot::read(&source.bytes)?;
            let note = Note::from_bytes(snapshot.note())?;
            let then = millis(note.history_ns);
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

    /// Every name has the number that it had, whatever the order of the skills.
    pub fn vocabulary(&self) -> Result<Vocabulary> {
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
        Ok(Vocabulary {
            layers: LayerTable::with_names(layers, Layers::from_bits(*layers_in_use)),
            wall_layers: LayerTable::with_names(wall_layers, Layers::NONE),
            groups: GroupTable::with_names(kinds.iter().map(|(_, groups)| groups)),
            columns,
        })
    }

    pub fn restore(
        self,
        (skills, casts): (&Repertoire, &[CastRow]),
        (walls, columns): (&Walls, &AttributeColumns),
    ) -> Result<Resumed> {
        let Self { file, snapshot, note } = self;
        let restore = || {
            let time =
                snapshot.last_tick().context("the snapshot is inconsistent: it has no tick")?;
            ensure!(walls.fingerprint() == note.walls, SnapshotError::OtherMap);
            note.check_casts(skills, casts, time)?;
            note.check_rewinds(casts, time)?;
            let (crowd, flights) = snapshot.restore(&walls.map, skills.named())?;
            let is_noted = |tag| note.casts.binary_search_by_key(&tag, |it| it.0 as u64).is_ok();
            ensure!(
                flights.iter().all(|cast| is_noted(cast.tag)),
                "the snapshot's note is inconsistent: it lacks a cast in flight"
            );
            note.check_columns(columns)?;
            Ok((time, crowd, flights))
        };
        let (time, crowd, flights) = restore().map_err(|error| in_file(&file, error))?;
        Ok(Resumed { file, crowd, flights, time, note })
    }
}

impl Resumed {
    /// Refuses other settings than those of the first half.
    pub(crate) fn check(&self, tick: Duration, seed: u64) -> Result<()> {
        check_same("--tick-ms", millis(self.note.tick_ns), Millis(tick))
            .and_then(|()| check_same("--seed", self.note.seed, seed))
            .with_context(|| self.file.clone())
    }
}

impl Note {
    /// All that the inputs say. The replay adds its own state.
    pub(crate) fn of(inputs: &Inputs, tick: Duration, seed: u64) -> Self {
        let Vocabulary { layers, wall_layers, columns, groups } = &inputs.vocabulary;
        let names = |table: &LayerTable| {
            table.names(Layers::from_bits(u64::MAX)).map(str::to_owned).collect()
        };
        Self {
            tick_ns: tick.as_nanos() as u64,
            seed,
            history_ns: inputs.history.as_nanos() as u64,
            history_is_derived: inputs.options.history.is_none(),
            has_plane_flag: inputs.options.plane.is_some(),
            is_xz: inputs.population.plane == Plane::Xz,
            walls: inputs.walls.fingerprint(),
            layers: names(layers),
            layers_in_use: layers.in_use().bits(),
            wall_layers: names(wall_layers),
            kinds: columns.kinds.iter().cloned().zip(groups.all_names()).collect(),
            values: columns.values.clone(),
            ids: inputs.population.ids.texts().map(str::to_owned).collect(),
            absent: Vec::new(),
            casts: Vec::new(),
            has_early_rows: false,
        }
    }

    pub(super) fn plane(&self) -> Plane {
        if self.is_xz { Plane::Xz } else { Plane::Xy }
    }

    fn check_casts(&self, skills: &Repertoire, casts: &[CastRow], time: Duration) -> Result<()> {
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
        let kept = millis(self.history_ns);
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

fn millis(nanos: u64) -> Millis {
    Millis(Duration::from_nanos(nanos))
}

fn check_same(flag: &str, then: impl Display, now: impl Display) -> Result<()> {
    let (then, now) = (then.to_string(), now.to_string());
    ensure!(then == now, "{flag} was {then} when the snapshot was saved, and is now {now}");
    Ok(())
}
