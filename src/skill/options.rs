//! The choices that a skill's builder takes.

/// Whether a shape hits a body again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rehit {
    /// Once in the cast's life.
    #[default]
    Never,
    /// For a still shape: again after an exit. Every hit gets exactly one exit: at the first test at which the body
    /// has left, gone or stopped passing a filter, or else when the cast ends. A cap is then the most
    /// bodies inside at one time, and ends nothing.
    Reentry,
    /// At every test, or as often as [`rehit_after`](crate::SkillBuilder::rehit_after) allows. A moving
    /// shape is tested at its launch and after each of its [intervals](crate::SkillBuilder::intervals),
    /// and not in between. Without any, it hits at each new contact.
    Always,
}

/// A place that a skill starts [at](crate::SkillBuilder::at), or goes [to](crate::SkillBuilder::to).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Anchor {
    /// The position of the cast's pose.
    #[default]
    Cast,
    /// The pose's [aim point](crate::Pose::toward).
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

/// When a skill [starts another](crate::SkillBuilder::then).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// At each hit. The body hit is the other's target.
    Hit,
    /// When the cast ends, unless it is cancelled or has not been launched.
    End,
    /// After each of its [intervals](crate::SkillBuilder::intervals), which repeat while it lasts.
    Interval,
    /// At each wall that a flying shape meets, facing as it arrives there.
    Wall,
}
