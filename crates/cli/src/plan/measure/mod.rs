//! Runs sizes on the real engine, under the limits of time and memory and the user's Ctrl-C.

mod engine;
mod eviction;
mod loaded_zone;
mod memory;
mod progress;
mod settings;
mod stopwatch;
mod zones;

use super::run::{Run, Work};
use super::search::{Bench, End};
use super::workload::Workload;
use crate::memory::{heap_bytes, take_peak};
use anyhow::{Context, Result, anyhow};
use memory::MemoryForecast;
use progress::Progress;
pub use settings::Settings;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use zones::{RunRequest, Signals};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Seldom enough not to disturb the ticks, on a machine with no core to spare.
const WATCH_EVERY: Duration = Duration::from_millis(100);

/// Runs the ticks on a thread of their own, so that even a tick that takes minutes cannot hold up
/// the report.
pub struct RealBench {
    load: Arc<Workload>,
    settings: Settings,
    deadline: Instant,
    allowance: u64,
    forecast: MemoryForecast,
    progress: Progress,
    /// The thread of the last run, which may have been abandoned in the middle of a tick.
    worker: Option<JoinHandle<()>>,
}

impl RealBench {
    /// The time limit counts from `started`.
    pub fn new(load: Arc<Workload>, settings: Settings, started: Instant) -> Result<Self> {
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
            .context("cannot listen for Ctrl-C")?;
        // A run that passes the allowance is stopped, and must not reach the hard limit before it
        // notices.
        let allowance = crate::memory::limit() / 3 * 2;
        Ok(Self {
            // The remaining time is for the report, and for freeing the memory.
            deadline: started + settings.time_limit.mul_f64(0.95),
            allowance,
            forecast: MemoryForecast::new(
                settings.zones as f64 * load.least_bytes_per_body(),
                settings.zones * settings.cold_bytes(),
                allowance,
            ),
            progress: Progress::new(settings.time_limit, started),
            worker: None,
            load,
            settings,
        })
    }

    fn limit_reached(&self) -> Option<End> {
        if INTERRUPTED.load(Ordering::Relaxed) {
            Some(End::Interrupt)
        } else if heap_bytes() > self.allowance {
            Some(End::Memory)
        } else {
            self.time_left().is_zero().then_some(End::Time)
        }
    }

    fn run_on_worker(
        &mut self,
        bodies: usize,
        fair_time: Option<Duration>,
    ) -> Result<Result<Run, End>> {
        self.progress.start(bodies);
        while self.worker.as_ref().is_some_and(|worker| !worker.is_finished()) {
            if let Some(end) = self.limit_reached() {
                return Ok(Err(end));
            }
            thread::sleep(Duration::from_millis(1));
        }
        if let Some(end) = self.limit_reached() {
            return Ok(Err(end));
        }
        take_peak();
        let request = RunRequest { bodies, fair_time, settings: self.settings };
        let signals = Arc::new(Signals::default());
        let (sender, receiver) = mpsc::channel();
        let job = {
            let (load, signals) = (Arc::clone(&self.load), Arc::clone(&signals));
            // Nobody listens to a run that was abandoned.
            move || drop(sender.send(zones::play(&load, &request, &signals)))
        };
        self.worker = Some(thread::Builder::new().spawn(job).context("cannot start a thread")?);

        let outcome = loop {
            match receiver.recv_timeout(WATCH_EVERY) {
                Ok(run) => break Ok(run?),
                Err(RecvTimeoutError::Timeout) => self.progress.advance(),
                Err(RecvTimeoutError::Disconnected) => return Err(anyhow!("a zone crashed")),
            }
            if let Some(end) = self.limit_reached() {
                break Err(end);
            }
            if let Some(run) = self.overrun(bodies, &signals) {
                break Ok(run);
            }
        };
        signals.stop();
        Ok(outcome.inspect(|_| self.forecast.learn(bodies, take_peak())))
    }

    /// A failed run of one tick, if the current tick has taken so long that its end does not
    /// matter.
    fn overrun(&self, bodies: usize, signals: &Signals) -> Option<Run> {
        let patience = Duration::from_secs(3).max(100 * self.settings.budget);
        let so_far = signals.tick_so_far().filter(|&so_far| so_far > patience)?;
        let mut run = Run::new(bodies, self.settings.zones);
        run.record(so_far, &Work::default());
        run.stopped_early = true;
        Some(run)
    }
}

impl Bench for RealBench {
    fn run(&mut self, bodies: usize) -> Result<Result<Run, End>> {
        // A search makes about ten runs that come near the budget.
        let fair_time = (self.settings.time_limit / 14).min(self.time_left() / 5);
        self.run_on_worker(bodies, Some(fair_time))
    }

    fn probe(&mut self, bodies: usize) -> Result<Result<Run, End>> {
        self.run_on_worker(bodies, None)
    }

    fn most_that_fit(&self) -> usize {
        self.forecast.most_bodies()
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }
}
