//! Finds an engine's fastest settings for a scene.

use crate::engine::Scanner;
use crate::lineup::Variant;
use crate::measurement::percentile;
use crate::runner::{Runner, TURN, Turn, refill};
use hitmask_scenes::Simulation;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Margins and skins look cheap until bodies have had time to move away, so no winner is chosen
/// sooner.
const MIN_TICKS: usize = 32;
const MAX_TICKS: usize = 512;
const TIME_LIMIT: Duration = Duration::from_millis(400);

/// Areas make a tick too long to try every variant at length. Their queries outweigh the upkeep, so
/// the first ticks tell enough to choose finalists, and the trial of those can be shorter too.
const SHORTLIST_TICKS: usize = 4;
const FINALISTS: usize = 4;
const MIN_TICKS_WITH_AREAS: usize = 16;

type TickVariant = Variant<Simulation, dyn Runner>;

struct Trial<'a> {
    variant: &'a TickVariant,
    runner: Box<dyn Runner>,
    times: Vec<Duration>,
}

impl Trial<'_> {
    /// The median, which is what gets reported, with the first half as warm-up.
    fn score(&self) -> Duration {
        percentile(self.times[self.times.len() / 2..].iter().copied(), 50)
    }
}

/// Lets the variants take turns on the scene's first ticks, and drops the hopeless ones early.
pub fn fastest<'a>(variants: &[&'a TickVariant], start: &Simulation) -> &'a TickVariant {
    if let [only] = variants {
        return only;
    }
    let has_areas = start.scene().has_areas();
    let variants = if has_areas { finalists(variants, start) } else { variants.to_vec() };
    let min_ticks = if has_areas { MIN_TICKS_WITH_AREAS } else { MIN_TICKS };
    let trial = |&variant: &&'a TickVariant| Trial {
        variant,
        runner: (variant.build)(start),
        times: Vec::new(),
    };
    let mut trials: Vec<_> = variants.iter().map(trial).collect();
    let mut simulation = start.clone();
    let mut turn = Turn::default();
    let began = Instant::now();
    for ticks in (TURN..=MAX_TICKS).step_by(TURN) {
        refill(&mut turn, &mut simulation);
        trials.rotate_left(1);
        for Trial { runner, times, .. } in &mut trials {
            runner.take_turn(&turn, &mut |tick| times.push(tick.timing.total()));
        }
        let settled = ticks >= min_ticks;
        let best = trials.iter().map(Trial::score).min().unwrap_or_default();
        trials.retain(|trial| trial.score() <= best.mul_f32(if settled { 1.5 } else { 3.0 }));
        if trials.len() == 1 || settled && began.elapsed() > TIME_LIMIT {
            break;
        }
    }
    let winner = trials.into_iter().min_by_key(Trial::score);
    winner.expect("the best trial is never dropped").variant
}

/// The variants with the quickest single tick. They run one at a time, to spare the memory.
fn finalists<'a>(variants: &[&'a TickVariant], start: &Simulation) -> Vec<&'a TickVariant> {
    let mut variants = variants.to_vec();
    if variants.len() > FINALISTS {
        let mut turn = Turn::default();
        refill(&mut turn, &mut start.clone());
        variants.sort_by_cached_key(|variant| {
            let mut quickest = Duration::MAX;
            (variant.build)(start).take_turn(&turn[..SHORTLIST_TICKS], &mut |tick| {
                quickest = quickest.min(tick.timing.total());
            });
            quickest
        });
        variants.truncate(FINALISTS);
    }
    variants
}

/// Lets the variants take turns, and returns the index of the one with the least median time.
pub fn fastest_scanner<S>(variants: &[&Variant<S, dyn Scanner>], scene: &S) -> usize {
    const SCANS: usize = 9;
    if variants.len() == 1 {
        return 0;
    }
    let mut trials: Vec<_> =
        variants.iter().map(|variant| ((variant.build)(scene), Vec::new())).collect();
    for _ in 0..SCANS {
        for (scanner, times) in &mut trials {
            let start = Instant::now();
            black_box(scanner).scan();
            times.push(start.elapsed());
        }
    }
    let score = |&place: &usize| percentile(trials[place].1.iter().copied(), 50);
    (0..trials.len()).min_by_key(score).expect("an engine has a variant")
}
