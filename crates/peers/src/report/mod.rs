//! Results: as CSV, as a table, as a chart, and as the change between two revisions.

pub mod change;
pub mod chart;
pub mod table;

use crate::engine::is_peer;
use crate::runner::Timing;
use anyhow::{Context, Result, ensure};
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

pub const CSV_HEADER: &str = "scene,engine,p50_us,p99_us,hits";

/// Everything that was measured of one engine in one scene.
#[derive(Debug)]
pub struct Measurement {
    pub engine: &'static str,
    pub settings: String,
    pub timings: Vec<Timing>,
    /// A tick's mean, over the first turn that counts.
    pub hits: f64,
}

impl Measurement {
    pub fn new(engine: &'static str, settings: &str) -> Self {
        Self { engine, settings: settings.to_owned(), timings: Vec::new(), hits: 0.0 }
    }

    pub fn time_spent(&self) -> Duration {
        self.timings.iter().map(Timing::total).sum()
    }

    fn micros(&self, percent: usize, part: fn(&Timing) -> Duration) -> f64 {
        percentile(self.timings.iter().map(part), percent).as_secs_f64() * 1e6
    }

    pub fn row(&self, scene: &str) -> Row {
        Row {
            scene: scene.to_owned(),
            engine: self.engine.to_owned(),
            p50_us: self.micros(50, Timing::total),
            p99_us: self.micros(99, Timing::total),
            hits: self.hits,
        }
    }
}

/// The least of the times that `percent` of them do not exceed. There must be at least one.
pub fn percentile(times: impl Iterator<Item = Duration>, percent: usize) -> Duration {
    let mut times: Vec<_> = times.collect();
    let rank = (times.len() * percent).div_ceil(100);
    *times.select_nth_unstable(rank - 1).1
}

/// One line of the CSV output.
#[derive(Clone, serde::Deserialize)]
pub struct Row {
    pub scene: String,
    pub engine: String,
    pub p50_us: f64,
    pub p99_us: f64,
    pub hits: f64,
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { scene, engine, p50_us, p99_us, hits } = self;
        write!(f, "{scene},{engine},{p50_us:.3},{p99_us:.3},{hits:.0}")
    }
}

/// Reads earlier runs' output into one row for each scene and engine, with the median of its times.
pub fn read_runs(paths: &[PathBuf]) -> Result<Vec<Row>> {
    let mut groups: Vec<Vec<Row>> = Vec::new();
    for path in paths {
        for row in read_run(path).with_context(|| format!("cannot read {}", path.display()))? {
            match groups
                .iter_mut()
                .find(|group| group[0].scene == row.scene && group[0].engine == row.engine)
            {
                Some(group) => group.push(row),
                None => groups.push(vec![row]),
            }
        }
    }
    let merge = |group: &Vec<Row>| Row {
        p50_us: median(group.iter().map(|row| row.p50_us).collect()),
        p99_us: median(group.iter().map(|row| row.p99_us).collect()),
        ..group[0].clone()
    };
    Ok(groups.iter().map(merge).collect())
}

fn read_run(path: &PathBuf) -> Result<Vec<Row>> {
    let rows: Vec<Row> = csv::Reader::from_path(path)?.deserialize().collect::<Result<_, _>>()?;
    for row in &rows {
        let are_times = [row.p50_us, row.p99_us].iter().all(|time| time.is_finite() && *time > 0.0);
        ensure!(
            are_times,
            "the times of {} in {} must be finite and above 0",
            row.engine,
            row.scene
        );
    }
    Ok(rows)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

fn find<'a>(rows: &'a [Row], scene: &str, engine: &str) -> Option<&'a Row> {
    rows.iter().find(|row| row.scene == scene && row.engine == engine)
}

/// The peer with the least `time` in a scene.
fn fastest_peer<'a>(rows: &'a [Row], scene: &str, time: fn(&Row) -> f64) -> Option<&'a Row> {
    let peers = rows.iter().filter(|row| row.scene == scene && is_peer(&row.engine));
    peers.min_by(|a, b| time(a).total_cmp(&time(b)))
}
