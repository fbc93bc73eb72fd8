//! A list of `u32` that SIMD code can append to without a branch.

use crate::simd::BLOCK;
use std::ops::{Deref, DerefMut, Range};

/// A copy of up to this many values always copies this many, which avoids a branch on the count.
const FIXED_COPY: usize = 2 * BLOCK;

/// Unlike a `Vec`, it may be written past its length: a stage writes a whole block, and then keeps
/// only the valid values. Its storage never shrinks.
#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    values: Vec<u32>,
    len: usize,
}

impl List {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    /// May also lengthen the list, over values that were written into its [room](Self::room).
    #[inline(always)]
    pub fn set_len(&mut self, len: usize) {
        self.len = len;
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// The storage for `count` values from `start` on, even past the length. It grows as needed.
    #[inline(always)]
    pub fn room(&mut self, start: usize, count: usize) -> &mut [u32] {
        #[cold]
        fn grown(values: &mut Vec<u32>, start: usize, count: usize) -> &mut [u32] {
            values.resize((2 * (start + count)).next_power_of_two(), 0);
            &mut values[start..]
        }
        if self.values.len() < start + count {
            return &mut grown(&mut self.values, start, count)[..count];
        }
        &mut self.values[start..start + count]
    }

    #[inline(always)]
    pub fn push(&mut self, value: u32) {
        self.push_if(true, value);
    }

    #[inline(always)]
    pub fn push_if(&mut self, keep: bool, value: u32) {
        self.room(self.len, 1)[0] = value;
        self.len += usize::from(keep);
    }

    /// Appends the first `count` of `values`.
    #[inline(always)]
    pub fn push_prefix(&mut self, values: [u32; BLOCK], count: usize) {
        self.room(self.len, BLOCK).copy_from_slice(&values);
        self.len += count;
    }

    #[inline(always)]
    pub fn extend_from_within(&mut self, range: Range<usize>) {
        let len = self.len;
        let count = range.end - range.start;
        let values = self.room(0, len + count + FIXED_COPY);
        if count <= FIXED_COPY {
            values.copy_within(range.start..range.start + FIXED_COPY, len);
        } else {
            values.copy_within(range, len);
        }
        self.len += count;
    }

    #[inline(always)]
    pub fn extend_from(&mut self, other: &Self, range: Range<usize>) {
        let count = range.end - range.start;
        match other.values[range.start..]
            .first_chunk::<FIXED_COPY>()
            .filter(|_| count <= FIXED_COPY)
        {
            Some(values) => self.room(self.len, FIXED_COPY).copy_from_slice(values),
            None => self.room(self.len, count).copy_from_slice(&other[range]),
        }
        self.len += count;
    }

    /// Fills a range with a value. It may also overwrite up to a block past the range.
    #[inline(always)]
    pub fn fill(&mut self, range: Range<usize>, value: u32) {
        let count = range.end - range.start;
        if count <= BLOCK {
            self.room(range.start, BLOCK).fill(value);
        } else {
            self.room(range.start, count).fill(value);
        }
    }

    /// Like `Vec::retain`, for the values from `start` on.
    #[inline(always)]
    pub fn retain_from(&mut self, start: usize, mut keeps: impl FnMut(u32) -> bool) {
        let values = &mut self.values[..self.len];
        let mut kept = start;
        for i in start..values.len() {
            let value = values[i];
            values[kept] = value;
            kept += usize::from(keeps(value));
        }
        self.len = kept;
    }

    /// Sorts the values from `start` on, and removes duplicates among them.
    pub fn sort_and_dedup_from(&mut self, start: usize) {
        self[start..].sort_unstable();
        let mut last = None;
        self.retain_from(start, |value| last.replace(value) != Some(value));
    }

    #[inline]
    pub fn extend(&mut self, values: impl ExactSizeIterator<Item = u32>) {
        let count = values.len();
        self.room(self.len, count).iter_mut().zip(values).for_each(|(to, value)| *to = value);
        self.len += count;
    }
}

impl Deref for List {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.values[..self.len]
    }
}

impl DerefMut for List {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.values[..self.len]
    }
}

/// One query's part of a [`List`] that many share.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    #[inline(always)]
    pub fn of(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    #[inline(always)]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.end - self.start
    }
}
