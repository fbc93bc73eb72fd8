//! Edits of the casts.

use crate::crowd;
use crate::geometry::{Point, bearing, rounded, to_world};
use crate::scene::Scene;
use crate::sheet::{Axes, Sheet, number_text};
use anyhow::{Context, Result};
use hitmask_replay::input::FileKind::{Casts, Crowd, Moves};
use hitmask_replay::input::{CastRow, Inputs, MoveKind};
use hitmask_replay::play::PlainHost;
use hitmask_replay::{Warnings, report};
use std::borrow::Cow;
use std::collections::HashSet;

/// How far ahead the aim handle lies, for a cast that has only a facing.
const AHEAD: f64 = 6.0;
/// How many bodies are tried as the target of a skill that has just been chosen.
const CANDIDATES: usize = 30;

/// Where a cast is aimed, or failing that, a point that it faces.
pub fn aim_of(cast: &CastRow, inputs: &Inputs) -> Point {
    let population = &inputs.population;
    let faced = cast.target.filter(|_| cast.facing_deg.is_none()).and_then(|place| {
        let is_arrival = |kind, at| kind == MoveKind::Add && at == place;
        let arrival = || population.moves.iter().find(|it| is_arrival(it.kind, it.place));
        population.bodies.get(place).or_else(|| Some(&arrival()?.body)).map(|body| body.position)
    });
    let facing = cast.facing_deg.unwrap_or(0.0).into();
    let ahead = || rounded(to_world(cast.position.map(f64::from), facing, [AHEAD, 0.0]));
    cast.toward.or(faced).map_or_else(ahead, |point| point.map(as_written))
}

/// Widens by way of text, so that the `f32` nearest to 0.1 gives 0.1.
fn as_written(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}

fn loaded(scene: &Scene, row: usize) -> Result<Inputs> {
    let inputs = scene.load(&mut Warnings::default())?;
    inputs.casts.get(row).context("that is no longer in the scene")?;
    Ok(inputs)
}

/// Moves a cast with its caster. The aim point stays.
pub fn shift(scene: &mut Scene, row: usize, by: Point) -> Result<()> {
    let mut casts = Sheet::open(scene, Casts)?;
    match casts.get(casts.checked(row)?, "caster") {
        "" => casts.shift(row, casts.axes().position, by),
        caster => return crowd::shift(scene, caster, by),
    }
    casts.save(scene)
}

/// Moves a cast's aim point. A skill that needs a target takes the body nearest to the new aim.
pub fn shift_aim(scene: &mut Scene, row: usize, by: Point) -> Result<()> {
    let mut casts = Sheet::open(scene, Casts)?;
    let aim = casts.axes().aim;
    if casts.point(casts.checked(row)?, aim).is_none() {
        let inputs = loaded(scene, row)?;
        casts.set_point(row, aim, aim_of(&inputs.casts[row], &inputs));
    }
    casts.shift(row, aim, by);
    let (skills, _) = scene.skill_set()?;
    let needs_target = skills.get(casts.get(row, "skill")).is_some_and(|it| it.needs_target());
    if needs_target {
        let crowd = Sheet::open(scene, Crowd)?;
        let at = casts.point(row, aim).unwrap_or_default();
        let target = crowd::nearest_id(&crowd, at, casts.get(row, "caster"));
        target.inspect(|target| casts.set(row, "target", target));
    }
    casts.save(scene)
}

/// Removes a cast's aim point. The cast keeps its direction, as a facing.
pub fn remove_aim(scene: &mut Scene, row: usize) -> Result<()> {
    let inputs = loaded(scene, row)?;
    let cast = &inputs.casts[row];
    let degrees = bearing(cast.position.map(f64::from), aim_of(cast, &inputs));
    Sheet::edit(scene, Casts, |casts| {
        for column in ["toward_x", "toward_y", "toward_z", "facing_rad"] {
            casts.set(row, column, "");
        }
        casts.require_read("facing_deg")?;
        casts.set(row, "facing_deg", &number_text((degrees * 100.0).round() / 100.0));
        Ok(())
    })
}

