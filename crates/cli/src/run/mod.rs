//! `hitmask run`: replays the casts, and prints what happened.

mod explain;
mod hits;
mod sheet;

use crate::host::Machine;
use crate::input::{self, InputArgs};
use crate::output::with_warnings;
use anyhow::Result;
use clap::Args;
use explain::VerdictSheet;
use hitmask_replay::report;
use hits::HitSheet;
use sheet::Format;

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
    #[command(flatten)]
    inputs: InputArgs,
}

fn require_files(arg: clap::Arg) -> clap::Arg {
    let is_needed = ["crowd", "skills", "casts"].contains(&arg.get_id().as_str());
    arg.required(is_needed)
}

pub fn run(args: &RunArgs) -> Result<()> {
    let (inputs, replay) = (&input::load(&args.inputs)?, &args.inputs.replay);
    let (settings, host) = (&replay.settings(), &Machine::new(replay.threads));
    match &args.explain {
        None => {
            let rows = with_warnings(|warnings| report::hits(inputs, settings, host, warnings))?;
            args.format.print(&HitSheet { inputs, rows })
        }
        Some(id) => {
            let stretches =
                with_warnings(|warnings| report::verdicts(id, inputs, settings, host, warnings))?;
            args.format.print(&VerdictSheet { inputs, id, stretches })
        }
    }
}
