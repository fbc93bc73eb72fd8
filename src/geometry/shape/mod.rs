//! Shapes: validated once, and precomputed for the kernels.

mod hull;
mod outline;
mod piece;
mod rings;

use super::kernels::{AnyKernel, Circle, Part, Parts, Primitive, SlackSector};
use super::{Aabb, Envelope, Placement, SLACK};
use crate::{Error, error, limits};
use hull::Hull;
pub(crate) use piece::{Form, Piece};
use std::fmt;
use std::sync::Arc;

/// An area in a local frame whose +x is the facing, and whose +y is the facing turned by +90°.
///
/// A shape is closed: its edges and corners belong to it. It hits a body whose centre is no
/// farther from it than the body's radius. Angles and widths are full, never half, and any size
/// may be 0.
///
/// Make a shape once and place it often, with [`at`](Self::at). Clones share the corners of
/// polygons.
///
/// ```
/// use hitmask::Shape;
///
/// let blade = Shape::rect(6.0, 1.0)?;
/// let pommel = Shape::circle(1.5)?.offset(-1.0, 0.0)?;
/// let sword = Shape::union([blade, pommel])?.turned_deg(30.0)?;
/// assert!(sword.reach() > 6.0);
/// # Ok::<(), hitmask::Error>(())
/// ```
///
/// # Errors
/// Every constructor gives [`Error::Value`] for a size that is negative, NaN, or past
/// [`limits::SIZE`].
#[derive(Clone)]
pub struct Shape {
    /// A specialised kernel, if the shape is one plain circle, sector or rectangle.
    plain: Option<AnyKernel<'static>>,
    hull: Hull,
    /// The primitives as the kernels test them, one for each of `pieces`.
    parts: Few<Part>,
    /// The primitives as the caller described them.
    pieces: Few<Piece>,
}

/// A shared list that does not allocate for a single item.
#[derive(Clone)]
enum Few<T> {
    One(T),
    Many(Arc<[T]>),
}

impl<T> Few<T> {
    #[inline]
    fn as_slice(&self) -> &[T] {
        match self {
            Self::One(item) => std::slice::from_ref(item),
            Self::Many(items) => items,
        }
    }

    fn map<U>(&self, change: impl Fn(&T) -> U) -> Few<U> {
        match self {
            Self::One(item) => Few::One(change(item)),
            Self::Many(items) => Few::Many(items.iter().map(change).collect()),
        }
    }
}

impl Shape {
    /// All points within `radius` of the origin.
    pub fn circle(radius: f32) -> Result<Self, Error> {
        Ok(Self::disc(error::size("radius", radius)?))
    }

    /// All points between two radii.
    ///
    /// # Errors
    /// [`Error::Value`] if `inner_radius` is greater than `radius`.
    pub fn ring(inner_radius: f32, radius: f32) -> Result<Self, Error> {
        Self::ring_sector(inner_radius, radius, 360.0)
    }

    /// A cone: the part of a circle within half of `angle_deg` of the facing.
    ///
    /// # Errors
    /// [`Error::Value`] unless 0 < `angle_deg` ≤ 360.
    pub fn sector(radius: f32, angle_deg: f32) -> Result<Self, Error> {
        Self::ring_sector(0.0, radius, angle_deg)
    }

    /// The part of a ring within half of `angle_deg` of the facing.
    ///
    /// # Errors
    /// Those of [`ring`](Self::ring) and [`sector`](Self::sector).
    pub fn ring_sector(inner_radius: f32, radius: f32, angle_deg: f32) -> Result<Self, Error> {
        let outer = error::size("radius", radius)?;
        let inner = error::size("inner_radius", inner_radius)?;
        error::require(inner <= outer, "inner_radius", inner, "at most the radius")?;
        let is_angle = angle_deg > 0.0 && angle_deg <= 360.0;
        error::require(is_angle, "angle_deg", angle_deg, "above 0 and at most 360")?;
        Ok(Self::of(Form::Round { inner, outer, angle_deg }))
    }

    /// A rectangle from the origin to `length` ahead, centred on the facing.
    pub fn rect(length: f32, width: f32) -> Result<Self, Error> {
        Self::rect_with_back(length, width, 0.0)
    }

    /// A [`rect`](Self::rect) that also reaches `back` behind the origin.
    pub fn rect_with_back(length: f32, width: f32, back: f32) -> Result<Self, Error> {
        Self::bar(Some(error::size("length", length)?), width, back)
    }

    /// A rectangle from `back` behind the origin to the aim point of [`Pose::toward`](crate::Pose::toward).
    pub fn rect_to_aim(width: f32, back: f32) -> Result<Self, Error> {
        Self::bar(None, width, back)
    }

