//! Geometry for placing things. It never decides a hit.

pub type Point = [f64; 2];

pub fn distance(a: Point, b: Point) -> f64 {
    libm::hypot(a[0] - b[0], a[1] - b[1])
}

/// Transforms a point from a frame at `origin`, whose first axis is at `degrees`.
pub fn to_world(origin: Point, degrees: f64, [forward, side]: Point) -> Point {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    [origin[0] + forward * cos - side * sin, origin[1] + forward * sin + side * cos]
}

pub fn bearing(from: Point, to: Point) -> f64 {
    libm::atan2(to[1] - from[1], to[0] - from[0]).to_degrees()
}

/// Rounds to two decimals, as a person would write a point.
pub fn rounded(point: Point) -> Point {
    point.map(|value| (value * 100.0).round() / 100.0)
}

/// The lowest and the highest corner around some points. Nothing is near the box of no points.
pub fn bounding_box(points: impl Iterator<Item = Point>) -> [Point; 2] {
    points.fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], |[low, high], [x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}

/// Whether a point is in a box that has grown by a margin.
pub fn is_near([low, high]: [Point; 2], point: Point, margin: f64) -> bool {
    (0..2).all(|axis| low[axis] - margin <= point[axis] && point[axis] <= high[axis] + margin)
}
