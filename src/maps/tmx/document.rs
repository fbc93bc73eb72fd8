//! Prepares a map, a tile set or a template for `tiled`.
//!
//! `tiled` allocates what a file's counts ask for, unpacks layers without a bound, recurses as deep as
//! the file nests, and needs C for zstd. So the tiles are taken out here, and so is all that only
//! serves drawing.

use super::chunk::{Chunk, Format};
use crate::Mistake;
use crate::maps::limits::{TILE_SETS, TILES, XML_DEPTH};
use hitmask_tables::printable;
use quick_xml::events::{BytesStart, Event};
use std::str::FromStr;

/// The attributes that `tiled` is given, besides those of tile sets. It would take `a:template` for a
/// `template` that nothing here has checked, and compares each attribute with all before it.
const KEPT_ATTRIBUTES: [&str; 19] = [
    "gid",
    "height",
    "id",
    "infinite",
    "name",
    "offsetx",
    "offsety",
    "orientation",
    "points",
    "rotation",
    "template",
    "tileheight",
    "tilewidth",
    "type",
    "value",
    "version",
    "width",
    "x",
    "y",
];

/// A file as `tiled` is given it, and what was taken out.
#[derive(Default)]
pub(super) struct Document {
    pub xml: String,
    /// The chunks of each layer of tiles, in the file's order.
    pub layers: Vec<Vec<Chunk>>,
    /// Of all kinds, and their groups.
    pub layer_count: usize,
    /// The id of the first tile of each tile set.
    pub first_gids: Vec<u32>,
    /// How many objects have a template.
    pub instances: usize,
}

impl Document {
    /// `root` is the name that the outermost element must have.
    pub fn read(bytes: &[u8], root: &str) -> Result<Self, Mistake> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let text = text.trim_start_matches('\u{FEFF}');
        let mut parser = Parser { reader: quick_xml::Reader::from_str(text), tiles: 0 };
        parser.reader.config_mut().expand_empty_elements = true;
        parser.document(root).map_err(|mistake| {
            let read = text.bytes().take(parser.reader.buffer_position() as usize);
            mistake.at_line(1 + read.filter(|&byte| byte == b'\n').count())
        })
    }
}

struct Parser<'a> {
    reader: quick_xml::Reader<&'a [u8]>,
    tiles: usize,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Result<Event<'a>, Mistake> {
        match self.reader.read_event().map_err(malformed)? {
            Event::Eof => Err(Mistake::new("the file is cut short, or is not Tiled's XML")),
            event => Ok(event),
        }
    }

    fn document(&mut self, root: &str) -> Result<Document, Mistake> {
        let mut document = Document::default();
        let mut open: Vec<BytesStart> = Vec::new();
        loop {
            match self.next()? {
                Event::Start(tag) if open.is_empty() && name(&tag) != root => {
                    let found = printable(name(&tag));
                    return Err(Mistake::new(format!("the file is a <{found}>, not a <{root}>")));
                }
                Event::Start(_) if open.len() == XML_DEPTH => {
                    let cause = format!("elements nest deeper than the limit of {XML_DEPTH}");
                    return Err(Mistake::new(cause));
                }
                Event::Start(tag) => {
                    let is_kept = self.start(&tag, &open, &mut document)?;
                    open.extend(is_kept.then_some(tag));
                }
                Event::End(tag) => {
                    document.xml.extend(["</", tag.name().into_inner(), ">"]);
                    open.pop();
                    if open.is_empty() {
                        return Ok(document);
                    }
                }
                // A property's value may be its text.
                Event::Text(text) if open.last().is_some_and(|tag| name(tag) == "property") => {
                    document.xml.push_str(&text);
                }
                _ => {}
            }
        }
    }

    /// Returns whether the element is kept. Otherwise it has been read to its end.
    fn start(
        &mut self,
        tag: &BytesStart,
        open: &[BytesStart],
        document: &mut Document,
    ) -> Result<bool, Mistake> {
        let parent = open.last().map_or("", name);
        let mut attributes = attributes_among(tag, &KEPT_ATTRIBUTES)?;
        match (parent, name(tag)) {
            ("", "map") => check_orientation(tag)?,
            ("map" | "group", kind @ ("layer" | "group" | "objectgroup")) => {
                document.layer_count += 1;
                document.layers.extend((kind == "layer").then(Vec::new));
            }
            ("layer", "data") => {
                let chunks = self.data(tag, &open[open.len() - 1])?;
                if let Some(layer) = document.layers.last_mut() {
                    *layer = chunks;
                }
                return Ok(false);
            }
            ("" | "map" | "template", "tileset") => {
                if parent == "map" {
                    document.first_gids.push(number(tag, "firstgid")?);
                }
                if document.first_gids.len() > TILE_SETS {
                    let cause = format!("the map has more than the limit of {TILE_SETS} tile sets");
                    return Err(Mistake::new(cause));
                }
                let is_link = !parent.is_empty() && attribute(tag, "source")?.is_some();
                attributes = tile_set_attributes(tag, is_link)?;
                if is_link {
                    // `tiled` would take a link's end tag for the map's, and drop all that follows.
                    document.xml.extend(["<tileset", &attributes, "/>"]);
                    self.reader.read_to_end(tag.name()).map_err(malformed)?;
                    return Ok(false);
                }
            }
            ("objectgroup", "object") => {
                document.instances += usize::from(attribute(tag, "template")?.is_some());
            }
            ("template", "object") if attribute(tag, "template")?.is_some() => {
                return Err(Mistake::new("a template cannot have a template"));
            }
            // A text is no wall, and `tiled` would want its words.
            ("object", "text") => {
                document.xml.push_str("<point/>");
                self.reader.read_to_end(tag.name()).map_err(malformed)?;
                return Ok(false);
            }
            // Tiled writes a colour that is not set as an empty one, which `tiled` refuses.
            (_, "property" | "item") if is_unset_color(tag)? => {
                self.reader.read_to_end(tag.name()).map_err(malformed)?;
                return Ok(false);
            }
            ("", _)
            | ("tileset", "tile")
            | ("template", "object")
            | ("object", "ellipse" | "capsule" | "polygon" | "polyline" | "point")
            | (_, "properties" | "property" | "item") => {}
            _ => {
                self.reader.read_to_end(tag.name()).map_err(malformed)?;
                return Ok(false);
            }
        }
        document.xml.extend(["<", tag.name().into_inner(), &attributes, ">"]);
        Ok(true)
    }

    /// Reads a `<data>` to its end.
    fn data(&mut self, tag: &BytesStart, layer: &BytesStart) -> Result<Vec<Chunk>, Mistake> {
        let format = Format {
            encoding: attribute(tag, "encoding")?.unwrap_or_default(),
            compression: attribute(tag, "compression")?.unwrap_or_default(),
        };
        let mut chunks = Vec::new();
        let mut text = String::new();
        while let Some(tag) = self.tiles_until_chunk(&mut text)? {
            let mut text = String::new();
            if self.tiles_until_chunk(&mut text)?.is_some() {
                return Err(Mistake::new("a chunk lies within another"));
            }
            let corner = [number::<i32>(&tag, "x")?, number(&tag, "y")?].map(i64::from);
            chunks.push(self.chunk(&tag, corner, &format, &text)?);
        }
        if !text.trim().is_empty() {
            chunks.push(self.chunk(layer, [0; 2], &format, &text)?);
        }
        Ok(chunks)
    }

    /// Gathers the text of tiles, until the element ends or a `<chunk>` starts.
    fn tiles_until_chunk(&mut self, text: &mut String) -> Result<Option<BytesStart<'a>>, Mistake> {
        loop {
            match self.next()? {
                Event::Text(more) => text.push_str(&more),
                Event::CData(more) => text.push_str(&more),
                Event::Start(tag) if name(&tag) == "chunk" => return Ok(Some(tag)),
                Event::Start(tag) => {
                    text.extend([attribute(&tag, "gid")?.as_deref().unwrap_or("0"), ","]);
                    self.reader.read_to_end(tag.name()).map_err(malformed)?;
                }
                Event::End(_) => return Ok(None),
                _ => {}
            }
        }
    }

    /// `tag` has the chunk's size.
    fn chunk(
        &mut self,
        tag: &BytesStart,
        corner: [i64; 2],
        format: &Format,
        text: &str,
    ) -> Result<Chunk, Mistake> {
        let size: [usize; 2] = [number(tag, "width")?, number(tag, "height")?];
        let count = size[0].saturating_mul(size[1]);
        self.tiles = self.tiles.saturating_add(count);
        if self.tiles > TILES {
            let cause = format!("the layers have more than the limit of {TILES} tiles");
            return Err(Mistake::new(cause));
        }
        Ok(Chunk { corner, size, gids: format.decode(text, count)? })
    }
}

