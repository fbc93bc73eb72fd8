//! Why a body was hit, or was not.

use std::fmt;

/// Why a body was hit or missed. Of several reasons, the one listed first is given.
///
/// It displays as a few words for a log, such as "outside by 0.25".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It was hit.
    Hit,
    /// It is not in the crowd, or was not at the time that the cast is rewound to.
    Gone,
    /// It is the caster.
    Caster,
    /// It fails a filter on layers, the skill's or the cast's.
    WrongLayer,
    /// A filter on groups needs a caster, and that is missing or was gone too soon.
    NoCaster,
    /// It fails a filter on groups.
    WrongGroup,
    /// It fails a filter on a value.
    WrongValue,
    /// It is the target, which the skill [spares](crate::HitsTarget::Never).
    Target,
    /// It is too far above the cast.
    #[non_exhaustive]
    TooHigh {
        /// By how much.
        by: f32,
    },
    /// It is too far below the cast.
    #[non_exhaustive]
    TooLow {
        /// By how much.
        by: f32,
    },
    /// The caller left it out.
    LeftOut,
    /// A locked or homing cast is after another body.
    NotTheTarget,
    /// The shape does not touch it.
    #[non_exhaustive]
    Outside {
        /// The gap between the shape and the body's edge, or its centre if only that counts. For a
        /// moving shape, the least gap, to within a percent.
        by: f32,
    },
    /// The hit comes from another side of it than the skill's approach.
    #[non_exhaustive]
    WrongSide {
        /// By how many degrees.
        by_deg: f32,
    },
    /// A wall stands between it and where the hit comes from, or has stopped the shot before it.
    #[non_exhaustive]
    Hidden {
        /// The id of the first such wall.
        wall: u64,
    },
    /// This cast has hit it before, and may not again, or not yet.
    AlreadyHit,
    /// The caller's callback let it pass, or stopped the cast before it.
    Spared,
    /// Other bodies took all the places.
    BeyondCap,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, by) = match *self {
            Self::Hit => ("hit", None),
            Self::Gone => ("not in the crowd", None),
            Self::Caster => ("the caster", None),
            Self::WrongLayer => ("wrong layer", None),
            Self::NoCaster => ("no caster to compare groups with", None),
            Self::WrongGroup => ("wrong group", None),
            Self::WrongValue => ("wrong value", None),
            Self::Target => ("the target, which is spared", None),
            Self::TooHigh { by } => ("too high", Some(by)),
            Self::TooLow { by } => ("too low", Some(by)),
            Self::LeftOut => ("left out", None),
            Self::NotTheTarget => ("not the target", None),
            Self::Outside { by } => ("outside", Some(by)),
            Self::WrongSide { by_deg } => ("wrong side", Some(by_deg)),
            Self::Hidden { wall } => return write!(f, "hidden by wall {wall}"),
            Self::AlreadyHit => ("hit already", None),
            Self::Spared => ("spared by the callback", None),
            Self::BeyondCap => ("beyond the cap", None),
        };
        f.write_str(words)?;
        let Some(by) = by else { return Ok(()) };
        // Three significant digits, so that a near miss does not read as 0.
        let decimals = if by > 0.0 { (2.0 - by.log10().floor()).clamp(0.0, 12.0) } else { 0.0 };
        let text = format!("{by:.*}", decimals as usize);
        let text = if text.contains('.') { text.trim_end_matches('0') } else { &text };
        let unit = if matches!(self, Self::WrongSide { .. }) { "°" } else { "" };
        write!(f, " by {}{unit}", text.trim_end_matches('.'))
    }
}
