//! Any bytes as the command's crowd, casts or moves, beside the other files of the example battle.
#![no_main]

use hitmask_replay::Warnings;
use hitmask_replay::input::{FileKind, Inputs, ReadOptions, Source, parse_rename};

fn example(kind: FileKind) -> &'static [u8] {
    match kind {
        FileKind::Crowd => include_bytes!("../../examples/battle/crowd.csv"),
        FileKind::Skills => include_bytes!("../../examples/battle/skills.toml"),
        FileKind::Casts => include_bytes!("../../examples/battle/casts.csv"),
        FileKind::Moves => include_bytes!("../../examples/battle/moves.csv"),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // One kind a run, since loading the other files takes most of it.
    let fuzzed = [FileKind::Crowd, FileKind::Casts, FileKind::Moves][bytes.len() % 3];
    let open = |kind| {
        let bytes = if kind == fuzzed { bytes } else { example(kind) };
        Some(Ok(Source::new("file", bytes.to_vec())))
    };
    let mut options = ReadOptions::default();
    if bytes.len() % 2 == 1 {
        options.dialect.comments = vec!["#".into(), "// ".into()];
        let renames = ["id=#", "x=y", "y=x", "facing_rad"];
        options.dialect.renames = renames.map(|text| parse_rename(text).unwrap()).into();
    }
    if let Err(error) = Inputs::load(open, &options, &mut Warnings::default()) {
        assert!(!error.to_string().is_empty());
    }
});
