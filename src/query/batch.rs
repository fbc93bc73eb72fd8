//! A tick's casts at once. They are sorted by kernel, so that the loop over their blocks has no
//! branch that depends on the cast.

use super::candidates::{Candidates, Sieve};
use super::{Query, Selection};
use crate::crowd::index::{Areas, CHUNK};
use crate::kernels::{AnyKernel, Frame, Kernel};
use crate::lanes::{BLOCK, Lanes, Task};
use crate::{Crowd, Hit};
use std::fmt;
use std::ops::{Index, Range};

/// One for each variant of [`AnyKernel`], and one for casts that are answered on their own.
const GROUPS: usize = 5;

/// About how many candidates a cast has.
const USUAL_CANDIDATES: usize = 24;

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
    /// The group of each query, and the queries of each group.
    kinds: Vec<u8>,
    groups: [Vec<u32>; GROUPS],
    areas: Areas,
    candidates: Candidates,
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

    /// The hits of all queries, in no order. For work that does not depend on the query, such as
    /// putting bodies in combat, this is quicker than a loop for each.
    #[inline]
    pub fn all(&self) -> impl Iterator<Item = &Hit> {
        self.used().iter().flat_map(|share| &share.hits)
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
    /// Answers every query as [`hits`](Self::hits) would, in less time.
    pub fn batch(&self, queries: &[Query], batch: &mut Batch) {
        let (shares, _) = batch.divide(queries.len(), 1);
        shares[0].answer(self, queries);
    }

    /// [`batch`](Self::batch), split among the threads of the current `rayon` pool if there is
    /// enough work to pay for that. The hits are the same.
    #[cfg(feature = "rayon")]
    pub fn par_batch(&self, queries: &[Query], batch: &mut Batch) {
        use rayon::prelude::*;

        /// A query costs about as much as this many hits, and waking a thread and filling its caches as `LEAST_WORK`.
        const QUERY_WORK: usize = 16;
        const LEAST_WORK: usize = 1 << 15;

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
        sort_into_groups(crowd, queries, &mut self.kinds, &mut groups);
        let together = queries.len() - groups[GROUPS - 1].len();
        self.candidates.prepare(crowd, together.saturating_mul(USUAL_CANDIDATES));
        macro_rules! answer_groups {
            ($($group:literal: $variant:ident),*) => {$(
                for numbers in groups[$group].chunks(CHUNK) {
                    self.answer_chunk(Chunk { crowd, queries, numbers }, |kernel| match kernel {
                        AnyKernel::$variant(kernel) => kernel,
                        _ => Default::default(),
                    });
                }
            )*};
        }
        answer_groups!(0: Circle, 1: Sector, 2: Rect, 3: Parts);
        for &number in &groups[GROUPS - 1] {
            let start = self.hits.len();
            crowd.append_hits(&queries[number as usize], &mut self.selection, &mut self.hits);
            self.spans[number as usize] = [start, self.hits.len()];
        }
        self.groups = groups;
    }

    /// Answers queries whose kernels `unwrap` all takes.
    fn answer_chunk<'a, K: Kernel>(
        &mut self,
        chunk: Chunk<'a>,
        unwrap: impl Fn(AnyKernel<'a>) -> K,
    ) {
        let (Self { hits, spans, areas, candidates, slots, .. }, Chunk { crowd, queries, numbers }) =
            (self, chunk);
        let mut casts = [(Frame::default(), K::default()); CHUNK];
        let place = Place { chunk, casts: &mut casts, areas, unwrap };
        let Extras { sifts, excludes } = crowd.cpu.run(place);
        let tested = if sifts || crowd.index.has_mixed() {
            candidates.test(crowd, areas, numbers.len(), &casts, chunk)
        } else {
            candidates.test(crowd, areas, numbers.len(), &casts, ())
        };

        let (first, packed) = (hits.len(), tested.pack(crowd, slots));
        crowd.bodies.report(packed.slots, hits);
        let mut end = first;
        for (&number, range) in numbers.iter().zip(packed.ranges()) {
            let (start, range) = (end, first + range.start..first + range.end);
            end = match excludes {
                true => exclude(&queries[number as usize], hits, range, start),
                false => range.end,
            };
            spans[number as usize] = [start, end];
        }
        hits.truncate(end);
    }
}

fn sort_into_groups(
    crowd: &Crowd,
    queries: &[Query],
    kinds: &mut Vec<u8>,
    groups: &mut [Vec<u32>; GROUPS],
) {
    let mut present = 0_u32;
    kinds.resize(queries.len(), 0);
    for (kind, query) in kinds.iter_mut().zip(queries) {
        let is_alone = query.rules.targeting.ranks() || crowd.cpu.is_reference();
        *kind = if is_alone { GROUPS - 1 } else { query.shape.kernel_number() } as u8;
        present |= 1 << *kind;
    }
    // A pass for each group: pushing to a random one of them would stall on their lengths.
    for (kind, group) in (0..).zip(groups) {
        let mut len = 0;
        if present >> kind & 1 != 0 {
            group.resize(queries.len(), 0);
            let numbers = &mut group[..];
            for (number, &own) in (0..).zip(&*kinds) {
                numbers[len] = number;
                len += usize::from(own == kind);
            }
        }
        group.truncate(len);
    }
}

/// The queries with these numbers.
#[derive(Clone, Copy)]
struct Chunk<'a> {
    crowd: &'a Crowd,
    queries: &'a [Query<'a>],
    numbers: &'a [u32],
}

impl Sieve for Chunk<'_> {
    #[inline(always)]
    fn keeps<V: Lanes>(self, lanes: V, owner: usize, slots: &[u32; BLOCK]) -> u8 {
        let Self { crowd, queries, numbers } = self;
        let Query { rules, placement, .. } = &queries[numbers[owner] as usize];
        rules.sift(lanes, &crowd.bodies, slots, placement.elevation, crowd.index.has_mixed())
    }

    #[inline(always)]
    fn radius<V: Lanes>(self, owner: usize, radius: V) -> V {
        radius * self.queries[self.numbers[owner] as usize].rules.radius_share()
    }
}

/// What some query of a chunk needs beyond its kernel.
#[derive(Clone, Copy, Default)]
struct Extras {
    sifts: bool,
    excludes: bool,
}

/// Takes from each query of a chunk what the later stages need.
struct Place<'a, 'b, K, F> {
    chunk: Chunk<'a>,
    casts: &'b mut [(Frame, K); CHUNK],
    areas: &'b mut Areas,
    unwrap: F,
}

impl<'a, K, F: Fn(AnyKernel<'a>) -> K> Task for Place<'a, '_, K, F> {
    type Output = Extras;

    #[inline(always)]
    fn run<V: Lanes>(self, _: V) -> Extras {
        let (Chunk { crowd, queries, numbers }, mut extras) = (self.chunk, Extras::default());
        for (owner, (&number, cast)) in numbers.iter().zip(self.casts).enumerate() {
            let query = &queries[number as usize];
            let grids = crowd.index.grids(query.rules.filters());
            *cast = (query.placement.frame, (self.unwrap)(query.shape.kernel(query.placement.aim)));
            self.areas.set(owner % CHUNK, &query.area(), grids);
            extras.sifts |= query.sifts();
            extras.excludes |= query.excludes_anyone();
        }
        extras
    }
}

/// Moves the hits in `range` that the query does not exclude to `to`, and returns where they end.
fn exclude(query: &Query, hits: &mut [Hit], range: Range<usize>, mut to: usize) -> usize {
    for from in range {
        hits[to] = hits[from];
        to += usize::from(!query.excludes(hits[from].handle));
    }
    to
}
