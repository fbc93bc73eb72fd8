//! A tick's casts at once. They are sorted by kernel, so that the loop over their blocks has no
//! branch that depends on the cast.

use super::candidates::{CHUNK, Candidates};
use super::{Query, Selection};
use crate::kernels::{AnyKernel, Frame, Kernel};
use crate::lanes::{BLOCK, Lanes, Task};
use crate::{Crowd, Hit};
use std::fmt;
use std::ops::Index;

/// One for each variant of [`AnyKernel`], and one for casts that are answered on their own.
const GROUPS: usize = 5;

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
    /// One for each stretch of queries that a thread took. Those past `len` are spare.
    shares: Vec<Share>,
    share_len: usize,
    len: usize,
}

#[derive(Clone, Default)]
struct Share {
    hits: Vec<Hit>,
    /// Where each query's hits start and end.
    spans: Vec<[usize; 2]>,
    groups: [Vec<u32>; GROUPS],
    candidates: Candidates,
    selection: Selection,
}

impl Batch {
    /// The answer to no queries.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many queries were answered.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether none were.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The hits of one query, by its place among them.
    #[inline]
    pub fn get(&self, query: usize) -> Option<&[Hit]> {
        (query < self.len).then(|| {
            let share = &self.shares[query / self.share_len];
            let [start, end] = share.spans[query % self.share_len];
            &share.hits[start..end]
        })
    }

    /// The hits of each query in turn.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[Hit]> {
        self.used()
            .iter()
            .flat_map(|share| share.spans.iter().map(|&[start, end]| &share.hits[start..end]))
    }

    #[inline]
    fn used(&self) -> &[Share] {
        &self.shares[..self.len.div_ceil(self.share_len.max(1))]
    }

    /// Makes room for `len` queries in at most `shares` stretches.
    fn divide(&mut self, len: usize, shares: usize) -> (&mut [Share], usize) {
        (self.len, self.share_len) = (len, len.div_ceil(shares).max(1));
        self.shares.resize_with(shares.max(self.shares.len()), Share::default);
        (&mut self.shares, self.share_len)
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
    /// Answers every query as [`hits`](Self::hits) would, in about half the time.
    pub fn batch(&self, queries: &[Query], batch: &mut Batch) {
        let (shares, _) = batch.divide(queries.len(), 1);
        shares[0].answer(self, queries);
    }

    /// [`batch`](Self::batch), split among the threads of the current `rayon` pool if there is
    /// enough work to pay for that. The hits are the same.
    #[cfg(feature = "rayon")]
    pub fn par_batch(&self, queries: &[Query], batch: &mut Batch) {
        use rayon::prelude::*;

        /// A query costs about as much as this many hits, and waking a thread as `LEAST_WORK`.
        const QUERY_WORK: usize = 16;
        const LEAST_WORK: usize = 8192;

        // The last tick is the best guess at how many hits a query has.
        let last_hits: usize = batch.used().iter().map(|share| share.hits.len()).sum();
        let work = queries.len().saturating_mul(QUERY_WORK + last_hits / batch.len.max(1));
        if work < 2 * LEAST_WORK {
            return self.batch(queries, batch);
        }
        let shares = (work / LEAST_WORK).min(4 * rayon::current_num_threads());
        let (shares, share_len) = batch.divide(queries.len(), shares);
        let stretches = shares.par_iter_mut().zip(queries.par_chunks(share_len));
        stretches.for_each(|(share, queries)| share.answer(self, queries));
    }
}

impl Share {
    fn answer(&mut self, crowd: &Crowd, queries: &[Query]) {
        self.hits.clear();
        self.spans.resize(queries.len(), [0; 2]);
        let mut groups = std::mem::take(&mut self.groups);
        for group in &mut groups {
            group.clear();
            group.reserve(queries.len());
        }
        for (number, query) in queries.iter().enumerate() {
            let is_alone = query.rules.targeting.ranks() || crowd.cpu.is_reference();
            groups[if is_alone { GROUPS - 1 } else { query.shape.kernel_number() }]
                .push(number as u32);
        }
        self.candidates.prepare(crowd, queries.len() - groups[GROUPS - 1].len());
        for chunk in groups[..GROUPS - 1].iter().flat_map(|group| group.chunks(CHUNK)) {
            let extras =
                crowd.cpu.run(Search { candidates: &mut self.candidates, crowd, queries, chunk });
            crowd.cpu.run(Test { share: self, crowd, queries, chunk, extras });
        }
        for &number in &groups[GROUPS - 1] {
            let start = self.hits.len();
            crowd.append_hits(&queries[number as usize], &mut self.selection, &mut self.hits);
            self.spans[number as usize] = [start, self.hits.len()];
        }
        self.groups = groups;
    }
}

