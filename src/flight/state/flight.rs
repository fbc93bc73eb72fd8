//! All that is known of one cast.

use super::{Records, SharedSet};

use crate::flight::motion::Path;
use crate::geometry::plane::unit_vector;
use crate::geometry::{Frame, Placement};
use crate::groups::Kinds;
use crate::query::CastFilters;
use crate::skill::Definition;
use crate::time::{self, Nanos};
use crate::walls::Corridor;
use crate::{CastHandle, Ending, Groups, Handle, Query, Skill};
use std::ops::{Deref, DerefMut};

/// Orders the events of one time. It counts within one `Flights`, so it is the same in every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Precedence {
    /// The serial number of the cast that the caller has started.
    pub root: u64,
    /// The generation, above the cast's own serial number.
    pub within: u64,
}

impl Precedence {
    pub const LAST: Self = Self { root: u64::MAX, within: u64::MAX };
    const GENERATION_SHIFT: u32 = 56;

    #[inline]
    pub fn new(root: u64, generation: u32, serial: u64) -> Self {
        Self { root, within: u64::from(generation) << Self::GENERATION_SHIFT | serial }
    }

    #[cfg(feature = "snapshot")]
    pub fn serial(self) -> u64 {
        self.within % (1 << Self::GENERATION_SHIFT)
    }

    /// 0 for a cast that no other has started.
    #[inline]
    pub fn generation(self) -> u32 {
        (self.within >> Self::GENERATION_SHIFT) as u32
    }
}

/// What a cast was started with. Its copies have the same.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub tag: u64,
    pub filters: CastFilters,
    /// Known from its first tick on.
    pub caster_id: Option<u64>,
    pub target: Option<Handle>,
    /// The bodies that the caller has left out.
    pub left_out: SharedSet,
    /// The kinds of group that the caller has given, and that so are not the caster's.
    pub given: Kinds,
    /// What it has yet to take from the crowd, once its own time has come.
    pub unresolved: Unresolved,
    /// Whether its aim point is a body, or was given an elevation.
    pub is_aimed_in_space: bool,
    /// How far it is rewound: as asked until its tick comes, and then really.
    pub rewind: Nanos,
    /// What it does before this time, it does in the past.
    pub rewound_until: Nanos,
    /// The pose, before the skill's `at` and a copy's step and turn.
    pub base_frame: Frame,
    pub base_elevation: f32,
    /// The default height of the eye there.
    pub base_eye_height: f32,
    /// The aim point and its elevation.
    pub aim: Option<[f32; 3]>,
    pub range: f32,
    pub speed: f32,
    pub scale: f32,
}

/// What a caller has left open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Unresolved {
    /// Whether its time has yet to come. The rest count only until then.
    pub is_waiting: bool,
    pub elevation: bool,
    pub aim_elevation: bool,
    /// Its target is to be its aim point.
    pub aim: bool,
    /// It is to face its aim point, or if that is its own position, as its caster does.
    pub facing: bool,
}

/// What only a shot reads comes last, so that an area need not fetch it.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Flight {
    pub handle: CastHandle,
    /// The cast that the caller has started.
    pub root: CastHandle,
    pub precedence: Precedence,
    pub phase: Phase,
    pub placement: Placement,
    /// The height of its eye, unless its skill gives one.
    pub eye: f32,
    /// What is left of its cap.
    pub hits_left: u32,
    /// The bodies that it has hit or spared.
    pub records: Records,

    /// Which of its fellow copies has hit each body, if they share their hits.
    pub claims: SharedSet,
    pub copy: u32,
    pub is_launched: bool,
    /// Whether the caller has chosen its anchor, and not the skill.
    pub is_attached: bool,
    /// The body that it stands at, for as long as it keeps to one.
    pub anchor: Option<Handle>,
    /// The bodies whose misses are explained.
    pub explained: Vec<Handle>,
    pub request: Request,
    pub launch: Nanos,
    /// The time of its entry in a timetable; others there are out of date.
    pub due: Option<Nanos>,

    /// What its hits have multiplied its size by, and how many it has made since its last test.
    pub grown: f32,
    pub swept_hits: u32,
    /// How many skills it has started.
    pub started: u32,
    /// Where the target of a shot that flies on was last seen during its wind-up.
    pub last_seen: Option<[f32; 3]>,
    pub path: Path,
    pub corridor: Corridor,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Phase {
    /// A still shape, due for a test. `interval` is the number of the one that follows it.
    Testing {
        interval: u32,
    },
    /// A still shape whose tests are over, but not its duration.
    Expiring,
    /// A locked shot or a moving shape before its launch.
    WindingUp,
    /// A locked shot on its way to where the target stood.
    Landing {
        to: [f32; 2],
    },
    Flying,
    /// A chain, due to choose its next body.
    Hopping(Hop),
    /// A hop on its way to a body, which stood at `toward` when it was chosen at `since`.
    Leaping {
        hop: Hop,
        to: Handle,
        toward: [f32; 2],
        since: Nanos,
    },
    /// Only the last events are left to report.
    Closing {
        at: [f32; 2],
        reason: Ending,
    },
    Ended,
}

