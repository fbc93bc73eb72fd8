//! `hitmask plan`: how many bodies a zone can hold on this machine.
//!
//! [`load`] or [`recorded`] says what a zone of any size does, [`measure`] runs one size, [`search`] chooses the
//! sizes, and [`report`] tells what came of them.

mod args;
mod load;
mod measure;
mod numbers;
mod recorded;
mod report;
mod run;
mod search;
mod workload;

use crate::input::{self, source};
use crate::output;
use anyhow::{Result, bail, ensure};
use args::Format;
pub use args::PlanArgs;
use hitmask::{Crowd, limits};
use measure::{RealBench, Settings};
use report::{Question, Report};
use search::{Bench, End};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Instant;
use workload::Workload;

const BUDGET_MISSED: u8 = 1;
/// As a shell reports a command that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

pub fn plan(args: &PlanArgs) -> Result<ExitCode> {
    let started = Instant::now();
    if let Some(out) = &args.out {
        check_page_path(out)?;
        source::refuse_overwriting("--out", out, args.load.paths())?;
    }
    let backend = args.backend.unwrap_or_else(|| Crowd::new().backend());
    let load = Arc::new(Workload::new(&args.load, backend)?);
    input::refuse_unused_columns(&args.load.read)?;
    crate::memory::blame(None);
    if cfg!(debug_assertions) {
        output::warn("this is a debug build, so its figures mean nothing; build with --release");
    }
    let settings = Settings {
        budget: args.budget,
        zones: args.zones.into(),
        backend,
        cold_mb: args.cold_mb.into(),
        seed: args.load.seed,
        time_limit: args.time_limit,
    };
    let question = Question {
        bodies: args.bodies.map(|bodies| bodies as usize),
        players: args.players.map(|players| players as usize),
    };

    let mut bench = RealBench::new(Arc::clone(&load), settings, started)?;
    let first_size = question.bodies.unwrap_or(1);
    check_memory(&bench, first_size, &settings)?;
    let (run_log, end) = match question.bodies {
        Some(bodies) => search::check(&mut bench, settings.budget, bodies)?,
        None => search::search(&mut bench, settings.budget, limits::BODIES)?,
    };
    let has_answer = run_log.most_that_hold().is_some();
    match end {
        End::Memory if !has_answer => {
            check_memory(&bench, first_size, &settings)?;
            bail!("{} would not fit in memory, as the run showed", numbers::bodies(first_size));
        }
        End::Time if !has_answer => bail!(
            "time ran out before a verdict on {}; raise --max-seconds",
            numbers::bodies(first_size)
        ),
        // This clears the progress bar.
        _ => drop(bench),
    }

    deliver(&Report::new(question, &load, &settings, &run_log, end), args)?;
    Ok(match end {
        End::Interrupt => INTERRUPTED.into(),
        _ if has_answer => ExitCode::SUCCESS,
        _ => BUDGET_MISSED.into(),
    })
}

/// A slip in the path must not come to light only after the whole plan.
fn check_page_path(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let shown = path.display();
    ensure!(extension == "html" || extension == "htm", "--out {shown}: the name must end in .html");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "--out {shown}: there is no such folder");
    ensure!(!path.is_dir(), "--out {shown}: that is a folder");
    Ok(())
}

fn check_memory(bench: &RealBench, bodies: usize, settings: &Settings) -> Result<()> {
    let most = bench.most_that_fit();
    ensure!(
        bodies <= most,
        "{} of {} would not fit in memory: with {} MB a zone for --cold-mb, there is enough for about {} \
     a zone",
        numbers::count(settings.zones, "zone", "zones"),
        numbers::bodies(bodies),
        settings.cold_mb,
        numbers::bodies(search::rounded(most)),
    );
    Ok(())
}

fn deliver(report: &Report, args: &PlanArgs) -> Result<()> {
    if let Some(path) = &args.out {
        output::write_file(path, report::html::render(report)?.as_bytes())?;
    }
    let text = match args.format {
        Format::Table => report::text::render(report),
        Format::Json => serde_json::to_string_pretty(report)? + "\n",
    };
    output::print(|out| out.write_all(text.as_bytes()))
}
