//! Sums for placing things. Who is hit is never worked out here.

pub type Point = [f64; 2];

pub fn distance(a: Point, b: Point) -> f64 {
    libm::hypot(a[0] - b[0], a[1] - b[1])
}

/// A point that is given in a frame at `origin`, whose first axis is at `degrees`.
pub fn outward(origin: Point, degrees: f64, [forward, side]: Point) -> Point {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    [origin[0] + forward * cos - side * sin, origin[1] + forward * sin + side * cos]
}

pub fn bearing(from: Point, to: Point) -> f64 {
    libm::atan2(to[1] - from[1], to[0] - from[0]).to_degrees()
}

/// To two decimals, as a person would write it.
pub fn rounded(point: Point) -> Point {
    point.map(|value| (value * 100.0).round() / 100.0)
}
