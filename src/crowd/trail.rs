//! Where the bodies stood at the last tick, for sweeps against those that walk.
//!
//! A sweep must look as much wider as bodies have walked. So that one dash across the map does not
//! widen them all, long walks are listed by their length, and a sweep tests the longest one by one.

use super::bodies::put;
use super::extras::Column;
use super::index::Lattice;
use super::limbs::Turn;
use crate::simd::set_bits;
use std::time::Duration;

/// How many slots share a flag in `stirred`.
pub(super) const GROUP: usize = 16;

/// Each class of walks is up to four times as long as the one before, and the last any length.
const CLASSES: usize = 6;

#[derive(Clone, Default)]
pub(crate) struct Trail {
    /// Nothing is kept before the first tick has ended.
    pub is_kept: bool,
    /// Whether the walks are those of a tick that has ended, and no others have begun.
    pub is_closed: bool,
    /// The time of the last tick, by the caller's clock.
    pub ended_at: Option<Duration>,
    /// How often walks have begun anew.
    pub restarts: u64,
    pub(super) before: Vec<[f32; 2]>,
    /// For each group of slots, whether one of them has walked.
    pub(super) stirred: Vec<u8>,
    /// The greatest step, along an axis, of class 0.
    pub(super) ordinary: f32,
    /// The longest step of each class.
    pub(super) longest: [f32; CLASSES],
    /// The slots that have been in each class but the first, and the highest class of each slot.
    listed: [Vec<u32>; CLASSES],
    classes: Vec<u8>,
    /// By slot; and the slots that have one.
    pub turns: Column<Option<Turn>>,
    turned: Vec<u32>,
}

/// Which walks a sweep covers by looking wider, and which it tests one by one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walks {
    /// No body but a fast mover has gone farther along an axis.
    pub longest: f32,
    first_fast: usize,
}

impl Trail {
    /// The positions at the last tick, given those now.
    #[inline]
    pub fn before<'a>(&'a self, now: &'a [[f32; 2]]) -> &'a [[f32; 2]] {
        if self.is_kept { &self.before } else { now }
    }

    /// Where the bodies stood when the last tick ended, or have been put since.
    #[inline]
    pub fn lately<'a>(&'a self, now: &'a [[f32; 2]]) -> &'a [[f32; 2]] {
        if self.is_closed { now } else { self.before(now) }
    }

    /// Whether nobody has walked or turned.
    #[inline]
    pub fn is_calm(&self) -> bool {
        self.longest == [0.0; _] && self.turned.is_empty()
    }

    #[inline]
    pub fn has_long_walks(&self) -> bool {
        self.longest[1..].iter().fold(false, |any, &longest| any | (longest > 0.0))
    }

    /// The cheapest way to cover this tick's walks.
    #[inline]
    pub fn walks(&self, lattice: Lattice) -> Walks {
        match self.has_long_walks() {
            true => self.weigh_walks(lattice),
            false => Walks { longest: self.longest[0], first_fast: CLASSES },
        }
    }

    fn weigh_walks(&self, lattice: Lattice) -> Walks {
        /// Looking wider by a row of cells costs as much as testing about so many fast movers.
        const ROW_COST: f32 = 100.0;
        let mut fast_movers: usize = self.listed.iter().map(Vec::len).sum();
        let (mut walks, mut best) = (Walks::default(), None);
        for (longest, listed) in self.longest.iter().zip(&self.listed) {
            walks =
                Walks { longest: walks.longest.max(*longest), first_fast: walks.first_fast + 1 };
            fast_movers -= listed.len();
            let rows = walks.longest * lattice.scale[1];
            let cost = fast_movers as f32 + ROW_COST * rows * (rows + 1.0);
            best = best.filter(|&(least, _)| least < cost).or(Some((cost, walks)));
        }
        best.map_or(walks, |(_, walks)| walks)
    }

    /// Each once. Some may have gone since.
    pub fn fast_movers(&self, walks: Walks) -> impl Iterator<Item = u32> {
        self.listed.iter().zip(0..).skip(walks.first_fast).flat_map(move |(slots, class)| {
            slots.iter().copied().filter(move |&slot| self.classes[slot as usize] == class)
        })
    }

    #[inline]
    pub fn is_fast(&self, walks: Walks, slot: u32) -> bool {
        usize::from(self.classes[slot as usize]) >= walks.first_fast
    }

    /// Whether fewer than so many bodies have walked.
    pub fn has_fewer_walkers(&self, most: usize, now: &[[f32; 2]]) -> bool {
        let groups: usize = self.stirred.iter().map(|&flag| usize::from(flag)).sum();
        groups < most
            && self.walkers(now).map(|(_, bits)| bits.count_ones() as usize).sum::<usize>() < most
    }

