//! Recently removed bodies, kept for the casts that still refer to them.

use super::log::{Log, LogPosition};
use super::{Body, Handle};
use crate::storage::storage;

/// At least this many removed bodies are remembered. A crowd that ticks remembers one more per
/// slot.
const MIN_CAPACITY: usize = 128;

#[derive(Clone, Default)]
pub(crate) struct RecentlyRemoved {
    log: Log<(Handle, Body)>,
    /// Where the bodies removed since the last tick began start in the log.
    tick_start: LogPosition,
}

storage!(RecentlyRemoved {
    buffers: log;
    plain: tick_start;
});

impl RecentlyRemoved {
    #[inline]
    pub fn add(&mut self, handle: Handle, body: Body, extra_capacity: usize) {
        if self.log.len() >= 2 * (extra_capacity + MIN_CAPACITY) {
            self.start_tick();
        }
        self.log.push(handle.slot(), (handle, body));
    }

    /// Forgets the bodies that were removed before the last call, a whole tick ago.
    pub fn start_tick(&mut self) {
        self.log.drop_before(std::mem::replace(&mut self.tick_start, self.log.end()));
    }

    /// The handles, in the order of removal.
    #[cfg(feature = "snapshot")]
    pub fn handles(&self) -> impl Iterator<Item = Handle> {
        self.log.iter().map(|&(handle, _)| handle)
    }

    /// How many bodies were removed after this one.
    #[cfg(feature = "snapshot")]
    pub fn age(&self, handle: Handle) -> Option<u64> {
        let (position, _) = self.log.since(handle.slot(), 0).find(|(_, it)| it.0 == handle)?;
        Some(self.log.end() - 1 - position)
    }

    /// A body as it was when it was removed, and whether it will still be remembered in the next
    /// tick.
    #[cold]
    pub fn get(&self, handle: Handle) -> Option<(Body, bool)> {
        let (position, (_, body)) =
            self.log.since(handle.slot(), 0).find(|(_, it)| it.0 == handle)?;
        Some((*body, position >= self.tick_start))
    }
}

/// The fields that a cast reads from its caster or target.
#[derive(Clone, Copy)]
pub(crate) struct BodyPose {
    pub id: u64,
    pub position: [f32; 2],
    pub elevation: f32,
    pub height: f32,
    pub facing_deg: f32,
}
