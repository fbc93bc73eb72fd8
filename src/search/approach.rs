//! The filter on the side from which a body is hit.
//!
//! A rough angle settles eight bodies at once. Only one that is near the edge of a side needs the
//! exact angle.

use super::sieve::{Sieve, one_by_one};
use crate::Query;
use crate::crowd::{Gather, View};
use crate::simd::{Flags, Lanes8};

/// Keeps the approach's edges closed despite rounding, as `SLACK` does for a shape.
const SLACK_DEG: f64 = 1e-4;

/// The most that [`rough_angle_deg`] is wrong by.
const ROUGH_ERROR_DEG: f32 = 0.3;

/// A side's direction and width, in degrees.
type Side = [f32; 2];

impl Query<'_> {
    /// The sides that must all hold, and those of which one must.
    #[inline(always)]
    fn sides(&self) -> (impl Iterator<Item = &Side>, &[Side]) {
        let required = self.targeting.approaches.iter().filter(|[_, width]| *width < 360.0);
        (required, self.rules.map_or(&[], |rules| &rules.approaches))
    }
}

/// By how many degrees the hit's direction lies outside the query's sides; 0 if inside.
pub(super) fn degrees_outside_approach(view: View, query: &Query, slot: u32) -> f64 {
    let [x, y] = view.offset(slot, query.placement.position());
    if [x, y] == [0.0; 2] {
        return 0.0;
    }
    let angle = libm::atan2(-y, -x).to_degrees();
    let outside = |side: &Side| {
        let [direction, width] = side.map(f64::from);
        let turn = angle - (f64::from(view.facing_deg(slot)) % 360.0 + direction);
        (turn - 360.0 * libm::round(turn / 360.0)).abs() - width / 2.0
    };
    let (required, choices) = query.sides();
    required.map(outside).chain(choices.iter().map(outside).reduce(f64::min)).fold(0.0, f64::max)
}

#[inline(always)]
pub(super) fn keep_by_approach<V: Lanes8>(
    lanes: V,
    view: View,
    query: &Query,
    bodies: &mut impl Sieve,
) {
    let gather = Gather::new(view);
    let (required, choices) = query.sides();
    let widest = required.chain(choices).fold(0.0, |most, side| side[0].abs().max(most));
    bodies.keep(
        lanes,
        #[inline(always)]
        |slots, wanted| {
            let [x, y] = gather.offsets(lanes, slots, query.placement.position());
            let facing = gather.facings_deg(lanes, slots);
            let bearing = rough_angle_deg([-x, -y]) - facing;
            let mut outside = lanes.splat(if choices.is_empty() { -360.0 } else { 360.0 });
            for side in choices {
                outside = outside.min(roughly_outside(bearing, side));
            }
            for side in query.sides().0 {
                outside = outside.max(roughly_outside(bearing, side));
            }
            // An angle of very many turns is rounded more, and a tiny offset has none.
            let error = (facing.abs() + widest) * (8.0 * f32::EPSILON) + ROUGH_ERROR_DEG;
            let is_sure = outside.abs().gt(error) & (x.abs() + y.abs()).gt(1e-30);
            let passes = |slot| degrees_outside_approach(view, query, slot) <= SLACK_DEG;
            (is_sure & outside.lt(0.0)).bits() as u8
                | one_by_one(slots, wanted & !is_sure.bits() as u8, &passes)
        },
    );
}

#[inline(always)]
fn roughly_outside<V: Lanes8>(bearing: V, &[direction, width]: &Side) -> V {
    /// 1.5 × 2²³: adding it rounds to an integer.
    const ROUNDER: f32 = 12_582_912.0;
    let turn = bearing - direction;
    (turn - (turn * (1.0 / 360.0) + ROUNDER - ROUNDER) * 360.0).abs() - width / 2.0
}

/// `atan2`, from a parabola over the first octant.
#[inline(always)]
fn rough_angle_deg<V: Lanes8>([x, y]: [V; 2]) -> V {
    let slope = x.abs().min(y.abs()) / x.abs().max(y.abs());
    let angle = slope * (slope * -15.64 + 60.64);
    let angle = (-angle + 90.0).when(y.abs().gt(x.abs()), angle);
    let angle = (-angle + 180.0).when(x.lt(0.0), angle);
    (-angle).when(y.lt(0.0), angle)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::plane::{to_f32, unit_vector};
    use crate::simd::{Lanes, Scalar};

    #[test]
    fn the_rough_angle_is_within_its_error_all_round() {
        for degrees in (-17_999..18_000).map(|step| f64::from(step) / 100.0) {
            let direction =
                to_f32(unit_vector(degrees)).map(|it| Scalar::default().splat(7.0 * it));
            let error = (f64::from(rough_angle_deg(direction).to_array()[0]) - degrees).abs();
            assert!(error < 0.8 * f64::from(ROUGH_ERROR_DEG), "{error} at {degrees}");
        }
    }
}
