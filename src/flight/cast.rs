//! One use of a skill, as the caller describes it.

use crate::query::CastRules;
use crate::{Handle, Layers, Pose, Skill};
use std::fmt;

/// A skill at a pose, and what this one use adds to it. [`Flights::start`](crate::Flights::start)
/// checks it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Cast<'a> {
    pub(super) skill: &'a Skill,
    pub(super) pose: Pose,
    pub(super) rules: CastRules,
    pub(super) max_targets: u32,
    pub(super) except: &'a [Handle],
    pub(super) target: Option<Handle>,
    pub(super) owner: Option<Handle>,
    pub(super) range: Option<f32>,
    pub(super) tag: u64,
}

impl Skill {
    /// A cast of this skill at a [`Pose`], or at a bare position.
    #[inline]
    pub fn at(&self, pose: impl Into<Pose>) -> Cast<'_> {
        Cast {
            skill: self,
            pose: pose.into(),
            rules: CastRules::OPEN,
            max_targets: self.0.targeting.max_targets,
            except: &[],
            target: None,
            owner: None,
            range: None,
            tag: 0,
        }
    }
}

impl<'a> Cast<'a> {
    /// A number of your own, such as the skill's id, that comes back with each of the cast's events.
    #[inline]
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// The body that a locked or homing skill goes for. It does not change the pose's facing.
    #[inline]
    pub fn target(self, target: Handle) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Makes the cast follow a body: see [`Flights::attach`](crate::Flights::attach).
    #[inline]
    pub fn attached_to(self, owner: Handle) -> Self {
        Self { owner: Some(owner), ..self }
    }

    /// A range in place of that of a straight or homing skill.
    #[inline]
    pub fn range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// A cap in place of the skill's.
    #[inline]
    pub fn max_targets(mut self, max_targets: u32) -> Self {
        self.max_targets = max_targets;
        self
    }

    /// As [`Query::any_of`](crate::Query::any_of).
    #[inline]
    pub fn any_of(mut self, layers: Layers) -> Self {
        self.rules.layers.any_of = Some(layers);
        self
    }

    /// As [`Query::all_of`](crate::Query::all_of).
    #[inline]
    pub fn all_of(mut self, layers: Layers) -> Self {
        self.rules.layers.all_of = self.rules.layers.all_of.union(layers);
        self
    }

    /// As [`Query::none_of`](crate::Query::none_of).
    #[inline]
    pub fn none_of(mut self, layers: Layers) -> Self {
        self.rules.layers.none_of = self.rules.layers.none_of.union(layers);
        self
    }

    /// As [`Query::caster`](crate::Query::caster).
    #[inline]
    pub fn caster(mut self, caster: Handle) -> Self {
        self.rules.caster = Some(caster);
        self
    }

    /// Leaves these bodies out for the cast's whole life, in place of any earlier list.
    #[inline]
    pub fn except(self, bodies: &'a [Handle]) -> Self {
        Self { except: bodies, ..self }
    }

    /// As [`Query::seed`](crate::Query::seed).
    #[inline]
    pub fn seed(mut self, seed: u64) -> Self {
        self.rules.seed = seed;
        self
    }
}

/// A cast in [`Flights`](crate::Flights). Once the cast has ended, its handle refers to none.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct CastHandle(pub(crate) Handle);

impl CastHandle {
    /// The handle as a number that is never 0, for a script or another language.
    pub fn to_bits(self) -> u64 {
        self.0.to_bits()
    }

    /// The inverse of [`to_bits`](Self::to_bits), or `None` for a number that no handle has.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Handle::from_bits(bits).map(Self)
    }
}

impl fmt::Debug for CastHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cast{:?}", self.0)
    }
}
