//! What a skill is, its builder, and its files.

mod builder;
mod curve;
#[cfg(feature = "serde")]
pub(crate) mod data;

use crate::geometry::sweep::Course;
use crate::time::Nanos;
use crate::{Shape, Targeting};
pub use builder::SkillBuilder;
pub(crate) use curve::{Curve, Waypoint};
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

#[derive(Debug)]
pub(crate) struct Definition {
    /// A point, for a locked skill.
    pub shape: Shape,
    pub targeting: Targeting,
    pub windup: Nanos,
    pub hop_delay: Nanos,
    pub motion: Motion,
}

#[derive(Debug)]
pub(crate) enum Motion {
    Still(Pulses),
    Locked { speed: f32 },
    Moving { speed: f32, lasts: Nanos, course: Course, route: Route },
}

#[derive(Debug)]
pub(crate) enum Route {
    Straight { range: f32 },
    InPlace,
    Curve(Curve),
    Homing { range: f32, hits_path: bool },
}

/// When a still shape is tested after its launch, and whom it hits again.
#[derive(Debug)]
pub(crate) struct Pulses {
    /// Empty for a test at every tick.
    pub intervals: Vec<Nanos>,
    /// The sum of the intervals.
    pub period: Nanos,
    /// From the launch to the end; `Nanos::MAX` until cancelled.
    pub lasts: Nanos,
    pub rehit: Rehit,
    pub rehit_after: Nanos,
    pub max_per_test: u32,
}

/// Whether a still shape that is tested several times hits a body again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rehit {
    /// Once in the cast's life.
    #[default]
    Never,
    /// Again after an exit. Every hit gets exactly one exit: at the first test at which the body
    /// has left, gone or stopped passing a filter, or else when the cast ends.
    Reentry,
    /// At every test, or as often as [`rehit_after`](crate::SkillBuilder::rehit_after) allows.
    Always,
}

impl Skill {
    /// The shape; a locked skill has none.
    pub fn shape(&self) -> Option<&Shape> {
        (!matches!(self.0.motion, Motion::Locked { .. })).then_some(&self.0.shape)
    }

    /// Whom it hits.
    pub fn targeting(&self) -> Targeting {
        self.0.targeting
    }

    /// Whether a cast needs a [`target`](crate::Cast::target), as locked and homing ones do.
    pub fn needs_target(&self) -> bool {
        matches!(
            self.0.motion,
            Motion::Locked { .. } | Motion::Moving { route: Route::Homing { .. }, .. }
        )
    }

    /// Whether it takes no time and reports only hits, so that a [`Query`](crate::Query) of its
    /// shape and targeting gives the same bodies as a cast.
    pub fn is_instant(&self) -> bool {
        let Definition { windup, hop_delay, targeting, motion, .. } = &*self.0;
        let Motion::Still(pulses) = motion else { return false };
        [*windup, *hop_delay, pulses.lasts] == [0; 3]
            && pulses.rehit != Rehit::Reentry
            && pulses.max_per_test >= targeting.max_targets
    }
}

impl Definition {
    #[inline]
    pub fn route(&self) -> &Route {
        match &self.motion {
            Motion::Moving { route, .. } => route,
            _ => &Route::InPlace,
        }
    }

    #[inline]
    pub fn rehit(&self) -> Rehit {
        match &self.motion {
            Motion::Still(pulses) => pulses.rehit,
            _ => Rehit::Never,
        }
    }
}
