//! The past of a crowd, a frame a tick, for casts that are rewound.

mod fast_movers;

#[cfg(feature = "snapshot")]
mod body_changes;
mod tables;

use super::log::{Log, LogPosition};
use super::{Bodies, BodyParts};
use crate::time::{Epoch, Nanos};
pub(crate) use fast_movers::PastFastMovers;

#[cfg(feature = "snapshot")]
pub(crate) use body_changes::Change;
use std::collections::VecDeque;
use std::sync::Arc;
use tables::WalkTables;
pub(crate) use tables::{NOT_YET_ADDED, Walk, walk_in};

#[derive(Clone, Default)]
pub(crate) struct History {
    /// How far back a cast may go.
    pub length: Nanos,
    pub ticks: VecDeque<PastTick>,
    pub epoch: Epoch,
    /// How many frames there have ever been.
    pub(super) count: u64,
    pub(super) places: Log<[f32; 2]>,
    pub(super) tables: WalkTables,
    pub(super) attribute_changes: Log<Attributes>,
    pub fast_movers: PastFastMovers,
    /// The sum of the longest steps of all ticks, ghosts aside.
    pub(super) walked: f64,
}

/// One tick. In the log of places, its teleports and births come before its walks.
#[derive(Clone, Copy)]
pub(crate) struct PastTick {
    pub begins: Nanos,
    pub ends: Nanos,
    /// Where its changes start, where its walks do, and where they end.
    places: [LogPosition; 3],
    /// Where its changes start and end.
    attribute_changes: [LogPosition; 2],
    /// [`History::walked`] before it.
    walked: f64,
}

/// All of a body but its position that a rewound cast sees as it was.
#[derive(Clone, Debug)]
pub(crate) struct Attributes {
    /// Of a body with parts, that of a disc around them all.
    pub radius: f32,
    pub elevation: f32,
    pub height: f32,
    pub facing_deg: f32,
    pub body_parts: Option<Arc<BodyParts>>,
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
    /// The frame so many back from the present, which is 0.
    #[inline(always)]
    pub fn tick(&self, back: u32) -> &PastTick {
        &self.ticks[self.ticks.len() - back as usize]
    }

    /// How many back the frame is in which a time falls. A tick's own time is its frame's end.
    #[inline]
    pub fn ticks_back_at(&self, time: Nanos) -> u32 {
        (self.ticks.len() - self.ticks.partition_point(|tick| tick.ends < time)) as u32
    }

    /// The median of the last three, so that one that came late does not count.
    #[inline]
    pub(super) fn usual_tick(&self) -> Nanos {
        let mut lengths =
            self.ticks.iter().rev().map(|it| it.ends - it.begins).filter(|&it| it > 0);
        let last = lengths.next().unwrap_or(0);
        let [second, third] = [(); 2].map(|()| lengths.next().unwrap_or(last));
        last.clamp(second.min(third), second.max(third))
    }

    /// A lag from `time`, cut to what is kept.
    #[inline]
    pub fn cut(&self, time: Nanos, lag: Nanos) -> Nanos {
        let kept = self.ticks.front().map_or(0, |first| time.saturating_sub(first.begins));
        lag.min(self.length).min(kept)
    }

    /// The walks of all bodies through the frame so many back, if they are at hand.
    #[inline(always)]
    pub fn table(&self, back: u32) -> Option<&[Walk]> {
        self.tables.get(back)
    }

    /// Whether any body's [`Attributes`] has changed since a frame.
    #[inline(always)]
    pub fn attributes_changed_since(&self, tick: &PastTick) -> bool {
        self.attribute_changes.end() > tick.attribute_changes[1]
    }

    /// A body's walk through a frame, given where it stood at the last tick.
    pub fn walk(&self, tick: &PastTick, slot: usize, at_last_tick: [f32; 2]) -> Walk {
        let ([_, walks, end], mut walk) = (tick.places, [at_last_tick; 2]);
        for (mark, &was) in self.places.since(slot, walks) {
            walk = [was, if mark >= end { was } else { walk[1] }];
        }
        walk
    }

    /// Whether a body was added or teleported within a frame, and where it was until then.
    pub fn jumped_from(&self, tick: &PastTick, slot: usize) -> Option<[f32; 2]> {
        let first = self.places.since(slot, tick.places[0]).last();
        first.filter(|&(mark, _)| mark < tick.places[1]).map(|(_, &was)| was)
    }

    /// A body through a frame, if it has changed since.
    #[inline(always)]
    pub fn attributes(&self, tick: &PastTick, slot: usize) -> Option<&Attributes> {
        self.attribute_changes.at(slot, tick.attribute_changes[1])
    }

    /// The same at the tick before.
    pub fn attributes_before(&self, tick: &PastTick, slot: usize) -> Option<&Attributes> {
        self.attribute_changes.at(slot, tick.attribute_changes[0])
    }

    /// How far, along an axis, a body without a ghost has gone from a frame to the last tick.
    #[inline]
    pub fn walked_since(&self, tick: &PastTick) -> f32 {
        ((self.walked - tick.walked) * 1.0001 + self.walked * 1e-14) as f32
    }

    /// Notes that a body has been added, or is about to be teleported from where it `was`.
    #[inline(never)]
    pub(super) fn record_teleport(&mut self, slot: usize, was: [f32; 2], radius: f32) {
        if was[0].is_nan() {
            self.places.forget(slot);
            self.tables.forget(slot);
            self.attribute_changes.forget(slot);
        } else {
            self.fast_movers.add(self.count, slot, was, radius);
        }
        self.places.push(slot, was);
    }

    /// Where the changes of the frame under way start.
    pub(super) fn open(&self) -> (LogPosition, LogPosition) {
        let last = self.ticks.back();
        last.map_or((self.places.end(), self.attribute_changes.end()), |last| {
            (last.places[2], last.attribute_changes[1])
        })
    }

    pub(super) fn push_tick(&mut self, ends: Nanos, walks: LogPosition, walked: f64) {
        let (begins, (places, attribute_changes)) =
            (self.ticks.back().map_or(ends, |last| last.ends), self.open());
        let (places, attribute_changes) =
            ([places, walks, self.places.end()], [attribute_changes, self.attribute_changes.end()]);
        self.ticks.push_back(PastTick { begins, ends, places, attribute_changes, walked });
        self.count += 1;
        // A cast of this tick may be as old as the tick before.
        while self.ticks.pop_front_if(|first| first.ends + self.length < begins).is_some() {}
        self.drop_old_changes();
    }

    /// A restored crowd may be ticked by other flights than its own.
    pub(super) fn adopt(&mut self, epoch: Epoch) {
        let old = std::mem::replace(&mut self.epoch, epoch);
        for PastTick { begins, ends, .. } in
            self.ticks.iter_mut().take(if old == epoch { 0 } else { usize::MAX })
        {
            [*begins, *ends] =
                [*begins, *ends].map(|time| epoch.own(old.callers(time)).unwrap_or(time));
        }
    }

    /// Drops the changes before the first frame.
    fn drop_old_changes(&mut self) {
        self.places.drop_before(self.ticks[0].places[0]);
        self.attribute_changes.drop_before(self.ticks[0].attribute_changes[0]);
        self.fast_movers.drop_before(self.count - self.ticks.len() as u64);
    }
}
