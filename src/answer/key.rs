//! The caller's own order of hits.

use std::cmp::Reverse;
use std::time::Duration;

/// What [`Crowd::hits_by_key`](crate::Crowd::hits_by_key) can order by: a number of up to 64 bits,
/// a `bool`, a [`Duration`], or the [`Reverse`] of one. NaN counts as the greatest number, and
/// durations from 584 years on tie.
///
/// Only this crate can implement it.
pub trait Key: Ordered {}

impl<K: Ordered> Key for K {}

/// Seals [`Key`]. It must be `pub`, but is not exported.
pub trait Ordered {
    /// Bits that order as the values do. Not part of the API.
    #[doc(hidden)]
    fn ordered_bits(self) -> u64;
}

macro_rules! ordered {
    ($($kind:ty),* => |$value:ident| $bits:expr) => {$(
        impl Ordered for $kind {
            #[inline]
            fn ordered_bits(self) -> u64 {
                let $value = self;
                $bits
            }
        }
    )*};
}

ordered!(bool, u8, u16, u32, u64, usize => |value| value as u64);
ordered!(i8, i16, i32, i64, isize => |value| value as u64 ^ 1 << 63);
ordered!(f32 => |value| f64::from(value).ordered_bits());
ordered!(f64 => |value| crate::search::ordered_bits(value));
ordered!(Duration => |value| value.as_nanos().try_into().unwrap_or(u64::MAX));

impl<K: Ordered> Ordered for Reverse<K> {
    #[inline]
    fn ordered_bits(self) -> u64 {
        !self.0.ordered_bits()
    }
}
