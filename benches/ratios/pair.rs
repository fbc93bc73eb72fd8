//! Times two jobs in turns, so that noise falls on both alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

const TIME_A_PAIR: Duration = Duration::from_millis(700);
const FEWEST_ROUNDS: usize = 5;
/// Enough runs to warm a job's caches, unless they take longer than [`LONGEST_TURN`].
const RUNS_A_TURN: usize = 8;
const LONGEST_TURN: Duration = Duration::from_millis(20);

/// Does its work once, and returns how long the part that counts took.
pub type Job<'a> = &'a mut dyn FnMut() -> Duration;

pub fn is_benchmark() -> bool {
    std::env::args().any(|word| word == "--bench")
}

/// Dropping the result is not timed.
pub fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    let _result = black_box(work());
    start.elapsed()
}

/// Prints how many times as long as `yardstick` the `job` takes.
pub fn compare<'a>(label: &str, job: Job<'a>, yardstick: Job<'a>) {
    let [job, yardstick] = medians(job, yardstick);
    println!("  {:>6.2}×  {label} ({job:.1?} / {yardstick:.1?})", job.div_duration_f64(yardstick));
}

/// [`compare`] in a small and a large crowd. `jobs` makes a job and its yardstick for so many bodies.
pub fn row<A, B>(label: &str, jobs: impl Fn(usize) -> (A, B))
where
    A: FnMut() -> Duration,
    B: FnMut() -> Duration,
{
    let times = crate::town::SIZES.map(|bodies| {
        let (mut job, mut yardstick) = jobs(bodies);
        medians(&mut job, &mut yardstick)
    });
    let [small, large] = times.map(|[job, yardstick]| job.div_duration_f64(yardstick));
    let [first, second] = times.map(|[job, yardstick]| format!("{job:.1?} / {yardstick:.1?}"));
    println!("  {small:>6.2}× {large:>6.2}×  {label} ({first}; {second})");
}

fn medians<'a>(job: Job<'a>, yardstick: Job<'a>) -> [Duration; 2] {
    let is_benchmark = is_benchmark();
    let (mut jobs, began) = ([(job, Vec::new()), (yardstick, Vec::new())], Instant::now());
    for round in 1.. {
        for (job, times) in &mut jobs {
            let turn = Instant::now();
            let goes_on = |&run: &usize| run == 0 || is_benchmark && turn.elapsed() < LONGEST_TURN;
            times.extend((0..RUNS_A_TURN).take_while(goes_on).map(|_| job()));
        }
        if !is_benchmark || round >= FEWEST_ROUNDS && began.elapsed() > TIME_A_PAIR {
            break;
        }
    }
    jobs.map(|(_, mut times)| {
        times.sort_unstable();
        times[times.len() / 2]
    })
}
