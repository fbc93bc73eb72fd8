//! One use of a skill.

use crate::check::{self, given, nonzero_or_given};
use crate::codes::{Given, Status};
use crate::error::{Error, Result};
use crate::handles::optional_body;
use bytemuck::{Pod, Zeroable};
use hitmask::{Anchor, Crowd, Pose, Skill};
use std::time::Duration;

/// One use of a skill, to query or to start. Zero it, and set what you need.
///
/// The cast faces its aim point, unless that is its own position; else its direction; else
/// `facing_deg`. With none of these, it is aimed at its target. An aim point on its own position,
/// with nothing else, gives it the caster's facing. 160 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Cast {
    /// The skill's number.
    pub skill: u32,
    /// `HitmaskGiven`: ANY_OF, MAX_TARGETS, DIRECTION, AIM, AIM_ELEVATION, RANGE; and for a 0 that
    /// is meant, POSITION, ELEVATION, FACING_DEG, SEED, TIME_NS, SEEN_AT_NS, SCALE, SPEED.
    pub given: u32,
    /// The shape's origin, along the plane's first axis. A cast with a caster needs a position,
    /// unless it is attached or its skill stands at the caster.
    pub x: f32,
    /// The shape's origin, along the second axis.
    pub y: f32,
    /// What the skill's `above` and `below` count from; by default the caster's.
    pub elevation: f32,
    /// From the first axis toward the second.
    pub facing_deg: f32,
    /// If given, a vector of any length but 0 to face along.
    pub direction_x: f32,
    /// The y that goes with `direction_x`.
    pub direction_y: f32,
    /// The caster's handle, or 0. The caster is not hit, and its groups are those that filters
    /// compare with.
    pub caster: u64,
    /// If given, only bodies with at least one of these layers. The skill's own filters hold too.
    pub any_of: u64,
    /// Only bodies with all of these layers.
    pub all_of: u64,
    /// Only bodies with none of these layers.
    pub none_of: u64,
    /// If given, the aim point.
    pub aim_x: f32,
    /// The y that goes with `aim_x`.
    pub aim_y: f32,
    /// If given, the aim point's elevation; by default the cast's.
    pub aim_elevation: f32,
    /// A factor for the shape's size; by default 1. A 0 with its flag is refused.
    pub scale: f32,
    /// If given, a cap in place of the skill's.
    pub max_targets: u32,
    /// The index of the cast's first extra in the call's `extras`.
    pub first_extra: u32,
    /// How many extras the cast has.
    pub extra_count: u32,
    /// If given, a range in place of a straight or homing skill's.
    pub range: f32,
    /// What a random order hashes the ids with; by default it differs from cast to cast.
    pub seed: u64,
    /// The player's lag: bodies are judged as they were this long ago, as far as the history goes.
    /// The zone must keep a history.
    pub rewind_ns: u64,
    /// When the cast starts: by default at the last tick, or at 0 before the first. The time may
    /// lie before or after the last tick. A query ignores this.
    pub time_ns: u64,
    /// A number of yours that comes back with its events. A query ignores this.
    pub tag: u64,
    /// The handle of the cast's target, or 0. A query uses it for its aim and `hits_target`.
    pub target: u64,
    /// The handle of a body that the cast follows, or 0. A query refuses this.
    pub attached_to: u64,
    /// A speed in place of the skill's. A 0 with its flag is refused.
    pub speed: f32,
    /// Must be 0.
    pub reserved: u32,
    /// In place of `rewind_ns`: the time that the player saw, by the clock of the ticks.
    pub seen_at_ns: u64,
}

/// An entry of a cast's lists, such as a body to leave out. Casts may share extras. 16 bytes.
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

/// The optional fields of a cast, checked against its `given` flags.
pub(crate) struct CastOptions {
    pub pose: Pose,
    pub any_of: Option<u64>,
    pub max_targets: Option<u32>,
    pub range: Option<f32>,
    pub scale: Option<f32>,
    pub speed: Option<f32>,
    pub seed: Option<u64>,
    pub rewind: Option<Rewind>,
}

