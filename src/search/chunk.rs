//! Runs a chunk of queries through each stage together.
//!
//! One query reads only a few blocks, so on its own it would spend much of its time on cache
//! misses, and on mispredicted branches for its kernel and its ordering. Here queries are grouped
//! by class, and their cache misses overlap.

use super::Span;
use super::overlap::CLASSES;
use super::scratch::QueryBits;
use super::{Filters, Search};
use crate::crowd::index::AabbBatch;
use crate::simd::{Lanes8, set_bits, with_lanes};
use crate::{Crowd, Handle, Query};
use arrayvec::ArrayVec;

/// How many queries go through each stage together.
pub(crate) const CHUNK: usize = AabbBatch::CAPACITY;

impl Search {
    /// Answers at most a [`CHUNK`] of queries, and returns their hits, concatenated. `answered`
    /// gets the end of each query's hits.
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

    /// Gives their caster's facing to the queries that have no direction, and then answers all.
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
        if crowd.recorded_history().is_some() {
            views.extend(queries.iter().map(|query| crowd.view_for(query)));
            if views.iter().any(|view| !view.is_present() && view.has_current_fast_movers()) {
                self.fast_movers.load(crowd.view());
            }
        }
        let view_of = |i: usize| views.get(i).copied().unwrap_or(crowd.view());
        let mut classes = [0; CLASSES];
        let mut needs_refine = 0;
        let mut needs_order = 0;
        for (query, i) in queries.iter().zip(0_usize..) {
            let ranks = query.targeting.ranks();
            let is_past = !view_of(i).is_present();
            classes[query.class(ranks & !is_past)] |= 1 << i;
            needs_refine |= QueryBits::from(
                is_past | (Filters::after_overlap(crowd.view(), query) != Filters::NONE),
            ) << i;
            needs_order |= QueryBits::from(ranks) << i;
        }

        let mut radii = [f32::INFINITY; CHUNK];
        let mut margins = [0.0; CHUNK];
        let mut near_parts = 0;
        self.candidate_blocks.clear();
        with_lanes!(crowd.cpu, |lanes| {
            // Gather in the order of testing, so that the overlap loop can prefetch the next
            // blocks.
            let mut aabbs = AabbBatch::EMPTY;
            let mut order = [0_u8; CHUNK];
            let mut start = 0;
            for class_bits in classes {
                for i in set_bits(class_bits).map(|i| i % CHUNK) {
                    let query = &queries[i];
                    let view = view_of(i);
                    if needs_order >> i & 1 != 0 {
                        radii[i] = query.first_radius(view, query.hits_to_order());
                    }
                    lanes.prefetch(&crowd.bodies.handles, query.caster.map_or(0, Handle::slot));
                    order[aabbs.len() % CHUNK] = i as u8;
                    margins[i] = query.rewind_margin(view);
                    aabbs.push(query.aabb_within(radii[i], margins[i]));
                }
            }
            let query_at = |nth: usize| usize::from(order[nth % CHUNK]) % CHUNK;
            let tight_bounds = |nth| queries[query_at(nth)].tight_bounds(margins[query_at(nth)]);
            crowd.index.find_blocks_many::<_, 3, 2>(
                lanes,
                &aabbs,
                &tight_bounds,
                &mut self.candidate_blocks,
                #[inline(always)]
                |nth, end, has_parts| {
                    spans[query_at(nth)] = Span::of(std::mem::replace(&mut start, end), end);
                    near_parts |= QueryBits::from(has_parts) << query_at(nth);
                },
            );
        });

        for (class, class_bits) in
            classes.into_iter().enumerate().filter(|&(_, class_bits)| class_bits != 0)
        {
            self.overlap(crowd.view(), (class, class_bits), queries, &margins, spans);
        }

        for class_bits in classes {
            for i in set_bits(class_bits & (needs_refine | near_parts)).map(|i| i % CHUNK) {
                let start = self.copy_to_end(spans[i]);
                let has_parts = near_parts >> i & 1 != 0;
                let end = self.found.len();
                self.refine(view_of(i), &queries[i], start, has_parts);
                spans[i] = Span::of(start, self.found.len());
                // Leave a gap, so that the CPU can start the next query before it knows how many
                // hits passed.
                if self.found.len() <= end {
                    self.found.set_len(end);
                }
            }
        }

        // Zero or one hit needs no ordering, unless a wider search or hops may add more.
        let mut unfinished = 0;
        for i in set_bits(needs_order).map(|i| i % CHUNK) {
            let targeting = &queries[i].targeting;
            let may_find_more = (radii[i] < f32::INFINITY) | (targeting.hops > 0);
            unfinished |=
                QueryBits::from(may_find_more | (spans[i].len() > targeting.max_targets.min(1)))
                    << i;
        }
        with_lanes!(crowd.cpu, |lanes| {
            for i in set_bits(unfinished).map(|i| i % CHUNK) {
                let query = &queries[i];
                let view = view_of(i);
                let start = self.copy_to_end(spans[i]);
                self.select(lanes, view, query, start, query.hits_to_order());
                self.finish(view, query, start, radii[i]);
                spans[i] = Span::of(start, self.found.len());
            }
        });
    }

    /// Copies a query's hits to the end of the list, where the later stages work. Returns where the
    /// copy starts.
    #[inline(always)]
    fn copy_to_end(&mut self, hits: Span) -> usize {
        let start = self.found.len();
        self.keys.set_len(start);
        self.keys.extend_from_within(hits.range());
        self.found.extend_from_within(hits.range());
        start
    }
}
