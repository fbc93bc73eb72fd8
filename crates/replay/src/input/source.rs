//! An input as bytes, and the table in it.

use super::mesh_cache::MeshCache;
use super::options::ReadOptions;
use crate::messages::in_file;
use anyhow::Result;
use hitmask::limits;
use hitmask_tables::{LoadError, Schema, Table, decode};
use std::io;
use std::path::Path;
use std::sync::Arc;

/// The inputs of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Crowd,
    Skills,
    Casts,
    Moves,
    Walls,
    Tiles,
    Mesh,
    /// In place of the crowd.
    Snapshot,
    /// In place of all others.
    Recording,
}

impl FileKind {
    /// The kinds of file that are text.
    pub const TEXTS: [Self; 6] =
        [Self::Skills, Self::Crowd, Self::Casts, Self::Moves, Self::Walls, Self::Tiles];

    /// As the flags spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Crowd => "crowd",
            Self::Skills => "skills",
            Self::Casts => "casts",
            Self::Moves => "moves",
            Self::Walls => "walls",
            Self::Tiles => "tiles",
            Self::Mesh => "mesh",
            Self::Snapshot => "resume",
            Self::Recording => "recording",
        }
    }

    /// Splits a flag's value such as `crowd:gbk`, which holds for one file, from that file's name.
    pub fn split_prefix(value: &str) -> (Option<&'static str>, &str) {
        let split = |name| Some((Some(name), value.strip_prefix(name)?.strip_prefix(':')?));
        Self::TEXTS.into_iter().map(Self::name).find_map(split).unwrap_or((None, value))
    }

    /// The size past which whoever fetches the file should refuse it.
    pub fn most_bytes(self) -> usize {
        match self {
            Self::Skills => limits::SKILL_FILE,
            Self::Mesh | Self::Snapshot | Self::Recording => 2047 << 20,
            _ => 512 << 20,
        }
    }
}

/// Fetches a file that another links to, by its path from that one's folder.
pub type OpenLinked = Arc<dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync>;

pub struct Source {
    /// The file's name in messages.
    pub name: String,
    pub bytes: Vec<u8>,
    /// Whether a file of skills is TOML rather than CSV. With `None`, its first line decides.
    pub is_toml: Option<bool>,
    /// Whether the text is a workbook's sheet, with a line for each row.
    pub is_sheet: bool,
    /// For the tile sets and templates of a `.tmx`.
    pub open_linked: Option<OpenLinked>,
    pub mesh_cache: Option<MeshCache>,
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
        Self {
            name: name.into(),
            bytes,
            is_toml,
            is_sheet: false,
            open_linked: None,
            mesh_cache: None,
        }
    }

    pub(super) fn has_extension(&self, wanted: &str) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, it)| it.eq_ignore_ascii_case(wanted))
    }

    /// Opens the table, and hands it to `read_rows`.
    pub(super) fn read_table<T>(
        &self,
        schema: &Schema,
        options: &ReadOptions,
        read_rows: impl FnOnce(&Table) -> Result<T, LoadError>,
    ) -> Result<T> {
        let open_and_read = || {
            let text = decode(&self.bytes, schema.get_kind(), &options.dialect)?;
            read_rows(&Table::open(&text, schema, &options.dialect)?)
        };
        open_and_read().map_err(|mistakes| in_file(&self.name, mistakes))
    }
}
