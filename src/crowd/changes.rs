//! A log of the crowd's recent changes, walks aside, so that areas and shots can update
//! incrementally.

use crate::Layers;
use crate::storage::storage;

/// Kinds of change to a body, as bits.
pub(crate) mod dirty {
    /// The body was added, removed or teleported, or its discs have changed.
    pub const GEOMETRY: u8 = 1;
    /// The body's elevation or height has changed.
    pub const ELEVATION: u8 = 1 << 1;
    pub const GROUPS: u8 = 1 << 2;
    pub const LAYERS: u8 = 1 << 3;
    pub const VALUES: u8 = 1 << 5;
    /// Never logged. A reader may use this bit to mark walks itself.
    pub const WALK: u8 = 1 << 4;
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    /// `kind` holds [`dirty`] bits, and `layers` the layers that were gained or lost.
    Body { slot: u32, kind: u8, layers: Layers },
    /// A door was added or removed within the AABB that has these corners.
    Door([[f32; 2]; 2]),
}

/// Each reader keeps a cursor: a count of all changes ever logged. A reader whose cursor is no
/// longer in the list must recompute everything.
#[derive(Clone, Default)]
pub(crate) struct Changes {
    list: Vec<Change>,
    /// The cursor of `list[0]`.
    first: u64,
    /// Where the list ended at the last tick.
    end_at_last_tick: u64,
    /// Set once the crowd has had areas. Shots read only the changes to doors.
    pub logs_bodies: bool,
    /// Set once an area has filtered on a value. Many servers write every value in every tick.
    pub logs_values: bool,
}

storage!(Changes {
    buffers: list;
    plain: first, end_at_last_tick, logs_bodies, logs_values;
});

impl Changes {
    pub fn end(&self) -> u64 {
        self.first + self.list.len() as u64
    }

    pub fn since(&self, cursor: u64) -> Option<&[Change]> {
        self.list.get(usize::try_from(cursor.checked_sub(self.first)?).ok()?..)
    }

    /// Logs a change to a crowd of `slots` slots. If nobody drains the log, it is dropped before it
    /// grows large.
    #[inline]
    pub fn push(&mut self, change: Change, slots: usize) {
        /// Room for a tick in which every body changes a few times.
        const MAX_PER_BODY: usize = 8;
        if self.list.len() > MAX_PER_BODY * slots + 256 {
            self.invalidate();
        }
        self.list.push(change);
    }

    /// Invalidates every reader's cursor.
    pub fn invalidate(&mut self) {
        self.first = self.end() + 1;
        self.list.clear();
    }

    /// Drops the changes that the last tick has seen.
    pub fn start_tick(&mut self) {
        self.list.drain(..self.end_at_last_tick.saturating_sub(self.first) as usize);
        self.first = self.first.max(self.end_at_last_tick);
        self.end_at_last_tick = self.end();
    }
}
