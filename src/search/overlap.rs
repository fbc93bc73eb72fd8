//! The second stage, and the hottest loop: blocks of bodies against a shape, layers and caster.
//!
//! In plain words: for each body, if the shape touches it and its layers pass and it is not the
//! caster, append its slot. Here that is done for eight at once, and a whole block is written
//! whatever was hit, so the loop has no branch to guess.

use super::LaneFilter;
use super::scratch::QueryBits;
use super::{Search, Span};
use crate::Query;
use crate::crowd::View;
use crate::crowd::index::Block;
use crate::geometry::Frame;
use crate::geometry::kernels::{AnyKernel, Kernel, with_kernel};
use crate::geometry::plane::squared_length;
use crate::simd::{BLOCK, Flags, Ints, Lanes8, per_lane, set_bits, with_lanes};

/// How many visits ahead a block of a large crowd is fetched.
pub(super) const AHEAD: usize = 12;

impl LaneFilter {
    /// For blocks that lack positions. Each is a cache miss, and far more of those overlap in a loop
    /// that waits for none.
    #[inline(always)]
    fn fetch_positions_ahead<V: Lanes8>(
        &self,
        lanes: V,
        view: View,
        candidate_blocks: &[u32],
        own: Span,
    ) {
        let blocks = view.index.blocks();
        for at in own.range() {
            let later = blocks.get(candidate_blocks[(at + AHEAD).min(candidate_blocks.len() - 1)]);
            lanes.prefetch(&later.slot, 0);
            lanes.prefetch(&later.layers, 0);
            for slot in self.slots_to_fetch(lanes, blocks.get(candidate_blocks[at])).to_array() {
                lanes.prefetch(&view.bodies.positions, slot as usize);
            }
        }
    }
}

/// One cast, as the loop needs it.
#[derive(Clone, Copy)]
pub(super) struct OverlapTest<K> {
    pub frame: Frame,
    pub kernel: K,
    pub filter: LaneFilter,
    /// What a body's radius is multiplied by.
    pub radius_factor: f32,
}

impl<K: Kernel> OverlapTest<K> {
    #[inline(always)]
    fn of(view: View, query: &Query, kernel: K) -> Self {
        let filter = LaneFilter::of(&query.targeting.layers).sparing(view, query.spared());
        Self {
            frame: query.placement.frame,
            kernel,
            filter,
            radius_factor: query.targeting.radius_factor(),
        }
    }

    /// Writes one block's hits from `len` on, and if `KEYED` their squared distances. It returns the
    /// new length. `positions` go by slot, for a block that lacks them.
    #[inline(always)]
    pub fn pack_hits<V: Lanes8, const KEYED: bool>(
        &self,
        lanes: V,
        (block, positions): (&Block, Option<&[[f32; 2]]>),
        [found, keys]: [&mut [u32]; 2],
        len: u32,
    ) -> u32 {
        let Self { frame, kernel, filter, radius_factor } = self;
        let (slots, radius) = (lanes.ints(block.slot), lanes.load(&block.radius));
        let admitted = filter.admits_of(lanes, block);
        let at = match positions {
            None => [lanes.load(&block.x), lanes.load(&block.y)],
            Some(positions) => lanes.fetch(positions, filter.slots_to_fetch(lanes, block)),
        };
        let bits = (kernel.hits(frame, at, radius * *radius_factor) & admitted).bits() as u8;
        let room = len as usize..len as usize + BLOCK;
        found[room.clone()].copy_from_slice(&slots.pack(bits));
        if KEYED {
            let squared = squared_length([at[0] - frame.x, at[1] - frame.y]);
            keys[room].copy_from_slice(&squared.to_ints().pack(bits));
        }
        len + bits.count_ones()
    }
}

/// The casts of one class share a loop: each kind of kernel without and with keys, and then each
/// in the past.
pub(super) const CLASSES: usize = 3 * AnyKernel::KINDS;

impl Query<'_> {
    #[inline(always)]
    pub(super) fn class(&self, is_keyed: bool, is_past: bool) -> usize {
        let kind = self.shape.kernel_kind(&self.placement);
        let class =
            if is_past { 2 * AnyKernel::KINDS + kind } else { 2 * kind + usize::from(is_keyed) };
        class.min(CLASSES - 1)
    }
}

