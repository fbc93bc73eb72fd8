//! What a tick reports, and what it asks the caller.

use crate::{CastHandle, Hit, Verdict};
use std::time::Duration;

/// Something that happened to a cast. It does not borrow the crowd or the flights.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// The cast.
    pub cast: CastHandle,
    /// Its [`tag`](crate::Cast::tag).
    pub tag: u64,
    /// When it happened, which is seldom the time of the tick.
    pub time: Duration,
    /// Where the shape's origin was. A locked shot that lands, and a hop, are at their body.
    pub position: [f32; 2],
    /// What happened.
    pub kind: EventKind,
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// A body was hit.
    #[non_exhaustive]
    Hit {
        /// The body.
        body: Hit,
        /// From the cast's position to the body's centre as it now stands.
        distance: f64,
        /// Which jump of a chain this is, from 1; otherwise 0.
        hop: u32,
    },
    /// With [`Rehit::Reentry`](crate::Rehit::Reentry): a body that was hit is inside no more.
    #[non_exhaustive]
    Exit {
        /// The body, which may be gone.
        body: Hit,
        /// As for a hit; of a body that is gone, the distance at its last test.
        distance: f64,
    },
    /// A body named to [`Flights::explain`](crate::Flights::explain) was not hit.
    #[non_exhaustive]
    Miss {
        /// The body.
        body: Hit,
        /// Why not.
        verdict: Verdict,
    },
    /// The cast is over. This is its last event.
    #[non_exhaustive]
    End {
        /// Why. After a chain, it is what started the hops.
        reason: Ending,
    },
}

/// Why a cast ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// It ran its course: its last test, its duration or its range.
    Finished,
    /// It hit as many bodies as its cap allows.
    Capped,
    /// A locked or homing cast hit its target.
    ReachedTarget,
    /// Its target was removed.
    TargetGone,
    /// The body that it was attached to was removed.
    OwnerGone,
    /// The tick's callback answered [`Answer::Stop`].
    Stopped,
    /// [`Flights::cancel`](crate::Flights::cancel) was called.
    Cancelled,
}

/// A hit that is about to happen, as put to the callback of
/// [`Flights::tick_with`](crate::Flights::tick_with).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike {
    /// The cast.
    pub cast: CastHandle,
    /// Its [`tag`](crate::Cast::tag).
    pub tag: u64,
    /// The body.
    pub body: Hit,
    /// When.
    pub time: Duration,
    /// Which jump of a chain this is, from 1; otherwise 0.
    pub hop: u32,
    /// Where the hit comes from: the shape's origin, the last body of a chain, or where a locked
    /// shot was launched.
    pub from: [f32; 2],
    /// The body's centre as it now stands.
    pub to: [f32; 2],
}

/// The caller's say on a [`Strike`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer {
    /// The body is hit.
    Hit,
    /// It is not, and uses up no place. A moving shape does not ask about it again; a later test of
    /// a still shape, or a later hop, does.
    Pass,
    /// It is not, and the cast ends here.
    Stop,
}

/// Where a cast is, as of the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Whereabouts {
    /// The shape's origin. A locked shot is on the line to where its target stood at the launch,
    /// and a chain is at its last body.
    pub position: [f32; 2],
    /// The shape's facing, a unit vector.
    pub facing: [f32; 2],
    /// The radius of a widening circle or an expanding front.
    pub radius: Option<f32>,
    /// Whether the wind-up is over.
    pub is_launched: bool,
}
