//! Any bytes as the command's crowd, casts, moves, walls or tiles, beside the example battle.
#![no_main]

use hitmask_replay::Warnings;
use hitmask_replay::input::{FileKind, Inputs, ReadOptions, Source, parse_rename};

fn example(kind: FileKind) -> Option<&'static [u8]> {
    Some(match kind {
        FileKind::Crowd => include_bytes!("../../examples/battle/crowd.csv"),
        FileKind::Skills => include_bytes!("../../examples/battle/skills.toml"),
        FileKind::Casts => include_bytes!("../../examples/battle/casts.csv"),
        FileKind::Moves => include_bytes!("../../examples/battle/moves.csv"),
        FileKind::Walls | FileKind::Tiles | FileKind::Mesh => return None,
        FileKind::Snapshot | FileKind::Recording => return None,
    })
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // One kind a run, since loading the other files takes most of it.
    use FileKind::{Casts, Crowd, Moves, Tiles, Walls};
    let fuzzed = [Crowd, Casts, Moves, Walls, Tiles][bytes.len() % 5];
    let open = |kind| {
        let bytes = if kind == fuzzed { bytes } else { example(kind)? };
        Some(Ok(Source::new("file", bytes.to_vec())))
    };
    let mut options = ReadOptions { tile_size: Some(1.0), ..ReadOptions::default() };
    if bytes.len() % 2 == 1 {
        options.dialect.comments = vec!["#".into(), "// ".into()];
        options.history = Some(std::time::Duration::from_secs(1));
        let renames = ["id=#", "x=y", "y=x", "facing_rad=yaw", "crowd:parts="];
        options.dialect.renames = renames.map(|text| parse_rename(text).unwrap()).into();
    }
    if let Err(error) = Inputs::load(open, &options, &mut Warnings::default()) {
        assert!(!error.to_string().is_empty());
    }
});
