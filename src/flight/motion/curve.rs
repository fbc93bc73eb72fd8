//! A flight along a curve, from waypoint to waypoint.

use super::{Path, Stretch};
use crate::geometry::Placement;
use crate::geometry::plane::{length, to_f32};
use crate::skill::{Curve, Waypoint};
use crate::time::Nanos;

pub(super) fn stretches(
    curve: &Curve,
    path: &Path,
    times: [Nanos; 2],
    visit: &mut dyn FnMut(&Stretch),
) {
    between(&curve.polyline().waypoints, path, times, visit);
}

/// One coarse chord from `from` until after `until`, or to the flight's end, and how far the shape
/// may deviate from it.
pub(in crate::flight) fn chord(
    curve: &Curve,
    path: &Path,
    [from, until]: [Nanos; 2],
) -> (Stretch, f64) {
    let polyline = curve.polyline();
    let whole = &path.ahead;
    let mut chord = None::<Stretch>;
    let mut bends = 0.0;
    between(&polyline.chords, path, [from, until + 1], &mut |next| {
        let Some(chord) = &mut chord else {
            let fraction = next.fraction_at(from);
            let start = to_f32(next.point(fraction));
            let travel = next.travel.map(|value| (f64::from(value) * (1.0 - fraction)) as f32);
            // A stretch that takes no time must be kept whole.
            return chord = Some(if from > next.begins {
                Stretch { begins: from, start, travel, ..*next }
            } else {
                *next
            });
        };
        let end = next.point(1.0);
        let bend = chord.ends;
        chord.travel = to_f32([0, 1].map(|axis| end[axis] - f64::from(chord.start[axis])));
        chord.ends = next.ends;
        let cut = chord.point(chord.fraction_at(bend));
        bends += length([0, 1].map(|axis| cut[axis] - f64::from(next.start[axis])));
    });
    // Allow for waypoint times, which are rounded to nanoseconds.
    let scale = f64::from(path.curve_scale);
    let distance_per_nano = scale * polyline.length / (whole.ends - whole.begins).max(1) as f64;
    (chord.unwrap_or(*whole), scale * polyline.chord_error + bends + 2.0 * distance_per_nano)
}

#[inline]
fn between(
    waypoints: &[Waypoint],
    path: &Path,
    [from, until]: [Nanos; 2],
    visit: &mut dyn FnMut(&Stretch),
) {
    let whole = &path.ahead;
    let lasts = (whole.ends - whole.begins) as f64;
    // Through `i64`, which converts in one instruction.
    let time = |at: &Waypoint| whole.begins + (at.fraction * lasts + 0.5) as i64 as Nanos;
    let passed = waypoints[1..].partition_point(|end| time(end) < from).min(waypoints.len() - 2);
    for (pair, index) in waypoints[passed..].windows(2).zip(passed as u32..) {
        let [start, end] = [0, 1].map(|end| point(path, &pair[end]));
        let begins = time(&pair[0]);
        let ends = time(&pair[1]);
        if begins > until {
            break;
        }
        let travel = [0, 1].map(|axis| end[axis] - start[axis]);
        visit(&Stretch { index, start, travel, begins, ends, ..*whole });
    }
}

/// A stretch's ends in world space. Neighbours share their end points bit for bit, so no wall slips
/// between them.
pub(super) fn line(
    curve: &Curve,
    path: &Path,
    stretch: &Stretch,
    placement: &Placement,
) -> [[f32; 2]; 2] {
    let ends = &curve.polyline().waypoints[stretch.index as usize..];
    [0, 1].map(|end| placement.in_world(point(path, &ends[end]).map(f64::from)))
}

#[inline(always)]
fn point(path: &Path, waypoint: &Waypoint) -> [f32; 2] {
    waypoint.point.map(|value| value * path.curve_scale)
}
