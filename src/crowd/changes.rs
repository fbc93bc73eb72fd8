//! What has changed in a crowd lately, walks aside, for the areas and shots that keep up with it.

use crate::Layers;

/// Kinds of change to a body, as bits.
pub(crate) mod dirty {
    /// It was added, removed or teleported, or its discs have changed.
    pub const PLACE: u8 = 1;
    /// Its elevation or its height.
    pub const ELEVATION: u8 = 1 << 1;
    pub const GROUPS: u8 = 1 << 2;
    pub const LAYERS: u8 = 1 << 3;
    /// Walks are not logged, but a reader may count them so.
    pub const WALK: u8 = 1 << 4;
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    /// With the layers that it has gained or lost.
    Body { slot: u32, kind: u8, layers: Layers },
    /// One in the box between these corners has come or gone.
    Door([[f32; 2]; 2]),
}

/// Each reader has a cursor, which counts all changes ever. One that falls behind looks at everything
/// anew.
#[derive(Clone, Default)]
pub(crate) struct Changes {
    list: Vec<Change>,
    first: u64,
    /// Where the list ended at the last tick.
    ticked: u64,
    /// Whether the crowd has ever had areas. Shots read only the doors.
    pub logs_bodies: bool,
}

impl Changes {
    pub fn end(&self) -> u64 {
        self.first + self.list.len() as u64
    }

    pub fn since(&self, cursor: u64) -> Option<&[Change]> {
        self.list.get(usize::try_from(cursor.checked_sub(self.first)?).ok()?..)
    }

    /// Logs a change to a crowd of `slots` slots. A log that nobody drains is dropped.
    #[inline]
    pub fn push(&mut self, change: Change, slots: usize) {
        /// Room for a tick in which a few things change of every body.
        const MAX_PER_BODY: usize = 8;
        if self.list.len() > MAX_PER_BODY * slots + 256 {
            self.invalidate();
        }
        self.list.push(change);
    }

    /// Leaves every reader behind.
    pub fn invalidate(&mut self) {
        self.first = self.end() + 1;
        self.list.clear();
    }

    /// Drops those that the last tick has seen.
    pub fn start_tick(&mut self) {
        self.list.drain(..self.ticked.saturating_sub(self.first) as usize);
        self.first = self.first.max(self.ticked);
        self.ticked = self.end();
    }
}
