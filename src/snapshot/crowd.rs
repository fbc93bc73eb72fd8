//! A crowd to its stored form, and back.
//!
//! It is restored by living its history again through the calls that any user makes. So those check
//! every number, and rebuild the index and all else that is not stored.

use super::error::{Flaw, ensure};
use super::stored::{self, Changes, Start};
use crate::crowd::Turn;
use crate::crowd::history::{Change, Stature};
use crate::time::Epoch;
use crate::{Body, Crowd, Handle, Layers, Wall, error, limits};
use std::time::Duration;

pub(super) fn save(crowd: &Crowd) -> stored::Crowd {
    let frames = crowd.past().map(|history| &history.frames);
    let times: Vec<_> = frames.into_iter().flatten().map(|frame| frame.ends).collect();
    let (mut changes, mut turns) = (vec![Changes::default(); times.len() + 1], Vec::new());
    let mut bodies = Vec::with_capacity(crowd.len());
    // Backward, as a body's changes come, so that reversing the lists puts both in order.
    for slot in (0..crowd.bodies.slots()).rev().filter(|&slot| crowd.bodies.radii[slot] >= 0.0) {
        let (position, stature) = crowd.retell(slot, |frame, change| match change {
            Change::Birth => changes[frame].births.push(slot as u32),
            Change::Teleport(to) => changes[frame].teleports.push((slot as u32, to)),
            Change::Walk(to) => changes[frame].walks.push((slot as u32, to)),
            Change::Stature(new) => changes[frame].statures.push((slot as u32, save_stature(new))),
        });
        turns.extend(crowd.trail.turns.get(slot).map(|turn| match turn {
            Turn::From(facing_deg) => (slot as u32, facing_deg),
            Turn::Sudden => (slot as u32, f32::NAN),
        }));
        let Body { id, layers, groups, values, .. } = crowd.bodies.get(slot);
        let values = Some(values).filter(|values| values.map(f32::to_bits) != [0; _]);
        bodies.push(stored::Body {
            id,
            position,
            stature: save_stature(stature),
            layers: layers.bits(),
            groups,
            values,
        });
    }
    bodies.reverse();
    for Changes { teleports, walks, .. } in &mut changes {
        teleports.reverse();
        walks.reverse();
    }
    let start = match frames.map(|frames| frames[0]) {
        Some(first) if first.begins == first.ends => Start::FirstTick(first.ends),
        Some(first) => Start::ForgottenTick(first.begins),
        None if crowd.trail.is_kept => Start::Untimed,
        None => Start::BeforeTicks,
    };
    let since_last_tick = changes.pop().unwrap_or_default();
    let ticks = times
        .into_iter()
        .zip(changes)
        .skip(usize::from(matches!(start, Start::FirstTick(_))))
        .collect();
    let (vacant, history) = (
        crowd.bodies.vacant().map(|slot| slot as u32).collect(),
        crowd.history().as_nanos() as u64,
    );
    stored::Crowd { bodies, vacant, history, start, ticks, since_last_tick, turns }
}

fn save_stature(
    Stature { radius, elevation, height, facing_deg, limbs }: Stature,
) -> stored::Stature {
    let (radius, parts) =
        limbs.map_or((radius, Vec::new()), |limbs| (limbs.radius, limbs.parts.to_vec()));
    stored::Stature { radius, elevation, height, facing_deg, parts }
}

pub(super) fn save_doors(crowd: &Crowd) -> Vec<stored::Door> {
    let door = |Wall { id, from, to, layers, bottom, top }| stored::Door {
        id,
        ends: [from, to],
        layers: layers.bits(),
        bottom_and_top: [bottom, top],
    };
    crowd.doors().map(door).collect()
}

pub(super) fn restore_doors(crowd: &mut Crowd, doors: &[stored::Door]) -> Result<(), Flaw> {
    for &stored::Door { id, ends: [from, to], layers, bottom_and_top: [bottom, top] } in doors {
        crowd.add_door(Wall { id, from, to, layers: Layers::from_bits(layers), bottom, top })?;
    }
    Ok(())
}

/// The body in a slot.
pub(super) fn body_in(crowd: &Crowd, slot: u32) -> Result<Handle, Flaw> {
    let body =
        crowd.bodies.handles.get(slot as usize).copied().filter(|&body| crowd.contains(body));
    body.ok_or_else(|| "it names a body that it does not hold".into())
}

