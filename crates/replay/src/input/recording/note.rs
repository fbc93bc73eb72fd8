//! What the command keeps in a recording's note, as JSON: what the library knows only as numbers.
//!
//! Stored recordings hold this format. A field may be added with a default, but none may change its
//! meaning.

use crate::input::{CastRow, Inputs, Plane};
use crate::time::TickTimes;
use anyhow::{Context, Result, ensure};
use hitmask::limits;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use std::time::Duration;

const VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RecordingNote {
    tick_ns: u64,
    pub(super) seed: u64,
    /// Where `--until-ms` ended the run. One more tick may follow, for its early rows.
    until_ns: Option<u64>,
    /// Up to when the run that this one resumed had printed the rows.
    reported_until_ns: Option<u64>,
    /// Whether the crowd's second axis was z.
    pub(super) is_xz: bool,
    /// All ids of bodies, unless they are all plain numbers.
    pub(super) ids: Vec<String>,
    /// For each kind, the names of its groups from 1 on.
    pub(super) groups: Vec<Vec<String>>,
    /// The ids of the walls by rank, and the id that those of the triangles go on from.
    pub(super) walls: (Vec<String>, u64),
    /// The label, the time and the rewind of each cast. Its tag is its index here.
    casts: Vec<(String, u64, u64)>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    hitmask_recorded_run: u32,
    note: T,
}

fn nanos(time: Duration) -> u64 {
    time.as_nanos() as u64
}

impl RecordingNote {
    pub fn new(inputs: &Inputs, tick: Duration, seed: u64, until: Option<Duration>) -> Self {
        let cast = |row: &CastRow| (row.label.clone(), nanos(row.time), nanos(row.rewind));
        Self {
            tick_ns: nanos(tick),
            seed,
            until_ns: until.map(nanos),
            reported_until_ns: inputs.reported_until().map(nanos),
            is_xz: inputs.population.plane == Plane::Xz,
            ids: inputs.population.ids.texts().map(str::to_owned).collect(),
            groups: inputs.vocabulary.groups.all_names().collect(),
            walls: inputs.walls.all_names(),
            casts: inputs.casts.iter().map(cast).collect(),
        }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(&Versioned { hitmask_recorded_run: VERSION, note: self })?)
    }

    /// `None` for a server's note.
    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Option<Self>> {
        // A list of two would be read as the fields too.
        let head = bytes.starts_with(b"{").then(|| serde_json::from_slice(bytes).ok()).flatten();
        let Some(Versioned { hitmask_recorded_run: version, note: IgnoredAny }) = head else {
            return Ok(None);
        };
        ensure!(
            version == VERSION,
            "the recording's note has format version {version}, which needs a later hitmask"
        );
        let note = serde_json::from_slice(bytes).ok().map(|it: Versioned<Self>| it.note);
        note.filter(Self::is_sound).map(Some).context("the recording's note is inconsistent")
    }

    fn is_sound(&self) -> bool {
        (1..=nanos(limits::SPAN)).contains(&self.tick_ns)
            && self.casts.iter().all(|&(_, time, rewind)| rewind <= time)
    }

    /// Makes a cast the row that its tag stands for.
    pub(super) fn describe(&self, row: &mut CastRow) -> Result<()> {
        let index = row.tag.take().and_then(|tag| usize::try_from(tag).ok());
        let (index, (label, time, rewind)) = (index.and_then(|it| Some((it, self.casts.get(it)?))))
            .context("the recording's note is inconsistent: it lacks a cast")?;
        row.line = index;
        row.label.clone_from(label);
        row.time = Duration::from_nanos(*time);
        row.rewind = Duration::from_nanos(*rewind);
        Ok(())
    }

    pub(super) fn ticks(&self) -> TickTimes {
        TickTimes::even(Duration::from_nanos(self.tick_ns))
    }

    pub(super) fn until(&self) -> Option<Duration> {
        self.until_ns.map(Duration::from_nanos)
    }

    pub(super) fn reported_until(&self) -> Option<Duration> {
        self.reported_until_ns.map(Duration::from_nanos)
    }
}
