//! The second stage, and the hottest loop: blocks of bodies against a shape, layers and caster.
//!
//! In plain words: for each body, if the shape touches it and its layers pass and it is not the
//! caster, append its slot. Here that is done for eight at once, and a whole block is written
//! whatever was hit, so the loop has no branch to guess.

use super::chunk::Casts;
use super::{Search, Span};
use crate::crowd::View;
use crate::crowd::index::Block;
use crate::geometry::Frame;
use crate::geometry::kernels::{AnyKernel, Kernel, with_kernel};
use crate::geometry::plane::squared_length;
use crate::list::List;
use crate::query::LayerFilter;
use crate::simd::{BLOCK, Eight, Flags, Ints, each, set_bits, with_lanes};
use crate::{Handle, Layers, Query};

/// How many visits ahead a block of a large crowd is fetched.
pub(super) const AHEAD: usize = 12;

/// So many positions are still in cache after a bulk write.
const MOST_IN_CACHE: usize = 1 << 18;

/// A filter on layers, and a body to spare, as the lanes compare them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LaneFilter {
    any_of: [u32; 2],
    /// What `any_of` leaves of a body that fails it: 0, or without that filter, what nobody has.
    unmet: u32,
    /// Of these layers, a body must have just those of `all_of`.
    judged: [u32; 2],
    all_of: [u32; 2],
    spared: u32,
}

impl LaneFilter {
    pub const OPEN: Self = Self::of(&LayerFilter::OPEN);

    #[inline(always)]
    pub const fn of(filter @ &LayerFilter { all_of, none_of, .. }: &LayerFilter) -> Self {
        let (any_of, unmet) = match filter.first_any_of() {
            Some(any_of) => (any_of.halves(), 0),
            None => ([0; 2], 1),
        };
        // A layer that is both wanted and barred drops out, so that nobody passes.
        let judged = Layers::from_bits(all_of.bits() ^ none_of.bits()).halves();
        Self { any_of, unmet, judged, all_of: all_of.halves(), spared: u32::MAX }
    }

    #[inline(always)]
    pub(super) fn sparing(self, view: View, body: Option<Handle>) -> Self {
        let slot = body.and_then(|body| view.bodies.slot(body).ok());
        Self { spared: slot.map_or(u32::MAX, |slot| slot as u32), ..self }
    }

    #[inline(always)]
    pub(super) fn admits<V: Eight>(
        &self,
        lanes: V,
        [low, high]: [V::Ints; 2],
        slots: V::Ints,
    ) -> V::Flags {
        let common = (low & lanes.int(self.any_of[0])) | (high & lanes.int(self.any_of[1]));
        let wrong = ((low & lanes.int(self.judged[0])) ^ lanes.int(self.all_of[0]))
            | ((high & lanes.int(self.judged[1])) ^ lanes.int(self.all_of[1]));
        wrong.eq(lanes.int(0)) & common.ne(lanes.int(self.unmet)) & slots.ne(lanes.int(self.spared))
    }

    #[inline(always)]
    fn admits_of<V: Eight>(&self, lanes: V, Block { layers, slot, .. }: &Block) -> V::Flags {
        self.admits(lanes, [lanes.ints(layers[0]), lanes.ints(layers[1])], lanes.ints(*slot))
    }

    /// Holes, and bodies that are out already, all fetch the first slot, which is in cache.
    #[inline(always)]
    fn slots_to_fetch<V: Eight>(&self, lanes: V, block: &Block) -> V::Ints {
        let is_wanted = self.admits_of(lanes, block) & lanes.load(&block.radius).ge(0.0);
        lanes.ints(block.slot).when(is_wanted, lanes.int(0))
    }

    /// For blocks that lack positions. Each is a cache miss, and far more of those overlap in a loop
    /// that waits for none.
    #[inline(always)]
    fn fetch_positions_ahead<V: Eight>(&self, lanes: V, view: View, visits: &[u32], own: Span) {
        let blocks = view.index.blocks();
        for at in own.range() {
            let later = blocks.get(visits[(at + AHEAD).min(visits.len() - 1)]);
            lanes.prefetch(&later.slot, 0);
            lanes.prefetch(&later.layers, 0);
            for slot in self.slots_to_fetch(lanes, blocks.get(visits[at])).to_array() {
                lanes.prefetch(&view.bodies.positions, slot as usize);
            }
        }
    }
}

/// One cast, as the loop needs it.
#[derive(Clone, Copy)]
pub(super) struct Test<K> {
    pub frame: Frame,
    pub kernel: K,
    pub filter: LaneFilter,
    /// What a body's radius is multiplied by.
    pub radius_share: f32,
}

impl<K: Kernel> Test<K> {
    #[inline(always)]
    fn of(view: View, query: &Query, kernel: K) -> Self {
        let filter = LaneFilter::of(&query.targeting.layers).sparing(view, query.spared());
        Self {
            frame: query.placement.frame,
            kernel,
            filter,
            radius_share: query.targeting.radius_share(),
        }
    }

    /// Writes one block's hits from `len` on, and if `KEYED` their squared distances. It returns the
    /// new length. `positions` go by slot, for a block that lacks them.
    #[inline(always)]
    pub fn pack_hits<V: Eight, const KEYED: bool>(
        &self,
        lanes: V,
        (block, positions): (&Block, Option<&[[f32; 2]]>),
        [found, keys]: [&mut [u32]; 2],
        len: u32,
    ) -> u32 {
        let Self { frame, kernel, filter, radius_share } = self;
        let (slots, radius) = (lanes.ints(block.slot), lanes.load(&block.radius));
        let admitted = filter.admits_of(lanes, block);
        let at = match positions {
            None => [lanes.load(&block.x), lanes.load(&block.y)],
            Some(positions) => lanes.fetch(positions, filter.slots_to_fetch(lanes, block)),
        };
        let bits = (kernel.hits(frame, at, radius * *radius_share) & admitted).bits() as u8;
        let room = len as usize..len as usize + BLOCK;
        found[room.clone()].copy_from_slice(&slots.pack(bits));
        if KEYED {
            let squared = squared_length([at[0] - frame.x, at[1] - frame.y]);
            keys[room].copy_from_slice(&squared.to_ints().pack(bits));
        }
        len + bits.count_ones()
    }

