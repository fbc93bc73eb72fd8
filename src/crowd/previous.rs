//! The bodies' positions at the last tick, for sweeps against walking bodies.
//!
//! A sweep grows its AABB by the longest step of the tick. So that one dash across the map does not
//! grow them all, long walks are listed in classes by length. The bodies of the longest classes are
//! the fast movers, which a sweep tests one by one.

use super::bodies::put;
use super::extras::Column;
use super::index::Lattice;
use crate::storage::storage;

use crate::simd::set_bits;
use std::time::Duration;

/// How many slots share a flag in `dirty`.
pub(super) const GROUP: usize = 16;

/// The number of step-length classes. Each reaches four times as far as the one before, and the
/// last has no limit.
const CLASSES: usize = 6;

/// The longest step of class 0, in cell widths. Growing a query by this much adds few candidates.
const SHORT_STEP_CELLS: f32 = 0.2;

#[derive(Clone, Default)]
pub(crate) struct PreviousPositions {
    /// False until the first tick has ended. Nothing is recorded before that.
    pub is_tracked: bool,
    /// True from the end of a tick until the next walk or turn. The recorded walks then still
    /// belong to the tick that ended.
    pub has_tick_ended: bool,
    /// The time of the last tick, by the caller's clock.
    pub ended_at: Option<Duration>,
    /// How often [`restart`](Self::restart) has been called.
    pub restarts: u64,
    pub(super) before: Vec<[f32; 2]>,
    /// For each group of slots, whether one of them has walked.
    pub(super) dirty: Vec<u8>,
    /// The longest step, along either axis, that still belongs to class 0.
    pub(super) short_step_limit: f32,
    /// The longest step so far in each class.
    pub(super) longest: [f32; CLASSES],
    /// The slots that have entered each class. Class 0 is not listed.
    fast_movers_by_class: [Vec<u32>; CLASSES],
    /// The highest class of each slot.
    classes: Vec<u8>,
    /// Indexed by slot.
    pub facing_changes: Column<Option<FacingChange>>,
    /// The slots that have a facing change.
    turned: Vec<u32>,
}

storage!(PreviousPositions {
    buffers: before, dirty, fast_movers_by_class, classes, facing_changes, turned;
    plain: is_tracked, has_tick_ended, ended_at, restarts, short_step_limit, longest;
});

/// How a body reached its current facing within the tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FacingChange {
    /// It turned from this facing, in degrees.
    From(f32),
    /// Like `From`, and the body lost its parts in this tick. Parts that it gets back are not new,
    /// so they do not snap its facing.
    FromWithParts(f32),
    /// The body is new, was teleported or has new parts, so it had this facing for the whole tick.
    Snapped,
    /// Snapped after the tick ended, so the snap carries over into the next tick.
    SnappedAfterTick,
}

/// Splits a tick's walks into those covered by growing a query's AABB, and the fast movers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveBounds {
    /// The longest step, along either axis, of any body that is not a fast mover.
    pub longest: f32,
    first_fast_class: usize,
}

impl MoveBounds {
    /// An upper bound on the length of those steps.
    #[inline]
    pub fn longest_distance(self) -> f32 {
        /// √2, rounded up.
        const DIAGONAL: f32 = 1.415;
        DIAGONAL * self.longest
    }
}

impl PreviousPositions {
    /// The positions at the last tick, given those now.
    #[inline]
    pub fn before<'a>(&'a self, now: &'a [[f32; 2]]) -> &'a [[f32; 2]] {
        if self.is_tracked { &self.before } else { now }
    }

    /// The positions when the last tick ended, with insertions and teleports since then applied.
    #[inline]
    pub fn at_last_tick<'a>(&'a self, now: &'a [[f32; 2]]) -> &'a [[f32; 2]] {
        if self.has_tick_ended { now } else { self.before(now) }
    }

