//! What a tick reports, and what it asks the caller.

use crate::{CastHandle, Handle, Hit, Verdict};
use std::fmt;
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
    /// The handle that [`start`](crate::Flights::start) gave. It differs from `cast` for further
    /// copies, and for skills that others have started.
    pub root: CastHandle,
    /// The [number](crate::SkillBuilder::number) of the cast's skill.
    pub skill: u32,
    /// Its [caster](crate::Cast::caster), who may be gone.
    pub caster: Option<Handle>,
    /// Which [copy](crate::SkillBuilder::copies) it is, from 0.
    pub copy: u32,
    pub(crate) caster_id: u64,
    /// The rewind in nanoseconds. The top bit says whether `caster_id` is known.
    pub(crate) rewind: u64,
}

impl Event {
    pub(crate) const HAS_CASTER_ID: u64 = 1 << 63;

    #[inline(always)]
    pub(crate) fn of_kind(self, kind: EventKind) -> Self {
        Self { kind, ..self }
    }

    /// How far the cast was really [rewound](crate::Cast::rewind), which may be less than was asked.
    pub fn rewind(&self) -> Duration {
        Duration::from_nanos(self.rewind & !Self::HAS_CASTER_ID)
    }

    /// The id of its caster, who may be gone; `None` without one, or if that was gone long before.
    #[inline]
    pub fn caster_id(&self) -> Option<u64> {
        (self.rewind & Self::HAS_CASTER_ID != 0).then_some(self.caster_id)
    }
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
        /// The body's centre at the contact.
        at: [f32; 2],
        /// Where the hit comes from: see [`Strike::from`]. A knock-back goes from there through `at`.
        from: [f32; 2],
    },
    /// With [`Rehit::Reentry`](crate::Rehit::Reentry): a body that was hit is inside no more.
    #[non_exhaustive]
    Exit {
        /// The body, which may be gone.
        body: Hit,
        /// As for a hit; of a body that is gone, the distance at its last test.
        distance: f64,
        /// The body's centre, unless it is gone.
        at: Option<[f32; 2]>,
        /// Why.
        reason: ExitReason,
    },
    /// A body named to [`Flights::explain`](crate::Flights::explain) was not hit.
    #[non_exhaustive]
    Miss {
        /// The body.
        body: Hit,
        /// Why not.
        verdict: Verdict,
        /// Where its centre was judged.
        at: [f32; 2],
    },
    /// The cast is over. This is its last event.
    #[non_exhaustive]
    End {
        /// Why. After a chain, it is what started the hops.
        reason: Ending,
    },
    /// A shot has met a wall, and ends or bounces; or a cast would have been placed behind one. The
    /// event's position is just before the wall, strictly on the near side.
    #[non_exhaustive]
    Wall {
        /// The wall's id: the lowest of those met at that point.
        wall: u64,
        /// From the cast's position to that point.
        distance: f64,
    },
}

/// Why a body is no longer inside an area. Of several reasons, the one listed first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExitReason {
    /// It was removed from the crowd.
    Gone,
    /// [`Flights::put_out`](crate::Flights::put_out) was called.
    PutOut,
    /// The cast has ended.
    Ended,
    /// It is outside the shape, by more than any [margin](crate::SkillBuilder::exit_margin).
    Left,
    /// It fails a filter, or a wall hides it.
    Filtered,
}

impl fmt::Display for ExitReason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Gone => "it is gone",
            Self::PutOut => "it was put out",
            Self::Ended => "the cast ended",
            Self::Left => "it left",
            Self::Filtered => "it failed a filter",
        })
    }
}

/// An area that [holds a body](crate::Flights::areas_holding).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Holder {
    /// The cast.
    pub cast: CastHandle,
    /// Its [`tag`](crate::Cast::tag).
    pub tag: u64,
    /// As [`Event::skill`].
    pub skill: u32,
    /// As [`Event::caster`].
    pub caster: Option<Handle>,
    /// As [`Event::caster_id`].
    pub caster_id: Option<u64>,
}

/// Why a cast ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// It ran its course: its last test, its duration or its range, or to a target that it may not
    /// hit.
    Finished,
    /// It hit as many bodies as its cap allows.
    Capped,
    /// A locked or homing cast hit its target.
    ReachedTarget,
    /// Its target was removed.
    TargetGone,
    /// Its caster, or the body that it was attached to, was removed while it needed that.
    OwnerGone,
    /// The tick's callback answered [`Answer::Stop`] or [`Answer::HitAndStop`].
    Stopped,
    /// [`Flights::cancel`](crate::Flights::cancel) was called.
    Cancelled,
    /// It met a wall.
    Wall,
    /// The skills that its [family](Event::root) has started have passed [`limits::FAMILY`](crate::limits::FAMILY),
    /// [`limits::STARTED_EVENTS`](crate::limits::STARTED_EVENTS) or [`limits::CASTS`](crate::limits::CASTS).
    /// That ends them all, and no other cast.
    Limit,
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
    /// Where the hit comes from: the shape's origin at the contact, the last body of a chain, or where a locked
    /// shot was launched.
    pub from: [f32; 2],
    /// The body's centre at the contact.
    pub at: [f32; 2],
    /// As [`Event::root`].
    pub root: CastHandle,
    /// As [`Event::skill`].
    pub skill: u32,
    /// As [`Event::caster`].
    pub caster: Option<Handle>,
    /// As [`Event::caster_id`].
    pub caster_id: Option<u64>,
    /// As [`Event::copy`].
    pub copy: u32,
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
    /// The body is hit, and the cast ends here, as an arrow does in a tower shield.
    HitAndStop,
}

/// Which cast this is and where, as of the last tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Whereabouts {
    /// The shape's origin. A locked shot is on the line to where its target stood at the launch,
    /// and a chain is at its last body.
    pub position: [f32; 2],
    /// The shape's facing, a unit vector.
    pub facing: [f32; 2],
    /// The radius of a widening circle or of a front.
    pub radius: Option<f32>,
    /// Whether the wind-up is over.
    pub is_launched: bool,
    /// The shape's elevation.
    pub elevation: f32,
    /// What the shape's size is multiplied by.
    pub scale: f32,
    /// How long a shape is that reaches for an aim point; otherwise 0.
    pub aim_distance: f32,
    /// When the wind-up ends.
    pub launch: Duration,
    /// The cast.
    pub cast: CastHandle,
    /// As [`Event::root`].
    pub root: CastHandle,
    /// Its [`tag`](crate::Cast::tag).
    pub tag: u64,
    /// As [`Event::skill`].
    pub skill: u32,
    /// As [`Event::caster`].
    pub caster: Option<Handle>,
    /// Its [target](crate::Cast::target), who may be gone.
    pub target: Option<Handle>,
    /// As [`Event::copy`].
    pub copy: u32,
}
