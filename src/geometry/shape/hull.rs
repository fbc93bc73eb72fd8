//! A simple convex bound of a shape, from which the AABB at any facing follows without a branch.

use super::{Form, Piece};
use crate::geometry::plane::unit_vector;
use crate::geometry::{Envelope, Placement, SLACK, UNDERFLOW};
use crate::simd::Quad;

/// A cosine that no direction reaches.
const NO_ARC: f32 = 2.0;

/// Covers the kernels' slack and the rounding of the box itself.
const MARGIN: f32 = 5.0 * SLACK;

/// The convex hull of two corners, their mirror images about the line y = `mirror_y`, and an arc of
/// radius `reach` centred on +x. This is tight for a circle, a sector and a rectangle.
#[derive(Clone, Copy)]
pub(super) struct Hull {
    corners: [[f32; 2]; 2],
    mirror_y: f32,
    /// The cosine of half the arc's angle, or [`NO_ARC`].
    arc_cos: f32,
    pub reach: f32,
    pub aimed: Option<Aimed>,
}

/// The direction in which a shape grows with the distance to the aim point.
#[derive(Clone, Copy)]
pub(super) enum Aimed {
    Ahead,
    AnyDirection,
}

impl Hull {
    pub fn around(pieces: &[Piece]) -> Self {
        if let [piece @ Piece { form: Form::Round { inner: 0.0, outer, angle_deg }, .. }] = pieces
            && piece.is_untransformed()
        {
            let [cos, sin] = unit_vector(f64::from(*angle_deg) / 2.0).map(|value| value as f32);
            let corners = [[0.0; 2], [outer * cos, outer * sin]];
            return Self { corners, mirror_y: 0.0, arc_cos: cos, reach: *outer, aimed: None };
        }
        let greatest = |measure: &dyn Fn(&Piece) -> f64| {
            pieces.iter().map(measure).fold(f64::MIN, f64::max) as f32
        };
        let [back, right, ahead, left] = [[-1.0, 0.0], [0.0, -1.0], [1.0, 0.0], [0.0, 1.0]]
            .map(|direction| greatest(&|piece| piece.extent(direction)));
        let half_width = (left + right) / 2.0;
        let aimed = pieces
            .iter()
            .filter(|piece| matches!(piece.form, Form::Bar { length: None, .. }))
            .map(|piece| if piece.turn_deg == 0.0 { Aimed::Ahead } else { Aimed::AnyDirection })
            .reduce(|one, other| if matches!(one, Aimed::Ahead) { other } else { one });
        Self {
            corners: [[-back, half_width], [ahead, half_width]],
            mirror_y: (left - right) / 2.0,
            arc_cos: NO_ARC,
            reach: greatest(&Piece::reach),
            aimed,
        }
    }

    #[inline]
    pub fn envelope(&self, aim: f32) -> Envelope {
        let rounding = (self.reach + aim) * MARGIN + UNDERFLOW;
        if self.arc_cos == -1.0 {
            return Envelope::disc([0.0; 2], self.reach + rounding);
        }
        let [[back, near_side], [ahead, far_side]] = self.corners;
        let (back, ahead, side) = match self.arc_cos {
            ..0.0 => (ahead, self.reach, self.reach),
            ..=1.0 => (back, self.reach, far_side),
            _ => (back, ahead, near_side),
        };
        let centre = [(back + ahead) / 2.0, self.mirror_y];
        let envelope = Envelope { centre, half: [(ahead - back) / 2.0, side], rounding };
        match self.aimed {
            None => envelope,
            Some(Aimed::Ahead) => envelope.swept([0.0; 2], [aim, 0.0]),
            Some(Aimed::AnyDirection) => envelope.grown(aim),
        }
    }

    /// The extents of the placed shape's AABB, toward −x, −y, +x and +y.
    #[inline(always)]
    pub fn extents(&self, &Placement { frame, aim, .. }: &Placement) -> Quad {
        let (ahead, side) = frame.outward_axes();
        let [first, second] = self.corners;
        let corners = (ahead * first[0] + side.abs() * first[1])
            .fast_max(ahead * second[0] + side.abs() * second[1])
            + side * self.mirror_y;
        let reach = Quad::splat(self.reach);
        let extents = ahead.simd_ge(self.arc_cos).select(reach, corners.fast_min(reach));
        let extents = match self.aimed {
            None => extents,
            Some(Aimed::Ahead) => extents + ahead.fast_max(Quad::ZERO) * aim,
            Some(Aimed::AnyDirection) => extents + aim,
        };
        extents + ((self.reach + aim) * MARGIN + UNDERFLOW)
    }
}
