//! Fast bodies, whose move in one tick is far longer than the leg that they may cross.
//!
//! In `f32`, such a move's rounding error would exceed the promised accuracy, and its squares could
//! overflow. So the move is first clipped, in `f64`, to the part near the leg.

use super::{Disc, Leg};
use crate::geometry::plane::to_f32;

/// A move needs clipping if it is longer than this many times the leg's size plus the body's
/// radius.
const MAX_UNCLIPPED: f32 = 2.0;

#[inline]
pub(super) fn is_dash(leg: &Leg, disc: &Disc) -> bool {
    let [x, y] = to_f32(disc.walk);
    x.abs() + y.abs() > (disc.radius + leg.size()) * MAX_UNCLIPPED
}

/// Clips the disc's move to a box around the leg, and the leg's window to the same times. `None` if
/// the move misses the box.
#[cold]
pub(super) fn clip<'a>(leg: &Leg<'a>, disc: &Disc) -> Option<(Leg<'a>, Disc)> {
    // More than √2, so that the box holds the leg at any facing.
    let limit = 1.5 * f64::from(leg.size() + disc.radius);
    let walked = leg.walked.map(f64::from);
    let [mut enters, mut leaves] = walked;
    for (start, walk) in disc.start.into_iter().zip(disc.walk) {
        if walk != 0.0 {
            let [one, other] = [-limit, limit].map(|edge| (edge - start) / walk);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        } else if start.abs() > limit {
            return None;
        }
    }
    if enters > leaves {
        return None;
    }
    let [before, now] = [enters, leaves].map(|fraction| to_f32(disc.at(fraction)));
    let [opens, closes] = leg.window.map(f64::from);
    let progress =
        |fraction: f64| opens + (closes - opens) * (fraction - walked[0]) / (walked[1] - walked[0]);
    let window = if walked[0] < walked[1] {
        [enters, leaves].map(|fraction| progress(fraction).min(closes) as f32)
    } else {
        leg.window
    };
    Some((Leg { window, walked: [0.0, 1.0], ..*leg }, Disc::walking(before, now, disc.radius)))
}
