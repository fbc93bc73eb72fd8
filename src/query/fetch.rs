//! Moving blocks of bodies into the lanes, and their slots out again.

use crate::crowd::index::Entry;
use crate::lanes::{BLOCK, Lanes, vectors};

/// The centres and radii of a block's entries from lane `at` on.
#[inline(always)]
pub(super) fn fetch<V: Lanes>(
    lanes: V,
    positions: &[[f32; 2]],
    entries: &[Entry; BLOCK],
    at: usize,
) -> ([V; 2], V) {
    // Hidden from the compiler, which would otherwise pick the slots out of vectors, slowly.
    let slots = std::hint::black_box(entries);
    let centres = lanes.unzip(
        #[inline(always)]
        |lane| positions[slots[at + lane].slot as usize],
    );
    (centres, unzip_entries(lanes, &entries[at..])[1])
}

/// The slots, as the bits of floats, and the radii of a vector's worth of entries.
#[inline(always)]
pub(super) fn unzip_entries<V: Lanes>(lanes: V, entries: &[Entry]) -> [V; 2] {
    lanes.unzip(
        #[inline(always)]
        |lane| bytemuck::must_cast(entries[lane]),
    )
}

#[inline(always)]
pub(super) fn slots_of<V: Lanes>(lanes: V, block: &[Entry]) -> [u32; BLOCK] {
    let mut slots = [0.0_f32; BLOCK];
    for at in vectors::<V>(BLOCK) {
        unzip_entries(lanes, &block[at..])[0].store(&mut slots[at..]);
    }
    bytemuck::must_cast(slots)
}

/// The positions in `column` of a vector's worth of slots.
#[inline(always)]
pub(super) fn gather<V: Lanes>(lanes: V, column: &[[f32; 2]], slots: &[u32]) -> [V; 2] {
    lanes.unzip(
        #[inline(always)]
        |lane| column[slots[lane] as usize],
    )
}

/// The values in `column` of a block of slots. Unlike `map`, this is always inlined.
#[inline(always)]
pub(super) fn pick(column: &[f32], slots: &[u32; BLOCK]) -> [f32; BLOCK] {
    let mut values = [0.0; BLOCK];
    for (value, &slot) in values.iter_mut().zip(slots) {
        *value = column[slot as usize];
    }
    values
}

/// Appends the candidates whose bits are set to the first `len` of `slots`, without a branch, and
/// returns the new length. There must be room for a whole block.
#[inline(always)]
pub(super) fn keep_slots<V: Lanes>(
    lanes: V,
    candidates: &[u32; BLOCK],
    bits: u8,
    slots: &mut [u32],
    len: u32,
) -> u32 {
    let room = &mut slots[len as usize..len as usize + BLOCK];
    lanes.pack(candidates, bits, room.try_into().expect("the range is one block"));
    len + bits.count_ones()
}
