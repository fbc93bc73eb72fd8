//! Parties and guilds, which are too many for layers, and the numbers that bodies carry.

use crate::{Error, error, limits};
use std::sync::Arc;

/// A way of belonging together, such as party or guild. What each kind means is up to you.
///
/// A body is in one group of each kind, or in none. A group is any number of yours; 0 is none.
///
/// ```
/// use hitmask::{Body, Crowd, GroupKind, Shape, Targeting};
///
/// const PARTY: GroupKind = GroupKind::ALL[0];
///
/// let mut crowd = Crowd::new();
/// let priest = crowd.insert(Body::new(1, [0.0, 0.0]).group(PARTY, 17))?;
/// crowd.insert(Body::new(2, [3.0, 0.0]).group(PARTY, 17))?;
/// crowd.insert(Body::new(3, [4.0, 0.0]).group(PARTY, 90))?;
///
/// let (circle, party) = (Shape::circle(9.0)?, Targeting::new().same_group(PARTY));
/// assert_eq!(crowd.count(&circle.at([0.0, 0.0])?.targeting(party).caster(priest)), 1);
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupKind(u8);

/// One of the numbers that a body carries, such as health or threat. What each means is up to you.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ValueKind(u8);

macro_rules! numbered {
    ($kind:ident, $limit:path, $what:literal) => {
        impl $kind {
            /// Every one, for constants of your own.
            pub const ALL: &[Self] = &{
                let mut all = [Self(0); $limit];
                let mut index = 0;
                while index < all.len() {
                    all[index] = Self(index as u8);
                    index += 1;
                }
                all
            };

            /// The one with this number, counted from 0.
            ///
            /// # Errors
            #[doc = concat!("[`Error::TooMany`] from [`", stringify!($limit), "`] on.")]
            pub fn nth(index: usize) -> Result<Self, Error> {
                error::at_most($what, index.saturating_add(1), $limit).map(|()| Self(index as u8))
            }

            /// The inverse of [`nth`](Self::nth).
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize % $limit
            }
        }
    };
}
numbered!(GroupKind, limits::GROUP_KINDS, "kinds of group");
numbered!(ValueKind, limits::VALUES, "values");

/// A set of [`GroupKind`]s, as bits.
pub(crate) type Kinds = u8;

impl GroupKind {
    pub(crate) const fn bit(self) -> Kinds {
        1 << self.0
    }
}

/// Groups that a query or a cast has in place of its caster's: those of a trap's owner, or all the
/// guilds that are at war with one. A kind that is not given here is still the caster's.
///
/// Clones are cheap, and one group of each kind allocates nothing.
///
/// ```
/// use hitmask::{Body, Crowd, GroupKind, Groups, Shape, Targeting};
///
/// const GUILD: GroupKind = GroupKind::ALL[1];
///
/// let mut crowd = Crowd::new();
/// for guild in 1..=300 {
///     crowd.insert(Body::new(guild.into(), [1.0, 0.0]).group(GUILD, guild))?;
/// }
/// let (circle, at_war) = (Shape::circle(9.0)?, Groups::new().with(GUILD, [7, 120, 299]));
/// let volley = circle.at([0.0, 0.0])?.targeting(Targeting::new().same_group(GUILD));
/// assert_eq!(crowd.count(&volley.groups(&at_war)), 3);
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Groups {
    /// The kinds that are given.
    pub(crate) kinds: Kinds,
    /// For each kind, its group if it has exactly one, or else 0.
    pub(crate) single: [u32; limits::GROUP_KINDS],
    /// For each kind that has several groups, those groups, sorted.
    several: Option<Arc<[Vec<u32>; limits::GROUP_KINDS]>>,
}

impl Groups {
    pub(crate) const NONE: &Self = &Self::new();

    /// No kind is given.
    pub const fn new() -> Self {
        Self { kinds: 0, single: [0; _], several: None }
    }

    /// Gives the groups of one kind, in place of any before. With none, nobody shares that kind.
    pub fn with(mut self, kind: GroupKind, groups: impl IntoIterator<Item = u32>) -> Self {
        let mut groups = groups.into_iter().filter(|&group| group != 0).peekable();
        let first = groups.next().unwrap_or(0);
        let mut several = Vec::new();
        if groups.peek().is_some() {
            several.extend(groups.chain([first]));
            several.sort_unstable();
            several.dedup();
        }
        self.kinds |= kind.bit();
        self.single[kind.index()] = if several.is_empty() { first } else { 0 };
        if !several.is_empty() || self.several.is_some() {
            Arc::make_mut(self.several.get_or_insert_default())[kind.index()] = several;
        }
        self
    }

    /// The groups of one kind, sorted.
    #[inline]
    pub(crate) fn of_kind(&self, kind: usize) -> &[u32] {
        match (&self.single[kind], &self.several) {
            (0, Some(several)) => &several[kind],
            (0, None) => &[],
            (single, _) => std::slice::from_ref(single),
        }
    }
}
