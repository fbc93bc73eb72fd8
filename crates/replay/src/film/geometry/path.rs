//! Closed rings of points, and their text for SVG and the canvas.

use super::plane::{Bounds, Frame, Point};
use super::thinning::thinned_line;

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

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.points())
    }

    pub fn placed(&self, frame: Frame) -> Self {
        self.mapped(|point| frame.outward(point))
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        let ring = |ring: &Vec<Point>| ring.iter().map(|&point| map(point)).collect();
        Self { rings: self.rings.iter().map(ring).collect() }
    }

    pub fn thinned(&self, tolerance: f64) -> Self {
        Self { rings: self.rings.iter().map(|ring| thinned_line(ring, tolerance)).collect() }
    }

    /// SVG path data.
    pub fn text(&self, number: impl Fn(f64) -> String) -> String {
        let mut text = String::new();
        for ring in &self.rings {
            for (index, point) in ring.iter().enumerate() {
                let [x, y] = point.map(&number);
                text.extend([if index == 0 { "M" } else { "L" }, &x, " ", &y]);
            }
            text.push('Z');
        }
        text
    }
}
