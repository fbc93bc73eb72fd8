//! The flags of `hitmask plan`.

use super::load::RANGE;
use crate::input::args::backends;
use crate::input::recording::HELD_BY_A_RECORDING;
use crate::input::{ReadArgs, WallArgs};
use clap::{Args, ValueEnum, ValueHint, value_parser};
use hitmask::{Backend, limits};
use hitmask_replay::time;
use hitmask_scenes::Scene;
use std::path::{Path, PathBuf};
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  How many bodies fit in 5 ms of a tick:
    hitmask plan
  The same for a whole zone, where a third of the bodies see 120 units far:
    hitmask plan --scene zone --view-share 0.33 --view-range 120
  With your own crowd and skills, and how many machines of four zones that makes:
    hitmask plan --crowd crowd.csv --skills skills.toml --zones 4 --players 150000
  With the load that a server has recorded:
    hitmask plan --recording zone.recording
  In CI, fail if a zone of 10,000 bodies takes more than 2 ms:
    hitmask plan --scene zone.toml --bodies 10000 --budget-ms 2";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct PlanArgs {
    /// The time that hit tests may take in 99 of 100 ticks, in milliseconds
    #[arg(long = "budget-ms", value_name = "N", default_value = "5", value_parser = budget)]
    #[arg(allow_negative_numbers = true)]
    pub budget: Duration,
    /// Check this one size instead of searching, and exit with 1 if it misses the budget
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=limits::BODIES as i64))]
    pub bodies: Option<u32>,
    /// How many zones run side by side, each on a thread
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    pub zones: u16,
    /// Also say how many machines this many players need
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub players: Option<u32>,
    /// The time limit of the whole plan
    #[arg(long = "max-seconds", value_name = "N", default_value = "30", value_parser = time_limit)]
    pub time_limit: Duration,
    /// The megabytes of other memory that each zone writes between ticks, untimed, so that its
    /// caches are as cold as on a server
    #[arg(long, value_name = "N", default_value_t = 16, allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u16).range(0..=1024))]
    pub cold_mb: u16,
    /// The code that tests bodies [default: the fastest that this CPU can run]
    #[arg(long, value_name = "NAME", value_parser = backends())]
    pub backend: Option<Backend>,
    /// How to print the plan
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Also write a page with charts
    #[arg(long, value_name = "FILE.html", value_hint = ValueHint::FilePath)]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub load: LoadArgs,
}

#[derive(Args)]
#[command(next_help_heading = "The load")]
pub struct LoadArgs {
    #[arg(long, value_name = "NAME|FILE", value_hint = ValueHint::FilePath, help = scene_help())]
    pub scene: Option<PathBuf>,
    /// A recording, whose bodies and casts are thinned or multiplied, in place of all other inputs
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = HELD_BY_A_RECORDING)]
    #[arg(conflicts_with_all = ["scene", "view_share", "view_range", "aggro_share", "aggro_range"])]
    pub recording: Option<PathBuf>,
    /// Your own bodies, as CSV or a workbook, to be thinned or multiplied
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub crowd: Option<PathBuf>,
    /// Your own skills, as TOML, CSV or a workbook [default: circles, sectors and rectangles]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub skills: Option<PathBuf>,
    #[command(flatten)]
    pub walls: WallArgs,
    /// The share of bodies that have a view [default: the scene's; without --scene, 0.2]
    #[arg(long, value_name = "N", value_parser = share, allow_negative_numbers = true)]
    pub view_share: Option<f64>,
    /// How far a view reaches [default: the scene's, or 90]
    #[arg(long, value_name = "N", value_parser = range, allow_negative_numbers = true)]
    pub view_range: Option<f64>,
    /// The share of bodies that have an aggro range [default: the scene's; without --scene, 0.8]
    #[arg(long, value_name = "N", value_parser = share, allow_negative_numbers = true)]
    pub aggro_share: Option<f64>,
    /// How far an aggro range reaches [default: the scene's, or 15]
    #[arg(long, value_name = "N", value_parser = range, allow_negative_numbers = true)]
    pub aggro_range: Option<f64>,
    /// Let the map grow with the bodies, instead of filling up
    #[arg(long)]
    pub keep_density: bool,
    /// Varies the bodies, their moves and their casts
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    #[command(flatten)]
    pub read: ReadArgs,
}

impl LoadArgs {
    /// Every file that the flags name.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let own = [&self.scene, &self.recording, &self.crowd, &self.skills];
        own.into_iter().filter_map(Option::as_deref).chain(self.walls.paths())
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    /// The answer in words, and a row for each run
    #[default]
    Table,
    /// One object
    Json,
}

pub fn scene_names() -> Vec<&'static str> {
    Scene::names().collect()
}

fn scene_help() -> String {
    let names = scene_names().join(", ");
    format!("A scene file in TOML, or one of {names} [default: siege, with views and aggro ranges]")
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("a share is a number from 0 to 1")
}

fn range(text: &str) -> Result<f64, String> {
    let range = text.parse().ok().filter(|range| RANGE.contains(range));
    range.ok_or_else(|| format!("a range is a number from {} to {}", RANGE.start(), RANGE.end()))
}

fn budget(text: &str) -> Result<Duration, &'static str> {
    let budget = text.parse().ok().and_then(time::from_millis);
    budget
        .filter(|budget| !budget.is_zero() && *budget <= Duration::from_secs(3600))
        .ok_or("a budget is a number of milliseconds above 0 and up to an hour, such as 5 or 0.5")
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.1..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("the limit is from 0.1 seconds to a day")
}
