//! A few shapes as distances in `f64`.

use crate::chance::Chance;
use hitmask::Shape;

pub type Point = [f64; 2];

pub fn turned([x, y]: Point, degrees: f64) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

pub fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn apart(a: Point, b: Point) -> f64 {
    squared(minus(a, b)).sqrt()
}

pub fn squared([x, y]: Point) -> f64 {
    x * x + y * y
}

pub fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|i| from[i] + (to[i] - from[i]) * share)
}

/// The direction from one point to another, in degrees.
pub fn bearing(from: Point, to: Point) -> f64 {
    (to[1] - from[1]).atan2(to[0] - from[0]).to_degrees()
}

/// From 0 to 180.
pub fn angle_between(one_deg: f64, other_deg: f64) -> f64 {
    180.0 - ((one_deg - other_deg).rem_euclid(360.0) - 180.0).abs()
}

pub fn to_segment(from: Point, to: Point, point: Point) -> f64 {
    let (way, own) = (minus(to, from), minus(point, from));
    let along = (own[0] * way[0] + own[1] * way[1]) / squared(way).max(f64::MIN_POSITIVE);
    apart(point, between(from, to, along.clamp(0.0, 1.0)))
}

#[derive(Clone, Copy, Debug)]
pub enum Figure {
    Round {
        inner: f32,
        outer: f32,
        angle_deg: f32,
    },
    Bar {
        length: f32,
        width: f32,
        back: f32,
    },
    /// A circle off the origin.
    Ball {
        centre: [f32; 2],
        radius: f32,
    },
}

impl Figure {
    pub fn circle(radius: f32) -> Self {
        Self::Round { inner: 0.0, outer: radius, angle_deg: 360.0 }
    }

    pub fn any(chance: &mut Chance, most: f32) -> Self {
        let (size, angle_deg) = (chance.within(0.3, 1.0) * most, chance.within(5.0, 355.0));
        match chance.below(5) {
            0 => Self::circle(size),
            1 => Self::Round { inner: size * chance.pick(&[0.0, 0.6]), outer: size, angle_deg },
            2 => Self::Ball { centre: chance.near([0.0; 2], size / 2.0), radius: size / 3.0 },
            _ => {
                Self::Bar { length: size, width: chance.size(size), back: chance.size(size / 4.0) }
            }
        }
    }

    pub fn shape(self) -> Shape {
        let shape = match self {
            Self::Round { inner, outer, angle_deg } => Shape::ring_sector(inner, outer, angle_deg),
            Self::Bar { length, width, back } => Shape::rect_with_back(length, width, back),
            Self::Ball { centre: [x, y], radius } => Shape::circle(radius).unwrap().offset(x, y),
        };
        shape.unwrap()
    }

    pub fn reach(self) -> f64 {
        f64::from(match self {
            Self::Round { outer, .. } => outer,
            Self::Bar { length, width, back } => length.max(back).hypot(width / 2.0),
            Self::Ball { centre: [x, y], radius } => x.hypot(y) + radius,
        })
    }

    /// From a point in its own frame to its edge; below 0 inside.
    fn distance(self, point @ [x, y]: Point) -> f64 {
        match self {
            Self::Round { inner, outer, angle_deg } => {
                let (inner, outer, half) = (inner.into(), outer.into(), f64::from(angle_deg) / 2.0);
                let from_apex = squared(point).sqrt();
                let hole = if inner > 0.0 { inner - from_apex } else { f64::NEG_INFINITY };
                let radial = f64::max(from_apex - outer, hole);
                if angle_deg == 360.0 {
                    return radial;
                }
                let [near, far] = [inner, outer].map(|radius| turned([radius, 0.0], half));
                let to_side = to_segment(near, far, [x, y.abs()]);
                if y.abs().atan2(x).to_degrees() <= half { radial.max(-to_side) } else { to_side }
            }
            Self::Bar { length, width, back } => {
                let along = f64::max(x - f64::from(length), -x - f64::from(back));
                let across = y.abs() - f64::from(width) / 2.0;
                squared([along.max(0.0), across.max(0.0)]).sqrt() + along.max(across).min(0.0)
            }
            Self::Ball { centre, radius } => {
                apart(point, centre.map(f64::from)) - f64::from(radius)
            }
        }
    }
}

/// A figure in the world.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub figure: Figure,
    pub origin: Point,
    pub facing_deg: f64,
    pub scale: f64,
}

impl Placed {
    pub fn new(figure: Figure, origin: Point) -> Self {
        Self { figure, origin, facing_deg: 0.0, scale: 1.0 }
    }

    /// From its edge to that of the nearest disc; below 0 if they overlap.
    pub fn gap(&self, discs: impl Iterator<Item = (Point, f64)>) -> f64 {
        let gap = |(centre, radius): (Point, f64)| {
            let local = turned(minus(centre, self.origin), -self.facing_deg);
            self.figure.distance(local.map(|value| value / self.scale)) * self.scale - radius
        };
        discs.map(gap).fold(f64::INFINITY, f64::min)
    }
}
