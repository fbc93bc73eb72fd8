//! Stage 2, the narrow phase and the hottest loop: tests blocks against a shape, layers and caster.
//!
//! For each body: if the shape touches it, its layers pass and it is not the caster, append its
//! slot. This is done for eight bodies at once, and eight slots are written whatever was hit, so
//! the loop is branch-free.

use super::LaneFilter;
use super::scratch::QueryBits;
use super::{Search, Span};
use crate::Query;
use crate::crowd::View;
use crate::crowd::index::Block;
use crate::geometry::kernels::{AnyKernel, Kernel};
use crate::geometry::plane::squared_length;
use crate::geometry::{Frame, SAFETY_FACTOR};
use crate::simd::{BLOCK, Flags, Ints, Lanes8, set_bits, with_lanes};

/// How many candidate blocks ahead the loop prefetches in a large index.
pub(super) const PREFETCH_DISTANCE: usize = 12;

impl LaneFilter {
    /// Prefetches the positions of a query's candidates, when the blocks' own are stale. Each is a
    /// cache miss, and far more misses overlap in a loop that waits for none. The scene `horde`
    /// needs this.
    #[inline(always)]
    fn prefetch_positions<V: Lanes8>(
        &self,
        lanes: V,
        view: View,
        candidate_blocks: &[u32],
        span: Span,
    ) {
        let blocks = view.index.blocks();
        for at in span.range() {
            let later = blocks
                .get(candidate_blocks[(at + PREFETCH_DISTANCE).min(candidate_blocks.len() - 1)]);
            lanes.prefetch(&later.slot, 0);
            lanes.prefetch(&later.layers, 0);
            for slot in self.slots_to_fetch(lanes, blocks.get(candidate_blocks[at])).to_array() {
                lanes.prefetch(&view.bodies.positions, slot as usize);
            }
        }
    }
}

/// The parts of a query that the overlap loop reads.
#[derive(Clone, Copy)]
pub(super) struct OverlapTest<K> {
    pub frame: Frame,
    pub kernel: K,
    pub filter: LaneFilter,
    /// 1 to hit by a body's disc, 0 to hit by its centre.
    pub radius_factor: f32,
    /// Added to each body's radius.
    pub margin: f32,
}

impl<K: Kernel> OverlapTest<K> {
    #[inline(always)]
    fn of(view: View, query: &Query, kernel: K, margin: f32) -> Self {
        let filter = LaneFilter::of(&query.targeting.layers).sparing(view, query.spared());
        Self {
            frame: query.placement.frame,
            kernel,
            filter,
            radius_factor: query.targeting.radius_factor()
                * if margin > 0.0 { SAFETY_FACTOR } else { 1.0 },
            margin,
        }
    }

    /// Writes one block's hits from `len` on, with their squared distances if `KEYED`, and returns
    /// the new length. `positions`, indexed by slot, replaces the block's if those are stale.
    #[inline(always)]
    pub fn pack_hits<V: Lanes8, const KEYED: bool>(
        &self,
        lanes: V,
        (block, positions): (&Block, Option<&[[f32; 2]]>),
        [found, keys]: [&mut [u32]; 2],
        len: u32,
    ) -> u32 {
        let Self { frame, kernel, filter, radius_factor, margin } = self;
        let slots = lanes.ints(block.slot);
        let radius = lanes.load(&block.radius);
        let admitted = filter.admits_block(lanes, block);
        let at = match positions {
            None => [lanes.load(&block.x), lanes.load(&block.y)],
            Some(positions) => lanes.fetch(positions, filter.slots_to_fetch(lanes, block)),
        };
        let bits =
            (kernel.hits(frame, at, radius * *radius_factor + *margin) & admitted).bits() as u8;
        let room = len as usize..len as usize + BLOCK;
        found[room.clone()].copy_from_slice(&slots.pack(bits));
        if KEYED {
            let squared = squared_length([at[0] - frame.x, at[1] - frame.y]);
            keys[room].copy_from_slice(&squared.to_ints().pack(bits));
        }
        len + bits.count_ones()
    }
}

/// Queries of one class share a loop. Each kind of kernel has two classes: without keys, and with.
pub(super) const CLASSES: usize = 2 * AnyKernel::KINDS;

