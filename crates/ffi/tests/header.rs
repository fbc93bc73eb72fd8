//! Holds the committed header against the source. `UPDATE_HEADER=1` rewrites it.

use hitmask_ffi::rows::*;
use std::path::Path;

const HEADER: &str = include_str!("../include/hitmask.h");

#[test]
fn the_header_is_that_of_the_source() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    if std::env::var_os("UPDATE_HEADER").is_some() {
        return std::fs::write(root.join("include/hitmask.h"), header).unwrap();
    }
    assert!(header == HEADER.as_bytes(), "run UPDATE_HEADER=1 cargo test -p hitmask-ffi");
}

#[test]
fn rows_keep_the_sizes_that_the_header_states() {
    macro_rules! sizes {
        ($($row:ident $size:literal)*) => {$(
            assert_eq!(size_of::<$row>(), $size);
            let stated = concat!($size, " bytes.\ntypedef struct Hitmask", stringify!($row), " {");
            assert!(HEADER.contains(stated), "{stated}");
        )*};
    }
    sizes!(Point 8 BadRow 8 ZoneInfo 64 Body 80 BodyPart 12 Hit 16 Cast 160 Extra 16 Event 144);
    sizes!(Holder 48 Point3 12 Ground 16);
    sizes!(Flight 112 Verdict 64 Wall 48 Line 40 WallHit 32 ShapePart 56 Targeting 48);
}

#[test]
fn the_declarations_need_no_preprocessor() {
    let (_, rest) = HEADER.split_once("// BEGIN DECLARATIONS").unwrap();
    let (declarations, _) = rest.split_once("// END DECLARATIONS").unwrap();
    assert!(declarations.contains("hitmask_query(") && !declarations.contains("\n#"));
}
