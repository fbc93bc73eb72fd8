//! The progress bar. It draws on standard error, and only if that is a terminal.

use crate::plan::numbers::count;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::{Duration, Instant};

/// Shows the share of the time limit that is used, since the number of runs is not known ahead.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    pub fn new(time_limit: Duration, started: Instant) -> Self {
        let style = ProgressStyle::with_template("{bar:24} {elapsed} of at most {prefix}s  {msg}")
            .expect("the template is valid");
        let bar = ProgressBar::new(time_limit.as_millis() as u64)
            .with_style(style)
            .with_prefix(time_limit.as_secs_f64().to_string())
            .with_finish(ProgressFinish::AndClear);
        Self { bar, started }
    }

    pub fn start(&self, bodies: usize) {
        self.bar.set_message(format!("trying {}", count(bodies, "body", "bodies")));
    }

    pub fn advance(&self) {
        self.bar.set_position(self.started.elapsed().as_millis() as u64);
    }
}
