//! Time as whole nanoseconds, which are as exact after a year as after a second.

use crate::{Error, error, limits};
use std::time::Duration;

pub(crate) type Nanos = u64;

/// Shorter intervals are surely a mistake in the unit, and would make a tick endless.
const MIN_INTERVAL: Duration = Duration::from_micros(100);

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
    let holds = (MIN_INTERVAL..=limits::SPAN).contains(&span);
    within(holds, "a value in intervals_ms", span, "from 0.1 ms to ten years")
}

/// How long a distance takes, or `Nanos::MAX` if that is longer.
#[inline]
pub(crate) fn to_cover(distance: f64, speed: f32) -> Nanos {
    (distance * 1e9 / f64::from(speed) + 0.5) as Nanos
}

#[inline]
pub(crate) fn saturated(span: Duration) -> Nanos {
    span.as_nanos().try_into().unwrap_or(Nanos::MAX)
}

/// How far back a query or a cast looks: by a lag, or to a time of the caller's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rewind(u64);

impl Rewind {
    pub const NONE: Self = Self(0);
    /// No time within the limit has this bit.
    const IS_TIME: u64 = 1 << 63;

    #[inline]
    pub fn by(lag: Duration) -> Self {
        Self(saturated(lag).min(!Self::IS_TIME))
    }

    #[inline]
    pub fn to(time: Duration) -> Self {
        Self(saturated(time).min(!Self::IS_TIME) | Self::IS_TIME)
    }

    #[inline]
    pub fn is_time_before(self, time: Nanos, epoch: Epoch) -> bool {
        self.0 & Self::IS_TIME != 0 && self.lag(time, epoch) > 0
    }

    /// How long before `now` that is.
    #[inline]
    pub fn lag(self, now: Nanos, epoch: Epoch) -> Nanos {
        match self.0 & Self::IS_TIME {
            0 => self.0,
            _ => now.saturating_sub((self.0 ^ Self::IS_TIME).saturating_add_signed(epoch.0)),
        }
    }
}

/// How much of a tick has passed by `time`.
#[inline(always)]
pub(crate) fn fraction([begins, ends]: [Nanos; 2], time: Nanos) -> f32 {
    if time >= ends || begins == ends {
        1.0
    } else if time <= begins {
        0.0
    } else {
        ((time - begins) as i64 as f64 / (ends - begins) as i64 as f64) as f32
    }
}

/// What is added to the caller's time to get a zone's own. A zone that is restored under a new clock
/// goes on with its own, in which it still has a past.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Epoch(pub i64);

impl Epoch {
    #[inline]
    pub fn own(self, time: Duration) -> Result<Nanos, Error> {
        let own = instant(time)?.saturating_add_signed(self.0);
        error::require(
            own <= saturated(limits::TIME),
            "time_ms",
            own as f64 / 1e6,
            "at most 250 years",
        )?;
        Ok(own)
    }

    /// What happened before the caller's clock began counts as at its zero.
    #[inline]
    pub fn callers(self, time: Nanos) -> Duration {
        Duration::from_nanos(time.saturating_add_signed(-self.0))
    }

    pub fn follows(self, now: Nanos, last: Option<Nanos>) -> Result<(), Error> {
        match last.filter(|&last| now < last) {
            Some(last) => {
                Err(Error::TickRunsBackwards { now: self.callers(now), last: self.callers(last) })
            }
            None => Ok(()),
        }
    }
}
