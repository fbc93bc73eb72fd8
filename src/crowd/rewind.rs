//! Keeping a crowd's history: the setting, and what each write and each tick adds to it.

use super::history::History;
use super::{Bodies, Crowd};
use crate::time::{Nanos, Rewind};
use crate::{Error, error, limits};
use std::time::Duration;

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
        Duration::from_nanos(self.rewind_times(Rewind::by(lag)).map_or(0, |[then, now]| now - then))
    }

    /// The time that a query rewinds to, and the time of the current positions.
    #[inline]
    pub(super) fn rewind_times(&self, rewind: Rewind) -> Option<[Nanos; 2]> {
        let history = self.recorded_history()?;
        let last = history.tick(1).ends;
        // A time within the history needs no estimate of how long the current tick will be.
        let is_known = self.previous.has_tick_ended || rewind.is_time_before(last, history.epoch);
        let now = if is_known { last } else { last + history.usual_tick() };
        Some([now - history.clamp_lag(now, rewind.lag(now, history.epoch)), now])
    }

    /// The history, once it holds a tick.
    #[inline(always)]
    pub(crate) fn recorded_history(&self) -> Option<&History> {
        self.history.as_deref().filter(|history| !history.ticks.is_empty())
    }

    /// [`past`](Self::past) for writing, with the bodies and their positions at the last tick.
    #[inline(always)]
    pub(super) fn active_history(&mut self) -> Option<(&mut History, &Bodies, &[[f32; 2]])> {
        let history = self.history.as_deref_mut().filter(|history| !history.ticks.is_empty())?;
        Some((history, &self.bodies, self.previous.at_last_tick(&self.bodies.positions)))
    }

    /// Call this before changing any of a body's [`Attributes`](super::history::Attributes).
    #[inline(always)]
    pub(super) fn record_attributes(&mut self, slot: usize) {
        if let Some((history, bodies, _)) = self.active_history()
            && !history.attribute_changes.has_changed(slot, history.current_tick_starts().1)
        {
            history.attribute_changes.push(slot, bodies.attributes(slot));
        }
    }

    /// Call this before a body gets other parts or another bounding radius.
    pub(super) fn record_reshape(&mut self, slot: usize, new_radius: f32) {
        self.record_attributes(slot);
        let Some((history, bodies, before)) = self.active_history() else { return };
        history.reshapes_end = history.attribute_changes.end();
        if new_radius < bodies.radii[slot] {
            history.fast_movers.add(history.tick_count, slot, before[slot], bodies.radii[slot]);
        }
    }

    /// Adds the tick that ends at `now` to the history.
    pub(super) fn record_tick(&mut self, now: Nanos) {
        let Some(history) = &self.history else { return };
        let last = history.ticks.back().map(|last| last.ends);
        let walks_start = history.position_changes.end();
        let drift_before = history.total_drift;
        self.log_walks();
        if let Some(history) = self.history.as_deref_mut().filter(|_| last != Some(now)) {
            history.push_tick(now, walks_start, drift_before);
            self.walls.doors.end_tick(history.ticks.len());
            let walkers = history.position_changes.end() - walks_start;
            let positions = &self.bodies.positions;
            let before = if last.is_some() { self.previous.before(positions) } else { positions };
            history.tables.add(history.ticks.len(), walkers as usize, before, positions);
        }
    }

    /// Logs the current walks. If no tick is then pushed, they count as teleports of the next tick.
    fn log_walks(&mut self) {
        let Self { history: Some(history), bodies, previous, index, .. } = self else { return };
        if history.ticks.is_empty() || previous.has_tick_ended {
            return;
        }
        for (first, bits) in previous.walkers(&bodies.positions) {
            history.position_changes.push_each(first, bits, &previous.before);
        }
        let bounds = previous.move_bounds(index.lattice());
        history.total_drift += f64::from(bounds.longest_distance());
        for slot in previous.fast_movers(bounds).map(|slot| slot as usize) {
            if bodies.radii[slot] >= 0.0 {
                let path = [previous.before[slot], bodies.positions[slot]];
                history.fast_movers.add_path(
                    history.tick_count,
                    slot,
                    path,
                    bodies.radii[slot],
                    index.lattice(),
                );
            }
        }
    }
}
