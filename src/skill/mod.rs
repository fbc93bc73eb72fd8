//! What a skill is, its builder, and its files.

mod builder;
mod check;
mod curve;
#[cfg(feature = "serde")]
pub(crate) mod data;
mod definition;
mod options;
mod pace;
mod priorities;
mod set;

use crate::{Error, Pose, Query, Shape, Targeting};
pub use builder::SkillBuilder;
#[cfg(feature = "snapshot")]
pub(crate) use builder::{Kind, Settings};
pub(crate) use curve::{Curve, Waypoint};
pub use definition::Skill;
pub(crate) use definition::{Copies, Definition, Motion, Moving, Needs, Pulses, Route, Then};
pub use options::{Anchor, Follow, Rehit, Trigger};
pub(crate) use pace::{Pace, Ramp};
pub use set::{Meaning, SkillSet};

impl Skill {
    #[inline]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        std::sync::Arc::ptr_eq(&self.0, &other.0)
    }

    /// The shape; a locked skill and a lob have none.
    pub fn shape(&self) -> Option<&Shape> {
        self.0.has_shape.then_some(&self.0.shape)
    }

    /// Its targeting, without its priorities and its filters on values. To give a query all of its
    /// rules, use [`Query::targeting_of`].
    pub fn targeting(&self) -> Targeting {
        self.0.targeting
    }

    /// The [number](SkillBuilder::number) by which events name it.
    pub fn number(&self) -> u32 {
        self.0.number
    }

    /// Where its casts [stand](SkillBuilder::at).
    pub fn anchor(&self) -> Anchor {
        self.0.at
    }

    /// Whether a cast needs a [`target`](crate::Cast::target), for this skill or one that it starts,
    /// as locked and homing ones do.
    pub fn needs_target(&self) -> bool {
        self.0.needs.target
    }

    /// Whether a cast needs a [`caster`](crate::Cast::caster), for this skill or one that it
    /// starts. For a filter on groups alone, [`groups`](crate::Cast::groups) will do as well.
    pub fn needs_caster(&self) -> bool {
        self.0.needs.caster || self.0.needs.groups != 0
    }

    /// Whether a cast needs an [aim point](Pose::toward), for this skill or one that it starts.
    pub fn needs_aim_point(&self) -> bool {
        self.0.needs.aim_point
    }

    /// Whether all that it does is to hit at once, so that a zone can be [asked](crate::Zone::hits).
    pub fn takes_no_time(&self) -> bool {
        !self.0.needs.time
    }

    /// Whether it [takes no time](Self::takes_no_time) and stands at its pose, so that a [`Query`] of its shape and
    /// targeting gives the same bodies as a cast.
    pub fn is_instant(&self) -> bool {
        !(self.0.needs.time || self.0.needs.placing)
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
        Ok(self.0.shape.at(pose)?.targeting_of(self))
    }
}
