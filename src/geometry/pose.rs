//! Where a shape stands, and which way it faces.

use super::plane::{Frame, difference, length, turned, unit_vector};
use crate::{Error, error, limits};

/// A position in the plane, a facing and an elevation.
///
/// Angles run from the first axis toward the second. A pose is checked when a shape is placed
/// at it, so its methods chain without a `?` each.
///
/// ```
/// use hitmask::{Pose, Shape};
///
/// let cone = Shape::sector(5.0, 60.0)?;
/// cone.at(Pose::new([3.0, 4.0]).facing_deg(90.0))?;
/// cone.at(Pose::new([3.0, 4.0]).toward([9.0, 9.0]).elevation(12.0))?;
/// assert!(cone.at(Pose::new([f32::NAN, 4.0])).is_err());
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Pose {
    position: [f32; 2],
    elevation: f32,
    facing: [f32; 2],
    aim: Option<[f32; 2]>,
    aim_elevation: Option<f32>,
    has_elevation: bool,
    has_facing: bool,
    /// The first invalid value given for the facing, which `check` reports.
    fault: Option<(Facing, f32)>,
}

/// Which setter was given an invalid value.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Facing {
    Degrees,
    Radians,
    Direction,
    AimPoint,
}

impl Pose {
    /// At `position`. Unless you say otherwise, it has the elevation of the caster, or else 0, and
    /// faces the [target](crate::Cast::target), or else along the first axis.
    #[inline]
    pub fn new(position: impl Into<[f32; 2]>) -> Self {
        Self {
            position: position.into(),
            elevation: 0.0,
            facing: [1.0, 0.0],
            aim: None,
            aim_elevation: None,
            has_elevation: false,
            has_facing: false,
            fault: None,
        }
    }

    /// Faces an angle in degrees. Multiples of 90° are exact.
    pub fn facing_deg(self, degrees: f32) -> Self {
        if !degrees.is_finite() {
            return self.with_fault(Facing::Degrees, degrees);
        }
        self.facing_unit(unit_vector(degrees.into()))
    }

    /// Faces an angle in radians.
    pub fn facing_rad(self, radians: f32) -> Self {
        if !radians.is_finite() {
            return self.with_fault(Facing::Radians, radians);
        }
        let (sin, cos) = libm::sincos(radians.into());
        self.facing_unit([cos, sin])
    }

    /// Faces along a vector of any length but 0.
    #[inline]
    pub fn facing(self, direction: impl Into<[f32; 2]>) -> Self {
        let direction = direction.into().map(f64::from);
        let length = length(direction);
        if !(length > 0.0 && length.is_finite()) {
            return self.with_fault(Facing::Direction, length as f32);
        }
        self.facing_unit(direction.map(|value| value / length))
    }

    /// Faces an aim point, which [`Shape::rect_to_aim`](crate::Shape::rect_to_aim) also reaches.
    /// A point on the pose's own position gives no direction: an earlier facing serves, or else the
    /// caster's.
    #[inline]
    pub fn toward(mut self, point: impl Into<[f32; 2]>) -> Self {
        let point = point.into();
        if let Some(&bad) = point.iter().find(|&&value| error::coordinate("", value).is_err()) {
            return self.with_fault(Facing::AimPoint, bad);
        }
        let offset = difference(point, self.position);
        let distance = length(offset);
        self.aim = Some(point);
        if distance > 0.0 { self.facing_unit(offset.map(|value| value / distance)) } else { self }
    }

    /// Sets the elevation, which [`Targeting::above`](crate::Targeting::above) and
    /// [`below`](crate::Targeting::below) measure from.
    #[inline]
    pub fn elevation(self, elevation: f32) -> Self {
        Self { elevation, has_elevation: true, ..self }
    }

    /// Sets the elevation of the aim point, which a shot [climbs](crate::SkillBuilder::climbs) to.
    /// By default it is the pose's own.
    #[inline]
    pub fn aim_elevation(self, elevation: f32) -> Self {
        match error::coordinate("", elevation) {
            Ok(_) => Self { aim_elevation: Some(elevation), ..self },
            Err(_) => self.with_fault(Facing::AimPoint, elevation),
        }
    }

    /// The position in the plane.
    pub fn get_position(&self) -> [f32; 2] {
        self.position
    }

    /// The facing, a unit vector.
    pub fn get_facing(&self) -> [f32; 2] {
        self.facing
    }

    /// The elevation that it was given, or else 0.
    pub fn get_elevation(&self) -> f32 {
        self.elevation
    }

    /// The aim point and its elevation, if the pose has one.
    #[inline]
    pub fn get_aim(&self) -> Option<([f32; 2], f32)> {
        Some((self.aim?, self.aim_elevation.unwrap_or(self.elevation)))
    }

    #[inline]
    fn aim_distance(&self) -> Option<f32> {
        self.aim.map(|point| length(difference(point, self.position)) as f32)
    }

    #[inline]
    fn facing_unit(self, unit: [f64; 2]) -> Self {
        Self { facing: unit.map(|value| value as f32), has_facing: true, ..self }
    }

