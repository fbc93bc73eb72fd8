//! The state of one cast.

use super::{Records, SharedSet};
use crate::crowd::View;
use crate::flight::motion::Path;
use crate::geometry::plane::unit_vector;
use crate::geometry::{Frame, Placement};
use crate::groups::Kinds;
use crate::query::CastFilters;
use crate::query::Viewpoint;
use crate::skill::Definition;
use crate::time::{self, Nanos};
use crate::walls::Corridor;
use crate::{CastHandle, Ending, Groups, Handle, Layers, Query, Skill};
use std::ops::{Deref, DerefMut};

/// Orders events that have the same time. Unlike a handle, it counts within one `Flights`, so it is
/// the same in every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Precedence {
    /// The serial number of the family's root.
    pub root: u64,
    /// The generation in the top bits, and the cast's own serial number below.
    pub within_family: u64,
}

impl Precedence {
    pub const LAST: Self = Self { root: u64::MAX, within_family: u64::MAX };
    const GENERATION_SHIFT: u32 = 56;

    #[inline]
    pub fn new(root: u64, generation: u32, serial: u64) -> Self {
        Self { root, within_family: u64::from(generation) << Self::GENERATION_SHIFT | serial }
    }

    #[cfg(feature = "snapshot")]
    pub fn serial(self) -> u64 {
        self.within_family % (1 << Self::GENERATION_SHIFT)
    }

    /// 0 for a cast that the caller started, 1 for its children, and so on.
    #[inline]
    pub fn generation(self) -> u32 {
        (self.within_family >> Self::GENERATION_SHIFT) as u32
    }
}

/// What a cast was started with. All its copies get the same.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub tag: u64,
    pub filters: CastFilters,
    /// Known from the cast's first tick on.
    pub caster_id: Option<u64>,
    pub target: Option<Handle>,
    /// Those that the cast adds to its skill's.
    pub wall_layers: Option<Layers>,
    /// The bodies that the caller has left out.
    pub left_out: SharedSet,
    /// The kinds of group that the caller gave, which are therefore not taken from the caster.
    pub given_groups: Kinds,
    /// What is still to be filled in from the crowd at the cast's start time.
    pub unresolved: Unresolved,
    /// Whether the aim point is a body, or was given an elevation.
    pub is_aimed_in_space: bool,
    /// The rewind as requested; once the cast is resolved, as applied.
    pub rewind: Nanos,
    /// Before this time, the cast sees the crowd's history. 0 if it is not rewound.
    pub rewound_until: Nanos,
    /// The pose, before the skill's `at` and the copy's offset and rotation.
    pub base_frame: Frame,
    pub base_elevation: f32,
    /// The default eye height at that pose.
    pub base_eye_height: f32,
    /// The aim point and its elevation.
    pub aim: Option<[f32; 3]>,
    pub range: f32,
    pub speed: f32,
    pub scale: f32,
}

/// The parts of a pose that the caller left open.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Unresolved {
    /// Whether the cast's start time is yet to come. The other flags matter only until then.
    pub is_waiting: bool,
    pub elevation: bool,
    pub aim_elevation: bool,
    /// The aim point is to be the target's position.
    pub aim: bool,
    /// The cast is to face its aim point, or if that is its own position, the way its caster faces.
    pub facing: bool,
}

/// One cast's mutable state. The fields that only shots read come last, so that areas need not load
/// those cache lines.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Flight {
    pub handle: CastHandle,
    /// The root of the cast's family.
    pub root: CastHandle,
    pub precedence: Precedence,
    pub phase: Phase,
    pub placement: Placement,
    /// The eye height, unless the skill sets one.
    pub eye: f32,
    /// How many more hits the cap allows.
    pub hits_left: u32,
    /// The bodies that the cast has hit or spared.
    pub records: Records,
    /// The memory of hits that it shares with other casts, if any.
    pub claims: SharedSet,
    /// For an area with reentry and free hits: the bodies that hold a place of its cap. For a moving
    /// shape that hits at each new contact: the bodies that it has touched, each with until when.
    pub marks: SharedSet,
    pub copy: u32,
    pub is_launched: bool,
    /// Whether the caller chose the anchor, rather than the skill.
    pub is_attached: bool,
    /// The body that the cast is placed at, for as long as it follows one.
    pub anchor: Option<Handle>,
    /// The bodies whose misses are explained.
    pub explained: Vec<Handle>,
    pub request: Request,
    pub launch: Nanos,
    /// The time of the cast's valid timetable entry. An entry with any other time is stale.
    pub due: Option<Nanos>,
    /// The product of `scale_per_hit` over all hits so far.
    pub scale_from_hits: f32,
    /// The hits that sweeps have made since the last test.
    pub swept_hits: u32,
    /// How many child casts it has started, which varies their seeds.
    pub children_started: u32,
    /// For a shot with `flies_on`: where its target was last seen during the wind-up.
    pub last_seen: Option<[f32; 3]>,
    /// When a moving shape next pulses or starts skills, or `Nanos::MAX`.
    pub next_pulse: Nanos,
    pub path: Path,
    pub corridor: Corridor,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Phase {
    /// A still shape that waits for a test. `interval` is the index of the interval after that
    /// test.
    Testing {
        interval: u32,
    },
    /// A still shape that has had its last test, and waits for its duration to end.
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
    /// Cancelled or past a limit: only the exits and the end are left to report.
    Closing {
        at: [f32; 2],
        reason: Ending,
    },
    Ended,
}

