//! Applies a test of eight slots to a query's hits, or to a single body.

use super::Search;
use crate::list::List;
use crate::simd::{BLOCK, Ints, Lanes8, first_lanes, per_lane, set_bits};

/// Some bodies, of which a test drops those that fail.
pub(super) trait Sieve {
    /// `passes` gets eight valid slots, and a bit for each lane that needs a correct result. It
    /// returns a bit for each body that passes.
    fn keep<V: Lanes8>(&mut self, lanes: V, passes: impl Fn([u32; BLOCK], u8) -> u8);
}

/// One body, until it fails.
impl Sieve for Option<u32> {
    #[inline(always)]
    fn keep<V: Lanes8>(&mut self, _: V, passes: impl Fn([u32; BLOCK], u8) -> u8) {
        *self = self.filter(|&slot| passes([slot; _], 1) & 1 != 0);
    }
}

/// The hits in `found[start..]`, and their keys.
pub(super) struct Hits<'a> {
    found: &'a mut List,
    keys: &'a mut List,
    start: usize,
}

impl<'a> Hits<'a> {
    #[inline(always)]
    pub fn new(Search { found, keys, .. }: &'a mut Search, start: usize) -> Self {
        Self { found, keys, start }
    }

    /// Like [`keep`](Sieve::keep), but `test` also gets the keys, and returns new ones.
    #[inline(always)]
    pub fn keep_and_rekey<V: Lanes8>(
        &mut self,
        lanes: V,
        test: impl Fn([u32; BLOCK], u8, V::Ints) -> (u8, V::Ints),
    ) {
        let len = self.found.len() - self.start;
        let room = len.next_multiple_of(BLOCK);
        let slots = self.found.room(self.start, room);
        let keys = self.keys.room(self.start, room);
        let mut kept = 0;
        for at in (0..len.div_ceil(BLOCK)).map(|block| block * BLOCK) {
            let wanted = first_lanes(len - at);
            let block = padded_block(lanes, &slots[at..], len - at);
            let block_keys = lanes.ints(per_lane(|lane| keys[at..at + BLOCK][lane]));
            let (bits, block_keys) = test(block.to_array(), wanted, block_keys);
            let bits = bits & wanted;
            slots[kept..kept + BLOCK].copy_from_slice(&block.pack(bits));
            keys[kept..kept + BLOCK].copy_from_slice(&block_keys.pack(bits));
            kept += bits.count_ones() as usize;
        }
        self.found.set_len(self.start + kept);
    }
}

impl Sieve for Hits<'_> {
    #[inline(always)]
    fn keep<V: Lanes8>(&mut self, lanes: V, passes: impl Fn([u32; BLOCK], u8) -> u8) {
        self.keep_and_rekey(
            lanes,
            #[inline(always)]
            |slots, wanted, keys| (passes(slots, wanted), keys),
        );
    }
}

/// The first eight of `slots`. Lanes from `len` on hold garbage, so they repeat the first slot.
#[inline(always)]
pub(super) fn padded_block<V: Lanes8>(lanes: V, slots: &[u32], len: usize) -> V::Ints {
    let is_used = lanes.ints(per_lane(|lane| lane as u32)).lt(lanes.int(len as u32));
    lanes.ints(per_lane(|lane| slots[..BLOCK][lane])).when(is_used, lanes.int(slots[0]))
}

/// For a test that has no SIMD form: a bit for each of the `wanted` lanes that passes.
#[inline(always)]
pub(super) fn one_by_one(slots: [u32; BLOCK], wanted: u8, passes: &dyn Fn(u32) -> bool) -> u8 {
    set_bits(wanted).fold(0, |bits, lane| bits | u8::from(passes(slots[lane % BLOCK])) << lane)
}
