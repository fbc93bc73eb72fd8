//! One run: every zone on its own thread, all ticking at the same moment.

use super::eviction::Evictor;
use super::loaded_zone::LoadedZone;
use super::settings::Settings;
use super::stopwatch::Stopwatch;
use crate::plan::run::{Run, Work};
use crate::plan::workload::Workload;
use anyhow::{Context, Result, ensure};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub struct RunRequest {
    pub bodies: usize,
    pub fair_time: Option<Duration>,
    pub settings: Settings,
}

/// What a run and its watcher tell each other.
#[derive(Default)]
pub struct Signals {
    stop: AtomicBool,
    tick_began: Mutex<Option<Instant>>,
}

impl Signals {
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn tick_so_far(&self) -> Option<Duration> {
        lock(&self.tick_began).map(|began| began.elapsed())
    }
}

struct Zone<'a> {
    loaded: LoadedZone<'a>,
    evictor: Evictor,
}

/// Threads for the zones. A single zone needs none but the caller's.
struct Threads(Option<ThreadPool>);

impl Threads {
    fn new(zones: usize) -> Result<Self> {
        let pool = (zones > 1).then(|| ThreadPoolBuilder::new().num_threads(zones).build());
        Ok(Self(pool.transpose().with_context(|| format!("cannot start {zones} threads"))?))
    }

    fn for_each_zone<T: Send>(&self, job: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
        match &self.0 {
            Some(pool) => pool.broadcast(|thread| job(thread.index())).into_iter().collect(),
            None => Ok(vec![job(0)?]),
        }
    }
}

pub fn play(load: &Workload, request: &RunRequest, signals: &Signals) -> Result<Run> {
    let RunRequest { bodies, fair_time, settings } = *request;
    let started = Instant::now();
    let threads = Threads::new(settings.zones)?;
    let zones = threads.for_each_zone(|number| {
        let seed = settings.seed.wrapping_add(number as u64);
        let loaded = LoadedZone::new(load, bodies, seed, settings.backend)?;
        Ok(Mutex::new(Zone { loaded, evictor: Evictor::new(settings.cold_bytes())? }))
    })?;

    let mut stopwatch = Stopwatch::new(Run::new(bodies, zones.len()), settings.budget, fair_time);
    let mut evicting = Duration::ZERO;
    loop {
        ensure!(!signals.stop.load(Ordering::Relaxed), "the run was abandoned");
        let steady = threads.for_each_zone(|number| lock(&zones[number]).loaded.prepare())?;

        // Evicting comes last, since generating the load reads the crowd.
        let eviction_began = Instant::now();
        threads.for_each_zone(|number| {
            lock(&zones[number]).evictor.evict();
            Ok(())
        })?;
        evicting += eviction_began.elapsed();

        // Timed from a common start, so that a zone's wait for a core counts.
        let began = *lock(&signals.tick_began).insert(Instant::now());
        let ticks = threads
            .for_each_zone(|number| Ok((lock(&zones[number]).loaded.tick()?, began.elapsed())))?;
        *lock(&signals.tick_began) = None;

        let mut work = Work::default();
        ticks.iter().for_each(|(part, _)| work.add(part));
        let slowest = ticks.iter().map(|&(_, time)| time).max().unwrap_or_default();
        if stopwatch.take(slowest, work, !steady.contains(&false), started.elapsed()) {
            break;
        }
    }

    let mut run = stopwatch.finish();
    run.eviction_share = evicting.div_duration_f64(started.elapsed());
    let engine_bytes = zones.into_iter().map(|zone| {
        zone.into_inner().unwrap_or_else(PoisonError::into_inner).loaded.into_engine_bytes()
    });
    run.engine_bytes = engine_bytes.max();
    Ok(run)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
