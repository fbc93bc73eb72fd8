//! The CSV output, written and read back.

use crate::engine::is_peer;
use crate::measurement::Measurement;
use crate::runner::Timing;
use anyhow::{Context, Result, ensure};
use std::fmt;
use std::path::PathBuf;

pub const CSV_HEADER: &str = "scene,engine,p50_us,p99_us,hits";

/// One line of the CSV output.
#[derive(Clone, serde::Deserialize)]
pub struct Row {
    pub scene: String,
    pub engine: String,
    pub p50_us: f64,
    pub p99_us: f64,
    pub hits: f64,
}

impl Row {
    pub fn new(scene: &str, measurement: &Measurement) -> Self {
        Self {
            scene: scene.to_owned(),
            engine: measurement.engine.to_owned(),
            p50_us: measurement.micros(50, Timing::total),
            p99_us: measurement.micros(99, Timing::total),
            hits: measurement.hits,
        }
    }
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

pub fn find<'a>(rows: &'a [Row], scene: &str, engine: &str) -> Option<&'a Row> {
    rows.iter().find(|row| row.scene == scene && row.engine == engine)
}

/// The peer with the least `time` in a scene.
pub fn fastest_peer<'a>(rows: &'a [Row], scene: &str, time: fn(&Row) -> f64) -> Option<&'a Row> {
    let peers = rows.iter().filter(|row| row.scene == scene && is_peer(&row.engine));
    peers.min_by(|a, b| time(a).total_cmp(&time(b)))
}
