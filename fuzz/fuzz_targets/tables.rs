//! Any bytes as the command's crowd, casts or moves, beside the other files of the example battle.
#![no_main]
// The command is a binary, so its readers are compiled in here, with more than this needs.
#![allow(dead_code, unused_imports)]

#[path = "../../crates/cli/src/input/mod.rs"]
mod input;
#[path = "../../crates/cli/src/output.rs"]
mod output;
#[path = "../../crates/cli/src/time.rs"]
mod time;

use clap::Parser;

const BATTLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/battle");

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    inputs: input::InputArgs,
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let roles = ["crowd", "casts", "moves"];
    // One role a run, since loading the other files takes most of it.
    let fuzzed = roles[bytes.len() % roles.len()];
    let flags = roles.map(|role| match role == fuzzed {
        true => format!("--{role}={}", file.path().display()),
        false => format!("--{role}={BATTLE}/{role}.csv"),
    });
    let fixed = ["hitmask".into(), format!("--skills={BATTLE}/skills.toml")];
    let command = Command::parse_from(fixed.into_iter().chain(flags));
    if let Err(error) = input::Inputs::load(&command.inputs) {
        assert!(!error.to_string().is_empty());
    }
});
