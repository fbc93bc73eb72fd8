//! The broad phase of a moving shape. A probe is an oriented box around one leg of its path.

use super::LaneFilter;
use crate::Query;
use crate::geometry::sweep::Leg;
use crate::geometry::{Envelope, Frame};

/// The bounds of a moving shape within a tick, and the layers that it can hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    pub frame: Frame,
    pub envelope: Envelope,
    pub filter: LaneFilter,
}

impl Probe {
    #[inline]
    pub fn new(frame: Frame, envelope: Envelope, query: &Query) -> Self {
        Self { frame, envelope, filter: LaneFilter::of(&query.targeting.layers) }
    }

    pub fn of(leg: &Leg, query: &Query) -> Self {
        let (frame, envelope) = leg.envelope();
        Self::new(frame, envelope, query)
    }
}