/// How far a cast is rewound.
#[derive(Clone, Copy)]
pub(crate) enum Rewind {
    Lag(Duration),
    SeenAt(Duration),
}

impl Cast {
    #[inline(always)]
    pub(crate) fn options(&self, crowd: &Crowd, skill: &Skill) -> Result<CastOptions> {
        use Given::*;
        let flags = self.given;
        let fields = [
            AnyOf,
            MaxTargets,
            Direction,
            Aim,
            AimElevation,
            Range,
            Elevation,
            FacingDeg,
            Seed,
            TimeNs,
            SeenAtNs,
            Scale,
            Speed,
            Position,
        ];
        check::given_flags(flags, &fields)?;
        check::reserved(&[self.reserved])?;

        let mut pose = Pose::new(match nonzero_or_given(flags, Position, [self.x, self.y]) {
            Some(position) => position,
            None => self.default_position(crowd, skill)?,
        });
        if let Some(elevation) = nonzero_or_given(flags, Elevation, self.elevation) {
            pose = pose.elevation(elevation);
        }
        match self.given_facing_deg() {
            // An angle costs a sine and a cosine.
            Some(0.0) => pose = pose.facing([1.0, 0.0]),
            Some(degrees) => pose = pose.facing_deg(degrees),
            None => {}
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
        Ok(CastOptions {
            pose,
            any_of: given(flags, AnyOf, "any_of", self.any_of)?,
            max_targets: given(flags, MaxTargets, "max_targets", self.max_targets)?,
            range: given(flags, Range, "range", self.range)?,
            scale: nonzero_or_given(flags, Scale, self.scale),
            speed: nonzero_or_given(flags, Speed, self.speed),
            seed: nonzero_or_given(flags, Seed, self.seed),
            rewind: self.rewind()?,
        })
    }

    /// A cast that stands on a body is aimed from there. Any other with a caster may mean the
    /// caster's position or the world's origin, and a row of zeros cannot say which.
    #[inline(never)]
    fn default_position(&self, crowd: &Crowd, skill: &Skill) -> Result<[f32; 2]> {
        let position_of = |field, body| -> Result<_> {
            Ok(optional_body(crowd, field, body)?
                .and_then(|it| crowd.get(it))
                .map(|it| it.position))
        };
        let caster = position_of("the caster", self.caster)?.unwrap_or_default();
        match position_of("attached_to", self.attached_to)? {
            Some(carrier) => Ok(carrier),
            None if skill.anchor() == Anchor::Caster || caster == [0.0; 2] => Ok(caster),
            None => Err(Error::new(
                Status::NoPosition,
                "the cast has a caster but no position: give one, or let the skill stand \
                 `at = \"caster\"`. In a row of C, (0, 0) needs HITMASK_GIVEN_POSITION",
            )),
        }
    }

    #[inline(always)]
    pub(crate) fn given_time_ns(&self) -> Option<u64> {
        nonzero_or_given(self.given, Given::TimeNs, self.time_ns)
    }

    /// Whether the cast has an angle or a direction, as opposed to an aim point.
    #[inline(always)]
    pub(crate) fn has_facing(&self) -> bool {
        self.given_facing_deg().is_some() || self.given & Given::Direction as u32 != 0
    }

    #[inline(always)]
    pub(crate) fn is_aimed_at_target(&self) -> bool {
        self.target != 0 && !self.has_facing() && self.given & Given::Aim as u32 == 0
    }

    #[inline(always)]
    fn given_facing_deg(&self) -> Option<f32> {
        nonzero_or_given(self.given, Given::FacingDeg, self.facing_deg)
    }

    #[inline(always)]
    fn rewind(&self) -> Result<Option<Rewind>> {
        match (self.rewind_ns, nonzero_or_given(self.given, Given::SeenAtNs, self.seen_at_ns)) {
            (0, None) => Ok(None),
            (lag, None) => Ok(Some(Rewind::Lag(Duration::from_nanos(lag)))),
            (0, Some(time)) => Ok(Some(Rewind::SeenAt(Duration::from_nanos(time)))),
            _ => {
                Err(Error::new(Status::Conflict, "give a lag or the time that was seen, not both"))
            }
        }
    }
}
