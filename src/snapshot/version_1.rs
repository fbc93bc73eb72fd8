//! Derives what a version 1 snapshot does not store.

use super::stored::{Additions, Cast, CastAdditions, Outcome, Phase, Zone};
use crate::query::NO_CAP;
use crate::skill::Definition;
use crate::{Crowd, Rehit};

/// Leaves `casts` empty, since their additions depend on their skills.
pub(super) fn additions(zone: &Zone) -> Additions {
    let facing_changes = &zone.crowd.facing_changes;
    let has_turns = facing_changes.iter().any(|(_, from)| !from.is_nan());
    let is_tick_closed = zone.crowd.since_last_tick.walks.is_empty() && !has_turns;
    Additions {
        ticks: zone.crowd.ticks.len() as u64,
        last_tick: zone.last_tick(),
        is_tick_closed,
        walked_from: Vec::new(),
        lasting_turns: facing_changes
            .iter()
            .filter(|_| is_tick_closed)
            .map(|&(slot, _)| slot)
            .collect(),
        door_lives: vec![(u64::MAX, None); zone.doors.len()],
        removed: Vec::new(),
        set_times: Vec::new(),
        casts: Vec::new(),
        members: Vec::new(),
    }
}

pub(super) fn cast_additions(cast: &Cast, skill: &Definition, crowd: &Crowd) -> CastAdditions {
    let request = &cast.request;
    let bodies = &crowd.bodies;
    let height = |body: u32| bodies.extras.heights.get(body as usize);
    let eye_at = |level: f32| {
        let caster =
            request.caster.filter(|&it| bodies.elevations.get(it as usize) == Some(&level));
        caster.map_or(0.0, height)
    };
    let last_body_height = match &cast.phase {
        Phase::Hopping(hop) | Phase::Leaping { hop, .. } => height(hop.from),
        _ => 0.0,
    };
    // In version 1, only a rewound cast waited for its start time.
    let is_waiting = !cast.is_launched
        && !matches!(cast.phase, Phase::Cancelled)
        && (cast.generation, request.rewound_until) == (0, 0)
        && request.rewind > 0;
    CastAdditions {
        caster_id: request.caster.and_then(|it| bodies.hits.get(it as usize)).map(|hit| hit.id),
        further_any_of: Vec::new(),
        unresolved: is_waiting.then_some([false; _]),
        is_aimed_in_space: request.aim.is_some_and(|[.., level]| level != request.pose.elevation),
        climbs: skill.moving().is_some_and(|it| it.climbs.unwrap_or(skill.is_homing())),
        heights: [
            eye_at(request.pose.elevation),
            cast.anchor.map_or(eye_at(cast.pose.elevation), height),
            last_body_height,
        ],
        marks: None,
        next_pulse: None,
        curve_scale: 1.0,
        wall_layers: None,
    }
}

/// In version 1, a cap with reentry counted hits over the cast's whole life. This gives back the
/// hits of bodies that have left.
pub(super) fn hits_left(cast: &Cast, skill: &Definition) -> u32 {
    let cap = skill.targeting.max_targets;
    if skill.rehit() != Rehit::Reentry || cap == NO_CAP || cast.hits_left == NO_CAP {
        return cast.hits_left;
    }
    let inside =
        cast.records.iter().filter(|it| matches!(it.outcome, Outcome::Hit | Outcome::PutOut));
    cap.saturating_sub(inside.count() as u32).max(cast.hits_left)
}
