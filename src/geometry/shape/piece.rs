//! A shape's primitives as the caller described them, and their conversion to the kernels'
//! [`Part`]s.

use crate::geometry::Frame;
use crate::geometry::kernels::{Circle, Part, Polygon, Primitive, Rect, Ring, Sector};
use crate::geometry::plane::{length, turned, unit_vector};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// A circle, ring or sector.
    Round { inner: f32, outer: f32, angle_deg: f32 },
    /// A rectangle grown by `rounding`. Without a length it reaches the aim point.
    Bar { length: Option<f32>, width: f32, back: f32, rounding: f32 },
    /// The outer ring, then the holes.
    Polygon(Arc<[Vec<[f32; 2]>]>),
}

#[cfg(any(feature = "files", feature = "snapshot"))]
impl Form {
    /// The length and the two widths, if these rings are those of [`Shape::trapezoid`](crate::Shape::trapezoid).
    pub fn trapezoid_sizes(rings: &[Vec<[f32; 2]>]) -> Option<[f32; 3]> {
        let [ring] = rings else { return None };
        let [_, _, [length, far], [_, near]] = ring[..] else { return None };
        let is_trapezoid = ring[..] == [[0.0, -near], [length, -far], [length, far], [0.0, near]];
        let sizes = [length, 2.0 * near, 2.0 * far];
        (is_trapezoid && sizes.iter().all(|size| (0.0..=crate::limits::SIZE).contains(size)))
            .then_some(sizes)
    }
}

/// A [`Form`], rotated and then translated.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub form: Form,
    pub turn_deg: f64,
    pub offset: [f64; 2],
}

impl Piece {
    pub(super) fn turned(&self, degrees: f64) -> Self {
        Self {
            form: self.form.clone(),
            turn_deg: (self.turn_deg + degrees % 360.0) % 360.0,
            offset: turned(self.offset, unit_vector(degrees)),
        }
    }

    pub(super) fn moved(&self, by: [f32; 2]) -> Self {
        Self { offset: [0, 1].map(|axis| self.offset[axis] + f64::from(by[axis])), ..self.clone() }
    }

    pub(super) fn is_untransformed(&self) -> bool {
        self.turn_deg == 0.0 && self.offset == [0.0; 2]
    }

    pub(super) fn corner_count(&self) -> usize {
        match &self.form {
            Form::Polygon(rings) => rings.iter().map(Vec::len).sum(),
            _ => 0,
        }
    }

    /// The transform from the form's frame to the shape's.
    pub(super) fn transform(&self) -> impl Fn([f64; 2]) -> [f64; 2] + use<> {
        let turn = unit_vector(self.turn_deg);
        let offset = self.offset;
        move |point| {
            let [x, y] = turned(point, turn);
            [x + offset[0], y + offset[1]]
        }
    }

    pub(super) fn part(&self) -> Part {
        let primitive = match self.form {
            Form::Round { inner: 0.0, outer, angle_deg: 360.0 } => {
                Primitive::Circle(Circle { radius: outer })
            }
            Form::Round { inner, outer, angle_deg: 360.0 } => {
                Primitive::Ring(Ring { inner, outer })
            }
            Form::Round { inner, outer, angle_deg } => {
                let edge = unit_vector(f64::from(angle_deg) / 2.0).map(|value| value as f32);
                Primitive::Sector(Sector { inner, outer, edge })
            }
            Form::Bar { length, width, back, rounding } => Primitive::Rect {
                rect: Rect::new(back, length.unwrap_or(0.0), width),
                rounding,
                aimed: length.is_none(),
            },
            Form::Polygon(ref rings) => {
                // Transforming the corners here, in `f64`, keeps full accuracy for a polygon that
                // was drawn in world coordinates and offset back to the cast.
                let transform = self.transform();
                let corner = |corner: &[f32; 2]| transform(corner.map(f64::from)).map(|v| v as f32);
                let rings: Vec<_> =
                    rings.iter().map(|ring| ring.iter().map(corner).collect()).collect();
                let primitive = Primitive::Polygon(Arc::new(Polygon::new(&rings)));
                return Part { primitive, frame: None };
            }
        };
        let frame = (!self.is_untransformed()).then(|| {
            let [x, y] = self.offset;
            let [cos, sin] = unit_vector(self.turn_deg);
            Frame { x: x as f32, y: y as f32, cos: cos as f32, sin: sin as f32 }
        });
        Part { primitive, frame }
    }

    /// The support function: the piece's greatest extent along a unit vector.
    pub(super) fn extent(&self, direction: [f64; 2]) -> f64 {
        self.greatest(direction, |[x, y]| x * direction[0] + y * direction[1])
    }

    /// The piece's greatest distance from the shape's origin.
    pub(super) fn reach(&self) -> f64 {
        let distance = length(self.offset);
        let outward = if distance > 0.0 { self.offset.map(|v| v / distance) } else { [1.0, 0.0] };
        self.greatest(outward, length)
    }

    /// The maximum of the convex function `measure` over the piece. On a circle around the piece's
    /// origin, that maximum must lie in the direction `peak`.
    fn greatest(&self, peak: [f64; 2], measure: impl Fn([f64; 2]) -> f64) -> f64 {
        let transform = self.transform();
        let at = |point: [f64; 2]| measure(transform(point));
        let mirrored = |x: f64, y: f64| at([x, y]).max(at([x, -y]));
        match self.form {
            Form::Round { inner, outer, angle_deg } => {
                let (inner, outer) = (f64::from(inner), f64::from(outer));
                let [cos, sin] = unit_vector(f64::from(angle_deg) / 2.0);
                let peak = turned(peak, unit_vector(-self.turn_deg));
                if peak[0] >= cos || angle_deg == 360.0 {
                    return at(peak.map(|value| value * outer));
                }
                mirrored(inner * cos, inner * sin).max(mirrored(outer * cos, outer * sin))
            }
            Form::Bar { length, width, back, rounding } => {
                let end = |x: f32| mirrored(x.into(), f64::from(width) / 2.0);
                end(-back).max(end(length.unwrap_or(0.0))) + f64::from(rounding)
            }
            Form::Polygon(ref rings) => {
                rings[0].iter().map(|corner| at(corner.map(f64::from))).fold(f64::MIN, f64::max)
            }
        }
    }
}
