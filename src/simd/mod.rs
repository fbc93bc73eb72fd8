//! The few SIMD operations that the kernels need. Only this module knows the CPU.
//!
//! Every operation is exactly rounded and none is fused, so every vector width gives the same bits.

mod backend;
mod portable;
mod scalar;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
pub(crate) mod x86;

pub use backend::Backend;
pub(crate) use backend::{Cpu, out_of_line, with_lanes};
pub(crate) use portable::{Quad, lanes_equal_to};
pub(crate) use scalar::Scalar;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Sub};

/// In bytes.
const CACHE_LINE: usize = 64;

/// Bodies per block of the spatial index, and lanes per vector that tests such a block.
pub(crate) const BLOCK: usize = 8;

/// A SIMD vector of `f32`. Holding a value also proves that the CPU has the instructions, which is
/// why the constructors take `self`.
pub(crate) trait Lanes:
    Copy
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    const WIDTH: usize;
    type Flags: Flags;

    fn splat(self, value: f32) -> Self;
    /// The first `WIDTH` of `values`.
    fn load(self, values: &[f32]) -> Self;

    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    /// `self` if it is less, else `other`: so `other` if either is NaN, on every CPU.
    fn min(self, other: impl Operand<Self>) -> Self;
    /// `self` if it is greater, else `other`.
    fn max(self, other: impl Operand<Self>) -> Self;
    fn lt(self, other: impl Operand<Self>) -> Self::Flags;
    fn le(self, other: impl Operand<Self>) -> Self::Flags;
    fn eq(self, other: impl Operand<Self>) -> Self::Flags;
    /// Per-lane select: `self` where `flags` is set, else `other`.
    fn when(self, flags: Self::Flags, other: impl Operand<Self>) -> Self;

    #[inline(always)]
    fn gt(self, other: impl Operand<Self>) -> Self::Flags {
        other.lanes(self).lt(self)
    }

    #[inline(always)]
    fn ge(self, other: impl Operand<Self>) -> Self::Flags {
        other.lanes(self).le(self)
    }

    #[inline(always)]
    fn square(self) -> Self {
        self * self
    }
}

/// A vector of [`BLOCK`] lanes, with the integer operations and prefetches that a search needs.
pub(crate) trait Lanes8: Lanes {
    type Ints: Ints<Flags = Self::Flags>;

    fn ints(self, values: [u32; BLOCK]) -> Self::Ints;
    /// Reinterprets each lane's bits as an integer.
    fn to_ints(self) -> Self::Ints;

    #[inline(always)]
    fn int(self, value: u32) -> Self::Ints {
        self.ints([value; BLOCK])
    }

    #[inline(always)]
    fn to_array(self) -> [f32; BLOCK] {
        bytemuck::must_cast(self.to_ints().to_array())
    }

    /// Turns a pair for each lane into two vectors.
    #[inline(always)]
    fn unzip(self, pairs: [[f32; 2]; BLOCK]) -> [Self; 2] {
        [self.load(&per_lane(|lane| pairs[lane][0])), self.load(&per_lane(|lane| pairs[lane][1]))]
    }

    /// Turns four values for each lane into four vectors.
    #[inline(always)]
    fn transpose(self, rows: [[f32; 4]; BLOCK]) -> [Self; 4] {
        let [a, b] = self.unzip(per_lane(|lane| [rows[lane][0], rows[lane][1]]));
        let [c, d] = self.unzip(per_lane(|lane| [rows[lane][2], rows[lane][3]]));
        [a, b, c, d]
    }

    /// Gathers `points[indices]` into a vector of x and a vector of y.
    #[inline(always)]
    fn fetch(self, points: &[[f32; 2]], indices: Self::Ints) -> [Self; 2] {
        let indices = indices.to_array();
        self.unzip(per_lane(|lane| points[indices[lane] as usize]))
    }

    /// Gathers `column[indices]`, with 0 past its end.
    #[inline(always)]
    fn fetch_or_zero(self, column: &[f32], indices: [u32; BLOCK]) -> Self {
        self.load(&per_lane(|lane| *column.get(indices[lane] as usize).unwrap_or(&0.0)))
    }

