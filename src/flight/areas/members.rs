//! The slots of the bodies inside each area, as hash sets in one pool.
//!
//! A bucket is a cache line that is searched all at once. All areas share the pool, so a steady tick
//! allocates nothing however they come and go.

use crate::simd::{equal_lanes, set_bits};

const LANES: usize = 15;
const EMPTY: u32 = u32::MAX;
/// Members a bucket at which a set is doubled, and at which it is halved.
const LOAD: [u32; 2] = [12, 4];

/// Its last word counts the members that found it full, and went on to the next.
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
        let quads = self.0.as_chunks::<4>().0.iter();
        quads.rfold(0, |bits, &quad| bits << 4 | u32::from(equal_lanes(quad, [value; 4])))
            & !(1 << LANES)
    }
}

/// One area's set.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Members {
    first: u32,
    /// A power of two, or 0.
    buckets: u32,
    len: u32,
}

impl Members {
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// The bucket so many after a slot's own.
    #[inline(always)]
    fn bucket(&self, slot: u32, probes: u32) -> usize {
        (self.first + ((slot.wrapping_mul(0x9E37_79B9) >> 10) + probes & (self.buckets - 1)))
            as usize
    }
}

#[derive(Clone, Default)]
pub(crate) struct MemberPool {
    buckets: Vec<Bucket>,
    /// By the logarithm of their length: the first of the runs that were given back, plus one. Each
    /// names the next in its first word.
    vacant: [u32; 24],
}

impl MemberPool {
    /// How many buckets after its own a member is, and in which lane.
    #[inline(always)]
    fn find(&self, set: &Members, slot: u32) -> Option<(u32, usize)> {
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

    #[inline]
    pub fn contains(&self, set: &Members, slot: u32) -> bool {
        self.find(set, slot).is_some()
    }

    #[inline(always)]
    pub fn prefetch<V: crate::simd::Eight>(&self, lanes: V, set: &Members, slot: u32) {
        if set.buckets > 0 {
            lanes.prefetch(&self.buckets, set.bucket(slot, 0));
        }
    }

    /// Makes room for so many more.
    #[inline]
    pub fn reserve(&mut self, set: &mut Members, more: usize) {
        let len = set.len + more as u32;
        if len > LOAD[0] * set.buckets {
            self.resize(set, len.div_ceil(LOAD[0]).next_power_of_two());
        }
    }

    /// The slot must not be a member yet.
    #[inline]
    pub fn insert(&mut self, set: &mut Members, slot: u32) {
        self.reserve(set, 1);
        self.put(set, slot);
    }

    #[inline(always)]
    fn put(&mut self, set: &mut Members, slot: u32) {
        set.len += 1;
        for probes in 0.. {
            let bucket = &mut self.buckets[set.bucket(slot, probes)];
            match bucket.lanes_with(EMPTY) {
                0 => bucket.0[LANES] += 1,
                lanes => return bucket.0[lanes.trailing_zeros() as usize % 16] = slot,
            }
        }
    }

    /// Says whether it was a member.
    #[inline]
    pub fn remove(&mut self, set: &mut Members, slot: u32) -> bool {
        let Some((probes, lane)) = self.find(set, slot) else { return false };
        (0..probes).for_each(|passed| self.buckets[set.bucket(slot, passed)].0[LANES] -= 1);
        self.buckets[set.bucket(slot, probes)].0[lane % 16] = EMPTY;
        set.len -= 1;
        if (set.len <= LOAD[1] * set.buckets) & (set.buckets > 1) {
            self.resize(set, set.buckets / 2);
        }
        true
    }

    #[inline]
    pub fn iter(&self, set: &Members) -> impl Iterator<Item = u32> {
        self.buckets[set.first as usize..][..set.buckets as usize].iter().flat_map(|bucket| {
            set_bits(!bucket.lanes_with(EMPTY) & ((1 << LANES) - 1)).map(|lane| bucket.0[lane % 16])
        })
    }

    pub fn clear(&mut self, set: &mut Members) {
        let Members { first, buckets, .. } = std::mem::take(set);
        if let Some(size) = buckets.checked_ilog2() {
            self.buckets[first as usize].0[0] =
                std::mem::replace(&mut self.vacant[size as usize], first + 1);
        }
    }

    #[inline(never)]
    fn resize(&mut self, set: &mut Members, buckets: u32) {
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
        let mut old = std::mem::replace(set, Members { first, buckets, len: 0 });
        for place in old.first..old.first + old.buckets {
            let Bucket(words) = self.buckets[place as usize];
            words[..LANES]
                .iter()
                .filter(|&&slot| slot != EMPTY)
                .for_each(|&slot| self.put(set, slot));
        }
        self.clear(&mut old);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::scramble;
    use std::collections::BTreeSet;

    #[test]
    fn sets_in_one_pool_agree_with_plain_ones_and_stay_small() {
        let mut pool = MemberPool::default();
        let mut sets = [(); 3].map(|()| (Members::default(), BTreeSet::new()));
        for step in 0..60_000_u64 {
            let dice = scramble(step);
            let (set, plain) = &mut sets[dice as usize % 3];
            let (slot, grows) = (
                (dice >> 8) as u32 % 3_000 * 7,
                (dice >> 40) % 10 < [9, 1][step as usize / 15_000 % 2],
            );
            assert_eq!(pool.contains(set, slot), plain.contains(&slot));
            if !grows {
                assert_eq!(pool.remove(set, slot), plain.remove(&slot));
            } else if plain.insert(slot) {
                pool.insert(set, slot);
            }
            assert!(
                set.buckets <= 1 || set.buckets as usize * size_of::<Bucket>() < 16 * set.len()
            );
        }
        for (set, plain) in sets {
            assert_eq!(BTreeSet::from_iter(pool.iter(&set)), plain);
        }
    }
}
