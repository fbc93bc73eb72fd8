//! An input as bytes, and the table in it.

use super::ignored;
use super::plane::Plane;
use crate::messages::{Warnings, in_file};
use anyhow::Result;
use hitmask::limits;
use hitmask_tables::{Dialect, Problems, Schema, Table, decode};
use std::time::Duration;

/// The inputs of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Crowd,
    Skills,
    Casts,
    Moves,
    Walls,
    Tiles,
    /// In place of the crowd.
    Snapshot,
}

impl FileKind {
    /// The size past which whoever fetches the file should refuse it.
    pub fn most_bytes(self) -> usize {
        match self {
            Self::Skills => limits::SKILL_FILE,
            Self::Snapshot => 2047 << 20,
            _ => 512 << 20,
        }
    }
}

/// How to read all the files of a run.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Without it, each file's columns say which axes are the ground.
    pub plane: Option<Plane>,
    pub dialect: Dialect,
    /// How far casts may be rewound. Without it, they have no column for that.
    pub history: Option<Duration>,
    /// The side of a tile.
    pub tile_size: Option<f32>,
}

pub struct Source {
    /// What messages call it.
    pub name: String,
    pub bytes: Vec<u8>,
    /// Of a file of skills, whether it is TOML and not CSV. `None` leaves that to its first line.
    pub is_toml: Option<bool>,
}

impl Source {
    /// A file whose format is as its name's extension says.
    pub fn new(name: &str, bytes: Vec<u8>) -> Self {
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase());
        let is_toml = match extension.as_deref() {
            Some("toml") => Some(true),
            Some("csv" | "tsv") => Some(false),
            _ => None,
        };
        Self { name: name.into(), bytes, is_toml }
    }

    /// Opens the table, and hands it to `read_rows`.
    pub(super) fn read_table<T>(
        &self,
        schema: &Schema,
        options: &ReadOptions,
        warnings: &mut Warnings,
        read_rows: impl FnOnce(&Table) -> Result<T, Problems>,
    ) -> Result<T> {
        let mut doubts = Vec::new();
        let open_and_read = || {
            let text = decode(&self.bytes, options.dialect.encoding, &mut doubts)?;
            let table = Table::open(&text, schema, &options.dialect)?;
            ignored::warn_of_lookalikes(&table, schema);
            let outcome = read_rows(&table);
            doubts.extend(table.into_warnings());
            outcome
        };
        let outcome = open_and_read();
        warnings.push_in_file(&self.name, doubts);
        outcome.map_err(|problems| in_file(&self.name, problems))
    }
}
