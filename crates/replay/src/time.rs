//! Milliseconds as files and flags write them, and the times of ticks.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

const NANOS_PER_MILLI: u32 = 1_000_000;

pub const USUAL_TICK: Duration = Duration::from_millis(50);

/// The latest cast or move: 200 years. The library's clock has room for what that cast then does.
pub const LATEST: Duration = Duration::from_secs(200 * 365 * 24 * 3600);

/// The time to the nearest nanosecond, unless it is negative or past [`LATEST`].
pub fn from_millis(millis: f64) -> Option<Duration> {
    // The fraction is converted separately, because an `f64` cannot count the nanoseconds since
    // 1970.
    let fraction = (millis.fract() * f64::from(NANOS_PER_MILLI)).round() as u64;
    (0.0..=LATEST.as_millis() as f64)
        .contains(&millis)
        .then(|| Duration::from_millis(millis as u64) + Duration::from_nanos(fraction))
}

pub fn to_millis(time: Duration) -> f64 {
    match time.as_nanos() {
        nanos if nanos < 1 << f64::MANTISSA_DIGITS => nanos as f64 / 1e6,
        // An `f64` cannot count the nanoseconds since 1970.
        nanos => time.as_millis() as f64 + (nanos % u128::from(NANOS_PER_MILLI)) as f64 / 1e6,
    }
}

/// When a zone ticks: at every multiple of one length, or when a recorded server did.
#[derive(Clone, Debug)]
pub struct TickTimes {
    /// Of a server, the median.
    pub length: Duration,
    /// Sorted. Empty if the ticks are even.
    listed: Arc<[Duration]>,
}

impl TickTimes {
    pub fn even(length: Duration) -> Self {
        Self { length, listed: Arc::default() }
    }

    /// `times` must be sorted.
    pub(crate) fn listed(times: &[Duration]) -> Self {
        let lengths = times.windows(2).map(|two| two[1] - two[0]);
        let mut lengths = Vec::from_iter(lengths.filter(|length| !length.is_zero()));
        lengths.sort_unstable();
        let length = lengths.get(lengths.len() / 2).copied().unwrap_or(USUAL_TICK);
        Self { length, listed: times.into() }
    }

    /// The times of the ticks in milliseconds, unless they are even.
    pub(crate) fn uneven(&self) -> impl ExactSizeIterator<Item = f64> {
        self.listed.iter().copied().map(to_millis)
    }

    /// The number of the first tick at or after `time`.
    pub(crate) fn number_at(&self, time: Duration) -> u64 {
        match self.listed.len() {
            0 => time.as_nanos().div_ceil(self.length.as_nanos()) as u64,
            _ => self.listed.partition_point(|&tick| tick < time) as u64,
        }
    }

    /// The time of that tick, or `time` if there is none.
    pub fn first_from(&self, time: Duration) -> Duration {
        match self.listed.len() {
            0 => Duration::from_nanos(self.number_at(time) * self.length.as_nanos() as u64),
            _ => self.listed.get(self.number_at(time) as usize).copied().unwrap_or(time),
        }
    }

    /// The same in milliseconds, as the viewer computes it.
    pub(crate) fn millis_at(&self, time: Duration) -> f64 {
        match self.listed.len() {
            0 => self.number_at(time) as f64 * to_millis(self.length),
            _ => self.end_of(to_millis(time)),
        }
    }

    /// When the tick ends that holds a time, both in milliseconds.
    pub fn end_of(&self, time: f64) -> f64 {
        match self.listed.len() {
            0 => (time / to_millis(self.length)).ceil() * to_millis(self.length),
            _ => self.listed.get(self.listed_before(time)).map_or(time, |&end| to_millis(end)),
        }
    }

    /// When the tick begins that ends at a time, both in milliseconds.
    pub fn start_of(&self, end: f64) -> f64 {
        let before = self.listed[..self.listed_before(end)].last().filter(|_| end.is_finite());
        before.map_or(end - to_millis(self.length), |&start| to_millis(start))
    }

    fn listed_before(&self, time: f64) -> usize {
        self.listed.partition_point(|&tick| to_millis(tick) < time)
    }
}

/// Displays a time in milliseconds, exactly and with no needless digit.
#[derive(Clone, Copy)]
pub struct Millis(pub Duration);

impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (whole, mut fraction) = (self.0.as_millis(), self.0.subsec_nanos() % NANOS_PER_MILLI);
        if fraction == 0 {
            return write!(f, "{whole}");
        }
        let mut digits = 6;
        while fraction % 10 == 0 {
            (fraction, digits) = (fraction / 10, digits - 1);
        }
        write!(f, "{whole}.{fraction:0digits$}")
    }
}