pub(super) fn restore(stored: &stored::Crowd, epoch: Epoch) -> Result<Crowd, Flaw> {
    let mut crowd = populate(stored)?;
    match stored.start {
        Start::BeforeTicks => {}
        Start::Untimed => crowd.end_tick(),
        Start::FirstTick(time) | Start::ForgottenTick(time) => {
            // It may have been shortened since the last tick.
            crowd.keep_history(limits::HISTORY)?;
            crowd.end_tick_at(Duration::from_nanos(time))?;
        }
    }
    ensure(stored.ticks.is_empty() || crowd.past().is_some(), "it has ticks but no history")?;
    for (time, changes) in &stored.ticks {
        apply(&mut crowd, changes)?;
        crowd.end_tick_at(Duration::from_nanos(*time))?;
    }
    apply(&mut crowd, &stored.since_last_tick)?;
    crowd.trail.forget_turns();
    for &(slot, facing_deg) in &stored.turns {
        let turn = match facing_deg.is_nan() {
            true => Turn::Sudden,
            false => Turn::From(error::finite("facing_deg", facing_deg)?),
        };
        let slot = body_in(&crowd, slot)?.slot();
        crowd.trail.begin_turn(slot, turn);
    }

    crowd.keep_history(Duration::from_nanos(stored.history))?;
    if let Some(history) = &mut crowd.history {
        history.epoch = epoch;
        if matches!(stored.start, Start::ForgottenTick(time) if history.frames.front().is_some_and(|first| first.ends == time))
        {
            history.drop_first_frame();
        }
    }
    Ok(crowd)
}

/// Fills every slot, and then empties the vacant ones.
fn populate(stored: &stored::Crowd) -> Result<Crowd, Flaw> {
    let slots = stored.bodies.len() + stored.vacant.len();
    error::at_most("bodies", slots, limits::BODIES)?;
    let mut is_vacant = vec![false; slots];
    for &slot in &stored.vacant {
        let was_vacant =
            is_vacant.get_mut(slot as usize).map(|vacant| std::mem::replace(vacant, true));
        ensure(was_vacant == Some(false), "its vacant slots are not those between its bodies")?;
    }
    let (mut bodies, mut crowd) = (stored.bodies.iter(), Crowd::new());
    let body = |stored::Body { id, position, stature, layers, groups, values }: &stored::Body| {
        let body = Body {
            groups: *groups,
            values: values.unwrap_or_default(),
            ..Body::new(*id, *position)
        };
        let body = body.layers(Layers::from_bits(*layers)).radius(stature.radius);
        body.elevation(stature.elevation).height(stature.height).facing_deg(stature.facing_deg)
    };
    // Stand-ins like the others, so that the index is laid out as for those alone.
    let mut stand_ins = stored.bodies.iter().cycle();
    let all =
        is_vacant.iter().map(|&is_vacant| if is_vacant { stand_ins.next() } else { bodies.next() });
    let handles = crowd.insert_many(
        &all.map(|stored| stored.map_or(Body::new(0, [0.0; 2]), body)).collect::<Vec<_>>(),
    )?;
    for &slot in stored.vacant.iter().rev() {
        crowd.remove(handles[slot as usize])?;
    }
    let occupied = handles.iter().zip(&is_vacant).filter(|&(_, &is_vacant)| !is_vacant);
    for ((&handle, _), body) in
        occupied.zip(&stored.bodies).filter(|(_, body)| !body.stature.parts.is_empty())
    {
        crowd.set_parts(handle, &body.stature.parts)?;
    }
    Ok(crowd)
}

fn apply(
    crowd: &mut Crowd,
    Changes { births, teleports, statures, walks }: &Changes,
) -> Result<(), Flaw> {
    for &slot in births {
        crowd.note_birth(body_in(crowd, slot)?);
    }
    for &(slot, to) in teleports {
        crowd.teleport(body_in(crowd, slot)?, to)?;
    }
    for (slot, stature) in statures {
        let body = body_in(crowd, *slot)?;
        crowd.set_radius(body, stature.radius)?;
        crowd.set_elevation(body, stature.elevation)?;
        crowd.set_height(body, stature.height)?;
        crowd.set_facing_deg(body, stature.facing_deg)?;
        crowd.set_parts(body, &stature.parts)?;
    }
    for &(slot, to) in walks {
        crowd.walk(body_in(crowd, slot)?, to)?;
    }
    Ok(())
}
