//! Roughly how far a point is from the area that a cast covered. This only sorts bodies and their
//! verdicts, and never decides a hit.

use super::flight::Flight;
use super::geometry::{distance_to_rect, distance_to_segment};
use super::style::SkillStyle;
use kurbo::{Line, Point, Rect};

const MAX_FLIGHTS: usize = 32;
const MAX_HOPS: usize = 8;
/// A flight with more edges is approximated by its bounds.
const MAX_EDGES: usize = 1000;
/// How far a simplified footprint may deviate, as a share of its size.
const TOLERANCE: f64 = 3e-3;

pub struct CoveredArea {
    footprints: Vec<Footprint>,
    /// The points from which hops started, or might have, each with the hop's range.
    hop_origins: Vec<(Point, f64)>,
}

/// The ground that one flight covered, or its track if it has no shape.
struct Footprint {
    bounds: Rect,
    edges: Vec<Line>,
    /// When its shape could hit bodies; `None` for a lob or a locked shot.
    span: Option<[f64; 2]>,
}

impl CoveredArea {
    pub fn new(flights: &[Flight], styles: &[SkillStyle]) -> Self {
        let mut footprints = Vec::new();
        let mut hop_origins = Vec::new();
        for flight in flights.iter().step_by(flights.len().div_ceil(MAX_FLIGHTS).max(1)) {
            let range = styles[flight.style].hop_range();
            let origins = flight.hops.iter().take(MAX_HOPS).flat_map(|hop| hop.ends);
            hop_origins.extend(origins.map(|origin| (origin, range)));
            let mut area = flight.footprint.simplified(TOLERANCE * flight.bounds.size().max_side());
            if area.rings.is_empty() {
                area.rings.extend(flight.track.windows(2).map(|it| vec![it[0].point, it[1].point]));
            }
            let area = area.transformed(flight.transform);
            let edges = area.rings.iter().flat_map(|ring| {
                (0..ring.len()).map(|at| Line::new(ring[at], ring[(at + 1) % ring.len()]))
            });
            let is_simple = area.points().count() <= MAX_EDGES;
            footprints.push(Footprint {
                bounds: flight.bounds,
                edges: edges.filter(|_| is_simple).collect(),
                span: (!flight.footprint.rings.is_empty()).then(|| flight.span()),
            });
        }
        Self { footprints, hop_origins }
    }

    pub fn hop_range(&self) -> f64 {
        self.hop_origins.iter().map(|&(_, range)| range).fold(0.0, f64::max)
    }

    pub fn distance(&self, point: Point) -> f64 {
        let to_hops =
            self.hop_origins.iter().map(|&(origin, range)| origin.distance(point) - range);
        least_distance(point, &self.footprints, to_hops.fold(f64::INFINITY, f64::min).max(0.0))
    }

    /// The distance to the shapes that were under way at some time from `from` to `until`.
    pub fn distance_to_shapes(&self, point: Point, [from, until]: [f64; 2]) -> f64 {
        let overlaps = |[launch, end]: [f64; 2]| launch < until && from <= end;
        let footprints = self.footprints.iter().filter(|it| it.span.is_some_and(overlaps));
        least_distance(point, footprints, f64::INFINITY)
    }
}

/// The distance to the nearest footprint, or `least` if that is less.
fn least_distance<'a>(
    point: Point,
    footprints: impl IntoIterator<Item = &'a Footprint>,
    mut least: f64,
) -> f64 {
    for Footprint { bounds, edges, .. } in footprints {
        let to_bounds = distance_to_rect(point, *bounds);
        if to_bounds < least {
            least = least.min(distance_to_polygon(point, edges).unwrap_or(to_bounds));
        }
    }
    least
}

/// 0 inside, by the nonzero rule. `None` without edges.
fn distance_to_polygon(point: Point, edges: &[Line]) -> Option<f64> {
    let winding = edges.iter().map(|&Line { p0, p1 }| {
        let is_left = (p1 - p0).cross(point - p0) > 0.0;
        let rises_past = p0.y <= point.y && point.y < p1.y;
        let falls_past = p1.y <= point.y && point.y < p0.y;
        i32::from(rises_past && is_left) - i32::from(falls_past && !is_left)
    });
    if winding.sum::<i32>() != 0 {
        return Some(0.0);
    }
    edges.iter().map(|&edge| distance_to_segment(point, edge)).reduce(f64::min)
}