impl Search {
    /// Tests the visits of the casts of one class. Of a cast that looks at the past, it keeps the
    /// bodies that may have been touched then.
    #[inline]
    pub(super) fn overlap<'a>(
        &mut self,
        now: View,
        (class, casts): (usize, QueryBits),
        queries: &[Query],
        view_of: &dyn Fn(usize) -> View<'a>,
        spans: &mut [Span],
    ) {
        macro_rules! with_plain {
            ($kernel:ident, $is_keyed:literal) => {
                self.overlap_each::<_, $is_keyed>(
                    now,
                    casts,
                    spans,
                    #[inline(always)]
                    |cast| match queries[cast].shape.plain_kernel() {
                        Some(AnyKernel::$kernel(kernel)) => {
                            Some(OverlapTest::of(now, &queries[cast], *kernel))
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
            6 | 7 => self.overlap_loop::<_, true, true>(now, casts, spans, |cast| {
                let query = &queries[cast];
                Some(OverlapTest::of(now, query, query.shape.parts_kernel(&query.placement)))
            }),
            _ => self.overlap_loop::<_, false, true>(now, casts, spans, |cast| {
                let (_, envelope) = queries[cast].tight_bounds(view_of(cast));
                Some(OverlapTest {
                    radius_factor: 1.0,
                    ..OverlapTest::of(now, &queries[cast], envelope)
                })
            }),
        }
    }

    /// Appends the hits of each cast among its visits, and changes its span from those to these.
    #[inline(always)]
    fn overlap_each<K: Kernel, const KEYED: bool>(
        &mut self,
        view: View,
        casts: QueryBits,
        spans: &mut [Span],
        overlap: impl Fn(usize) -> Option<OverlapTest<K>>,
    ) {
        match view.index.is_large() {
            true => self.overlap_loop::<K, KEYED, true>(view, casts, spans, overlap),
            false => self.overlap_loop::<K, KEYED, false>(view, casts, spans, overlap),
        }
    }

    /// Unless the crowd may be `LARGE`, its blocks are in cache, and have the positions.
    #[inline(always)]
    pub(super) fn overlap_loop<K: Kernel, const KEYED: bool, const LARGE: bool>(
        &mut self,
        view: View,
        casts: QueryBits,
        spans: &mut [Span],
        overlap: impl Fn(usize) -> Option<OverlapTest<K>>,
    ) {
        let Self { found, keys, candidate_blocks, .. } = self;
        with_lanes!(view.cpu, |lanes| {
            let (blocks, candidate_blocks) = (view.index.blocks(), &candidate_blocks[..]);
            let positions = view.positions_by_slot().filter(|_| LARGE);
            let fetches_ahead = positions.is_some();
            if fetches_ahead {
                for cast in set_bits(casts) {
                    let Some(OverlapTest { filter, .. }) = overlap(cast) else { continue };
                    filter.fetch_positions_ahead(lanes, view, candidate_blocks, spans[cast]);
                }
            }
            let (mut len, room) =
                (found.len() as u32, found.len() + BLOCK * candidate_blocks.len());
            let (slots, keys) = (found.room(0, room), keys.room(0, room));
            for cast in set_bits(casts) {
                let Some(overlap) = overlap(cast) else { continue };
                let (start, own) = (len, spans[cast].range());
                for (&visit, ahead) in candidate_blocks[own.clone()].iter().zip(own.start + AHEAD..)
                {
                    if LARGE
                        && !fetches_ahead
                        && let Some(&later) = candidate_blocks.get(ahead)
                    {
                        blocks.prefetch(lanes, later);
                    }
                    len = overlap.pack_hits::<_, KEYED>(
                        lanes,
                        (blocks.get(visit), positions),
                        [slots, keys],
                        len,
                    );
                }
                spans[cast] = Span::of(start as usize, len as usize);
            }
            found.set_len(len as usize);
        });
    }

    /// Keeps the bodies from `start` on that the shape touches where the view has them, whatever
    /// the index says, and gives them keys.
    #[inline(never)]
    pub(super) fn retest(&mut self, view: View, query: &Query, start: usize) {
        let (len, mut kept) = (self.found.len() - start, 0);
        let room = len.next_multiple_of(BLOCK);
        let (slots, keys) = (self.found.room(start, room), self.keys.room(start, room));
        let (origin, radius_factor) = (query.placement.position(), query.targeting.radius_factor());
        let frame = query.placement.moved_to([0.0; 2]).frame;
        with_lanes!(view.cpu, |lanes| {
            let (table, numbers) = (view.table(), lanes.ints(per_lane(|lane| lane as u32)));
            for at in (0..len.div_ceil(BLOCK)).map(|block| block * BLOCK) {
                let is_used = numbers.lt(lanes.int((len - at) as u32));
                let block = lanes
                    .ints(per_lane(|lane| slots[at..at + BLOCK][lane]))
                    .when(is_used, lanes.int(slots[at]));
                let [x, y, radii] = view.gather(lanes, table, Ints::to_array(block), origin);
                let offsets = [x, y];
                // A body that was not there yet has NaN for a position, and so for a radius.
                let radii = (radii + offsets[0] * 0.0) * radius_factor;
                let hits = with_kernel!(query.shape.kernel(&query.placement), |kernel| {
                    kernel.hits(&frame, offsets, radii).bits()
                });
                let bits = (hits & is_used.bits()) as u8;
                slots[kept..kept + BLOCK].copy_from_slice(&block.pack(bits));
                let squared = squared_length(offsets).to_ints();
                keys[kept..kept + BLOCK].copy_from_slice(&squared.pack(bits));
                kept += bits.count_ones() as usize;
            }
        });
        self.found.set_len(start + kept);
    }
}
