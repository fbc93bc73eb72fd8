//! Where the bodies stood at the last tick, for sweeps against those that walk.
//!
//! A sweep must look as much wider as bodies have walked. So that one dash across the map does not
//! widen them all, long walks are listed by their length, and a sweep tests the longest one by one.

use super::bodies::put;
use super::extras::Column;
use super::index::Lattice;

use crate::simd::set_bits;
use std::time::Duration;

/// How many slots share a flag in `dirty`.
pub(super) const GROUP: usize = 16;

/// Each class of walks is up to four times as long as the one before, and the last any length.
const CLASSES: usize = 6;

#[derive(Clone, Default)]
pub(crate) struct PreviousPositions {
    /// Nothing is kept before the first tick has ended.
    pub is_tracked: bool,
    /// Whether the walks are those of a tick that has ended, and no others have begun.
    pub has_tick_ended: bool,
    /// The time of the last tick, by the caller's clock.
    pub ended_at: Option<Duration>,
    /// How often walks have begun anew.
    pub restarts: u64,
    pub(super) before: Vec<[f32; 2]>,
    /// For each group of slots, whether one of them has walked.
    pub(super) dirty: Vec<u8>,
    /// The greatest step, along an axis, of class 0.
    pub(super) ordinary: f32,
    /// The longest step of each class.
    pub(super) longest: [f32; CLASSES],
    /// The slots that have been in each class but the first, and the highest class of each slot.
    fast_movers_by_class: [Vec<u32>; CLASSES],
    classes: Vec<u8>,
    /// By slot; and the slots that have one.
    pub facing_changes: Column<Option<FacingChange>>,
    turned: Vec<u32>,
}

/// How a body comes to its facing within a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FacingChange {
    /// It turns from this one.
    From(f32),
    /// The same, and it had parts until this tick, so the next that it gets are not new.
    FromWithParts(f32),
    /// It is new, was teleported or has new parts, so it has faced that way all along.
    Snapped,
    /// The same after the tick had ended, which so holds for the next too.
    SnappedAfterTick,
}

/// Which walks a sweep covers by looking wider, and which it tests one by one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveBounds {
    /// No body but a fast mover has gone farther along an axis.
    pub longest: f32,
    first_fast: usize,
}

impl PreviousPositions {
    /// The positions at the last tick, given those now.
    #[inline]
    pub fn before<'a>(&'a self, now: &'a [[f32; 2]]) -> &'a [[f32; 2]] {
        if self.is_tracked { &self.before } else { now }
    }

    /// Where the bodies stood when the last tick ended, or have been put since.
    #[inline]
    pub fn at_last_tick<'a>(&'a self, now: &'a [[f32; 2]]) -> &'a [[f32; 2]] {
        if self.has_tick_ended { now } else { self.before(now) }
    }

