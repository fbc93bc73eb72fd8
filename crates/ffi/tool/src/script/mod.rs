//! Plays a story with the Rust library alone, and writes down each call and its answer.

mod probes;
mod stage;

use crate::story::{Row, Story};
use anyhow::{Context, Result, ensure};
use hitmask::{GroupKind, Layers, ValueKind, Wall};
use stage::{Stage, Use};

const TICK_MS: u64 = 50;
const HISTORY_MS: u64 = 250;
/// No example goes on for so long after its last row.
const LONGEST_TAIL_MS: u64 = 60_000;

pub fn record(story: &Story) -> Result<String> {
    let mut stage = Stage::new(&story.skills)?;
    let mut walls = Vec::new();
    for (row, place) in story.walls.iter().zip(1..) {
        let (from, to) = (row.pair("x1", "y1")?, row.pair("x2", "y2")?);
        let (from, to) = from.zip(to).context("a wall lacks an end")?;
        let plain = ["layers", "bottom", "top", "from_ms", "until_ms"].map(|key| row.text(key));
        ensure!(plain == [None; 5], "only plain walls are read");
        walls.push(Wall::new(row.get("id")?.unwrap_or(place), from, to));
    }
    stage.set_up(&walls, HISTORY_MS)?;
    story.crowd.iter().try_for_each(|row| insert(&mut stage, row))?;

    let (mut moves, mut casts) = (by_time(&story.moves)?, by_time(&story.casts)?);
    let last_ms = moves.iter().chain(&casts).map(|row| row.0).fold(probes::LAST_MS, u64::max);
    let mut probes = probes::Probes::new(&mut stage)?;
    for now_ms in (0..last_ms + LONGEST_TAIL_MS).step_by(TICK_MS as usize) {
        while let Some((.., row)) = moves.pop_if(|row| row.0 <= now_ms) {
            change(&mut stage, row)?;
        }
        while let Some((time_ms, tag, row)) = casts.pop_if(|row| row.0 <= now_ms) {
            let cast = Use { time_ms, tag, ..aim(&mut stage, row)? };
            stage.start(&cast)?;
        }
        probes.before_tick(&mut stage, now_ms)?;
        stage.tick(now_ms)?;
        probes.after_tick(&mut stage, now_ms)?;
        if now_ms >= last_ms && stage.flights.is_empty() {
            break;
        }
    }
    Ok(stage.script)
}

/// Each row with its time and its number from 1, the earliest last.
fn by_time(rows: &[Row]) -> Result<Vec<(u64, u64, &Row)>> {
    let timed = rows.iter().zip(1..).map(|(row, number)| Ok((row.time_ms()?, number, row)));
    let mut timed = timed.collect::<Result<Vec<_>>>()?;
    timed.sort_by_key(|row| std::cmp::Reverse((row.0, row.1)));
    Ok(timed)
}

fn id(stage: &mut Stage, name: Option<&str>) -> u64 {
    name.map_or(0, |name| stage.names.ids.of(name) as u64 + 1)
}

fn insert(stage: &mut Stage, row: &Row) -> Result<()> {
    let id = id(stage, Some(row.text("id").context("a body has no id")?));
    let names = &mut stage.names;
    let mut body = hitmask::Body::new(id, row.pair("x", "y")?.context("a body has no position")?)
        .radius(row.get("radius")?.unwrap_or(0.0))
        .facing_deg(row.get("facing_deg")?.unwrap_or(0.0))
        .layers(names.layers.bits(row.text("layers"))?.unwrap_or_default());
    for (column, &kind) in names.group_kinds.0.iter().zip(GroupKind::ALL) {
        let group = row.text(column).map_or(0, |group| names.groups.of(group) + 1);
        body = body.group(kind, group as u32);
    }
    for (column, &kind) in names.values.0.iter().zip(ValueKind::ALL) {
        body = body.value(kind, row.get(column)?.unwrap_or(0.0));
    }
    stage.insert(body, &row.parts()?)
}

fn change(stage: &mut Stage, row: &Row) -> Result<()> {
    let id = id(stage, row.text("id"));
    if stage.position(id).is_none() {
        return insert(stage, row);
    } else if row.get("gone")? == Some(true) {
        return stage.remove(id);
    }
    if let Some(to) = row.pair("x", "y")? {
        stage.go(id, to, row.get("teleport")? == Some(true))?;
    }
    for field in ["radius", "facing_deg"] {
        row.get(field)?.map_or(Ok(()), |number| stage.set_number(id, field, number))?;
    }
    let layers = stage.names.layers.bits(row.text("layers"))?;
    layers.map_or(Ok(()), |layers| stage.set_layers(id, layers))
}

fn aim(stage: &mut Stage, row: &Row) -> Result<Use> {
    let (caster, target) = (id(stage, row.text("caster")), id(stage, row.text("target")));
    let mut layers = |column| stage.names.layers.bits(row.text(column));
    Ok(Use {
        any_of: layers("any_of")?,
        all_of: layers("all_of")?.unwrap_or(Layers::NONE),
        none_of: layers("none_of")?.unwrap_or(Layers::NONE),
        skill: row.text("skill").context("a cast has no skill")?.into(),
        position: row.pair("x", "y")?.context("a cast has no position")?,
        facing_deg: row.get("facing_deg")?,
        aim: row.pair("toward_x", "toward_y")?,
        caster,
        target,
        ..Use::default()
    })
}
