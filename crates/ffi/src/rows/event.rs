//! What casts report.

use super::nanos;
use crate::codes::{Ending, EventKind, ExitReason, Reason};
use bytemuck::{Pod, Zeroable};
use hitmask::{Handle, Strike, Whereabouts};

/// Something that happened to a cast. Fields that its kind has no use for are 0. 144 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Event {
    /// A `HitmaskEventKind`.
    pub kind: u32,
    /// The number of the cast's skill.
    pub skill: u32,
    /// The cast's tag.
    pub tag: u64,
    /// When it happened, which is seldom the time of the tick.
    pub time_ns: u64,
    /// Of a hit, an exit or a miss: the body's handle.
    pub body: u64,
    /// That body's id.
    pub id: u64,
    /// The caster's handle, which may be stale, or 0.
    pub caster: u64,
    /// The cast's handle.
    pub cast: u64,
    /// The handle that `hitmask_start` gave. It differs from `cast` for further copies, and for
    /// skills that others have started.
    pub root: u64,
    /// How far the cast was really rewound.
    pub rewind_ns: u64,
    /// The id of the wall that was met, or that hid the body of a miss.
    pub wall: u64,
    /// From the cast's position to the body of a hit or an exit, or to the wall.
    pub distance: f64,
    /// Where the shape's origin was. For a WALL event, it is just before the wall.
    pub x: f32,
    /// The y that goes with `x`.
    pub y: f32,
    /// The body's centre at the contact.
    pub at_x: f32,
    /// The y that goes with `at_x`.
    pub at_y: f32,
    /// Where a hit comes from. A knock-back goes from there through `at`.
    pub from_x: f32,
    /// The y that goes with `from_x`.
    pub from_y: f32,
    /// Which of the cast's copies it is, from 0.
    pub copy: u32,
    /// Which jump of a chain a hit is, from 1; otherwise 0.
    pub hop: u32,
    /// Of an end, a `HitmaskEnding`. Of an exit, a `HitmaskExitReason`. Of a miss, a `HitmaskReason`.
    pub reason: u32,
    /// Of a miss, the amount that its reason describes.
    pub by: f32,
    /// 1 if the body of an exit was removed, and so has no `at`.
    pub is_gone: u32,
    /// 1 if `caster_id` is known: the cast has a caster, which was not gone long before.
    pub has_caster_id: u32,
    /// The caster's id, which outlives its handle.
    pub caster_id: u64,
}

/// An area that holds a body. 48 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Holder {
    /// The cast's handle.
    pub cast: u64,
    /// Its tag.
    pub tag: u64,
    /// The caster's handle, which may be stale, or 0.
    pub caster: u64,
    /// The caster's id, which outlives its handle.
    pub caster_id: u64,
    /// 1 if `caster_id` is known, as in an event.
    pub has_caster_id: u32,
    /// The number of the cast's skill.
    pub skill: u32,
    /// Always 0.
    pub reserved: [u32; 2],
}

/// A cast under way, as of the last tick. 112 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Flight {
    /// Its handle.
    pub cast: u64,
    /// The handle that `hitmask_start` gave, as in an event.
    pub root: u64,
    /// Its tag.
    pub tag: u64,
    /// The caster's handle, which may be stale, or 0.
    pub caster: u64,
    /// The target's handle, which may be stale, or 0.
    pub target: u64,
    /// When its wind-up ends.
    pub launch_ns: u64,
    /// Its skill's number.
    pub skill: u32,
    /// Which of the cast's copies this is, from 0.
    pub copy: u32,
    /// The shape's origin.
    pub x: f32,
    /// The y that goes with `x`.
    pub y: f32,
    /// The shape's elevation.
    pub elevation: f32,
    /// The shape's facing, a unit vector.
    pub direction_x: f32,
    /// The y that goes with `direction_x`.
    pub direction_y: f32,
    /// What the shape's size is multiplied by.
    pub scale: f32,
    /// The length of a shape that reaches to an aim point; otherwise 0.
    pub aim_distance: f32,
    /// The current radius of a widening circle or of a front.
    pub radius: f32,
    /// 1 if the shape is a widening circle or a front.
    pub has_radius: u32,
    /// 1 if its wind-up is over.
    pub is_launched: u32,
    /// Always 0.
    pub reserved: [u32; 4],
}