    /// Whether nobody has walked or turned.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        self.longest == [0.0; _] && self.turned.is_empty()
    }

    #[inline]
    pub fn has_long_walks(&self) -> bool {
        self.longest[1..].iter().fold(false, |any, &longest| any | (longest > 0.0))
    }

    /// The cheapest way to cover this tick's walks.
    #[inline]
    pub fn move_bounds(&self, lattice: Lattice) -> MoveBounds {
        match self.has_long_walks() {
            true => self.cheapest_move_bounds(lattice),
            false => MoveBounds { longest: self.longest[0], first_fast: CLASSES },
        }
    }

    fn cheapest_move_bounds(&self, lattice: Lattice) -> MoveBounds {
        /// Looking wider by a row of cells costs as much as testing about so many fast movers.
        const ROW_COST: f32 = 100.0;
        let mut fast_movers: usize = self.fast_movers_by_class.iter().map(Vec::len).sum();
        let (mut walks, mut best) = (MoveBounds::default(), None);
        for (longest, fast_movers_by_class) in self.longest.iter().zip(&self.fast_movers_by_class) {
            walks = MoveBounds {
                longest: walks.longest.max(*longest),
                first_fast: walks.first_fast + 1,
            };
            fast_movers -= fast_movers_by_class.len();
            let rows = walks.longest * lattice.scale[1];
            let cost = fast_movers as f32 + ROW_COST * rows * (rows + 1.0);
            best = best.filter(|&(least, _)| least < cost).or(Some((cost, walks)));
        }
        best.map_or(walks, |(_, walks)| walks)
    }

    /// Each once. Some may have gone since.
    pub fn fast_movers(&self, walks: MoveBounds) -> impl Iterator<Item = u32> {
        self.fast_movers_by_class.iter().zip(0..).skip(walks.first_fast).flat_map(
            move |(slots, class)| {
                slots.iter().copied().filter(move |&slot| self.classes[slot as usize] == class)
            },
        )
    }

    /// Whether fewer than so many bodies have walked.
    pub fn has_fewer_walkers(&self, most: usize, now: &[[f32; 2]]) -> bool {
        let groups: usize = self.dirty.iter().map(|&flag| usize::from(flag)).sum();
        groups < most
            && self.walkers(now).map(|(_, bits)| bits.count_ones() as usize).sum::<usize>() < most
    }

    /// The slots that have walked, a word of bits at a time, each with its first slot.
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
        if step > self.ordinary {
            self.add_fast_mover(slot, step);
        } else if step > self.longest[0] {
            self.longest[0] = step;
        }
    }

    #[inline(never)]
    fn add_fast_mover(&mut self, slot: usize, step: f32) {
        let doublings = ((step / self.ordinary) as u32).max(1).ilog2() as usize;
        let class = (1 + doublings / 2).min(CLASSES - 1);
        self.longest[class] = self.longest[class].max(step);
        if usize::from(self.classes[slot]) < class {
            self.classes[slot] = class as u8;
            self.fast_movers_by_class[class].push(slot as u32);
        }
    }

    /// Only the first of a tick counts.
    #[inline]
    pub fn note_facing_change(&mut self, slot: usize, turn: FacingChange) {
        if self.is_tracked && self.facing_changes.get(slot).is_none() {
            self.facing_changes.set(slot, Some(turn));
            self.turned.push(slot as u32);
        }
    }

    /// Lets a body have faced its way all along, whether it turns before this or after.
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

    /// Makes a body have walked to where it is.
    #[cfg(feature = "snapshot")]
    pub fn set_walk(&mut self, slot: usize, [from, to]: [[f32; 2]; 2]) {
        self.set_start(slot, from);
        self.walk(slot, to);
    }

    pub(super) fn restart(&mut self, positions: &Vec<[f32; 2]>, lattice: Lattice) {
        self.restarts += 1;
        self.turned.retain(|&slot| {
            let goes_on =
                self.facing_changes.get(slot as usize) == Some(FacingChange::SnappedAfterTick);
            self.facing_changes.set(slot as usize, goes_on.then_some(FacingChange::Snapped));
            goes_on
        });
        if !std::mem::replace(&mut self.is_tracked, true) {
            self.before.reserve_exact(positions.capacity());
            self.before.extend_from_slice(positions);
            self.classes.reserve_exact(positions.capacity() + 8 * GROUP);
            self.grow_to(positions.len());
        }
        // Eight flags at a time, so that a crowd at rest costs next to nothing.
        for (number, flags) in self.dirty.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            for bit in set_bits(u64::from_le_bytes(std::mem::take(flags))) {
                let first = (8 * number + bit / 8) * GROUP;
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
        (self.ordinary, self.longest, self.has_tick_ended) =
            (0.2 / lattice.scale[0], [0.0; _], false);
        for slot in self.fast_movers_by_class.iter_mut().flat_map(|slots| slots.drain(..)) {
            self.classes[slot as usize] = 0;
        }
    }
}
