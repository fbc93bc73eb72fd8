//! The walls of a map of the editor Tiled, through `tiled`.

mod builder;
mod chunk;
mod document;
mod linked;
mod outline;

use crate::{LoadError, Mistake, Wall};
use builder::{SolidTiles, WallBuilder};
use chunk::Chunk;
use document::Document;
use hitmask_tables::printable;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fmt, io};
use tiled::{Layer, LayerType, Object, Properties, PropertyValue};

/// A message lists no more names than this.
const LISTED_NAMES: usize = 40;

/// An orthogonal `.tmx`. Its unit is the pixel, and Tiled's y is the second axis.
///
/// ```
/// use hitmask::{Map, maps::TiledMap};
///
/// let tmx = br#"<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
///   <layer name="Walls" width="2" height="1"><data encoding="csv">0,1</data></layer>
/// </map>"#;
/// let file = TiledMap::read(tmx, |link| std::fs::read(std::path::Path::new("maps").join(link)))?;
/// let map = Map::new(file.walls(&["Walls"], [0.0, 0.0])?)?;
/// assert_eq!(map.walls().len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TiledMap {
    map: tiled::Map,
    /// The chunks of each layer of tiles, in the file's order.
    tiles: Vec<Vec<Chunk>>,
    /// The id of each tile set's first tile and the set's index, sorted.
    first_gids: Vec<(u32, usize)>,
    unread: linked::Unread,
}

/// A layer, with what it has from the groups around it.
struct PlacedLayer<'a> {
    layer: Layer<'a>,
    offset: [f64; 2],
    is_solid: bool,
}

