//! `hitmask run`: replays the casts, and prints what happened.

mod explain;
mod hits;
mod sheet;

use crate::host::ThreadHost;
use crate::input::{self, InputArgs, source};
use crate::output::{self, with_warnings};
use anyhow::{Result, ensure};
use clap::{Args, ValueHint};
use explain::VerdictSheet;
use hitmask_replay::Warnings;
use hitmask_replay::input::Inputs;
use hitmask_replay::play::{Host, Settings};
use hitmask_replay::report::{self, HitRow};
use hits::HitSheet;
use sheet::Format;
use std::path::PathBuf;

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
    hitmask run --crowd crowd.csv --skills skills.toml --casts casts.csv --explain ogre
  The same for the casts of the body 17, from a server's recording:
    hitmask run --recording zone.recording --by 17 --explain 42";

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
    /// At the end, write the zone and its casts in flight to this snapshot
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "explain")]
    save: Option<PathBuf>,
    /// Go on from this snapshot, in place of --crowd and with the same other files and flags
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "crowd")]
    resume: Option<PathBuf>,
    /// Also write the whole run to this recording, which needs no other file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    record: Option<PathBuf>,
    #[command(flatten)]
    inputs: InputArgs,
}

fn require_files(arg: clap::Arg) -> clap::Arg {
    match arg.get_id().as_str() {
        "crowd" => arg.required_unless_present_any(["resume", "recording"]),
        "skills" | "casts" => arg.required_unless_present("recording"),
        "recording" => arg.conflicts_with_all(["resume", "save", "record"]),
        "until" => arg.help_heading(None),
        _ => arg,
    }
}

pub fn run(args: &RunArgs) -> Result<()> {
    let resume = args.resume.as_deref();
    let replay = &args.inputs.replay;
    for (flag, path) in [("--save", &args.save), ("--record", &args.record)] {
        let Some(path) = path else { continue };
        ensure!(
            !source::is_stdin(path),
            "{flag} needs a file, since the rows go to standard output"
        );
        source::refuse_overwriting(flag, path, args.inputs.paths().chain(resume))?;
    }
    ensure!(
        args.save.is_none() || args.save != args.record,
        "--save and --record need a file each"
    );
    let settings = &Settings { until: args.inputs.recorded.until, ..replay.settings() };
    let recorded = args.inputs.recorded.load(settings.backend, true)?;
    let inputs = &recorded.map_or_else(|| input::load(&args.inputs, resume), Ok)?;
    let host = &ThreadHost::new(replay.threads);

    // Each output needs its own ticks, and so its own pass. All give the same warnings.
    let explain = |id| with_warnings(|it| report::verdicts(id, inputs, settings, host, it));
    let runs = args.explain.as_deref().map(explain).transpose()?;
    let mut has_warned = runs.is_some();
    let mut rows = None;
    for (path, pass) in [
        (&args.save, report::hits_and_snapshot as Pass),
        (&args.record, report::hits_and_recording),
    ] {
        let Some(path) = path else { continue };
        let (own_rows, bytes) = match std::mem::replace(&mut has_warned, true) {
            true => pass(inputs, settings, host, &mut Warnings::default()),
            false => with_warnings(|warnings| pass(inputs, settings, host, warnings)),
        }?;
        output::write_file(path, &bytes)?;
        rows = Some(own_rows);
    }
    if let Some((id, runs)) = args.explain.as_deref().zip(runs) {
        return args.format.print(&VerdictSheet { inputs, id, runs });
    }
    let hits = || with_warnings(|warnings| report::hits(inputs, settings, host, warnings));
    args.format.print(&HitSheet { inputs, rows: rows.map_or_else(hits, Ok)? })
}

/// A replay that gives its rows, and the bytes of a file.
type Pass = fn(&Inputs, &Settings, &dyn Host, &mut Warnings) -> Result<(Vec<HitRow>, Vec<u8>)>;
