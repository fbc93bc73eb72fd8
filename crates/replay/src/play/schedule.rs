//! The casts, moves and door changes still to come, and the ticks that must be run for them.

use crate::input::{CastRow, DoorChange, Inputs, Move};
use std::cmp::Reverse;
use std::time::Duration;

/// Converts between times and tick numbers. It holds the length of a tick, in nanoseconds.
#[derive(Clone, Copy)]
pub(crate) struct Ticks(u64);

impl Ticks {
    pub fn new(length: Duration) -> Self {
        Self(length.as_nanos() as u64)
    }

    /// The number of the first tick at or after `time`.
    pub fn first_from(self, time: Duration) -> u64 {
        (time.as_nanos() as u64).div_ceil(self.0)
    }

    /// The number of the last tick at or before `time`.
    pub fn last_until(self, time: Duration) -> u64 {
        time.as_nanos() as u64 / self.0
    }

    pub fn time(self, tick: u64) -> Duration {
        Duration::from_nanos(tick * self.0)
    }
}

pub(super) struct Schedule<'a> {
    ticks: Ticks,
    casts: &'a [CastRow],
    /// The casts to come, the next one last.
    waiting: Vec<usize>,
    moves: &'a [Move],
    doors: &'a [DoorChange],
    /// The first and last tick of each span in which a rewound cast will be tested, the earliest
    /// span last.
    revisited: Vec<[u64; 2]>,
}

impl<'a> Schedule<'a> {
    pub fn new(inputs: &'a Inputs, ticks: Ticks) -> Self {
        let casts = &inputs.casts[..];
        let doors = &inputs.walls.door_changes[..];
        let is_to_come = |time| inputs.resumed.as_ref().is_none_or(|it| time > it.time);
        let mut waiting: Vec<_> =
            (0..casts.len()).rev().filter(|&cast| is_to_come(casts[cast].time)).collect();
        waiting.sort_by_key(|&cast| Reverse(ticks.first_from(casts[cast].time)));
        let doors = &doors[doors.partition_point(|change| !is_to_come(change.time))..];
        let moves = &inputs.population.moves;
        Self { ticks, casts, waiting, moves, doors, revisited: Vec::new() }
    }

    /// How many ticks have changes or casts, or come just before changes.
    pub fn stops(&self) -> usize {
        let same = |a, b| self.ticks.first_from(a) == self.ticks.first_from(b);
        2 * self.moves.chunk_by(|a, b| same(a.time, b.time)).count()
            + 2 * self.doors.chunk_by(|a, b| same(a.time, b.time)).count()
            + self.waiting.chunk_by(|&a, &b| same(self.casts[a].time, self.casts[b].time)).count()
    }

    /// The history has only the ticks that were run, so this schedules the ticks that rewound casts
    /// look back at, for the skills that `needs_ticks` picks.
    pub fn add_revisited_ticks(&mut self, needs_ticks: impl Fn(usize) -> bool) {
        let rows = self.waiting.iter().map(|&cast| &self.casts[cast]);
        let rows = rows.filter(|row| !row.rewind.is_zero() && needs_ticks(row.skill));
        let span = |row: &CastRow| [row.time - row.rewind, row.time];
        self.revisited = rows.map(|row| span(row).map(|it| self.ticks.first_from(it))).collect();
        self.revisited.sort_unstable_by_key(|&span| Reverse(span));
    }

    pub fn has_casts(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// The next tick that is needed. It may already have passed.
    pub fn next_tick(&self) -> Option<u64> {
        let changes = [self.moves.first().map(|it| it.time), self.doors.first().map(|it| it.time)];
        // The tick before a change is run too, so that the change holds for exactly one tick.
        let changes = changes.map(|time| Some(self.ticks.first_from(time?).saturating_sub(1)));
        let cast = self.waiting.last().map(|&cast| self.ticks.first_from(self.casts[cast].time));
        changes.into_iter().chain([cast, self.revisited.last().map(|it| it[0])]).flatten().min()
    }

    /// Goes on to a tick, and returns its changes.
    pub fn advance(&mut self, tick: u64) -> (&'a [Move], &'a [DoorChange]) {
        let time = self.ticks.time(tick);
        let (due_moves, moves) =
            self.moves.split_at(self.moves.partition_point(|it| it.time <= time));
        let (due_doors, doors) =
            self.doors.split_at(self.doors.partition_point(|it| it.time <= time));
        self.moves = moves;
        self.doors = doors;
        while self.revisited.pop_if(|span| span[1] <= tick).is_some() {}
        (due_moves, due_doors)
    }

    /// The next cast that is due by `time`.
    pub fn pop_cast(&mut self, time: Duration) -> Option<usize> {
        self.waiting.pop_if(|cast| self.casts[*cast].time <= time)
    }
}
