//! A body's past as what happened to it, for a snapshot, and what it takes to live that again.

use super::{Attributes, History, NOT_YET_ADDED};
use crate::{Crowd, Handle};

/// What a body was given within a tick.
pub(crate) enum Change {
    Birth,
    Teleport([f32; 2]),
    Walk([f32; 2]),
    Attributes(Attributes),
}

impl Crowd {
    /// Visits a body's changes, the last first, each with the number of its frame from the oldest; the
    /// tick under way comes after them all. It returns what the body was before.
    pub(crate) fn visit_changes(
        &self,
        slot: usize,
        mut visit: impl FnMut(usize, Change),
    ) -> ([f32; 2], Attributes) {
        let (now, mut attributes) = (self.bodies.positions[slot], self.bodies.attributes(slot));
        let mut position = self.previous.at_last_tick(&self.bodies.positions)[slot];
        if position.map(f32::to_bits) != now.map(f32::to_bits) {
            visit(self.past().map_or(0, |history| history.ticks.len()), Change::Walk(now));
        }
        let Some(History { ticks, places, attribute_changes, .. }) = self.past() else {
            return (position, attributes);
        };
        for (mark, &was) in places.since(slot, ticks[0].places[0]) {
            let tick = ticks.partition_point(|tick| tick.places[2] <= mark);
            let is_walk = ticks.get(tick).is_some_and(|tick| tick.places[1] <= mark);
            if was[0].is_nan() {
                visit(tick, Change::Birth);
            } else {
                let to = std::mem::replace(&mut position, was);
                visit(tick, if is_walk { Change::Walk(to) } else { Change::Teleport(to) });
            }
        }
        for (mark, was) in attribute_changes.since(slot, ticks[0].attribute_changes[0]) {
            let tick = ticks.partition_point(|tick| tick.attribute_changes[1] <= mark);
            visit(tick, Change::Attributes(std::mem::replace(&mut attributes, was.clone())));
        }
        (position, attributes)
    }

    /// Takes away a body's past, as if it had just been added.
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
