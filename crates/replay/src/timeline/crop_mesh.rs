//! Chooses the triangles that are drawn: those nearest to the casts.

use super::data::{CastRecord, Timeline};
use super::geometry::{midpoint, to_point};
use super::mesh::{MeshRecord, TriangleRecord};
use crate::input::Inputs;
use hitmask::Triangle;
use std::collections::HashSet;

/// This bounds the size of the page, and the time that it takes to slice and paint.
const MAX_TRIANGLES: usize = 50_000;
/// Each triangle is measured against this many places of the action at most.
const MAX_PLACES: usize = 256;

/// `timeline` must have its casts.
pub(super) fn record(inputs: &Inputs, timeline: &Timeline) -> MeshRecord {
    let count = inputs.triangles().len();
    if count == 0 {
        return MeshRecord::default();
    }
    let referenced: HashSet<_> =
        timeline.casts.iter().flat_map(CastRecord::referenced_walls).collect();
    let blockers = inputs.triangles().filter(|it| referenced.contains(&it.id));
    let named = |triangle: Triangle| TriangleRecord {
        triangle,
        name: inputs.walls.name(triangle.id).into(),
    };
    let mut blockers: Vec<_> = blockers.map(named).collect();
    blockers.sort_by_key(|record| record.triangle.id);

    let mut has_holes = false;
    let mut kept: Vec<_> = if count <= MAX_TRIANGLES {
        inputs.triangles().collect()
    } else {
        let places = places_of_action(timeline);
        let rank = |triangle: &Triangle| (squared_gap(triangle, &places).to_bits(), triangle.id);
        let mut ranks: Vec<_> = inputs.triangles().map(|it| rank(&it)).zip(0..count).collect();
        ranks.select_nth_unstable(MAX_TRIANGLES);
        let mut is_kept = vec![false; count];
        ranks[..MAX_TRIANGLES].iter().for_each(|&(_, index)| is_kept[index] = true);
        has_holes = lacks_ground(inputs, timeline, &is_kept);
        inputs.triangles().zip(is_kept).filter_map(|(it, keep)| keep.then_some(it)).collect()
    };
    kept.sort_unstable_by_key(|triangle| triangle.id);
    let triangles: Vec<_> = kept.iter().map(|triangle| triangle.corners).collect();
    MeshRecord {
        left_out: count - triangles.len(),
        is_known: false,
        has_holes,
        triangles,
        blockers,
    }
}

/// Looks at a sample of the casts, which is enough for a warning.
fn lacks_ground(inputs: &Inputs, timeline: &Timeline, is_kept: &[bool]) -> bool {
    let sample = timeline.casts.iter().step_by(timeline.casts.len() / 16 + 1);
    let bounds: Vec<_> = sample.map(|cast| cast.bounds).collect();
    inputs.triangles().zip(is_kept).any(|(Triangle { corners: [[x, y, _], ..], .. }, &keep)| {
        !keep && bounds.iter().any(|it| it.contains(to_point([x, y])))
    })
}

/// Where casts start and where their shapes lie. Of many, each next is the farthest from those
/// taken, so that a lone cast keeps its ground beside a throng.
fn places_of_action(timeline: &Timeline) -> Vec<[f32; 2]> {
    let points = timeline.casts.iter().flat_map(|cast| {
        cast.flights.iter().map(|flight| midpoint(flight.bounds)).chain([cast.transform.origin])
    });
    let mut gaps: Vec<_> = points.map(|point| (point, f64::INFINITY)).collect();
    let mut next = gaps.first().map_or_else(|| midpoint(timeline.action_bounds()), |it| it.0);
    let mut places = Vec::new();
    while places.len() < MAX_PLACES {
        places.push([next.x as f32, next.y as f32]);
        gaps.iter_mut().for_each(|(point, gap)| *gap = gap.min(point.distance_squared(next)));
        match gaps.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some(&(point, gap)) if gap > 0.0 => next = point,
            _ => break,
        }
    }
    places
}

/// From the nearest place to the triangle's box, so that a huge floor counts as near.
fn squared_gap(triangle: &Triangle, places: &[[f32; 2]]) -> f32 {
    let [a, b, c] = triangle.corners;
    let [[x0, x1], [y0, y1]] = [0, 1].map(|i| [a[i].min(b[i]).min(c[i]), a[i].max(b[i]).max(c[i])]);
    let gaps = places.iter().map(|&[x, y]| {
        let [across, along] = [(x0 - x).max(x - x1).max(0.0), (y0 - y).max(y - y1).max(0.0)];
        (across * across + along * along).to_bits()
    });
    // Squares are ordered as their bits are, and a minimum of integers is vectorised.
    gaps.min().map_or(0.0, f32::from_bits)
}
