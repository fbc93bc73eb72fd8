//! Orders the first few hits of a query by counting instead of sorting.
//!
//! A hit's rank is the number of hits with a smaller key. Counting is more work than sorting, but
//! it is SIMD and branch-free. The scene `keep` needs this.
//!
//! Among many hits, most are dropped first. The minimum of each lane belongs to a different hit, so
//! the k-th smallest of those minima is an upper bound on the k-th smallest key.

use crate::simd::{BLOCK, Flags, Ints, Lanes8};

/// The most hits that are ranked by counting. This many values past the last hit are overwritten.
pub(super) const MAX_COUNTED: usize = 4 * BLOCK;

/// Keys are rounded, so two that differ by no more than this may be in the wrong order.
const KEY_TOLERANCE: u32 = 16;

/// Greater than every key, with room to add [`KEY_TOLERANCE`].
const PADDING: u32 = i32::MAX as u32 - KEY_TOLERANCE;

/// Orders at least the first `wanted` of `len` hits, at the front of `slots`. If keys are too close
/// or hits too many, the error says how many hits at the front still need an exact sort.
#[inline(always)]
pub(super) fn rank<V: Lanes8>(
    lanes: V,
    keys: &mut [u32],
    slots: &mut [u32],
    mut len: usize,
    wanted: usize,
) -> Result<(), usize> {
    keys[len..len + MAX_COUNTED].fill(PADDING);
    if len > MAX_COUNTED || len > 2 * BLOCK && wanted <= BLOCK {
        let bound = match wanted {
            ..=4 => kth_key_bound::<V, 1>(lanes, keys, len, wanted),
            5..=10 => kth_key_bound::<V, 2>(lanes, keys, len, wanted),
            11..=MAX_COUNTED => kth_key_bound::<V, 4>(lanes, keys, len, wanted),
            _ => return Err(len),
        };
        len = keep_up_to(lanes, keys, slots, len, bound + KEY_TOLERANCE);
        keys[len..len + MAX_COUNTED].fill(PADDING);
    }
    let is_exact = match len {
        ..=8 => sort_by_counting::<V, 1>(lanes, keys, slots, len),
        9..=16 => sort_by_counting::<V, 2>(lanes, keys, slots, len),
        17..=MAX_COUNTED => sort_by_counting::<V, 4>(lanes, keys, slots, len),
        _ => false,
    };
    if is_exact { Ok(()) } else { Err(len) }
}

#[inline(always)]
fn load<V: Lanes8>(lanes: V, values: &[u32]) -> V::Ints {
    lanes.ints(*values.first_chunk().expect("padding follows the last hit"))
}

/// For each key in `N` blocks, how many of those keys are smaller by more than `margin`.
#[inline(always)]
fn count_smaller<V: Lanes8, const N: usize>(lanes: V, keys: &[u32], margin: u32) -> [V::Ints; N] {
    let keys = &keys[..N * BLOCK];
    let mut lowered = [lanes.int(0); N];
    let mut counts = [lanes.int(0); N];
    for (block, lowered) in lowered.iter_mut().enumerate() {
        *lowered = load(lanes, &keys[block * BLOCK..]) - lanes.int(margin);
    }
    // `black_box` keeps the compiler from shuffling each key out of a register, which is slow.
    for &other in std::hint::black_box(keys) {
        for (rank, &lowered) in counts.iter_mut().zip(&lowered) {
            *rank = rank.count(lanes.int(other).lt(lowered));
        }
    }
    counts
}

/// An upper bound on the `wanted`-th smallest key.
#[inline(always)]
fn kth_key_bound<V: Lanes8, const N: usize>(
    lanes: V,
    keys: &[u32],
    len: usize,
    wanted: usize,
) -> u32 {
    let mut least = [lanes.int(PADDING); N];
    for keys in keys[..len.next_multiple_of(N * BLOCK)].chunks_exact(N * BLOCK) {
        for (block, least) in least.iter_mut().enumerate() {
            *least = least.min(load(lanes, &keys[block * BLOCK..]));
        }
    }
    let mut values = [[0; BLOCK]; N];
    for (values, least) in values.iter_mut().zip(least) {
        *values = least.to_array();
    }
    // The maximum of the `wanted` smallest, computed as the minimum of their negations.
    let mut negated = lanes.int(0);
    for (rank, least) in
        count_smaller::<V, N>(lanes, values.as_flattened(), 0).into_iter().zip(least)
    {
        let is_wanted = rank.lt(lanes.int(wanted as u32));
        negated = negated.min((lanes.int(0) - least).when(is_wanted, negated));
    }
    negated.to_array().into_iter().fold(0, |most, value| (value as i32).min(most)).unsigned_abs()
}

#[inline(always)]
fn keep_up_to<V: Lanes8>(
    lanes: V,
    keys: &mut [u32],
    slots: &mut [u32],
    len: usize,
    limit: u32,
) -> usize {
    let beyond = lanes.int((limit + 1).min(PADDING));
    let mut kept = 0;
    for at in (0..len.div_ceil(BLOCK)).map(|block| block * BLOCK) {
        let block_keys = load(lanes, &keys[at..]);
        let block_slots = load(lanes, &slots[at..]);
        let bits = block_keys.lt(beyond).bits() as u8;
        keys[kept..kept + BLOCK].copy_from_slice(&block_keys.pack(bits));
        slots[kept..kept + BLOCK].copy_from_slice(&block_slots.pack(bits));
        kept += bits.count_ones() as usize;
    }
    kept
}

/// Orders up to `N` blocks of hits. Returns `false` if two keys are too close to tell apart.
#[inline(always)]
fn sort_by_counting<V: Lanes8, const N: usize>(
    lanes: V,
    keys: &[u32],
    slots: &mut [u32],
    len: usize,
) -> bool {
    let mut ranks = [[0; BLOCK]; N];
    let mut sum = lanes.int(0);
    let mut unsorted = [[0; BLOCK]; N];
    for (ranks, rank) in ranks.iter_mut().zip(count_smaller::<V, N>(lanes, keys, KEY_TOLERANCE)) {
        *ranks = rank.to_array();
        sum = sum + rank;
    }
    // If no keys are too close, each pair of hits adds 1 to the sum. Padding ranks after every hit.
    let pairs = len * len.saturating_sub(1) / 2 + (N * BLOCK - len) * len;
    if sum.to_array().into_iter().sum::<u32>() as usize != pairs {
        return false;
    }
    let slots: &mut [u32; MAX_COUNTED] =
        slots.first_chunk_mut().expect("padding follows the last hit");
    unsorted.as_flattened_mut().copy_from_slice(&slots[..N * BLOCK]);
    let (ranks, unsorted) = std::hint::black_box((&ranks, &unsorted));
    for (&rank, &slot) in ranks.as_flattened().iter().zip(unsorted.as_flattened()) {
        slots[rank as usize % MAX_COUNTED] = slot;
    }
    true
}
