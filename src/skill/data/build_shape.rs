//! Builds a [`Shape`] from a [`ShapeSpec`].

use super::mistake::{refusal, require};
use super::values::too_deep;

use super::{LoadError, Mistake, ShapeKind, ShapeSpec};
use crate::{Shape, limits};

const KEYS_OF_ANY_SHAPE: &[&str] = &["shape", "offset_forward", "offset_side", "turn_deg"];

impl ShapeKind {
    /// The required keys of this kind of shape, and the optional ones.
    fn keys(self) -> [&'static [&'static str]; 2] {
        match self {
            Self::Circle => [&["radius"], &[]],
            Self::Ring => [&["inner_radius", "radius"], &[]],
            Self::Sector => [&["radius", "angle_deg"], &["inner_radius"]],
            Self::Rect => [&["width"], &["length", "back"]],
            Self::Trapezoid => [&["length", "width", "end_width"], &[]],
            Self::Capsule => [&["radius"], &["length"]],
            Self::Cross => [&["length", "width"], &[]],
            Self::Polygon => [&["points"], &["holes"]],
            Self::Union => [&["parts"], &[]],
        }
    }
}

impl ShapeSpec {
    /// Checks the keys, and makes the shape.
    ///
    /// # Errors
    /// A key that the shape needs is missing, one is there that it has no use for, unions are
    /// nested past [`limits::NESTING`], or a constructor of [`Shape`] refuses a value.
    pub fn build(&self) -> Result<Shape, LoadError> {
        let mut errors = LoadError::empty();
        let shape = self.build_within(0, &mut errors);
        errors.or_ok(shape)
    }

    /// `depth` is the number of unions around this shape.
    pub(super) fn build_within(&self, depth: usize, errors: &mut LoadError) -> Option<Shape> {
        let kind = self.checked_kind(errors)?;
        let inner_radius = self.inner_radius.unwrap_or(0.0);
        let back = self.back.unwrap_or(0.0);
        let shape = match kind {
            ShapeKind::Circle => Shape::circle(self.radius?),
            ShapeKind::Ring => Shape::ring(self.inner_radius?, self.radius?),
            ShapeKind::Sector => Shape::ring_sector(inner_radius, self.radius?, self.angle_deg?),
            ShapeKind::Rect => match self.length {
                Some(length) => Shape::rect_with_back(length, self.width?, back),
                None => Shape::rect_to_aim(self.width?, back),
            },
            ShapeKind::Trapezoid => Shape::trapezoid(self.length?, self.width?, self.end_width?),
            ShapeKind::Capsule => match self.length {
                Some(length) => Shape::capsule(length, self.radius?),
                None => Shape::capsule_to_aim(self.radius?),
            },
            ShapeKind::Cross => Shape::cross(self.length?, self.width?),
            ShapeKind::Polygon => Shape::polygon_with_holes(
                self.points.as_ref()?.iter().copied(),
                self.holes.iter().flatten().map(|hole| hole.iter().copied()),
            ),
            ShapeKind::Union => Shape::union(build_parts(self.parts.as_ref()?, depth, errors)?),
        };
        let placed = shape.and_then(|mut shape| {
            if let Some(degrees) = self.turn_deg {
                shape = shape.turned_deg(degrees)?;
            }
            match (self.offset_forward, self.offset_side) {
                (None, None) => Ok(shape),
                (forward, side) => shape.offset(forward.unwrap_or(0.0), side.unwrap_or(0.0)),
            }
        });
        errors.note(placed.map_err(refusal))
    }

    fn checked_kind(&self, errors: &mut LoadError) -> Option<ShapeKind> {
        let Some(kind) = self.shape else {
            let kinds = ShapeKind::SPELLINGS.join(", ");
            errors
                .push(Mistake::about_key("shape", format!("shape is missing; add one of {kinds}")));
            return None;
        };
        let owner = format!("shape = \"{kind}\"");
        let [needed, optional] = kind.keys();
        let given: Vec<_> = self.given_keys().collect();
        let allowed = [needed, optional].concat();
        require(errors, &owner, needed, &given);
        for key in given {
            if !allowed.contains(&key) && !KEYS_OF_ANY_SHAPE.contains(&key) {
                let allowed = allowed.join(", ");
                let message =
                    format!("{key} has no use with {owner}, which takes {allowed}; remove it");
                errors.push(Mistake::about_key(key, message));
            }
        }
        Some(kind)
    }
}

fn build_parts(parts: &[ShapeSpec], depth: usize, errors: &mut LoadError) -> Option<Vec<Shape>> {
    if depth >= limits::NESTING {
        errors.push(Mistake::of_key("parts", too_deep()));
        return None;
    }
    let mut shapes = Vec::new();
    for (part, number) in parts.iter().zip(1..) {
        let mut part_errors = LoadError::empty();
        shapes.push(part.build_within(depth + 1, &mut part_errors));
        errors.append(part_errors, |mistake| {
            Some(mistake.within("parts", &format!("in part {number}, ")))
        });
    }
    shapes.into_iter().collect()
}