/// The next jump of a chain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hop {
    /// The last body, and where it was last seen.
    pub from: Handle,
    pub at: [f32; 2],
    pub elevation: f32,
    pub height: f32,
    pub number: u32,
    /// What started the hops.
    pub reason: Ending,
}

impl Flight {
    #[inline(always)]
    pub fn slot(&self) -> usize {
        self.handle.0.slot()
    }
    /// Where the cast is at a time that it has been worked off to.
    #[inline]
    pub fn position(&self, skill: &Definition, time: Nanos) -> [f32; 2] {
        let on_the_way = |from: [f32; 2], to: [f32; 2], since: Nanos| {
            let fraction = time::fraction([since, self.due.unwrap_or(time).max(since + 1)], time);
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * fraction)
        };
        match (self.phase, skill.moving()) {
            (Phase::Flying, Some(moving)) => self.placement.in_world(self.path.point(moving, time)),
            (Phase::Hopping(Hop { at, .. }) | Phase::Closing { at, .. }, _) => at,
            (Phase::Landing { to }, _) => on_the_way(self.placement.position(), to, self.launch),
            (Phase::Leaping { hop, toward, since, .. }, _) => on_the_way(hop.at, toward, since),
            _ => self.placement.position(),
        }
    }

    #[inline(always)]
    pub fn eye_height(&self, skill: &Definition) -> f32 {
        skill.targeting.get_eye_height().unwrap_or(self.eye)
    }

    /// Its shape where it stands, and its filters.
    #[inline(always)]
    pub fn query<'a>(&self, skill: &'a Definition, groups: &'a Groups) -> Query<'a> {
        let CastFilters { ref layers, caster, seed } = self.request.filters;
        let mut query = Query::new(&skill.shape, self.placement, skill.targeting);
        query.targeting.layers = skill.targeting.layers.and(layers);
        query.targeting.hits_caster |=
            matches!(self.phase, Phase::Landing { .. }) && self.request.target == caster;
        (query.caster, query.groups) = (caster, groups);
        (query.seed, query.has_seed) = (seed, true);
        query.eye_level = self.placement.elevation + self.eye_height(skill);
        query
    }

    /// Its frame with the facing that it has at such a time.
    pub fn facing(&self, skill: &Definition, time: Nanos) -> Frame {
        match skill
            .moving()
            .filter(|_| matches!(self.phase, Phase::Flying))
            .map(|moving| self.path.swung(moving, time))
        {
            None | Some(0.0) => self.placement.frame,
            Some(swung) => self.placement.frame.turned(unit_vector(swung)),
        }
    }
}

/// A flight that is being worked on, beside what does not change meanwhile.
pub(crate) struct CastMut<'a> {
    pub skill: &'a Definition,
    /// The same, for what keeps it.
    pub owned_skill: &'a Skill,
    pub groups: &'a Groups,
    pub flight: &'a mut Flight,
}

impl<'a> CastMut<'a> {
    #[inline]
    pub fn query(&self) -> Query<'a> {
        self.flight.query(self.skill, self.groups)
    }

    /// Its query from another placement.
    #[inline]
    pub fn query_from(&self, placement: Placement) -> Query<'a> {
        Query {
            placement,
            eye_level: placement.elevation + self.eye_height(self.skill),
            ..self.query()
        }
    }
}

impl Deref for CastMut<'_> {
    type Target = Flight;

    #[inline]
    fn deref(&self) -> &Flight {
        self.flight
    }
}

impl DerefMut for CastMut<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Flight {
        self.flight
    }
}
