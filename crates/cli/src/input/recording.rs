//! The flags that name a recording, and a part of it.

use super::args::millis;
use super::source;
use crate::output::with_warnings;
use anyhow::{Result, bail};
use clap::{Args, ValueHint};
use hitmask::Backend;
use hitmask_replay::input::{Excerpt, FileKind, Inputs, Source};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The flags of [`WallArgs`](super::WallArgs) and [`ReadArgs`](super::ReadArgs), and the files that
/// every subcommand has.
pub const HELD_BY_A_RECORDING: [&str; 18] = [
    "crowd",
    "skills",
    "walls",
    "tiles",
    "tile_size",
    "tile_origin",
    "solid",
    "mesh",
    "clearance",
    "plane",
    "encodings",
    "decimal",
    "renames",
    "comments",
    "other_keys",
    "zero_group",
    "skill_zero",
    "trust_formulas",
];

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "A recording")]
pub struct RecordingArgs {
    /// A server's recording, or one from run --record, in place of all other inputs
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = HELD_BY_A_RECORDING)]
    #[arg(conflicts_with_all = ["casts", "moves", "tick", "history", "seed"])]
    pub recording: Option<PathBuf>,
    /// Only the casts by this body; may be repeated
    #[arg(long, value_name = "ID", allow_negative_numbers = true)]
    by: Vec<String>,
    /// Only the casts of this skill; may be repeated
    #[arg(long, value_name = "SKILL")]
    of: Vec<String>,
    /// Start with the first tick at or after this time
    #[arg(long = "from-ms", value_name = "N", value_parser = millis, allow_negative_numbers = true)]
    from: Option<Duration>,
    /// Stop after the last tick at or before this time
    #[arg(long = "until-ms", value_name = "N", value_parser = millis, allow_negative_numbers = true)]
    pub until: Option<Duration>,
}

impl RecordingArgs {
    /// The inputs, if a recording is named. `takes_until` says whether `--until-ms` has a use without.
    pub fn load(&self, backend: Backend, takes_until: bool) -> Result<Option<Inputs>> {
        let Self { recording, by, of, from, until } = self.clone();
        let Some(path) = recording else {
            let flags = [
                (!by.is_empty(), "--by"),
                (!of.is_empty(), "--of"),
                (from.is_some(), "--from-ms"),
                (until.is_some() && !takes_until, "--until-ms"),
            ];
            return match flags.into_iter().find(|&(is_given, _)| is_given) {
                Some((_, flag)) => {
                    bail!("{flag} picks a part of a recording, and needs --recording")
                }
                None => Ok(None),
            };
        };
        load(&path, &Excerpt { casters: by, skills: of, from, until }, backend).map(Some)
    }
}

/// An error of memory names the recording from now on, since nothing else can be its cause.
pub fn load(path: &Path, excerpt: &Excerpt, backend: Backend) -> Result<Inputs> {
    let bytes = source::read(path, FileKind::Recording.most_bytes())?;
    let source = Source::new(&source::name(path), bytes);
    with_warnings(|warnings| Inputs::load_recording(source, excerpt, backend, warnings))
}
