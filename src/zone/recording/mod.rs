//! The flight recorder.
//!
//! While a zone records, the `recorder` appends each call to a log of bytes, and now and then
//! copies the zone's state as a *keyframe*. A [`Recording`] is the oldest keyframe and the log
//! since, and `file` turns it into bytes. A [`Playback`] restores that keyframe, and makes the
//! calls again.

mod asked;
mod call;
mod error;
mod file;
mod hash;
mod playback;
mod recorded_cast;
mod recorder;
mod stored;
mod stored_skill;

use super::Zone;
pub(super) use call::{body_ref, slot};
pub use error::RecordingError;
pub use file::Recording;
pub(super) use hash::hash_answers;
pub use playback::{Divergence, Playback, Step};
pub use recorded_cast::RecordedCast;
use recorder::Recorder;
pub(super) use recorder::RecorderSlot;
use std::time::Duration;
pub(super) use stored::{Call, Field};

impl Zone {
    /// Keeps at least so much of the zone's life for [`recording`](Self::recording), from now on. By
    /// default it keeps none, and 0 drops all that it has. It needs the feature `snapshot`.
    ///
    /// ```
    /// use hitmask::{Body, Playback, Shape, Skill, SkillSet, Zone};
    /// use std::time::Duration;
    ///
    /// let arrow = Skill::straight(Shape::circle(0.2)?, 40.0, 30.0).build()?;
    /// let mut zone = Zone::new(SkillSet::from_iter([("arrow", arrow.clone())]));
    /// zone.record(Duration::from_secs(10));
    /// zone.insert(Body::new(7, [3.0, 0.0]).radius(0.5))?;
    /// zone.start(arrow.at([0.0, 0.0]))?;
    /// let mut events = Vec::new();
    /// zone.tick(Duration::from_millis(100), &mut events)?;
    /// let bytes = zone.recording().expect("it records").to_bytes(b"");
    ///
    /// // On any machine, with nothing but the bytes:
    /// let mut playback = Playback::open(&bytes)?;
    /// while playback.step()?.is_some() {}
    /// assert_eq!(playback.events()[0].time, events[0].time);
    /// assert_eq!(playback.divergence(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn record(&mut self, length: Duration) {
        if length.is_zero() {
            self.recorder = RecorderSlot::Off;
        } else if let Some(log) = self.recorder.for_write() {
            log.length = length;
        } else {
            self.recorder = RecorderSlot::on(Recorder::new(length, self));
        }
    }

    /// What the zone has [recorded](Self::record), or `None` if it does not record. This only
    /// copies, so a tick can afford it; [`Recording::to_bytes`] can then run on another thread.
    pub fn recording(&self) -> Option<Recording> {
        self.recorder.lock().map(|log| log.recording())
    }

    /// Brings the recorder up to date after the zone has become a copy of `source`.
    pub(super) fn follow_copy(&mut self, source: &Self) {
        let mark = source.recorder.mark();
        let mut slot = std::mem::take(&mut self.recorder);
        match slot.for_write() {
            Some(log) => {
                if !mark.is_some_and(|mark| log.roll_back_to(mark)) {
                    log.restart(self);
                }
            }
            None => slot = mark.map_or(RecorderSlot::Off, RecorderSlot::CopiedAt),
        }
        self.recorder = slot;
    }
}
