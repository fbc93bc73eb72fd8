//! The hits, exits and walls of a replay.

use crate::input::{Inputs, RecordingNote};
use crate::messages::Warnings;
use crate::play::{
    self, Detail, Host, InstantHit, Replay, SavedReplay, Settings, Simulation, Ticks,
};
use anyhow::{Context, Result};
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
    /// The library's id of the body or the wall.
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
    /// The kind's name in the output, which scripts rely on.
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

    /// When the server learns of this row. For a rewound cast, that is no earlier than the cast's
    /// own time.
    fn known_at(&self, inputs: &Inputs) -> Duration {
        self.time.max(inputs.casts[self.cast].time)
    }
}

/// The rows by time, then by the cast's row, then in the skill's order. The rows of a rewound cast
/// come with the tick that processes them.
pub fn hits(
    inputs: &Inputs,
    settings: &Settings,
    host: &dyn Host,
    warnings: &mut Warnings,
) -> Result<Vec<HitRow>> {
    all_rows(&mut *play::start(inputs, settings, host, Detail::Hits)?, inputs, settings, warnings)
}

/// [`hits`], and a recording that gives the same rows.
pub fn hits_and_recording(
    inputs: &Inputs,
    settings: &Settings,
    host: &dyn Host,
    warnings: &mut Warnings,
) -> Result<(Vec<HitRow>, Vec<u8>)> {
    // It must have every tick that a picture of it needs.
    let mut replay = Simulation::new(inputs, settings, host, Detail::Frames)?;
    replay.record();
    let rows = all_rows(&mut replay, inputs, settings, warnings)?;
    let ticks = Ticks::new(settings.tick);
    let until = settings.until.map(|until| ticks.time(ticks.last_until(until)));
    let note = RecordingNote::new(inputs, settings.tick, settings.seed, until).to_bytes()?;
    let recording = replay.zone().recording().context("the zone has not recorded")?;
    Ok((rows, recording.to_bytes(&note)))
}

fn all_rows(
    replay: &mut dyn Replay,
    inputs: &Inputs,
    settings: &Settings,
    warnings: &mut Warnings,
) -> Result<Vec<HitRow>> {
    let mut rows = rows_to_the_end(replay, inputs)?;
    replay.warn(warnings);
    add_early_rows(replay, inputs, &mut rows)?;
    Ok(in_order(rows, inputs, settings))
}

/// [`hits`], and a snapshot of the end. These rows, followed by those of a replay that resumes from
/// the snapshot, equal the rows of one uninterrupted replay.
pub fn hits_and_snapshot(
    inputs: &Inputs,
    settings: &Settings,
    host: &dyn Host,
    warnings: &mut Warnings,
) -> Result<(Vec<HitRow>, Vec<u8>)> {
    let until = settings.until.map_or_else(|| end_time(inputs, settings, host), Ok)?;
    let settings = &Settings { until: Some(until), ..*settings };
    let mut replay = Simulation::new(inputs, settings, host, Detail::Hits)?;
    let mut rows = rows_to_the_end(&mut replay, inputs)?;
    replay.warn(warnings);
    let mut saved = SavedReplay::new(&replay, inputs);
    saved.note.has_early_rows = add_early_rows(&mut replay, inputs, &mut rows)?;
    Ok((in_order(rows, inputs, settings), saved.to_bytes()?))
}

/// The time of the first tick by which all casts are over, and all moves made. A replay's own last
/// tick may be centuries later.
fn end_time(inputs: &Inputs, settings: &Settings, host: &dyn Host) -> Result<Duration> {
    let given = inputs.casts.iter().map(|cast| cast.time);
    let given = given.chain(inputs.population.moves.last().map(|step| step.time));
    let mut end = given.chain(inputs.resumed.as_ref().map(|it| it.time)).max().unwrap_or_default();
    let mut replay = Simulation::new(inputs, settings, host, Detail::Hits)?;
    while replay.begin_tick()? {
        replay.finish_tick()?;
        end = replay.events().iter().map(|event| event.time).fold(end, Duration::max);
    }
    let ticks = Ticks::new(settings.tick);
    Ok(ticks.time(ticks.first_from(end)))
}

fn rows_to_the_end(replay: &mut dyn Replay, inputs: &Inputs) -> Result<Vec<HitRow>> {
    let reported_until = inputs.reported_until();
    let is_new = |row: &HitRow| Some(row.known_at(inputs)) > reported_until;
    let mut rows = Vec::new();
    while replay.begin_tick()? {
        replay.finish_tick()?;
        rows.extend(rows_of_tick(replay, inputs).filter(is_new));
    }
    Ok(rows)
}

/// A tick can have rows at the time of the previous tick, as when a body is added inside a moving
/// shape. An uninterrupted replay sorts them among the previous tick's rows, so a replay that stops
/// there must have them too. Returns whether there are any.
fn add_early_rows(
    replay: &mut dyn Replay,
    inputs: &Inputs,
    rows: &mut Vec<HitRow>,
) -> Result<bool> {
    let end = replay.time();
    let len = rows.len();
    if inputs.reported_until() == Some(end) {
        return Ok(true);
    }
    if !replay.live_casts().is_empty() && replay.allow_one_more_tick() && replay.begin_tick()? {
        replay.finish_tick()?;
        rows.extend(rows_of_tick(replay, inputs).filter(|row| row.known_at(inputs) <= end));
    }
    Ok(rows.len() > len)
}

fn rows_of_tick(replay: &dyn Replay, inputs: &Inputs) -> impl Iterator<Item = HitRow> {
    let instants = replay.instant_hits().iter().map(|&InstantHit { cast, id, distance, hop }| {
        let time = inputs.casts[cast].time;
        let skill = inputs.casts[cast].skill as u32;
        HitRow { time, cast, skill, copy: 0, kind: RowKind::Hit, id, distance, hop }
    });
    instants.chain(replay.events().iter().filter_map(|event| {
        let (kind, id, distance, hop) = match event.kind {
            EventKind::Hit { body, distance, hop, .. } => (RowKind::Hit, body.id, distance, hop),
            EventKind::Exit { body, distance, .. } => (RowKind::Exit, body.id, distance, 0),
            EventKind::Wall { wall, distance, .. } => (RowKind::Wall, wall, distance, 0),
            _ => return None,
        };
        let skill = inputs.skills.index_of(event.skill) as u32;
        let (cast, copy) = (event.tag as usize, event.copy as u16);
        Some(HitRow { time: event.time, cast, skill, copy, kind, id, distance, hop })
    }))
}

/// The sorts are stable, so that each cast's rows stay in its skill's order.
fn in_order(mut rows: Vec<HitRow>, inputs: &Inputs, settings: &Settings) -> Vec<HitRow> {
    rows.sort_by_key(|row| (row.time, row.cast));
    if !inputs.history.is_zero() {
        let ticks = inputs.ticks(settings.tick);
        rows.sort_by_key(|row| ticks.number_at(row.known_at(inputs)));
    }
    rows
}
