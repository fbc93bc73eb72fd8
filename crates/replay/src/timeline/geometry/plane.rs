//! Helpers for points, boxes and transforms.
//!
//! Rounding breaks ties when symmetric outlines are simplified. So swapping a helper for the
//! `kurbo` method that rounds differently changes which points a picture keeps.

use kurbo::{Line, ParamCurve, ParamCurveNearest, Point, Rect, Vec2};

pub fn to_point([x, y]: [f32; 2]) -> Point {
    (x, y).into()
}

/// The box around some points, or the origin if there are none.
pub fn bounding_box(points: impl IntoIterator<Item = Point>) -> Rect {
    let mut points = points.into_iter();
    let first = points.next().unwrap_or_default();
    points.fold(Rect::from_points(first, first), |bounds, point| bounds.union_pt(point))
}

pub fn midpoint(rect: Rect) -> Point {
    rect.origin().lerp(Point::new(rect.x1, rect.y1), 0.5)
}

/// Unlike [`Rect::contains`], this includes all four edges.
pub fn contains(rect: Rect, point: Point) -> bool {
    rect.overlaps(Rect::from_points(point, point))
}

/// 0 for a point inside.
pub fn distance_to_rect(point: Point, rect: Rect) -> f64 {
    let nearest = Point::new(point.x.max(rect.x0).min(rect.x1), point.y.max(rect.y0).min(rect.y1));
    point.distance(nearest)
}

pub fn distance_to_segment(point: Point, segment: Line) -> f64 {
    point.distance(segment.eval(segment.nearest(point, 0.0).t))
}

/// An origin, and the direction of the local +x. A `facing` that is not a unit vector also scales.
#[derive(Clone, Copy)]
pub struct Transform {
    pub origin: Point,
    pub facing: Vec2,
}

impl Transform {
    pub const IDENTITY: Self = Self { origin: Point::ZERO, facing: Vec2::new(1.0, 0.0) };

    pub fn from_pose(position: [f32; 2], facing: [f32; 2]) -> Self {
        Self { origin: to_point(position), facing: to_point(facing).to_vec2() }
    }

    pub fn to_world(self, point: impl Into<Point>) -> Point {
        let Point { x, y } = point.into();
        self.origin + (self.facing * x + self.facing.turn_90() * y)
    }

    /// The inverse of [`Self::to_world`], for a transform that does not scale.
    pub fn to_local(self, point: Point) -> Point {
        let offset = point - self.origin;
        Point::new(self.facing.dot(offset), self.facing.cross(offset))
    }
}
