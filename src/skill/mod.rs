//! What a skill is, its builder, and its files.

mod builder;
mod check;
mod curve;
#[cfg(feature = "serde")]
pub(crate) mod data;
mod definition;
mod pace;

use crate::geometry::sweep::Course;
use crate::geometry::{Frame, Placement};
use crate::{Error, Pose, Query, Shape, Targeting, Whereabouts};
pub use builder::SkillBuilder;
pub(crate) use curve::{Curve, Waypoint};
pub(crate) use definition::{Copies, Definition, Motion, Moving, Needs, Pulses, Route, Then};
pub(crate) use pace::{Pace, Ramp};
use std::sync::Arc;

/// What a cast does: a shape, whom it hits, and how it moves or repeats.
///
/// Start with one of the constructors, which give a [`SkillBuilder`](crate::SkillBuilder). Speeds
/// are in units a second. A clone is cheap, and every cast keeps one, so reloading your skills
/// does not disturb the casts in flight.
///
/// ```
/// use hitmask::{Rehit, Shape, Skill, Targeting};
/// use std::time::Duration;
///
/// let fireball = Skill::straight(Shape::circle(0.5)?, 30.0, 40.0)
///     .windup(Duration::from_millis(400))
///     .targeting(Targeting::new().max_targets(1))
///     .build()?;
/// let poison_pool = Skill::still(Shape::circle(4.0)?)
///     .intervals([Duration::from_secs(1)])
///     .repeats(8)
///     .rehit(Rehit::Always)
///     .build()?;
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Skill(pub(crate) Arc<Definition>);

/// Whether a still shape that is tested several times hits a body again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rehit {
    /// Once in the cast's life.
    #[default]
    Never,
    /// Again after an exit. Every hit gets exactly one exit: at the first test at which the body
    /// has left, gone or stopped passing a filter, or else when the cast ends. A cap is then the most
    /// bodies inside at one time, and ends nothing.
    Reentry,
    /// At every test, or as often as [`rehit_after`](crate::SkillBuilder::rehit_after) allows.
    Always,
}

/// A place that a skill starts [at](SkillBuilder::at), or goes [to](SkillBuilder::to).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Anchor {
    /// The position of the cast's pose.
    #[default]
    Cast,
    /// The pose's [aim point](Pose::toward).
    Aim,
    /// The [caster](crate::Cast::caster).
    Caster,
    /// The [target](crate::Cast::target).
    Target,
}

/// How a shape keeps to the body that it starts at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Follow {
    /// It stays where it was launched.
    #[default]
    Never,
    /// It goes where the body goes.
    Position,
    /// It also faces where the body faces.
    Facing,
}

/// When a skill [starts another](SkillBuilder::then).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// At each hit. The body hit is the other's target.
    Hit,
    /// When the cast ends, unless it is cancelled or has not been launched.
    End,
}

impl Skill {
    /// The shape; a locked skill and a lob have none.
    pub fn shape(&self) -> Option<&Shape> {
        self.0.has_shape.then_some(&self.0.shape)
    }

    /// Whom it hits.
    pub fn targeting(&self) -> Targeting {
        self.0.targeting
    }

    /// The [number](SkillBuilder::number) by which events name it.
    pub fn number(&self) -> u32 {
        self.0.number
    }

    /// Whether a cast needs a [`target`](crate::Cast::target), for this skill or one that it starts,
    /// as locked and homing ones do.
    pub fn needs_target(&self) -> bool {
        self.0.needs.target
    }

    /// The same for a [`caster`](crate::Cast::caster). For a filter on groups alone,
    /// [`groups`](crate::Cast::groups) will do as well.
    pub fn needs_caster(&self) -> bool {
        self.0.needs.caster || self.0.needs.groups != 0
    }

    /// The same for an [aim point](Pose::toward).
    pub fn needs_aim_point(&self) -> bool {
        self.0.needs.aim_point
    }

    /// Whether it takes no time and reports only hits, so that a [`Query`] of its shape and
    /// targeting gives the same bodies as a cast.
    pub fn is_instant(&self) -> bool {
        let Definition { windup, hop_delay, hop_speed, targeting, at, to, copies, then, .. } =
            &*self.0;
        let Some(pulses) = self.0.pulses() else { return false };
        [*windup, *hop_delay, pulses.lasts] == [0; 3]
            && pulses.rehit != Rehit::Reentry
            && pulses.max_per_test >= targeting.max_targets
            && (*hop_speed, *at, *to) == (None, Anchor::Cast, None)
            && (copies.count, copies.first_deg) == (1, 0.0)
            && then.is_empty()
    }

    /// The [outline](Query::outline) of a cast of this skill, as it [stands](crate::Flights::locate).
    /// A front is a ring or an arc of no width, and a skill without a shape has no rings.
    ///
    /// # Errors
    /// That of `Query::outline`.
    pub fn outline(&self, cast: &Whereabouts, tolerance: f32) -> Result<Vec<Vec<[f32; 2]>>, Error> {
        let Whereabouts { position: [x, y], facing: [cos, sin], elevation, scale, .. } = *cast;
        let placement = Placement {
            frame: Frame { x, y, cos, sin },
            elevation,
            aim: cast.aim_distance / scale,
            scale,
        };
        let is_front =
            self.0.moving().is_some_and(|moving| matches!(moving.course, Course::Front(_)));
        let radii =
            cast.radius.map(|radius| [if is_front { radius / scale } else { 0.0 }, radius / scale]);
        self.shape().map_or(Ok(Vec::new()), |shape| shape.outline(&placement, radii, tolerance))
    }

    /// The query of an [instant](Self::is_instant) skill, so that a file of skills also serves
    /// [`hits`](crate::Crowd::hits) and [`batch`](crate::Crowd::batch).
    ///
    /// # Errors
    /// Those of [`Shape::at`], and [`Error::Conflict`] for any other skill.
    #[inline]
    pub fn query(&self, pose: impl Into<Pose>) -> Result<Query<'_>, Error> {
        if !self.is_instant() {
            return Err(Error::Conflict { name: "a query", needs: "an instant skill" });
        }
        Ok(self.0.shape.at(pose)?.targeting(self.0.targeting))
    }
}
