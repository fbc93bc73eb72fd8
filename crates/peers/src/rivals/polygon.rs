//! The scalar test for a polygon. Unlike the others it exits early: here a branch costs less than
//! the edges that it saves.

use super::area::{Area, Circle, Pose, Region};
use super::arithmetic::{greater, lesser, squared_distance};
use hitmask_scenes::Point;

struct Edge {
    from: Point,
    to: Point,
    inverse_squared_length: f32,
}

impl Edge {
    /// Whether a ray from the point along +x crosses the edge.
    #[inline(always)]
    fn is_right_of(&self, [x, y]: Point) -> bool {
        let ([x0, y0], [x1, y1]) = (self.from, self.to);
        (y0 > y) != (y1 > y) && ((x - x0) * (y1 - y0) < (x1 - x0) * (y - y0)) == (y1 > y0)
    }

    #[inline(always)]
    fn squared_distance(&self, [x, y]: Point) -> f32 {
        let ([x0, y0], [x1, y1]) = (self.from, self.to);
        let (offset, span) = ([x - x0, y - y0], [x1 - x0, y1 - y0]);
        let part = (offset[0] * span[0] + offset[1] * span[1]) * self.inverse_squared_length;
        let part = lesser(greater(part, 0.0), 1.0);
        squared_distance(offset, [part * span[0], part * span[1]])
    }
}

pub struct Outline {
    edges: Vec<Edge>,
    reach: f32,
}

impl Outline {
    pub fn new(corners: &[Point], reach: f32) -> Self {
        let edge = |(&from, &to)| Edge {
            from,
            to,
            inverse_squared_length: squared_distance(from, to).recip(),
        };
        let edges = corners.iter().zip(corners.iter().cycle().skip(1)).map(edge).collect();
        Self { edges, reach }
    }
}

#[derive(Clone, Copy)]
pub struct Polygon<'s> {
    pub pose: Pose,
    pub outline: &'s Outline,
}

impl Region for Polygon<'_> {
    /// The scenes' polygons are stars, which come close to their circle all around.
    #[inline(always)]
    fn bounds(&self, margin: f32) -> [Point; 2] {
        self.enclosure().bounds(margin)
    }

    #[inline(always)]
    fn enclosure(&self) -> Circle {
        Circle { centre: self.pose.origin, radius: self.outline.reach }
    }
}

impl Area for Polygon<'_> {
    #[inline]
    fn touches(&self, position: Point, radius: f32) -> bool {
        let (point, edges) = (self.pose.local(position), &self.outline.edges);
        self.enclosure().touches(position, radius)
            && (edges.iter().fold(false, |inside, edge| inside ^ edge.is_right_of(point))
                || edges.iter().any(|edge| edge.squared_distance(point) <= radius * radius))
    }
}
