//! The hits and exits of a replay.

use super::sheet::{Cell, Field, Sheet};
use crate::input::{Inputs, ReplayArgs};
use crate::replay::{Detail, InstantHit, Replay};
use anyhow::Result;
use hitmask::EventKind;
use std::time::Duration;

pub struct HitSheet<'a> {
    inputs: &'a Inputs,
    rows: Vec<Row>,
}

struct Row {
    time: Duration,
    cast: usize,
    id: u64,
    distance: f64,
    hop: u32,
    is_exit: bool,
}

pub fn replay<'a>(inputs: &'a Inputs, args: &ReplayArgs) -> Result<HitSheet<'a>> {
    let (mut replay, mut rows) = (Replay::new(inputs, args, Detail::Hits)?, Vec::new());
    while replay.begin_tick()? {
        replay.finish_tick()?;
        rows.extend(replay.instant_hits().iter().map(|&InstantHit { cast, id, distance, hop }| {
            Row { time: inputs.casts[cast].time, cast, id, distance, hop, is_exit: false }
        }));
        rows.extend(replay.events().filter_map(|(cast, event)| {
            let (body, distance, hop, is_exit) = match event.kind {
                EventKind::Hit { body, distance, hop, .. } => (body, distance, hop, false),
                EventKind::Exit { body, distance, .. } => (body, distance, 0, true),
                _ => return None,
            };
            Some(Row { time: event.time, cast, id: body.id, distance, hop, is_exit })
        }));
    }
    // Stable, so that each cast's rows stay in its skill's order.
    rows.sort_by_key(|row| (row.time, row.cast));
    Ok(HitSheet { inputs, rows })
}

impl Sheet<7> for HitSheet<'_> {
    const NAME: &'static str = "events";
    const IF_EMPTY: &'static str = "Nobody was hit.";
    const FIELDS: [Field; 7] = [
        Field::text("cast"),
        Field::text("skill").not_in_csv(),
        Field::text("id"),
        Field::number("time_ms"),
        Field::text("event"),
        Field::number("distance"),
        Field::number("hop").not_in_csv(),
    ];

    fn rows(&self) -> impl Iterator<Item = [Cell<'_>; 7]> {
        self.rows.iter().map(|row| {
            [
                Cell::text(&self.inputs.casts[row.cast].label),
                Cell::text(&self.inputs.skill_of(row.cast).name),
                Cell::Text(self.inputs.population.ids.name(row.id)),
                Cell::Time(row.time),
                Cell::text(if row.is_exit { "exit" } else { "hit" }),
                Cell::Number(row.distance),
                if row.hop == 0 { Cell::Empty } else { Cell::Count(row.hop.into()) },
            ]
        })
    }
}
