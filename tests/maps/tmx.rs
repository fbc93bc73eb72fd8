use crate::{assert_refused, bounds};
use hitmask::maps::{TiledMap, limits};
use hitmask::{LoadError, Wall};
use std::io::ErrorKind;

/// Only its second tile is solid.
const TILE_SET: &str = r#"<tileset name="set" tilewidth="16" tileheight="8" tilecount="4000000000">
  <image source="gone.png"/>
  <properties><property name="tint" type="color" value=""/></properties>
  <tile id="0"><properties><property name="solid" type="bool" value="false"/></properties></tile>
  <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset>"#;

const LINK: &str = r#"<tileset firstgid="1" source="sets/set.tsx"/>"#;

fn map(inside: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="8">{inside}</map>"#
    )
}

fn layer(name: &str, attributes: &str, tiles: &str) -> String {
    format!(
        r#"<layer name="{name}" width="2" height="2"><data {attributes}>{tiles}</data></layer>"#
    )
}

fn csv(name: &str, tiles: &str) -> String {
    layer(name, r#"encoding="csv""#, tiles)
}

fn read(text: &str) -> Result<TiledMap, LoadError> {
    TiledMap::read(text.as_bytes(), |link| match link.to_str().unwrap() {
        "sets/set.tsx" => Ok(TILE_SET.into()),
        "crate.tx" => Ok(r#"<template><object width="4" height="2"/></template>"#.into()),
        "loop.tx" => Ok(r#"<template><object template="loop.tx"/></template>"#.into()),
        "prefix.tx" => Ok(r#"<template><object a:template="prefix.tx"/></template>"#.into()),
        _ => Err(ErrorKind::NotFound.into()),
    })
}

fn walls(inside: &str, solid: &[&str]) -> Result<Vec<Wall>, LoadError> {
    read(&map(inside))?.walls(solid, [0.0; 2])
}

#[test]
fn every_encoding_gives_the_same_flipped_tile() {
    let packed = [
        ("", "AAAAAAAAAAAAAAAAAgAAgA=="),
        ("zlib", "eJxjYEAAJgaGBgAAmACD"),
        ("gzip", "H4sIAAAAAAACA2NgQAAmBoYGAP4ACqsQAAAA"),
        ("zstd", "KLUv/SAQgQAAAAAAAAAAAAAAAAAAAgAAgA=="),
    ];
    let packed = packed.map(|(compression, tiles)| {
        layer("A", &format!(r#"encoding="base64" compression="{compression}""#), tiles)
    });
    let plain = [
        csv("A", "\r\n0,0,\r\n0,2147483650\r\n"),
        layer("A", "", r#"<tile/><tile/><tile gid="0"/><tile gid="2"/>"#),
    ];
    for layer in packed.iter().chain(&plain) {
        for solid in ["A", "solid"] {
            let walls = walls(&format!("{LINK}{layer}"), &[solid]).unwrap();
            assert_eq!((walls.len(), bounds(&walls)), (4, [16.0, 8.0, 32.0, 16.0]), "{layer}");
        }
        assert_refused(walls(&layer.replace("height=\"2", "height=\"1"), &["A"]), &["more tiles"]);
        assert_refused(walls(&layer.replace("height=\"2", "height=\"3"), &["A"]), &["fewer tiles"]);
    }
}

#[test]
fn layers_merge_and_a_property_picks_tiles() {
    let inside = [LINK, &csv("A", "1,0,0,0"), &csv("B &amp; C", "0,2,0,0")].concat();
    let both = walls(&inside, &["A", "B & C"]).unwrap();
    assert_eq!((both.len(), bounds(&both)), (4, [0.0, 0.0, 32.0, 8.0]));
    assert_eq!(bounds(&walls(&inside, &["solid"]).unwrap()), [16.0, 0.0, 32.0, 8.0]);
    assert_refused(walls(&inside, &["a"]), &["`a` is no layer", "`A`, `B & C`", "`solid`"]);
    assert_refused(walls(&inside, &[]), &["`A`"]);
}

#[test]
fn chunks_groups_and_the_origin_place_tiles() {
    let chunk = |x| format!(r#"<chunk x="{x}" y="-2" width="2" height="1">1,1</chunk>"#);
    let group = |tiles| {
        format!(r#"<group name="G" offsetx="1"><group offsety="3">{tiles}</group></group>"#)
    };
    let inside = csv("Ground", "1,1,1,1") + &group(csv("A", &(chunk(-2) + &chunk(0))));
    let text = map(&inside).replace("version", r#"infinite="1" version"#);
    let placed = read(&text).unwrap().walls(&["G"], [100.0, 0.0]).unwrap();
    assert_eq!((placed.len(), bounds(&placed)), (4, [69.0, -13.0, 133.0, -5.0]));
    assert_refused(walls(&csv("A", &(chunk(i32::MIN) + &chunk(i32::MAX))), &["A"]), &["limit"]);
}

#[test]
fn objects_give_their_outlines() {
    let objects = |object: &str| {
        format!(
            r#"{LINK}<objectgroup name="O"><object x="10" y="20" {object}</object></objectgroup>"#
        )
    };
    for (object, count, expected) in [
        (r#"width="4" height="2">"#, 4, [10.0, 20.0, 14.0, 22.0]),
        (r#"template="crate.tx">"#, 4, [10.0, 20.0, 14.0, 22.0]),
        (r#"width="4" height="2" rotation="90">"#, 4, [8.0, 20.0, 10.0, 24.0]),
        (r#"width="4" height="2" gid="2">"#, 4, [10.0, 18.0, 14.0, 20.0]),
        (r#"width="4" height="2"><ellipse/>"#, 32, [10.0, 20.0, 14.0, 22.0]),
        (r#"><polygon points="0,0 4,0 0,-2"/>"#, 3, [10.0, 18.0, 14.0, 20.0]),
        (r#"><polyline points="0,0 4,0 0,-2"/>"#, 2, [10.0, 18.0, 14.0, 20.0]),
    ] {
        let walls = walls(&objects(object), &["O"]).unwrap();
        assert_eq!((walls.len(), bounds(&walls)), (count, expected), "{object}");
    }
    assert_eq!(walls(&objects(r#"width="4" height="2"><text>Inn</text>"#), &["O"]).unwrap(), []);
    assert_eq!(walls(&objects(r#"gid="2">"#), &["solid"]).unwrap().len(), 4);
    assert_eq!(walls(&objects(r#"gid="1">"#), &["solid"]).unwrap(), []);
    assert_refused(walls(&objects(r#"width="inf">"#), &["O"]), &["finite"]);
    assert_refused(walls(&objects(r#"template="loop.tx">"#), &["O"]), &["loop.tx"]);
}

#[test]
fn foreign_attributes_are_passed_over() {
    let object = |more: &str| {
        let object = format!(r#"<object width="4" height="2" {more}/>"#);
        walls(&format!(r#"<objectgroup name="O">{object}</objectgroup>"#), &["O"])
    };
    let many = String::from_iter((0..300_000).map(|number| format!(r#"a{number}="" "#)));
    for more in [r#"template="prefix.tx""#, r#"a:template="loop.tx" a:x="9""#, &many] {
        assert_eq!(bounds(&object(more).unwrap()), [0.0, 0.0, 4.0, 2.0]);
    }
    assert_refused(object(&r#"x="1" "#.repeat(300_000)), &["damaged"]);
}

#[test]
fn tile_sets_have_a_limit() {
    assert!(read(&map(&LINK.repeat(limits::TILE_SETS))).is_ok());
    assert_refused(read(&map(&LINK.repeat(limits::TILE_SETS + 1))), &["4096 tile sets"]);
}

#[test]
fn a_missing_tile_set_matters_only_to_properties() {
    let inside = LINK.replace("sets/set", "gone") + &csv("A", "1,0,0,0");
    assert_eq!(walls(&inside, &["A"]).unwrap().len(), 4);
    assert_refused(walls(&inside, &["solid"]), &["gone.tsx"]);
}

#[test]
fn bad_maps_are_refused_with_their_cause() {
    let text = map(&csv("A", "1,0,0,0"));
    assert_refused(read(&text.replace("orthogonal", "isometric")), &["isometric", "orthogonal"]);
    assert_refused(read(&text.replace("height=\"2", "height=\"4000000000")), &["limit"]);
    assert_refused(read(&map(&"<group>".repeat(10_000))), &["limit"]);
    assert_refused(read(TILE_SET), &["not a <map>"]);
    for end in 0..text.len() {
        assert_refused(read(&text[..end]), &["cut short"]);
    }
}

#[test]
fn a_changed_byte_gives_walls_or_a_mistake() {
    let objects = r#"<objectgroup name="A"><object gid="2"/><object template="crate.tx" x="1"/></objectgroup>"#;
    let text = map(&[LINK, &csv("A", "1,0,0,2"), objects].concat());
    for (at, byte) in (0..text.len()).flat_map(|at| b"9-<>/\" ".map(|byte| (at, byte))) {
        let mut changed = text.clone().into_bytes();
        changed[at] = byte;
        let file = read(str::from_utf8(&changed).unwrap());
        match file.and_then(|file| file.walls(&["A", "solid"], [0.0; 2])) {
            Ok(walls) => assert!(hitmask::Map::new(walls).is_ok()),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
}
