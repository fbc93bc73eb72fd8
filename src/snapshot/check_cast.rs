//! Validates a stored cast: it must be in a state that the engine could have reached. The engine
//! relies on every check here.

use super::error::{Flaw, ensure};
use super::stored::{Cast, CastAdditions, Hop, Path, Phase, Pose};
use crate::geometry::sweep::SizeChange;
use crate::skill::{Definition, Motion, Moving, Route};
use crate::time::Nanos;
use crate::{error, limits};

const SPAN: Nanos = limits::SPAN.as_nanos() as Nanos;

/// The latest possible launch: the latest start, plus a `then` delay, a wind-up and the delays of
/// earlier copies.
pub(super) const LATEST: Nanos = limits::TIME.as_nanos() as Nanos + 3 * SPAN;

/// Offsets and flights can take a cast a little beyond the bodies' coordinate limit.
fn are_coordinates(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.abs() <= 2.0 * limits::COORDINATE)
}

fn are_sizes(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.abs() <= 4.0 * limits::SIZE)
}

fn is_pose(&Pose { position: [x, y], facing: [cos, sin], elevation }: &Pose) -> bool {
    are_coordinates(&[x, y, elevation]) && (cos * cos + sin * sin - 1.0).abs() < 1e-3
}

/// The checks that do not depend on the cast's skill.
pub(super) fn check_numbers(
    cast: &Cast,
    additions: &CastAdditions,
    serials: u64,
) -> Result<(), Flaw> {
    additions.heights.iter().try_for_each(|&height| error::size("height", height).map(drop))?;
    let request = &cast.request;
    ensure(is_pose(&cast.pose) && is_pose(&request.pose), "a cast's pose is out of range")?;
    let points = [request.aim.unwrap_or_default(), cast.target_last_seen.unwrap_or_default()];
    ensure(
        are_coordinates(points.as_flattened()) && are_coordinates(&cast.position),
        "a cast's aim or position is out of range",
    )?;
    error::scale("scale", request.scale)?;
    error::size("range", request.range)?;
    let is_factor = |factor: f32| factor > 0.0 && factor.is_finite();
    let has_sizes = is_factor(cast.scale)
        && is_factor(cast.grown)
        && (0.0..f32::MAX).contains(&cast.aim_distance);
    ensure(has_sizes, "a cast's size is out of range")?;
    let mut times =
        cast.records.iter().map(|record| record.time).chain([cast.launch, request.rewound_until]);
    ensure(times.all(|time| time <= LATEST), "a cast's time is out of range")?;
    let mut distances = cast.records.iter().map(|record| record.squared_distance);
    ensure(distances.all(|squared| squared >= 0.0), "a hit's distance is out of range")?;
    ensure(
        cast.serial <= serials && u32::from(cast.generation) < limits::GENERATIONS,
        "a cast's number is out of range",
    )
}

