//! Distances in `f64`, written to be read. They share no arithmetic with any engine.

use hitmask_scenes::{Point, Shape};

/// The accuracy band: either answer is right if a body's edge is within `BAND * (reach + radius)`
/// of the shape's.
pub const BAND: f64 = 1e-5;

pub type Exact = [f64; 2];

/// Where `point` lies as seen from `origin`, with `facing` as +x.
pub fn in_frame(point: Point, origin: Point, facing: Point) -> Exact {
    let [dx, dy] = [0, 1].map(|axis| f64::from(point[axis]) - f64::from(origin[axis]));
    let [cos, sin] = facing.map(f64::from);
    [dx * cos + dy * sin, dy * cos - dx * sin].map(|v| v / length([cos, sin]))
}

pub fn length([x, y]: Exact) -> f64 {
    (x * x + y * y).sqrt()
}

/// The distance from a point of the shape's own frame to the shape; 0 inside it.
pub fn to_shape(shape: &Shape, point @ [x, y]: Exact) -> f64 {
    let to_disc = |radius: f32| (length(point) - f64::from(radius)).max(0.0);
    match shape {
        Shape::Circle { radius } => to_disc(*radius),
        Shape::Sector { radius, angle_deg } => {
            let half = f64::from(*angle_deg).to_radians() / 2.0;
            if y.atan2(x).abs() <= half {
                return to_disc(*radius);
            }
            let corner = [half.cos(), half.sin()].map(|v| v * f64::from(*radius));
            to_segment([x, y.abs()], [0.0; 2], corner)
        }
        Shape::Rect { length, width } => {
            let half_width = f64::from(*width) / 2.0;
            (x - x.clamp(0.0, f64::from(*length))).hypot(y - y.clamp(-half_width, half_width))
        }
        Shape::Polygon { points } => to_polygon(point, points),
    }
}

fn to_polygon(point: Exact, corners: &[Point]) -> f64 {
    let corner = |number: usize| corners[number % corners.len()].map(f64::from);
    let mut nearest = f64::INFINITY;
    let mut winding = 0.0;
    for number in 0..corners.len() {
        let (from, to) = (corner(number), corner(number + 1));
        nearest = nearest.min(to_segment(point, from, to));
        let ([ax, ay], [bx, by]) = (minus(from, point), minus(to, point));
        winding += (ax * by - ay * bx).atan2(ax * bx + ay * by);
    }
    if winding.abs() > std::f64::consts::PI { 0.0 } else { nearest }
}

fn to_segment(point: Exact, from: Exact, to: Exact) -> f64 {
    let ([x, y], [dx, dy]) = (minus(point, from), minus(to, from));
    let part = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    length([x - part * dx, y - part * dy])
}

pub fn minus(a: Exact, b: Exact) -> Exact {
    [a[0] - b[0], a[1] - b[1]]
}
