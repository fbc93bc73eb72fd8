//! What the command keeps in a snapshot's note, as JSON: the names that the library knows as
//! numbers, and the settings that both halves of a run must share.
//!
//! Stored snapshots hold this format. A field may be added with a default, but none may change its
//! meaning.

use super::plane::Plane;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Note {
    pub tick_ns: u64,
    pub seed: u64,
    pub history_ns: u64,
    /// Whether the history is the longest rewind, because `--history-ms` was not given.
    #[serde(default)]
    pub history_is_derived: bool,
    /// Whether `--plane` was given.
    pub has_plane_flag: bool,
    /// Whether the crowd's second axis was z.
    pub is_xz: bool,
    /// A hash of the doors, and of all walls' ids. The library hashes the fixed walls itself.
    pub walls: u64,
    /// The names of the layers, by bit.
    pub layers: Vec<String>,
    pub layers_in_use: u64,
    pub wall_layers: Vec<String>,
    /// Each kind's column, and the names of its groups from 1 on.
    pub kinds: Vec<(String, Vec<String>)>,
    /// Each value's column.
    pub values: Vec<String>,
    /// All ids of bodies, unless they are all plain numbers.
    pub ids: Vec<String>,
    /// The ids that are not in the crowd, each with the bits of its last position and elevation.
    pub absent: Vec<(u64, Option<[u32; 3]>)>,
    /// The casts in flight: the row from 0, which is their tag, its label and its skill.
    pub casts: Vec<(usize, String, String)>,
    /// Whether the run that saved has already reported the next tick's rows at the snapshot's own
    /// time.
    pub has_early_rows: bool,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    hitmask_run: u32,
    note: T,
}

impl Note {
    pub fn plane(&self) -> Plane {
        if self.is_xz { Plane::Xz } else { Plane::Xy }
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec(&Versioned { hitmask_run: VERSION, note: self })?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Versioned { hitmask_run: version, note: serde::de::IgnoredAny } =
            serde_json::from_slice(bytes)
                .ok()
                .context("this snapshot was saved by another program than `hitmask run`")?;
        ensure!(
            version == VERSION,
            "the snapshot's note has format version {version}, which needs a later hitmask"
        );
        let whole: Versioned<Self> =
            serde_json::from_slice(bytes).context("the snapshot's note is inconsistent")?;
        Ok(whole.note)
    }
}
