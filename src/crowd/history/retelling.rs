//! A body's past as what happened to it, for a snapshot, and what it takes to live that again.

use super::{History, Stature, UNBORN};
use crate::{Crowd, Handle};

/// What a body was given within a tick.
pub(crate) enum Change {
    Birth,
    Teleport([f32; 2]),
    Walk([f32; 2]),
    Stature(Stature),
}

impl Crowd {
    /// Visits a body's changes, the last first, each with the number of its frame from the oldest; the
    /// tick under way comes after them all. It returns what the body was before.
    pub(crate) fn retell(
        &self,
        slot: usize,
        mut visit: impl FnMut(usize, Change),
    ) -> ([f32; 2], Stature) {
        let (now, mut stature) = (self.bodies.positions[slot], self.bodies.stature(slot));
        let mut position = self.trail.lately(&self.bodies.positions)[slot];
        if position.map(f32::to_bits) != now.map(f32::to_bits) {
            visit(self.past().map_or(0, |history| history.frames.len()), Change::Walk(now));
        }
        let Some(History { frames, places, statures, .. }) = self.past() else {
            return (position, stature);
        };
        for (mark, &was) in places.since(slot, frames[0].places[0]) {
            let frame = frames.partition_point(|frame| frame.places[2] <= mark);
            let is_walk = frames.get(frame).is_some_and(|frame| frame.places[1] <= mark);
            if was[0].is_nan() {
                visit(frame, Change::Birth);
            } else {
                let to = std::mem::replace(&mut position, was);
                visit(frame, if is_walk { Change::Walk(to) } else { Change::Teleport(to) });
            }
        }
        for (mark, was) in statures.since(slot, frames[0].statures[0]) {
            let frame = frames.partition_point(|frame| frame.statures[1] <= mark);
            visit(frame, Change::Stature(std::mem::replace(&mut stature, was.clone())));
        }
        (position, stature)
    }

    /// Takes away a body's past, as if it had just been added.
    pub(crate) fn note_birth(&mut self, body: Handle) {
        if let Some((history, ..)) = self.recording() {
            history.note_jump(body.slot(), UNBORN, 0.0);
        }
    }
}

impl History {
    pub fn drop_first_frame(&mut self) {
        if self.frames.len() > 1 {
            self.frames.pop_front();
            self.drop_unframed();
        }
    }
}
