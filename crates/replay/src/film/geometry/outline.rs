//! The outline of a shape, from the keys that describe it.

use super::path::Path;
use super::plane::{Frame, Point, polar};
use hitmask::{ShapeKind, ShapeSpec};
use std::f64::consts::{FRAC_PI_2, PI};

/// A shape with its unions taken apart: each plain part, and where it stands.
pub struct Figure {
    parts: Vec<(ShapeSpec, Frame)>,
}

/// The arc of a lone circle, ring or sector, at any radius.
pub struct Front {
    pub centre: Point,
    angles: [f64; 2],
}

impl Front {
    pub fn at(&self, radius: f64) -> Path {
        let mut arc = Path::default();
        arc.start_arc(self.centre, radius, self.angles);
        arc
    }
}

impl Figure {
    /// The keys must have been checked, by building the shape.
    pub fn new(spec: ShapeSpec) -> Self {
        let mut figure = Self { parts: Vec::new() };
        figure.add(spec, Frame::WORLD);
        figure
    }

    fn add(&mut self, mut spec: ShapeSpec, outer: Frame) {
        let origin = [size(spec.offset_forward), size(spec.offset_side)];
        let facing = polar(1.0, (size(spec.turn_deg) % 360.0).to_radians());
        let frame = outer.around(Frame { origin, facing });
        match spec.parts.take() {
            Some(parts) => parts.into_iter().for_each(|part| self.add(part, frame)),
            None => self.parts.push((spec, frame)),
        }
    }

    /// `aim` is the length of a rectangle that has none of its own.
    pub fn outline(&self, aim: f64) -> Path {
        let mut outline = Path::default();
        for (spec, frame) in &self.parts {
            outline.append(plain_outline(spec, aim).placed(*frame));
        }
        outline
    }

    pub fn reaches_aim(&self) -> bool {
        self.parts.iter().any(|(it, _)| it.shape == Some(ShapeKind::Rect) && it.length.is_none())
    }

    /// If it is one circle, ring or sector: its arc, and its inner and outer radius.
    pub fn round(&self) -> Option<(Front, [f64; 2])> {
        let [(spec, frame)] = &self.parts[..] else { return None };
        let (heading, half) = (frame.facing[1].atan2(frame.facing[0]), half_angle(spec));
        let front = Front { centre: frame.origin, angles: [heading - half, heading + half] };
        matches!(spec.shape?, ShapeKind::Circle | ShapeKind::Ring | ShapeKind::Sector)
            .then(|| (front, [size(spec.inner_radius), size(spec.radius)]))
    }

    /// If it is one circle: its centre and radius.
    pub fn circle(&self) -> Option<(Point, f64)> {
        let (Front { centre, .. }, [inner, radius]) = self.round()?;
        (inner == 0.0 && half_angle(&self.parts[0].0) >= PI).then_some((centre, radius))
    }
}

fn size(key: Option<f32>) -> f64 {
    key.unwrap_or(0.0).into()
}

fn half_angle(spec: &ShapeSpec) -> f64 {
    spec.angle_deg.map_or(PI, |angle| f64::from(angle) / 360.0 * PI)
}

fn plain_outline(spec: &ShapeSpec, aim: f64) -> Path {
    let (radius, inner) = (size(spec.radius), size(spec.inner_radius));
    let (length, side) = (spec.length.map_or(aim, f64::from), size(spec.width) / 2.0);
    let mut path = Path::default();
    match spec.shape {
        Some(ShapeKind::Circle | ShapeKind::Ring | ShapeKind::Sector) => {
            let half = half_angle(spec);
            path.start_arc([0.0; 2], radius, [-half, half]);
            if half < PI {
                path.add_arc([0.0; 2], inner, [half, -half]);
            } else if inner > 0.0 {
                path.start_arc([0.0; 2], inner, [half, -half]);
            }
        }
        Some(ShapeKind::Rect | ShapeKind::Trapezoid) => {
            let (back, end) = (-size(spec.back), size(spec.end_width.or(spec.width)) / 2.0);
            let corners = vec![[back, -side], [length, -end], [length, end], [back, side]];
            path.add_polygon(corners, false);
        }
        Some(ShapeKind::Capsule) => {
            path.start_arc([length, 0.0], radius, [-FRAC_PI_2, FRAC_PI_2]);
            path.add_arc([0.0; 2], radius, [FRAC_PI_2, 3.0 * FRAC_PI_2]);
        }
        Some(ShapeKind::Cross) => {
            // Bars that are wider than they are long still make a cross.
            let (near, far) = (length.min(side), length.max(side));
            let arms = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].map(|facing| {
                let arm = Frame { origin: [0.0; 2], facing };
                [[far, -near], [far, near], [near, near]].map(|corner| arm.outward(corner))
            });
            path.add_polygon(arms.concat(), false);
        }
        Some(ShapeKind::Polygon) => {
            for (index, ring) in spec.points.iter().chain(spec.holes.iter().flatten()).enumerate() {
                path.add_polygon(ring.iter().map(|at| at.map(f64::from)).collect(), index > 0);
            }
        }
        _ => {}
    }
    path
}
