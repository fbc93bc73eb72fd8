//! What one run at one size showed.

use hdrhistogram::Histogram;
use std::time::Duration;

/// The time of a tick's parts.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhaseTimes {
    pub upkeep: Duration,
    pub queries: Duration,
    pub flights: Duration,
}

/// What a zone did in a tick, or the sum of several.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub split: PhaseTimes,
    pub casts: u64,
    pub in_flight: u64,
    pub query_hits: u64,
    pub flight_hits: u64,
    /// Entries into views and aggro ranges, and exits from them.
    pub entries: u64,
    pub exits: u64,
}

impl Work {
    pub fn add(&mut self, other: &Self) {
        self.split.upkeep += other.split.upkeep;
        self.split.queries += other.split.queries;
        self.split.flights += other.split.flights;
        self.casts += other.casts;
        self.in_flight += other.in_flight;
        self.query_hits += other.query_hits;
        self.flight_hits += other.flight_hits;
        self.entries += other.entries;
        self.exits += other.exits;
    }
}

/// The timed ticks of one size.
#[derive(Clone, Debug)]
pub struct Run {
    /// The bodies in each zone.
    pub bodies: usize,
    pub zones: usize,
    /// The ticks' times in nanoseconds, each until the last zone was done.
    pub ticks: Histogram<u64>,
    /// Summed over ticks and zones.
    pub work: Work,
    /// The size had failed beyond rescue, so the run has too few ticks for a true percentile.
    pub stopped_early: bool,
    /// The heap of one zone's engine; unknown if a tick was abandoned.
    pub engine_bytes: Option<u64>,
    /// The time that set-up and warm-up took.
    pub lead_time: Duration,
    /// The time that the timed ticks took, including generating their load.
    pub timed_time: Duration,
    /// The share of `lead_time` and `timed_time` spent on evicting the caches, which is the same
    /// work at any size.
    pub eviction_share: f64,
}

impl Run {
    /// With fewer ticks, the 99th percentile would hang on the single worst one.
    pub const MIN_TICKS: u64 = 200;
    pub const MAX_TICKS: u64 = 1_000;

    pub fn new(bodies: usize, zones: usize) -> Self {
        Self {
            bodies,
            zones,
            ticks: Histogram::new(3).expect("three digits are a valid precision"),
            work: Work::default(),
            stopped_early: false,
            engine_bytes: None,
            lead_time: Duration::ZERO,
            timed_time: Duration::ZERO,
            eviction_share: 0.0,
        }
    }

    pub fn record(&mut self, tick: Duration, work: &Work) {
        let nanos = tick.min(Duration::from_secs(1 << 20)).as_nanos() as u64;
        self.ticks.record(nanos).expect("the histogram grows to hold any time up to the cap");
        self.work.add(work);
    }

    pub fn quantile(&self, quantile: f64) -> Duration {
        Duration::from_nanos(self.ticks.value_at_quantile(quantile))
    }

    pub fn median(&self) -> Duration {
        self.quantile(0.5)
    }

    pub fn p99(&self) -> Duration {
        self.quantile(0.99)
    }

    pub fn holds(&self, budget: Duration) -> bool {
        !self.stopped_early && self.p99() <= budget
    }

    /// A total of [`Self::work`] as the mean for one zone and tick.
    pub fn mean(&self, total: f64) -> f64 {
        total / (self.ticks.len().max(1) as f64 * self.zones as f64)
    }

    pub fn hits_per_tick(&self) -> f64 {
        self.mean((self.work.query_hits + self.work.flight_hits) as f64)
    }
}

/// The power of the size by which `figure` grew from one run to a larger one. It lies between
/// linear, as on a growing map, and quadratic, as on a full one, which is assumed if in doubt.
pub fn growth(smaller: Option<&Run>, larger: &Run, figure: impl Fn(&Run) -> f64) -> f64 {
    let power = smaller.map(|smaller| {
        (figure(larger) / figure(smaller)).ln()
            / (larger.bodies as f64 / smaller.bodies as f64).ln()
    });
    power.filter(|power| power.is_finite()).map_or(2.0, |power| power.clamp(1.0, 2.0))
}
