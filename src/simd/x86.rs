//! AVX2 and AVX-512, chosen at run time. `fearless_simd`'s tokens make them safe to call.

use super::{BLOCK, Flags, Ints, Lanes, Lanes8, Operand, SET_BITS};
use bytemuck::must_cast;
use fearless_simd::{
    Avx2, Avx512, Bytes, Select, Simd, SimdBase, SimdFloat, SimdInto, SimdMask, f32x8, f32x16,
    i32x8, kernel, mask32x8, mask32x16,
};
use std::arch::x86_64::{
    __m128, __m256, __m256i, _MM_HINT_T0, _mm_cvtsi64_si128, _mm_prefetch, _mm256_castpd_ps,
    _mm256_cvtepu8_epi32, _mm256_mask_compress_epi32, _mm256_permutevar8x32_epi32,
    _mm256_setr_m128, _mm256_setr_pd, _mm256_shuffle_ps,
};

#[inline(always)]
pub(crate) fn with_eight<S: Simd, T>(cpu: S, work: impl FnOnce(f32x8<S>) -> T) -> T {
    cpu.vectorize(
        #[inline(always)]
        || work(SimdBase::splat(cpu, 0.0)),
    )
}

/// For linear scans of whole columns. The index yields short runs, which would leave most of
/// sixteen lanes empty.
#[inline(always)]
pub(crate) fn with_sixteen<S: Simd, T>(cpu: S, work: impl FnOnce(f32x16<S>) -> T) -> T {
    cpu.vectorize(
        #[inline(always)]
        || work(SimdBase::splat(cpu, 0.0)),
    )
}

/// The methods whose source is the same for eight and sixteen lanes.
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

impl<S: Simd> Flags for mask32x8<S> {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.to_bitmask() as u32
    }
}

impl<S: Simd> Lanes for f32x8<S> {
    const WIDTH: usize = 8;
    type Flags = mask32x8<S>;

    common_methods!();
}

impl<S: Level> Lanes8 for f32x8<S> {
    type Ints = i32x8<S>;

    #[inline(always)]
    fn ints(self, values: [u32; BLOCK]) -> i32x8<S> {
        must_cast::<_, [i32; BLOCK]>(values).simd_into(self.simd)
    }

    #[inline(always)]
    fn int(self, value: u32) -> i32x8<S> {
        SimdBase::splat(self.simd, value as i32)
    }

    #[inline(always)]
    fn to_ints(self) -> i32x8<S> {
        self.bitcast()
    }

    #[inline(always)]
    fn unzip(self, pairs: [[f32; 2]; BLOCK]) -> [Self; 2] {
        let [x, y] = self.simd.unzip(must_cast(pairs));
        [x.simd_into(self.simd), y.simd_into(self.simd)]
    }

    #[inline(always)]
    fn transpose(self, rows: [[f32; 4]; BLOCK]) -> [Self; 4] {
        let [a, b, c, d] = self.simd.transpose(must_cast(rows));
        let simd = self.simd;
        [a.simd_into(simd), b.simd_into(simd), c.simd_into(simd), d.simd_into(simd)]
    }

    #[inline(always)]
    fn prefetch_line(self, address: *const i8) {
        self.simd.prefetch(address);
    }
}

impl<S: Level> Ints for i32x8<S> {
    type Flags = mask32x8<S>;

    #[inline(always)]
    fn to_array(self) -> [u32; BLOCK] {
        must_cast::<[i32; BLOCK], _>(SimdBase::to_array(self))
    }

    #[inline(always)]
    fn eq(self, other: Self) -> mask32x8<S> {
        self.simd_eq(other)
    }

    #[inline(always)]
    fn lt(self, other: Self) -> mask32x8<S> {
        self.simd_lt(other)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        SimdBase::min(self, other)
    }

    #[inline(always)]
    fn when(self, flags: mask32x8<S>, other: Self) -> Self {
        flags.select(self, other)
    }

    #[inline(always)]
    fn count(self, flags: mask32x8<S>) -> Self {
        self - flags.to_vector()
    }

