//! The duration of a flight, at constant speed or with acceleration.

use super::{Curve, Moving, Route};
use crate::time::{self, Nanos};
use crate::{Error, error, limits};

/// Constant acceleration, followed by constant speed. The acceleration is flown as
/// [`STEPS`](Self::STEPS) legs of constant speed, whose position error is under 1/4000 of their
/// total length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ramp {
    pub lasts: Nanos,
    /// The speeds at the start and the end of the acceleration.
    pub speeds: [f32; 2],
}

impl Ramp {
    pub const STEPS: u64 = 32;

    /// The start time of a step, from the launch.
    pub fn step_start(&self, step: u64) -> Nanos {
        self.lasts / Self::STEPS * step + self.lasts % Self::STEPS * step / Self::STEPS
    }

    /// The step that contains `time`, or `STEPS` once the acceleration is over.
    pub fn step(&self, time: Nanos) -> u64 {
        if time >= self.lasts {
            return Self::STEPS;
        }
        match (time + 1).checked_mul(Self::STEPS) {
            Some(scaled) => (scaled - 1) / self.lasts,
            None => {
                ((u128::from(time + 1) * u128::from(Self::STEPS) - 1) / u128::from(self.lasts))
                    as u64
            }
        }
    }

    fn exact_distance(&self, time: Nanos) -> f64 {
        let [first, last] = self.speeds.map(f64::from);
        let within = time.min(self.lasts) as f64;
        let speed = first + (last - first) * within / self.lasts.max(1) as f64;
        ((first + speed) / 2.0 * within + last * time.saturating_sub(self.lasts) as f64) / 1e9
    }

    /// The distance flown `time` after the launch, interpolated linearly within a step.
    pub fn distance(&self, time: Nanos) -> f64 {
        let step = self.step(time);
        if step == Self::STEPS {
            return self.exact_distance(time);
        }
        let [from, to] = [step, step + 1].map(|step| self.step_start(step));
        let fraction = (time - from) as f64 / (to - from) as f64;
        self.exact_distance(from) + (self.exact_distance(to) - self.exact_distance(from)) * fraction
    }
}

/// The distance and duration of a whole flight, ignoring walls and turns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// Less than the range if the shape comes to rest first.
    pub distance: f64,
    pub lasts: Nanos,
    pub ramp: Option<Ramp>,
}

impl Moving {
    /// The range of a straight or homing flight.
    #[inline]
    pub fn range(&self) -> Option<f32> {
        match self.route {
            Route::Straight { range } | Route::Homing { range, .. } => Some(range),
            _ => None,
        }
    }

    /// The pace for one cast's speed, range and scale. A duration that overflows saturates.
    #[inline]
    pub fn pace(&self, speed: f32, range: f32, scale: f32) -> Pace {
        let distance = match &self.route {
            Route::Straight { .. } | Route::Homing { .. } => range.into(),
            Route::Front { depth } => depth * f64::from(scale),
            Route::Curve(curve) => curve.polyline().length,
            Route::Swing { degrees } => degrees.abs().into(),
        };
        match self.ramp {
            Some([rate, end]) if end != speed => {
                ramped(distance, [speed, end].map(f64::from), rate.into())
            }
            _ => Pace { distance, lasts: time::travel_time(distance, speed), ramp: None },
        }
    }

    pub(crate) fn speed_name(&self) -> &'static str {
        if matches!(self.route, Route::Swing { .. }) { "speed_deg" } else { "speed" }
    }

    /// Checks that the speed is valid, and that the flight ends within `limits::SPAN`.
    #[inline]
    pub fn check_pace(&self, speed: f32, range: f32, scale: f32) -> Result<(), Error> {
        let speeds_up = self.ramp.is_some_and(|[_, end]| end > 0.0);
        if !(speed == 0.0 && speeds_up) {
            error::speed(self.speed_name(), speed)?;
        }
        // Try a curve's cheap upper bound first, so that it is flattened only when needed.
        let is_soon = |lasts: Nanos| lasts <= time::saturated(limits::SPAN);
        let holds = matches!(&self.route, Route::Curve(curve) if is_soon(time::travel_time(curve.max_length(), speed)))
            || is_soon(self.pace(speed, range, scale).lasts);
        error::require(holds, self.speed_name(), speed, "enough to arrive within ten years")?;
        if !self.interval_ends.is_empty() {
            let pulses = self.intervals_within(self.pace(speed, range, scale).lasts);
            error::at_most(
                "intervals_ms in one flight",
                pulses.try_into().unwrap_or(usize::MAX),
                limits::PULSES,
            )?;
        }
        Ok(())
    }

    /// The largest factor for a curve's size at which its flight stays within the limits.
    pub fn max_curve_scale(&self, curve: &Curve, speed: f32) -> f64 {
        let mut longest = time::saturated(limits::SPAN);
        if let Some(period) = self.interval_ends.last() {
            longest = longest.min(
                period.saturating_mul((limits::PULSES / self.interval_ends.len()).max(1) as u64),
            );
        }
        let distance = (longest as f64 / 1e9 * f64::from(speed)).min(limits::SIZE.into());
        (distance / curve.polyline().length).max(1.0)
    }
}

fn ramped(range: f64, [first, last]: [f64; 2], rate: f64) -> Pace {
    let distance_to_end_speed = (last * last - first * first).abs() / (2.0 * rate);
    let reached = if range < distance_to_end_speed {
        (first * first + (2.0 * rate * range).copysign(last - first)).max(0.0).sqrt()
    } else {
        last
    };
    let ramp_distance = range.min(distance_to_end_speed);
    let nanos = |distance: f64, speed: f64| {
        if distance > 0.0 { (distance * 1e9 / speed + 0.5) as Nanos } else { 0 }
    };
    let ramp = Ramp {
        lasts: nanos(ramp_distance, (first + reached) / 2.0),
        speeds: [first as f32, reached as f32],
    };
    let distance = if last == 0.0 { ramp_distance } else { range };
    Pace {
        distance,
        lasts: ramp.lasts.saturating_add(nanos(distance - ramp_distance, last)),
        ramp: Some(ramp),
    }
}
