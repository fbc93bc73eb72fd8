//! A file of a scene, which is the user's own bytes under the user's own name.

use crate::limits;
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use hitmask_replay::input::{FileKind, MeshCache, Source};
use hitmask_tables::escape;
use serde::{Deserialize, Serialize};

thread_local!(static MESH_CACHE: MeshCache = MeshCache::default());

/// The kinds of file that a scene may have, in the order of a saved command.
pub const KINDS: [FileKind; 7] = [
    FileKind::Crowd,
    FileKind::Skills,
    FileKind::Casts,
    FileKind::Moves,
    FileKind::Walls,
    FileKind::Tiles,
    FileKind::Mesh,
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "StoredFile", try_from = "StoredFile")]
pub struct SceneFile {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Whether the file came with the demo, edited or not. Such a file is fitted to a user's files.
    pub is_demo: bool,
    /// The tile sets and templates of a `.tmx`, each named by its path from the map's folder.
    pub linked: Vec<SceneFile>,
}

/// A file in JSON: as text if it is UTF-8, which is shorter, and else in Base64.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredFile {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    base64: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_demo: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    linked: Vec<SceneFile>,
}

impl From<SceneFile> for StoredFile {
    fn from(SceneFile { name, bytes, is_demo, linked }: SceneFile) -> Self {
        let (text, base64) = match String::from_utf8(bytes) {
            Ok(text) => (Some(text), None),
            Err(binary) => (None, Some(BASE64_STANDARD.encode(binary.as_bytes()))),
        };
        Self { name, text, base64, is_demo, linked }
    }
}

impl TryFrom<StoredFile> for SceneFile {
    type Error = base64::DecodeError;

    fn try_from(
        StoredFile { name, text, base64, is_demo, linked }: StoredFile,
    ) -> Result<Self, Self::Error> {
        let bytes = match base64 {
            Some(base64) => BASE64_STANDARD.decode(base64)?,
            None => text.unwrap_or_default().into(),
        };
        Ok(Self { name, bytes, is_demo, linked })
    }
}

impl SceneFile {
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), is_demo: false, linked: Vec::new() }
    }

    /// The file's name in messages.
    pub(crate) fn label(&self) -> String {
        escape(&self.name).into()
    }

    pub(crate) fn source(&self, kind: FileKind) -> Result<Source> {
        let most = if kind == FileKind::Skills { limits::SKILL_BYTES } else { limits::TABLE_BYTES };
        let bytes = self.linked.iter().chain([self]).map(|file| file.bytes.len()).sum();
        limits::check("bytes", bytes, most).map_err(|it| it.context(self.label()))?;
        Ok(Source {
            open_linked: (kind == FileKind::Tiles).then(|| self.open_linked()),
            mesh_cache: (kind == FileKind::Mesh).then(|| MESH_CACHE.with(MeshCache::clone)),
            ..Source::new(&self.label(), self.bytes.clone())
        })
    }
}
