//! One use of a skill.

use super::given;
use crate::codes::Given;
use crate::error::{self, Result};
use bytemuck::{Pod, Zeroable};
use hitmask::Pose;

/// One use of a skill, to query or to start. Zero it, and set what you need.
///
/// It faces its aim point, unless that is its own position; else its direction; else `facing_deg`.
/// 160 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Cast {
    /// The skill's number.
    pub skill: u32,
    /// `HitmaskGiven`: ANY_OF, MAX_TARGETS, DIRECTION, AIM, AIM_ELEVATION, RANGE.
    pub given: u32,
    /// The shape's origin, along the plane's first axis.
    pub x: f32,
    /// And along the second.
    pub y: f32,
    /// What the skill's `above` and `below` count from.
    pub elevation: f32,
    /// From the first axis toward the second.
    pub facing_deg: f32,
    /// If given, a vector of any length but 0 to face along.
    pub direction_x: f32,
    /// Its other half.
    pub direction_y: f32,
    /// The caster's handle, or 0. It is not hit, and its groups are those that filters compare with.
    pub caster: u64,
    /// If given, only bodies with at least one of these layers. The skill's own filters hold too.
    pub any_of: u64,
    /// Only bodies with all of these layers.
    pub all_of: u64,
    /// Only bodies with none of these layers.
    pub none_of: u64,
    /// If given, the aim point.
    pub aim_x: f32,
    /// Its other half.
    pub aim_y: f32,
    /// If given, its elevation; otherwise that is the cast's.
    pub aim_elevation: f32,
    /// Unless 0, it multiplies the shape's size.
    pub scale: f32,
    /// If given, a cap in place of the skill's.
    pub max_targets: u32,
    /// Where its extras start among those of the call.
    pub first_extra: u32,
    /// How many it has.
    pub extra_count: u32,
    /// If given, a range in place of a straight or homing skill's.
    pub range: f32,
    /// What a random order hashes the ids with.
    pub seed: u64,
    /// The player's lag: bodies are judged as they were so long ago, as far as the history goes.
    pub rewind_ns: u64,
    /// When it starts, which may lie ahead of the last tick or behind it. A query ignores this.
    pub time_ns: u64,
    /// A number of yours that comes back with its events. A query ignores this.
    pub tag: u64,
    /// The handle of the body that it goes for, or 0. It does not change the facing. A query
    /// ignores this.
    pub target: u64,
    /// The handle of a body that it follows, or 0. A query refuses this.
    pub attached_to: u64,
    /// Unless 0, a speed in place of the skill's.
    pub speed: f32,
    /// 0.
    pub reserved: [u32; 3],
}

/// What a cast may have any number of. Casts may share theirs. 16 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Extra {
    /// A `HitmaskExtraKind`.
    pub kind: u32,
    /// As the kind says, or else 0.
    pub index: u32,
    /// As the kind says.
    pub value: u64,
}

/// The optional fields of a cast, once they agree with its flags.
pub(crate) struct Options {
    pub pose: Pose,
    pub any_of: Option<u64>,
    pub max_targets: Option<u32>,
    pub range: Option<f32>,
}

impl Cast {
    #[inline(always)]
    pub(crate) fn options(&self) -> Result<Options> {
        use Given::{Aim, AimElevation, AnyOf, Direction, MaxTargets, Range};
        let flags = self.given;
        super::only(flags, &[AnyOf, MaxTargets, Direction, Aim, AimElevation, Range])?;
        error::reserved(&self.reserved)?;

        let mut pose = Pose::new([self.x, self.y]).elevation(self.elevation);
        // The angle costs a sine and a cosine.
        if self.facing_deg != 0.0 {
            pose = pose.facing_deg(self.facing_deg);
        }
        let direction = [self.direction_x, self.direction_y];
        if let Some(direction) = given(flags, Direction, "direction", direction)? {
            pose = pose.facing(direction);
        }
        if let Some(aim) = given(flags, Aim, "aim", [self.aim_x, self.aim_y])? {
            pose = pose.toward(aim);
        }
        if let Some(height) = given(flags, AimElevation, "aim_elevation", self.aim_elevation)? {
            pose = pose.aim_elevation(height);
        }
        Ok(Options {
            pose,
            any_of: given(flags, AnyOf, "any_of", self.any_of)?,
            max_targets: given(flags, MaxTargets, "max_targets", self.max_targets)?,
            range: given(flags, Range, "range", self.range)?,
        })
    }
}
