//! A walk that is far longer than the leg that it may cross.
//!
//! In `f32`, the rounding of such a walk would be wider than the accuracy band, and its squares
//! could overflow. So it is first cut down, in `f64`, to the part that is near the leg.

use super::{Disc, Leg};
use crate::geometry::plane::to_f32;

/// Up to this many times a leg's size and the body's radius, a walk needs no cutting.
const LONGEST: f32 = 2.0;

#[inline]
pub(super) fn is_dash(leg: &Leg, disc: &Disc) -> bool {
    let [x, y] = to_f32(disc.walk);
    x.abs() + y.abs() > (disc.radius + leg.size()) * LONGEST
}

/// The part of the walk that is near the leg, and the leg within that time; if there is any.
#[cold]
pub(super) fn cut<'a>(leg: &Leg<'a>, disc: &Disc) -> Option<(Leg<'a>, Disc)> {
    // Wide enough for the leg at any facing.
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
    let window = match walked[0] < walked[1] {
        true => [enters, leaves].map(|fraction| progress(fraction).min(closes) as f32),
        false => leg.window,
    };
    Some((Leg { window, walked: [0.0, 1.0], ..*leg }, Disc::walking(before, now, disc.radius)))
}
