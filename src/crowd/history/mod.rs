//! The past of a crowd, a frame a tick, for casts that are rewound.

mod ghosts;

#[cfg(feature = "snapshot")]
mod retelling;
mod tables;

use super::log::{Log, Mark};
use super::{Bodies, Crowd, Limbs};
use crate::time::{Epoch, Nanos, Rewind};
use crate::{Error, error, limits};
pub(crate) use ghosts::Ghosts;

#[cfg(feature = "snapshot")]
pub(crate) use retelling::Change;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;
use tables::Tables;
pub(crate) use tables::{Walk, walk_in};

/// Where a body was before it was added.
pub(crate) const UNBORN: [f32; 2] = [f32::NAN; 2];

#[derive(Clone, Default)]
pub(crate) struct History {
    /// How far back a cast may go.
    pub length: Nanos,
    pub frames: VecDeque<Frame>,
    pub epoch: Epoch,
    /// How many frames there have ever been.
    count: u64,
    places: Log<[f32; 2]>,
    tables: Tables,
    statures: Log<Stature>,
    pub ghosts: Ghosts,
    /// The sum of the longest steps of all ticks, ghosts aside.
    walked: f64,
}

/// One tick. In the log of places, its teleports and births come before its walks.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub begins: Nanos,
    pub ends: Nanos,
    /// Where its changes start, where its walks do, and where they end.
    places: [Mark; 3],
    /// Where its changes start and end.
    statures: [Mark; 2],
    /// [`History::walked`] before it.
    walked: f64,
}

/// All of a body but its position that a rewound cast sees as it was.
#[derive(Clone, Debug)]
pub(crate) struct Stature {
    /// Of a body with parts, that of a disc around them all.
    pub radius: f32,
    pub elevation: f32,
    pub height: f32,
    pub facing_deg: f32,
    pub limbs: Option<Arc<Limbs>>,
}

impl Bodies {
    pub(crate) fn stature(&self, slot: usize) -> Stature {
        Stature {
            radius: self.radii[slot],
            elevation: self.elevations[slot],
            height: self.extras.heights.get(slot),
            facing_deg: self.extras.facings.get(slot),
            limbs: self.limbs.get(slot),
        }
    }
}

impl History {
    /// The frame so many back from the present, which is 0.
    #[inline(always)]
    pub fn frame(&self, back: u32) -> &Frame {
        &self.frames[self.frames.len() - back as usize]
    }

    /// How many back the frame is in which a time falls. A tick's own time is its frame's end.
    #[inline]
    pub fn frame_at(&self, time: Nanos) -> u32 {
        (self.frames.len() - self.frames.partition_point(|frame| frame.ends < time)) as u32
    }

    /// The median of the last three, so that one that came late does not count.
    #[inline]
    fn usual_tick(&self) -> Nanos {
        let mut lengths =
            self.frames.iter().rev().map(|it| it.ends - it.begins).filter(|&it| it > 0);
        let last = lengths.next().unwrap_or(0);
        let [second, third] = [(); 2].map(|()| lengths.next().unwrap_or(last));
        last.clamp(second.min(third), second.max(third))
    }

    /// A lag from `time`, cut to what is kept.
    #[inline]
    pub fn cut(&self, time: Nanos, lag: Nanos) -> Nanos {
        let kept = self.frames.front().map_or(0, |first| time.saturating_sub(first.begins));
        lag.min(self.length).min(kept)
    }

    /// The walks of all bodies through the frame so many back, if they are at hand.
    #[inline(always)]
    pub fn table(&self, back: u32) -> Option<&[Walk]> {
        self.tables.get(back)
    }

    /// Whether any body's [`Stature`] has changed since a frame.
    #[inline(always)]
    pub fn has_other_statures(&self, frame: &Frame) -> bool {
        self.statures.end() > frame.statures[1]
    }

