//! A crowd's past ticks, for lag compensation.

mod fast_movers;

#[cfg(feature = "snapshot")]
mod body_changes;
mod tables;

use super::log::{Log, LogPosition};
use super::{Bodies, BodyParts};
use crate::storage::storage;
use crate::time::{Epoch, Nanos};
pub(crate) use fast_movers::PastFastMovers;

#[cfg(feature = "snapshot")]
pub(crate) use body_changes::Change;
use std::collections::VecDeque;
use tables::WalkTables;
pub(crate) use tables::{NOT_YET_ADDED, Walk, walk_in};

#[derive(Clone, Default)]
pub(crate) struct History {
    /// How far back a cast may go.
    pub length: Nanos,
    pub ticks: VecDeque<PastTick>,
    pub epoch: Epoch,
    /// How many ticks have ever been recorded.
    pub(super) tick_count: u64,
    pub(super) position_changes: Log<[f32; 2]>,
    pub(super) tables: WalkTables,
    pub(super) attribute_changes: Log<Attributes>,
    /// Where `attribute_changes` ended after the last change of a radius or of parts.
    pub(super) reshapes_end: LogPosition,
    pub fast_movers: PastFastMovers,
    /// The sum over all ticks of the length of each tick's longest step, fast movers aside.
    pub(super) total_drift: f64,
}

storage!(History {
    buffers: ticks, position_changes, tables, attribute_changes, fast_movers;
    plain: length, epoch, tick_count, reshapes_end, total_drift;
});

/// One recorded tick, and its ranges in the two logs. In the position log, its teleports and
/// insertions come before its walks.
#[derive(Clone, Copy)]
pub(crate) struct PastTick {
    pub begins: Nanos,
    pub ends: Nanos,
    moves_start: LogPosition,
    walks_start: LogPosition,
    moves_end: LogPosition,
    attributes_start: LogPosition,
    attributes_end: LogPosition,
    /// [`History::total_drift`] before this tick.
    drift_before: f64,
}

/// The properties of a body, besides its position, that are rewound.
#[derive(Clone, Debug)]
pub(crate) struct Attributes {
    /// For a body with parts, the bounding radius.
    pub radius: f32,
    pub elevation: f32,
    pub height: f32,
    pub facing_deg: f32,
    pub body_parts: Option<BodyParts>,
}

impl Bodies {
    pub(crate) fn attributes(&self, slot: usize) -> Attributes {
        Attributes {
            radius: self.radii[slot],
            elevation: self.elevations[slot],
            height: self.extras.heights.get(slot),
            facing_deg: self.extras.facings.get(slot),
            body_parts: self.body_parts.get(slot),
        }
    }
}

impl History {
    /// The tick `back` ticks ago, where 1 is the last recorded one.
    #[inline(always)]
    pub fn tick(&self, back: u32) -> &PastTick {
        &self.ticks[self.ticks.len() - back as usize]
    }

    /// How many ticks ago `time` falls; 0 is the current tick. A tick includes its end time.
    #[inline]
    pub fn ticks_back_at(&self, time: Nanos) -> u32 {
        (self.ticks.len() - self.ticks.partition_point(|tick| tick.ends < time)) as u32
    }

    /// The median length of the last three ticks, so that one late tick does not count.
    #[inline]
    pub(super) fn usual_tick(&self) -> Nanos {
        let mut lengths =
            self.ticks.iter().rev().map(|it| it.ends - it.begins).filter(|&it| it > 0);
        let last = lengths.next().unwrap_or(0);
        let [second, third] = [(); 2].map(|()| lengths.next().unwrap_or(last));
        last.clamp(second.min(third), second.max(third))
    }

    /// Clamps a lag, counted back from `time`, to the history that is kept.
    #[inline]
    pub fn clamp_lag(&self, time: Nanos, lag: Nanos) -> Nanos {
        let kept = self.ticks.front().map_or(0, |first| time.saturating_sub(first.begins));
        lag.min(self.length).min(kept)
    }

    /// Every body's walk in the tick `back` ticks ago, if that tick has a table.
    #[inline(always)]
    pub fn walk_table(&self, back: u32) -> Option<&[Walk]> {
        self.tables.get(back)
    }

    /// Whether any body's [`Attributes`] have changed since the end of `tick`.
    #[inline(always)]
    pub fn attributes_changed_since(&self, tick: &PastTick) -> bool {
        self.attribute_changes.end() > tick.attributes_end
    }

