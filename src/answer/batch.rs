//! Answering many queries in one call.

use crate::search::{CHUNK, Search};
use crate::{Crowd, Hit, Query};
use std::fmt;
use std::ops::{Index, Range};

/// The hits of many queries, in the queries' order. Keep one and use it again, and a steady tick
/// allocates nothing.
///
/// ```
/// use hitmask::{Batch, Body, Crowd, Shape};
///
/// let mut crowd = Crowd::new();
/// crowd.insert(Body::new(7, [10.0, 0.0]))?;
/// let blast = Shape::circle(3.0)?;
/// let mut batch = Batch::new();
/// crowd.batch(&[blast.at([0.0, 0.0])?, blast.at([9.0, 0.0])?], &mut batch);
/// assert!(batch[0].is_empty());
/// assert_eq!(batch[1][0].id, 7);
/// # Ok::<(), hitmask::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Batch {
    whole: Part,
    /// One for each further range of queries in a parallel batch.
    #[cfg(feature = "rayon")]
    parts: Vec<Part>,
}

/// Appends the answers to at most a [`CHUNK`] of queries, which are given by their places.
pub(crate) type AnswerChunk<'a> = &'a (dyn Fn(Range<usize>, &mut Part) + Sync);

/// The answers to a range of queries.
#[derive(Clone, Default)]
pub(crate) struct Part {
    hits: Vec<Hit>,
    /// Where each query's hits start, followed by the end of the last query's.
    offsets: Vec<usize>,
    search: Search,
}

impl Batch {
    /// The answer to no queries.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many queries were answered.
    pub fn len(&self) -> usize {
        self.whole.offsets.len().saturating_sub(1)
    }

    /// Whether none were.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The hits of one query, by its place among them.
    #[inline]
    pub fn get(&self, query: usize) -> Option<&[Hit]> {
        let &[start, end] = self.whole.offsets.get(query..)?.first_chunk()?;
        Some(&self.whole.hits[start..end])
    }

    /// The hits of each query in turn.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[Hit]> {
        self.into_iter()
    }

    /// The hits of all queries as one slice, in the queries' order. With
    /// [`offsets`](Self::offsets), it suits a buffer or another language. For work that does not
    /// depend on the query, such as putting bodies in combat, it is quicker than a loop for each.
    #[inline]
    pub fn flat(&self) -> &[Hit] {
        &self.whole.hits
    }

    /// Where the hits of each query start in [`flat`](Self::flat), and then where the last end.
    #[inline]
    pub fn offsets(&self) -> &[usize] {
        if self.whole.offsets.is_empty() { &[0] } else { &self.whole.offsets }
    }
}

/// The hits of each query in turn.
impl<'a> IntoIterator for &'a Batch {
    type Item = &'a [Hit];
    type IntoIter = Lists<'a>;

    #[inline]
    fn into_iter(self) -> Lists<'a> {
        Lists { hits: self.flat(), ends: self.offsets().windows(2) }
    }
}

/// The iterator over a [`Batch`]. It must be `pub`, but is not exported.
pub struct Lists<'a> {
    hits: &'a [Hit],
    ends: std::slice::Windows<'a, usize>,
}

impl<'a> Iterator for Lists<'a> {
    type Item = &'a [Hit];

    #[inline]
    fn next(&mut self) -> Option<&'a [Hit]> {
        self.ends.next().map(|ends| &self.hits[ends[0]..ends[1]])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.ends.size_hint()
    }
}

/// The hits of one query.
///
/// # Panics
/// Past the last query, as a slice does.
impl Index<usize> for Batch {
    type Output = [Hit];

    fn index(&self, query: usize) -> &[Hit] {
        self.get(query).expect("no query has this place in the batch")
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl Crowd {
    /// Answers every query as [`hits`](Self::hits) would, in less time.
    pub fn batch(&self, queries: &[Query], batch: &mut Batch) {
        batch.fill(queries.len(), &|rows, part| part.append(self, &queries[rows]));
    }

    /// [`batch`](Self::batch), split among the threads of the current `rayon` pool if there is
    /// enough work to pay for that. The hits are the same.
    #[cfg(feature = "rayon")]
    pub fn par_batch(&self, queries: &[Query], batch: &mut Batch) {
        batch.par_fill(queries.len(), &|rows, part| part.append(self, &queries[rows]));
    }
}

impl Batch {
    pub(crate) fn fill(&mut self, queries: usize, answer: AnswerChunk) {
        self.whole.fill(0..queries, answer);
    }

    #[cfg(feature = "rayon")]
    pub(crate) fn par_fill(&mut self, queries: usize, answer: AnswerChunk) {
        use rayon::prelude::*;

        // The scene `horde` needs the threads. Work is measured in hits.
        /// A query costs about as much as this many hits.
        const QUERY_WORK: usize = 32;
        /// Waking a thread costs about as much as this many hits.
        const MIN_WORK: usize = 1 << 16;
        /// Joining the threads' results copies every hit again, so more hits per query gain
        /// nothing.
        const MAX_HITS_PER_QUERY: usize = 8 * QUERY_WORK;

        // The previous batch is the best estimate of the hits per query.
        let hits_each = self.whole.hits.len() / self.len().max(1);
        let work = queries.saturating_mul(QUERY_WORK + hits_each);
        if work < 2 * MIN_WORK || hits_each > MAX_HITS_PER_QUERY {
            return self.fill(queries, answer);
        }
        let Self { whole, parts } = self;
        let count = (work / MIN_WORK).min(4 * rayon::current_num_threads());
        let each = queries.div_ceil(count);
        let rows = |part: usize| queries.min(part * each)..queries.min((part + 1) * each);
        parts.resize_with(parts.len().max(count - 1), Part::default);
        let parts = &mut parts[..count - 1];
        let others = parts.par_iter_mut().enumerate();
        rayon::join(
            || whole.fill(rows(0), answer),
            || others.for_each(|(index, part)| part.fill(rows(index + 1), answer)),
        );
        for part in parts {
            let start = whole.hits.len();
            whole.offsets.extend(part.offsets[1..].iter().map(|end| start + end));
            whole.hits.extend_from_slice(&part.hits);
        }
    }
}

impl Part {
    fn fill(&mut self, rows: Range<usize>, answer: AnswerChunk) {
        self.hits.clear();
        self.offsets.clear();
        self.offsets.push(0);
        for first in rows.clone().step_by(CHUNK) {
            answer(first..rows.end.min(first + CHUNK), self);
        }
    }

    /// Answers at most a [`CHUNK`] of queries.
    pub fn append(&mut self, crowd: &Crowd, queries: &[Query]) {
        let Self { hits, offsets, search } = self;
        let start = hits.len();
        let slots = search.answer_each(crowd, queries, |end| offsets.push(start + end));
        crowd.bodies.report(slots, hits);
    }
}
