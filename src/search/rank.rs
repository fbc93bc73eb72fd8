//! The first few of a cast's hits, in order, without a sort.
//!
//! A hit's place is the number of hits whose keys are less. Counting that is more work than
//! sorting, but it is done in the lanes and has no branch to guess. Among many hits, most are
//! dropped first: the least key of each lane belongs to another hit, so the k-th of those bounds the
//! k-th of all.

use crate::simd::{BLOCK, Flags, Ints, Lanes8};

/// The most hits that are counted. So many values past the last hit are overwritten.
pub(super) const FEW: usize = 4 * BLOCK;

/// Keys are rounded, so two that differ by no more than this say nothing of the true order.
const DOUBT: u32 = 16;

/// Above every key, with room to add [`DOUBT`].
const PADDING: u32 = i32::MAX as u32 - DOUBT;

/// Puts at least the first `wanted` of `len` hits in order, at the front of `slots`. If their keys
/// leave a doubt, or they are too many, the error says how many at the front are still in question.
#[inline(always)]
pub(super) fn rank<V: Lanes8>(
    lanes: V,
    keys: &mut [u32],
    slots: &mut [u32],
    mut len: usize,
    wanted: usize,
) -> Result<(), usize> {
    keys[len..len + FEW].fill(PADDING);
    if len > FEW || len > 2 * BLOCK && wanted <= BLOCK {
        let bound = match wanted {
            ..=4 => bound::<V, 1>(lanes, keys, len, wanted),
            5..=10 => bound::<V, 2>(lanes, keys, len, wanted),
            11..=FEW => bound::<V, 4>(lanes, keys, len, wanted),
            _ => return Err(len),
        };
        len = keep_up_to(lanes, keys, slots, len, bound + DOUBT);
        keys[len..len + FEW].fill(PADDING);
    }
    let is_sure = match len {
        ..=8 => arrange::<V, 1>(lanes, keys, slots, len),
        9..=16 => arrange::<V, 2>(lanes, keys, slots, len),
        17..=FEW => arrange::<V, 4>(lanes, keys, slots, len),
        _ => false,
    };
    if is_sure { Ok(()) } else { Err(len) }
}

#[inline(always)]
fn load<V: Lanes8>(lanes: V, values: &[u32]) -> V::Ints {
    lanes.ints(*values.first_chunk().expect("padding follows the last hit"))
}

/// For each of `N` blocks of keys, how many of them all are less by more than `margin`.
#[inline(always)]
fn places<V: Lanes8, const N: usize>(lanes: V, keys: &[u32], margin: u32) -> [V::Ints; N] {
    let keys = &keys[..N * BLOCK];
    let (mut own, mut places) = ([lanes.int(0); N], [lanes.int(0); N]);
    for (block, own) in own.iter_mut().enumerate() {
        *own = load(lanes, &keys[block * BLOCK..]) - lanes.int(margin);
    }
    // Hidden from the compiler, which would otherwise shuffle each key out of a register, slowly.
    for &other in std::hint::black_box(keys) {
        for (place, &own) in places.iter_mut().zip(&own) {
            *place = place.count(lanes.int(other).lt(own));
        }
    }
    places
}

/// A key that at least `wanted` hits do not exceed.
#[inline(always)]
fn bound<V: Lanes8, const N: usize>(lanes: V, keys: &[u32], len: usize, wanted: usize) -> u32 {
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
    // The greatest of the first `wanted`, as the least of their negatives.
    let mut negated = lanes.int(0);
    for (place, least) in places::<V, N>(lanes, values.as_flattened(), 0).into_iter().zip(least) {
        let is_wanted = place.lt(lanes.int(wanted as u32));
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
    let (beyond, mut kept) = (lanes.int((limit + 1).min(PADDING)), 0);
    for at in (0..len.div_ceil(BLOCK)).map(|block| block * BLOCK) {
        let (block_keys, block_slots) = (load(lanes, &keys[at..]), load(lanes, &slots[at..]));
        let bits = block_keys.lt(beyond).bits() as u8;
        keys[kept..kept + BLOCK].copy_from_slice(&block_keys.pack(bits));
        slots[kept..kept + BLOCK].copy_from_slice(&block_slots.pack(bits));
        kept += bits.count_ones() as usize;
    }
    kept
}

/// Puts up to `N` blocks of hits in order, unless two keys are too close to tell.
#[inline(always)]
fn arrange<V: Lanes8, const N: usize>(
    lanes: V,
    keys: &[u32],
    slots: &mut [u32],
    len: usize,
) -> bool {
    let (mut all, mut sum, mut old) = ([[0; BLOCK]; N], lanes.int(0), [[0; BLOCK]; N]);
    for (all, place) in all.iter_mut().zip(places::<V, N>(lanes, keys, DOUBT)) {
        (*all, sum) = (place.to_array(), sum + place);
    }
    // Each pair of hits counts once, if it is sure. The padding comes after them all.
    let pairs = len * len.saturating_sub(1) / 2 + (N * BLOCK - len) * len;
    if sum.to_array().into_iter().sum::<u32>() as usize != pairs {
        return false;
    }
    let slots: &mut [u32; FEW] = slots.first_chunk_mut().expect("padding follows the last hit");
    old.as_flattened_mut().copy_from_slice(&slots[..N * BLOCK]);
    let (all, old) = std::hint::black_box((&all, &old));
    for (&place, &slot) in all.as_flattened().iter().zip(old.as_flattened()) {
        slots[place as usize % FEW] = slot;
    }
    true
}
