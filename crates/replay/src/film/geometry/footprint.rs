//! The ground that a moving shape covers.

use super::path::Path;
use super::plane::{Point, cross, distance, minus, plus};
use std::f64::consts::{PI, TAU};

/// All that `outline` covers while its origin follows `track`: the shape at the start, and for each
/// leg, the band that each run of leading edges leaves behind.
pub fn swept(outline: &Path, track: &[Point]) -> Path {
    let mut ground = outline.moved(track.first().copied().unwrap_or_default());
    for mut ring in outline.flattened() {
        ring.extend(ring.first().copied());
        let edges: Vec<_> = ring.windows(2).collect();
        for leg in track.windows(2) {
            let leads =
                |edge: &[Point]| cross(minus(leg[1], leg[0]), minus(edge[1], edge[0])) > 0.0;
            for run in edges.chunk_by(|a, b| leads(a) == leads(b)).filter(|run| leads(run[0])) {
                let corners = || std::iter::once(run[0][0]).chain(run.iter().map(|edge| edge[1]));
                let ahead = corners().map(|corner| plus(corner, leg[1]));
                let behind = corners().rev().map(|corner| plus(corner, leg[0]));
                ground.add_polygon(ahead.chain(behind).collect(), false);
            }
        }
    }
    ground
}

/// All that a circle covers while it moves and changes its radius evenly.
pub fn widened([from, to]: [Point; 2], [first, last]: [f64; 2]) -> Path {
    let mut ground = Path::default();
    let length = distance(from, to);
    if length <= (last - first).abs() {
        let (centre, radius) = if last > first { (to, last) } else { (from, first) };
        ground.start_arc(centre, radius, [-PI, PI]);
    } else {
        let [x, y] = minus(to, from);
        let (heading, tangent) = (y.atan2(x), ((first - last) / length).acos());
        ground.start_arc(to, last, [heading - tangent, heading + tangent]);
        ground.add_arc(from, first, [heading + tangent, heading + TAU - tangent]);
    }
    ground
}
