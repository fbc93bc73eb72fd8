//! The slots of the bodies inside each area, as open-addressing hash sets in one pool.
//!
//! A bucket is one cache line, searched with SIMD. All areas share the pool, so a steady tick
//! allocates nothing as areas come and go.

use crate::simd::{Lanes8, lanes_equal_to, set_bits};
use crate::storage::storage;

const LANES: usize = 15;
const EMPTY: u32 = u32::MAX;
/// The members per bucket above which a set is doubled.
const MAX_LOAD: u32 = 12;
/// The members per bucket at which a set is halved.
const MIN_LOAD: u32 = 4;

/// [`LANES`] slots, and an overflow count: how many members found this bucket full and probed on.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket([u32; LANES + 1]);

impl Bucket {
    const EMPTY: Self = {
        let mut words = [EMPTY; _];
        words[LANES] = 0;
        Self(words)
    };

    #[inline(always)]
    fn lanes_with(&self, value: u32) -> u32 {
        u32::from(lanes_equal_to(&self.0, value)) & !(1 << LANES)
    }
}

/// The buckets of one area.
#[derive(Clone, Copy, Debug, Default)]
struct Set {
    first: u32,
    /// A power of two, or 0.
    buckets: u32,
    len: u32,
}

impl Set {
    /// The pool index of the bucket `probes` after a slot's home bucket.
    #[inline(always)]
    fn bucket(self, slot: u32, probes: u32) -> usize {
        (self.first + (((slot.wrapping_mul(0x9E37_79B9) >> 10) + probes) & (self.buckets - 1)))
            as usize
    }
}

/// An `area` here is the slot of its cast.
#[derive(Clone, Default)]
pub(crate) struct Members {
    sets: Vec<Set>,
    buckets: Vec<Bucket>,
    /// Free lists by log₂ of the run's length: the index of the first free run plus one, or 0. Each
    /// run links to the next in its first word.
    vacant: [u32; 24],
}

storage!(Members {
    buffers: sets, buckets;
    plain: vacant;
});

impl Members {
    #[inline(always)]
    fn set(&self, area: usize) -> Set {
        self.sets.get(area).copied().unwrap_or_default()
    }

    #[inline]
    pub fn count(&self, area: usize) -> usize {
        self.set(area).len as usize
    }

    /// Whether an area's set takes more than two cache lines.
    #[inline]
    pub fn is_spread(&self, area: usize) -> bool {
        self.set(area).buckets > 2
    }

    /// A member's probe count and lane.
    #[inline(always)]
    fn find(&self, set: Set, slot: u32) -> Option<(u32, usize)> {
        for probes in 0..set.buckets {
            let bucket = &self.buckets[set.bucket(slot, probes)];
            match bucket.lanes_with(slot) {
                0 if bucket.0[LANES] == 0 => break,
                0 => {}
                lanes => return Some((probes, lanes.trailing_zeros() as usize)),
            }
        }
        None
    }

    #[inline(always)]
    pub fn contains(&self, area: usize, slot: u32) -> bool {
        self.find(self.set(area), slot).is_some()
    }

    #[inline(always)]
    pub fn prefetch_set<V: Lanes8>(&self, lanes: V, area: usize) {
        lanes.prefetch(&self.sets, area);
    }

    #[inline(always)]
    pub fn prefetch<V: Lanes8>(&self, lanes: V, area: usize, slot: u32) {
        let set = self.set(area);
        if set.buckets > 0 {
            lanes.prefetch(&self.buckets, set.bucket(slot, 0));
        }
    }

    /// Makes room for `more` members.
    #[inline(always)]
    pub fn reserve(&mut self, area: usize, more: usize) {
        let set = self.set(area);
        let len = set.len + more as u32;
        if len > MAX_LOAD * set.buckets {
            self.resize(area, len.div_ceil(MAX_LOAD).next_power_of_two());
        }
    }

    /// The slot must not be a member yet.
    #[inline(always)]
    pub fn insert(&mut self, area: usize, slot: u32) {
        self.reserve(area, 1);
        self.sets[area].len += 1;
        self.put(self.sets[area], slot);
    }

