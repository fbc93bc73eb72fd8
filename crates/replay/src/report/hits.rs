//! The hits, exits and walls of a replay.

use crate::input::Inputs;
use crate::messages::Warnings;
use crate::play::{Detail, Host, InstantHit, Replay, Saving, Settings, Ticks};
use anyhow::Result;
use hitmask::EventKind;
use std::borrow::Cow;
use std::time::Duration;

#[derive(Clone, Copy, Debug)]
pub struct HitRow {
    pub time: Duration,
    /// An index into the casts.
    pub cast: usize,
    /// An index into the skills: the cast's, or one that it has started.
    pub skill: u32,
    pub copy: u16,
    pub kind: RowKind,
    /// The library's, of a body or a wall.
    pub id: u64,
    pub distance: f64,
    pub hop: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    Hit,
    Exit,
    Wall,
}

impl RowKind {
    /// Its name in the output, which scripts rely on.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Exit => "exit",
            Self::Wall => "wall",
        }
    }
}

impl HitRow {
    /// The id of the body or the wall, as the files write it.
    pub fn name<'a>(&self, inputs: &'a Inputs) -> Cow<'a, str> {
        match self.kind {
            RowKind::Wall => inputs.walls.name(self.id),
            RowKind::Hit | RowKind::Exit => inputs.population.ids.name(self.id),
        }
    }

    /// The time by which it is known. A rewound cast's rows are known only at the cast's own.
    fn known_at(&self, inputs: &Inputs) -> Duration {
        self.time.max(inputs.casts[self.cast].time)
    }
}

/// By time, then by the cast's row, then in the skill's order. The rows of a rewound cast come with
/// the tick that works them off.
pub fn hits(
    inputs: &Inputs,
    settings: &Settings,
    host: &dyn Host,
    warnings: &mut Warnings,
) -> Result<Vec<HitRow>> {
    let (mut replay, mut rows) = (Replay::new(inputs, settings, host, Detail::Hits)?, Vec::new());
    play(&mut replay, inputs, &mut rows)?;
    replay.warn(warnings);
    add_early_rows(replay, inputs, &mut rows)?;
    Ok(in_order(rows, inputs, settings))
}

/// [`hits`], and a snapshot of the end. Its rows, and then those of a replay that goes on from the
/// snapshot, are the rows of one replay.
pub fn hits_and_snapshot(
    inputs: &Inputs,
    settings: &Settings,
    host: &dyn Host,
    warnings: &mut Warnings,
) -> Result<(Vec<HitRow>, Vec<u8>)> {
    let until = settings.until.map_or_else(|| end(inputs, settings, host), Ok)?;
    let settings = &Settings { until: Some(until), ..*settings };
    let (mut replay, mut rows) = (Replay::new(inputs, settings, host, Detail::Hits)?, Vec::new());
    play(&mut replay, inputs, &mut rows)?;
    replay.warn(warnings);
    let mut saving = Saving::new(&replay, inputs);
    saving.note.has_early_rows = add_early_rows(replay, inputs, &mut rows)?;
    Ok((in_order(rows, inputs, settings), saving.to_bytes(inputs)?))
}

/// The time of the first tick by which all casts are over, and all moves made. A replay's own last
/// tick may be centuries later.
fn end(inputs: &Inputs, settings: &Settings, host: &dyn Host) -> Result<Duration> {
    let given = inputs.casts.iter().map(|cast| cast.time);
    let given = given.chain(inputs.population.moves.last().map(|step| step.time));
    let mut end = given.chain(inputs.resumed.as_ref().map(|it| it.time)).max().unwrap_or_default();
    let mut replay = Replay::new(inputs, settings, host, Detail::Hits)?;
    while replay.begin_tick()? {
        replay.finish_tick()?;
        end = replay.events().map(|(_, event)| event.time).fold(end, Duration::max);
    }
    let ticks = Ticks::new(settings.tick);
    Ok(ticks.time(ticks.first_from(end)))
}

fn play(replay: &mut Replay, inputs: &Inputs, rows: &mut Vec<HitRow>) -> Result<()> {
    let given = inputs.resumed.as_ref().filter(|it| it.note.has_early_rows).map(|it| it.time);
    while replay.begin_tick()? {
        replay.finish_tick()?;
        rows.extend(rows_of_tick(replay, inputs).filter(|row| Some(row.known_at(inputs)) > given));
    }
    Ok(())
}

/// A tick can have rows at the time of the one before, as when a body is added inside a moving
/// shape. In a whole replay they stand among that tick's rows, so one that stops there has them
/// too. It says whether there are any.
fn add_early_rows(mut replay: Replay, inputs: &Inputs, rows: &mut Vec<HitRow>) -> Result<bool> {
    let (end, len) = (replay.time(), rows.len());
    if inputs.resumed.as_ref().is_some_and(|it| it.time == end && it.note.has_early_rows) {
        return Ok(true);
    }
    if replay.live().next().is_some() && replay.allow_one_more_tick() && replay.begin_tick()? {
        replay.finish_tick()?;
        rows.extend(rows_of_tick(&replay, inputs).filter(|row| row.known_at(inputs) <= end));
    }
    Ok(rows.len() > len)
}

fn rows_of_tick(replay: &Replay, inputs: &Inputs) -> impl Iterator<Item = HitRow> {
    let instants = replay.instant_hits().iter().map(|&InstantHit { cast, id, distance, hop }| {
        let (time, skill) = (inputs.casts[cast].time, inputs.casts[cast].skill as u32);
        HitRow { time, cast, skill, copy: 0, kind: RowKind::Hit, id, distance, hop }
    });
    instants.chain(replay.events().filter_map(|(cast, event)| {
        let (kind, id, distance, hop) = match event.kind {
            EventKind::Hit { body, distance, hop, .. } => (RowKind::Hit, body.id, distance, hop),
            EventKind::Exit { body, distance, .. } => (RowKind::Exit, body.id, distance, 0),
            EventKind::Wall { wall, distance, .. } => (RowKind::Wall, wall, distance, 0),
            _ => return None,
        };
        let (skill, copy) = (inputs.skills.index_of(event.skill) as u32, event.copy as u16);
        Some(HitRow { time: event.time, cast, skill, copy, kind, id, distance, hop })
    }))
}

/// The sorts are stable, so that each cast's rows stay in its skill's order.
fn in_order(mut rows: Vec<HitRow>, inputs: &Inputs, settings: &Settings) -> Vec<HitRow> {
    rows.sort_by_key(|row| (row.time, row.cast));
    if !inputs.history.is_zero() {
        let ticks = Ticks::new(settings.tick);
        rows.sort_by_key(|row| ticks.first_from(row.known_at(inputs)));
    }
    rows
}
