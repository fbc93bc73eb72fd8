//! Roughly how far a point is from the area that a cast covered. This only sorts bodies, and never
//! decides a hit.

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
    /// The bounds and the edges of each flight's footprint.
    footprints: Vec<(Rect, Vec<Line>)>,
    /// The points from which hops started, or might have, each with the hop's range.
    hop_origins: Vec<(Point, f64)>,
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
            footprints.push((flight.bounds, edges.filter(|_| is_simple).collect()));
        }
        Self { footprints, hop_origins }
    }

    pub fn hop_range(&self) -> f64 {
        self.hop_origins.iter().map(|&(_, range)| range).fold(0.0, f64::max)
    }

    pub fn distance(&self, point: Point) -> f64 {
        let to_hops =
            self.hop_origins.iter().map(|&(origin, range)| origin.distance(point) - range);
        let mut least = to_hops.fold(f64::INFINITY, f64::min).max(0.0);
        for (bounds, edges) in &self.footprints {
            let to_bounds = distance_to_rect(point, *bounds);
            if to_bounds < least {
                least = least.min(distance_to_polygon(point, edges).unwrap_or(to_bounds));
            }
        }
        least
    }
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
