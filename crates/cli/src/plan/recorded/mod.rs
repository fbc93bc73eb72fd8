//! A recording as the load of a plan.
//!
//! Its calls become a [`script`], which [`copies`] of its crowd play together in one zone.

mod copies;
mod script;
mod ticks;

use super::numbers;
use crate::input::{recording, source};
use anyhow::{Context, Result, ensure};
pub use copies::Copies;
use hitmask::Backend;
use hitmask_replay::input::Excerpt;
use script::Script;
use std::path::Path;
use std::time::Duration;
pub use ticks::RecordedTicks;

pub struct RecordedLoad {
    pub description: String,
    pub tick: Duration,
    pub keep_density: bool,
    pub ticks: RecordedTicks,
    script: Script,
}

impl RecordedLoad {
    pub const NOTE: &str = "Each copy of the recorded crowd repeats its writes, casts and cancels, \
        but not its steering, its attaching or its callback's answers.";

    pub fn new(path: &Path, keep_density: bool, backend: Backend) -> Result<Self> {
        let name = source::name(path);
        let inputs = recording::load(path, &Excerpt::default(), backend)?;
        let recorded = inputs.recorded.as_ref().context("this is no recording")?;
        let ticks = RecordedTicks::measure(recorded.playback.clone())?;
        let script = Script::new(recorded.playback.clone()).with_context(|| name.clone())?;
        let has_walls = !inputs.walls.door_changes.is_empty()
            || inputs.walls.map.walls().len() + inputs.triangles().len() > 0;
        ensure!(
            !(keep_density && has_walls),
            "{name}: walls cannot grow with a map; leave out --keep-density"
        );
        Ok(Self {
            description: format!("{} of the recording {name}", numbers::bodies(script.bodies)),
            tick: recorded.ticks.length,
            keep_density,
            ticks,
            script,
        })
    }

    /// The zone is kept twice, to go back to its start.
    pub fn least_bytes_per_body(&self) -> f64 {
        400.0 + 600.0 * self.ticks.casts_in_flight / self.script.bodies as f64
    }
}