    /// A body's walk through a frame, given where it stood at the last tick.
    pub fn walk(&self, frame: &Frame, slot: usize, lately: [f32; 2]) -> Walk {
        let ([_, walks, end], mut walk) = (frame.places, [lately; 2]);
        for (mark, &was) in self.places.since(slot, walks) {
            walk = [was, if mark >= end { was } else { walk[1] }];
        }
        walk
    }

    /// Whether a body was added or teleported within a frame, and where it was until then.
    pub fn jumped_from(&self, frame: &Frame, slot: usize) -> Option<[f32; 2]> {
        let first = self.places.since(slot, frame.places[0]).last();
        first.filter(|&(mark, _)| mark < frame.places[1]).map(|(_, &was)| was)
    }

    /// A body through a frame, if it has changed since.
    #[inline(always)]
    pub fn stature(&self, frame: &Frame, slot: usize) -> Option<&Stature> {
        self.statures.at(slot, frame.statures[1])
    }

    /// The same at the tick before.
    pub fn stature_before(&self, frame: &Frame, slot: usize) -> Option<&Stature> {
        self.statures.at(slot, frame.statures[0])
    }

    /// How far, along an axis, a body without a ghost has gone from a frame to the last tick.
    #[inline]
    pub fn walked_since(&self, frame: &Frame) -> f32 {
        ((self.walked - frame.walked) * 1.0001 + self.walked * 1e-14) as f32
    }

    /// Notes that a body has been added, or is about to be teleported from where it `was`.
    #[inline(never)]
    pub(super) fn note_jump(&mut self, slot: usize, was: [f32; 2], radius: f32) {
        if was[0].is_nan() {
            self.places.forget(slot);
            self.tables.forget(slot);
            self.statures.forget(slot);
        } else {
            self.ghosts.add(self.count, slot, was, radius);
        }
        self.places.push(slot, was);
    }

    /// Where the changes of the frame under way start.
    fn open(&self) -> (Mark, Mark) {
        let last = self.frames.back();
        last.map_or((self.places.end(), self.statures.end()), |last| {
            (last.places[2], last.statures[1])
        })
    }

    fn close_frame(&mut self, ends: Nanos, walks: Mark, walked: f64) {
        let (begins, (places, statures)) =
            (self.frames.back().map_or(ends, |last| last.ends), self.open());
        let (places, statures) =
            ([places, walks, self.places.end()], [statures, self.statures.end()]);
        self.frames.push_back(Frame { begins, ends, places, statures, walked });
        self.count += 1;
        // A cast of this tick may be as old as the tick before.
        while self.frames.pop_front_if(|first| first.ends + self.length < begins).is_some() {}
        self.drop_unframed();
    }

    /// A restored crowd may be ticked by other flights than its own.
    pub(super) fn adopt(&mut self, epoch: Epoch) {
        let old = std::mem::replace(&mut self.epoch, epoch);
        for Frame { begins, ends, .. } in
            self.frames.iter_mut().take(if old == epoch { 0 } else { usize::MAX })
        {
            [*begins, *ends] =
                [*begins, *ends].map(|time| epoch.own(old.callers(time)).unwrap_or(time));
        }
    }

    /// Drops the changes before the first frame.
    fn drop_unframed(&mut self) {
        self.places.drop_before(self.frames[0].places[0]);
        self.statures.drop_before(self.frames[0].statures[0]);
        self.ghosts.drop_before(self.count - self.frames.len() as u64);
    }
}

impl Crowd {
    /// Keeps so much of the past, for queries and casts that are [rewound](crate::Query::rewind).
    /// By default a crowd keeps none, and 0 drops all that it has.
    ///
    /// The past starts at the next [`Flights::tick`](crate::Flights::tick) or
    /// [`end_tick_at`](Self::end_tick_at). It takes memory for each move and change within that
    /// time, and some 20 bytes a body.
    ///
    /// # Errors
    /// [`Error::Value`] past [`limits::HISTORY`].
    pub fn keep_history(&mut self, length: Duration) -> Result<(), Error> {
        let millis = length.as_secs_f64() * 1e3;
        error::require(length <= limits::HISTORY, "history_ms", millis, "at most an hour")?;
        match length.as_nanos() as Nanos {
            0 => {
                self.history = None;
                self.walls.doors.forget_before(0);
            }
            length => {
                self.history.get_or_insert_default().length = length;
                self.has_had_history = true;
            }
        }
        Ok(())
    }

