//! The format: these types, as `postcard` writes them. Version 1 is a [`Zone`]. Version 2 is a
//! `Zone` followed by its [`Additions`].
//!
//! Stored snapshots must open in every later release, so no field here may ever change. Times are
//! nanoseconds of the zone's own clock.

use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 2;

macro_rules! stored {
    ($($item:item)*) => { $(#[derive(Clone, Serialize, Deserialize)] $item)* };
}

pub type Point = [f32; 2];

/// A reference to a body: its slot, or for a removed body, the number of slots plus its index in
/// [`Flights::gone`].
pub type BodyRef = u32;

stored! {
    pub struct Zone {
        pub note: Vec<u8>,
        /// What is added to the caller's clock to get the zone's own.
        pub epoch: i64,
        /// The fingerprint of the fixed walls.
        pub map: u64,
        pub doors: Vec<Door>,
        pub crowd: Crowd,
        pub flights: Flights,
    }

    pub struct Door {
        pub id: u64,
        pub ends: [Point; 2],
        pub layers: u64,
        pub bottom_and_top: [f32; 2],
    }

    /// The bodies as they were when the history starts, and what has happened to them since.
    pub struct Crowd {
        /// In the order of the slots that are not vacant.
        pub bodies: Vec<Body>,
        /// In the order in which they will be used again.
        pub vacant: Vec<u32>,
        /// The length of the history, in nanoseconds.
        pub history: u64,
        pub start: Start,
        /// Each tick since `start`, with its time.
        pub ticks: Vec<(u64, Changes)>,
        pub since_last_tick: Changes,
        /// The bodies that have turned in this tick, each with its earlier facing. NaN marks a
        /// facing that snaps instead of being interpolated.
        pub facing_changes: Vec<(u32, f32)>,
    }

    pub enum Start {
        /// No tick has ended yet.
        BeforeTicks,
        /// A tick has ended, but no history is kept.
        Untimed,
        /// The first tick of the history.
        FirstTick(u64),
        /// The last tick that has dropped out of the history.
        ForgottenTick(u64),
    }

    /// Layers, groups and values are the current ones, since they have no history.
    pub struct Body {
        pub id: u64,
        pub position: Point,
        pub attributes: Attributes,
        pub layers: u64,
        pub groups: [u32; 4],
        pub values: Option<[f32; 4]>,
    }

    pub struct Attributes {
        pub radius: f32,
        pub elevation: f32,
        pub height: f32,
        pub facing_deg: f32,
        pub parts: Vec<[f32; 3]>,
    }

    /// One tick's changes, each with a body's slot. They are applied in the order of the fields.
    #[derive(Default)]
    pub struct Changes {
        pub births: Vec<u32>,
        pub teleports: Vec<(u32, Point)>,
        pub attribute_changes: Vec<(u32, Attributes)>,
        pub walks: Vec<(u32, Point)>,
    }

    pub struct Flights {
        pub last_tick: Option<u64>,
        /// How many casts there have ever been.
        pub serials: u64,
        pub skills: Vec<Skill>,
        /// The former slots of removed bodies that casts still refer to.
        pub gone: Vec<u32>,
        /// Sets of bodies that are left out, claimed or marked, each with its kind of claim. Version 1
        /// has the copy that hit it there.
        pub sets: Vec<Vec<(BodyRef, u32)>>,
        pub families: Vec<Family>,
    }

    pub struct Skill {
        /// The skill's name, or that of a skill that starts it.
        pub name: String,
        pub fingerprint: u64,
        /// This and `has_exits` are enough to cancel a cast whose skill is missing.
        pub number: u32,
        pub has_exits: bool,
    }

    /// The casts that come from one start.
    pub struct Family {
        /// The root's serial number.
        pub serial: u64,
        /// If not, the root is the first of `casts`.
        pub has_root_ended: bool,
        pub is_cancelled: bool,
        pub casts: Vec<Cast>,
    }

    pub struct Cast {
        /// An index into [`Flights::skills`].
        pub skill: u32,
        pub generation: u8,
        pub serial: u64,
        pub copy: u32,
        pub request: Request,
        pub launch: u64,
        pub is_launched: bool,
        /// When the cast next runs, unless it runs at every tick.
        pub due: Option<u64>,
        pub phase: Phase,
        pub pose: Pose,
        pub aim_distance: f32,
        pub scale: f32,
        /// The position at the last tick.
        pub position: Point,
        pub anchor: Option<BodyRef>,
        pub is_attached: bool,
        pub hits_left: u32,
        pub records: Vec<Record>,
        /// An index into [`Flights::sets`].
        pub claims: Option<u32>,
        pub explained: Vec<BodyRef>,
        /// The product of `scale_per_hit` over its hits.
        pub grown: f32,
        pub hits_since_test: u32,
        pub skills_started: u32,
        pub target_last_seen: Option<[f32; 3]>,
    }

    pub struct Pose {
        pub position: Point,
        pub facing: Point,
        pub elevation: f32,
    }

    /// What a cast was started with.
    pub struct Request {
        pub tag: u64,
        pub seed: u64,
        pub any_of: Option<u64>,
        pub all_of: u64,
        pub none_of: u64,
        pub caster: Option<BodyRef>,
        pub target: Option<BodyRef>,
        /// An index into [`Flights::sets`].
        pub left_out: Option<u32>,
        pub groups: Vec<Groups>,
        pub rewind: u64,
        pub rewound_until: u64,
        pub pose: Pose,
        pub aim: Option<[f32; 3]>,
        pub range: f32,
        pub speed: f32,
        pub scale: f32,
    }

    pub struct Groups {
        pub kind: u8,
        /// If not, they are the caster's, as last cached.
        pub are_given: bool,
        pub groups: Vec<u32>,
    }

    pub enum Phase {
        Testing { interval: u32 },
        Expiring,
        WindingUp,
        Landing { to: Point },
        Flying(Path),
        Hopping(Hop),
        Leaping { hop: Hop, to: BodyRef, toward: Point, since: u64 },
        Cancelled,
    }

    /// What is left of a flight, from its last turn on.
    pub struct Path {
        pub times: [u64; 2],
        /// In the cast's frame.
        pub start: Point,
        pub travel: Point,
        /// The path's ends in world space.
        pub line: [Point; 2],
        pub elevations: [f32; 2],
        /// The start and end radius of a widening circle or a front.
        pub radii: Option<[f32; 2]>,
        /// How long the acceleration lasts from the launch, and its start and end speed.
        pub ramp: Option<(u64, [f32; 2])>,
        pub is_under_way: bool,
        pub bounces_left: u32,
        pub aimed_at: Option<[f32; 3]>,
        pub has_lost_target: bool,
    }

    pub struct Hop {
        pub from: BodyRef,
        pub at: Point,
        pub elevation: f32,
        pub number: u32,
        /// If not, reaching the cap started the chain.
        pub has_reached_target: bool,
    }

    /// A cast's hit record.
    pub struct Record {
        pub body: BodyRef,
        pub id: u64,
        pub outcome: Outcome,
        pub time: u64,
        pub squared_distance: f64,
    }

    pub enum Outcome {
        Hit,
        Passed,
        Rejected,
        PutOut,
        Hidden,
    }

    pub struct Additions {
        /// How many ticks the crowd has had, and the time of the last.
        pub ticks: u64,
        pub last_tick: Option<u64>,
        /// Whether no body has walked since the last tick ended.
        pub is_tick_closed: bool,
        /// Where that tick's walks started, if the flights have yet to see them.
        pub walked_from: Vec<(u32, Point)>,
        /// The slots in [`Crowd::facing_changes`] whose snap also applies to the next tick.
        pub lasting_turns: Vec<u32>,
        /// For each of [`Zone::doors`], how many ticks ago it was added, and removed if it was.
        pub door_lives: Vec<(u64, Option<u64>)>,
        /// The removed bodies that the crowd remembers: the index in [`Flights::gone`], the body,
        /// and whether the next tick will still remember it.
        pub removed: Vec<(u32, Body, bool)>,
        /// The time of each body in each of [`Flights::sets`].
        pub set_times: Vec<Vec<u64>>,
        /// For each cast of each family.
        pub casts: Vec<CastAdditions>,
        /// The bodies inside areas, which may be hundreds for each: an index into `casts`, and slots.
        /// Both ascend. One that has moved or gone since the area's last test is a [`Record`] instead.
        pub members: Vec<(u32, Vec<u32>)>,
    }

    pub struct CastAdditions {
        pub caster_id: Option<u64>,
        pub further_any_of: Vec<u64>,
        /// For a cast whose start time is yet to come: whether the caller left open its elevation,
        /// its aim elevation, its aim point, and its facing.
        pub unresolved: Option<[bool; 4]>,
        pub is_aimed_in_space: bool,
        pub climbs: bool,
        /// The eye heights at the request's pose and at the cast's, and the height of a chain's
        /// last body.
        pub heights: [f32; 3],
        /// An index into [`Flights::sets`].
        pub marks: Option<u32>,
        pub next_pulse: Option<u64>,
        pub curve_scale: f32,
        pub wall_layers: Option<u64>,
    }
}

impl Zone {
    pub fn likely_size(&self) -> usize {
        64 * self.crowd.bodies.len() + 256 * self.flights.families.len() + self.note.len() + 1024
    }

    /// The time of the flights' last tick, or else of the history's.
    pub fn last_tick(&self) -> Option<u64> {
        let first = match self.crowd.start {
            Start::FirstTick(time) | Start::ForgottenTick(time) => Some(time),
            Start::BeforeTicks | Start::Untimed => None,
        };
        self.flights.last_tick.or(self.crowd.ticks.last().map(|&(time, _)| time)).or(first)
    }
}
