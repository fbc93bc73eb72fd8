//! The casts in flight, with running totals that decide which ticks can be skipped.

use super::profile::SkillProfile;
use hitmask::CastHandle;
use std::collections::BTreeMap;

/// A cast is live until its copies, and all the skills that they start, have ended.
#[derive(Default)]
pub(super) struct LiveCasts {
    /// By the cast's row.
    casts: BTreeMap<usize, LiveCast>,
    /// How many of the casts move.
    pub moving: usize,
    /// How many of the casts do not allow one long tick in place of many.
    pub needing_short_ticks: usize,
    /// The turns of all their swings, which limit a trace.
    pub turns: f64,
}

struct LiveCast {
    handle: CastHandle,
    /// How many bodies the cast explains its misses on.
    watched_bodies: usize,
}

impl LiveCasts {
    pub fn insert(&mut self, cast: usize, handle: CastHandle, profile: &SkillProfile) {
        self.casts.insert(cast, LiveCast { handle, watched_bodies: 0 });
        self.turns += profile.turns;
        self.moving += usize::from(profile.family.moves);
        self.needing_short_ticks += usize::from(!profile.family.allows_long_ticks());
    }

    pub fn remove(&mut self, cast: usize, profile: &SkillProfile) {
        if self.casts.remove(&cast).is_some() {
            self.turns -= profile.turns;
            self.moving -= usize::from(profile.family.moves);
            self.needing_short_ticks -= usize::from(!profile.family.allows_long_ticks());
        }
    }

    /// Counts more watched bodies for a cast, and returns its handle if it is live.
    pub fn watch(&mut self, cast: usize, bodies: usize) -> Option<CastHandle> {
        let live = self.casts.get_mut(&cast)?;
        live.watched_bodies += bodies;
        Some(live.handle)
    }

    pub fn watched_bodies(&self, cast: usize) -> usize {
        self.casts.get(&cast).map_or(0, |live| live.watched_bodies)
    }

    pub fn contains(&self, cast: usize) -> bool {
        self.casts.contains_key(&cast)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.casts.keys().copied()
    }

    pub fn len(&self) -> usize {
        self.casts.len()
    }

    pub fn is_empty(&self) -> bool {
        self.casts.is_empty()
    }
}
