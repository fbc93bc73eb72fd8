//! The scan scenes: one shape against bodies that fill its bounding box.

use crate::body::id_of_birth;
use crate::random::{Random, direction};
use crate::{Body, Point, Scene, Shape, crowd};

/// One shape to be tested against every body, with no index and no filter.
#[derive(Clone, Debug, PartialEq)]
pub struct Scan {
    /// The area.
    pub shape: Shape,
    /// Where the shape's origin lies.
    pub position: Point,
    /// A unit vector.
    pub facing: Point,
    /// The bodies. Every centre lies in the shape's bounding box, so that none can be skipped.
    pub bodies: Vec<Body>,
}

impl Scan {
    /// The built-in scans.
    pub const NAMES: [&str; 5] =
        ["scan_circle", "scan_sector", "scan_rect", "scan_polygon", "scan_large"];

    /// One of [`Self::NAMES`].
    pub fn named(name: &str, seed: u64) -> Option<Self> {
        let quarter = Shape::Sector { radius: 30.0, angle_deg: 90.0 };
        let (shape, bodies) = match name {
            "scan_circle" => (Shape::Circle { radius: 20.0 }, 16_384),
            "scan_sector" => (quarter, 16_384),
            "scan_rect" => (Shape::Rect { length: 40.0, width: 8.0 }, 16_384),
            "scan_polygon" => (Shape::star(12, 20.0, &mut Random::new(0)), 16_384),
            "scan_large" => (quarter, 1_000_000),
            _ => return None,
        };
        Some(Self::new(shape, bodies, seed))
    }

    /// Scatters `bodies` bodies, with the usual radii, over the bounding box of `shape`.
    pub fn new(shape: Shape, bodies: usize, seed: u64) -> Self {
        // The pose decides which share is hit, and so what a branch costs: no seed changes it.
        let position = [100.0, 100.0];
        let facing @ [cos, sin] = direction(30_f32.to_radians());
        let spans =
            [(position[0], [cos, -sin]), (position[1], [sin, cos])].map(|(origin, [x, y])| {
                [origin - extent(&shape, [-x, -y]), origin + extent(&shape, [x, y])]
            });
        let usual = Scene::default();
        let mut rng = Random::new(seed);
        let body = |number| Body {
            id: id_of_birth(number as u64),
            position: spans.map(|span| rng.within(span)),
            radius: crowd::radius(&usual, number, &mut rng),
            layers: 1,
            ..Body::default()
        };
        let bodies = (0..bodies).map(body).collect();
        Self { shape, position, facing, bodies }
    }
}

/// How far the shape extends along a unit vector of its own frame.
fn extent(shape: &Shape, [x, y]: Point) -> f32 {
    match shape {
        Shape::Circle { radius } => *radius,
        Shape::Sector { radius, angle_deg } => {
            let [cos, sin] = direction((angle_deg / 2.0).to_radians());
            let toward_corner = (x * cos + y.abs() * sin).max(0.0);
            radius * if x >= cos { 1.0 } else { toward_corner }
        }
        Shape::Rect { length, width } => length * x.max(0.0) + width / 2.0 * y.abs(),
        Shape::Polygon { points } => {
            points.iter().map(|point| point[0] * x + point[1] * y).fold(f32::MIN, f32::max)
        }
    }
}