/// The checks that a cast's state fits its skill.
pub(super) fn check_against(
    cast: &Cast,
    additions: &CastAdditions,
    skill: &Definition,
    last_tick: Option<Nanos>,
) -> Result<(), Flaw> {
    let request = &cast.request;
    match &skill.motion {
        Motion::Still(_) => {}
        Motion::Locked { .. } => _ = error::speed("speed", request.speed)?,
        Motion::Moving(moving) => moving.check_pace(request.speed, request.range, request.scale)?,
    }
    let generations = u32::from(cast.generation) + skill.needs.generations;
    ensure(
        generations <= limits::GENERATIONS && cast.copy < skill.copies.count,
        "a cast's number is out of range",
    )?;

    let any_of = usize::from(request.any_of.is_some()) + additions.further_any_of.len();
    ensure(
        any_of == 0 || any_of + skill.needs.any_of <= limits::FILTERS,
        "a cast has too many filters",
    )?;
    let may_wait = !cast.is_launched
        && cast.generation == 0
        && request.rewound_until == 0
        && !matches!(cast.phase, Phase::Cancelled);
    ensure(may_wait || additions.unresolved.is_none(), "a cast waits for a time that has come")?;
    let reach = (skill.shape.reach() + cast.aim_distance) * cast.scale;
    ensure(reach <= 8.0 * limits::SIZE, "a cast's size is out of range")?;

    let is_hop = |hop: &Hop| {
        (1..=skill.targeting.hops).contains(&hop.number)
            && are_coordinates(&[hop.at[0], hop.at[1], hop.elevation])
    };
    let is_launched = cast.is_launched;
    let is_due = cast.due.is_some();
    let fits = match (&cast.phase, &skill.motion) {
        (Phase::Testing { interval }, Motion::Still(pulses)) => {
            (*interval as usize) < pulses.intervals.len().max(1)
                && cast.hits_since_test <= pulses.max_per_test
                && (is_due || is_launched && pulses.is_every_tick())
        }
        (Phase::Expiring, Motion::Still(_)) => is_launched && is_due,
        (Phase::WindingUp, Motion::Locked { .. } | Motion::Moving(_)) => !is_launched && is_due,
        (Phase::Landing { to }, Motion::Locked { .. }) => {
            is_launched && is_due && are_coordinates(to)
        }
        (Phase::Flying(path), Motion::Moving(moving)) => {
            is_launched && !is_due && is_path(path, moving, cast.launch, last_tick)
        }
        (Phase::Hopping(hop), _) => is_launched && is_due && is_hop(hop),
        (Phase::Leaping { hop, toward, since, .. }, _) => {
            is_launched && is_due && is_hop(hop) && are_coordinates(toward) && *since <= LATEST
        }
        (Phase::Cancelled, _) => {
            return ensure(
                cast.due <= Some(last_tick.unwrap_or(0)),
                "a cancelled cast ends too late",
            );
        }
        _ => false,
    };
    ensure(
        fits && additions.marks.is_some() == skill.needs_marks(),
        "a cast's state does not fit its skill",
    )?;
    if let (Phase::Flying(path), Motion::Moving(moving)) = (&cast.phase, &skill.motion) {
        check_pulses(cast, additions, path, moving, last_tick)?;
    } else {
        ensure(additions.next_pulse.is_none(), "a cast pulses that does not fly")?;
    }

    let is_in_time = match cast.due {
        _ if is_launched => {
            Some(cast.launch) <= last_tick && cast.due.is_none_or(|due| Some(due) >= last_tick)
        }
        Some(due) if additions.unresolved.is_some() => due <= cast.launch,
        due => due == Some(cast.launch),
    };
    ensure(is_in_time, "a cast's times are out of order")
}

fn is_path(path: &Path, moving: &Moving, launch: Nanos, last_tick: Option<Nanos>) -> bool {
    let Some(last_tick) = last_tick else { return false };
    let [begins, ends] = path.times;
    let is_ramp = |(lasts, speeds): (Nanos, [f32; 2])| {
        moving.ramp.is_some()
            && lasts <= 2 * SPAN
            && speeds.iter().all(|speed| (0.0..=f32::MAX).contains(speed))
    };
    let is_radii = |radii: [f32; 2]| are_sizes(&radii) && radii.iter().all(|&radius| radius >= 0.0);
    (launch..=last_tick).contains(&begins)
        && (begins..=begins + 2 * SPAN).contains(&ends)
        && (last_tick <= ends || !path.is_under_way)
        && are_sizes([path.start, path.travel].as_flattened())
        && are_coordinates(path.line.as_flattened())
        && are_coordinates(&path.elevations)
        && are_coordinates(&path.aimed_at.unwrap_or_default())
        && path.radii.map_or(moving.size_change == SizeChange::Rigid, |radii| {
            moving.size_change != SizeChange::Rigid && is_radii(radii)
        })
        && (!matches!(moving.route, Route::Straight { .. })
            || path.travel[0] >= 0.0 && path.travel[1] == 0.0)
        && path.ramp.is_none_or(is_ramp)
        && path.bounces_left <= moving.bounces
}

fn check_pulses(
    cast: &Cast,
    additions: &CastAdditions,
    path: &Path,
    moving: &Moving,
    last_tick: Option<Nanos>,
) -> Result<(), Flaw> {
    let [begins, ends] = path.times;
    let swept_until = last_tick.filter(|_| path.is_under_way).unwrap_or(begins);
    let pulses = moving.intervals_within(ends - cast.launch);
    let is_in_time = |time| time >= swept_until && pulses <= 2 * limits::PULSES as u64;
    ensure(additions.next_pulse.is_none_or(is_in_time), "a cast's pulses are out of range")?;
    let most = match &moving.route {
        Route::Curve(curve) => moving.max_curve_scale(curve, cast.request.speed) as f32,
        _ => 1.0,
    };
    ensure((0.0..=most).contains(&additions.curve_scale), "a cast's size is out of range")
}