/// Adds a cast by a new caster, copied from the row `like` if that exists. Returns the new row.
pub fn add(scene: &mut Scene, at: Point, toward: Option<Point>, like: usize) -> Result<usize> {
    let mut casts = Sheet::open(scene, Casts)?;
    let Axes { position, aim, .. } = casts.axes();
    let label = casts.next_number("");
    let row = casts.push(Some(like));
    if casts.get(row, "skill").is_empty() {
        let (skills, _) = scene.skill_set()?;
        casts.set(row, "skill", skills.iter().next().context("there is no skill to cast")?.0);
    }
    let caster = crowd::add(scene, at, Some(casts.get(row, "caster")))?;
    casts.set_id(row, &label.to_string());
    casts.set(row, "caster", &caster);
    casts.set(row, "target", "");
    casts.set_point(row, position, at);
    casts.set_point(row, aim, toward.unwrap_or([at[0] + AHEAD, at[1]]));
    casts.save(scene)?;
    repair(scene).map(|()| row)
}

/// Removes a cast, and its caster unless that has other casts.
pub fn remove(scene: &mut Scene, row: usize) -> Result<()> {
    let idle = Sheet::edit(scene, Casts, |casts| {
        let caster = casts.get(casts.checked(row)?, "caster").to_owned();
        casts.remove(&[row]);
        let is_idle = !caster.is_empty() && casts.cells("caster").all(|other| other != caster);
        Ok(is_idle.then_some(caster))
    })?;
    idle.map_or(Ok(()), |caster| crowd::remove(scene, &caster))?;
    repair(scene)
}

pub fn use_skill(scene: &mut Scene, row: usize, skill: &str) -> Result<()> {
    Sheet::edit(scene, Casts, |casts| {
        casts.checked(row).map(|row| casts.set(row, "skill", skill))
    })?;
    repair(scene)?;
    let inputs = loaded(scene, row)?;
    if inputs.skill_of(row).skill.needs_target() {
        find_target(scene, row, inputs)?;
    }
    Ok(())
}

/// Aims at the nearest body on which the skill hits somebody: a friend for a heal, or a foe.
fn find_target(scene: &mut Scene, row: usize, mut inputs: Inputs) -> Result<()> {
    let crowd = Sheet::open(scene, Crowd)?;
    let settings = scene.flags.options()?.replay;
    let cast = inputs.casts[row].clone();
    let nearest = crowd::by_distance(&crowd, aim_of(&cast, &inputs));
    let others = nearest.into_iter().filter(|&place| Some(place) != cast.caster);
    for place in others.take(CANDIDATES) {
        inputs.casts = vec![CastRow { target: Some(place), ..cast.clone() }];
        let hits = report::hits(&inputs, &settings, &PlainHost, &mut Warnings::default())?;
        if hits.iter().any(|hit| hit.kind == report::RowKind::Hit) {
            return Sheet::edit(scene, Casts, |casts| {
                casts.set(row, "target", &crowd.id(place));
                casts.set_point(row, casts.axes().aim, crowd.position(place).unwrap_or_default());
                Ok(())
            });
        }
    }
    Ok(())
}

/// Forgets casters and targets that are gone, and gives each cast what its skill needs: the nearest
/// body as its caster, an aim point ahead, and the body nearest to that as its target.
pub fn repair(scene: &mut Scene) -> Result<()> {
    let (skills, registry) = scene.skill_set()?;
    let crowd = Sheet::open_with(scene, Crowd, &registry.columns)?;
    let moves = Sheet::open_with(scene, Moves, &registry.columns)?;
    let ids: HashSet<Cow<str>> = crowd.ids().chain(moves.ids()).collect();
    let nearest = |point, but: &str| crowd::nearest_id(&crowd, point, but).unwrap_or_default();
    Sheet::edit(scene, Casts, |casts| {
        let aim = casts.axes().aim;
        for row in 0..casts.len() {
            for column in ["caster", "target"] {
                if !ids.contains(casts.get(row, column)) {
                    casts.set(row, column, "");
                }
            }
            let Some(skill) = skills.get(casts.get(row, "skill")) else { continue };
            let at = casts.position(row).unwrap_or_default();
            let radians = casts.number(row, "facing_rad").map(f64::to_degrees);
            let facing = casts.number(row, "facing_deg").or(radians);
            let ahead = rounded(to_world(at, facing.unwrap_or(0.0), [AHEAD, 0.0]));
            if skill.needs_caster() && casts.get(row, "caster").is_empty() {
                casts.set(row, "caster", &nearest(at, ""));
            }
            if skill.needs_target() && casts.get(row, "target").is_empty() {
                let target =
                    nearest(casts.point(row, aim).unwrap_or(ahead), casts.get(row, "caster"));
                casts.set(row, "target", &target);
            }
            let faces_target = facing.is_none() && !casts.get(row, "target").is_empty();
            if skill.needs_aim_point() && casts.point(row, aim).is_none() && !faces_target {
                casts.set_point(row, aim, ahead);
            }
        }
        Ok(())
    })
}
