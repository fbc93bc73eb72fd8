//! The tile sets and templates that a `.tmx` links to. A scene keeps them with the map.

use crate::file::SceneFile;
use hitmask::maps::TiledMap;
use hitmask_replay::input::{FileKind, OpenLinked, ReadOptions, Source, is_tiled_map};
use hitmask_tables::decode_toml;
use std::io;
use std::path::Path;
use std::sync::Arc;

/// `tile set` or `template`, if the file is one.
pub fn linked_kind(bytes: &[u8]) -> Option<&'static str> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]).replace('\0', "");
    let start = start.trim_start_matches(['\u{FEFF}', '\u{FFFD}']).trim_start();
    let root = start.strip_prefix('<')?.split('<').find(|tag| !tag.starts_with(['?', '!']))?;
    let kinds = [("tileset", "tile set"), ("template", "template")];
    kinds.into_iter().find_map(|(tag, kind)| root.starts_with(tag).then_some(kind))
}

/// A link as a scene spells it on every system.
fn link_name(link: &Path) -> String {
    link.to_string_lossy().replace('\\', "/")
}

/// Whether two paths end in the same name. A browser tells no more of a dropped file.
pub fn is_same_file(first: &str, second: &str) -> bool {
    let [first, second] = [first, second].map(|path| path.rsplit('/').next().unwrap_or(path));
    first.eq_ignore_ascii_case(second)
}

impl SceneFile {
    /// Of a file of tiles: whether it is a `.tmx` rather than a grid.
    pub(crate) fn is_tiled_map(&self) -> bool {
        is_tiled_map(&Source::new(&self.name, self.bytes.clone()))
    }

    /// If this is a `.tmx`, keeps the tile sets and templates that it links to and `open` finds.
    pub fn gather_linked(
        &mut self,
        options: &ReadOptions,
        open: impl Fn(&Path) -> Option<Vec<u8>>,
    ) {
        let text = decode_toml(&self.bytes, FileKind::Tiles.name(), &options.dialect);
        let Some(text) = text.ok().filter(|_| self.is_tiled_map()) else { return };
        let mut linked: Vec<Self> = Vec::new();
        // The map's mistakes are reported when the scene is loaded.
        _ = TiledMap::read(text.as_bytes(), |link| {
            // Pages are passed on, so a link to some other file must not put that into one.
            let bytes = open(link).filter(|bytes| linked_kind(bytes).is_some());
            let (name, bytes) = (link_name(link), bytes.ok_or(io::ErrorKind::NotFound)?);
            if linked.iter().all(|file| file.name != name) {
                linked.push(Self::new(&name, bytes.clone()));
            }
            Ok(bytes)
        });
        self.linked = linked;
    }

    /// As [`Self::gather_linked`], from the first of `files` that has a link's name.
    pub(crate) fn gather_linked_among(&mut self, options: &ReadOptions, files: &[&Self]) {
        self.gather_linked(options, |link| {
            let file = files.iter().find(|file| is_same_file(&file.name, &link_name(link)))?;
            Some(file.bytes.clone())
        });
    }

    pub(crate) fn open_linked(&self) -> OpenLinked {
        let files = self.linked.clone();
        Arc::new(move |link| match files.iter().find(|file| file.name == link_name(link)) {
            Some(file) => Ok(file.bytes.clone()),
            None => Err(io::Error::other("it was not given with the map")),
        })
    }
}
