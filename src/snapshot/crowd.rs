//! Saves and restores a crowd.
//!
//! Restoring replays the crowd's history through the ordinary API. Those calls validate every
//! number, and rebuild the index and everything else that is not stored.

use super::error::{Flaw, ensure};
use super::stored::{self, Additions, Changes, Start};
use crate::crowd::FacingChange;
use crate::crowd::history::{Attributes, Change};
use crate::time::{self, Epoch, Nanos};
use crate::walls::NOT_REMOVED;
use crate::{Body, Crowd, Handle, Layers, Wall, error, limits};
use std::ops::Range;
use std::time::Duration;

/// `flights_tick` is the time of the flights' last tick.
pub(super) fn save(
    crowd: &Crowd,
    epoch: Epoch,
    flights_tick: Option<Nanos>,
) -> (stored::Crowd, Vec<stored::Door>, Additions) {
    let previous = &crowd.previous;
    let last_tick =
        previous.ended_at.map(|time| time::saturated(time).saturating_add_signed(epoch.0));
    // Whether the flights have yet to see the current walks.
    let are_walks_unseen = !previous.has_tick_ended || last_tick != flights_tick;
    let mut walked_from = Vec::new();
    let mut lasting_turns = Vec::new();
    let ticks = crowd.recorded_history().map(|history| &history.ticks);
    let times: Vec<_> = ticks.into_iter().flatten().map(|tick| tick.ends).collect();
    let mut changes = vec![Changes::default(); times.len() + 1];
    let mut facing_changes = Vec::new();
    let mut bodies = Vec::with_capacity(crowd.len());
    // Go backward, as `visit_changes` does, so that reversing the lists sorts them by slot and by
    // time.
    for slot in (0..crowd.bodies.slots()).rev().filter(|&slot| crowd.bodies.radii[slot] >= 0.0) {
        let (position, attributes) = crowd.visit_changes(slot, |tick, change| match change {
            Change::Birth => changes[tick].births.push(slot as u32),
            Change::Teleport(to) => changes[tick].teleports.push((slot as u32, to)),
            Change::Walk(to) => changes[tick].walks.push((slot as u32, to)),
            Change::Attributes(new) => {
                changes[tick].attribute_changes.push((slot as u32, save_attributes(new)))
            }
        });
        let turn = previous
            .facing_changes
            .get(slot)
            .filter(|&turn| are_walks_unseen || turn == FacingChange::SnappedAfterTick);
        facing_changes.extend(turn.map(|turn| match turn {
            FacingChange::From(facing_deg) | FacingChange::FromWithParts(facing_deg) => {
                (slot as u32, facing_deg)
            }
            FacingChange::Snapped | FacingChange::SnappedAfterTick => (slot as u32, f32::NAN),
        }));
        lasting_turns.extend((turn == Some(FacingChange::SnappedAfterTick)).then_some(slot as u32));
        let [from, to] = crowd.view().walk(slot as u32);
        walked_from.extend(
            (previous.has_tick_ended && are_walks_unseen && from != to)
                .then_some((slot as u32, from)),
        );
        bodies.push(stored::Body {
            position,
            attributes: save_attributes(attributes),
            ..save_body(&crowd.bodies.get(slot))
        });
    }
    bodies.reverse();
    for Changes { teleports, walks, .. } in &mut changes {
        teleports.reverse();
        walks.reverse();
    }
    let start = match ticks.map(|ticks| ticks[0]) {
        Some(first) if first.begins == first.ends => Start::FirstTick(first.ends),
        Some(first) => Start::ForgottenTick(first.begins),
        None if crowd.previous.is_tracked => Start::Untimed,
        None => Start::BeforeTicks,
    };
    let since_last_tick = changes.pop().unwrap_or_default();
    let ticks = times
        .into_iter()
        .zip(changes)
        .skip(usize::from(matches!(start, Start::FirstTick(_))))
        .collect();
    let vacant = crowd.bodies.vacant().map(|slot| slot as u32).collect();
    let history = crowd.history().as_nanos() as u64;
    let (doors, door_lives) = save_doors(crowd);
    let additions = Additions {
        ticks: crowd.ticks,
        last_tick,
        is_tick_closed: previous.has_tick_ended,
        walked_from,
        lasting_turns,
        door_lives,
        removed: Vec::new(),
        set_times: Vec::new(),
        casts: Vec::new(),
        members: Vec::new(),
    };
    (
        stored::Crowd { bodies, vacant, history, start, ticks, since_last_tick, facing_changes },
        doors,
        additions,
    )
}

/// Leaves out the body's parts.
pub(crate) fn save_body(body: &Body) -> stored::Body {
    let &Body { id, position, radius, elevation, layers, height, facing_deg, groups, values } =
        body;
    let attributes =
        stored::Attributes { radius, elevation, height, facing_deg, parts: Vec::new() };
    let values = Some(values).filter(|values| values.map(f32::to_bits) != [0; _]);
    stored::Body { id, position, attributes, layers: layers.bits(), groups, values }
}

