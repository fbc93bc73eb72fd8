//! How long a moving shape takes, at an even speed or one that changes.

use super::{Moving, Route};
use crate::time::{self, Nanos};
use crate::{Error, error};

/// A speed that changes evenly, and then stays. It is flown in [`STEPS`](Self::STEPS) legs of even
/// speed, which stray by under a four-thousandth of their length in all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ramp {
    pub lasts: Nanos,
    /// At its start and at its end.
    pub speeds: [f32; 2],
}

impl Ramp {
    pub const STEPS: u64 = 32;

    /// When a step starts, counted from the launch.
    pub fn knot(&self, step: u64) -> Nanos {
        self.lasts / Self::STEPS * step + self.lasts % Self::STEPS * step / Self::STEPS
    }

    /// The step in which a time falls; `STEPS` after the last.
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

    fn exact(&self, time: Nanos) -> f64 {
        let ([first, last], within) = (self.speeds.map(f64::from), time.min(self.lasts) as f64);
        let speed = first + (last - first) * within / self.lasts.max(1) as f64;
        ((first + speed) / 2.0 * within + last * time.saturating_sub(self.lasts) as f64) / 1e9
    }

    /// How far the shape has come so long after its launch.
    pub fn distance(&self, time: Nanos) -> f64 {
        let step = self.step(time);
        if step == Self::STEPS {
            return self.exact(time);
        }
        let [from, to] = [step, step + 1].map(|step| self.knot(step));
        let fraction = (time - from) as f64 / (to - from) as f64;
        self.exact(from) + (self.exact(to) - self.exact(from)) * fraction
    }
}

/// A whole flight, before any wall or turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// Less than the range, if it comes to rest sooner.
    pub distance: f64,
    pub lasts: Nanos,
    pub ramp: Option<Ramp>,
}

impl Moving {
    /// How far a straight or homing flight goes at most.
    #[inline]
    pub fn range(&self) -> Option<f32> {
        match self.route {
            Route::Straight { range } | Route::Homing { range, .. } => Some(range),
            _ => None,
        }
    }

    /// For a cast's own speed, and its range or its scale. A time that is too long saturates.
    #[inline]
    pub fn pace(&self, speed: f32, range: f32, scale: f32) -> Pace {
        let distance = match &self.route {
            Route::Straight { .. } | Route::Homing { .. } => range.into(),
            Route::Front { depth } => depth * f64::from(scale),
            Route::Curve(curve) => curve.flown().length,
            Route::Swing { degrees } => degrees.abs().into(),
        };
        match self.ramp {
            Some([rate, end]) if end != speed => {
                ramped(distance, [speed, end].map(f64::from), rate.into())
            }
            _ => Pace { distance, lasts: time::to_cover(distance, speed), ramp: None },
        }
    }

    pub(crate) fn speed_name(&self) -> &'static str {
        if matches!(self.route, Route::Swing { .. }) { "speed_deg" } else { "speed" }
    }

    /// Checks that a speed is one, and that the flight ends in good time.
    #[inline]
    pub fn check_pace(&self, speed: f32, range: f32, scale: f32) -> Result<(), Error> {
        let speeds_up = self.ramp.is_some_and(|[_, end]| end > 0.0);
        if !(speed == 0.0 && speeds_up) {
            error::speed(self.speed_name(), speed)?;
        }
        // A curve is measured only once it is needed, and is no longer than its control points' path.
        let is_soon = |lasts: Nanos| lasts <= time::saturated(crate::limits::SPAN);
        let holds = matches!(&self.route, Route::Curve(curve) if is_soon(time::to_cover(curve.longest(), speed)))
            || is_soon(self.pace(speed, range, scale).lasts);
        error::require(holds, self.speed_name(), speed, "enough to arrive within ten years")
            .map(drop)
    }
}

fn ramped(range: f64, [first, last]: [f64; 2], rate: f64) -> Pace {
    let whole = (last * last - first * first).abs() / (2.0 * rate);
    let reached = match range < whole {
        true => (first * first + (2.0 * rate * range).copysign(last - first)).max(0.0).sqrt(),
        false => last,
    };
    let within = range.min(whole);
    let nanos = |distance: f64, speed: f64| {
        if distance > 0.0 { (distance * 1e9 / speed + 0.5) as Nanos } else { 0 }
    };
    let ramp = Ramp {
        lasts: nanos(within, (first + reached) / 2.0),
        speeds: [first as f32, reached as f32],
    };
    let distance = if last == 0.0 { within } else { range };
    Pace {
        distance,
        lasts: ramp.lasts.saturating_add(nanos(distance - within, last)),
        ramp: Some(ramp),
    }
}
