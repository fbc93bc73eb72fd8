//! How long the command takes to load a crowd, against the `csv` crate reading it into numbers.
//!
//! The command's time is that of a whole run without casts: starting, reading, checking the ids,
//! building the index and exiting. Run it with `cargo bench -p hitmask-cli --bench load`.

use anyhow::{Result, ensure};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use std::fmt::Write;
use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 7;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let folder = folder.path();
    fs::write(folder.join("skills.toml"), "")?;
    fs::write(folder.join("casts.csv"), "skill,x,y\n")?;
    println!("     rows  ids       hitmask ms  csv by hand ms  ratio  csv with serde ms  ratio");
    for (ids, is_shuffled) in [("rising", false), ("shuffled", true)] {
        for rows in [100_000, 1_000_000] {
            fs::write(folder.join("crowd.csv"), crowd(rows, is_shuffled)?)?;
            let mut best = [f64::INFINITY; 3];
            for _ in 0..ROUNDS {
                let ways = [load_with_hitmask, parse_by_hand, parse_with_serde];
                for (way, best) in ways.into_iter().zip(&mut best) {
                    *best = best.min(millis(|| way(folder))?);
                }
            }
            let [ours, by_hand, with_serde] = best;
            print!("{rows:>9}  {ids:<8}  {ours:>10.1}  {by_hand:>14.1}  {:>5.2}", ours / by_hand);
            println!("  {with_serde:>17.1}  {:>5.2}", ours / with_serde);
        }
    }
    Ok(())
}

fn crowd(rows: u64, is_shuffled: bool) -> Result<String> {
    let (mut rng, side) = (Pcg64::seed_from_u64(1), 3.0 * (rows as f32).sqrt());
    let mut ids: Vec<_> = (1..=rows).collect();
    if is_shuffled {
        ids.shuffle(&mut rng);
    }
    let mut text = String::from("id,x,y,radius,layers\n");
    for id in ids {
        let [x, y, radius] = [side, side, 2.0].map(|most| rng.random_range(0.0..most));
        let layers = ["enemy", "friend", "enemy|flying"][rng.random_range(0..3)];
        writeln!(text, "{id},{x:.3},{y:.3},{radius:.2},{layers}")?;
    }
    Ok(text)
}

fn millis(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work().map(|()| start.elapsed().as_secs_f64() * 1e3)
}

/// The quick way to use the crate: one record, used again, and no `serde`.
fn parse_by_hand(folder: &Path) -> Result<()> {
    let mut reader = csv::Reader::from_path(folder.join("crowd.csv"))?;
    let (mut record, mut bodies) = (csv::StringRecord::new(), Vec::<(u64, f32, f32, f32)>::new());
    while reader.read_record(&mut record)? {
        bodies.push((
            record[0].parse()?,
            record[1].parse()?,
            record[2].parse()?,
            record[3].parse()?,
        ));
    }
    black_box(bodies);
    Ok(())
}

/// The usual way.
fn parse_with_serde(folder: &Path) -> Result<()> {
    let reader = csv::Reader::from_path(folder.join("crowd.csv"))?;
    let bodies = reader.into_deserialize::<(u64, f32, f32, f32)>();
    black_box(bodies.collect::<Result<Vec<_>, _>>()?);
    Ok(())
}

fn load_with_hitmask(folder: &Path) -> Result<()> {
    let output = Command::new(env!("CARGO_BIN_EXE_hitmask"))
        .args(["run", "--crowd", "crowd.csv", "--skills", "skills.toml", "--casts", "casts.csv"])
        .current_dir(folder)
        .output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}
