//! AVX2 and AVX-512, chosen at run time. `fearless_simd`'s tokens make them safe to call.

use super::{BLOCK, Flags, Lanes, Operand, SET_BITS};
use bytemuck::must_cast;
use fearless_simd::{
    Avx2, Select, Simd, SimdBase, SimdFloat, SimdInto, SimdMask, f32x8, f32x16, kernel, mask32x8,
    mask32x16,
};
use std::arch::x86_64::{
    __m128, __m256, _MM_HINT_T0, _mm_cvtsi64_si128, _mm_prefetch, _mm256_cvtepu8_epi32,
    _mm256_permutevar8x32_ps, _mm256_set_m128, _mm256_shuffle_ps,
};

/// The methods that read the same at both widths.
macro_rules! common_methods {
    () => {
        #[inline(always)]
        fn splat(self, value: f32) -> Self {
            SimdBase::splat(self.simd, value)
        }

        #[inline(always)]
        fn load(self, values: &[f32]) -> Self {
            SimdBase::from_slice(self.simd, &values[..Self::WIDTH])
        }

        #[inline(always)]
        fn store(self, out: &mut [f32]) {
            self.store_slice(&mut out[..Self::WIDTH]);
        }

        #[inline(always)]
        fn abs(self) -> Self {
            SimdBase::abs(self)
        }

        #[inline(always)]
        fn sqrt(self) -> Self {
            SimdFloat::sqrt(self)
        }

        #[inline(always)]
        fn min(self, other: impl Operand<Self>) -> Self {
            SimdBase::min(self, other.lanes(self))
        }

        #[inline(always)]
        fn max(self, other: impl Operand<Self>) -> Self {
            SimdBase::max(self, other.lanes(self))
        }

        #[inline(always)]
        fn lt(self, other: impl Operand<Self>) -> Self::Flags {
            self.simd_lt(other.lanes(self))
        }

        #[inline(always)]
        fn le(self, other: impl Operand<Self>) -> Self::Flags {
            self.simd_le(other.lanes(self))
        }

        #[inline(always)]
        fn eq(self, other: impl Operand<Self>) -> Self::Flags {
            self.simd_eq(other.lanes(self))
        }

        #[inline(always)]
        fn when(self, flags: Self::Flags, other: impl Operand<Self>) -> Self {
            flags.select(self, other.lanes(self))
        }
    };
}

impl<S: Simd> Flags for mask32x16<S> {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.to_bitmask() as u32
    }
}

// Generic, so that a CPU with only AVX2 can test the sixteen-lane code as well.
impl<S: Simd> Lanes for f32x16<S> {
    const WIDTH: usize = 16;
    type Flags = mask32x16<S>;

    common_methods!();
}

impl Flags for mask32x8<Avx2> {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.to_bitmask() as u32
    }
}

impl Lanes for f32x8<Avx2> {
    const WIDTH: usize = 8;
    type Flags = mask32x8<Avx2>;

    common_methods!();

    #[inline(always)]
    fn unzip(self, pair: impl Fn(usize) -> [f32; 2]) -> [Self; 2] {
        let pairs = [pair(0), pair(1), pair(2), pair(3), pair(4), pair(5), pair(6), pair(7)];
        let [firsts, seconds] = unzip(self.simd, must_cast(pairs));
        [firsts.simd_into(self.simd), seconds.simd_into(self.simd)]
    }

    #[inline(always)]
    fn pack(self, values: &[u32; BLOCK], bits: u8, out: &mut [u32; BLOCK]) {
        *out = must_cast(permute(self.simd, must_cast(*values), SET_BITS[usize::from(bits)]));
    }

    #[inline(always)]
    fn prefetch_line(self, address: *const i8) {
        prefetch(self.simd, address);
    }
}

kernel!(
    #[inline(always)]
    fn unzip(_avx2: Avx2, quarters: [__m128; 4]) -> [__m256; 2] {
        // A shuffle stays within each half, so the halves are dealt out to suit it.
        let low = _mm256_set_m128(quarters[2], quarters[0]);
        let high = _mm256_set_m128(quarters[3], quarters[1]);
        [
            _mm256_shuffle_ps::<0b10_00_10_00>(low, high),
            _mm256_shuffle_ps::<0b11_01_11_01>(low, high),
        ]
    }
);

kernel!(
    #[inline(always)]
    fn permute(_avx2: Avx2, values: __m256, lanes: [u8; 8]) -> __m256 {
        let lanes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(lanes)));
        _mm256_permutevar8x32_ps(values, lanes)
    }
);

kernel!(
    #[inline(always)]
    fn prefetch(_avx2: Avx2, address: *const i8) {
        _mm_prefetch::<_MM_HINT_T0>(address);
    }
);
