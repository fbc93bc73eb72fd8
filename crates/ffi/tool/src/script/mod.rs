//! Plays an example with the Rust library alone, and writes down each call and its answer.

mod extra_calls;
mod recorder;

use crate::example::{Example, Row};
use anyhow::{Context, Result, ensure};
use hitmask::{GroupKind, Layers, ValueKind, Wall};
use recorder::{CastArgs, Recorder};

const TICK_MS: u64 = 50;
const HISTORY_MS: u64 = 250;
/// How long casts may outlast an example's last row.
const MAX_TAIL_MS: u64 = 60_000;

pub fn record(example: &Example) -> Result<String> {
    let mut recorder = Recorder::new(&example.skills)?;
    let mut walls = Vec::new();
    for (row, place) in example.walls.iter().zip(1..) {
        let (from, to) = (row.pair("x1", "y1")?, row.pair("x2", "y2")?);
        let (from, to) = from.zip(to).context("a wall lacks an end")?;
        let plain = ["layers", "bottom", "top", "from_ms", "until_ms"].map(|key| row.text(key));
        ensure!(plain == [None; 5], "only plain walls are read");
        walls.push(Wall::new(row.get("id")?.unwrap_or(place), from, to));
    }
    recorder.set_up(&walls, HISTORY_MS)?;
    example.crowd.iter().try_for_each(|row| insert(&mut recorder, row))?;

    let mut moves = by_time(&example.moves)?;
    let mut casts = by_time(&example.casts)?;
    let last_ms = moves.iter().chain(&casts).map(|row| row.0).fold(extra_calls::LAST_MS, u64::max);
    let mut extras = extra_calls::ExtraCalls::new(&mut recorder)?;
    for now_ms in (0..last_ms + MAX_TAIL_MS).step_by(TICK_MS as usize) {
        while let Some((.., row)) = moves.pop_if(|row| row.0 <= now_ms) {
            apply_move(&mut recorder, row)?;
        }
        while let Some((time_ms, tag, row)) = casts.pop_if(|row| row.0 <= now_ms) {
            let cast = CastArgs { time_ms, tag, ..read_cast(&mut recorder, row)? };
            recorder.start(&cast)?;
        }
        extras.before_tick(&mut recorder, now_ms)?;
        recorder.tick(now_ms)?;
        extras.after_tick(&mut recorder, now_ms)?;
        if now_ms >= last_ms && recorder.flights.is_empty() {
            break;
        }
    }
    Ok(recorder.script)
}

/// Each row with its time and its number from 1, latest first, so that `pop` gives the earliest.
fn by_time(rows: &[Row]) -> Result<Vec<(u64, u64, &Row)>> {
    let timed = rows.iter().zip(1..).map(|(row, number)| Ok((row.time_ms()?, number, row)));
    let mut timed = timed.collect::<Result<Vec<_>>>()?;
    timed.sort_by_key(|row| std::cmp::Reverse((row.0, row.1)));
    Ok(timed)
}

fn id(recorder: &mut Recorder, name: Option<&str>) -> u64 {
    name.map_or(0, |name| recorder.names.ids.number_of(name) as u64 + 1)
}

fn insert(recorder: &mut Recorder, row: &Row) -> Result<()> {
    let id = id(recorder, Some(row.text("id").context("a body has no id")?));
    let names = &mut recorder.names;
    let mut body = hitmask::Body::new(id, row.pair("x", "y")?.context("a body has no position")?)
        .radius(row.get("radius")?.unwrap_or(0.0))
        .facing_deg(row.get("facing_deg")?.unwrap_or(0.0))
        .layers(names.layers.bits(row.text("layers"))?.unwrap_or_default());
    for (column, &kind) in names.group_kinds.0.iter().zip(GroupKind::ALL) {
        let group = row.text(column).map_or(0, |group| names.groups.number_of(group) + 1);
        body = body.group(kind, group as u32);
    }
    for (column, &kind) in names.values.0.iter().zip(ValueKind::ALL) {
        body = body.value(kind, row.get(column)?.unwrap_or(0.0));
    }
    recorder.insert(body, &row.parts()?)
}

fn apply_move(recorder: &mut Recorder, row: &Row) -> Result<()> {
    let id = id(recorder, row.text("id"));
    if recorder.position(id).is_none() {
        return insert(recorder, row);
    } else if row.get("gone")? == Some(true) {
        return recorder.remove(id);
    }
    if let Some(to) = row.pair("x", "y")? {
        recorder.move_to(id, to, row.get("teleport")? == Some(true))?;
    }
    for field in ["radius", "facing_deg"] {
        row.get(field)?.map_or(Ok(()), |number| recorder.set_number(id, field, number))?;
    }
    let layers = recorder.names.layers.bits(row.text("layers"))?;
    layers.map_or(Ok(()), |layers| recorder.set_layers(id, layers))
}

fn read_cast(recorder: &mut Recorder, row: &Row) -> Result<CastArgs> {
    let caster = id(recorder, row.text("caster"));
    let target = id(recorder, row.text("target"));
    let mut layers = |column| recorder.names.layers.bits(row.text(column));
    Ok(CastArgs {
        any_of: layers("any_of")?,
        all_of: layers("all_of")?.unwrap_or(Layers::NONE),
        none_of: layers("none_of")?.unwrap_or(Layers::NONE),
        skill: row.text("skill").context("a cast has no skill")?.into(),
        position: row.pair("x", "y")?.context("a cast has no position")?,
        facing_deg: row.get("facing_deg")?,
        aim: row.pair("toward_x", "toward_y")?,
        caster,
        target,
        ..CastArgs::default()
    })
}