pub(crate) fn restore_body(
    stored::Body { id, position, attributes, layers, groups, values }: &stored::Body,
) -> Body {
    let body =
        Body { groups: *groups, values: values.unwrap_or_default(), ..Body::new(*id, *position) };
    let body = body.layers(Layers::from_bits(*layers)).radius(attributes.radius);
    body.elevation(attributes.elevation).height(attributes.height).facing_deg(attributes.facing_deg)
}

fn save_attributes(
    Attributes { radius, elevation, height, facing_deg, body_parts }: Attributes,
) -> stored::Attributes {
    let (radius, parts) = body_parts
        .map_or((radius, Vec::new()), |body_parts| (body_parts.radius, body_parts.parts.to_vec()));
    stored::Attributes { radius, elevation, height, facing_deg, parts }
}

pub(crate) fn save_wall(&Wall { id, from, to, layers, bottom, top }: &Wall) -> stored::Door {
    stored::Door { id, ends: [from, to], layers: layers.bits(), bottom_and_top: [bottom, top] }
}

pub(crate) fn restore_wall(door: &stored::Door) -> Wall {
    let &stored::Door { id, ends: [from, to], layers, bottom_and_top: [bottom, top] } = door;
    Wall { id, from, to, layers: Layers::from_bits(layers), bottom, top }
}

/// The doors and their lifetimes in ticks back, sorted so that the bytes do not depend on the BVH's
/// layout.
fn save_doors(crowd: &Crowd) -> (Vec<stored::Door>, Vec<(u64, Option<u64>)>) {
    let doors = &crowd.walls.doors;
    let kept = crowd.recorded_history().map_or(0, |history| history.ticks.len() as u64);
    let door = |(door, lifetime): (&Wall, Range<u64>)| {
        let added = (doors.tick - lifetime.start).min(kept);
        let removed = (lifetime.end != NOT_REMOVED).then(|| doors.tick - lifetime.end);
        (save_wall(door), (added, removed))
    };
    let mut all = Vec::from_iter(doors.lifetimes().map(door));
    all.sort_by_key(|(door, lifetime)| (door.id, *lifetime));
    all.into_iter().unzip()
}

pub(super) fn restore_doors(
    crowd: &mut Crowd,
    doors: &[stored::Door],
    lifetimes: &[(u64, Option<u64>)],
) -> Result<(), Flaw> {
    ensure(doors.len() == lifetimes.len(), "its doors and their times differ in number")?;
    let now = crowd.walls.doors.tick;
    for (door, &(added, removed_at)) in doors.iter().zip(lifetimes) {
        let door = restore_wall(door).checked()?;
        let lifetime = now.saturating_sub(added)
            ..removed_at.map_or(NOT_REMOVED, |back| now.saturating_sub(back));
        crowd.walls.doors.add_with_lifetime(door, lifetime);
    }
    Ok(error::at_most("doors", crowd.walls.doors.len(), limits::WALLS)?)
}

/// Makes new handles for the removed bodies that had these slots, and restores the crowd's memory
/// of those in `removed`.
pub(super) fn restore_gone(
    crowd: &mut Crowd,
    slots: &[u32],
    removed: &[(u32, stored::Body, bool)],
) -> Result<Vec<Handle>, Flaw> {
    ensure(slots.iter().all(|&slot| (slot as usize) < limits::BODIES), "a slot is out of range")?;
    let gone = Vec::from_iter(
        slots.iter().map(|&slot| Handle::new(slot as usize, crowd.generations.take())),
    );
    crowd.removed = Default::default();
    for are_fresh in [false, true] {
        crowd.removed.start_tick();
        for (index, body, _) in removed.iter().filter(|entry| entry.2 == are_fresh) {
            let handle = gone.get(*index as usize).filter(|it| it.slot() < crowd.bodies.slots());
            let handle = *handle.ok_or("it names a body that it does not hold")?;
            let body = restore_body(body);
            body.check()?;
            crowd.removed.add(handle, body, crowd.bodies.slots());
        }
    }
    Ok(gone)
}

/// The body in a slot.
pub(crate) fn body_in(crowd: &Crowd, slot: u32) -> Result<Handle, Flaw> {
    let body =
        crowd.bodies.handles.get(slot as usize).copied().filter(|&body| crowd.contains(body));
    body.ok_or_else(|| "it names a body that it does not hold".into())
}