    /// Whether no body has walked or turned.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.longest == [0.0; _] && self.turned.is_empty()
    }

    #[inline]
    pub fn has_long_walks(&self) -> bool {
        self.longest[1..].iter().fold(false, |any, &longest| any | (longest > 0.0))
    }

    /// The split of this tick's walks that makes queries cheapest.
    #[inline]
    pub fn move_bounds(&self, lattice: Lattice) -> MoveBounds {
        if self.has_long_walks() {
            self.cheapest_move_bounds(lattice)
        } else {
            MoveBounds { longest: self.longest[0], first_fast_class: CLASSES }
        }
    }

    fn cheapest_move_bounds(&self, lattice: Lattice) -> MoveBounds {
        /// Growing a query by one row of cells costs about as much as testing this many fast
        /// movers.
        const ROW_COST: f32 = 100.0;
        let mut fast_movers: usize = self.fast_movers_by_class.iter().map(Vec::len).sum();
        let mut bounds = MoveBounds::default();
        let mut best = None;
        for (longest, fast_movers_by_class) in self.longest.iter().zip(&self.fast_movers_by_class) {
            bounds = MoveBounds {
                longest: bounds.longest.max(*longest),
                first_fast_class: bounds.first_fast_class + 1,
            };
            fast_movers -= fast_movers_by_class.len();
            let rows = bounds.longest * lattice.scale[1];
            let cost = fast_movers as f32 + ROW_COST * rows * (rows + 1.0);
            best = best.filter(|&(least, _)| least < cost).or(Some((cost, bounds)));
        }
        best.map_or(bounds, |(_, bounds)| bounds)
    }

    /// The slots of the fast movers, each once. Some may be vacant by now.
    pub fn fast_movers(&self, bounds: MoveBounds) -> impl Iterator<Item = u32> {
        self.fast_movers_by_class.iter().zip(0..).skip(bounds.first_fast_class).flat_map(
            move |(slots, class)| {
                slots.iter().copied().filter(move |&slot| self.classes[slot as usize] == class)
            },
        )
    }

    /// Whether fewer than `limit` bodies have walked.
    pub fn has_fewer_walkers(&self, limit: usize, now: &[[f32; 2]]) -> bool {
        let groups: usize = self.dirty.iter().map(|&flag| usize::from(flag)).sum();
        groups < limit
            && self.walkers(now).map(|(_, bits)| bits.count_ones() as usize).sum::<usize>() < limit
    }

    /// The slots that have walked, as 64-bit masks, each with the slot of its lowest bit.
    #[inline]
    pub fn walkers(&self, now: &[[f32; 2]]) -> impl Iterator<Item = (usize, u64)> {
        const WORD: usize = u64::BITS as usize;
        let flags = self.dirty.as_chunks::<{ WORD / GROUP }>().0.iter();
        let words = flags.zip(self.before.chunks(WORD).zip(now.chunks(WORD))).enumerate();
        words.filter(|(_, (flags, _))| **flags != [0; _]).map(|(word, (_, (before, now)))| {
            let bits = |at: &[f32; 2]| bytemuck::must_cast::<_, u64>(*at);
            let pairs = before.iter().zip(now);
            (word * WORD, pairs.rfold(0, |word, (a, b)| word << 1 | u64::from(bits(a) != bits(b))))
        })
    }

    #[inline]
    pub(super) fn set_start(&mut self, slot: usize, at: [f32; 2]) {
        if self.is_tracked {
            put(&mut self.before, slot, at);
            self.grow_to(slot + 1);
        }
    }

    #[inline]
    fn grow_to(&mut self, slots: usize) {
        if self.classes.len() < slots {
            let groups = slots.div_ceil(GROUP).next_multiple_of(8);
            self.dirty.resize(groups, 0);
            self.classes.resize(groups * GROUP, 0);
        }
    }

    #[inline]
    pub(super) fn walk(&mut self, slot: usize, to: [f32; 2]) {
        if !self.is_tracked {
            return;
        }
        let from = self.before[slot];
        let [x, y] = [(to[0] - from[0]).abs(), (to[1] - from[1]).abs()];
        let step = if x > y { x } else { y };
        self.dirty[slot / GROUP] = 1;
        if step > self.short_step_limit {
            self.add_fast_mover(slot, step);
        } else if step > self.longest[0] {
            self.longest[0] = step;
        }
    }

    #[inline(never)]
    fn add_fast_mover(&mut self, slot: usize, step: f32) {
        let doublings = ((step / self.short_step_limit) as u32).max(1).ilog2() as usize;
        let class = (1 + doublings / 2).min(CLASSES - 1);
        self.longest[class] = self.longest[class].max(step);
        if usize::from(self.classes[slot]) < class {
            self.classes[slot] = class as u8;
            self.fast_movers_by_class[class].push(slot as u32);
        }
    }

    /// Only a body's first facing change in a tick is recorded.
    #[inline]
    pub fn note_facing_change(&mut self, slot: usize, turn: FacingChange) {
        if self.is_tracked && self.facing_changes.get(slot).is_none() {
            self.facing_changes.set(slot, Some(turn));
            self.turned.push(slot as u32);
        }
    }

    /// Makes a body's facing hold for the whole tick, whether it turns before or after this call.
    #[inline]
    pub fn snap_facing(&mut self, slot: usize) {
        let turn = if self.has_tick_ended {
            FacingChange::SnappedAfterTick
        } else {
            FacingChange::Snapped
        };
        self.note_facing_change(slot, turn);
        if self.is_tracked {
            self.facing_changes.set(slot, Some(turn));
        }
    }

    #[cfg(feature = "snapshot")]
    pub fn clear_facing_changes(&mut self) {
        self.turned.drain(..).for_each(|slot| self.facing_changes.set(slot as usize, None));
    }

    /// Restores a body's walk through the tick.
    #[cfg(feature = "snapshot")]
    pub fn set_walk(&mut self, slot: usize, [from, to]: [[f32; 2]; 2]) {
        self.set_start(slot, from);
        self.walk(slot, to);
    }

    /// Starts a new tick's walks from the current positions.
    pub(super) fn restart(&mut self, positions: &Vec<[f32; 2]>, lattice: Lattice) {
        self.restarts += 1;
        self.turned.retain(|&slot| {
            let carries_over =
                self.facing_changes.get(slot as usize) == Some(FacingChange::SnappedAfterTick);
            self.facing_changes.set(slot as usize, carries_over.then_some(FacingChange::Snapped));
            carries_over
        });
        if !std::mem::replace(&mut self.is_tracked, true) {
            self.before.reserve_exact(positions.capacity());
            self.before.extend_from_slice(positions);
            self.classes.reserve_exact(positions.capacity() + 8 * GROUP);
            self.grow_to(positions.len());
        }
        // Eight flags at a time, so that a crowd at rest costs next to nothing.
        for (word, flags) in self.dirty.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            for bit in set_bits(u64::from_le_bytes(std::mem::take(flags))) {
                let first = (8 * word + bit / 8) * GROUP;
                match (
                    self.before.get_mut(first..first + GROUP),
                    positions.get(first..first + GROUP),
                ) {
                    (Some(before), Some(now)) => before.copy_from_slice(now),
                    _ if first < positions.len() => {
                        self.before[first..].copy_from_slice(&positions[first..])
                    }
                    _ => {}
                }
            }
        }
        self.short_step_limit = SHORT_STEP_CELLS / lattice.scale[0];
        self.longest = [0.0; _];
        self.has_tick_ended = false;
        for slot in self.fast_movers_by_class.iter_mut().flat_map(|slots| slots.drain(..)) {
            self.classes[slot as usize] = 0;
        }
    }
}
