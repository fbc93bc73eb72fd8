//! The answer as bits.

use crate::crowd::Stamp;
use crate::search::Search;
use crate::{Crowd, Hit, Query};
use std::fmt;
use std::ops::{BitAndAssign, BitOrAssign, SubAssign};

/// One bit for each body: bit `i % 64` of word `i / 64`, counted from the lowest, stands for
/// [slot](crate::Handle::slot) `i` of a crowd, or for row `i` of [`Columns`](crate::Columns).
///
/// Filling, walking, combining and clearing a mask cost what its casts touched, not the size of the
/// crowd. A mask that is used again allocates nothing.
///
/// ```
/// use hitmask::{Body, Crowd, Mask, Shape};
///
/// let mut crowd = Crowd::new();
/// for id in 0..10 {
///     crowd.insert(Body::new(id, [id as f32, 0.0]))?;
/// }
/// let (mut burned, mut shielded) = (Mask::new(), Mask::new());
/// crowd.mask(&Shape::circle(4.0)?.at([0.0, 0.0])?, &mut burned);
/// crowd.mask(&Shape::circle(1.0)?.at([3.0, 0.0])?, &mut shielded);
/// burned -= &shielded; // and-not; `&=` and `|=` work too
/// assert_eq!(burned.words(), [0b11]);
/// assert!(crowd.resolve(&burned).map(|hit| hit.id).eq([0, 1]));
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Mask {
    words: Vec<u64>,
    /// The indices of the words that may be non-zero, sorted and unique. Unused if `is_dense`.
    touched: Vec<u32>,
    is_dense: bool,
    stamp: Option<Stamp>,
    search: Search,
}

impl Mask {
    /// A mask with no bit set.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many bits are set.
    pub fn count(&self) -> usize {
        self.live_words().map(|word| self.words[word].count_ones() as usize).sum()
    }

    /// Whether no bit is set.
    pub fn is_empty(&self) -> bool {
        self.live_words().all(|word| self.words[word] == 0)
    }

    /// Whether this bit is set. Those past the end are not.
    #[inline]
    pub fn contains(&self, bit: usize) -> bool {
        self.word(bit / 64) >> (bit % 64) & 1 != 0
    }

    /// The bits that are set, lowest first.
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.into_iter()
    }

    /// The words, enough of them for every slot or row. Bits past the last are 0.
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Unsets every bit.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_dense) {
            self.words.fill(0);
        }
        for word in self.touched.drain(..) {
            self.words[word as usize] = 0;
        }
        self.stamp = None;
    }

    fn word(&self, word: usize) -> u64 {
        self.words.get(word).copied().unwrap_or(0)
    }

    fn live_words(&self) -> impl Iterator<Item = usize> + '_ {
        let all = 0..if self.is_dense { self.words.len() } else { 0 };
        all.chain(self.touched.iter().map(|&word| word as usize))
    }

    fn update(&mut self, change: impl Fn(usize, u64) -> u64) {
        if self.is_dense {
            self.words.iter_mut().enumerate().for_each(|(i, word)| *word = change(i, *word));
        }
        self.touched.retain(|&i| {
            let word = &mut self.words[i as usize];
            *word = change(i as usize, *word);
            *word != 0
        });
    }

    /// Updates the stamp when `other` is combined into this mask. A slot may have been reused
    /// between the two queries, so only bodies that existed for both can be resolved.
    fn merge_stamp(&mut self, other: &Self) {
        self.stamp = self.stamp.zip(other.stamp).and_then(|(this, other)| {
            (this.crowd == other.crowd)
                .then_some(Stamp { newest: this.newest.min(other.newest), ..this })
        });
    }

    /// Returns the words for `bits` bits. The caller must overwrite them all.
    pub(super) fn fill_dense(&mut self, bits: usize) -> &mut [u64] {
        self.touched.clear();
        self.words.resize(bits.div_ceil(64), 0);
        self.is_dense = true;
        self.stamp = None;
        &mut self.words
    }

    #[inline]
    fn set_word(&mut self, word: usize, bits: u64) {
        if self.words[word] == 0 && bits != 0 && !self.is_dense {
            self.touched.push(word as u32);
        }
        self.words[word] |= bits;
    }
}

impl Crowd {
    /// Sets the bits of the bodies that the query hits, and unsets all others.
    /// [`resolve`](Self::resolve) turns them into handles and ids.
    pub fn mask(&self, query: &Query, mask: &mut Mask) {
        mask.clear();
        mask.words.resize(self.bodies.slots().div_ceil(64), 0);
        mask.touched.reserve(mask.words.len());
        mask.stamp = Some(self.stamp());
        self.with_query(query, |query| {
            if query.targeting.selects() {
                mask.search.answer(self, query)
            } else {
                mask.search.find_all(self.view_for(query), query)
            }
        });
        for hit in 0..mask.search.found.len() {
            let slot = mask.search.found[hit] as usize;
            mask.set_word(slot / 64, 1 << (slot % 64));
        }
        mask.touched.sort_unstable();
    }

    /// The bodies of a mask that this crowd filled, by slot. Those that have gone since are left
    /// out, and so is any body that has taken their slot. A mask from elsewhere gives none.
    pub fn resolve<'a>(&'a self, mask: &'a Mask) -> impl Iterator<Item = Hit> + 'a {
        mask.iter().filter_map(|slot| self.known_at(mask.stamp?, slot))
    }
}

/// The bits that are set, lowest first.
impl<'a> IntoIterator for &'a Mask {
    type Item = usize;
    type IntoIter = Bits<'a>;

    fn into_iter(self) -> Bits<'a> {
        let all = 0..if self.is_dense { self.words.len() } else { 0 };
        Bits { words: &self.words, all, touched: self.touched.iter(), word: 0, rest: 0 }
    }
}

/// The iterator over a [`Mask`]. It must be `pub`, but is not exported.
pub struct Bits<'a> {
    words: &'a [u64],
    all: std::ops::Range<usize>,
    touched: std::slice::Iter<'a, u32>,
    word: usize,
    rest: u64,
}

impl Iterator for Bits<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.rest == 0 {
            self.word = self.all.next().or_else(|| Some(*self.touched.next()? as usize))?;
            self.rest = self.words[self.word];
        }
        let lowest = self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(64 * self.word + lowest)
    }
}

/// Keeps the bits that `other` has too.
impl BitAndAssign<&Mask> for Mask {
    fn bitand_assign(&mut self, other: &Mask) {
        self.update(|i, word| word & other.word(i));
        self.merge_stamp(other);
    }
}

/// And-not: keeps the bits that `other` lacks.
impl SubAssign<&Mask> for Mask {
    fn sub_assign(&mut self, other: &Mask) {
        self.update(|i, word| word & !other.word(i));
    }
}

/// Adds the bits of `other`. If the crowd has changed between the two,
/// [`Crowd::resolve`](crate::Crowd::resolve) gives only bodies that were there for both.
impl BitOrAssign<&Mask> for Mask {
    fn bitor_assign(&mut self, other: &Mask) {
        if self.is_empty() {
            self.stamp = other.stamp;
        } else if !other.is_empty() {
            self.merge_stamp(other);
        }
        self.words.resize(self.words.len().max(other.words.len()), 0);
        self.touched.reserve(self.words.len() - self.touched.len());
        for word in other.live_words() {
            self.set_word(word, other.words[word]);
        }
        self.touched.sort_unstable();
    }
}

/// Masks are equal if the same bits are set.
impl PartialEq for Mask {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Mask {}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
