//! Hands `tiled` a map, and the tile sets and templates that the map links to.

use super::document::Document;
use crate::Mistake;
use crate::maps::limits::{LINKED_BYTES, TEMPLATE_BYTES};
use hitmask_tables::printable;
use std::collections::BTreeMap;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

/// Stands for a tile set that cannot be read, since walls by layers do not need one.
const EMPTY_TILE_SET: &str = r#"<tileset tilewidth="1" tileheight="1" tilecount="0" columns="1"/>"#;

/// Why each of some tile sets could not be read, by its path.
pub(super) type Unread = BTreeMap<PathBuf, Mistake>;

pub(super) fn load(
    xml: String,
    instances: usize,
    open: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<(tiled::Map, Unread), Mistake> {
    let files = Files { map: Some(xml), instances, bytes: 0, open, unread: Unread::new() };
    let mut loader = tiled::Loader::with_reader(files);
    // A path without a folder leaves the links relative, and nothing links to this one.
    let map = loader.load_tmx_map("\0").map_err(|error| match error {
        tiled::Error::ResourceLoadingError { err, .. } => Mistake::new(err.to_string()),
        error => Mistake::new(format!("the map is damaged: {error}")),
    })?;
    Ok((map, loader.into_inner().1.unread))
}

struct Files<'a> {
    /// Until `tiled` asks for it, which it does first.
    map: Option<String>,
    instances: usize,
    /// Of the links so far. A map can reach one file by any number of paths.
    bytes: usize,
    open: &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    unread: Unread,
}

impl Files<'_> {
    fn read(&mut self, path: &Path, root: &str, what: &str) -> Result<String, Mistake> {
        let bytes = (self.open)(path).map_err(|error| Mistake::new(error.to_string()));
        self.bytes = self.bytes.saturating_add(bytes.as_ref().map_or(0, Vec::len));
        bytes.and_then(|bytes| Ok(Document::read(&bytes, root)?.xml)).map_err(|cause| {
            let name = printable(&path.to_string_lossy());
            Mistake::new(format!("the {what} `{name}` cannot be read: {cause}"))
        })
    }

    fn template(&mut self, path: &Path) -> Result<String, Mistake> {
        let xml = self.read(path, "template", "template")?;
        if xml.len().saturating_mul(self.instances) > TEMPLATE_BYTES {
            let limit = TEMPLATE_BYTES >> 20;
            let cause =
                format!("the copies of templates may take more than the limit of {limit} MiB");
            return Err(Mistake::new(cause).with_remedy("detach the templates"));
        }
        Ok(xml)
    }
}

impl tiled::ResourceReader for Files<'_> {
    type Resource = Cursor<String>;
    type Error = Mistake;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, Mistake> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let xml = match self.map.take() {
            Some(map) => map,
            None if extension == "tx" || extension == "tj" => self.template(path)?,
            None => self.read(path, "tileset", "tile set").unwrap_or_else(|mistake| {
                self.unread.insert(path.into(), mistake);
                EMPTY_TILE_SET.into()
            }),
        };
        if self.bytes > LINKED_BYTES {
            let limit = LINKED_BYTES >> 20;
            let cause =
                format!("the tile sets and templates are larger than the limit of {limit} MiB");
            return Err(Mistake::new(cause));
        }
        Ok(Cursor::new(xml))
    }
}
