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
    /// And its id.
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
    /// Where the shape's origin was. At a wall, that is just before it.
    pub x: f32,
    /// Its other half.
    pub y: f32,
    /// The body's centre at the contact.
    pub at_x: f32,
    /// Its other half.
    pub at_y: f32,
    /// Where a hit comes from. A knock-back goes from there through `at`.
    pub from_x: f32,
    /// Its other half.
    pub from_y: f32,
    /// Which of the cast's copies it is, from 0.
    pub copy: u32,
    /// Which jump of a chain a hit is, from 1; otherwise 0.
    pub hop: u32,
    /// Of an end, a `HitmaskEnding`. Of an exit, a `HitmaskExitReason`. Of a miss, a `HitmaskReason`.
    pub reason: u32,
    /// Of a miss, as its reason says.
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
    /// As in an event.
    pub caster_id: u64,
    /// As in an event.
    pub has_caster_id: u32,
    /// The number of the cast's skill.
    pub skill: u32,
    /// 0.
    pub reserved: [u32; 2],
}

/// A cast under way, as of the last tick. 112 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Flight {
    /// Its handle.
    pub cast: u64,
    /// As in an event.
    pub root: u64,
    /// Its tag.
    pub tag: u64,
    /// The caster's handle, which may be stale, or 0.
    pub caster: u64,
    /// The same for its target.
    pub target: u64,
    /// When its wind-up ends.
    pub launch_ns: u64,
    /// Its skill's number.
    pub skill: u32,
    /// As in an event.
    pub copy: u32,
    /// The shape's origin.
    pub x: f32,
    /// Its other half.
    pub y: f32,
    /// The shape's elevation.
    pub elevation: f32,
    /// The shape's facing, a unit vector.
    pub direction_x: f32,
    /// Its other half.
    pub direction_y: f32,
    /// What the shape's size is multiplied by.
    pub scale: f32,
    /// How long a shape is that reaches for an aim point; otherwise 0.
    pub aim_distance: f32,
    /// That of a widening circle or of a front.
    pub radius: f32,
    /// 1 if it is either.
    pub has_radius: u32,
    /// 1 if its wind-up is over.
    pub is_launched: u32,
    /// 0.
    pub reserved: [u32; 4],
}

/// Why a body was hit or missed. 64 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Verdict {
    /// A `HitmaskReason`.
    pub reason: u32,
    /// As the reason says, or else 0.
    pub by: f32,
    /// The id of the wall that hides it, or else 0.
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
    pub(crate) fn of(verdict: hitmask::Verdict) -> Self {
        let ((reason, by, wall), words) = (parts_of(verdict), verdict.to_string());
        let mut row = Self { reason, by, wall, ..Self::default() };
        let len = words.floor_char_boundary(row.text.len() - 1);
        row.text[..len].copy_from_slice(&words.as_bytes()[..len]);
        row
    }
}

fn parts_of(verdict: hitmask::Verdict) -> (u32, f32, u64) {
    use hitmask::Verdict as Of;
    let (reason, by) = match verdict {
        Of::Hit => (Reason::Hit, 0.0),
        Of::Gone => (Reason::Gone, 0.0),
        Of::Caster => (Reason::Caster, 0.0),
        Of::WrongLayer => (Reason::WrongLayer, 0.0),
        Of::NoCaster => (Reason::NoCaster, 0.0),
        Of::WrongGroup => (Reason::WrongGroup, 0.0),
        Of::TooHigh { by, .. } => (Reason::TooHigh, by),
        Of::TooLow { by, .. } => (Reason::TooLow, by),
        Of::LeftOut => (Reason::LeftOut, 0.0),
        Of::NotTheTarget => (Reason::NotTheTarget, 0.0),
        Of::Outside { by, .. } => (Reason::Outside, by),
        Of::WrongSide { by_deg, .. } => (Reason::WrongSide, by_deg),
        Of::Hidden { wall, .. } => return (Reason::Hidden as u32, 0.0, wall),
        Of::AlreadyHit => (Reason::AlreadyHit, 0.0),
        Of::Spared => (Reason::Spared, 0.0),
        Of::BeyondCap => (Reason::BeyondCap, 0.0),
        _ => unreachable!("the verdict {verdict:?} has no code"),
    };
    // Not every language has infinity.
    (reason as u32, by.min(f32::MAX), 0)
}

