//! The command line.

use crate::entrants;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use hitmask_scenes::{Floors, Scan, Scene, Sight};
use std::path::PathBuf;

pub fn scene_names() -> impl Iterator<Item = &'static str> {
    Scene::names().chain(Sight::NAMES).chain([Floors::NAME]).chain(Scan::NAMES)
}

/// Races hitmask against other crates' spatial indexes on the same scenes.
///
/// Exits with 1 if the engines disagree on a hit, and with 2 on bad input.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub race: RaceArgs,
}

#[derive(Args)]
pub struct RaceArgs {
    /// The scenes to run; all, if none is named
    #[arg(value_name = "SCENE", value_parser = PossibleValuesParser::new(scene_names()))]
    pub scenes: Vec<String>,
    /// Only these engines
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = PossibleValuesParser::new(entrants::engine_names()))]
    pub engines: Vec<String>,
    /// Decides the crowds, moves and casts
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Count this many ticks, rounded up to whole turns of eight, however long they take
    #[arg(long, value_parser = RangedU64ValueParser::<usize>::new().range(1..=100_000_000))]
    pub ticks: Option<usize>,
    /// Do not check the hits, which keeps the checking out of a profile
    #[arg(long)]
    pub no_check: bool,
    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Table)]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Table,
    Csv,
}

#[derive(Subcommand)]
pub enum Command {
    /// Draw a bar chart from the output of `--format csv`
    Chart {
        /// The output of one run, or of several, whose median is taken
        #[arg(value_name = "CSV", required = true)]
        runs: Vec<PathBuf>,
        /// The picture to write
        #[arg(long, value_name = "SVG")]
        out: PathBuf,
    },
    /// Print how hitmask's times changed, from the output of `--format csv` at two revisions
    Change {
        /// The earlier revision's runs, whose median is taken
        #[arg(long, value_name = "CSV", required = true, num_args = 1..)]
        before: Vec<PathBuf>,
        /// The later revision's runs
        #[arg(long, value_name = "CSV", required = true, num_args = 1..)]
        after: Vec<PathBuf>,
    },
}
