//! Roughly how far a point is from where a cast went. It puts bodies in order, and judges none.

use super::flight::Flight;
use super::geometry::{Bounds, Point, cross, distance, gap_to_segment, minus};
use super::look::Look;

const MOST_FLIGHTS: usize = 32;
const MOST_HOPS: usize = 8;
/// A flight with more edges is taken for its box.
const MOST_EDGES: usize = 1000;

pub struct Ground {
    /// The box and the edges of each flight's ground.
    patches: Vec<(Bounds, Vec<[Point; 2]>)>,
    /// Where hops started, or might have, and their range.
    perches: Vec<(Point, f64)>,
}

impl Ground {
    pub fn new(flights: &[Flight], looks: &[Look]) -> Self {
        let mut ground = Self { patches: Vec::new(), perches: Vec::new() };
        for flight in flights.iter().step_by(flights.len().div_ceil(MOST_FLIGHTS).max(1)) {
            let range = looks[flight.look].hop_range();
            let perches = flight.hops.iter().take(MOST_HOPS).flat_map(|hop| hop.ends);
            ground.perches.extend(perches.map(|perch| (perch, range)));
            let mut area = flight.footprint.thinned(3e-3 * flight.bounds.longer_side());
            if area.rings.is_empty() {
                area.rings.extend(flight.track.windows(2).map(|it| vec![it[0].point, it[1].point]));
            }
            let area = area.placed(flight.frame);
            let edges = area.rings.iter().flat_map(|ring| {
                (0..ring.len()).map(|corner| [ring[corner], ring[(corner + 1) % ring.len()]])
            });
            let is_simple = area.points().count() <= MOST_EDGES;
            ground.patches.push((flight.bounds, edges.filter(|_| is_simple).collect()));
        }
        ground
    }

    pub fn hop_range(&self) -> f64 {
        self.perches.iter().map(|&(_, range)| range).fold(0.0, f64::max)
    }

    pub fn gap(&self, point: Point) -> f64 {
        let from_hops = self.perches.iter().map(|&(perch, range)| distance(perch, point) - range);
        let mut least = from_hops.fold(f64::INFINITY, f64::min).max(0.0);
        for (bounds, edges) in &self.patches {
            let to_box = bounds.gap(point);
            if to_box < least {
                least = least.min(gap_to_area(point, edges).unwrap_or(to_box));
            }
        }
        least
    }
}

fn gap_to_area(point: Point, edges: &[[Point; 2]]) -> Option<f64> {
    let winding = edges.iter().map(|&[from, to]| {
        let is_left = cross(minus(to, from), minus(point, from)) > 0.0;
        match (from[1] <= point[1], to[1] <= point[1], is_left) {
            (true, false, true) => 1,
            (false, true, false) => -1,
            _ => 0,
        }
    });
    if winding.sum::<i32>() != 0 {
        return Some(0.0);
    }
    edges.iter().map(|&edge| gap_to_segment(point, edge)).reduce(f64::min)
}
