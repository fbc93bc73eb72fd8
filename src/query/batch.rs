//! A tick's casts at once. They are sorted by kernel, so that the loop over their blocks has no
//! branch that depends on the cast.

use super::search::{block_at, hit_bits, keep_slots};
use super::{Blocks, Query, Selection};
use crate::kernels::{AnyKernel, Frame, Kernel};
use crate::lanes::{BLOCK, Lanes, Task};
use crate::{Crowd, Hit};
use std::fmt;
use std::ops::Index;

/// How many casts go through each stage together.
const CHUNK: usize = 32;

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
    blocks: Blocks,
    slots: Vec<u32>,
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
        crowd.cpu.run(Grouped { share: self, crowd, queries, groups: &groups });
        for &number in &groups[GROUPS - 1] {
            let start = self.hits.len();
            crowd.append_hits(&queries[number as usize], &mut self.selection, &mut self.hits);
            self.spans[number as usize] = [start, self.hits.len()];
        }
        self.groups = groups;
    }
}

struct Grouped<'a> {
    share: &'a mut Share,
    crowd: &'a Crowd,
    queries: &'a [Query<'a>],
    groups: &'a [Vec<u32>; GROUPS],
}

impl Task for Grouped<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(mut self, lanes: V) {
        macro_rules! answer {
            ($($group:literal: $variant:ident),*) => {$(
                for chunk in self.groups[$group].chunks(CHUNK) {
                    self.answer(lanes, chunk, |kernel| match kernel {
                        AnyKernel::$variant(kernel) => kernel,
                        _ => Default::default(),
                    });
                }
            )*};
        }
        answer!(0: Circle, 1: Sector, 2: Rect, 3: Parts);
    }
}

impl<'a> Grouped<'a> {
    /// Answers the queries whose numbers are in `chunk`, whose kernels `unwrap` all takes.
    #[inline(always)]
    fn answer<V: Lanes, K: Kernel>(
        &mut self,
        lanes: V,
        chunk: &[u32],
        unwrap: impl Fn(AnyKernel<'a>) -> K,
    ) {
        let Self { crowd, queries, .. } = *self;
        let Share { hits, spans, blocks, slots, .. } = &mut *self.share;
        let (index, bodies) = (&crowd.index, &crowd.bodies);

        let mut casts = [(Frame::default(), K::default()); CHUNK];
        let (mut sifts, mut mixed, mut excludes) = (false, false, false);
        for (owner, (&number, cast)) in chunk.iter().zip(&mut casts).enumerate() {
            let query = &queries[number as usize];
            let grids = index.grids(|layers| query.rules.admits(layers));
            *cast = (query.placement.frame, unwrap(query.shape.kernel(query.placement.aim)));
            blocks.add(index, owner, &query.area(), grids);
            sifts |= query.sifts();
            mixed |= grids.are_mixed();
            excludes |= query.excludes_anyone();
        }

        let blocks = blocks.finish(lanes, index);
        if slots.len() < (blocks.len() + 1) * BLOCK {
            slots.resize(2 * (blocks.len() + 1) * BLOCK, 0);
        }
        let (entries, positions, slots) =
            (&index.cells.entries[..], &bodies.positions[..], &mut slots[..]);
        let (mut len, mut ends) = (0, [0; CHUNK]);
        for block in blocks {
            let (owner, candidates) = (block.owner() % CHUNK, block_at(entries, block.start()));
            let (frame, kernel) = &casts[owner];
            let (mut bits, mut share) = (block.lanes(), None);
            if sifts | mixed {
                let Query { rules, placement, .. } = &queries[chunk[owner] as usize];
                bits &= rules.sift(lanes, bodies, candidates, placement.elevation, mixed);
                share = Some(rules.radius_share());
            }
            bits &= hit_bits(lanes, kernel, frame, positions, candidates, share);
            len = keep_slots(lanes, candidates, bits, slots, len);
            ends[owner] = len;
        }

        let first = hits.len();
        hits.extend(slots[..len].iter().map(|&slot| bodies.hits[slot as usize]));
        let mut start = first;
        for (&number, end) in chunk.iter().zip(ends) {
            // A cast with no block has left its end at 0.
            let end = start.max(first + end);
            let kept = if excludes {
                exclude(&queries[number as usize], &mut hits[start..end])
            } else {
                end - start
            };
            spans[number as usize] = [start, start + kept];
            start = end;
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