    /// How much of the past it has been told to [keep](Self::keep_history).
    pub fn history(&self) -> Duration {
        Duration::from_nanos(self.history.as_ref().map_or(0, |history| history.length))
    }

    /// How far a query with this lag really [goes back](crate::Query::rewind): no farther than the
    /// history is long, and not to before its first tick.
    pub fn real_lag(&self, lag: Duration) -> Duration {
        Duration::from_nanos(self.rewound(Rewind::by(lag)).map_or(0, |[then, now]| now - then))
    }

    /// The time that a query goes back to, and that at which the bodies stand as they do now.
    #[inline]
    pub(super) fn rewound(&self, rewind: Rewind) -> Option<[Nanos; 2]> {
        let history = self.past()?;
        let last = history.frame(1).ends;
        // A time within the history is found there, however long the tick under way turns out to be.
        let is_known = self.trail.is_closed || rewind.is_time_before(last, history.epoch);
        let now = if is_known { last } else { last + history.usual_tick() };
        Some([now - history.cut(now, rewind.lag(now, history.epoch)), now])
    }

    /// The history, once it has a frame.
    #[inline(always)]
    pub(crate) fn past(&self) -> Option<&History> {
        self.history.as_deref().filter(|history| !history.frames.is_empty())
    }

    #[inline(always)]
    pub(super) fn recording(&mut self) -> Option<(&mut History, &Bodies, &[[f32; 2]])> {
        let history = self.history.as_deref_mut().filter(|history| !history.frames.is_empty())?;
        Some((history, &self.bodies, self.trail.lately(&self.bodies.positions)))
    }

    /// Call this before changing anything in a body's [`Stature`].
    #[inline(always)]
    pub(super) fn note_stature(&mut self, slot: usize) {
        if let Some((history, bodies, _)) = self.recording()
            && !history.statures.has_changed(slot, history.open().1)
        {
            history.statures.push(slot, bodies.stature(slot));
        }
    }

    /// Call this before a body gets a smaller radius.
    pub(super) fn note_shrinking(&mut self, slot: usize) {
        if let Some((history, bodies, before)) = self.recording() {
            history.ghosts.add(history.count, slot, before[slot], bodies.radii[slot]);
        }
    }

    /// Closes the frame of the tick at `now`.
    pub(super) fn stamp_history(&mut self, now: Nanos) {
        let Some(history) = &self.history else { return };
        let last = history.frames.back().map(|last| last.ends);
        let (walks, walked) = (history.places.end(), history.walked);
        self.log_walks();
        if let Some(history) = self.history.as_deref_mut().filter(|_| last != Some(now)) {
            history.close_frame(now, walks, walked);
            self.walls.doors.end_tick(history.frames.len());
            let (walkers, positions) = (history.places.end() - walks, &self.bodies.positions);
            let before = if last.is_some() { self.trail.before(positions) } else { positions };
            history.tables.add(history.frames.len(), walkers as usize, before, positions);
        }
    }

    /// Walks that no frame is closed on count as teleports of the next.
    fn log_walks(&mut self) {
        let Self { history: Some(history), bodies, trail, index, .. } = self else { return };
        if history.frames.is_empty() || trail.is_closed {
            return;
        }
        for (first, bits) in trail.walkers(&bodies.positions) {
            history.places.push_each(first, bits, &trail.before);
        }
        let walks = trail.walks(index.lattice());
        history.walked += f64::from(walks.longest);
        for slot in trail.fast_movers(walks).map(|slot| slot as usize) {
            if bodies.radii[slot] >= 0.0 {
                let way = [trail.before[slot], bodies.positions[slot]];
                history.ghosts.add_dash(
                    history.count,
                    slot,
                    way,
                    bodies.radii[slot],
                    index.lattice(),
                );
            }
        }
    }
}
