//! Runs sizes on the real engine, under the limits of time and memory and the user's Ctrl-C.

mod engine;
mod eviction;
mod machine;
mod memory;
mod progress;
mod stopwatch;

use super::load::Load;
use super::run::{Run, Work};
use super::search::{Bench, End};
use crate::memory::{heap_bytes, take_peak};
use anyhow::{Context, Result, anyhow};
use hitmask::Backend;
use machine::{Order, Signals};
use memory::Forecast;
use progress::Progress;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Seldom enough not to disturb the ticks, on a machine with no core to spare.
const WATCH_EVERY: Duration = Duration::from_millis(100);

/// What holds for every run of a plan.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub budget: Duration,
    pub zones: usize,
    pub backend: Backend,
    /// The other memory that each zone writes between two ticks.
    pub cold_mb: usize,
    pub seed: u64,
    pub time_limit: Duration,
}

impl Settings {
    fn cold_bytes(&self) -> usize {
        self.cold_mb * 1_000_000
    }
}

/// The ticks run on a thread of their own, so that even one that takes minutes cannot hold up the
/// report.
pub struct RealBench {
    load: Arc<Load>,
    settings: Settings,
    deadline: Instant,
    allowance: u64,
    forecast: Forecast,
    progress: Progress,
    /// The thread of the last run, which may have been abandoned in the middle of a tick.
    worker: Option<JoinHandle<()>>,
}

impl RealBench {
    /// The time limit counts from `started`.
    pub fn new(load: Arc<Load>, settings: Settings, started: Instant) -> Result<Self> {
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
            .context("cannot listen for Ctrl-C")?;
        // A run that has passed this is stopped, and must not reach the limit before it notices.
        let allowance = crate::memory::limit() / 3 * 2;
        Ok(Self {
            // The rest is for the report, and for giving the memory back.
            deadline: started + settings.time_limit.mul_f64(0.95),
            allowance,
            forecast: Forecast::new(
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

    fn carry_out(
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
        let order = Order { bodies, fair_time, settings: self.settings };
        let signals = Arc::new(Signals::default());
        let (sender, receiver) = mpsc::channel();
        let job = {
            let (load, signals) = (Arc::clone(&self.load), Arc::clone(&signals));
            // Nobody listens to a run that was abandoned.
            move || drop(sender.send(machine::play(&load, &order, &signals)))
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

    /// A run of one tick, if the present one has gone on so long that its end is of no interest.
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
        self.carry_out(bodies, Some(fair_time))
    }

    fn probe(&mut self, bodies: usize) -> Result<Result<Run, End>> {
        self.carry_out(bodies, None)
    }

    fn most_that_fit(&self) -> usize {
        self.forecast.most_bodies()
    }

    fn time_left(&self) -> Duration {
        self.deadline.saturating_duration_since(Instant::now())
    }
}
