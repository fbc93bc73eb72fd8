//! Many casts through each stage together.
//!
//! One cast visits only a few blocks, so much of its time would go to cache misses, and to wrong
//! guesses at which kernel it has and whether it ranks. Here casts go by class, and the misses overlap.

use super::Span;
use super::overlap::CLASSES;
use super::scratch::QueryBits;
use super::{Filters, Search};
use crate::crowd::index::AabbBatch;
use crate::simd::{Lanes8, set_bits, with_lanes};
use crate::{Crowd, Handle, Query};
use arrayvec::ArrayVec;

/// How many casts go through each stage together.
pub(crate) const CHUNK: usize = AabbBatch::MAX_LEN;

impl Search {
    /// Answers at most a [`CHUNK`] of queries, and returns their hits, one query after the other.
    /// `answered` is told where each one's end.
    #[inline]
    pub fn answer_each(
        &mut self,
        crowd: &Crowd,
        queries: &[Query],
        mut answered: impl FnMut(usize),
    ) -> &[u32] {
        if queries.iter().fold(false, |any, query| any | query.faces_as_caster) {
            return self.answer_each_turned(crowd, queries, &mut answered);
        }
        if cfg!(debug_assertions) {
            queries.iter().for_each(|query| crowd.assert_answerable(query));
        }
        self.found.clear();
        let mut spans = [Span::default(); CHUNK];
        self.answer_chunk(crowd, queries, &mut spans);
        self.answers.clear();
        for span in &spans[..queries.len()] {
            self.answers.extend_from(&self.found, span.range());
            answered(self.answers.len());
        }
        &self.answers
    }

    #[cold]
    fn answer_each_turned(
        &mut self,
        crowd: &Crowd,
        queries: &[Query],
        answered: &mut dyn FnMut(usize),
    ) -> &[u32] {
        let turned: ArrayVec<_, CHUNK> =
            queries.iter().map(|query| query.turned_as_caster(crowd)).collect();
        self.answer_each(crowd, &turned, answered)
    }

    pub(super) fn answer_together(
        &mut self,
        crowd: &Crowd,
        queries: &[Query],
        spans: &mut [Span; CHUNK],
    ) {
        let mut views = ArrayVec::<_, CHUNK>::new();
        if crowd.past().is_some() {
            views.extend(queries.iter().map(|query| crowd.view_for(query)));
        }
        let view_of = |cast: usize| views.get(cast).copied().unwrap_or(crowd.view());
        let (mut classes, mut refined, mut ranked) = ([0; CLASSES], 0, 0);
        for (query, cast) in queries.iter().zip(0_usize..) {
            let (ranks, is_past) = (query.targeting.ranks(), !view_of(cast).is_present());
            classes[query.class(ranks, is_past)] |= 1 << cast;
            refined |= QueryBits::from(
                is_past | (Filters::after_overlap(crowd.view(), query) != Filters::NONE),
            ) << cast;
            ranked |= QueryBits::from(ranks) << cast;
        }

        let (mut radii, mut near_parts) = ([f32::INFINITY; CHUNK], 0);
        self.candidate_blocks.clear();
        with_lanes!(crowd.cpu, |lanes| {
            // In the order in which they will be tested, so that blocks can be fetched ahead.
            let (mut aabbs, mut order, mut start) = (AabbBatch::EMPTY, [0_u8; CHUNK], 0);
            for casts in classes {
                for cast in set_bits(casts).map(|cast| cast % CHUNK) {
                    let (query, view) = (&queries[cast], view_of(cast));
                    if ranked >> cast & 1 != 0 {
                        radii[cast] = query.first_radius(view, query.targeting.cap());
                    }
                    lanes.prefetch(&crowd.bodies.handles, query.caster.map_or(0, Handle::slot));
                    order[aabbs.len() % CHUNK] = cast as u8;
                    aabbs.push(query.aabb_within(view, radii[cast]));
                }
            }
            let cast_of = |number: usize| usize::from(order[number % CHUNK]) % CHUNK;
            let outlines = |number| queries[cast_of(number)].tight_bounds(view_of(cast_of(number)));
            crowd.index.find_blocks_many::<_, 3, 2>(
                lanes,
                &aabbs,
                &outlines,
                &mut self.candidate_blocks,
                #[inline(always)]
                |number, end, has_parts| {
                    spans[cast_of(number)] = Span::of(std::mem::replace(&mut start, end), end);
                    near_parts |= QueryBits::from(has_parts) << cast_of(number);
                },
            );
        });

        for (class, casts) in classes.into_iter().enumerate().filter(|&(_, casts)| casts != 0) {
            self.overlap(crowd.view(), (class, casts), queries, &view_of, spans);
        }

        for casts in classes {
            for cast in set_bits(casts & (refined | near_parts)).map(|cast| cast % CHUNK) {
                let (start, has_parts) =
                    (self.copy_to_end(spans[cast]), near_parts >> cast & 1 != 0);
                let end = self.found.len();
                self.refine(view_of(cast), &queries[cast], start, has_parts);
                spans[cast] = Span::of(start, self.found.len());
                // Leaving a gap lets the CPU start on the next cast before it knows how many are left.
                if self.found.len() <= end {
                    self.found.set_len(end);
                }
            }
        }

        // One hit or none is in order, unless there is more to look for.
        let mut unfinished = 0;
        for cast in set_bits(ranked).map(|cast| cast % CHUNK) {
            let targeting = &queries[cast].targeting;
            let goes_on = (radii[cast] < f32::INFINITY) | (targeting.hops > 0);
            unfinished |=
                QueryBits::from(goes_on | (spans[cast].len() > targeting.max_targets.min(1)))
                    << cast;
        }
        with_lanes!(crowd.cpu, |lanes| {
            for cast in set_bits(unfinished).map(|cast| cast % CHUNK) {
                let (query, view, start) =
                    (&queries[cast], view_of(cast), self.copy_to_end(spans[cast]));
                self.select(lanes, view, query, start, query.targeting.cap());
                self.finish(view, query, start, radii[cast]);
                spans[cast] = Span::of(start, self.found.len());
            }
        });
    }

    /// The later stages work at the end of the list. This returns where the copy starts.
    #[inline(always)]
    fn copy_to_end(&mut self, hits: Span) -> usize {
        let start = self.found.len();
        self.keys.set_len(start);
        self.keys.extend_from_within(hits.range());
        self.found.extend_from_within(hits.range());
        start
    }
}