    /// The slots that have walked, a word of bits at a time, each with its first slot.
    #[inline]
    pub fn walkers(&self, now: &[[f32; 2]]) -> impl Iterator<Item = (usize, u64)> {
        const WORD: usize = u64::BITS as usize;
        let flags = self.stirred.as_chunks::<{ WORD / GROUP }>().0.iter();
        let words = flags.zip(self.before.chunks(WORD).zip(now.chunks(WORD))).enumerate();
        words.filter(|(_, (flags, _))| **flags != [0; _]).map(|(word, (_, (before, now)))| {
            let bits = |at: &[f32; 2]| bytemuck::must_cast::<_, u64>(*at);
            let pairs = before.iter().zip(now);
            (word * WORD, pairs.rfold(0, |word, (a, b)| word << 1 | u64::from(bits(a) != bits(b))))
        })
    }

    #[inline]
    pub(super) fn stand(&mut self, slot: usize, at: [f32; 2]) {
        if self.is_kept {
            put(&mut self.before, slot, at);
            self.cover(slot + 1);
        }
    }

    #[inline]
    fn cover(&mut self, slots: usize) {
        if self.classes.len() < slots {
            let groups = slots.div_ceil(GROUP).next_multiple_of(8);
            self.stirred.resize(groups, 0);
            self.classes.resize(groups * GROUP, 0);
        }
    }

    #[inline]
    pub(super) fn walk(&mut self, slot: usize, to: [f32; 2]) {
        if !self.is_kept {
            return;
        }
        let from = self.before[slot];
        let [x, y] = [(to[0] - from[0]).abs(), (to[1] - from[1]).abs()];
        let step = if x > y { x } else { y };
        self.stirred[slot / GROUP] = 1;
        if step > self.ordinary {
            self.list(slot, step);
        } else if step > self.longest[0] {
            self.longest[0] = step;
        }
    }

    #[inline(never)]
    fn list(&mut self, slot: usize, step: f32) {
        let doublings = ((step / self.ordinary) as u32).max(1).ilog2() as usize;
        let class = (1 + doublings / 2).min(CLASSES - 1);
        self.longest[class] = self.longest[class].max(step);
        if usize::from(self.classes[slot]) < class {
            self.classes[slot] = class as u8;
            self.listed[class].push(slot as u32);
        }
    }

    /// Only the first of a tick counts.
    #[inline]
    pub fn begin_turn(&mut self, slot: usize, turn: Turn) {
        if self.is_kept && self.turns.get(slot).is_none() {
            self.turns.set(slot, Some(turn));
            self.turned.push(slot as u32);
        }
    }

    /// Lets a body have faced its way all along, whether it turns before this or after.
    #[inline]
    pub fn cut_turn(&mut self, slot: usize) {
        let turn = if self.is_closed { Turn::SuddenAndNext } else { Turn::Sudden };
        self.begin_turn(slot, turn);
        if self.is_kept {
            self.turns.set(slot, Some(turn));
        }
    }

    #[cfg(feature = "snapshot")]
    pub fn forget_turns(&mut self) {
        self.turned.drain(..).for_each(|slot| self.turns.set(slot as usize, None));
    }

    /// Makes a body have walked to where it is.
    #[cfg(feature = "snapshot")]
    pub fn retrace(&mut self, slot: usize, [from, to]: [[f32; 2]; 2]) {
        self.stand(slot, from);
        self.walk(slot, to);
    }

    pub(super) fn restart(&mut self, positions: &Vec<[f32; 2]>, lattice: Lattice) {
        self.restarts += 1;
        self.turned.retain(|&slot| {
            let goes_on = self.turns.get(slot as usize) == Some(Turn::SuddenAndNext);
            self.turns.set(slot as usize, goes_on.then_some(Turn::Sudden));
            goes_on
        });
        if !std::mem::replace(&mut self.is_kept, true) {
            self.before.reserve_exact(positions.capacity());
            self.before.extend_from_slice(positions);
            self.classes.reserve_exact(positions.capacity() + 8 * GROUP);
            self.cover(positions.len());
        }
        // Eight flags at a time, so that a crowd at rest costs next to nothing.
        for (number, flags) in self.stirred.as_chunks_mut::<8>().0.iter_mut().enumerate() {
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
        (self.ordinary, self.longest, self.is_closed) = (0.2 / lattice.scale[0], [0.0; _], false);
        for slot in self.listed.iter_mut().flat_map(|slots| slots.drain(..)) {
            self.classes[slot as usize] = 0;
        }
    }
}
