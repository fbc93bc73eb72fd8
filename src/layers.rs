//! Sets of layers.

use crate::{Error, error, limits};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of layers, such as "enemy" and "flying". What each layer means is up to you.
///
/// ```
/// use hitmask::Layers;
///
/// const ENEMY: Layers = Layers::from_bits(1 << 0);
/// const FLYING: Layers = Layers::from_bits(1 << 1);
/// const DRAGON: Layers = ENEMY.union(FLYING);
///
/// assert!(DRAGON.contains(ENEMY));
/// assert_eq!(DRAGON - FLYING, ENEMY);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Layers(u64);

impl Layers {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The set that holds layer `i` if bit `i` is set.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// The set of one layer, counted from 0.
    ///
    /// # Errors
    /// [`Error::TooMany`] from [`limits::LAYERS`] on.
    pub fn nth(index: usize) -> Result<Self, Error> {
        error::at_most("layers", index.saturating_add(1), limits::LAYERS)?;
        Ok(Self(1 << index))
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// `self | other`, for constants.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether every layer of `other` is in this set.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether any layer of `other` is in this set.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Layers {
    /// The low and the high 32 bits, for SIMD lanes.
    #[inline(always)]
    pub(crate) const fn halves(self) -> [u32; 2] {
        [self.0 as u32, (self.0 >> 32) as u32]
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Layers {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.union(other);
    }
}

impl BitAnd for Layers {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitAndAssign for Layers {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl Sub for Layers {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl SubAssign for Layers {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
