//! The few vector operations that kernels need. Only this module knows the CPU.
//!
//! Every operation is exactly rounded and none is fused, so each width gives the same bits.

mod backend;
mod portable;
mod scalar;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
pub(crate) mod x86;

pub use backend::Backend;
pub(crate) use backend::{Cpu, apart, with_lanes};
pub(crate) use portable::{Quad, equal_lanes, lanes_equal_to};
pub(crate) use scalar::Scalar;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Sub};

/// How many bodies the index hands to the lanes at a time.
pub(crate) const BLOCK: usize = 8;

/// A vector of `f32`. A value of it also proves that the CPU has its instructions, which is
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
    /// `self` where `flags` is set, else `other`.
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

/// [`BLOCK`] lanes, with the integer work that a search needs beside its kernels.
pub(crate) trait Lanes8: Lanes {
    type Ints: Ints<Flags = Self::Flags>;

    fn ints(self, values: [u32; BLOCK]) -> Self::Ints;
    /// The bits of each lane.
    fn to_ints(self) -> Self::Ints;

    #[inline(always)]
    fn int(self, value: u32) -> Self::Ints {
        self.ints([value; BLOCK])
    }

    #[inline(always)]
    fn to_array(self) -> [f32; BLOCK] {
        bytemuck::must_cast(self.to_ints().to_array())
    }

    /// The x and the y of the points with these numbers.
    #[inline(always)]
    fn fetch(self, points: &[[f32; 2]], numbers: Self::Ints) -> [Self; 2] {
        let numbers = numbers.to_array();
        let points = per_lane(|lane| points[numbers[lane] as usize]);
        [self.load(&per_lane(|lane| points[lane][0])), self.load(&per_lane(|lane| points[lane][1]))]
    }

    /// Hints that the cache line at an address, which need not be valid, will be read soon.
    #[inline(always)]
    fn prefetch_line(self, _address: *const i8) {}

    /// The same for all of `values[index]`, which need not exist.
    #[inline(always)]
    fn prefetch<T>(self, values: &[T], index: usize) {
        self.prefetch_bytes(values, index, size_of::<T>());
    }

    /// The same for its first bytes.
    #[inline(always)]
    fn prefetch_bytes<T>(self, values: &[T], index: usize, bytes: usize) {
        let start = values.as_ptr().wrapping_add(index).cast::<i8>();
        for line in 0..bytes.div_ceil(64) {
            self.prefetch_line(start.wrapping_add(64 * line));
        }
    }
}

/// [`BLOCK`] integers. They wrap, and compare as signed numbers, which is all that SSE2 can.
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
    /// `self` where `flags` is set, else `other`.
    fn when(self, flags: Self::Flags, other: Self) -> Self;
    /// One more where `flags` is set.
    fn count(self, flags: Self::Flags) -> Self;

    #[inline(always)]
    fn ne(self, other: Self) -> Self::Flags {
        !self.eq(other)
    }

    /// The lanes whose bits are set, at the front. What follows them is of no use.
    #[inline(always)]
    fn pack(self, bits: u8) -> [u32; BLOCK] {
        let values = self.to_array();
        per_lane(|lane| values[usize::from(SET_BITS[usize::from(bits)][lane]) % BLOCK])
    }
}

/// A value for each lane. Unlike `array::from_fn`, this is always inlined.
#[inline(always)]
pub(crate) fn per_lane<T>(mut value: impl FnMut(usize) -> T) -> [T; BLOCK] {
    [value(0), value(1), value(2), value(3), value(4), value(5), value(6), value(7)]
}

/// A bit for each of the first `count` lanes of a block.
#[inline(always)]
pub(crate) fn first_lanes(count: usize) -> u8 {
    ((1_u32 << count.min(BLOCK)) - 1) as u8
}

/// One yes or no for each lane.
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

/// A vector, or one value that stands for every lane.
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

/// Where each vector starts among `count` values. Unlike `step_by`, this always unrolls.
#[inline(always)]
pub(crate) fn vectors<V: Lanes>(count: usize) -> impl Iterator<Item = usize> {
    (0..count.div_ceil(V::WIDTH)).map(|vector| vector * V::WIDTH)
}

/// For each byte, the numbers of its set bits, lowest first.
static SET_BITS: [[u8; BLOCK]; 256] = {
    let mut table = [[0; BLOCK]; 256];
    let mut byte = 1_usize;
    while byte < 256 {
        // The highest bit comes after those of the smaller byte without it.
        let highest = byte.ilog2();
        table[byte] = table[byte - (1 << highest)];
        table[byte][byte.count_ones() as usize - 1] = highest as u8;
        byte += 1;
    }
    table
};

/// The numbers of the set bits of `word`, lowest first.
#[inline(always)]
pub(crate) fn set_bits(word: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut rest = word.into();
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then_some(rest.trailing_zeros() as usize);
        rest &= rest.wrapping_sub(1);
        lowest
    })
}