    /// Whether any body's radius or parts have.
    #[inline(always)]
    pub fn reshaped_since(&self, tick: &PastTick) -> bool {
        self.reshapes_end > tick.attributes_end
    }

    /// A body's walk in `tick`, rebuilt from the log and from its position at the last tick.
    pub fn walk(&self, tick: &PastTick, slot: usize, at_last_tick: [f32; 2]) -> Walk {
        let mut walk = [at_last_tick; 2];
        for (at, &was) in self.position_changes.since(slot, tick.walks_start) {
            walk = [was, if at >= tick.moves_end { was } else { walk[1] }];
        }
        walk
    }

    /// If a body was added or teleported in `tick`, its position before that.
    pub fn teleported_from(&self, tick: &PastTick, slot: usize) -> Option<[f32; 2]> {
        let first = self.position_changes.since(slot, tick.moves_start).last();
        first.filter(|&(at, _)| at < tick.walks_start).map(|(_, &was)| was)
    }

    /// A body's attributes at the end of `tick`, or `None` if they have not changed since.
    #[inline(always)]
    pub fn attributes(&self, tick: &PastTick, slot: usize) -> Option<&Attributes> {
        self.attribute_changes.at(slot, tick.attributes_end)
    }

    /// A body's attributes at the start of `tick`, or `None` if they have not changed since.
    pub fn attributes_before(&self, tick: &PastTick, slot: usize) -> Option<&Attributes> {
        self.attribute_changes.at(slot, tick.attributes_start)
    }

    /// An upper bound on how far a body without a proxy has moved between the start of `tick` and
    /// the last tick.
    #[inline]
    pub fn drift_since(&self, tick: &PastTick) -> f32 {
        ((self.total_drift - tick.drift_before) * 1.0001 + self.total_drift * 1e-14) as f32
    }

    /// Records that a body is about to be teleported from `was`, or with [`NOT_YET_ADDED`], that it
    /// has been added.
    #[inline(never)]
    pub(super) fn record_teleport(&mut self, slot: usize, was: [f32; 2], radius: f32) {
        if was[0].is_nan() {
            self.position_changes.forget(slot);
            self.tables.forget(slot);
            self.attribute_changes.forget(slot);
        } else {
            self.fast_movers.add(self.tick_count, slot, was, radius);
        }
        self.position_changes.push(slot, was);
    }

    /// Where the current tick's changes start in the position log and in the attribute log.
    pub(super) fn current_tick_starts(&self) -> (LogPosition, LogPosition) {
        let last = self.ticks.back();
        last.map_or((self.position_changes.end(), self.attribute_changes.end()), |last| {
            (last.moves_end, last.attributes_end)
        })
    }

    pub(super) fn push_tick(&mut self, ends: Nanos, walks_start: LogPosition, drift_before: f64) {
        let begins = self.ticks.back().map_or(ends, |last| last.ends);
        let (moves_start, attributes_start) = self.current_tick_starts();
        self.ticks.push_back(PastTick {
            begins,
            ends,
            moves_start,
            walks_start,
            moves_end: self.position_changes.end(),
            attributes_start,
            attributes_end: self.attribute_changes.end(),
            drift_before,
        });
        self.tick_count += 1;
        // Count from this tick's start, since a cast handled in this tick may date from then.
        while self.ticks.pop_front_if(|first| first.ends + self.length < begins).is_some() {}
        self.drop_old_changes();
    }

    /// Converts the recorded times to another epoch. A restored crowd may be ticked by other
    /// `Flights` than those it was saved with.
    pub(super) fn set_epoch(&mut self, epoch: Epoch) {
        let old = std::mem::replace(&mut self.epoch, epoch);
        for PastTick { begins, ends, .. } in
            self.ticks.iter_mut().take(if old == epoch { 0 } else { usize::MAX })
        {
            [*begins, *ends] = [*begins, *ends]
                .map(|time| epoch.to_zone_time(old.to_caller_time(time)).unwrap_or(time));
        }
    }

    /// Drops the changes and proxies from before the oldest tick.
    fn drop_old_changes(&mut self) {
        self.position_changes.drop_before(self.ticks[0].moves_start);
        self.attribute_changes.drop_before(self.ticks[0].attributes_start);
        self.fast_movers.drop_before(self.tick_count - self.ticks.len() as u64);
    }
}