    #[inline(always)]
    fn pack(self, bits: u8) -> [u32; BLOCK] {
        must_cast(self.simd.pack(self.into(), bits))
    }
}

/// The operations for which AVX2 and AVX-512 need raw intrinsics.
pub(crate) trait Level: Simd {
    fn pack(self, values: __m256i, bits: u8) -> __m256i;
    /// Each `f64` holds the bits of a pair, so that it is loaded in one piece.
    fn unzip(self, pairs: [f64; BLOCK]) -> [__m256; 2];
    fn transpose(self, rows: [__m128; BLOCK]) -> [__m256; 4];
    fn prefetch(self, address: *const i8);
}

/// Shuffles that take, in each half of two vectors, the even and the odd lanes.
const EVEN: i32 = 0b10_00_10_00;
const ODD: i32 = 0b11_01_11_01;

macro_rules! level {
    ($cpu:ident, |$values:ident, $bits:ident| $pack:expr) => {
        impl Level for $cpu {
            #[inline(always)]
            fn pack(self, values: __m256i, bits: u8) -> __m256i {
                kernel!(
                    #[inline(always)]
                    fn pack(_cpu: $cpu, $values: __m256i, $bits: u8) -> __m256i {
                        $pack
                    }
                );
                pack(self, values, bits)
            }

            #[inline(always)]
            fn unzip(self, pairs: [f64; BLOCK]) -> [__m256; 2] {
                kernel!(
                    #[inline(always)]
                    fn unzip(_cpu: $cpu, pairs: [f64; BLOCK]) -> [__m256; 2] {
                        let [a, b, c, d, e, f, g, h] = pairs;
                        let one = _mm256_castpd_ps(_mm256_setr_pd(a, b, e, f));
                        let two = _mm256_castpd_ps(_mm256_setr_pd(c, d, g, h));
                        [_mm256_shuffle_ps::<EVEN>(one, two), _mm256_shuffle_ps::<ODD>(one, two)]
                    }
                );
                unzip(self, pairs)
            }

            #[inline(always)]
            fn transpose(self, rows: [__m128; BLOCK]) -> [__m256; 4] {
                kernel!(
                    #[inline(always)]
                    fn transpose(_cpu: $cpu, rows: [__m128; BLOCK]) -> [__m256; 4] {
                        let [a, b, c, d, e, f, g, h] = rows;
                        let (ae, bf) = (_mm256_setr_m128(a, e), _mm256_setr_m128(b, f));
                        let (cg, dh) = (_mm256_setr_m128(c, g), _mm256_setr_m128(d, h));
                        let even =
                            [_mm256_shuffle_ps::<EVEN>(ae, bf), _mm256_shuffle_ps::<EVEN>(cg, dh)];
                        let odd =
                            [_mm256_shuffle_ps::<ODD>(ae, bf), _mm256_shuffle_ps::<ODD>(cg, dh)];
                        [
                            _mm256_shuffle_ps::<EVEN>(even[0], even[1]),
                            _mm256_shuffle_ps::<EVEN>(odd[0], odd[1]),
                            _mm256_shuffle_ps::<ODD>(even[0], even[1]),
                            _mm256_shuffle_ps::<ODD>(odd[0], odd[1]),
                        ]
                    }
                );
                transpose(self, rows)
            }

            #[inline(always)]
            fn prefetch(self, address: *const i8) {
                kernel!(
                    #[inline(always)]
                    fn prefetch(_cpu: $cpu, address: *const i8) {
                        _mm_prefetch::<_MM_HINT_T0>(address);
                    }
                );
                prefetch(self, address);
            }
        }
    };
}

level!(Avx2, |values, bits| {
    let lanes = _mm_cvtsi64_si128(i64::from_le_bytes(SET_BITS[usize::from(bits)]));
    _mm256_permutevar8x32_epi32(values, _mm256_cvtepu8_epi32(lanes))
});
// Uses the merging form, since on Zen 4 the zeroing form has a false dependency on its destination.
level!(Avx512, |values, bits| _mm256_mask_compress_epi32(values, bits, values));
