//! A flight along a curve, from waypoint to waypoint.

use super::Stretch;
use crate::geometry::Placement;
use crate::geometry::plane::{length, to_f32};
use crate::skill::{Curve, Waypoint};
use crate::time::Nanos;

pub(super) fn stretches(
    curve: &Curve,
    whole: &Stretch,
    times: [Nanos; 2],
    visit: &mut dyn FnMut(&Stretch),
) {
    between(&curve.flown().waypoints, whole, times, visit);
}

/// One rough stretch that lasts from a time until after another, if the flight does, and how far the shape
/// may stray from it.
pub(in crate::flight) fn chord(
    curve: &Curve,
    whole: &Stretch,
    [from, until]: [Nanos; 2],
) -> (Stretch, f64) {
    let (flown, mut chord, mut bends) = (curve.flown(), None::<Stretch>, 0.0);
    between(&flown.chords, whole, [from, until + 1], &mut |next| {
        let Some(chord) = &mut chord else {
            let fraction = next.fraction_at(from);
            let (start, travel) = (
                to_f32(next.point(fraction)),
                next.travel.map(|value| (f64::from(value) * (1.0 - fraction)) as f32),
            );
            // One that takes no time is passed from its start on.
            return chord = Some(if from > next.begins {
                Stretch { begins: from, start, travel, ..*next }
            } else {
                *next
            });
        };
        let (end, bend) = (next.point(1.0), chord.ends);
        (chord.travel, chord.ends) =
            (to_f32([0, 1].map(|axis| end[axis] - f64::from(chord.start[axis]))), next.ends);
        let cut = chord.point(chord.fraction_at(bend));
        bends += length([0, 1].map(|axis| cut[axis] - f64::from(next.start[axis])));
    });
    // The times of waypoints are rounded.
    let a_nanosecond = flown.length / (whole.ends - whole.begins).max(1) as f64;
    (chord.unwrap_or(*whole), flown.stray + bends + 2.0 * a_nanosecond)
}

#[inline]
fn between(
    waypoints: &[Waypoint],
    whole: &Stretch,
    [from, until]: [Nanos; 2],
    visit: &mut dyn FnMut(&Stretch),
) {
    let lasts = (whole.ends - whole.begins) as f64;
    // Through `i64`, which converts in one instruction.
    let time = |at: &Waypoint| whole.begins + (at.fraction * lasts + 0.5) as i64 as Nanos;
    let passed = waypoints[1..].partition_point(|end| time(end) < from).min(waypoints.len() - 2);
    for (pair, number) in waypoints[passed..].windows(2).zip(passed as u32..) {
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
