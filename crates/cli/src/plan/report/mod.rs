//! A finished plan. Its serialised form is the JSON output, whose keys are promised.

pub mod charts;
pub mod html;
mod prose;
pub mod text;

use super::measure::Settings;
use super::recorded::RecordedTicks;
use super::run::Run;
use super::search::{End, RunLog};
use super::workload::Workload;
use hitmask_replay::time::to_millis;
use hitmask_scenes::Areas;
use serde::Serialize;
use std::time::Duration;

/// What the user wanted to know, besides the settings of the runs.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// The one size to check, instead of searching.
    pub bodies: Option<usize>,
    pub players: Option<usize>,
}

#[derive(Debug, Serialize)]
pub struct Report {
    /// The most bodies in each zone, or 0 if no size held.
    pub max_bodies: usize,
    pub budget_ms: f64,
    pub p99_ms: Option<f64>,
    pub ended_by: End,
    pub confirmed: bool,
    pub range: Option<Range>,
    pub checked_bodies: Option<usize>,
    pub zones: usize,
    pub bodies_per_machine: usize,
    pub players: Option<usize>,
    pub machines: Option<usize>,
    pub setup: Setup,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recorded: Option<RecordedTicks>,
    /// By size, then in the order in which they were made.
    pub runs: Vec<Row>,
    pub notes: Vec<String>,
    #[serde(skip)]
    pub deciding_run: Option<Run>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Range {
    pub low: usize,
    pub high: usize,
}

#[derive(Debug, Serialize)]
pub struct Setup {
    pub load: String,
    pub keep_density: bool,
    pub tick_ms: f64,
    pub view_share: f64,
    pub view_range: f64,
    pub aggro_share: f64,
    pub aggro_range: f64,
    pub cold_mb: usize,
    pub cpu: String,
    pub cores: usize,
    pub backend: &'static str,
    pub threads: usize,
    pub seed: u64,
    pub version: &'static str,
    pub debug_build: bool,
}

/// One run. The parts of the tick, the counts and the memory are means for one zone.
#[derive(Debug, Serialize)]
pub struct Row {
    pub bodies: usize,
    pub within_budget: bool,
    pub stopped_early: bool,
    pub ticks: u64,
    pub p50_ms: f64,
    pub p99_ms: f64,
    pub max_ms: f64,
    pub upkeep_ms: f64,
    pub queries_ms: f64,
    pub flights_ms: f64,
    pub casts_per_tick: f64,
    pub casts_in_flight: f64,
    pub hits_per_tick: f64,
    pub views: usize,
    pub aggro_ranges: usize,
    pub entries_per_tick: f64,
    pub exits_per_tick: f64,
    pub memory_bytes: Option<u64>,
}

impl Report {
    pub fn new(
        question: Question,
        load: &Workload,
        settings: &Settings,
        run_log: &RunLog,
        ended_by: End,
    ) -> Self {
        let max_bodies = run_log.most_that_hold().unwrap_or(0);
        let bodies_per_machine = max_bodies * settings.zones;
        let mut runs: Vec<_> =
            run_log.runs.iter().map(|run| Row::new(run, load, settings)).collect();
        runs.sort_by_key(|row| row.bodies);
        let mut report = Self {
            max_bodies,
            budget_ms: to_millis(settings.budget),
            p99_ms: run_log.deciding_run().map(|run| to_millis(run.p99())),
            ended_by,
            confirmed: run_log.is_confirmed(max_bodies),
            range: run_log.range().map(|[low, high]| Range { low, high }),
            checked_bodies: question.bodies,
            zones: settings.zones,
            bodies_per_machine,
            players: question.players,
            machines: question
                .players
                .filter(|_| max_bodies > 0)
                .map(|players| players.div_ceil(bodies_per_machine)),
            setup: Setup::new(load, settings),
            recorded: load.recorded().map(|load| load.ticks.clone()),
            runs,
            notes: load.notes(),
            deciding_run: run_log.deciding_run().cloned(),
        };
        report.notes.extend(prose::cautions(&report, run_log.is_limited_by_stalls()));
        report
    }
}

impl Setup {
    fn new(load: &Workload, settings: &Settings) -> Self {
        let mut system = sysinfo::System::new();
        system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
        let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
        let (description, tick, keep_density) = load.outline();
        let (Areas { views, aggro }, scale) =
            load.scene().map(|it| (it.areas, it.scale)).unwrap_or((Areas::NONE, 0.0));
        // Widening an `f32` would print 0.2 as 0.20000000298023224.
        let as_written = |value: f32| value.to_string().parse().unwrap_or(value.into());
        Self {
            load: description.into(),
            keep_density,
            tick_ms: to_millis(tick),
            view_share: as_written(views.share),
            view_range: as_written(views.range * scale),
            aggro_share: as_written(aggro.share),
            aggro_range: as_written(aggro.range * scale),
            cold_mb: settings.cold_mb,
            cpu: brand.filter(|brand| !brand.is_empty()).unwrap_or(std::env::consts::ARCH).into(),
            cores: std::thread::available_parallelism().map_or(1, Into::into),
            backend: settings.backend.name(),
            threads: settings.zones,
            seed: settings.seed,
            version: env!("CARGO_PKG_VERSION"),
            debug_build: cfg!(debug_assertions),
        }
    }
}

impl Row {
    fn new(run: &Run, load: &Workload, settings: &Settings) -> Self {
        let [views, aggro_ranges] =
            load.scene().map_or([0; 2], |scene| scene.with_bodies(run.bodies).area_counts());
        let mean_ms = |total: Duration| run.mean(total.as_nanos() as f64).round() / 1e6;
        Self {
            bodies: run.bodies,
            within_budget: run.holds(settings.budget),
            stopped_early: run.stopped_early,
            ticks: run.ticks.len(),
            p50_ms: to_millis(run.median()),
            p99_ms: to_millis(run.p99()),
            max_ms: to_millis(run.quantile(1.0)),
            upkeep_ms: mean_ms(run.work.split.upkeep),
            queries_ms: mean_ms(run.work.split.queries),
            flights_ms: mean_ms(run.work.split.flights),
            casts_per_tick: run.mean(run.work.casts as f64),
            casts_in_flight: run.mean(run.work.in_flight as f64),
            hits_per_tick: run.hits_per_tick(),
            views,
            aggro_ranges,
            entries_per_tick: run.mean(run.work.entries as f64),
            exits_per_tick: run.mean(run.work.exits as f64),
            memory_bytes: run.engine_bytes,
        }
    }
}