    /// `width` across at the origin, and `end_width` across at `length` ahead.
    pub fn trapezoid(length: f32, width: f32, end_width: f32) -> Result<Self, Error> {
        let length = error::size("length", length)?;
        let near = error::size("width", width)? / 2.0;
        let far = error::size("end_width", end_width)? / 2.0;
        let corners = vec![[0.0, -near], [length, -far], [length, far], [0.0, near]];
        Ok(Self::of(Form::Polygon(Arc::new([corners]))))
    }

    /// All points within `radius` of the segment from the origin to `length` ahead.
    pub fn capsule(length: f32, radius: f32) -> Result<Self, Error> {
        let length = Some(error::size("length", length)?);
        let rounding = error::size("radius", radius)?;
        Ok(Self::of(Form::Bar { length, width: 0.0, back: 0.0, rounding }))
    }

    /// A [`capsule`](Self::capsule) from the origin to the aim point.
    pub fn capsule_to_aim(radius: f32) -> Result<Self, Error> {
        let rounding = error::size("radius", radius)?;
        Ok(Self::of(Form::Bar { length: None, width: 0.0, back: 0.0, rounding }))
    }

    /// Two bars of `width`, along and across the facing, that reach `length` each way.
    pub fn cross(length: f32, width: f32) -> Result<Self, Error> {
        let bar = Self::rect_with_back(length, width, length)?;
        Self::union([bar.turned_deg(90.0)?, bar])
    }

