//! A body's history as a list of changes, which a snapshot saves and replays.

use super::{Attributes, History, NOT_YET_ADDED};
use crate::{Crowd, Handle};

/// One change to a body within a tick.
pub(crate) enum Change {
    Birth,
    Teleport([f32; 2]),
    Walk([f32; 2]),
    Attributes(Attributes),
}

impl Crowd {
    /// Visits a body's changes, newest first, each with the index of its past tick (0 is the
    /// oldest, and the current tick comes after them all). Returns the body's state before the
    /// first change.
    pub(crate) fn visit_changes(
        &self,
        slot: usize,
        mut visit: impl FnMut(usize, Change),
    ) -> ([f32; 2], Attributes) {
        let now = self.bodies.positions[slot];
        let mut attributes = self.bodies.attributes(slot);
        let mut position = self.previous.at_last_tick(&self.bodies.positions)[slot];
        if position.map(f32::to_bits) != now.map(f32::to_bits) {
            visit(
                self.recorded_history().map_or(0, |history| history.ticks.len()),
                Change::Walk(now),
            );
        }
        let Some(History { ticks, position_changes, attribute_changes, .. }) =
            self.recorded_history()
        else {
            return (position, attributes);
        };
        for (at, &was) in position_changes.since(slot, ticks[0].moves_start) {
            let tick = ticks.partition_point(|tick| tick.moves_end <= at);
            let is_walk = ticks.get(tick).is_some_and(|tick| tick.walks_start <= at);
            if was[0].is_nan() {
                visit(tick, Change::Birth);
            } else {
                let to = std::mem::replace(&mut position, was);
                visit(tick, if is_walk { Change::Walk(to) } else { Change::Teleport(to) });
            }
        }
        for (at, was) in attribute_changes.since(slot, ticks[0].attributes_start) {
            let tick = ticks.partition_point(|tick| tick.attributes_end <= at);
            visit(tick, Change::Attributes(std::mem::replace(&mut attributes, was.clone())));
        }
        (position, attributes)
    }

    /// Erases a body's history, as if it had just been added.
    pub(crate) fn note_birth(&mut self, body: Handle) {
        if let Some((history, ..)) = self.active_history() {
            history.record_teleport(body.slot(), NOT_YET_ADDED, 0.0);
        }
    }
}

impl History {
    pub fn drop_oldest_tick(&mut self) {
        if self.ticks.len() > 1 {
            self.ticks.pop_front();
            self.drop_old_changes();
        }
    }
}
