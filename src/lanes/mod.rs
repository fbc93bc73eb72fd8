//! The few vector operations that kernels need. Only this module knows the CPU.
//!
//! Every operation is exactly rounded and none is fused, so each width gives the same bits.

mod backend;
mod portable;
mod scalar;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use backend::Backend;
#[cfg(all(test, target_arch = "x86_64"))]
pub(crate) use backend::run_sixteen;
pub(crate) use backend::{Cpu, Task};
pub(crate) use portable::Quad;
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
    /// Overwrites the first `WIDTH` of `out`.
    fn store(self, out: &mut [f32]);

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

    /// The first and the second values of `pair(0)`, `pair(1)` and so on.
    #[inline(always)]
    fn unzip(self, pair: impl Fn(usize) -> [f32; 2]) -> [Self; 2] {
        let (mut firsts, mut seconds) = ([0.0; 16], [0.0; 16]);
        for lane in 0..Self::WIDTH {
            [firsts[lane], seconds[lane]] = pair(lane);
        }
        [self.load(&firsts), self.load(&seconds)]
    }

    /// Writes the values whose bits are set to the front of `out`.
    #[inline(always)]
    fn pack(self, values: &[u32; BLOCK], bits: u8, out: &mut [u32; BLOCK]) {
        for (out, &lane) in out.iter_mut().zip(&SET_BITS[usize::from(bits)]) {
            *out = values[usize::from(lane) % BLOCK];
        }
    }

    /// Hints that the cache line at an address, which need not be valid, will be read soon.
    #[inline(always)]
    fn prefetch_line(self, _address: *const i8) {}

    /// Hints that the start of `values[index]`, which need not exist, will be read soon.
    #[inline(always)]
    fn prefetch<T>(self, values: &[T], index: usize) {
        self.prefetch_line(values.as_ptr().wrapping_add(index).cast());
    }

    /// The same for all of a value that spans several cache lines.
    #[inline(always)]
    fn prefetch_whole<T>(self, values: &[T], index: usize) {
        let start = values.as_ptr().wrapping_add(index).cast::<i8>();
        for line in 0..size_of::<T>().div_ceil(64) {
            self.prefetch_line(start.wrapping_add(64 * line));
        }
    }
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
