//! Eight lanes in plain Rust, one after another.

use super::{BLOCK, Flags, Ints, Lanes, Lanes8, Operand, per_lane};
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Sub};

#[derive(Clone, Copy, Default)]
pub(crate) struct Scalar<T = f32>([T; BLOCK]);

impl<T: Copy> Scalar<T> {
    #[inline]
    fn zip(self, other: Self, join: impl Fn(T, T) -> T) -> Self {
        Self(per_lane(|lane| join(self.0[lane], other.0[lane])))
    }

    #[inline]
    fn compare(self, other: Self, holds: impl Fn(T, T) -> bool) -> u8 {
        (0..BLOCK).fold(0, |bits, lane| bits | u8::from(holds(self.0[lane], other.0[lane])) << lane)
    }

    #[inline]
    fn select(self, flags: u8, other: Self) -> Self {
        Self(per_lane(|lane| if flags >> lane & 1 != 0 { self.0[lane] } else { other.0[lane] }))
    }
}

macro_rules! operators {
    ($($float:ident $float_method:ident),*; $($int:ident $int_method:ident $each:ident),*) => {
        $(impl<T: Operand<Self>> $float<T> for Scalar {
            type Output = Self;

            #[inline]
            fn $float_method(self, other: T) -> Self {
                self.zip(other.lanes(self), f32::$float_method)
            }
        })*
        $(impl $int for Scalar<i32> {
            type Output = Self;

            #[inline]
            fn $int_method(self, other: Self) -> Self {
                self.zip(other, i32::$each)
            }
        })*
    };
}
operators!(
    Add add, Sub sub, Mul mul, Div div;
    Add add wrapping_add, Sub sub wrapping_sub,
    BitAnd bitand bitand, BitOr bitor bitor, BitXor bitxor bitxor
);

impl Neg for Scalar {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.map(f32::neg))
    }
}

impl Flags for u8 {
    fn bits(self) -> u32 {
        self.into()
    }
}

impl Lanes for Scalar {
    const WIDTH: usize = BLOCK;
    type Flags = u8;

    fn splat(self, value: f32) -> Self {
        Self([value; BLOCK])
    }

    fn load(self, values: &[f32]) -> Self {
        Self(per_lane(|lane| values[lane]))
    }

    fn abs(self) -> Self {
        Self(self.0.map(f32::abs))
    }

    fn sqrt(self) -> Self {
        Self(self.0.map(f32::sqrt))
    }

    fn min(self, other: impl Operand<Self>) -> Self {
        self.zip(other.lanes(self), |a, b| if a < b { a } else { b })
    }

    fn max(self, other: impl Operand<Self>) -> Self {
        self.zip(other.lanes(self), |a, b| if a > b { a } else { b })
    }

    fn lt(self, other: impl Operand<Self>) -> u8 {
        self.compare(other.lanes(self), |a, b| a < b)
    }

    fn le(self, other: impl Operand<Self>) -> u8 {
        self.compare(other.lanes(self), |a, b| a <= b)
    }

    fn eq(self, other: impl Operand<Self>) -> u8 {
        self.compare(other.lanes(self), |a, b| a == b)
    }

    fn when(self, flags: u8, other: impl Operand<Self>) -> Self {
        self.select(flags, other.lanes(self))
    }
}

impl Lanes8 for Scalar {
    type Ints = Scalar<i32>;

    fn ints(self, values: [u32; BLOCK]) -> Scalar<i32> {
        Scalar(bytemuck::must_cast(values))
    }

    fn to_ints(self) -> Scalar<i32> {
        Scalar(bytemuck::must_cast(self.0))
    }
}

impl Ints for Scalar<i32> {
    type Flags = u8;

    fn to_array(self) -> [u32; BLOCK] {
        bytemuck::must_cast(self.0)
    }

    fn eq(self, other: Self) -> u8 {
        self.compare(other, |a, b| a == b)
    }

    fn lt(self, other: Self) -> u8 {
        self.compare(other, |a, b| a < b)
    }

    fn min(self, other: Self) -> Self {
        self.zip(other, Ord::min)
    }

    fn when(self, flags: u8, other: Self) -> Self {
        self.select(flags, other)
    }

    fn count(self, flags: u8) -> Self {
        (self + Self([1; BLOCK])).select(flags, self)
    }
}
