//! The `hitmask` command.
//!
//! A subcommand returns its exit status, or an error for bad input, which gives status 2. It
//! prints only once nothing can go wrong any more, so bad input leaves standard output empty.

mod draw;
mod host;
mod input;
mod memory;
mod output;
mod plan;
mod playground;
mod run;
mod table;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use hitmask::Backend;
use std::process::ExitCode;

const BAD_INPUT: u8 = 2;

const EXAMPLES: &str = "\
Examples:
  hitmask run --crowd crowd.csv --skills skills.toml --casts casts.csv
  hitmask run --help
  hitmask playground
  hitmask plan --scene zone --budget-ms 5
  hitmask completions bash > ~/.local/share/bash-completion/completions/hitmask

Exit status: 0 done, 1 a budget was missed, 2 bad input.";

/// Who does this skill hit? Replays casts on a crowd of bodies.
#[derive(Parser)]
#[command(name = "hitmask", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Replay casts on a crowd, and print who is hit and when
    Run(run::RunArgs),
    /// Draw a replay, or a sheet of skills, as an SVG picture or an HTML page
    Draw(draw::DrawArgs),
    /// Write a page in which a skill is dragged and edited, and the hits follow at once
    Playground(playground::PlaygroundArgs),
    /// Find how many bodies a zone can hold on this machine, within a budget for each tick
    Plan(plan::PlanArgs),
    /// List the back ends that this CPU can run, the default first
    Backends,
    /// Print a script that completes hitmask's flags in a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    memory::set_limit();
    execute(Cli::parse().command).unwrap_or_else(|error| {
        output::report(&error);
        ExitCode::from(BAD_INPUT)
    })
}

fn execute(command: Command) -> Result<ExitCode> {
    match command {
        Command::Run(args) => run::run(&args)?,
        Command::Draw(args) => draw::draw(&args)?,
        Command::Playground(args) => playground::playground(&args)?,
        Command::Plan(args) => return plan::plan(&args),
        Command::Backends => {
            output::print(|out| Backend::available().try_for_each(|name| writeln!(out, "{name}")))?;
        }
        Command::Completions { shell } => {
            // The generator would panic on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "hitmask", &mut script);
            output::print(|out| out.write_all(&script))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
