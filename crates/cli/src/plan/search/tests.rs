//! The search against made-up machines with simulated clocks.

use super::{Bench, End, RunLog, check, search};
use crate::plan::run::{Run, Work};
use anyhow::Result;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::time::Duration;

const BUDGET: Duration = Duration::from_millis(5);
const MOST: usize = 16_000_000;

struct Machine {
    /// The size whose tick takes exactly the budget, noise aside.
    capacity: f64,
    power: f64,
    /// Each tick is slower by up to this share.
    jitter: f64,
    /// The numbers of the runs in which every twentieth tick stalls.
    stalls_in: Vec<usize>,
    /// Larger sizes stall in every run.
    stalls_above: usize,
    interrupt_in: Option<usize>,
    fit: usize,
    time_left: Duration,
    runs: usize,
    rng: Pcg64Mcg,
}

impl Machine {
    fn holding(capacity: f64) -> Self {
        Self {
            capacity,
            power: 2.0,
            jitter: 0.0,
            stalls_in: Vec::new(),
            stalls_above: usize::MAX,
            interrupt_in: None,
            fit: usize::MAX,
            time_left: Duration::from_secs(30),
            runs: 0,
            rng: Pcg64Mcg::seed_from_u64(0),
        }
    }

    fn plan(&mut self) -> (RunLog, End) {
        search(self, BUDGET, MOST).unwrap()
    }

    fn passes(mut self, bodies: usize) -> bool {
        let (run_log, end) = check(&mut self, BUDGET, bodies).unwrap();
        assert_eq!(end, End::Budget);
        run_log.most_that_hold() == Some(bodies)
    }
}

impl Bench for Machine {
    fn run(&mut self, bodies: usize) -> Result<Result<Run, End>> {
        assert!(bodies <= self.fit, "{bodies} bodies do not fit");
        self.runs += 1;
        assert!(self.runs < 200, "the search does not end");
        if self.interrupt_in == Some(self.runs) {
            return Ok(Err(End::Interrupt));
        }
        let usual = BUDGET.mul_f64((bodies as f64 / self.capacity).powf(self.power));
        let is_busy = self.stalls_in.contains(&self.runs) || bodies > self.stalls_above;
        let mut run = Run::new(bodies, 1);
        let mut misses = 0;
        while run.ticks.len() < 400 && !run.stopped_early {
            let stalls = is_busy && run.ticks.len() % 20 == 19;
            let tick = usual.mul_f64(1.0 + self.jitter * self.rng.random::<f64>())
                + BUDGET * u32::from(stalls);
            run.record(tick, &Work::default());
            run.timed_time += tick;
            misses += u32::from(tick > BUDGET);
            run.stopped_early = misses > 10;
        }
        self.time_left = self.time_left.saturating_sub(run.timed_time);
        Ok(if self.time_left.is_zero() { Err(End::Time) } else { Ok(run) })
    }

    fn probe(&mut self, bodies: usize) -> Result<Result<Run, End>> {
        Ok(Ok(Run::new(bodies, 1)))
    }

    fn most_that_fit(&self) -> usize {
        self.fit
    }

    fn time_left(&self) -> Duration {
        self.time_left
    }
}

#[test]
fn finds_and_confirms_the_capacity_of_a_quiet_machine() {
    for capacity in [1.5, 7.5, 300.0, 61_000.0, 9e6] {
        for power in [1.0, 1.5, 2.0] {
            let (run_log, end) = Machine { power, ..Machine::holding(capacity) }.plan();
            let answer = run_log.most_that_hold().unwrap();
            let least = (capacity / 1.06).floor();
            assert!((least..=capacity).contains(&(answer as f64)), "{answer} for {capacity}");
            assert_eq!((end, run_log.range()), (End::Budget, None));
            assert!(run_log.is_confirmed(answer));
        }
    }
}