    /// The facing, the aim point and its elevation, each if the caller gave it.
    #[cfg(feature = "snapshot")]
    pub(crate) fn direction(&self) -> (Option<[f32; 2]>, Option<[f32; 2]>, Option<f32>) {
        (self.has_facing.then_some(self.facing), self.aim, self.aim_elevation)
    }

    /// Sets a facing that is already a unit vector, to the bit.
    #[cfg(feature = "snapshot")]
    pub(crate) fn with_exact_facing(self, facing: [f32; 2]) -> Self {
        Self { facing, has_facing: true, ..self }
    }

    /// The elevation, if the caller gave one.
    #[inline]
    pub(crate) fn given_elevation(&self) -> Option<f32> {
        self.has_elevation.then_some(self.elevation)
    }

    #[inline]
    pub(crate) fn has_aim_elevation(&self) -> bool {
        self.aim_elevation.is_some()
    }

    /// The aim point as `[x, y, elevation]`. If a target will supply it later, the pose's own
    /// position is the placeholder.
    #[inline]
    pub(crate) fn aim_in_space(&self, faces_target: bool) -> Option<[f32; 3]> {
        let [x, y] = self.aim.or(faces_target.then_some(self.position))?;
        Some([x, y, self.aim_elevation.unwrap_or(self.elevation)])
    }

    /// Whether the pose has neither a facing nor an aim point.
    #[inline]
    pub(crate) fn has_no_direction(&self) -> bool {
        !self.has_facing && self.aim.is_none()
    }

    /// Whether the pose has no facing, and an aim point on its own position.
    #[inline]
    pub(crate) fn is_aimed_at_itself(&self) -> bool {
        !self.has_facing && self.aim.is_some()
    }

    #[cold]
    fn with_fault(self, facing: Facing, value: f32) -> Self {
        Self { fault: self.fault.or(Some((facing, value))), ..self }
    }

    #[inline(always)]
    pub(crate) fn check(&self, needs_aim: bool) -> Result<Placement, Error> {
        let [x, y] = self.position;
        let [cos, sin] = self.facing;
        let elevation = self.elevation;
        let aim = if needs_aim { self.aim_distance().unwrap_or(f32::NAN) } else { 0.0 };
        let is_in_range = [x, y, elevation].iter().all(|value| value.abs() <= limits::COORDINATE);
        if !(is_in_range && aim <= limits::SIZE && self.fault.is_none()) {
            self.find_error(needs_aim)?;
        }
        Ok(Placement { frame: Frame { x, y, cos, sin }, elevation, aim, scale: 1.0 })
    }

    /// Builds the error for an invalid pose. Out of line, since doing so in `check` would keep a
    /// valid pose out of registers.
    #[cold]
    #[inline(never)]
    fn find_error(self, needs_aim: bool) -> Result<(), Error> {
        error::position(self.position)?;
        error::coordinate("elevation", self.elevation)?;
        if let Some((facing, value)) = self.fault {
            match facing {
                Facing::Degrees => error::finite("facing_deg", value),
                Facing::Radians => error::finite("facing_rad", value),
                Facing::AimPoint => error::coordinate("a coordinate of the aim point", value),
                Facing::Direction => {
                    error::require(false, "the direction's length", value, "finite and above 0")
                }
            }?;
        }
        if needs_aim {
            error::size(
                "the distance to the aim point",
                self.aim_distance().ok_or(Error::NoAimPoint)?,
            )?;
        }
        Ok(())
    }
}

impl<P: Into<[f32; 2]>> From<P> for Pose {
    #[inline]
    fn from(position: P) -> Self {
        Self::new(position)
    }
}

/// A validated pose, with the shape's scale.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub frame: Frame,
    pub elevation: f32,
    /// The distance to the aim point, or 0 if the shape does not reach for one.
    pub aim: f32,
    /// The shape's scale factor; above 0.
    pub scale: f32,
}

impl Placement {
    /// An unscaled placement that faces along +x.
    pub fn plain([x, y]: [f32; 2], elevation: f32) -> Self {
        Self { frame: Frame { x, y, ..Frame::IDENTITY }, elevation, aim: 0.0, scale: 1.0 }
    }

    #[inline]
    pub fn position(&self) -> [f32; 2] {
        self.frame.origin()
    }

    pub fn moved_to(mut self, [x, y]: [f32; 2]) -> Self {
        self.frame.x = x;
        self.frame.y = y;
        self
    }

    pub fn facing(&self) -> [f64; 2] {
        self.frame.facing()
    }

    /// Transforms a local point into the world.
    pub fn in_world(&self, local: [f64; 2]) -> [f32; 2] {
        let [x, y] = turned(local, self.facing());
        [(f64::from(self.frame.x) + x) as f32, (f64::from(self.frame.y) + y) as f32]
    }

    /// Rotates a world vector into the local frame.
    pub fn in_frame(&self, vector: [f64; 2]) -> [f64; 2] {
        turned(vector, [self.frame.cos.into(), (-self.frame.sin).into()])
    }

    /// Sets the scale, and adjusts `aim` so that a shape that reaches its aim point still ends
    /// there.
    pub fn scaled_to(self, scale: f32) -> Self {
        Self { aim: self.aim * self.scale / scale, scale, ..self }
    }
}
