//! A shape's edge as points, for drawing.

use super::{Form, Piece, Shape};
use crate::geometry::Placement;
use crate::geometry::plane::unit_vector;
use crate::{Error, error};

type Ring = Vec<[f64; 2]>;

/// The most segments per full circle, however small the tolerance.
const MAX_SEGMENTS: f64 = 4096.0;

impl Shape {
    /// The placed shape's outline, as rings of world points. `radii` overrides the inner and outer
    /// radius of a circle, ring or sector.
    pub(crate) fn outline(
        &self,
        placement: &Placement,
        radii: Option<[f32; 2]>,
        tolerance: f32,
    ) -> Result<Vec<Vec<[f32; 2]>>, Error> {
        error::require(tolerance > 0.0, "the tolerance", tolerance, "above 0")?;
        let scale = f64::from(placement.scale);
        let rings = self.pieces().iter().flat_map(|piece| {
            let transform = piece.transform();
            let in_world =
                move |point| placement.in_world(transform(point).map(|value| value * scale));
            let rings = piece.rings(placement.aim, radii, f64::from(tolerance) / scale);
            rings.into_iter().map(move |ring| ring.into_iter().map(&in_world).collect())
        });
        Ok(rings.collect())
    }
}

impl Piece {
    /// The outline in the form's local frame. Outer rings wind counter-clockwise, and holes
    /// clockwise.
    fn rings(&self, aim: f32, radii: Option<[f32; 2]>, tolerance: f64) -> Vec<Ring> {
        match self.form {
            Form::Round { inner, outer, angle_deg } => {
                let [inner, outer] = radii.unwrap_or([inner, outer]);
                let half = f64::from(angle_deg) / 2.0;
                let mut outer = arc([0.0; 2], outer.into(), [-half, half], tolerance);
                let mut hole = arc([0.0; 2], inner.into(), [half, -half], tolerance);
                if angle_deg < 360.0 {
                    return vec![[outer, hole].concat()];
                }
                outer.truncate((outer.len() - 1).max(1));
                hole.pop();
                [outer, hole].into_iter().filter(|ring| !ring.is_empty()).collect()
            }
            Form::Bar { length, width, back, rounding } => {
                let [ahead, side, back] =
                    [length.unwrap_or(aim), width / 2.0, -back].map(f64::from);
                let corners = [[ahead, -side], [ahead, side], [back, side], [back, -side]];
                let quarters = corners.into_iter().zip([-90.0, 0.0, 90.0, 180.0]);
                let round =
                    |(corner, from)| arc(corner, rounding.into(), [from, from + 90.0], tolerance);
                let mut ring: Ring = quarters.flat_map(round).collect();
                ring.dedup();
                vec![ring]
            }
            Form::Polygon(ref rings) => {
                let wound = |(index, ring): (usize, &Vec<[f32; 2]>)| {
                    let mut ring: Ring = ring.iter().map(|corner| corner.map(f64::from)).collect();
                    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
                    let twice_area: f64 = edges.map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum();
                    if (twice_area < 0.0) == (index == 0) {
                        ring.reverse();
                    }
                    ring
                };
                rings.iter().enumerate().map(wound).collect()
            }
        }
    }
}

/// Points along an arc, both ends included. A radius of 0 gives one point.
fn arc(centre: [f64; 2], radius: f64, [from, to]: [f64; 2], tolerance: f64) -> Ring {
    if radius == 0.0 {
        return vec![centre];
    }
    // A chord that spans this angle deviates from its arc by the tolerance.
    let longest = (8.0 * tolerance / radius).sqrt().to_degrees().clamp(360.0 / MAX_SEGMENTS, 45.0);
    let count = libm::ceil((to - from).abs() / longest).max(1.0);
    let point = |index: u32| {
        let [cos, sin] = unit_vector(from + (to - from) * f64::from(index) / count);
        [centre[0] + radius * cos, centre[1] + radius * sin]
    };
    (0..=count as u32).map(point).collect()
}