#[test]
fn under_noise_half_the_answer_passes_and_twice_it_fails() {
    for seed in 0..100 {
        let noisy = |seed| {
            let mut rng = Pcg64Mcg::seed_from_u64(seed);
            let stalls_in = (0..8).map(|n| 5 * n + rng.random_range(1..4)).collect();
            Machine { jitter: 0.4, stalls_in, rng, ..Machine::holding(50_000.0) }
        };
        let (run_log, end) = noisy(seed).plan();
        let answer = run_log.most_that_hold().unwrap();
        // The 99th percentile is 1.4 times the usual tick, which puts the truth at 42,300.
        assert!((36_000..43_000).contains(&answer), "{answer} with seed {seed}");
        assert_eq!(end, End::Budget);
        assert!(noisy(seed + 100).passes(answer / 2) && !noisy(seed + 200).passes(answer * 2));
    }
}

#[test]
fn a_confirmation_that_misses_gives_a_range() {
    let mut quiet = Machine::holding(50_000.0);
    let answer = quiet.plan().0.most_that_hold().unwrap();
    let (run_log, _) = Machine { stalls_in: vec![quiet.runs], ..Machine::holding(50_000.0) }.plan();
    let [low, high] = run_log.range().unwrap();
    assert!(low < answer && high == answer, "{low} to {high} for {answer}");
    assert_eq!(run_log.votes(answer), (2, 1));
}

#[test]
fn a_busy_spell_does_not_set_the_answer() {
    let (run_log, _) =
        Machine { stalls_in: (6..12).collect(), ..Machine::holding(50_000.0) }.plan();
    let answer = run_log.most_that_hold().unwrap();
    assert!(answer > 45_000 && !run_log.is_limited_by_stalls(), "{answer}");
}

#[test]
fn stalls_that_never_pass_are_named_as_the_limit() {
    let (run_log, _) = Machine { stalls_above: 10_000, ..Machine::holding(50_000.0) }.plan();
    assert!(run_log.is_limited_by_stalls());
    assert!((7_500..=10_000).contains(&run_log.most_that_hold().unwrap()));
}

#[test]
fn a_budget_that_one_body_misses_takes_one_run() {
    let (run_log, end) = Machine::holding(0.5).plan();
    assert_eq!((run_log.most_that_hold(), run_log.runs.len(), end), (None, 1, End::Budget));
}

#[test]
fn names_the_limit_that_ended_it() {
    let (run_log, end) = Machine::holding(1e9).plan();
    assert_eq!((run_log.most_that_hold(), end), (Some(MOST), End::Size));

    let (run_log, end) = Machine { fit: 12_345, ..Machine::holding(1e6) }.plan();
    assert_eq!((run_log.most_that_hold(), end), (Some(12_345), End::Memory));

    let time_left = Duration::from_millis(500);
    let (run_log, end) = Machine { time_left, ..Machine::holding(1e6) }.plan();
    assert_eq!(end, End::Time);
    assert!(run_log.most_that_hold().is_some_and(|answer| answer > 10_000));
}

#[test]
fn an_interrupt_keeps_what_is_known() {
    let (run_log, end) = Machine { interrupt_in: Some(4), ..Machine::holding(1e6) }.plan();
    assert_eq!((run_log.most_that_hold(), end), (Some(64), End::Interrupt));
    assert!(!run_log.is_confirmed(64));
}

#[test]
fn the_gate_goes_by_two_runs_of_three() {
    let stalling = |runs: &[usize]| Machine { stalls_in: runs.to_vec(), ..Machine::holding(1e4) };
    assert!(stalling(&[1]).passes(5_000) && stalling(&[2]).passes(5_000));
    assert!(!stalling(&[1, 2]).passes(5_000) && !stalling(&[2, 3]).passes(5_000));
}

#[test]
fn the_gate_runs_nothing_that_would_not_fit() {
    let mut machine = Machine { fit: 1_000, ..Machine::holding(1e6) };
    assert_eq!(check(&mut machine, BUDGET, 1_001).unwrap().1, End::Memory);
    assert_eq!(machine.runs, 0);
}
