//! Roughly how far a point is from where a cast went. It puts bodies in order, and judges none.

use super::geometry::{Frame, Point, cross, distance, minus, nearest_on_segment};
use super::look::Look;
use super::recording::Story;

const MOST_LEGS: usize = 8;

pub struct Ground {
    frame: Frame,
    /// Of the outline, in the cast's frame.
    edges: Vec<[Point; 2]>,
    legs: Vec<[Point; 2]>,
    /// Where hops started, or might have.
    perches: Vec<Point>,
    pub hop_range: f64,
}

impl Ground {
    pub fn new(story: &Story, look: &Look) -> Self {
        let edges = story.outline.flattened().flat_map(|ring| {
            (0..ring.len()).map(move |corner| [ring[corner], ring[(corner + 1) % ring.len()]])
        });
        let points = story.track.iter().step_by(story.track.len().div_ceil(MOST_LEGS).max(1));
        let ends = points.clone().skip(1).chain(story.track.last());
        Self {
            frame: story.frame,
            edges: edges.collect(),
            legs: points.zip(ends).map(|(from, to)| [from.point, to.point]).collect(),
            perches: story.hops.iter().take(MOST_LEGS).flat_map(|hop| hop.ends).collect(),
            hop_range: look.hop_range(),
        }
    }

    pub fn gap(&self, point: Point) -> f64 {
        let local = self.frame.inward(point);
        let off_legs = self.legs.iter().map(|&leg| minus(local, nearest_on_segment(local, leg)));
        let from_hops = self.perches.iter().map(|&perch| distance(perch, point) - self.hop_range);
        let gaps = off_legs.map(|off| self.gap_to_outline(off)).chain(from_hops);
        gaps.fold(f64::INFINITY, f64::min).max(0.0)
    }

    fn gap_to_outline(&self, point: Point) -> f64 {
        let winding = self.edges.iter().map(|&[from, to]| {
            let is_left = cross(minus(to, from), minus(point, from)) > 0.0;
            match (from[1] <= point[1], to[1] <= point[1], is_left) {
                (true, false, true) => 1,
                (false, true, false) => -1,
                _ => 0,
            }
        });
        if winding.sum::<i32>() != 0 {
            return 0.0;
        }
        let gaps = self.edges.iter().map(|&edge| distance(point, nearest_on_segment(point, edge)));
        // A locked shot has no outline.
        gaps.reduce(f64::min).unwrap_or(distance(point, [0.0; 2]))
    }
}
