//! One lane.

use super::{Flags, Lanes, Operand};
use std::ops::{Add, Div, Mul, Neg, Sub};

#[derive(Clone, Copy)]
pub(super) struct One(pub f32);

macro_rules! arithmetic {
    ($($operator:ident $method:ident),*) => {$(
        impl<T: Operand<Self>> $operator<T> for One {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                Self(self.0.$method(other.lanes(self).0))
            }
        }
    )*};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div);

impl Neg for One {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Flags for bool {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.into()
    }
}

impl Lanes for One {
    const WIDTH: usize = 1;
    type Flags = bool;

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        Self(value)
    }

    #[inline(always)]
    fn load(self, values: &[f32]) -> Self {
        Self(values[0])
    }

    #[inline(always)]
    fn store(self, out: &mut [f32]) {
        out[0] = self.0;
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn min(self, other: impl Operand<Self>) -> Self {
        self.when(self.lt(other), other)
    }

    #[inline(always)]
    fn max(self, other: impl Operand<Self>) -> Self {
        self.when(self.gt(other), other)
    }

    #[inline(always)]
    fn lt(self, other: impl Operand<Self>) -> bool {
        self.0 < other.lanes(self).0
    }

    #[inline(always)]
    fn le(self, other: impl Operand<Self>) -> bool {
        self.0 <= other.lanes(self).0
    }

    #[inline(always)]
    fn eq(self, other: impl Operand<Self>) -> bool {
        self.0 == other.lanes(self).0
    }

    #[inline(always)]
    fn when(self, flags: bool, other: impl Operand<Self>) -> Self {
        if flags { self } else { other.lanes(self) }
    }
}