fn check_orientation(map: &BytesStart) -> Result<(), Mistake> {
    let orientation = attribute(map, "orientation")?.unwrap_or_else(|| "of no orientation".into());
    if orientation == "orthogonal" {
        return Ok(());
    }
    let found = printable(&orientation);
    Err(Mistake::new(format!("the map is {found}, and only orthogonal maps can be read")))
}

fn is_unset_color(property: &BytesStart) -> Result<bool, Mistake> {
    let is_color = attribute(property, "type")?.is_some_and(|kind| kind == "color");
    Ok(is_color && attribute(property, "value")?.is_none_or(|value| value.is_empty()))
}

/// The attributes that matter, with counts that make `tiled` allocate nothing.
fn tile_set_attributes(tag: &BytesStart, is_link: bool) -> Result<String, Mistake> {
    let (keys, counts): (&[_], _) = if is_link {
        (&["firstgid", "source"], "")
    } else {
        (
            &["firstgid", "tilewidth", "tileheight", "objectalignment"],
            r#" tilecount="0" columns="1""#,
        )
    };
    Ok(attributes_among(tag, keys)? + counts)
}

/// Those of the tag's attributes that have one of these names, as XML.
fn attributes_among(tag: &BytesStart, keys: &[&str]) -> Result<String, Mistake> {
    let mut attributes = String::new();
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(malformed)?;
        let key = attribute.key.into_inner();
        if keys.contains(&key) {
            attributes.extend([" ", key, "=\"", &attribute.value.replace('"', "&quot;"), "\""]);
        }
    }
    Ok(attributes)
}

fn name<'a>(tag: &'a BytesStart) -> &'a str {
    tag.local_name().into_inner()
}

/// The value as it is written, with its escapes.
fn attribute(tag: &BytesStart, key: &str) -> Result<Option<String>, Mistake> {
    Ok(tag.try_get_attribute(key).map_err(malformed)?.map(|it| it.value.into_owned()))
}

fn number<T: FromStr>(tag: &BytesStart, key: &str) -> Result<T, Mistake> {
    let cause = || format!("a <{}> lacks a whole number as its `{key}`", name(tag));
    attribute(tag, key)?.and_then(|it| it.parse().ok()).ok_or_else(|| Mistake::new(cause()))
}

fn malformed(error: impl std::fmt::Display) -> Mistake {
    let cause: String = error.to_string().chars().take(200).collect();
    Mistake::new(format!("the XML is malformed or cut short: {cause}"))
}
