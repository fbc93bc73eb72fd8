//! The answer as bits.

use crate::crowd::Stamp;
use crate::lanes::set_bits;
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
    /// Unless `is_dense`, the words that may not be 0, in order and once each.
    touched: Vec<u32>,
    is_dense: bool,
    stamp: Option<Stamp>,
    /// For a query whose cap or chain needs the hits in order.
    pub(crate) scratch: crate::Hits,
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
        self.live_words()
            .flat_map(|word| set_bits(self.words[word]).map(move |bit| 64 * word + bit))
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

    /// Notes that bits of `other` have gone into this mask. A slot may have changed hands between
    /// the two, so only bodies that both knew can be resolved.
    fn mix_with(&mut self, other: &Self) {
        self.stamp = self.stamp.zip(other.stamp).and_then(|(own, other)| {
            (own.crowd == other.crowd)
                .then_some(Stamp { newest: own.newest.min(other.newest), ..own })
        });
    }

    pub(crate) fn stamp(&self) -> Option<Stamp> {
        self.stamp
    }

    /// Fills the mask through `fill`, which gets a function that sets a bit below `bits`.
    pub(crate) fn fill_sparse(
        &mut self,
        bits: usize,
        stamp: Stamp,
        fill: impl FnOnce(&mut Setter),
    ) {
        self.clear();
        self.words.resize(bits.div_ceil(64), 0);
        self.touched.reserve(self.words.len());
        self.stamp = Some(stamp);
        fill(&mut Setter(self));
        self.touched.sort_unstable();
    }

    /// Words for `bits` bits, every one of which the caller overwrites.
    pub(crate) fn fill_dense(&mut self, bits: usize, stamp: Option<Stamp>) -> &mut [u64] {
        self.touched.clear();
        self.words.resize(bits.div_ceil(64), 0);
        (self.is_dense, self.stamp) = (true, stamp);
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

pub(crate) struct Setter<'a>(&'a mut Mask);

impl Setter<'_> {
    #[inline]
    pub fn set(&mut self, bit: usize) {
        self.0.set_word(bit / 64, 1 << (bit % 64));
    }
}

/// Keeps the bits that `other` has too.
impl BitAndAssign<&Mask> for Mask {
    fn bitand_assign(&mut self, other: &Mask) {
        self.update(|i, word| word & other.word(i));
        self.mix_with(other);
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
            self.mix_with(other);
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
