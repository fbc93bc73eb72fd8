//! The reference geometry, in plain `f64` and written for clarity. It shares no arithmetic with the
//! kernels, so that each checks the other.

mod sweep;

use crate::Shape;
use crate::geometry::shape::{Form, Piece};
use crate::geometry::{Frame, Placement};
pub(crate) use sweep::{closest_approach, contact};

type Point = [f64; 2];

/// Makes up for facings that arrive rounded to `f32`, so that an aim point still lies on the edge
/// of the rectangle that reaches it. A fraction of the shape's reach.
const TOLERANCE: f64 = 3e-7;

/// Whether the shape overlaps a disc. `centre` is relative to the cast's position.
pub(crate) fn hits(shape: &Shape, placement: &Placement, centre: Point, radius: f32) -> bool {
    gap(shape, placement, centre, radius) <= TOLERANCE * f64::from(shape.reach_at(placement))
}

/// How far a body's edge is from the shape; 0 or less if they overlap.
pub(crate) fn gap(shape: &Shape, placement: &Placement, centre: Point, radius: f32) -> f64 {
    let scale = f64::from(placement.scale);
    let centre = in_frame(&placement.frame, centre).map(|value| value / scale);
    scale * distance(shape, placement.aim, centre) - f64::from(radius)
}

fn in_frame(frame: &Frame, vector: Point) -> Point {
    rotated(vector, -f64::from(frame.sin).atan2(frame.cos.into()))
}

fn in_piece(piece: &Piece, [x, y]: Point) -> Point {
    rotated([x - piece.offset[0], y - piece.offset[1]], -piece.turn_deg.to_radians())
}

fn rotated([x, y]: Point, radians: f64) -> Point {
    let (sin, cos) = radians.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

/// The distance from a point in the shape's frame to the shape.
fn distance(shape: &Shape, aim: f32, point: Point) -> f64 {
    let to_piece = |piece: &Piece| to_form(&piece.form, aim, in_piece(piece, point));
    shape.pieces().iter().map(to_piece).fold(f64::INFINITY, f64::min)
}

fn to_form(form: &Form, aim: f32, point: Point) -> f64 {
    match *form {
        Form::Round { inner, outer, angle_deg } => {
            to_sector(inner.into(), outer.into(), angle_deg, point)
        }
        Form::Bar { length, width, back, rounding } => {
            let [x, y] = point;
            let half_width = f64::from(width) / 2.0;
            let nearest_x = x.clamp(f64::from(-back), length.unwrap_or(aim).into());
            let nearest_y = y.clamp(-half_width, half_width);
            (norm([x - nearest_x, y - nearest_y]) - f64::from(rounding)).max(0.0)
        }
        Form::Polygon(ref rings) => to_polygon(rings, point),
    }
}

fn to_sector(inner: f64, outer: f64, angle_deg: f32, [x, y]: Point) -> f64 {
    let half_angle = f64::from(angle_deg).to_radians() / 2.0;
    if y.atan2(x).abs() <= half_angle {
        let from_apex = norm([x, y]);
        return (from_apex - from_apex.clamp(inner, outer)).abs();
    }
    let to_edge =
        |angle| to_segment(rotated([inner, 0.0], angle), rotated([outer, 0.0], angle), [x, y]);
    to_edge(half_angle).min(to_edge(-half_angle))
}

fn to_polygon(rings: &[Vec<[f32; 2]>], [x, y]: Point) -> f64 {
    let mut nearest = f64::INFINITY;
    let mut inside = false;
    for ring in rings {
        for (i, corner) in ring.iter().enumerate() {
            let (a, b) = (corner.map(f64::from), ring[(i + 1) % ring.len()].map(f64::from));
            nearest = nearest.min(to_segment(a, b, [x, y]));
            if (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) {
                inside = !inside;
            }
        }
    }
    if inside { 0.0 } else { nearest }
}

fn to_segment(a: Point, b: Point, [x, y]: Point) -> f64 {
    let [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    let along = ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy);
    let along = if a == b { 0.0 } else { along.clamp(0.0, 1.0) };
    norm([x - a[0] - along * dx, y - a[1] - along * dy])
}

/// `hypot` would tie the library to glibc 2.35, and squares of `f32` cannot overflow here.
fn norm([x, y]: Point) -> f64 {
    (x * x + y * y).sqrt()
}
