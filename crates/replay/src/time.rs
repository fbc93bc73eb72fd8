//! Milliseconds as files and flags write them.

use std::fmt;
use std::time::Duration;

const NANOS_PER_MILLI: u32 = 1_000_000;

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
    time.as_nanos() as f64 / 1e6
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