    #[inline(always)]
    fn put(&mut self, set: Set, slot: u32) {
        for probes in 0.. {
            let bucket = &mut self.buckets[set.bucket(slot, probes)];
            match bucket.lanes_with(EMPTY) {
                0 => bucket.0[LANES] += 1,
                lanes => return bucket.0[lanes.trailing_zeros() as usize % 16] = slot,
            }
        }
    }

    /// Returns whether the slot was a member.
    #[inline(always)]
    pub fn remove(&mut self, area: usize, slot: u32) -> bool {
        let set = self.set(area);
        let Some((probes, lane)) = self.find(set, slot) else { return false };
        (0..probes).for_each(|passed| self.buckets[set.bucket(slot, passed)].0[LANES] -= 1);
        self.buckets[set.bucket(slot, probes)].0[lane % 16] = EMPTY;
        self.sets[area].len -= 1;
        if (set.len - 1 <= MIN_LOAD * set.buckets) & (set.buckets > 1) {
            self.resize(area, set.buckets / 2);
        }
        true
    }

    #[inline]
    pub fn iter(&self, area: usize) -> impl Iterator<Item = u32> {
        let set = self.set(area);
        self.buckets[set.first as usize..][..set.buckets as usize].iter().flat_map(|bucket| {
            set_bits(!bucket.lanes_with(EMPTY) & ((1 << LANES) - 1)).map(|lane| bucket.0[lane % 16])
        })
    }

    pub fn clear(&mut self, area: usize) {
        if let Some(set) = self.sets.get_mut(area).map(std::mem::take) {
            self.free(set);
        }
    }

    fn free(&mut self, Set { first, buckets, .. }: Set) {
        if let Some(size) = buckets.checked_ilog2() {
            self.buckets[first as usize].0[0] =
                std::mem::replace(&mut self.vacant[size as usize], first + 1);
        }
    }

    #[inline(never)]
    fn resize(&mut self, area: usize, buckets: u32) {
        let vacant = &mut self.vacant[buckets.ilog2() as usize];
        let first = match vacant.checked_sub(1) {
            Some(first) => {
                *vacant = self.buckets[first as usize].0[0];
                self.buckets[first as usize..][..buckets as usize].fill(Bucket::EMPTY);
                first
            }
            None => {
                self.buckets.resize(self.buckets.len() + buckets as usize, Bucket::EMPTY);
                self.buckets.len() as u32 - buckets
            }
        };
        self.sets.resize(self.sets.len().max(area + 1), Set::default());
        let old = self.sets[area];
        let set = Set { first, buckets, ..old };
        self.sets[area] = set;
        for index in old.first..old.first + old.buckets {
            let Bucket(words) = self.buckets[index as usize];
            for &slot in words[..LANES].iter().filter(|&&slot| slot != EMPTY) {
                self.put(set, slot);
            }
        }
        self.free(old);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::scramble;
    use std::collections::BTreeSet;

    #[test]
    fn sets_in_one_pool_agree_with_plain_ones_and_stay_small() {
        let mut pool = Members::default();
        let mut sets = [(); 3].map(|()| BTreeSet::new());
        for step in 0..60_000_u64 {
            let dice = scramble(step);
            let area = dice as usize % 3;
            let plain = &mut sets[area];
            let slot = (dice >> 8) as u32 % 3_000 * 7;
            let grows = (dice >> 40) % 10 < [9, 1][step as usize / 15_000 % 2];
            assert_eq!(pool.contains(area, slot), plain.contains(&slot));
            if !grows {
                assert_eq!(pool.remove(area, slot), plain.remove(&slot));
            } else if plain.insert(slot) {
                pool.insert(area, slot);
            }
            let set = pool.set(area);
            assert!(
                set.buckets <= 1 || set.buckets as usize * size_of::<Bucket>() < 16 * plain.len()
            );
        }
        for (area, plain) in sets.into_iter().enumerate() {
            assert_eq!(BTreeSet::from_iter(pool.iter(area)), plain);
        }
    }
}