/// Why a body was hit or missed. 64 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Verdict {
    /// A `HitmaskReason`.
    pub reason: u32,
    /// The amount that the reason describes, or else 0.
    pub by: f32,
    /// The id of the wall that hides the body, or else 0.
    pub wall: u64,
    /// A few words for a log, such as "outside by 0.25": UTF-8, and then zeros.
    pub text: [u8; 48],
}

impl Default for Verdict {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl Verdict {
    pub(crate) fn from_library(verdict: hitmask::Verdict) -> Self {
        let (reason, by, wall) = verdict_fields(verdict);
        let words = verdict.to_string();
        let mut row = Self { reason, by, wall, ..Self::default() };
        let len = words.floor_char_boundary(row.text.len() - 1);
        row.text[..len].copy_from_slice(&words.as_bytes()[..len]);
        row
    }
}

fn verdict_fields(verdict: hitmask::Verdict) -> (u32, f32, u64) {
    use hitmask::Verdict as Source;
    let (reason, by) = match verdict {
        Source::Hit => (Reason::Hit, 0.0),
        Source::Gone => (Reason::Gone, 0.0),
        Source::Caster => (Reason::Caster, 0.0),
        Source::WrongLayer => (Reason::WrongLayer, 0.0),
        Source::NoCaster => (Reason::NoCaster, 0.0),
        Source::WrongGroup => (Reason::WrongGroup, 0.0),
        Source::WrongValue => (Reason::WrongValue, 0.0),
        Source::Target => (Reason::Target, 0.0),
        Source::TooHigh { by, .. } => (Reason::TooHigh, by),
        Source::TooLow { by, .. } => (Reason::TooLow, by),
        Source::LeftOut => (Reason::LeftOut, 0.0),
        Source::NotTheTarget => (Reason::NotTheTarget, 0.0),
        Source::Outside { by, .. } => (Reason::Outside, by),
        Source::WrongSide { by_deg, .. } => (Reason::WrongSide, by_deg),
        Source::Hidden { wall, .. } => return (Reason::Hidden as u32, 0.0, wall),
        Source::AlreadyHit => (Reason::AlreadyHit, 0.0),
        Source::Spared => (Reason::Spared, 0.0),
        Source::BeyondCap => (Reason::BeyondCap, 0.0),
        _ => unreachable!("the verdict {verdict:?} has no code"),
    };
    // Not every language has infinity.
    (reason as u32, by.min(f32::MAX), 0)
}

fn ending_code(ending: hitmask::Ending) -> Ending {
    use hitmask::Ending as Source;
    match ending {
        Source::Finished => Ending::Finished,
        Source::Capped => Ending::Capped,
        Source::ReachedTarget => Ending::ReachedTarget,
        Source::TargetGone => Ending::TargetGone,
        Source::OwnerGone => Ending::OwnerGone,
        Source::Stopped => Ending::Stopped,
        Source::Cancelled => Ending::Cancelled,
        Source::Wall => Ending::Wall,
        Source::Limit => Ending::Limit,
        _ => unreachable!("the ending {ending:?} has no code"),
    }
}

fn exit_code(reason: hitmask::ExitReason) -> ExitReason {
    use hitmask::ExitReason as Source;
    match reason {
        Source::Gone => ExitReason::Gone,
        Source::PutOut => ExitReason::PutOut,
        Source::Ended => ExitReason::Ended,
        Source::Left => ExitReason::Left,
        Source::Filtered => ExitReason::Filtered,
        _ => unreachable!("the exit {reason:?} has no code"),
    }
}

fn handle_bits(body: Option<Handle>) -> u64 {
    body.map_or(0, Handle::to_bits)
}

impl Event {
    #[inline]
    pub(crate) fn from_library(event: &hitmask::Event) -> Self {
        use hitmask::EventKind as Source;
        let row = Self {
            skill: event.skill,
            tag: event.tag,
            time_ns: nanos(event.time),
            caster: handle_bits(event.caster),
            has_caster_id: event.caster_id().is_some().into(),
            caster_id: event.caster_id().unwrap_or(0),
            cast: event.cast.to_bits(),
            root: event.root.to_bits(),
            rewind_ns: nanos(event.rewind()),
            x: event.position[0],
            y: event.position[1],
            copy: event.copy,
            ..Self::default()
        };
        match event.kind {
            Source::Hit { body, distance, hop, at, from: [from_x, from_y], .. } => {
                Self { distance, hop, from_x, from_y, ..row.with_body(EventKind::Hit, body, at) }
            }
            Source::Exit { body, distance, at, reason, .. } => {
                let row = row.with_body(EventKind::Exit, body, at.unwrap_or_default());
                let reason = exit_code(reason) as u32;
                Self { distance, reason, is_gone: at.is_none().into(), ..row }
            }
            Source::Miss { body, verdict, at, .. } => {
                let (reason, by, wall) = verdict_fields(verdict);
                Self { reason, by, wall, ..row.with_body(EventKind::Miss, body, at) }
            }
            Source::End { reason, .. } => {
                Self { kind: EventKind::End as u32, reason: ending_code(reason) as u32, ..row }
            }
            Source::Wall { wall, distance, .. } => {
                Self { kind: EventKind::Wall as u32, wall, distance, ..row }
            }
            kind => unreachable!("the event {kind:?} has no code"),
        }
    }

