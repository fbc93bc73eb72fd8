//! The format: a [`File`], as `postcard` writes it, in a snapshot's envelope.
//!
//! Stored recordings must open in every later release. So no field here may ever change, and an
//! enum only grows at its end. Times are nanoseconds of the caller's clock.

use crate::snapshot::envelope::Envelope;
use crate::snapshot::stored::{Body, Door, Point};
use serde::{Deserialize, Serialize};

pub const ENVELOPE: Envelope = Envelope { magic: b"hitmaskR", version: 1 };

macro_rules! stored {
    ($($item:item)*) => { $(#[derive(Clone, Serialize, Deserialize)] $item)* };
}

/// A body's slot.
pub type Slot = u32;
/// A body that may be gone: its slot; or [`REMOVED`] plus how many bodies were removed after it;
/// or [`FORGOTTEN`].
pub type BodyRef = u32;
pub const REMOVED: BodyRef = 1 << 24;
/// A body that the crowd no longer knows, or never did.
pub const FORGOTTEN: BodyRef = u32::MAX;
/// How many casts the zone had started up to this one.
pub type Serial = u64;

/// `serde` would write a plain slice byte by byte.
#[derive(Clone, Copy, Deserialize)]
pub struct Bytes<'a>(pub &'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

stored! {
    pub struct File<'a> {
        pub note: Bytes<'a>,
        /// A kind of name (layer, kind of group, value or wall layer), its meaning, and the name.
        pub names: Vec<(u8, u64, &'a str)>,
        /// Each comes after those that it starts.
        pub skills: Vec<Skill>,
        /// The first is that of the snapshot.
        pub maps: Vec<Map>,
        pub now: u64,
        pub snapshot: Bytes<'a>,
        /// How many of the snapshot's removed bodies are the crowd's latest, in their order.
        pub removed: u32,
        #[serde(borrow)]
        pub parts: Vec<Part<'a>>,
    }

    /// A stretch of the log, with its own numbers for skills and maps.
    pub struct Part<'a> {
        /// Indices into [`File::skills`] and [`File::maps`].
        pub skills: Vec<u32>,
        pub maps: Vec<u32>,
        /// One [`Call`] after the other.
        #[serde(borrow)]
        pub calls: Bytes<'a>,
    }

    pub struct Map {
        pub walls: Vec<Door>,
        /// The id, the corners and the layers of each.
        pub triangles: Vec<(u64, [[f32; 3]; 3], u64)>,
        pub clearance: f32,
    }

    pub struct Skill {
        pub name: String,
        pub motion: Motion,
        pub speed: f32,
        /// None for a skill without a shape.
        pub pieces: Vec<Piece>,
        /// The name and the encoded value of each of the builder's settings that is given.
        pub settings: Vec<(String, Vec<u8>)>,
        pub targeting: Vec<(String, Vec<u8>)>,
        pub then: Vec<Then>,
    }

    pub enum Motion {
        Still,
        Locked,
        Straight { range: f32 },
        Expanding,
        Contracting,
        Curve { path: Vec<Point> },
        Homing { range: f32 },
        Swing { degrees: f32 },
    }

    pub struct Piece {
        pub form: Form,
        pub turn_deg: f64,
        pub offset: [f64; 2],
    }

    pub enum Form {
        Round { inner: f32, outer: f32, angle_deg: f32 },
        /// Without a length, these two reach the aim point.
        Rect { length: Option<f32>, width: f32, back: f32 },
        Capsule { length: Option<f32>, radius: f32 },
        /// The length, the width and the end width.
        Trapezoid([f32; 3]),
        /// The outer ring, then the holes.
        Polygon(Vec<Vec<Point>>),
    }

    pub struct Then {
        pub on: u8,
        /// An index into [`File::skills`].
        pub skill: u32,
        pub delay: u64,
        pub shares_hits: bool,
    }

    pub enum Call<'a> {
        Insert(Body),
        Remove(Slot),
        Walk(Slot, Point),
        Teleport(Slot, Point),
        Number(Field, Slot, f32),
        /// A bulk write, or without a field a bulk walk. The slots have `slot_bytes` each, and all
        /// numbers are little-endian.
        Column {
            field: Option<Field>,
            slot_bytes: u8,
            #[serde(borrow)]
            slots: Bytes<'a>,
            numbers: Bytes<'a>,
        },
        Layers(Slot, u64),
        Group(Slot, u8, u32),
        Parts(Slot, Vec<[f32; 3]>),
        /// An index into [`Part::maps`].
        SetMap(u32),
        AddDoor(Door),
        RemoveDoor(u64),
        KeepHistory(u64),
        Start(u64, Cast),
        Ask(Cast),
        /// Answers the casts that were asked since the last of these. It holds their hits' hash.
        Answer(u32),
        Cancel(Serial),
        /// Cancels a cast without its family.
        CancelOne(Serial),
        Steer(Serial, Point),
        Attach(Serial, Option<BodyRef>),
        PutOut(Serial, BodyRef),
        /// An index into [`Part::skills`].
        ReplaceSkill(Serial, u32),
        /// In the tick that follows, the callback lets so many more hits happen, and then says this.
        Judge(u64, Objection),
        Tick { now: u64, is_judged: bool, hash: u64 },
    }

    #[derive(Copy)]
    pub enum Field {
        Radius,
        Elevation,
        Height,
        FacingDeg,
        Value(u8),
    }

    #[derive(Copy)]
    pub enum Objection {
        Pass,
        Stop,
        HitAndStop,
    }

    pub struct Cast {
        /// An index into [`Part::skills`].
        pub skill: u32,
        pub position: Point,
        pub elevation: Option<f32>,
        pub facing: Option<Point>,
        pub aim: Option<Point>,
        pub aim_elevation: Option<f32>,
        pub caster: Option<BodyRef>,
        pub target: Option<BodyRef>,
        pub owner: Option<BodyRef>,
        pub any_of: Option<u64>,
        pub all_of: u64,
        pub none_of: u64,
        pub tag: u64,
        pub seed: Option<u64>,
        /// A lag, or with the top bit a time.
        pub rewind: u64,
        pub rare: Option<RareKeys>,
    }

    #[derive(Default)]
    pub struct RareKeys {
        pub further_any_of: Vec<u64>,
        pub max_targets: Option<u32>,
        pub wall_layers: Option<u64>,
        pub range: Option<f32>,
        pub speed: Option<f32>,
        pub scale: Option<f32>,
        pub except: Vec<BodyRef>,
        /// Each kind that is given, with its groups.
        pub groups: Vec<(u8, Vec<u32>)>,
    }
}
