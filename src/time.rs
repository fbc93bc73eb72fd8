//! Time as whole nanoseconds, which are as exact after a year as after a second.

use crate::{Error, error, limits};
use std::time::Duration;

pub(crate) type Nanos = u64;

/// Shorter intervals are surely a mistake in the unit, and would make a tick endless.
const MIN_INTERVAL: Duration = Duration::from_micros(100);

fn checked_nanos(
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
    checked_nanos(time <= limits::TIME, "time_ms", time, "at most 250 years")
}

pub(crate) fn span(name: &'static str, span: Duration) -> Result<Nanos, Error> {
    checked_nanos(span <= limits::SPAN, name, span, "at most ten years")
}

pub(crate) fn interval(span: Duration) -> Result<Nanos, Error> {
    let holds = (MIN_INTERVAL..=limits::SPAN).contains(&span);
    checked_nanos(holds, "a value in intervals_ms", span, "from 0.1 ms to ten years")
}

/// How long it takes to cover a distance, saturating at `Nanos::MAX`.
#[inline]
pub(crate) fn travel_time(distance: f64, speed: f32) -> Nanos {
    (distance * 1e9 / f64::from(speed) + 0.5) as Nanos
}

#[inline]
pub(crate) fn saturated(span: Duration) -> Nanos {
    span.as_nanos().try_into().unwrap_or(Nanos::MAX)
}

/// How far back a query or a cast looks: by a lag, or to a time of the caller's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rewind(pub u64);

impl Rewind {
    pub const NONE: Self = Self(0);
    /// Set if the other bits are a time and not a lag. No time within the limit has this bit.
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

    /// How long before `now` the rewound moment is.
    #[inline]
    pub fn lag(self, now: Nanos, epoch: Epoch) -> Nanos {
        match self.0 & Self::IS_TIME {
            0 => self.0,
            _ => now.saturating_sub((self.0 ^ Self::IS_TIME).saturating_add_signed(epoch.0)),
        }
    }
}

/// The fraction of a tick that has passed at `time`, from 0 to 1.
#[inline(always)]
pub(crate) fn fraction([begins, ends]: [Nanos; 2], time: Nanos) -> f32 {
    if time >= ends || begins == ends {
        1.0
    } else if time <= begins {
        0.0
    } else {
        // Signed numbers convert faster, but a locked shot's end may lie beyond them.
        ((time - begins) as i64 as f64 / (ends - begins) as f64) as f32
    }
}

/// The offset from the caller's clock to a zone's internal clock. A zone that is restored under a
/// new clock keeps its internal one, so that its history stays valid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Epoch(pub i64);

impl Epoch {
    /// Converts the caller's time to internal time.
    #[inline]
    pub fn to_zone_time(self, time: Duration) -> Result<Nanos, Error> {
        let internal = instant(time)?.saturating_add_signed(self.0);
        error::require(
            internal <= saturated(limits::TIME),
            "time_ms",
            internal as f64 / 1e6,
            "at most 250 years",
        )?;
        Ok(internal)
    }

    /// Converts internal time to the caller's. A time before the caller's clock began becomes zero.
    #[inline]
    pub fn to_caller_time(self, time: Nanos) -> Duration {
        Duration::from_nanos(time.saturating_add_signed(-self.0))
    }

    /// Fails if `now` is before the last tick.
    pub fn check_order(self, now: Nanos, last: Option<Nanos>) -> Result<(), Error> {
        match last.filter(|&last| now < last) {
            Some(last) => Err(Error::TickRunsBackwards {
                now: self.to_caller_time(now),
                last: self.to_caller_time(last),
            }),
            None => Ok(()),
        }
    }
}
