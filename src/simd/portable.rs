//! Eight lanes on any CPU, with the instructions that the build targets: SSE2 or NEON by default.

use super::{BLOCK, Flags, Ints, Lanes, Lanes8, Operand};
use bytemuck::must_cast;
use wide::{f32x8, i32x8};

/// Four lanes, one for each side of an AABB.
pub(crate) type Quad = wide::f32x4;

/// SSE's `min` and `max` treat NaN as [`Lanes`] requires. NEON's do not.
const NATIVE_MIN_MAX: bool = cfg!(target_feature = "sse");

impl Flags for f32x8 {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.to_bitmask()
    }
}

impl Lanes for f32x8 {
    const WIDTH: usize = 8;
    type Flags = Self;

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        Self::splat(value)
    }

    #[inline(always)]
    fn load(self, values: &[f32]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::must_cast_slice(&values[..8]))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self::abs(self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self::sqrt(self)
    }

    #[inline(always)]
    fn min(self, other: impl Operand<Self>) -> Self {
        let other = other.lanes(self);
        if NATIVE_MIN_MAX { self.fast_min(other) } else { self.simd_lt(other).select(self, other) }
    }

    #[inline(always)]
    fn max(self, other: impl Operand<Self>) -> Self {
        let other = other.lanes(self);
        if NATIVE_MIN_MAX { self.fast_max(other) } else { self.simd_gt(other).select(self, other) }
    }

    #[inline(always)]
    fn lt(self, other: impl Operand<Self>) -> Self {
        self.simd_lt(other.lanes(self))
    }

    #[inline(always)]
    fn le(self, other: impl Operand<Self>) -> Self {
        self.simd_le(other.lanes(self))
    }

    #[inline(always)]
    fn eq(self, other: impl Operand<Self>) -> Self {
        self.simd_eq(other.lanes(self))
    }

    #[inline(always)]
    fn when(self, flags: Self, other: impl Operand<Self>) -> Self {
        flags.select(self, other.lanes(self))
    }
}

impl Lanes8 for f32x8 {
    type Ints = i32x8;

    #[inline(always)]
    fn ints(self, values: [u32; BLOCK]) -> i32x8 {
        must_cast(values)
    }

    #[inline(always)]
    fn to_ints(self) -> i32x8 {
        must_cast(self)
    }
}

impl Ints for i32x8 {
    type Flags = f32x8;

    #[inline(always)]
    fn to_array(self) -> [u32; BLOCK] {
        must_cast(self)
    }

    #[inline(always)]
    fn eq(self, other: Self) -> f32x8 {
        must_cast(self.simd_eq(other))
    }

    #[inline(always)]
    fn lt(self, other: Self) -> f32x8 {
        must_cast(self.simd_lt(other))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::min(self, other)
    }

    #[inline(always)]
    fn when(self, flags: f32x8, other: Self) -> Self {
        flags.to_ints().select(self, other)
    }

    #[inline(always)]
    fn count(self, flags: f32x8) -> Self {
        self - flags.to_ints()
    }
}

/// A bit mask of the `numbers` that equal `value`.
#[inline(always)]
pub(crate) fn lanes_equal_to(numbers: &[u32; 16], value: u32) -> u16 {
    let eights: [wide::i32x8; 2] = bytemuck::must_cast(*numbers);
    let flags = eights.map(|eight| {
        wide::i16x8::from_i32x8_saturate(eight.simd_eq(wide::i32x8::splat(value as i32)))
    });
    wide::i8x16::from_i16x16_saturate(bytemuck::must_cast(flags)).to_bitmask() as u16
}