impl Query<'_> {
    #[inline(always)]
    pub(super) fn class(&self, is_keyed: bool) -> usize {
        (2 * self.shape.kernel_kind(&self.placement) + usize::from(is_keyed)) % CLASSES
    }
}

impl Search {
    /// Tests the candidate blocks of one class of queries, each with its
    /// [margin](Query::rewind_margin). For a rewound query, [`retest`](Self::retest) must follow.
    #[inline]
    pub(super) fn overlap(
        &mut self,
        now: View,
        (class, class_bits): (usize, QueryBits),
        queries: &[Query],
        margins: &[f32],
        spans: &mut [Span],
    ) {
        macro_rules! with_plain {
            ($kernel:ident, $is_keyed:literal) => {
                self.overlap_each::<_, $is_keyed>(
                    now,
                    class_bits,
                    spans,
                    #[inline(always)]
                    |i| match queries[i].shape.plain_kernel() {
                        Some(AnyKernel::$kernel(kernel)) => {
                            Some(OverlapTest::of(now, &queries[i], *kernel, margins[i]))
                        }
                        _ => None,
                    },
                )
            };
        }
        match class {
            0 => with_plain!(Circle, false),
            1 => with_plain!(Circle, true),
            2 => with_plain!(Sector, false),
            3 => with_plain!(Sector, true),
            4 => with_plain!(Rect, false),
            5 => with_plain!(Rect, true),
            _ => self.overlap_loop::<_, true, true>(
                now,
                class_bits,
                spans,
                #[inline(always)]
                |i| {
                    let query = &queries[i];
                    let kernel = query.shape.parts_kernel(&query.placement);
                    Some(OverlapTest::of(now, query, kernel, margins[i]))
                },
            ),
        }
    }

    /// Appends each query's hits. Its span, of candidate blocks on entry, becomes the span of its
    /// hits.
    #[inline(always)]
    fn overlap_each<K: Kernel, const KEYED: bool>(
        &mut self,
        view: View,
        class_bits: QueryBits,
        spans: &mut [Span],
        test_of: impl Fn(usize) -> Option<OverlapTest<K>>,
    ) {
        if view.index.is_large() {
            self.overlap_loop::<K, KEYED, true>(view, class_bits, spans, test_of)
        } else {
            self.overlap_loop::<K, KEYED, false>(view, class_bits, spans, test_of)
        }
    }

    /// Without `LARGE`, the loop assumes that the blocks are in cache and their positions current.
    #[inline(always)]
    pub(super) fn overlap_loop<K: Kernel, const KEYED: bool, const LARGE: bool>(
        &mut self,
        view: View,
        class_bits: QueryBits,
        spans: &mut [Span],
        test_of: impl Fn(usize) -> Option<OverlapTest<K>>,
    ) {
        let Self { found, keys, candidate_blocks, .. } = self;
        with_lanes!(view.cpu, |lanes| {
            let blocks = view.index.blocks();
            let candidate_blocks = &candidate_blocks[..];
            let positions = view.positions_by_slot().filter(|_| LARGE);
            let has_stale_positions = positions.is_some();
            if has_stale_positions {
                for i in set_bits(class_bits) {
                    let Some(OverlapTest { filter, .. }) = test_of(i) else { continue };
                    filter.prefetch_positions(lanes, view, candidate_blocks, spans[i]);
                }
            }
            let mut len = found.len() as u32;
            let room = found.len() + BLOCK * candidate_blocks.len();
            let slots = found.room(0, room);
            let keys = keys.room(0, room);
            for i in set_bits(class_bits) {
                let Some(test) = test_of(i) else { continue };
                let start = len;
                let span = spans[i].range();
                for (&block_id, ahead) in
                    candidate_blocks[span.clone()].iter().zip(span.start + PREFETCH_DISTANCE..)
                {
                    if LARGE
                        && !has_stale_positions
                        && let Some(&later) = candidate_blocks.get(ahead)
                    {
                        blocks.prefetch(lanes, later);
                    }
                    len = test.pack_hits::<_, KEYED>(
                        lanes,
                        (blocks.get(block_id), positions),
                        [slots, keys],
                        len,
                    );
                }
                spans[i] = Span::of(start as usize, len as usize);
            }
            found.set_len(len as usize);
        });
    }
}
