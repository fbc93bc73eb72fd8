//! `hitmask run`: replays the casts, and prints what happened.

mod explain;
mod hits;
mod sheet;

use crate::host::ThreadHost;
use crate::input::{self, InputArgs, args::millis, source};
use crate::output::{self, with_warnings};
use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use explain::VerdictSheet;
use hitmask_replay::play::Settings;
use hitmask_replay::report;
use hits::HitSheet;
use sheet::Format;
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  Who is hit, and when:
    hitmask run --crowd crowd.csv --skills skills.toml --casts casts.csv
  With bodies that move, on a server that ticks 30 times a second and has y for up:
    hitmask run --crowd crowd.csv --skills skills.toml --casts casts.csv \\
                --moves moves.csv --tick-ms 33.3 --plane xz --format csv
  From a game's own workbook, under its own headings:
    hitmask run --crowd zone.xlsx#Spawns --skills zone.xlsx#Skills --casts casts.csv \\
                --column x=PosX --column y=PosY --comment // --other-keys ignore
  Behind walls, and with no cast rewound by more than 200 ms:
    hitmask run --crowd crowd.csv --skills skills.toml --casts casts.csv \\
                --walls walls.csv --history-ms 200
  In two halves:
    hitmask run --crowd crowd.csv --skills skills.toml --casts casts.csv --until-ms 500 --save zone
    hitmask run --resume zone --skills skills.toml --casts casts.csv
  Why each cast did or did not hit the body `ogre`:
    hitmask run --crowd crowd.csv --skills skills.toml --casts casts.csv --explain ogre";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args = require_files)]
pub struct RunArgs {
    /// How to print the rows
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Instead of the hits, print why each cast did or did not hit this body
    #[arg(long, value_name = "ID", allow_negative_numbers = true)]
    explain: Option<String>,
    /// Stop after the last tick at or before this time
    #[arg(long = "until-ms", value_name = "N", value_parser = millis, allow_negative_numbers = true)]
    until: Option<Duration>,
    /// At the end, write the zone and its casts in flight to this snapshot
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "explain")]
    save: Option<PathBuf>,
    /// Go on from this snapshot, in place of --crowd and with the same other files and flags
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "crowd")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    inputs: InputArgs,
}

fn require_files(arg: clap::Arg) -> clap::Arg {
    match arg.get_id().as_str() {
        "crowd" => arg.required_unless_present("resume"),
        "skills" | "casts" => arg.required(true),
        _ => arg,
    }
}

pub fn run(args: &RunArgs) -> Result<()> {
    let resume = args.resume.as_deref();
    let replay = &args.inputs.replay;
    if let Some(path) = &args.save {
        ensure!(
            !source::is_stdin(path),
            "--save needs a file, since the rows go to standard output"
        );
        source::refuse_overwriting("--save", path, args.inputs.paths().chain(resume))?;
    }
    let inputs = &input::load(&args.inputs, resume)?;
    let settings = &Settings { until: args.until, ..replay.settings() };
    let host = &ThreadHost::new(replay.threads);
    if let Some(id) = &args.explain {
        let runs =
            with_warnings(|warnings| report::verdicts(id, inputs, settings, host, warnings))?;
        return args.format.print(&VerdictSheet { inputs, id, runs });
    }
    let rows = with_warnings(|warnings| match &args.save {
        None => report::hits(inputs, settings, host, warnings),
        Some(path) => {
            let (rows, snapshot) = report::hits_and_snapshot(inputs, settings, host, warnings)?;
            output::write_file(path, &snapshot).map(|()| rows)
        }
    })?;
    args.format.print(&HitSheet { inputs, rows })
}
