//! Any bytes as a mesh, a map of Tiled, its packed tiles, a file that it links to, and a grid. What
//! a loader gives, a map must take.
#![no_main]

use base64::prelude::{BASE64_STANDARD, Engine};
use hitmask::Map;
use hitmask::maps::{MeshFile, TileGrid, TiledMap, Up};

const LINKING_MAP: &[u8] =
    br#"<map version="1" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="a.tsx"/>
    <layer name="A" width="1" height="1"><data encoding="csv">1</data></layer>
    <objectgroup name="B"><object gid="1"/></objectgroup></map>"#;

const TEMPLATE_MAP: &[u8] =
    br#"<map version="1" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
    <objectgroup name="B"><object template="a.tx" x="1" y="2"/></objectgroup></map>"#;

/// The bytes as the packed tiles of a layer, since few mutations of base64 can be decoded.
fn as_layer(bytes: &[u8], compression: &str) -> String {
    format!(
        r#"<map version="1" orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
        <layer name="A" width="4" height="4"><data encoding="base64" compression="{compression}">{}</data></layer></map>"#,
        BASE64_STANDARD.encode(bytes)
    )
}

/// The bytes as the JSON and the buffer of a `.glb`, whose lengths a fuzzer would seldom get right.
fn as_glb(bytes: &[u8]) -> Vec<u8> {
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let (json, bin) = bytes.split_at(bytes.iter().position(|&it| it == 0).unwrap_or(bytes.len()));
    let header = [*b"glTF", length(2), length(28 + bytes.len()), length(json.len()), *b"JSON"];
    [header.as_flattened(), json, &length(bin.len()), b"BIN\0", bin].concat()
}

fn check_mesh(bytes: &[u8]) {
    if let Ok(file) = MeshFile::read(bytes) {
        Map::default().with_mesh(file.triangles(1, Up::Y, |_| None), 0.5).unwrap();
    }
}

fn check_tiled(map: &[u8], linked: &[u8]) {
    let Ok(file) = TiledMap::read(map, |_| Ok(linked.to_vec())) else { return };
    for names in [file.layers(), file.properties()] {
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        if let Ok(walls) = file.walls(&names, [0.0; 2]) {
            Map::new(walls).unwrap();
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match bytes {
    [b'{', ..] => check_mesh(&as_glb(bytes)),
    [b'<', b't', b'i', ..] => check_tiled(LINKING_MAP, bytes),
    [b'<', b't', b'e', ..] => check_tiled(TEMPLATE_MAP, bytes),
    [b'<', ..] => check_tiled(bytes, bytes),
    [0x78, ..] => check_tiled(as_layer(bytes, "zlib").as_bytes(), b""),
    [0x1f, ..] => check_tiled(as_layer(bytes, "gzip").as_bytes(), b""),
    [0x28, ..] => check_tiled(as_layer(bytes, "zstd").as_bytes(), b""),
    _ => {
        check_mesh(bytes);
        if let Ok(grid) = TileGrid::read(bytes) {
            Map::new(grid.walls(|kind| kind != grid.free(), 1.0, [0.0; 2]).unwrap()).unwrap();
        }
    }
});
