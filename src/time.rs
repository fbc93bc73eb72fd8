//! Time as whole nanoseconds, which are as exact after a year as after a second.

use crate::{Error, error, limits};
use std::time::Duration;

pub(crate) type Nanos = u64;

/// Shorter intervals are surely a mistake in the unit, and would make a tick endless.
const LEAST_INTERVAL: Duration = Duration::from_micros(100);

fn within(
    holds: bool,
    name: &'static str,
    time: Duration,
    expected: &'static str,
) -> Result<Nanos, Error> {
    error::require(holds, name, time.as_nanos() as f64 / 1e6, expected)?;
    Ok(time.as_nanos() as Nanos)
}

#[inline]
pub(crate) fn instant(time: Duration) -> Result<Nanos, Error> {
    within(time <= limits::TIME, "time_ms", time, "at most 250 years")
}

pub(crate) fn span(name: &'static str, span: Duration) -> Result<Nanos, Error> {
    within(span <= limits::SPAN, name, span, "at most ten years")
}

pub(crate) fn interval(span: Duration) -> Result<Nanos, Error> {
    let holds = (LEAST_INTERVAL..=limits::SPAN).contains(&span);
    within(holds, "a value in intervals_ms", span, "from 0.1 ms to ten years")
}

/// How long a distance takes, or `Nanos::MAX` if that is longer.
#[inline]
pub(crate) fn to_cover(distance: f64, speed: f32) -> Nanos {
    (distance * 1e9 / f64::from(speed) + 0.5) as Nanos
}

/// [`to_cover`] for a whole flight, which must end in good time.
#[inline]
pub(crate) fn of_flight(distance: f64, speed: f32) -> Result<Nanos, Error> {
    let nanos = to_cover(distance, speed);
    let holds = nanos <= limits::SPAN.as_nanos() as Nanos;
    error::require(holds, "speed", speed, "enough to arrive within ten years")?;
    Ok(nanos)
}
