//! The hashes by which a playback notices that it differs from the zone that was recorded.
//!
//! Stored recordings hold them, so nothing here may change. They leave out handles, tags and the
//! numbers of skills, which a playback gives anew, and misses, which it may ask for.

use crate::hash::scramble;
use crate::{Ending, Event, EventKind, ExitReason, Hit};

const ODD: u64 = 0x9E37_79B9_7F4A_7C15;

pub(super) fn hash_events(events: &[Event]) -> u64 {
    events.iter().fold(0, |hash, event| {
        let (kind, id, distance) = match event.kind {
            EventKind::Hit { body, distance, hop, .. } => (u64::from(hop) << 8, body.id, distance),
            EventKind::Exit { body, distance, reason, .. } => {
                (exit_code(reason), body.id, distance)
            }
            EventKind::End { reason } => (ending_code(reason), 0, 0.0),
            EventKind::Wall { wall, distance } => (1, wall, distance),
            EventKind::Miss { .. } => return hash,
        };
        let [x, y] = event.position.map(|value| u64::from(value.to_bits()));
        let words = [kind ^ event.time.as_nanos() as u64, id, distance.to_bits(), x << 32 | y];
        // Only the last step waits for the event before.
        let own = words
            .into_iter()
            .fold(0_u64, |own, word| (own ^ word).wrapping_mul(ODD).rotate_left(29));
        (hash ^ own).wrapping_mul(ODD).rotate_left(29)
    })
}

/// A query's hits count in any order, since it may not have one.
pub(crate) fn hash_answers(answers: impl IntoIterator<Item = impl Iterator<Item = Hit>>) -> u32 {
    let of_hits = |sum: u64, hit: Hit| sum.wrapping_add((hit.id ^ ODD).wrapping_mul(hit.id | 1));
    answers.into_iter().fold(0, |hash, hits| scramble(hash ^ hits.fold(0, of_hits))) as u32
}

fn exit_code(reason: ExitReason) -> u64 {
    match reason {
        ExitReason::Gone => 2,
        ExitReason::PutOut => 3,
        ExitReason::Ended => 4,
        ExitReason::Left => 5,
        ExitReason::Filtered => 6,
    }
}

fn ending_code(reason: Ending) -> u64 {
    match reason {
        // A snapshot stores an area that a reload has ended as cancelled.
        Ending::Finished | Ending::Cancelled => 16,
        Ending::Capped => 17,
        Ending::ReachedTarget => 18,
        Ending::TargetGone => 19,
        Ending::OwnerGone => 20,
        Ending::Stopped => 21,
        Ending::Wall => 22,
        Ending::Limit => 23,
    }
}
