//! A flight along a curve, from waypoint to waypoint.

use super::Stretch;
use crate::geometry::Placement;
use crate::skill::{Curve, Waypoint};
use crate::time::Nanos;

pub(super) fn stretches(
    curve: &Curve,
    whole: &Stretch,
    [from, until]: [Nanos; 2],
    visit: &mut dyn FnMut(&Stretch),
) {
    let (waypoints, lasts) = (&curve.flown().waypoints, (whole.ends - whole.begins) as f64);
    let time = |at: &Waypoint| whole.begins + (at.share * lasts + 0.5) as Nanos;
    let passed = waypoints[1..].partition_point(|end| time(end) < from);
    for (pair, number) in waypoints.windows(2).zip(0..).skip(passed.min(waypoints.len() - 2)) {
        let (start, begins, ends) = (pair[0].point, time(&pair[0]), time(&pair[1]));
        if begins > until {
            break;
        }
        let travel = [0, 1].map(|axis| pair[1].point[axis] - start[axis]);
        visit(&Stretch { number, start, travel, begins, ends, ..*whole });
    }
}

/// A stretch's ends in the world. Those of neighbours are the same to the bit, so no wall is missed.
pub(super) fn line(curve: &Curve, stretch: &Stretch, placement: &Placement) -> [[f32; 2]; 2] {
    let ends = &curve.flown().waypoints[stretch.number as usize..];
    [0, 1].map(|end| placement.in_world(ends[end].point.map(f64::from)))
}