    /// A polygon, convex or not, in either winding. Repeated and collinear points are harmless.
    ///
    /// # Errors
    /// [`Error::TooFewCorners`], [`Error::RingsCross`] if it crosses itself, and
    /// [`Error::TooMany`] past [`limits::CORNERS`].
    pub fn polygon(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self, Error> {
        Self::polygon_with_holes(points, [[[0.0; 2]; 0]; 0])
    }

    /// A polygon with holes. Its rings may touch at points, but not cross.
    ///
    /// # Errors
    /// Those of [`polygon`](Self::polygon), and [`Error::StrayHole`].
    pub fn polygon_with_holes(
        points: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = impl Into<[f32; 2]>>>,
    ) -> Result<Self, Error> {
        let mut rings = rings::Rings::default();
        rings.add(points.into_iter().map(Into::into))?;
        for hole in holes {
            rings.add(hole.into_iter().map(Into::into))?;
        }
        Ok(Self::of(Form::Polygon(rings.checked()?.into())))
    }

    /// All points of any of the parts. A body in several is hit once.
    ///
    /// # Errors
    /// [`Error::Value`] for no parts, and [`Error::TooMany`] past [`limits::PARTS`] or
    /// [`limits::CORNERS`].
    pub fn union(parts: impl IntoIterator<Item = Self>) -> Result<Self, Error> {
        let mut pieces = Vec::new();
        let mut kernels = Vec::new();
        let mut corners = 0;
        for part in parts {
            pieces.extend_from_slice(part.pieces());
            kernels.extend_from_slice(part.parts());
            corners += part.pieces().iter().map(Piece::corner_count).sum::<usize>();
            error::at_most("parts in a union", pieces.len(), limits::PARTS)?;
            error::at_most("corners in a shape", corners, limits::CORNERS)?;
        }
        error::require(!pieces.is_empty(), "the number of parts", 0, "at least 1")?;
        Ok(Self::assemble(Few::Many(pieces.into()), Few::Many(kernels.into())))
    }

    /// This shape turned about the origin, from +x toward +y.
    ///
    /// # Errors
    /// [`Error::Value`] if the angle is not finite.
    pub fn turned_deg(&self, degrees: f32) -> Result<Self, Error> {
        let degrees = error::finite("turn_deg", degrees)?;
        Ok(Self::from_pieces(self.pieces.map(|piece| piece.turned(degrees.into()))))
    }

    /// This shape moved along the facing, and to the side of +y.
    ///
    /// # Errors
    /// [`Error::Value`] if an offset is NaN or past [`limits::SIZE`], or if offsets add up to
    /// several times that.
    pub fn offset(&self, forward: f32, side: f32) -> Result<Self, Error> {
        let by = [error::offset("offset_forward", forward)?, error::offset("offset_side", side)?];
        let moved = Self::from_pieces(self.pieces.map(|piece| piece.moved(by)));
        let reach = moved.reach();
        error::require(reach <= 4.0 * limits::SIZE, "the shape's reach", reach, "at most 4e8")?;
        Ok(moved)
    }

    /// The farthest that the shape gets from the origin. A rectangle that reaches for an aim
    /// point counts as having no length.
    pub fn reach(&self) -> f32 {
        self.hull.reach
    }

    /// A shape of one piece, with that piece's turn and offset set to the bit.
    #[cfg(feature = "snapshot")]
    pub(crate) fn placed(&self, turn_deg: f64, offset: [f64; 2]) -> Result<Self, Error> {
        error::require(turn_deg.abs() <= 360.0, "turn_deg", turn_deg, "at most a whole turn")?;
        for by in offset {
            error::require(
                by.abs() <= 8.0 * f64::from(limits::SIZE),
                "an offset",
                by,
                "at most 8e8",
            )?;
        }
        Ok(Self::from_pieces(self.pieces.map(|piece| Piece {
            form: piece.form.clone(),
            turn_deg,
            offset,
        })))
    }

    /// A circle whose radius is already validated. Does not allocate.
    pub(crate) fn disc(radius: f32) -> Self {
        Self::of(Form::Round { inner: 0.0, outer: radius, angle_deg: 360.0 })
    }

    fn bar(length: Option<f32>, width: f32, back: f32) -> Result<Self, Error> {
        let (width, back) = (error::size("width", width)?, error::size("back", back)?);
        Ok(Self::of(Form::Bar { length, width, back, rounding: 0.0 }))
    }

    fn of(form: Form) -> Self {
        Self::from_pieces(Few::One(Piece { form, turn_deg: 0.0, offset: [0.0; 2] }))
    }

    fn from_pieces(pieces: Few<Piece>) -> Self {
        let parts = pieces.map(Piece::part);
        Self::assemble(pieces, parts)
    }

    fn assemble(pieces: Few<Piece>, parts: Few<Part>) -> Self {
        let hull = Hull::around(pieces.as_slice());
        let slack = SLACK * hull.reach;
        let plain = match parts.as_slice() {
            [Part { primitive, frame: None }] => match *primitive {
                Primitive::Circle(Circle { radius }) => {
                    Some(AnyKernel::Circle(Circle { radius: radius + slack }))
                }
                Primitive::Sector(sector) if sector.inner == 0.0 => {
                    Some(AnyKernel::Sector(SlackSector { sector, slack }))
                }
                Primitive::Rect { rect, rounding: 0.0, aimed: false } => {
                    Some(AnyKernel::Rect(rect.grown(slack)))
                }
                _ => None,
            },
            _ => None,
        };
        Self { plain, hull, parts, pieces }
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        self.pieces.as_slice()
    }

    #[inline]
    pub(crate) fn parts(&self) -> &[Part] {
        self.parts.as_slice()
    }

    #[inline]
    pub(crate) fn needs_aim(&self) -> bool {
        self.hull.aimed.is_some()
    }

    /// The inner and outer radius, if this is one circle, ring or sector.
    pub(crate) fn radii(&self) -> Option<[f32; 2]> {
        match self.pieces() {
            [Piece { form: Form::Round { inner, outer, .. }, .. }] => Some([*inner, *outer]),
            _ => None,
        }
    }

    /// The radius, if this is one circle.
    pub(crate) fn circle_radius(&self) -> Option<f32> {
        match self.parts() {
            [Part { primitive: Primitive::Circle(circle), .. }] => Some(circle.radius),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn kernel(&self, placement: &Placement) -> AnyKernel<'_> {
        match &self.plain {
            Some(plain) if placement.scale == 1.0 => *plain,
            _ => AnyKernel::Parts(self.parts_kernel(placement)),
        }
    }

    /// The [kind](AnyKernel::kind) of [`kernel`](Self::kernel), without building the kernel.
    #[inline(always)]
    pub(crate) fn kernel_kind(&self, placement: &Placement) -> usize {
        self.plain
            .as_ref()
            .filter(|_| placement.scale == 1.0)
            .map_or(AnyKernel::KINDS - 1, AnyKernel::kind)
    }

    #[inline(always)]
    pub(crate) fn plain_kernel(&self) -> Option<&AnyKernel<'static>> {
        self.plain.as_ref()
    }

    #[inline(always)]
    pub(crate) fn parts_kernel(&self, &Placement { aim, scale, .. }: &Placement) -> Parts<'_> {
        Parts {
            parts: self.parts(),
            aim,
            slack: SLACK * (self.hull.reach + aim),
            shrink: 1.0 / scale,
        }
    }

    #[inline(always)]
    pub(crate) fn reach_at(&self, placement: &Placement) -> f32 {
        (self.hull.reach + placement.aim) * placement.scale
    }

    #[inline(always)]
    pub(crate) fn aabb(&self, placement: &Placement) -> Aabb {
        Aabb {
            origin: placement.position(),
            extents: self.hull.extents(placement) * placement.scale,
        }
    }

    /// The shape's bounds, in its local frame and unscaled.
    #[inline]
    pub(crate) fn envelope(&self, aim: f32) -> Envelope {
        self.hull.envelope(aim)
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Shape").field(&self.pieces()).finish()
    }
}
