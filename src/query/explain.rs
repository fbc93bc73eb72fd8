//! Why a body was hit, or was not.

use super::Query;
use crate::{Crowd, Handle, Hits, reference};
use std::fmt;

/// Why a body was hit or missed. Of several reasons, the one listed first is given.
///
/// It displays as a few words for a log, such as "outside by 0.25".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It was hit.
    Hit,
    /// It is not in the crowd.
    Gone,
    /// It is the caster.
    Caster,
    /// It fails a filter on layers, the skill's or the cast's.
    WrongLayer,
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
            Self::TooHigh { by } => ("too high", Some(by)),
            Self::TooLow { by } => ("too low", Some(by)),
            Self::LeftOut => ("left out", None),
            Self::NotTheTarget => ("not the target", None),
            Self::Outside { by } => ("outside", Some(by)),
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
        write!(f, " by {}", text.trim_end_matches('.'))
    }
}

impl Crowd {
    /// Why [`hits`](Self::hits) has this body or not. It is meant for logs and tools, and may
    /// allocate. For a cast in flight, see [`Flights::explain`](crate::Flights::explain).
    ///
    /// ```
    /// # use hitmask::{Body, Crowd, Shape};
    /// let mut crowd = Crowd::new();
    /// let wolf = crowd.insert(Body::new(1, [6.0, 0.0]).radius(0.75))?;
    /// let verdict = crowd.explain(&Shape::circle(5.0)?.at([0.0, 0.0])?, wolf);
    /// assert_eq!(verdict.to_string(), "outside by 0.25");
    /// # Ok::<(), hitmask::Error>(())
    /// ```
    pub fn explain(&self, query: &Query, body: Handle) -> Verdict {
        let Ok(slot) = self.bodies.slot(body) else { return Verdict::Gone };
        if let Some(objection) =
            query.rules.objection(&self.bodies, slot, query.placement.elevation)
        {
            return objection;
        }
        if query.except.contains(&body) {
            return Verdict::LeftOut;
        }
        let outside = self.outside(query, slot);
        if !query.rules.targeting.selects() {
            return outside.unwrap_or(Verdict::Hit);
        }
        if self.hits(query, &mut Hits::new()).iter().any(|hit| hit.handle == body) {
            return Verdict::Hit;
        }
        outside.unwrap_or(Verdict::BeyondCap)
    }

    /// How far the shape misses a body, if it does.
    pub(crate) fn outside(&self, query: &Query, slot: usize) -> Option<Verdict> {
        (!self.touches(query, slot)).then(|| {
            let radius = self.bodies.radii[slot] * query.rules.radius_share();
            let gap =
                reference::gap(query.shape, &query.placement, self.bodies.positions[slot], radius);
            Verdict::Outside { by: gap.max(0.0) as f32 }
        })
    }
}
