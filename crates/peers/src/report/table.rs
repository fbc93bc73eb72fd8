//! One scene's results, for reading.

use super::rows::{Row, fastest_peer, find};
use crate::measurement::Measurement;

pub fn render(scene: &str, measurements: &[Measurement]) -> String {
    let rows: Vec<Row> =
        measurements.iter().map(|measurement| Row::new(scene, measurement)).collect();
    // No peer scans, so there the ratios are to `naive`.
    let baseline = |time| fastest_peer(&rows, scene, time).or(find(&rows, scene, "naive"));
    let ratio = |row: &Row, time: fn(&Row) -> f64| {
        baseline(time)
            .map_or("-".to_owned(), |baseline| format!("{:.2}×", time(baseline) / time(row)))
    };
    let mut text = match baseline(|row| row.p50_us).zip(baseline(|row| row.p99_us)) {
        Some((p50, p99)) => format!(
            "{scene}: times in µs; speed against {} at p50, {} at p99\n",
            p50.engine, p99.engine
        ),
        None => format!("{scene}: times in µs\n"),
    };
    text += &line([
        "engine", "p50", "speed", "p99", "speed", "upkeep", "queries", "hits", "ticks", "settings",
    ]);
    for (row, measurement) in rows.iter().zip(measurements) {
        text += &line([
            &row.engine,
            &format!("{:.2}", row.p50_us),
            &ratio(row, |row| row.p50_us),
            &format!("{:.2}", row.p99_us),
            &ratio(row, |row| row.p99_us),
            &format!("{:.2}", measurement.micros(50, |timing| timing.upkeep)),
            &format!("{:.2}", measurement.micros(50, |timing| timing.query)),
            &format!("{:.0}", row.hits),
            &measurement.timings.len().to_string(),
            &measurement.settings,
        ]);
    }
    text
}

fn line(
    [engine, p50, at_p50, p99, at_p99, upkeep, queries, hits, ticks, settings]: [&str; 10],
) -> String {
    format!(
        "  {engine:<18}{p50:>10}{at_p50:>8}{p99:>11}{at_p99:>8}{upkeep:>11}{queries:>11}{hits:>8}{ticks:>7}  {settings}\n"
    )
}