    /// Appends the hits among blocks that are not the crowd's own, and their keys.
    #[inline(always)]
    pub fn run<'a, V: Eight>(
        self,
        lanes: V,
        blocks: impl ExactSizeIterator<Item = &'a Block>,
        found: &mut List,
        keys: &mut List,
    ) {
        let (mut len, room) = (found.len() as u32, found.len() + BLOCK * blocks.len());
        let (slots, keys) = (found.room(0, room), keys.room(0, room));
        for block in blocks {
            len = self.pack_hits::<V, true>(lanes, (block, None), [slots, keys], len);
        }
        found.set_len(len as usize);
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
    pub(super) fn test<'a>(
        &mut self,
        now: View,
        (class, casts): (usize, Casts),
        queries: &[Query],
        view_of: &dyn Fn(usize) -> View<'a>,
        spans: &mut [Span],
    ) {
        macro_rules! with_plain {
            ($kernel:ident, $is_keyed:literal) => {
                self.test_each::<_, $is_keyed>(
                    now,
                    casts,
                    spans,
                    #[inline(always)]
                    |cast| match queries[cast].shape.plain_kernel() {
                        Some(AnyKernel::$kernel(kernel)) => {
                            Some(Test::of(now, &queries[cast], *kernel))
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
            6 | 7 => self.test_sized::<_, true, true>(now, casts, spans, |cast| {
                let query = &queries[cast];
                Some(Test::of(now, query, query.shape.parts_kernel(&query.placement)))
            }),
            _ => self.test_sized::<_, false, true>(now, casts, spans, |cast| {
                let (_, envelope) = queries[cast].outline_in(view_of(cast));
                Some(Test { radius_share: 1.0, ..Test::of(now, &queries[cast], envelope) })
            }),
        }
    }

    /// Appends the hits of each cast among its visits, and changes its span from those to these.
    #[inline(always)]
    fn test_each<K: Kernel, const KEYED: bool>(
        &mut self,
        view: View,
        casts: Casts,
        spans: &mut [Span],
        test: impl Fn(usize) -> Option<Test<K>>,
    ) {
        match view.index.is_large() {
            true => self.test_sized::<K, KEYED, true>(view, casts, spans, test),
            false => self.test_sized::<K, KEYED, false>(view, casts, spans, test),
        }
    }

    /// Unless the crowd may be `LARGE`, its blocks are in cache, and have the positions.
    #[inline(always)]
    pub(super) fn test_sized<K: Kernel, const KEYED: bool, const LARGE: bool>(
        &mut self,
        view: View,
        casts: Casts,
        spans: &mut [Span],
        test: impl Fn(usize) -> Option<Test<K>>,
    ) {
        let Self { found, keys, visits, .. } = self;
        with_lanes!(view.cpu, |lanes| {
            let (blocks, visits) = (view.index.blocks(), &visits[..]);
            let positions = view.lacking_positions().filter(|_| LARGE);
            let fetches_ahead = positions.is_some_and(|positions| positions.len() > MOST_IN_CACHE);
            if fetches_ahead {
                for cast in set_bits(casts) {
                    let Some(Test { filter, .. }) = test(cast) else { continue };
                    filter.fetch_positions_ahead(lanes, view, visits, spans[cast]);
                }
            }
            let (mut len, room) = (found.len() as u32, found.len() + BLOCK * visits.len());
            let (slots, keys) = (found.room(0, room), keys.room(0, room));
            for cast in set_bits(casts) {
                let Some(test) = test(cast) else { continue };
                let (start, own) = (len, spans[cast].range());
                for (&visit, ahead) in visits[own.clone()].iter().zip(own.start + AHEAD..) {
                    if LARGE
                        && !fetches_ahead
                        && let Some(&later) = visits.get(ahead)
                    {
                        blocks.prefetch(lanes, later);
                    }
                    len = test.pack_hits::<_, KEYED>(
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
    pub(super) fn test_again(&mut self, view: View, query: &Query, start: usize) {
        let (len, mut kept) = (self.found.len() - start, 0);
        let room = len.next_multiple_of(BLOCK);
        let (slots, keys) = (self.found.room(start, room), self.keys.room(start, room));
        let (origin, radius_share) = (query.placement.position(), query.targeting.radius_share());
        let frame = query.placement.moved_to([0.0; 2]).frame;
        with_lanes!(view.cpu, |lanes| {
            let (table, numbers) = (view.table(), lanes.ints(each(|lane| lane as u32)));
            for at in (0..len.div_ceil(BLOCK)).map(|block| block * BLOCK) {
                let is_used = numbers.lt(lanes.int((len - at) as u32));
                let block = lanes
                    .ints(each(|lane| slots[at..at + BLOCK][lane]))
                    .when(is_used, lanes.int(slots[at]));
                let [x, y, radii] = view.line_up(lanes, table, Ints::to_array(block), origin);
                let offsets = [x, y];
                // A body that was not there yet has NaN for a position, and so for a radius.
                let radii = (radii + offsets[0] * 0.0) * radius_share;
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