pub(super) fn restore(
    stored: &stored::Crowd,
    additions: &Additions,
    epoch: Epoch,
) -> Result<Crowd, Flaw> {
    let mut crowd = populate(stored)?;
    match stored.start {
        Start::BeforeTicks => {}
        Start::Untimed => crowd.close_walks(),
        Start::FirstTick(time) | Start::ForgottenTick(time) => {
            // The history may have been shortened since the last tick, so replay with the longest.
            crowd.keep_history(limits::HISTORY)?;
            crowd.end_tick_at(Duration::from_nanos(time))?;
        }
    }
    ensure(
        stored.ticks.is_empty() || crowd.recorded_history().is_some(),
        "it has ticks but no history",
    )?;
    for (time, changes) in &stored.ticks {
        apply(&mut crowd, changes)?;
        crowd.end_tick_at(Duration::from_nanos(*time))?;
    }
    apply(&mut crowd, &stored.since_last_tick)?;
    restore_tick(&mut crowd, &stored.facing_changes, additions)?;
    crowd.previous.ended_at = additions.last_tick.map(|time| epoch.to_caller_time(time));
    crowd.keep_history(Duration::from_nanos(stored.history))?;
    if let Some(history) = &mut crowd.history {
        history.epoch = epoch;
        if matches!(stored.start, Start::ForgottenTick(time) if history.ticks.front().is_some_and(|first| first.ends == time))
        {
            history.drop_oldest_tick();
        }
        crowd.walls.doors.forget_before(history.ticks.len());
    }
    Ok(crowd)
}

/// Restores the facing changes of the tick in progress, or the walks and facing changes of one that
/// has just ended.
fn restore_tick(
    crowd: &mut Crowd,
    facing_changes: &[(u32, f32)],
    additions: &Additions,
) -> Result<(), Flaw> {
    let has_tick_ended = additions.is_tick_closed && crowd.previous.has_tick_ended;
    ensure(additions.ticks < 1 << 63, "its count of ticks is out of range")?;
    ensure(has_tick_ended || additions.walked_from.is_empty(), "it has the walks of two ticks")?;
    crowd.ticks = additions.ticks;
    crowd.start_walks();
    crowd.previous.clear_facing_changes();
    for &(slot, from) in &additions.walked_from {
        let slot = body_in(crowd, slot)?.slot();
        crowd.previous.set_walk(slot, [error::position(from)?, crowd.bodies.positions[slot]]);
    }
    for &(slot, facing_deg) in facing_changes {
        let turn = if facing_deg.is_nan() {
            FacingChange::Snapped
        } else {
            FacingChange::From(error::finite("facing_deg", facing_deg)?)
        };
        let slot = body_in(crowd, slot)?.slot();
        crowd.previous.note_facing_change(slot, turn);
    }
    if has_tick_ended {
        crowd.close_walks();
    }
    for &slot in &additions.lasting_turns {
        let slot = body_in(crowd, slot)?.slot();
        crowd.previous.snap_facing(slot);
    }
    Ok(())
}

/// Inserts a body in every slot and then removes the vacant ones, which reproduces the slots and
/// the free list.
fn populate(stored: &stored::Crowd) -> Result<Crowd, Flaw> {
    let slots = stored.bodies.len() + stored.vacant.len();
    error::at_most("bodies", slots, limits::BODIES)?;
    let mut is_vacant = vec![false; slots];
    for &slot in &stored.vacant {
        let was_vacant =
            is_vacant.get_mut(slot as usize).map(|vacant| std::mem::replace(vacant, true));
        ensure(was_vacant == Some(false), "its vacant slots are not those between its bodies")?;
    }
    let mut bodies = stored.bodies.iter();
    let mut crowd = Crowd::new();
    // The placeholders copy real bodies, so that they do not skew the layout of the index.
    let mut stand_ins = stored.bodies.iter().cycle();
    let all =
        is_vacant.iter().map(|&is_vacant| if is_vacant { stand_ins.next() } else { bodies.next() });
    let handles = crowd.insert_many(
        &all.map(|stored| stored.map_or(Body::new(0, [0.0; 2]), restore_body)).collect::<Vec<_>>(),
    )?;
    for &slot in stored.vacant.iter().rev() {
        crowd.remove(handles[slot as usize])?;
    }
    let occupied = handles.iter().zip(&is_vacant).filter(|&(_, &is_vacant)| !is_vacant);
    for ((&handle, _), body) in
        occupied.zip(&stored.bodies).filter(|(_, body)| !body.attributes.parts.is_empty())
    {
        crowd.set_parts(handle, &body.attributes.parts)?;
    }
    Ok(crowd)
}

fn apply(
    crowd: &mut Crowd,
    Changes { births, teleports, attribute_changes, walks }: &Changes,
) -> Result<(), Flaw> {
    for &slot in births {
        crowd.note_birth(body_in(crowd, slot)?);
    }
    for &(slot, to) in teleports {
        crowd.teleport(body_in(crowd, slot)?, to)?;
    }
    for (slot, attributes) in attribute_changes {
        let body = body_in(crowd, *slot)?;
        crowd.set_radius(body, attributes.radius)?;
        crowd.set_elevation(body, attributes.elevation)?;
        crowd.set_height(body, attributes.height)?;
        crowd.set_facing_deg(body, attributes.facing_deg)?;
        crowd.set_parts(body, &attributes.parts)?;
    }
    for &(slot, to) in walks {
        crowd.walk(body_in(crowd, slot)?, to)?;
    }
    Ok(())
}
