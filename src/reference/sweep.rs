//! The reference time of impact, by conservative advancement rather than in closed form.

use super::{Point, TOLERANCE, distance, in_frame, in_piece, norm, rotated, to_sector};
use crate::geometry::shape::Form;
use crate::geometry::sweep::{Disc, Leg, Sweeper};

/// One body and one moving shape. Time runs from 0 to 1 through the leg's window.
struct Encounter<'a> {
    leg: &'a Leg<'a>,
    /// The body's centre relative to the shape, at the times 0 and 1.
    path: [Point; 2],
    radius: f64,
}

impl<'a> Encounter<'a> {
    fn new(leg: &'a Leg<'a>, body: Disc) -> Self {
        let (before, now) = (in_frame(&leg.frame, body.start), in_frame(&leg.frame, body.at(1.0)));
        let path = [0, 1].map(|end| {
            [0, 1].map(|axis| {
                let flown = f64::from(leg.travel[axis]) * f64::from(leg.window[end]);
                between(before[axis], now[axis], leg.walked[end].into())
                    - (f64::from(leg.start[axis]) + flown)
            })
        });
        Self { leg, path, radius: body.radius.into() }
    }

    fn progress(&self, time: f64) -> f64 {
        between(self.leg.window[0].into(), self.leg.window[1].into(), time)
    }

    fn size(&self, time: f64) -> f64 {
        f64::from(self.leg.radius) + f64::from(self.leg.growth) * self.progress(time)
    }

    fn gap(&self, time: f64) -> f64 {
        let centre = [0, 1].map(|axis| between(self.path[0][axis], self.path[1][axis], time));
        let scale = f64::from(self.leg.scale);
        let turned = f64::from(self.leg.turn) * self.progress(time);
        let centre = rotated(centre, -turned).map(|value| value / scale);
        let piece = &self.leg.shape.pieces()[0];
        let size = self.size(time);
        let distance = match (self.leg.sweeper, &piece.form) {
            (Sweeper::Front(_), &Form::Round { angle_deg, .. }) => {
                to_sector(size, size, angle_deg, in_piece(piece, centre))
            }
            (Sweeper::Rigid(parts), _) => distance(self.leg.shape, parts.aim, centre),
            _ => to_sector(0.0, size, 360.0, in_piece(piece, centre)),
        };
        scale * distance - self.radius
    }

    /// An upper bound on how much the gap changes over the whole window.
    fn greatest_change(&self) -> f64 {
        let [from, to] = self.path;
        let grown = (self.size(1.0) - self.size(0.0)) * f64::from(self.leg.scale);
        let swung =
            f64::from(self.leg.turn * self.leg.reach) * (self.progress(1.0) - self.progress(0.0));
        norm([to[0] - from[0], to[1] - from[1]]) + grown.abs() + swung.abs()
    }
}

fn between(from: f64, to: f64, fraction: f64) -> f64 {
    from + (to - from) * fraction
}

/// The time of impact within the leg's window, as progress, or infinity.
pub(crate) fn contact(leg: &Leg, body: Disc) -> f32 {
    let encounter = Encounter::new(leg, body);
    let change = encounter.greatest_change();
    let reach = f64::from(leg.reach + leg.travel[0].abs() + leg.travel[1].abs() + body.radius);
    // The second term keeps each step large enough to advance `time` in `f64`.
    let tolerance =
        TOLERANCE * (reach + encounter.size(1.0) * f64::from(leg.scale)) + 1e-15 * change;
    let mut time = 0.0;
    // The gap cannot close faster than `change`, so no step passes a contact.
    while time <= 1.0 {
        let gap = encounter.gap(time);
        if gap <= tolerance {
            return encounter.progress(time) as f32;
        }
        time += (gap - tolerance / 2.0) / change;
    }
    f32::INFINITY
}

/// The smallest gap within the leg's window, accurate to 1%.
pub(crate) fn closest_approach(leg: &Leg, body: Disc) -> f64 {
    /// Bounds the number of steps.
    const MIN_STEP: f64 = 1e-4;
    let encounter = Encounter::new(leg, body);
    let change = encounter.greatest_change();
    let mut least = encounter.gap(1.0);
    let mut time = 0.0;
    while time < 1.0 && least > 0.0 {
        let gap = encounter.gap(time);
        least = least.min(gap);
        time += ((gap - 0.99 * least) / change).max(MIN_STEP);
    }
    least
}
