//! The flags that name the inputs, and say how to read and replay them.

use super::Plane;
use crate::time;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use hitmask::{Backend, limits};
use hitmask_tables::{Decimal, Encoding, Problem};
use std::path::PathBuf;
use std::time::Duration;

/// The files are optional here, because not every subcommand needs them all.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Inputs (one of them may be -, for standard input)")]
pub struct InputArgs {
    /// The bodies, as CSV: x, y or z, id, radius, layers
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub crowd: Option<PathBuf>,
    /// The skills, as TOML with one table a skill, or CSV with one row a skill
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub skills: Option<PathBuf>,
    /// The casts, as CSV: skill, x, y or z, time_ms, facing_deg, caster, target and more
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub casts: Option<PathBuf>,
    /// What the bodies do, as CSV: time_ms, id, x, y or z, radius, layers, teleport, gone
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub moves: Option<PathBuf>,
    #[command(flatten)]
    pub read: ReadArgs,
    #[command(flatten)]
    pub replay: ReplayArgs,
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Reading the files")]
pub struct ReadArgs {
    /// Which axes are the ground, in every file; the third is the elevation
    #[arg(long, ignore_case = true)]
    pub plane: Option<Plane>,
    /// The encoding of files that do not show theirs, such as gbk or windows-1252
    #[arg(long, value_name = "NAME", value_parser = encoding_label)]
    pub encoding: Option<String>,
    /// The decimal mark of tables whose numbers do not settle it
    #[arg(long, value_name = "MARK", value_parser = decimal_marks())]
    pub decimal: Option<Decimal>,
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Replaying")]
pub struct ReplayArgs {
    /// The length of a tick, in milliseconds
    #[arg(long = "tick-ms", value_name = "N", default_value = "50", value_parser = tick)]
    #[arg(allow_negative_numbers = true)]
    pub tick: Duration,
    /// Varies the hits of skills with order = "random"
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// The code that tests bodies [default: the fastest that this CPU can run]
    #[arg(long, value_name = "NAME", value_parser = backends())]
    pub backend: Option<Backend>,
    /// How many threads may share a tick's instant casts [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
}

fn encoding_label(label: &str) -> Result<String, Problem> {
    label.parse::<Encoding>().map(|_| label.to_owned())
}

fn decimal_marks() -> impl TypedValueParser<Value = Decimal> {
    PossibleValuesParser::new(["point", "comma"]).try_map(|mark| mark.parse::<Decimal>())
}

/// Parses the name of a back end that this CPU can run.
pub fn backends() -> impl TypedValueParser<Value = Backend> {
    PossibleValuesParser::new(Backend::available().map(Backend::name)).try_map(|name| {
        Backend::available().find(|backend| backend.name() == name).ok_or("no such back end")
    })
}

fn tick(text: &str) -> Result<Duration, &'static str> {
    let tick = text.parse().ok().and_then(time::from_millis);
    tick.filter(|tick| (Duration::from_micros(1)..=limits::SPAN).contains(tick))
        .ok_or("a tick lasts from 0.001 milliseconds to ten years")
}
