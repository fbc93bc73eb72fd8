//! One run: every zone on its own thread, all ticking at the same moment.

use super::engine::Engine;
use super::eviction::Evictor;
use super::settings::Settings;
use super::stopwatch::Stopwatch;
use crate::memory;
use crate::plan::load::Load;
use crate::plan::load::generator::TickGenerator;
use crate::plan::run::{Run, Work};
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
    generator: TickGenerator<'a>,
    engine: Engine<'a>,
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

pub fn play(load: &Load, request: &RunRequest, signals: &Signals) -> Result<Run> {
    let RunRequest { bodies, fair_time, settings } = *request;
    let started = Instant::now();
    let threads = Threads::new(settings.zones)?;
    let zones = threads.for_each_zone(|number| {
        let mut generator =
            TickGenerator::new(load, bodies, settings.seed.wrapping_add(number as u64))?;
        let engine = Engine::new(load, &mut generator, settings.backend)?;
        Ok(Mutex::new(Zone { generator, engine, evictor: Evictor::new(settings.cold_bytes())? }))
    })?;

    let mut stopwatch = Stopwatch::new(Run::new(bodies, zones.len()), settings.budget, fair_time);
    let mut evicting = Duration::ZERO;
    loop {
        ensure!(!signals.stop.load(Ordering::Relaxed), "the run was abandoned");
        let steady = threads.for_each_zone(|number| {
            let Zone { generator, engine, .. } = &mut *lock(&zones[number]);
            generator.advance(&engine.server)?;
            engine.is_steady()
        })?;

        // Evicting comes last, since generating the load reads the crowd.
        let eviction_began = Instant::now();
        threads.for_each_zone(|number| {
            lock(&zones[number]).evictor.evict();
            Ok(())
        })?;
        evicting += eviction_began.elapsed();

        // Timed from a common start, so that a zone's wait for a core counts.
        let began = *lock(&signals.tick_began).insert(Instant::now());
        let ticks = threads.for_each_zone(|number| {
            let Zone { generator, engine, .. } = &mut *lock(&zones[number]);
            Ok((engine.tick(generator.input())?, began.elapsed()))
        })?;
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
        let Zone { engine, generator: _generator, evictor: _evictor } =
            zone.into_inner().unwrap_or_else(PoisonError::into_inner);
        let with_engine = memory::heap_bytes();
        drop(engine);
        with_engine.saturating_sub(memory::heap_bytes())
    });
    run.engine_bytes = engine_bytes.max();
    Ok(run)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
