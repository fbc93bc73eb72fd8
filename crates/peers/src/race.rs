//! Times the engines of one scene, in turns.

use crate::engine::{Scanner, is_peer};
use crate::lineup::FloorsLineup;
use crate::lineup::{Lineup, ScanLineup, SightLineup, TickLineup};
use crate::measurement::Measurement;
use crate::referee::{Referee, Views, judge_scan};
use crate::runner::{TURN, Timing, Turn, refill};
use crate::tuning;
use anyhow::{Context, Result};
use hitmask_scenes::Floors;
use hitmask_scenes::{Scan, Sight, Simulation};
use std::cell::LazyCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Rounds that are run and checked, but not counted. In a round, every engine has one turn.
const WARM_UP_ROUNDS: usize = 2;
/// With fewer ticks, the 99th percentile would be the worst tick.
const MIN_TICKS: usize = 104;
const MAX_TICKS: usize = 4_000;
/// `naive` can take longer than all the others together, so it drops out after this much time. So
/// does a peer that takes over [`MAX_SLOWDOWN`] times as long as the fastest.
const SLOW_TIME_LIMIT: Duration = Duration::from_secs(1);
const MAX_SLOWDOWN: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct RaceOptions {
    /// How many ticks to count; otherwise as many as time allows.
    pub ticks: Option<usize>,
    /// Whether hits are checked.
    pub check: bool,
}

impl RaceOptions {
    fn is_over(&self, rounds: usize, out_of_time: bool) -> bool {
        let counted = rounds.saturating_sub(WARM_UP_ROUNDS) * TURN;
        counted >= self.ticks.unwrap_or(if out_of_time { MIN_TICKS } else { MAX_TICKS })
    }

    fn should_drop(&self, one: &Measurement, all: &[Measurement]) -> bool {
        let median = |it: &Measurement| it.micros(50, Timing::total);
        let mut peers = all.iter().filter(|it| is_peer(it.engine));
        self.ticks.is_none()
            && one.time_spent() > SLOW_TIME_LIMIT
            && (one.engine == "naive"
                || is_peer(one.engine)
                    && peers.any(|other| median(one) > MAX_SLOWDOWN * median(other)))
    }
}

/// The engine that runs right after the frames are generated finds colder caches, so the order
/// rotates.
fn engine_order(round: usize, engines: usize) -> impl Iterator<Item = usize> {
    (0..engines).map(move |place| (place + round) % engines)
}

/// Tunes each engine and races the winners. Fails if one of them gets a hit wrong.
pub fn run_ticks(
    mut simulation: Simulation,
    lineup: &TickLineup,
    options: RaceOptions,
) -> Result<Vec<Measurement>> {
    let mut runners = Vec::new();
    let mut measurements = Vec::new();
    for engine in lineup.engines() {
        let winner = tuning::fastest(&lineup.variants_of(engine), &simulation);
        runners.push((winner.build)(&simulation));
        measurements.push(Measurement::new(engine, &winner.settings));
    }
    let mut referee = options.check.then(|| Referee::new(&simulation, &lineup.engines()));
    let is_small = simulation.bodies().len() < 50_000;
    let time_limit = Duration::from_secs(if is_small { 4 } else { 10 });
    let mut are_out = vec![false; runners.len()];
    let mut turn = Turn::default();
    let began = Instant::now();

    for round in (0..).take_while(|&round| !options.is_over(round, began.elapsed() > time_limit)) {
        refill(&mut turn, &mut simulation);
        if let Some(referee) = &mut referee {
            referee.begin_turn(&turn);
        }
        for (is_out, measurement) in are_out.iter_mut().zip(&measurements) {
            *is_out |= options.should_drop(measurement, &measurements);
        }
        for engine in engine_order(round, runners.len()).filter(|&engine| !are_out[engine]) {
            let measurement = &mut measurements[engine];
            runners[engine].take_turn(&turn, &mut |mut tick| {
                if round >= WARM_UP_ROUNDS {
                    measurement.timings.push(tick.timing);
                }
                // Hits are counted in the only round that every engine is sure to run, so the
                // engines' counts must be equal.
                if round == WARM_UP_ROUNDS {
                    (tick.hits)(&mut |_, _| measurement.hits += 1.0 / TURN as f64);
                }
                if let Some(referee) = &mut referee {
                    referee.compare_tick(engine, &turn, &mut tick);
                }
            });
        }
        if let Some(referee) = &mut referee {
            referee
                .judge_turn(&turn)
                .with_context(|| format!("in the {TURN} ticks from tick {}", round * TURN))?;
        }
    }
    Ok(measurements)
}

/// Races the scanners. Fails if one of them gets a hit wrong.
pub fn run_scans(
    scan: &Scan,
    lineup: &ScanLineup,
    options: RaceOptions,
) -> Result<Vec<Measurement>> {
    run_still(scan, lineup, options, |ids| judge_scan(scan, ids))
}

/// Tunes each ray caster and races the winners. Fails if one of them gets a line wrong.
pub fn run_sight(
    sight: &Sight,
    lineup: &SightLineup,
    options: RaceOptions,
) -> Result<Vec<Measurement>> {
    let views = LazyCell::new(|| Views::new(sight));
    run_still(sight, lineup, options, |seen| views.judge(&seen))
}

/// The same among triangles.
pub fn run_floors(
    floors: &Floors,
    lineup: &FloorsLineup,
    options: RaceOptions,
) -> Result<Vec<Measurement>> {
    let views = LazyCell::new(|| Views::among_floors(floors));
    run_still(floors, lineup, options, |seen| views.judge(&seen))
}

fn run_still<S>(
    scene: &S,
    lineup: &Lineup<S, dyn Scanner>,
    options: RaceOptions,
    judge: impl Fn(Vec<u64>) -> Result<()>,
) -> Result<Vec<Measurement>> {
    let mut scanners = Vec::new();
    let mut measurements = Vec::new();
    for engine in lineup.engines() {
        let variants = lineup.variants_of(engine);
        let winner = variants[tuning::fastest_scanner(&variants, scene)];
        scanners.push((winner.build)(scene));
        measurements.push(Measurement::new(engine, &winner.settings));
    }
    let time_limit = Duration::from_secs(2);
    let began = Instant::now();

    for round in (0..).take_while(|&round| !options.is_over(round, began.elapsed() > time_limit)) {
        for engine in engine_order(round, scanners.len()) {
            for _ in 0..TURN {
                let start = Instant::now();
                black_box(&mut scanners[engine]).scan();
                let timing = Timing { upkeep: Duration::ZERO, query: start.elapsed() };
                if round >= WARM_UP_ROUNDS {
                    measurements[engine].timings.push(timing);
                }
            }
        }
    }
    for (scanner, measurement) in scanners.iter().zip(&mut measurements) {
        if let Some(ids) = scanner.report() {
            measurement.hits = ids.len() as f64;
            if options.check {
                judge(ids).context(measurement.engine)?;
            }
        }
    }
    Ok(measurements)
}