    pub(crate) fn from_strike(strike: &Strike) -> Self {
        let row = Self {
            skill: strike.skill,
            tag: strike.tag,
            time_ns: nanos(strike.time),
            caster: handle_bits(strike.caster),
            has_caster_id: strike.caster_id.is_some().into(),
            caster_id: strike.caster_id.unwrap_or(0),
            cast: strike.cast.to_bits(),
            root: strike.root.to_bits(),
            from_x: strike.from[0],
            from_y: strike.from[1],
            copy: strike.copy,
            hop: strike.hop,
            ..Self::default()
        };
        row.with_body(EventKind::Hit, strike.body, strike.at)
    }

    #[inline]
    fn with_body(self, kind: EventKind, body: hitmask::Hit, [at_x, at_y]: [f32; 2]) -> Self {
        Self { kind: kind as u32, body: body.handle.to_bits(), id: body.id, at_x, at_y, ..self }
    }
}

impl Holder {
    #[inline]
    pub(crate) fn from_library(area: &hitmask::Holder) -> Self {
        Self {
            cast: area.cast.to_bits(),
            tag: area.tag,
            caster: handle_bits(area.caster),
            caster_id: area.caster_id.unwrap_or(0),
            has_caster_id: area.caster_id.is_some().into(),
            skill: area.skill,
            reserved: [0; _],
        }
    }
}

impl Flight {
    pub(crate) fn from_library(cast: Whereabouts) -> Self {
        Self {
            cast: cast.cast.to_bits(),
            root: cast.root.to_bits(),
            tag: cast.tag,
            caster: handle_bits(cast.caster),
            target: handle_bits(cast.target),
            launch_ns: nanos(cast.launch),
            skill: cast.skill,
            copy: cast.copy,
            x: cast.position[0],
            y: cast.position[1],
            elevation: cast.elevation,
            direction_x: cast.facing[0],
            direction_y: cast.facing[1],
            scale: cast.scale,
            aim_distance: cast.aim_distance,
            radius: cast.radius.unwrap_or(0.0),
            has_radius: cast.radius.is_some().into(),
            is_launched: cast.is_launched.into(),
            reserved: [0; 4],
        }
    }
}
