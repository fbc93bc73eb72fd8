//! Any bytes as a mesh, a map of Tiled, a file that such a map links to, and a grid. What a loader
//! gives, a map must take.
#![no_main]

use hitmask::Map;
use hitmask::maps::{MeshFile, TileGrid, TiledMap, Up};

const LINKING_MAP: &[u8] =
    br#"<map version="1" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="a.tsx"/>
    <layer name="A" width="1" height="1"><data encoding="csv">1</data></layer>
    <objectgroup name="B"><object gid="1"/></objectgroup></map>"#;

/// The bytes as the JSON and the buffer of a `.glb`, whose lengths a fuzzer would seldom get right.
fn as_glb(bytes: &[u8]) -> Vec<u8> {
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let (json, bin) = bytes.split_at(bytes.iter().position(|&it| it == 0).unwrap_or(bytes.len()));
    let header = [*b"glTF", length(2), length(28 + bytes.len()), length(json.len()), *b"JSON"];
    [header.as_flattened(), json, &length(bin.len()), b"BIN\0", bin].concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for file in [MeshFile::read(bytes), MeshFile::glb(&as_glb(bytes))].into_iter().flatten() {
        Map::default().with_mesh(file.triangles(1, Up::Y, |_| None), 0.5).unwrap();
    }
    for file in [bytes, LINKING_MAP].map(|map| TiledMap::read(map, |_| Ok(bytes.to_vec()))) {
        let Ok(file) = file else { continue };
        for names in [file.layers(), file.properties()] {
            let names: Vec<_> = names.iter().map(String::as_str).collect();
            if let Ok(walls) = file.walls(&names, [0.0; 2]) {
                Map::new(walls).unwrap();
            }
        }
    }
    if let Ok(grid) = TileGrid::read(bytes) {
        Map::new(grid.walls(|kind| kind != grid.free(), 1.0, [0.0; 2]).unwrap()).unwrap();
    }
});