    /// Prefetches the cache line at `address`, which need not be valid.
    #[inline(always)]
    fn prefetch_line(self, _address: *const i8) {}

    /// Prefetches all of `values[index]`. The index may be out of bounds.
    #[inline(always)]
    fn prefetch<T>(self, values: &[T], index: usize) {
        self.prefetch_bytes(values, index, size_of::<T>());
    }

    /// Prefetches the first `bytes` of `values[index]`.
    #[inline(always)]
    fn prefetch_bytes<T>(self, values: &[T], index: usize, bytes: usize) {
        let start = values.as_ptr().wrapping_add(index).cast::<i8>();
        for line in 0..bytes.div_ceil(CACHE_LINE) {
            self.prefetch_line(start.wrapping_add(CACHE_LINE * line));
        }
    }
}

/// A vector of [`BLOCK`] integers. Arithmetic wraps, and comparisons are signed, since SSE2 has no
/// others.
pub(crate) trait Ints:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
{
    type Flags: Flags;

    fn to_array(self) -> [u32; BLOCK];
    fn eq(self, other: Self) -> Self::Flags;
    fn lt(self, other: Self) -> Self::Flags;
    fn min(self, other: Self) -> Self;
    /// Per-lane select: `self` where `flags` is set, else `other`.
    fn when(self, flags: Self::Flags, other: Self) -> Self;
    /// Adds 1 to the lanes where `flags` is set.
    fn count(self, flags: Self::Flags) -> Self;

    #[inline(always)]
    fn ne(self, other: Self) -> Self::Flags {
        !self.eq(other)
    }

    /// Compresses the lanes selected by `bits` to the front. The remaining lanes are garbage.
    #[inline(always)]
    fn pack(self, bits: u8) -> [u32; BLOCK] {
        let values = self.to_array();
        per_lane(|lane| values[usize::from(SET_BITS[usize::from(bits)][lane]) % BLOCK])
    }
}

/// Builds an array from a value per lane. Unlike `array::from_fn`, this is always inlined.
#[inline(always)]
pub(crate) fn per_lane<T>(mut value: impl FnMut(usize) -> T) -> [T; BLOCK] {
    [value(0), value(1), value(2), value(3), value(4), value(5), value(6), value(7)]
}

/// A bit mask of the first `count` lanes of a block.
#[inline(always)]
pub(crate) fn first_lanes(count: usize) -> u8 {
    ((1_u32 << count.min(BLOCK)) - 1) as u8
}

/// The result of a comparison: one boolean per lane.
pub(crate) trait Flags:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// Bit `i` is lane `i`.
    fn bits(self) -> u32;

    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }
}

/// A vector, or a scalar to broadcast to every lane.
pub(crate) trait Operand<V>: Copy {
    fn lanes(self, like: V) -> V;
}

impl<V: Lanes> Operand<V> for V {
    #[inline(always)]
    fn lanes(self, _: V) -> V {
        self
    }
}

impl<V: Lanes> Operand<V> for f32 {
    #[inline(always)]
    fn lanes(self, like: V) -> V {
        like.splat(self)
    }
}

/// The offset of each vector in an array of `count` values. Unlike `step_by`, this always unrolls.
#[inline(always)]
pub(crate) fn vectors<V: Lanes>(count: usize) -> impl Iterator<Item = usize> {
    (0..count.div_ceil(V::WIDTH)).map(|vector| vector * V::WIDTH)
}

/// For each byte, the indices of its set bits, lowest first.
static SET_BITS: [[u8; BLOCK]; 256] = {
    let mut table = [[0; BLOCK]; 256];
    let mut byte = 1_usize;
    while byte < 256 {
        // Copy the entry of this byte without its highest bit, then append that bit.
        let highest = byte.ilog2();
        table[byte] = table[byte - (1 << highest)];
        table[byte][byte.count_ones() as usize - 1] = highest as u8;
        byte += 1;
    }
    table
};

/// The indices of the set bits of `word`, lowest first.
#[inline(always)]
pub(crate) fn set_bits(word: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut rest = word.into();
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then_some(rest.trailing_zeros() as usize);
        rest &= rest.wrapping_sub(1);
        lowest
    })
}
