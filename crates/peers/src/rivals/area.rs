//! Shapes in place: their tight bounds, and the scalar test, free of branches.

use super::arithmetic::{greater, lesser, squared_distance};
use hitmask_scenes::Point;

/// A region that an index can search.
pub trait Region {
    /// The least and greatest corner of the bounding box, grown by `margin`.
    fn bounds(&self, margin: f32) -> [Point; 2];

    /// A tight circle around the region, for an index that is asked by distance.
    fn enclosure(&self) -> Circle;
}

/// A region with an exact test. Each shape is a type, so that each gets loops of its own.
pub trait Area: Region + Copy {
    /// Whether a body touches the area; never if its position is NaN.
    fn touches(&self, position: Point, radius: f32) -> bool;
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub origin: Point,
    pub facing: Point,
}

impl Pose {
    #[inline(always)]
    pub fn local(&self, [x, y]: Point) -> Point {
        let (dx, dy, [cos, sin]) = (x - self.origin[0], y - self.origin[1], self.facing);
        [dx * cos + dy * sin, dy * cos - dx * sin]
    }

    /// The box around a shape that is symmetric about its facing. `extent(ahead, aside)` is how
    /// far the shape gets along a unit vector of its own frame, with `aside` not negative.
    #[inline(always)]
    fn bounds(&self, margin: f32, extent: impl Fn(f32, f32) -> f32) -> [Point; 2] {
        let ([x, y], [cos, sin]) = (self.origin, self.facing);
        let grown = |ahead: f32, aside: f32| extent(ahead, aside.abs()) + margin;
        [[x - grown(-cos, sin), y - grown(-sin, cos)], [x + grown(cos, sin), y + grown(sin, cos)]]
    }

    #[inline(always)]
    fn circle_ahead(&self, ahead: f32, radius: f32) -> Circle {
        let centre = [0, 1].map(|axis| self.origin[axis] + ahead * self.facing[axis]);
        Circle::around_rounded(centre, radius)
    }
}

#[derive(Clone, Copy)]
pub struct Circle {
    pub centre: Point,
    pub radius: f32,
}

impl Circle {
    /// Far from the origin, rounding moves a computed centre by more than the accuracy band.
    #[inline(always)]
    pub fn around_rounded(centre: Point, radius: f32) -> Self {
        let rounding = f32::EPSILON * (centre[0].abs() + centre[1].abs());
        Self { centre, radius: radius + rounding }
    }
}

impl Region for Circle {
    #[inline(always)]
    fn bounds(&self, margin: f32) -> [Point; 2] {
        let ([x, y], reach) = (self.centre, self.radius + margin);
        [[x - reach, y - reach], [x + reach, y + reach]]
    }

    #[inline(always)]
    fn enclosure(&self) -> Circle {
        *self
    }
}

impl Area for Circle {
    #[inline(always)]
    fn touches(&self, position: Point, radius: f32) -> bool {
        let reach = self.radius + radius;
        squared_distance(position, self.centre) <= reach * reach
    }
}

#[derive(Clone, Copy)]
pub struct Sector {
    pub pose: Pose,
    pub radius: f32,
    /// The direction of the left edge.
    pub edge: Point,
}

impl Region for Sector {
    #[inline(always)]
    fn bounds(&self, margin: f32) -> [Point; 2] {
        let [cos, sin] = self.edge;
        self.pose.bounds(margin, |ahead, aside| {
            let arc_or_apex = f32::from(ahead >= cos);
            self.radius * greater(ahead * cos + aside * sin, arc_or_apex)
        })
    }

    #[inline(always)]
    fn enclosure(&self) -> Circle {
        let [cos, sin] = self.edge;
        let (ahead, size) = if cos <= 0.0 {
            (0.0, 1.0)
        } else if cos <= sin {
            (cos, sin) // The chord is a diameter.
        } else {
            (0.5 / cos, 0.5 / cos) // Through the apex and both corners.
        };
        self.pose.circle_ahead(ahead * self.radius, size * self.radius)
    }
}

impl Sector {
    /// Whether a body's centre is within the angle, and whether the body touches an edge.
    #[inline(always)]
    pub fn within_angle_or_on_edge(&self, position: Point, radius: f32) -> (bool, bool) {
        // Mirrored to the left, a body outside the angle is nearest to the left edge.
        let ([x, y], [cos, sin]) = (self.pose.local(position), self.edge);
        let (along, across) = (x * cos + y.abs() * sin, y.abs() * cos - x * sin);
        let overshoot = along - lesser(greater(along, 0.0), self.radius);
        (across <= 0.0, across * across + overshoot * overshoot <= radius * radius)
    }
}

impl Area for Sector {
    #[inline(always)]
    fn touches(&self, position: Point, radius: f32) -> bool {
        let disc = Circle { centre: self.pose.origin, radius: self.radius };
        let (within_angle, on_edge) = self.within_angle_or_on_edge(position, radius);
        disc.touches(position, radius) & (within_angle | on_edge)
    }
}

#[derive(Clone, Copy)]
pub struct Rect {
    pub pose: Pose,
    pub half_size: Point,
}

impl Region for Rect {
    #[inline(always)]
    fn bounds(&self, margin: f32) -> [Point; 2] {
        let [half_length, half_width] = self.half_size;
        self.pose
            .bounds(margin, |ahead, aside| half_length * (ahead + ahead.abs()) + half_width * aside)
    }

    #[inline(always)]
    fn enclosure(&self) -> Circle {
        let half_diagonal = squared_distance(self.half_size, [0.0; 2]).sqrt();
        self.pose.circle_ahead(self.half_size[0], half_diagonal)
    }
}

impl Area for Rect {
    #[inline(always)]
    fn touches(&self, position: Point, radius: f32) -> bool {
        let ([x, y], [half_length, half_width]) = (self.pose.local(position), self.half_size);
        let gap_x = greater(0.0, (x - half_length).abs() - half_length);
        let gap_y = greater(0.0, y.abs() - half_width);
        gap_x * gap_x + gap_y * gap_y <= radius * radius
    }
}