impl TiledMap {
    /// Reads a map. `open` is asked for its tile sets and templates, by their paths from the map's
    /// folder. The map chooses those paths, so check them if it is a stranger's. No image is asked
    /// for, and a tile set that `open` cannot give is an error only once [`walls`](Self::walls)
    /// needs it.
    ///
    /// # Errors
    /// The map is not orthogonal, is damaged or cut short, lacks a template, or is past a
    /// [limit](super::limits).
    pub fn read(
        bytes: &[u8],
        mut open: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, LoadError> {
        let Document { xml, layers, layer_count, first_gids, instances } =
            Document::read(bytes, "map")?;
        let (map, unread) = linked::load(xml, instances, &mut open)?;
        if map.tile_width == 0 || map.tile_height == 0 {
            return Err(Mistake::new("the map's tiles have no width or no height").into());
        }
        let mut first_gids: Vec<_> = first_gids.into_iter().zip(0..).collect();
        first_gids.sort_unstable();
        let file = Self { map, tiles: layers, first_gids, unread };
        // `tiled` stops without an error at an end tag that it does not expect.
        let read = file.placed_layers(|_| false);
        if read.len() != layer_count {
            return Err(Mistake::new("the map is damaged: some layers cannot be read").into());
        }
        Ok(file)
    }

    /// The width and the height of a tile.
    pub fn tile_size(&self) -> [f32; 2] {
        [self.map.tile_width as f32, self.map.tile_height as f32]
    }

    /// The names of the layers of tiles and of objects, and of their groups.
    pub fn layers(&self) -> BTreeSet<String> {
        self.placed_layers(|_| false).iter().map(|placed| placed.layer.name.clone()).collect()
    }

    /// The names of the properties that are set on some tile, object or layer.
    pub fn properties(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        let mut add = |properties: &Properties| {
            names.extend(properties.keys().filter(|name| is_set(properties, name)).cloned());
        };
        // A map may link to one tile set many times.
        let mut seen = BTreeSet::new();
        for set in self.map.tilesets().iter().filter(|it| seen.insert(std::sync::Arc::as_ptr(it))) {
            set.tiles().for_each(|(_, tile)| add(&tile.properties));
        }
        for PlacedLayer { layer, .. } in self.placed_layers(|_| false) {
            add(&layer.properties);
            let objects = layer.as_object_layer().into_iter().flat_map(|layer| layer.objects());
            objects.for_each(|object| add(&object.properties));
        }
        names
    }

    /// The walls around what is solid, with ids from 1. `origin` is the first tile's corner.
    ///
    /// Each name in `solid` is one of the [`layers`](Self::layers), of which everything is solid, or
    /// else one of the [`properties`](Self::properties). A property is set unless it is `false`, 0
    /// or empty. A solid tile fills its cell, and a solid object gives its outline. An ellipse
    /// becomes 32 walls within it.
    ///
    /// # Errors
    /// `solid` is empty or has an unknown name, a tile set that is needed could not be read, a
    /// coordinate is out of range, or there are too many walls.
    pub fn walls(
        &self,
        solid: &[&str],
        origin: impl Into<[f32; 2]>,
    ) -> Result<Vec<Wall>, LoadError> {
        let properties = self.properties_among(solid)?;
        let has_property = |of: &Properties| properties.iter().any(|name| is_set(of, name));
        let is_solid_layer =
            |it: &Layer| solid.contains(&&*it.name) || has_property(&it.properties);
        let is_solid_tile = |gid| self.tile(gid).is_some_and(|it| has_property(&it.properties));
        let is_solid_object = |object: &Object| {
            // An object's own value overrides its tile's.
            let tile = object.get_tile().and_then(|tile| tile.get_tile());
            properties.iter().any(|&name| match &tile {
                Some(tile) if !object.properties.contains_key(name) => {
                    is_set(&tile.properties, name)
                }
                _ => is_set(&object.properties, name),
            })
        };
        let layers = self.placed_layers(is_solid_layer);
        let mut builder = WallBuilder {
            tile_size: self.tile_size().map(f64::from),
            origin: origin.into().map(f64::from),
            walls: Vec::new(),
            cells: 0,
        };

        let mut by_offset = BTreeMap::<_, Vec<_>>::new();
        let of_tiles = layers.iter().filter(|placed| placed.layer.as_tile_layer().is_some());
        for (placed, chunks) in of_tiles.zip(&self.tiles) {
            if placed.is_solid || !properties.is_empty() {
                let is_solid: &dyn Fn(u32) -> bool =
                    if placed.is_solid { &|_| true } else { &is_solid_tile };
                let same = by_offset.entry(placed.offset.map(f64::to_bits)).or_default();
                same.push(SolidTiles { chunks, is_solid });
            }
        }
        for (offset, layers) in by_offset {
            builder.add_tiles(&layers, offset.map(f64::from_bits))?;
        }

        for PlacedLayer { layer, offset, is_solid } in &layers {
            let objects = layer.as_object_layer().into_iter().flat_map(|layer| layer.objects());
            for object in objects.filter(|object| *is_solid || is_solid_object(object)) {
                let tile_set = object.get_tile().map(|tile| tile.get_tileset());
                if let Some(mistake) = tile_set.and_then(|set| self.unread.get(&set.source)) {
                    return Err(mistake.clone().into());
                }
                builder
                    .add_polyline(&outline::outline(&object), *offset)
                    .map_err(|cause| Mistake::new(format!("object {}: {cause}", object.id())))?;
            }
        }
        Ok(builder.walls)
    }

    /// The names that are no layer's, once they are known to be properties.
    fn properties_among<'a>(&self, solid: &[&'a str]) -> Result<Vec<&'a str>, Mistake> {
        let (layers, properties) = (self.layers(), self.properties());
        let wanted: Vec<_> = solid.iter().copied().filter(|&it| !layers.contains(it)).collect();
        let unread = self.unread.values().next().filter(|_| !wanted.is_empty());
        let cause = match (wanted.iter().find(|&&name| !properties.contains(name)), unread) {
            _ if solid.is_empty() => "nothing is named as solid".into(),
            (_, Some(unread)) => format!("`{}` is no layer, and {unread}", printable(wanted[0])),
            (Some(name), None) => format!("`{}` is no layer and no property", printable(name)),
            (None, None) => return Ok(wanted),
        };
        let [layers, properties] = [layers, properties].map(list);
        let remedy = format!("the map's layers are {layers}, and its properties are {properties}");
        Err(Mistake::new(cause).with_remedy(remedy))
    }

    fn tile(&self, gid: u32) -> Option<tiled::Tile<'_>> {
        let place = self.first_gids.partition_point(|&(first, _)| first <= gid).checked_sub(1)?;
        let (first, set) = self.first_gids[place];
        self.map.tilesets().get(set)?.get_tile(gid - first)
    }

    /// All layers and groups, in the file's order.
    fn placed_layers(&self, is_solid: impl Fn(&Layer) -> bool) -> Vec<PlacedLayer<'_>> {
        let mut stack: Vec<_> = self.map.layers().map(|layer| (layer, [0.0; 2], false)).collect();
        stack.reverse();
        let mut placed = Vec::new();
        while let Some((layer, [x, y], is_in_solid)) = stack.pop() {
            let offset = [x + f64::from(layer.offset_x), y + f64::from(layer.offset_y)];
            let is_solid = is_in_solid || is_solid(&layer);
            if let LayerType::Group(group) = layer.layer_type() {
                let start = stack.len();
                stack.extend(group.layers().map(|layer| (layer, offset, is_solid)));
                stack[start..].reverse();
            }
            placed.push(PlacedLayer { layer, offset, is_solid });
        }
        placed
    }
}

impl fmt::Debug for TiledMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TiledMap").field("layers", &self.layers()).finish()
    }
}

fn is_set(properties: &Properties, name: &str) -> bool {
    properties.get(name).is_some_and(|value| match value {
        PropertyValue::BoolValue(value) => *value,
        PropertyValue::IntValue(value) => *value != 0,
        PropertyValue::FloatValue(value) => *value != 0.0,
        // Old maps have only strings.
        PropertyValue::StringValue(text) => {
            !["", "0", "false"].iter().any(|no| text.trim().eq_ignore_ascii_case(no))
        }
        _ => true,
    })
}

fn list(names: BTreeSet<String>) -> String {
    let quoted = names.iter().take(LISTED_NAMES).map(|name| format!("`{}`", printable(name)));
    let more = (names.len() > LISTED_NAMES).then(|| "…".to_owned());
    if names.is_empty() { "none".into() } else { Vec::from_iter(quoted.chain(more)).join(", ") }
}
