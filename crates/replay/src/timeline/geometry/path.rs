//! Closed rings of points, and their path data for SVG and the canvas.

use super::plane::{Transform, bounding_box, distance_to_segment};
use super::simplify::douglas_peucker;
use kurbo::{Line, Point, Rect};

/// Solid rings wind from +x toward +y and holes the other way, so that the nonzero rule fills the
/// union of any paths put together.
#[derive(Clone, Default)]
pub struct Path {
    pub rings: Vec<Vec<Point>>,
}

impl Path {
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.rings.iter().flatten().copied()
    }

    pub fn bounds(&self) -> Rect {
        bounding_box(self.points())
    }

    pub fn transformed(&self, transform: Transform) -> Self {
        self.mapped(|point| transform.to_world(point))
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        let ring = |ring: &Vec<Point>| ring.iter().map(|&point| map(point)).collect();
        Self { rings: self.rings.iter().map(ring).collect() }
    }

    pub fn simplified(&self, tolerance: f64) -> Self {
        let ring = |ring: &Vec<Point>| {
            douglas_peucker(ring, tolerance, |&point, [&from, &to]| {
                distance_to_segment(point, Line::new(from, to))
            })
        };
        Self { rings: self.rings.iter().map(ring).collect() }
    }

    /// SVG path data, with each coordinate written by `number`.
    pub fn to_svg(&self, number: impl Fn(f64) -> String) -> String {
        let mut text = String::new();
        for ring in &self.rings {
            for (index, point) in ring.iter().enumerate() {
                let command = if index == 0 { "M" } else { "L" };
                text.extend([command, &number(point.x), " ", &number(point.y)]);
            }
            text.push('Z');
        }
        text
    }
}