/// What some query of a chunk needs beyond its kernel.
#[derive(Clone, Copy, Default)]
struct Extras {
    sifts: bool,
    checks_layers: bool,
    excludes: bool,
}

/// Adds the candidates of the queries whose numbers are in `chunk`.
struct Search<'a> {
    candidates: &'a mut Candidates,
    crowd: &'a Crowd,
    queries: &'a [Query<'a>],
    chunk: &'a [u32],
}

impl Task for Search<'_> {
    type Output = Extras;

    #[inline(always)]
    fn run<V: Lanes>(self, _: V) -> Extras {
        let (index, mut extras) = (&self.crowd.index, Extras::default());
        for (owner, &number) in self.chunk.iter().enumerate() {
            let query = &self.queries[number as usize];
            let grids = index.grids(query.rules.filters());
            self.candidates.add(index, owner, &query.area(), grids);
            extras.sifts |= query.sifts();
            extras.checks_layers |= grids.are_mixed();
            extras.excludes |= query.excludes_anyone();
        }
        extras
    }
}

/// Tests those candidates, and appends the hits. All queries of a chunk have one kind of kernel.
struct Test<'a> {
    share: &'a mut Share,
    crowd: &'a Crowd,
    queries: &'a [Query<'a>],
    chunk: &'a [u32],
    extras: Extras,
}

impl Task for Test<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self, lanes: V) {
        macro_rules! test_as {
            ($variant:ident) => {
                self.test(lanes, |kernel| match kernel {
                    AnyKernel::$variant(kernel) => kernel,
                    _ => Default::default(),
                })
            };
        }
        match self.queries[self.chunk[0] as usize].shape.kernel(0.0) {
            AnyKernel::Circle(_) => test_as!(Circle),
            AnyKernel::Sector(_) => test_as!(Sector),
            AnyKernel::Rect(_) => test_as!(Rect),
            AnyKernel::Parts(_) => test_as!(Parts),
        }
    }
}

impl<'a> Test<'a> {
    #[inline(always)]
    fn test<V: Lanes, K: Kernel>(self, lanes: V, unwrap: impl Fn(AnyKernel<'a>) -> K) {
        let Self { share: Share { hits, spans, candidates, .. }, crowd, queries, chunk, extras } =
            self;
        let mut casts = [(Frame::default(), K::default()); CHUNK];
        for (cast, &number) in casts.iter_mut().zip(chunk) {
            let Query { shape, placement, .. } = &queries[number as usize];
            *cast = (placement.frame, unwrap(shape.kernel(placement.aim)));
        }
        let sift = (extras.sifts || extras.checks_layers).then_some(
            #[inline(always)]
            |owner: usize, slots: &[u32; BLOCK]| {
                let Query { rules, placement, .. } = &queries[chunk[owner] as usize];
                let passed = rules.sift(
                    lanes,
                    &crowd.bodies,
                    slots,
                    placement.elevation,
                    extras.checks_layers,
                );
                (passed, rules.radius_share())
            },
        );
        let found = candidates.test(lanes, crowd, &casts, sift);

        let (first, by_slot) = (hits.len(), &crowd.bodies.hits[..]);
        hits.extend(found.slots.iter().map(|&slot| by_slot[slot as usize]));
        for (&number, range) in chunk.iter().zip(found.ranges()) {
            let (start, mut end) = (first + range.start, first + range.end);
            if extras.excludes {
                end = start + exclude(&queries[number as usize], &mut hits[start..end]);
            }
            spans[number as usize] = [start, end];
        }
    }
}

/// Moves the hits that the query does not exclude to the front, and counts them.
fn exclude(query: &Query, hits: &mut [Hit]) -> usize {
    let mut kept = 0;
    for i in 0..hits.len() {
        hits[kept] = hits[i];
        kept += usize::from(!query.excludes(hits[i].handle));
    }
    kept
}
