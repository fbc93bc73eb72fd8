//! How hitmask's times changed between two revisions.

use super::rows::{Row, find};
use crate::engine::is_hitmask;
use anyhow::{Result, ensure};

/// An engine that is the same in both revisions shows how much of a change is the machine's.
const CONTROLS: [&str; 2] = ["scalar_grid", "naive"];

pub fn render(before: &[Row], after: &[Row]) -> Result<String> {
    let pair =
        |scene: &str, engine: &str| find(before, scene, engine).zip(find(after, scene, engine));
    let ours = after.iter().filter(|row| is_hitmask(&row.engine));
    let pairs: Vec<_> = ours.filter_map(|row| pair(&row.scene, &row.engine)).collect();
    ensure!(!pairs.is_empty(), "no hitmask engine ran the same scene both before and after");

    let mut text =
        line(["scene", "engine", "p50 before", "p50 after", "change", "p99 change", "control"]);
    for (old, new) in pairs {
        let control = CONTROLS.iter().find_map(|engine| pair(&new.scene, engine));
        text += &line([
            &new.scene,
            &new.engine,
            &format!("{:.2}", old.p50_us),
            &format!("{:.2}", new.p50_us),
            &change(old.p50_us, new.p50_us),
            &change(old.p99_us, new.p99_us),
            &control.map_or("-".to_owned(), |(old, new)| change(old.p50_us, new.p50_us)),
        ]);
    }
    Ok(
        text + "\nTimes are in µs, so minus is faster. The control is the change of scalar_grid, or else naive.\n"
    )
}

fn change(old: f64, new: f64) -> String {
    format!("{:+.1}%", 100.0 * (new / old - 1.0))
}

fn line([scene, engine, before, after, p50, p99, control]: [&str; 7]) -> String {
    format!("{scene:<14}{engine:<18}{before:>11}{after:>11}{p50:>9}{p99:>12}{control:>9}\n")
}
