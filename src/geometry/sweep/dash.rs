//! A walk that is far longer than the leg that it may cross.
//!
//! In `f32`, the rounding of such a walk would be wider than the accuracy band, and its squares
//! could overflow. So it is first cut down, in `f64`, to the part that is near the leg.

use super::{Leg, Walkers};
use crate::geometry::Frame;
use crate::geometry::plane::difference;
use crate::simd::{Eight, Lanes, Scalar};

/// Up to this many times a leg's size and the body's radius, a walk needs no cutting.
const LONGEST: f32 = 2.0;

#[inline(always)]
pub(crate) fn dashes<V: Lanes>(
    leg: &Leg,
    &Walkers { before, now, radius }: &Walkers<V>,
) -> V::Flags {
    ((now[0] - before[0]).abs() + (now[1] - before[1]).abs()).gt((radius + leg.size()) * LONGEST)
}

/// [`Leg::contact`] for one body that dashes.
#[cold]
pub(crate) fn contact(leg: Leg, body: Walkers<f32>) -> f32 {
    // Wide enough for the leg at any facing.
    let limit = 1.5 * f64::from(leg.size() + body.radius);
    let (start, walk) =
        (difference(body.before, [leg.frame.x, leg.frame.y]), difference(body.now, body.before));
    let walked = leg.walked.map(f64::from);
    let [mut enters, mut leaves] = walked;
    for (start, walk) in start.into_iter().zip(walk) {
        if walk != 0.0 {
            let [one, other] = [-limit, limit].map(|edge| (edge - start) / walk);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        } else if start.abs() > limit {
            return f32::INFINITY;
        }
    }
    if enters > leaves {
        return f32::INFINITY;
    }
    let [before, now] =
        [enters, leaves].map(|share| [0, 1].map(|axis| (start[axis] + walk[axis] * share) as f32));
    let [opens, closes] = leg.window.map(f64::from);
    let progress =
        |share: f64| opens + (closes - opens) * (share - walked[0]) / (walked[1] - walked[0]);
    let window = match walked[0] < walked[1] {
        true => [enters, leaves].map(|share| progress(share).min(closes) as f32),
        false => leg.window,
    };
    let frame = Frame { x: 0.0, y: 0.0, ..leg.frame };
    let leg = Leg { frame, window, walked: [0.0, 1.0], ..leg };
    let splat = |value: f32| Scalar::default().splat(value);
    let (before, now) = (before.map(splat), now.map(splat));
    leg.contact(&Walkers { before, now, radius: splat(body.radius) }).to_array()[0]
}