/// The next hop of a chain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hop {
    /// The last body hit. The next three fields are as it was last seen.
    pub from: Handle,
    pub at: [f32; 2],
    pub elevation: f32,
    pub height: f32,
    /// Counts from 1.
    pub number: u32,
    /// The ending that started the chain, which its end event reports.
    pub reason: Ending,
}

impl Flight {
    /// A name for the cast that, unlike its handle, outlives a snapshot. A root has its family's.
    #[cfg(feature = "snapshot")]
    pub fn serial(&self) -> u64 {
        if self.root == self.handle { self.precedence.root } else { self.precedence.serial() }
    }
    #[inline(always)]
    pub fn slot(&self) -> usize {
        self.handle.0.slot()
    }

    /// The cast's position at `time`, which it must have been simulated up to.
    #[inline]
    pub fn position(&self, skill: &Definition, time: Nanos) -> [f32; 2] {
        let interpolate = |from: [f32; 2], to: [f32; 2], since: Nanos| {
            let fraction = time::fraction([since, self.due.unwrap_or(time).max(since + 1)], time);
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * fraction)
        };
        match (self.phase, skill.moving()) {
            (Phase::Flying, Some(moving)) => self.placement.in_world(self.path.point(moving, time)),
            (Phase::Hopping(Hop { at, .. }) | Phase::Closing { at, .. }, _) => at,
            (Phase::Landing { to }, _) => interpolate(self.placement.position(), to, self.launch),
            (Phase::Leaping { hop, toward, since, .. }, _) => interpolate(hop.at, toward, since),
            _ => self.placement.position(),
        }
    }

    #[inline(always)]
    pub fn eye_height(&self, skill: &Definition) -> f32 {
        skill.targeting.get_eye_height().unwrap_or(self.eye)
    }

    /// The eye's height on the view's map, which is at least its clearance.
    #[inline(always)]
    pub fn eye_height_in(&self, skill: &Definition, view: View) -> f32 {
        self.eye_height(skill).max(view.map().clearance())
    }

    #[inline(always)]
    fn viewpoint(&self, skill: &Definition, elevation: f32) -> Viewpoint {
        let Request { base_frame, base_elevation, base_eye_height, .. } = self.request;
        let position = base_frame.origin();
        if skill.targeting.looks_from_caster() {
            let eye_height = skill.targeting.get_eye_height().unwrap_or(base_eye_height);
            return Viewpoint { position, elevation: base_elevation, eye_height };
        }
        Viewpoint { position, elevation, eye_height: self.eye_height(skill) }
    }

    /// The cast's shape at its current placement, with all its filters.
    #[inline(always)]
    pub fn query<'a>(&self, skill: &'a Definition, groups: &'a Groups) -> Query<'a> {
        let CastFilters { ref layers, caster, seed } = self.request.filters;
        let mut query = Query::new(&skill.shape, self.placement, skill.targeting);
        query.targeting.layers = skill.targeting.layers.and(layers);
        query.targeting.hits_caster |=
            matches!(self.phase, Phase::Landing { .. }) && self.request.target == caster;
        if let Some(layers) = self.request.wall_layers {
            query.targeting = query.targeting.wall_layers(layers);
        }
        query.rules = skill.rules.as_deref();
        query.target = self.request.target;
        query.caster = caster;
        query.groups = groups;
        query.seed = seed;
        query.has_seed = true;
        query.viewpoint = self.viewpoint(skill, self.placement.elevation);
        query
    }

    /// The cast's frame at `time`, including its swing.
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

/// A mutable borrow of a [`Flight`], with shared borrows of its skill and groups.
pub(crate) struct CastMut<'a> {
    pub skill: &'a Definition,
    /// `skill` again, for callers that need to clone it.
    pub owned_skill: &'a Skill,
    pub groups: &'a Groups,
    pub flight: &'a mut Flight,
}

impl<'a> CastMut<'a> {
    #[inline]
    pub fn query(&self) -> Query<'a> {
        self.flight.query(self.skill, self.groups)
    }

    /// The layers of the walls that count, unless all do.
    #[inline]
    pub fn wall_layers(&self) -> Option<Layers> {
        let of_skill = self.skill.targeting.get_wall_layers();
        self.request.wall_layers.map(|own| own | of_skill.unwrap_or_default()).or(of_skill)
    }

    /// The cast's query at another placement.
    #[inline]
    pub fn query_from(&self, placement: Placement) -> Query<'a> {
        Query {
            placement,
            viewpoint: self.viewpoint(self.skill, placement.elevation),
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
