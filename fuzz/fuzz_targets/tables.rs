//! Any bytes as the command's crowd, casts, moves, walls or tiles. The first byte says which, and how
//! they are read.
#![no_main]

use hitmask_replay::Warnings;
use hitmask_replay::input::{FileKind, Inputs, ReadOptions, Source, parse_rename};

const SKILLS: &str = r#"
nova = { shape = "circle", radius = 5, same_group = ["party"], value_below = { health = 9 } }
dart = { motion = "locked", speed = 9, wall_layers = ["stone"], walls = "block" }
"#;

/// The other files are as small as can be, since each input loads them anew.
fn other(kind: FileKind) -> Option<&'static str> {
    match kind {
        FileKind::Crowd => Some("id,x,y,party,health\na,0,0,1,5\nb,3,1,1,7\n"),
        FileKind::Skills => Some(SKILLS),
        FileKind::Casts => Some("skill,caster,x,y\nnova,a,0,0\n"),
        _ => None,
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    use FileKind::{Casts, Crowd, Moves, Tiles, Walls};
    let Some((&first, bytes)) = bytes.split_first() else { return };
    // The digits 0 to 4 are the kinds, and 5 to 9 the same as a game keeps them.
    let choice = usize::from(first.wrapping_sub(b'0') % 10);
    let fuzzed = [Crowd, Casts, Moves, Walls, Tiles][choice % 5];
    let open = |kind| {
        let bytes = if kind == fuzzed { bytes } else { other(kind)?.as_bytes() };
        Some(Ok(Source::new("file", bytes.to_vec())))
    };
    let tile_size = (fuzzed == Tiles).then_some(1.0);
    let mut options = ReadOptions { tile_size, ..ReadOptions::default() };
    if choice >= 5 {
        options.dialect.comments = vec!["#".into(), "// ".into()];
        options.history = Some(std::time::Duration::from_secs(1));
        let renames = ["x=y", "y=x", "facing_rad=yaw", "crowd:parts="];
        options.dialect.renames = renames.map(|text| parse_rename(text).unwrap()).into();
    }
    if let Err(error) = Inputs::load(open, &options, &mut Warnings::default()) {
        assert!(!error.to_string().is_empty());
    }
});
