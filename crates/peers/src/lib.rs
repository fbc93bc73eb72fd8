//! The comparison: hitmask and its rivals run the same scenes in turns, and must find the same hits.
//!
//! To add an engine, implement a trait of `engine` and enter it in `entrants`.

mod cli;
mod engine;
mod entrants;
mod guns;
mod lineup;
mod measurement;
mod ours;
mod race;
mod referee;
mod report;
mod rivals;
mod runner;
#[cfg(test)]
mod tests;
mod tuning;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use cli::{Cli, Command, Format, RaceArgs};
use hitmask_scenes::{Floors, Scan, Scene, Sight, Simulation};
use measurement::Measurement;
use race::RaceOptions;
use report::rows::{CSV_HEADER, Row, read_runs};
use std::io::{self, Write};
use std::process::ExitCode;

/// Runs the command line.
pub fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

/// Every engine of the scan scenes, by name, as a function that scans once.
pub fn scanners(scan: &Scan) -> impl Iterator<Item = (&'static str, impl FnMut())> {
    entrants::for_scans().variants.into_iter().map(|variant| {
        let mut scanner = (variant.build)(scan);
        (variant.engine, move || scanner.scan())
    })
}

fn run(cli: Cli) -> Result<ExitCode> {
    match cli.command {
        None => return compare(&cli.race),
        Some(Command::Chart { runs, out }) => {
            let chart = report::chart::render(&read_runs(&runs)?)?;
            std::fs::write(&out, chart)
                .with_context(|| format!("cannot write {}", out.display()))?;
        }
        Some(Command::Change { before, after }) => {
            let changes = report::change::render(&read_runs(&before)?, &read_runs(&after)?)?;
            write!(io::stdout(), "{changes}")?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn compare(args: &RaceArgs) -> Result<ExitCode> {
    let mut scenes: Vec<&str> = args.scenes.iter().map(String::as_str).collect();
    if scenes.is_empty() {
        scenes = cli::scene_names().collect();
    }
    scenes.retain(|scene| has_entrants(scene, &args.engines));
    ensure!(!scenes.is_empty(), "none of these engines runs any of these scenes");
    if cfg!(debug_assertions) {
        eprintln!("warning: a debug build's times mean nothing; use --release");
    }

    let mut out = io::stdout();
    if args.format == Format::Csv {
        writeln!(out, "{}", CSV_HEADER)?;
    }
    let mut status = ExitCode::SUCCESS;
    for scene in scenes {
        match (measure(scene, args), args.format) {
            (Ok(measurements), Format::Table) => {
                writeln!(out, "{}", report::table::render(scene, &measurements))?
            }
            (Ok(measurements), Format::Csv) => {
                for measurement in measurements {
                    writeln!(out, "{}", Row::new(scene, &measurement))?;
                }
            }
            (Err(error), _) => {
                eprintln!("error: {scene}: {error:#}");
                status = ExitCode::FAILURE;
            }
        }
    }
    Ok(status)
}

fn has_entrants(name: &str, engines: &[String]) -> bool {
    let entrants = match Scene::named(name) {
        Some(scene) => entrants::for_ticks(&scene).narrowed_to(engines).engines(),
        None if Sight::NAMES.contains(&name) => {
            entrants::for_sight().narrowed_to(engines).engines()
        }
        None if name == Floors::NAME => entrants::for_floors().narrowed_to(engines).engines(),
        None => entrants::for_scans().narrowed_to(engines).engines(),
    };
    !entrants.is_empty()
}

fn measure(name: &str, args: &RaceArgs) -> Result<Vec<Measurement>> {
    let options = RaceOptions { ticks: args.ticks, check: !args.no_check };
    if let Some(scene) = Scene::named(name) {
        let lineup = entrants::for_ticks(&scene).narrowed_to(&args.engines);
        race::run_ticks(Simulation::new(&scene, args.seed)?, &lineup, options)
    } else if let Some(sight) = Sight::named(name, args.seed) {
        race::run_sight(&sight, &entrants::for_sight().narrowed_to(&args.engines), options)
    } else if name == Floors::NAME {
        let lineup = entrants::for_floors().narrowed_to(&args.engines);
        race::run_floors(&Floors::new(args.seed), &lineup, options)
    } else {
        let scan = Scan::named(name, args.seed).context("no such scene")?;
        race::run_scans(&scan, &entrants::for_scans().narrowed_to(&args.engines), options)
    }
}