fn code_of(ending: hitmask::Ending) -> Ending {
    use hitmask::Ending as Of;
    match ending {
        Of::Finished => Ending::Finished,
        Of::Capped => Ending::Capped,
        Of::ReachedTarget => Ending::ReachedTarget,
        Of::TargetGone => Ending::TargetGone,
        Of::OwnerGone => Ending::OwnerGone,
        Of::Stopped => Ending::Stopped,
        Of::Cancelled => Ending::Cancelled,
        Of::Wall => Ending::Wall,
        Of::Limit => Ending::Limit,
        _ => unreachable!("the ending {ending:?} has no code"),
    }
}

fn exit_code_of(reason: hitmask::ExitReason) -> ExitReason {
    use hitmask::ExitReason as Of;
    match reason {
        Of::Gone => ExitReason::Gone,
        Of::PutOut => ExitReason::PutOut,
        Of::Ended => ExitReason::Ended,
        Of::Left => ExitReason::Left,
        Of::Filtered => ExitReason::Filtered,
        _ => unreachable!("the exit {reason:?} has no code"),
    }
}

fn bits(body: Option<Handle>) -> u64 {
    body.map_or(0, Handle::to_bits)
}

impl Event {
    #[inline]
    pub(crate) fn of(event: &hitmask::Event) -> Self {
        use hitmask::EventKind as Of;
        let row = Self {
            skill: event.skill,
            tag: event.tag,
            time_ns: nanos(event.time),
            caster: bits(event.caster),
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
            Of::Hit { body, distance, hop, at, from: [from_x, from_y], .. } => {
                Self { distance, hop, from_x, from_y, ..row.about(EventKind::Hit, body, at) }
            }
            Of::Exit { body, distance, at, reason, .. } => {
                let row = row.about(EventKind::Exit, body, at.unwrap_or_default());
                let reason = exit_code_of(reason) as u32;
                Self { distance, reason, is_gone: at.is_none().into(), ..row }
            }
            Of::Miss { body, verdict, at, .. } => {
                let (reason, by, wall) = parts_of(verdict);
                Self { reason, by, wall, ..row.about(EventKind::Miss, body, at) }
            }
            Of::End { reason, .. } => {
                Self { kind: EventKind::End as u32, reason: code_of(reason) as u32, ..row }
            }
            Of::Wall { wall, distance, .. } => {
                Self { kind: EventKind::Wall as u32, wall, distance, ..row }
            }
            kind => unreachable!("the event {kind:?} has no code"),
        }
    }

    pub(crate) fn of_strike(strike: &Strike) -> Self {
        let row = Self {
            skill: strike.skill,
            tag: strike.tag,
            time_ns: nanos(strike.time),
            caster: bits(strike.caster),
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
        row.about(EventKind::Hit, strike.body, strike.at)
    }

    #[inline]
    fn about(self, kind: EventKind, body: hitmask::Hit, [at_x, at_y]: [f32; 2]) -> Self {
        Self { kind: kind as u32, body: body.handle.to_bits(), id: body.id, at_x, at_y, ..self }
    }
}

impl Holder {
    #[inline]
    pub(crate) fn of(area: &hitmask::Holder) -> Self {
        Self {
            cast: area.cast.to_bits(),
            tag: area.tag,
            caster: bits(area.caster),
            caster_id: area.caster_id.unwrap_or(0),
            has_caster_id: area.caster_id.is_some().into(),
            skill: area.skill,
            reserved: [0; _],
        }
    }
}

impl Flight {
    pub(crate) fn of(cast: Whereabouts) -> Self {
        Self {
            cast: cast.cast.to_bits(),
            root: cast.root.to_bits(),
            tag: cast.tag,
            caster: bits(cast.caster),
            target: bits(cast.target),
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
