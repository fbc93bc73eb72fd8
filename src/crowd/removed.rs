//! The bodies that were removed lately, for the casts that still name them.

use super::log::{Log, LogPosition};
use super::{Body, Handle};

/// A crowd remembers at least so many, and if it ticks, one more for each of its slots.
const SPARE: usize = 128;

#[derive(Clone, Default)]
pub(crate) struct RecentlyRemoved {
    log: Log<(Handle, Body)>,
    /// Where those start that were removed since the last tick began.
    fresh: LogPosition,
}

impl RecentlyRemoved {
    #[inline]
    pub fn add(&mut self, handle: Handle, body: Body, room: usize) {
        if self.log.len() >= 2 * (room + SPARE) {
            self.age();
        }
        self.log.push(handle.slot(), (handle, body));
    }

    /// Forgets those that a whole tick has known of.
    pub fn age(&mut self) {
        self.log.drop_before(std::mem::replace(&mut self.fresh, self.log.end()));
    }

    /// A body as it was when it was removed, and whether the next tick will still know it.
    #[cold]
    pub fn get(&self, handle: Handle) -> Option<(Body, bool)> {
        let (mark, (_, body)) = self.log.since(handle.slot(), 0).find(|(_, it)| it.0 == handle)?;
        Some((*body, mark >= self.fresh))
    }
}

/// What a cast takes from a body that it names.
#[derive(Clone, Copy)]
pub(crate) struct BodyPose {
    pub id: u64,
    pub position: [f32; 2],
    pub elevation: f32,
    pub height: f32,
    pub facing_deg: f32,
}
